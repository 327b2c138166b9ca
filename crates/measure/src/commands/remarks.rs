//! Warnings that an input may mean something else than was asked. They change no result.

use rei_checker_support::terminal::log;

use crate::runs::{Call, FinishedRun, RunError};

const LISTED_ROWS: usize = 20;

/// For a sheet with semicolons, whose writer has the point and the comma the other way round.
pub(super) fn on_separators(run: &FinishedRun) -> Result<(), RunError> {
    let (mut listed, mut more) = (Vec::new(), 0_u64);
    for row in run.rows()? {
        let row = row?;
        let found = match &row.call {
            Some(Call::Claim { expression, .. }) => doubtful_number(expression),
            Some(Call::Answer { gold, .. }) => (row.reply.extracted.as_deref())
                .and_then(doubtful_number)
                .or_else(|| doubtful_number(gold)),
            _ => None,
        };
        match found {
            Some(_) if listed.len() == LISTED_ROWS => more += 1,
            Some(number) => listed.push(format!("row {} ({number})", row.line)),
            None => {}
        }
    }
    listed.extend((more > 0).then(|| format!("and {more} more")));
    if !listed.is_empty() {
        log(format_args!(
            "warning: a sheet with semicolons often has decimal commas, but here a point marks \
             decimals and a comma groups thousands, so 1.500 is read as 1.5 and 1,500 as 1500; \
             check {}",
            listed.join(", ")
        ));
    }
    Ok(())
}

/// The first number whose one mark could group thousands or start decimals.
fn doubtful_number(text: &str) -> Option<String> {
    const MARKS: [char; 2] = ['.', ','];
    let text = text.replace("{,}", ",");
    let runs = text.split(|it: char| !it.is_ascii_digit() && !MARKS.contains(&it));
    let found = runs.map(|run| run.trim_matches(MARKS)).find(|number| {
        number.split_once(MARKS).is_some_and(|(whole, rest)| {
            whole.len() <= 3 && !whole.starts_with('0') && rest.len() == 3 && !rest.contains(MARKS)
        })
    });
    found.map(String::from)
}

/// A sheet's user may well call a claim a statement.
pub(super) fn on_missing_proofs(run: &FinishedRun) -> Result<(), RunError> {
    if !run.summary.counts.has_proofs() {
        return Ok(());
    }
    for row in run.rows()? {
        if let Some(Call::Proof { proof: Some(_), .. } | Call::Solution { .. }) = row?.call {
            return Ok(());
        }
    }
    log(
        "warning: no `statement` has a `proof`, so none was checked; to decide them as claims, \
         give --expression-field statement",
    );
    Ok(())
}
