//! For developers: which strategies ran on a claim, their steps, and why each stopped.

use std::env;

use rei_checker_support::terminal::log;
use serde::Deserialize;

const VARIABLE: &str = "REI_CHECKER_TRACE";

pub(crate) fn is_wanted() -> bool {
    env::var_os(VARIABLE).is_some_and(|value| !value.is_empty())
}

/// The search for one statement: the claim, or one that its verdict needs.
#[derive(Debug, Deserialize)]
pub struct Search {
    /// Absent if Lean could not print it.
    statement: Option<String>,
    attempts: Vec<Attempt>,
}

#[derive(Debug, Deserialize)]
struct Attempt {
    strategy: String,
    stop: String,
    steps: u64,
    #[serde(default)]
    faults: Vec<String>,
}

pub(crate) fn print(claim: &str, searches: &[Search]) {
    let mut total = 0;
    for search in searches {
        let statement = search.statement.as_deref().unwrap_or("a statement");
        let words: Vec<_> = statement.split_whitespace().collect();
        log(format_args!("searching for {}", words.join(" ")));
        for attempt in &search.attempts {
            let Attempt {
                strategy,
                stop,
                steps,
                faults,
            } = attempt;
            total += steps;
            log(format_args!("  {strategy}: {stop}, {steps} steps"));
            for fault in faults {
                log(format_args!("  {strategy} threw: {fault}"));
            }
        }
    }
    log(format_args!("{total} steps in all for {claim}"));
}
