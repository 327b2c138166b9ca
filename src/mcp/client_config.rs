//! The entry that makes an MCP client start this server.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{self, Path, PathBuf};
use std::{env, io};

use rei_checker_core::lean::harness::{BINARY_VARIABLE, SYSROOT_VARIABLE};
use rei_checker_core::ledger::{self, LedgerError};
use rei_checker_core::{Error, Options};
use rei_checker_toolset::mcp::Needs;
use serde::Serialize;

use super::nix_store::{rooted_name, store_path};
use super::{Choice, SERVER_NAME};

/// Moves the per-user folder, and with it the harness that `setup` built.
const DATA_HOME_VARIABLE: &str = "XDG_DATA_HOME";

#[derive(Debug, thiserror::Error)]
pub(crate) enum ConfigError {
    #[error("cannot work out an absolute path")]
    NoPath(#[from] io::Error),
    #[error(transparent)]
    Ledger(#[from] LedgerError),
    #[error(transparent)]
    Library(#[from] Error),
    #[error("{0:?} is not UTF-8, so no client's configuration can hold it; use another path")]
    NotUtf8(PathBuf),
    #[error("Claude Code would expand the `${{` in {0:?} as a variable; use another path")]
    LooksLikeVariable(String),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

/// How to start the server as it would run here and now. Clients choose their own working
/// directory and pass on little of the shell's environment, so everything is spelled out.
#[derive(Debug, Serialize)]
pub(crate) struct Launch {
    command: String,
    args: Vec<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    env: BTreeMap<&'static str, String>,
}

impl Launch {
    pub(crate) fn of_this_program(
        options: &Options,
        choice: &Choice,
        needs: Vec<Needs>,
        ledger: Option<PathBuf>,
    ) -> Result<Self, ConfigError> {
        let mut args = vec!["mcp".to_owned()];
        if let Some(sets) = choice.flag_value() {
            args.extend(["--tools".to_owned(), sets]);
        }
        for (flag, folder) in needs.iter().flat_map(|needs| needs.folder_flags.clone()) {
            args.extend([flag.to_owned(), absolute_text(folder)?]);
        }
        if let Some(library) = options.named_library()? {
            args.extend(["--library".to_owned(), absolute_text(library.root)?]);
            for module in library.imports {
                args.extend(["--import".to_owned(), module]);
            }
        }
        if let Some(program) = options.second_kernel.clone() {
            args.extend(["--second-kernel".to_owned(), command_text(program)?]);
        }
        if let Some(path) = ledger {
            args.extend(["--ledger".to_owned(), absolute_text(path)?]);
        }
        if options.require_sandbox {
            args.push("--require-sandbox".to_owned());
        }
        let mut variables = BTreeMap::new();
        for name in [BINARY_VARIABLE, SYSROOT_VARIABLE, DATA_HOME_VARIABLE] {
            let path = PathBuf::from(env::var_os(name).unwrap_or_default());
            // A relative XDG_DATA_HOME has no effect, and would gain one if made absolute.
            let ignored = name == DATA_HOME_VARIABLE && path.is_relative();
            if !ignored && !path.as_os_str().is_empty() {
                variables.insert(name, absolute_text(path)?);
            }
        }
        for (name, program) in needs.into_iter().flat_map(|needs| needs.program_variables) {
            variables.insert(name, command_text(program)?);
        }
        let program = env::current_exe()?;
        // On macOS that is the name that started us, which may be a link into the store.
        let real = program.canonicalize()?;
        let program = match store_path(&real) {
            Some(_) => rooted_name(&real).unwrap_or(real),
            None => program,
        };
        Ok(Self {
            command: absolute_text(program)?,
            args,
            env: variables,
        })
    }

    /// The entry stops working when Nix collects one of these.
    pub(crate) fn store_paths(&self) -> BTreeSet<&Path> {
        let paths = self.values().map(Path::new);
        paths.filter_map(store_path).collect()
    }

    fn values(&self) -> impl Iterator<Item = &String> {
        let command = std::iter::once(&self.command);
        command.chain(&self.args).chain(self.env.values())
    }
}

fn absolute_text(path: PathBuf) -> Result<String, ConfigError> {
    let text = path::absolute(path)?.into_os_string().into_string();
    text.map_err(|path| ConfigError::NotUtf8(path.into()))
}

/// A bare name is left for the client's PATH.
fn command_text(command: PathBuf) -> Result<String, ConfigError> {
    match command.to_str() {
        Some(name) if !name.contains('/') => Ok(name.into()),
        _ => absolute_text(command),
    }
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub(crate) enum Client {
    /// JSON for claude_desktop_config.json
    ClaudeDesktop,
    /// JSON for a project's .mcp.json
    ClaudeCode,
    /// TOML for ~/.codex/config.toml
    Codex,
}

impl Client {
    /// The ledger that the entry names. Only Claude Code starts a server in the folder that its
    /// entry belongs to; under the others, the default ledger could be anywhere.
    pub(crate) fn ledger(self, options: &Options) -> Result<Option<PathBuf>, LedgerError> {
        match (ledger::named(options.ledger.clone())?, self) {
            (None, Self::ClaudeDesktop | Self::Codex) => ledger::per_user().map(Some),
            (named, _) => Ok(named),
        }
    }

    /// A whole configuration file with this one server in it.
    pub(crate) fn entry(self, launch: &Launch) -> Result<String, ConfigError> {
        match self {
            Self::ClaudeDesktop => json_entry(None, launch),
            Self::ClaudeCode => match launch.values().find(|value| value.contains("${")) {
                Some(value) => Err(ConfigError::LooksLikeVariable(value.clone())),
                None => json_entry(Some("stdio"), launch),
            },
            Self::Codex => Ok(toml_entry(launch)),
        }
    }

    pub(crate) fn where_it_goes(self) -> &'static str {
        match self {
            Self::ClaudeDesktop => {
                "merge this into claude_desktop_config.json (Settings > Developer > Edit Config), \
                 in place of any earlier `rei-checker` entry, then restart Claude Desktop"
            }
            Self::ClaudeCode => {
                "merge this into .mcp.json at the root of your project, in place of any earlier \
                 `rei-checker` entry"
            }
            Self::Codex => {
                "add this to ~/.codex/config.toml, in place of any earlier \
                 [mcp_servers.rei-checker] and its .env, since TOML allows a table only once"
            }
        }
    }
}

fn json_entry(transport: Option<&str>, launch: &Launch) -> Result<String, ConfigError> {
    #[derive(Serialize)]
    struct Entry<'a> {
        #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
        transport: Option<&'a str>,
        #[serde(flatten)]
        launch: &'a Launch,
    }
    let servers = BTreeMap::from([(SERVER_NAME, Entry { transport, launch })]);
    Ok(serde_json::to_string_pretty(&BTreeMap::from([("mcpServers", servers)]))? + "\n")
}

fn toml_entry(launch: &Launch) -> String {
    let args: Vec<String> = launch.args.iter().map(|arg| toml_string(arg)).collect();
    let mut entry = format!(
        "[mcp_servers.{SERVER_NAME}]\ncommand = {}\nargs = [{}]\n",
        toml_string(&launch.command),
        args.join(", ")
    );
    if !launch.env.is_empty() {
        entry += &format!("\n[mcp_servers.{SERVER_NAME}.env]\n");
    }
    for (name, value) in &launch.env {
        entry += &format!("{name} = {}\n", toml_string(value));
    }
    entry
}

/// A JSON string is a TOML basic string, except that TOML also wants DEL escaped.
fn toml_string(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    json.replace('\u{7f}', "\\u007f")
}
