//! `unir` and `sin`.

use super::Fault;
use super::index::{Index, cannot_fail};
use super::scalar::Evaluator;
use super::table::Table;
use crate::toolsets::oracle::language::Expression;

/// These are kept in memory.
const MAX_JOINED_PAIRS: usize = 1_000_000;
/// These are only tried.
const MAX_EXCLUSION_PAIRS: usize = 10_000_000;

/// The product of the tables, less some of the rows that `filter` is about to drop.
pub(super) fn product<'a>(
    first: Table<'a>,
    others: &[Table<'a>],
    filter: Option<&'a Expression>,
    evaluator: &Evaluator,
) -> Result<Table<'a>, Fault> {
    if others.is_empty() {
        return Ok(first);
    }
    let tables: Vec<_> = std::iter::once(&first).chain(others).collect();
    let mut is_empty = first.len() == 0;
    for (place, right) in others.iter().enumerate() {
        is_empty |= right.len() == 0;
        let is_taken = |alias: &&str| tables[..=place].iter().any(|left| left.has(alias));
        if let Some(alias) = right.aliases().find(is_taken).filter(|_| !is_empty) {
            return Err(Fault::RepeatedAlias(alias.into()));
        }
    }
    if is_empty {
        return first.filter(|_| Ok(false));
    }
    let filter = filter.filter(|filter| cannot_fail(filter, &tables, evaluator.budget));
    let join = |left, right| join(&left, right, filter, evaluator);
    others.iter().try_fold(first, join)
}

fn join<'a>(
    left: &Table<'a>,
    right: &Table<'a>,
    filter: Option<&'a Expression>,
    evaluator: &Evaluator,
) -> Result<Table<'a>, Fault> {
    let mut index = Index::new(filter, (left, right), evaluator)?;
    let mut joined = Table::for_pairs(left, right);
    for row in left.rows() {
        let candidates = index.candidates(&row, evaluator)?;
        if joined.len() + candidates.len() > MAX_JOINED_PAIRS {
            return Err(Fault::TooManyPairs("unir", MAX_JOINED_PAIRS));
        }
        for &place in candidates {
            joined.push_pair(&row, &right.row(place));
        }
    }
    Ok(joined)
}

/// The rows of `left` for which no row of `right` meets the condition.
pub(super) fn without<'a>(
    left: &Table<'a>,
    right: &Table<'a>,
    condition: &'a Expression,
    evaluator: &Evaluator,
) -> Result<Table<'a>, Fault> {
    let is_safe = cannot_fail(condition, &[left, right], evaluator.budget);
    let mut index = Index::new(is_safe.then_some(condition), (left, right), evaluator)?;
    let mut tried = 0;
    left.filter(|row| {
        let mut matched = false;
        for &place in index.candidates(row, evaluator)? {
            tried += 1;
            if tried > MAX_EXCLUSION_PAIRS {
                return Err(Fault::TooManyPairs("sin", MAX_EXCLUSION_PAIRS));
            }
            matched |= evaluator.holds(condition, &right.row(place).within(row))?;
            if matched && is_safe {
                break;
            }
        }
        Ok(!matched)
    })
}
