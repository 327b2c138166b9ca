//! The flags of every command that makes many calls.

use std::num::NonZero;
use std::time::Duration;

use clap::value_parser;
use rei_checker_core::Options;
use rei_checker_toolset::cli::checker_with;
use rei_checker_toolset::cli::output::Failure;

use crate::runs::Runner;

#[derive(Debug, clap::Args)]
pub(super) struct Pace {
    /// How many rows to work on at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// The backstop for each row; more than 60000 counts as 60000 [default: 60000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    timeout_ms: Option<u64>,
}

impl Pace {
    /// Fails if there is no harness. The runner writes no ledger rows unless told to.
    pub(super) fn runner(&self, options: &Options) -> Result<Runner, Failure> {
        let jobs = self.jobs.and_then(|jobs| NonZero::new(jobs.into()));
        let runner = Runner::new(checker_with(options.clone().for_run(jobs))?)?;
        Ok(match self.timeout_ms {
            Some(timeout) => runner.with_backstop(Duration::from_millis(timeout)),
            None => runner,
        })
    }
}
