//! The command line: parse, call the library, print.

mod batch;
mod certificate;
mod check;
mod completions;
mod config;
mod context;
#[cfg(any(feature = "numeric", feature = "search"))]
mod data;
mod doctor;
mod education;
#[cfg(feature = "funsearch")]
mod funsearch;
mod harness;
mod input;
mod ledger;
mod mcp;
mod merge;
#[cfg(feature = "numeric")]
mod numeric;
#[cfg(feature = "oracle")]
mod oracle;
mod output;
mod pace;
mod reproduce;
#[cfg(feature = "search")]
mod search;
#[cfg(feature = "numeric")]
mod sequence;
mod setup;
mod stats;
mod verify;
mod version;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, CommandFactory, Parser, Subcommand};
use rei_checker_core::{Checker, Options};

use output::Outcome;

/// VALID, INVALID or UNDECIDED for a mathematical claim, from a real Lean 4 kernel.
#[derive(Debug, Parser)]
#[command(name = "rei-checker", bin_name = "rei-checker", version)]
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
    /// A built Lake project, such as Mathlib, in place of the prelude [default: $REI_CHECKER_LIBRARY]
    #[arg(long, global = true, value_name = "DIR")]
    library: Option<PathBuf>,
    /// A module of it to import; repeatable [default: $REI_CHECKER_IMPORTS, else its top-level modules]
    #[arg(long = "import", global = true, value_name = "MODULE")]
    imports: Vec<String>,
    /// Refuse to run Lean where it cannot be fully confined
    #[arg(long, global = true)]
    require_sandbox: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Decide one claim
    Verify(verify::Args),
    /// Check a proof of a statement, or a whole Lean file
    Check(check::Args),
    /// Run a file of claims or proofs into a folder that others can reproduce
    Batch(batch::Args),
    /// Run such a folder again, and compare the verdicts
    Reproduce(reproduce::Args),
    /// Join the shards of a batch into one run
    Merge(merge::Args),
    /// Measure a system's answers, or this checker's, against the kernel
    #[command(subcommand)]
    Harness(harness::Command),
    /// Count the verdicts in the ledger
    Stats(stats::Args),
    /// List the rows of the ledger, filtered and in pages
    Ledger(ledger::Args),
    /// Check and identify numbers, without Lean
    #[cfg(feature = "numeric")]
    #[command(subcommand)]
    Numeric(numeric::Command),
    /// Score Python programs in the sandbox, and keep the best
    #[cfg(feature = "funsearch")]
    #[command(subcommand)]
    Funsearch(funsearch::Command),
    /// Find a known theorem, and see what it takes to apply it
    #[cfg(feature = "search")]
    #[command(subcommand)]
    Search(search::Command),
    /// Evaluate and challenge an Oracle project's measures, and read its tasks
    #[cfg(feature = "oracle")]
    Oracle(oracle::Args),
    /// Serve the tools to an MCP client over standard input and output, or over HTTP
    Mcp(mcp::Args),
    /// Find the first false step of a derivation
    LocateFirstError(education::StepsArgs),
    /// Give each step of a derivation its verdict
    BoundaryReport(education::StepsArgs),
    /// Try a claim on larger budgets, or else state it as a Lean file
    Escalate(education::EscalateArgs),
    /// Print the entry that makes an MCP client start this server
    Config(config::Args),
    /// Find or install Lean, and build the harness
    Setup(setup::Args),
    /// Add, list or remove the data sets that tools search
    #[cfg(any(feature = "numeric", feature = "search"))]
    #[command(subcommand)]
    Data(data::Command),
    /// Check the installation by deciding real claims
    Doctor,
    /// Print the versions of this program and of the checker
    Version,
    /// Print a completion script for a shell
    Completions(completions::Args),
}

impl Command {
    fn run(self, globals: &Globals) -> Outcome {
        match self {
            Self::Verify(args) => verify::run(args, globals),
            Self::Check(args) => check::run(args, globals),
            Self::Batch(args) => batch::run(args, globals),
            Self::Reproduce(args) => reproduce::run(&args, globals),
            Self::Merge(args) => merge::run(&args),
            Self::Harness(command) => harness::run(&command, globals),
            Self::Stats(args) => stats::run(args, globals),
            Self::Ledger(args) => ledger::run(args, globals),
            #[cfg(feature = "numeric")]
            Self::Numeric(command) => numeric::run(command),
            #[cfg(feature = "funsearch")]
            Self::Funsearch(command) => funsearch::run(command),
            #[cfg(feature = "search")]
            Self::Search(command) => search::run(command, globals),
            #[cfg(feature = "oracle")]
            Self::Oracle(args) => oracle::run(args),
            Self::Mcp(args) => mcp::run(args, globals),
            Self::LocateFirstError(args) => education::locate_first_error(args, globals),
            Self::BoundaryReport(args) => education::boundary_report(args, globals),
            Self::Escalate(args) => education::escalate(args, globals),
            Self::Config(args) => config::run(args, globals),
            Self::Setup(args) => setup::run(args, globals),
            #[cfg(any(feature = "numeric", feature = "search"))]
            Self::Data(command) => data::run(command),
            Self::Doctor => doctor::run(globals),
            Self::Version => version::run(globals),
            Self::Completions(args) => completions::run(&args),
        }
    }
}

impl Globals {
    fn options(&self) -> Options {
        Options {
            ledger: self.ledger.clone(),
            library: self.library.clone(),
            imports: self.imports.clone(),
            require_sandbox: self.require_sandbox,
            ..Options::default()
        }
    }
}

fn checker_with(options: Options) -> Result<Checker, rei_checker_core::Error> {
    let checker = Checker::new(options)?;
    if let Some(shortfall) = rei_checker_sandbox::shortfall() {
        output::log(format_args!(
            "warning: Lean runs without its full sandbox: {shortfall}"
        ));
    }
    Ok(checker)
}

/// A claim may start with `-`, so `verify` takes any unknown flag for its claim. A strict pass
/// over the real flags comes first, to report a mistyped one with clap's suggestions.
fn parse(arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    #[cfg(feature = "numeric")]
    let arguments = sequence::shield_negative_terms(arguments);
    let strict = Cli::command().mut_subcommand("verify", |verify| {
        verify.mut_arg("claim", |claim| claim.allow_hyphen_values(false))
    });
    strict.try_get_matches_from(arguments.iter().map(verify::shield_from_flag_parsing))?;
    Cli::try_parse_from(arguments)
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
    std::panic::set_hook(Box::new(output::report_panic));
    match parse(std::env::args_os().collect()) {
        Ok(cli) => output::exit_code(cli.command.run(&cli.globals)),
        Err(error) => output::usage(&error),
    }
}
