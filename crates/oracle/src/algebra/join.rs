//! `unir` and `sin`.

use super::Fault;
use super::index::{Index, cannot_fail};
use super::scalar::Evaluator;
use super::table::Table;
use crate::language::Expression;

/// These are kept in memory.
const MAX_JOINED_PAIRS: usize = 1_000_000;
/// These are only tried.
const MAX_EXCLUSION_PAIRS: usize = 10_000_000;

/// The rows of the tables' product that `filter` keeps.
pub(super) fn product<'a>(
    first: Table<'a>,
    others: &[Table<'a>],
    filter: Option<&'a Expression>,
    evaluator: &Evaluator,
) -> Result<Table<'a>, Fault> {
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
    let is_safe = |filter: &&Expression| cannot_fail(filter, &tables, evaluator.deadline);
    let indexed = filter.filter(|_| !others.is_empty()).filter(is_safe);
    let (mut table, mut unmet) = (first, filter);
    for right in others {
        let mut index = Index::new(indexed, (&table, right), evaluator)?;
        table = join(&table, right, &mut index, evaluator)?;
        unmet = unmet.filter(|_| !index.is_exact);
    }
    match unmet {
        Some(filter) => table.filter(|row| evaluator.holds(filter, row)),
        None => Ok(table),
    }
}

fn join<'a>(
    left: &Table<'a>,
    right: &Table<'a>,
    index: &mut Index<'a>,
    evaluator: &Evaluator,
) -> Result<Table<'a>, Fault> {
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
    let is_safe = cannot_fail(condition, &[left, right], evaluator.deadline);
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
