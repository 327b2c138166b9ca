//! The command line: parse, call the library, print.

mod certificate;
mod check;
mod completions;
mod config;
mod data;
mod doctor;
mod exit;
mod hints;
mod ledger;
mod mcp;
mod setup;
mod stats;
mod verify;
mod version;
mod views;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use rei_checker_core::Options;
use rei_checker_toolset::cli::Commands;
use rei_checker_toolset::cli::output::{Outcome, force_json};

use crate::toolsets::TOOLSETS;

/// The help lists these commands in this order, and then any others.
const HELP_ORDER: &str = "verify check batch reproduce merge harness stats ledger numeric \
    funsearch search oracle mcp locate-first-error boundary-report escalate config setup data \
    doctor version completions";

/// VALID, INVALID or UNDECIDED for a mathematical claim, from a real Lean 4 kernel.
#[derive(Debug, Parser)]
#[command(name = "rei-checker", bin_name = "rei-checker", version)]
#[command(subcommand_required = true, arg_required_else_help = true)]
struct Globals {
    /// Print the result as JSON at a terminal too, as for a pipe or a file
    #[arg(long, global = true)]
    json: bool,
    /// The ledger [default: $REI_CHECKER_LEDGER, else ./ledger.jsonl]
    #[arg(long, global = true, value_name = "FILE")]
    ledger: Option<PathBuf>,
    /// A built Lake project, such as Mathlib, in place of the prelude [default: $REI_CHECKER_LIBRARY]
    #[arg(long, global = true, value_name = "DIR")]
    library: Option<PathBuf>,
    /// A module of it to import; repeatable [default: $REI_CHECKER_IMPORTS, else its top-level modules]
    #[arg(long = "import", global = true, value_name = "MODULE")]
    imports: Vec<String>,
    /// Refuse to run Lean where it cannot be fully confined
    #[arg(long, global = true)]
    require_sandbox: bool,
    /// An independent kernel that must accept each proof too, given in lean4export's format on its standard input
    #[arg(long, global = true, value_name = "PROGRAM")]
    second_kernel: Option<PathBuf>,
}

/// The commands that belong to no toolset.
#[derive(Debug, Subcommand)]
enum Command {
    /// Decide one claim
    Verify(verify::Args),
    /// Check a proof of a statement, or a whole Lean file
    Check(check::Args),
    /// Count the verdicts in the ledger
    Stats(stats::Args),
    /// List the rows of the ledger, filtered and in pages
    Ledger(ledger::Args),
    /// Serve the tools to an MCP client over standard input and output, or over HTTP
    Mcp(mcp::Args),
    /// Print the entry that makes an MCP client start this server
    Config(config::Args),
    /// Find or install Lean, and build the harness
    Setup(setup::Args),
    /// Check the installation by deciding real claims
    Doctor,
    /// Print the versions of this program and of the checker
    Version,
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    fn run(self, options: &Options) -> Outcome {
        match self {
            Self::Verify(args) => verify::run(args, options),
            Self::Check(args) => check::run(args, options),
            Self::Stats(args) => stats::run(args, options),
            Self::Ledger(args) => ledger::run(args, options),
            Self::Mcp(args) => mcp::run(args, options),
            Self::Config(args) => config::run(args, options),
            Self::Setup(args) => setup::run(args, options),
            Self::Doctor => doctor::run(options),
            Self::Version => version::run(options),
            Self::Completions(args) => completions::run(&args, definition(&commands())),
        }
    }
}

impl From<Globals> for Options {
    fn from(flags: Globals) -> Self {
        let mut options = Self::default().require_sandbox(flags.require_sandbox);
        options.second_kernel = flags.second_kernel;
        options = flags.ledger.into_iter().fold(options, Self::with_ledger);
        options = flags.library.into_iter().fold(options, Self::with_library);
        flags.imports.into_iter().fold(options, Self::with_import)
    }
}

fn commands() -> Commands {
    let of_toolsets = TOOLSETS.iter().map(|toolset| toolset.commands());
    of_toolsets.chain([Commands::new(Command::run)]).collect()
}

fn definition(commands: &Commands) -> clap::Command {
    let mut all: Vec<_> = commands.definitions().chain(data::definition()).collect();
    all.sort_by_cached_key(|command| {
        let mut names = HELP_ORDER.split(' ');
        (names.position(|name| name == command.get_name())).unwrap_or(usize::MAX)
    });
    Globals::command().subcommands(all)
}

/// A claim may start with `-`, so `verify` takes any unknown flag for its claim. A strict pass
/// over the real flags comes first, to report a mistyped one with clap's suggestions.
fn parse(program: clap::Command, mut arguments: Vec<OsString>) -> Result<ArgMatches, clap::Error> {
    for toolset in TOOLSETS {
        toolset.shield(&mut arguments);
    }
    let strict = program.clone().mut_subcommand("verify", |verify| {
        verify.mut_arg("claim", |claim| claim.allow_hyphen_values(false))
    });
    strict.try_get_matches_from(arguments.iter().map(verify::shield_from_flag_parsing))?;
    program.try_get_matches_from(arguments)
}

fn run(commands: &Commands, matches: &ArgMatches) -> Outcome {
    let globals = Globals::from_arg_matches(matches)?;
    if globals.json {
        force_json();
    }
    match matches.subcommand() {
        Some((data::NAME, matches)) => data::run(matches),
        _ => commands.run(matches, &globals.into()),
    }
}

/// The whole of the `rei-checker` command. Not part of the library's interface.
pub fn run_command_line() -> ExitCode {
    std::panic::set_hook(Box::new(exit::report_panic));
    let commands = commands();
    let arguments: Vec<_> = std::env::args_os().collect();
    match parse(definition(&commands), arguments.clone()) {
        Ok(matches) => exit::exit_code(run(&commands, &matches)),
        Err(error) => exit::usage(&error, hints::for_usage(&error, &arguments)),
    }
}
