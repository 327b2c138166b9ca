//! `rei-checker search existing`, `directive` and `add-finding`.

use std::process::ExitCode;

use rei_checker_core::Options;
use rei_checker_support::text::with_causes;
use rei_checker_toolset::cli::block_on;
use rei_checker_toolset::cli::output::{EXIT_NOT_VERIFIED, Outcome, print_json};

use super::{checker, or_stdin};
use crate::existing::{MAX_QUERY_BYTES, Query};
use crate::findings::Finding;
use crate::{Sources, directive};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  rei-checker search existing 'localization is exact'
  rei-checker search existing '$M \\otimes_R N$ is flat' --source stacks -k 3

Exit codes: 0 searched, 1 failure, 64 usage error")]
pub(crate) struct SearchArgs {
    /// Words, LaTeX or symbols; after -- if it starts with a minus, or - for standard input
    query: String,
    /// How many candidates to print, from 1 to 100 [default: 10]
    #[arg(short, long, value_name = "N")]
    k: Option<usize>,
    /// Search only this corpus, `findings`, `lean`, or the sources with these words; repeatable
    #[arg(long = "source", value_name = "NAME")]
    include: Vec<String>,
    /// Leave these out; repeatable
    #[arg(long = "exclude-source", value_name = "NAME")]
    exclude: Vec<String>,
    /// Multiply the scores of these by a factor from 0 to 1000; repeatable
    #[arg(long = "source-weight", value_name = "NAME=FACTOR", value_parser = weight)]
    weights: Vec<(String, f64)>,
}

fn weight(text: &str) -> Result<(String, f64), &'static str> {
    let parts = text.rsplit_once('=');
    let read = parts.and_then(|(name, factor)| Some((name.into(), factor.trim().parse().ok()?)));
    read.ok_or("expected a name and a number, such as arxiv=0.5")
}

#[derive(Debug, clap::Args)]
pub(crate) struct DirectiveArgs {
    /// The problem; after -- if it starts with a minus, or - for standard input
    problem: String,
}

pub(super) fn search(args: SearchArgs, options: &Options) -> Outcome {
    let sources = Sources {
        include: args.include,
        exclude: args.exclude,
    };
    let query = Query::new(or_stdin(args.query, MAX_QUERY_BYTES)?, args.k, sources)?;
    let query = query.weighted(args.weights.into_iter().collect())?;
    print_json(&block_on(query.search(&checker(options)?))??)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn directive(args: DirectiveArgs, options: &Options) -> Outcome {
    let problem = or_stdin(args.problem, MAX_QUERY_BYTES)?;
    print_json(&block_on(directive::plan(&checker(options)?, &problem))??)?;
    Ok(ExitCode::SUCCESS)
}

pub(super) fn add_finding(finding: Finding, options: &Options) -> Outcome {
    let receipt = block_on(finding.add(&checker(options)?))??;
    print_json(&receipt)?;
    match receipt.unrecorded() {
        Some(cause) => Err(format!("the answer was not recorded: {}", with_causes(cause)).into()),
        None => Ok(ExitCode::from(if receipt.ok {
            0
        } else {
            EXIT_NOT_VERIFIED
        })),
    }
}
