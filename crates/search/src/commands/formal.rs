//! `rei-checker search formal`, `checklist` and `scaffold`.

use std::process::ExitCode;

use rei_checker_core::Options;
use rei_checker_toolset::cli::block_on;
use rei_checker_toolset::cli::context::Context;
use rei_checker_toolset::cli::output::{Failure, Outcome, print_json};

use super::{checker, or_stdin};
use crate::checklist::{self, MAX_STATEMENT_BYTES, Statement};
use crate::formal::{self, Language, MAX_QUERY_BYTES, Query};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rei-checker search formal '_ * (_ + _)'
  rei-checker search formal 'Nat.gcd, Nat.lcm'
  rei-checker search formal 'square root is nonnegative'

Exit codes: 0 searched, 1 failure, 64 usage error")]
pub(crate) struct SearchArgs {
    /// A name, constants, a pattern or words; after -- if it starts with a minus, or - for standard input
    query: String,
    /// How many hits to print, from 1 to 100 [default: 10]
    #[arg(short, long, value_name = "N")]
    k: Option<usize>,
    /// How to read the query
    #[arg(long, value_enum, default_value_t)]
    language: Language,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Candidate {
    /// A theorem's Lean name, its Lean statement or its text in English, or - for standard input
    candidate_statement: String,
    #[command(flatten)]
    context: Context,
    /// How to read it
    #[arg(long, value_enum, default_value_t)]
    language: Language,
}

#[derive(Debug, clap::Args)]
pub(crate) struct ScaffoldArgs {
    /// What is given and what is wanted, in English or as a Lean statement, or - for standard input
    problem: String,
    #[command(flatten)]
    candidate: Candidate,
}

impl Candidate {
    fn read(self) -> Result<Statement, Failure> {
        let text = or_stdin(self.candidate_statement, MAX_STATEMENT_BYTES)?;
        Ok(Statement::candidate(
            &text,
            self.context.read()?,
            self.language,
        )?)
    }
}

pub(super) fn search(args: SearchArgs, options: &Options) -> Outcome {
    let query = Query::new(
        &or_stdin(args.query, MAX_QUERY_BYTES)?,
        args.k,
        args.language,
    )?;
    print_json(&block_on(formal::search(&checker(options)?, &query))??)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn checklist(candidate: Candidate, options: &Options) -> Outcome {
    print_json(&block_on(checklist::checklist(
        &checker(options)?,
        &candidate.read()?,
    ))??)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn scaffold(args: ScaffoldArgs, options: &Options) -> Outcome {
    let problem = or_stdin(args.problem, MAX_STATEMENT_BYTES)?;
    let (checker, candidate) = (checker(options)?, args.candidate.read()?);
    print_json(&block_on(checklist::scaffold(
        &checker, &problem, &candidate,
    ))??)?;
    Ok(ExitCode::SUCCESS)
}
