//! What it takes to apply a theorem. The caller decides whether each condition is met.

mod form;
mod overlap;
mod prose;
mod report;
mod scaffold;
mod statement;

pub(crate) use report::Checklist;
pub(crate) use scaffold::{Scaffold, scaffold};
pub(crate) use statement::Statement;

use rei_checker_core::{Checker, LookupError};

/// For a statement, and for a problem.
pub(crate) const MAX_STATEMENT_BYTES: usize = 16 << 10;
const MAX_CONDITIONS: usize = 500;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("the {0} is empty")]
    Empty(&'static str),
    #[error("the {0} is longer than the limit of {1} bytes")]
    TooLong(&'static str, usize),
    #[error("the {0} has control characters, such as a terminal's colour codes; remove them")]
    ControlCharacters(&'static str),
    #[error("the {0} has more than {MAX_CONDITIONS} conditions; give one part at a time")]
    TooManyConditions(&'static str),
    #[error("Lean cannot read the {0}")]
    Unread(&'static str, #[source] LookupError),
    #[error(transparent)]
    Lookup(#[from] LookupError),
    #[error("the reading was interrupted")]
    Interrupted(#[from] tokio::task::JoinError),
}

pub(crate) async fn checklist(
    checker: &Checker,
    candidate: &Statement,
) -> Result<Checklist, Error> {
    match candidate.read(checker).await? {
        statement::Reading::Lean(outline) => Ok(Checklist::exact(outline, checker.version())),
        statement::Reading::Prose { note } => {
            let text = candidate.text.clone();
            let read = move || Checklist::heuristic(prose::Theorem::read(&text), note);
            tokio::task::spawn_blocking(read).await?
        }
    }
}
