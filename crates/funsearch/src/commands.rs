//! `rei-checker funsearch`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rei_checker_core::Options;
use rei_checker_toolset::cli::block_on;
use rei_checker_toolset::cli::input::{read_file, read_stdin};
use rei_checker_toolset::cli::output::{EXIT_NOT_VERIFIED, Failure, Outcome, print_json};

use crate::{Attempt, MAX_PROGRAM_BYTES, Problem, ProblemId};

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Score Python programs in the sandbox, and keep the best
    #[command(subcommand)]
    Funsearch(Subcommand),
}

#[derive(Debug, clap::Subcommand)]
pub(super) enum Subcommand {
    /// Score a program
    Evaluate(ProgramArgs),
    /// Score a program, and keep it if it is the best with its behaviour
    Register(ProgramArgs),
    /// Print a problem, a starter program and the best programs so far
    Status(StatusArgs),
}

#[derive(Debug, clap::Args)]
struct ProblemArgs {
    /// The problem
    problem_id: ProblemId,
    /// For cap_set, the n in solve(n), from 1 to 8 [default: 4]
    #[arg(long, value_name = "N")]
    dimension: Option<usize>,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "\
A program defines solve(n) for cap_set, or priority(item, bins) for online_bin_packing.
`rei-checker funsearch status PROBLEM_ID` gives the rules and an example.

Exit codes: 0 scored, 3 the program has no score, 1 failure, 64 usage error")]
pub(super) struct ProgramArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// A Python file; `-` reads it from stdin
    program: PathBuf,
    /// The deadline; more than 50 counts as 50 [default: 10]
    #[arg(long, value_name = "SECONDS")]
    timeout_s: Option<f64>,
}

#[derive(Debug, clap::Args)]
pub(super) struct StatusArgs {
    #[command(flatten)]
    problem: ProblemArgs,
    /// How many programs to show; more than 20 counts as 20 [default: 3]
    #[arg(long, value_name = "N")]
    top_k: Option<usize>,
}

impl ProblemArgs {
    fn problem(&self) -> Result<Problem, Failure> {
        Ok(Problem::new(self.problem_id, self.dimension)?)
    }
}

impl ProgramArgs {
    fn attempt(&self) -> Result<Attempt, Failure> {
        let problem = self.problem.problem()?;
        let program = match self.program == Path::new("-") {
            true => read_stdin(MAX_PROGRAM_BYTES)?,
            false => read_file(&self.program, MAX_PROGRAM_BYTES)?,
        };
        Ok(Attempt::new(problem, Some(program), self.timeout_s)?)
    }
}

pub(super) fn run(Command::Funsearch(command): Command, _: &Options) -> Outcome {
    let report = match command {
        Subcommand::Evaluate(args) => block_on(crate::evaluate(args.attempt()?)),
        Subcommand::Register(args) => block_on(crate::register(args.attempt()?)),
        Subcommand::Status(args) => block_on(crate::status(args.problem.problem()?, args.top_k)),
    }??;
    print_json(&report)?;
    Ok(match report.program_failed() {
        true => ExitCode::from(EXIT_NOT_VERIFIED),
        false => ExitCode::SUCCESS,
    })
}
