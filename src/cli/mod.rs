//! The command line: parse, call the library, print.

pub(crate) mod output;
mod stats;
mod verify;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};

use crate::{Checker, Options};
use output::{EXIT_USAGE, Outcome};

/// VALID, INVALID or UNDECIDED for a mathematical claim, from a real Lean 4 kernel.
#[derive(Debug, Parser)]
#[command(name = "rei-checker", version)]
struct Cli {
    #[command(flatten)]
    globals: Globals,
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Args)]
struct Globals {
    /// The ledger [default: $REI_CHECKER_LEDGER, else ./ledger.jsonl]
    #[arg(long, global = true, value_name = "FILE")]
    ledger: Option<PathBuf>,
    /// Refuse to run Lean where it cannot be fully confined
    #[arg(long, global = true)]
    require_sandbox: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Decide one claim
    Verify(verify::Args),
    /// Count the verdicts in the ledger
    Stats(stats::Args),
}

impl Command {
    fn run(self, globals: &Globals) -> Outcome {
        match self {
            Self::Verify(args) => verify::run(args, globals),
            Self::Stats(args) => stats::run(args, globals),
        }
    }
}

impl Globals {
    fn options(&self) -> Options {
        let options = Options::default().require_sandbox(self.require_sandbox);
        match &self.ledger {
            Some(path) => options.with_ledger(path),
            None => options,
        }
    }

    fn checker(&self) -> Result<Checker, crate::Error> {
        Checker::new(self.options())
    }
}

/// Runs a command's asynchronous part, and does not wait for what it leaves in the background.
fn block_on<T>(future: impl Future<Output = T>) -> std::io::Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let output = runtime.block_on(future);
    runtime.shutdown_background();
    Ok(output)
}

/// The whole of the `rei-checker` command. Not part of the library's interface.
pub fn run_command_line() -> ExitCode {
    match Cli::try_parse() {
        Ok(cli) => output::exit_code(cli.command.run(&cli.globals)),
        Err(error) => {
            let _ = error.print();
            // clap's own code for a usage error is 2, which here means UNDECIDED.
            ExitCode::from(if error.use_stderr() { EXIT_USAGE } else { 0 })
        }
    }
}
