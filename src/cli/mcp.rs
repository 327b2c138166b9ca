//! `rei-checker mcp`.

use std::env;
use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::value_parser;
use rei_checker_core::Options;
use rei_checker_support::terminal::log;
use rei_checker_toolset::cli::output::{Failure, Outcome};
use rei_checker_toolset::cli::{block_on, checker_with, input};

use crate::mcp::http::{self, HostName, TOKEN_VARIABLE, Token};
use crate::mcp::{Choice, serve_stdio};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    http: HttpArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "HTTP")]
struct HttpArgs {
    /// Serve streamable HTTP on a loopback PORT, or on IP:PORT [default: 127.0.0.1:8750]
    #[arg(long, value_name = "ADDR", num_args = 0..=1, default_missing_value = "localhost")]
    #[arg(value_parser = http::parse_address)]
    http: Option<SocketAddr>,
    /// A file with the bearer token that clients must send [default: the token in $REI_CHECKER_HTTP_TOKEN]
    #[arg(long, value_name = "FILE", requires = "http")]
    token_file: Option<PathBuf>,
    /// A name by which clients reach this server, with or without a port; repeatable
    #[arg(long, value_name = "HOST", value_delimiter = ',', requires = "http")]
    allow_host: Vec<HostName>,
    /// Refuse a tool call while this many are running or waiting
    #[arg(long, value_name = "N", default_value_t = 128, requires = "http")]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    max_calls: u16,
    /// Refuse a connection while this many are open
    #[arg(long, value_name = "N", default_value_t = 512, requires = "http")]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    max_connections: u16,
    /// Close a connection that brings no complete request for this long
    #[arg(long, value_name = "N", default_value_t = 30_000, requires = "http")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    idle_timeout_ms: u32,
}

impl HttpArgs {
    fn token(&self) -> Result<Option<Token>, Failure> {
        let (text, origin) = match (&self.token_file, env::var_os(TOKEN_VARIABLE)) {
            (Some(path), _) => {
                let text = input::read_file(path, Token::MAX_BYTES)?;
                (text, path.display().to_string())
            }
            (None, Some(text)) => (text.to_string_lossy().into_owned(), TOKEN_VARIABLE.into()),
            (None, None) => return Ok(None),
        };
        Ok(Some(Token::new(&text, origin)?))
    }
}

pub(super) fn run(Args { choice, http }: Args, options: &Options) -> Outcome {
    let mut options = options.clone();
    for folder in choice
        .needs()?
        .into_iter()
        .filter_map(|needs| needs.read_only)
    {
        options = options.never_writing_in(&folder)?;
    }
    let checker = checker_with(options)?;
    if let Some(address) = http.http {
        let settings = http::Settings {
            address,
            token: http.token()?,
            hosts: http.allow_host,
            max_calls: http.max_calls.into(),
            max_connections: http.max_connections.into(),
            idle_timeout: Duration::from_millis(http.idle_timeout_ms.into()),
        };
        block_on(http::serve(checker, choice, settings))??;
    } else {
        if io::stdin().is_terminal() {
            log("waiting for an MCP client on standard input; `rei-checker config` sets one up");
        }
        block_on(serve_stdio(checker, choice))??;
    }
    Ok(ExitCode::SUCCESS)
}
