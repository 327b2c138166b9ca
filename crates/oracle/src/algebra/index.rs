//! Finds the rows that a condition could match, without trying every pair.
//!
//! A condition that fails on any pair fails the measure, even on a pair that an index would skip.
//! So an index is used only where the kinds of the fields show that no pair can fail.

use std::collections::HashMap;

use rei_checker_support::deadline::Deadline;

use super::Fault;
use super::key::Key;
use super::scalar::Evaluator;
use super::table::{Scope, Table};
use crate::data::Kind;
use crate::language::{Arithmetic, Comparator, Expression, GROUP_ALIAS, Operator};

/// Whether the condition gives a boolean on every combination of rows, one from each table.
pub(super) fn cannot_fail(condition: &Expression, tables: &[&Table], deadline: &Deadline) -> bool {
    sure_kind(condition, tables, deadline) == Some(Kind::Bool)
}

/// The one kind that the expression has on all rows, if it is sure to have a value on all.
fn sure_kind(expression: &Expression, tables: &[&Table], deadline: &Deadline) -> Option<Kind> {
    use Kind::{Bool, Compound, Float, Integer, Missing, Text};
    // Each field costs a pass over its table.
    if deadline.has_passed() {
        return None;
    }
    let kind = match expression {
        Expression::Literal(value) => value.kind(),
        Expression::Field { alias, name } => field_kind(alias, name, tables)?,
        Expression::Column(name) => field_kind(GROUP_ALIAS, name, tables)?,
        Expression::Row(_) => return None,
        Expression::Apply(operator, operands) => {
            let kinds = operands
                .iter()
                .map(|operand| sure_kind(operand, tables, deadline));
            let kinds: Vec<Kind> = kinds.collect::<Option<_>>()?;
            match (operator, &kinds[..]) {
                (Operator::And | Operator::Or | Operator::Not, _) => {
                    kinds.iter().all(|kind| *kind == Bool).then_some(Bool)?
                }
                (Operator::Compare(_), [Bool, Bool] | [Integer, Integer] | [Text, Text]) => Bool,
                (Operator::Compare(Comparator::Equal | Comparator::Unequal), _) => return None,
                (Operator::Compare(_), [Integer | Float, Integer | Float]) => Bool,
                (Operator::Contains, _) => Bool,
                // Only the size limit could stop these, and a skipped pair need not be held to it.
                (Operator::Compute(_), [Integer, Integer]) => Integer,
                (Operator::Compute(_), [Integer | Float, Integer | Float]) => Float,
                (Operator::Compute(Arithmetic::Add), [Text, Text]) => Text,
                _ => return None,
            }
        }
    };
    (!matches!(kind, Missing | Compound)).then_some(kind)
}

/// Integers among floats count as floats: both can be ordered, and neither equated.
fn field_kind(alias: &str, name: &str, tables: &[&Table]) -> Option<Kind> {
    let table = tables.iter().rfind(|table| table.has(alias))?;
    let rows = table.rows();
    let mut kinds = rows.filter_map(|row| Some(row.row(alias)?.get(name).kind()));
    let first = kinds.next()?;
    kinds.try_fold(first, |so_far, kind| match (so_far, kind) {
        _ if so_far == kind => Some(kind),
        (Kind::Integer | Kind::Float, Kind::Integer | Kind::Float) => Some(Kind::Float),
        _ => None,
    })
}

pub(super) struct Index<'a> {
    /// What a row of the left table must equal.
    probes: Vec<&'a Expression>,
    /// The right table's rows, in their order.
    rows: HashMap<Vec<Key<'a>>, Vec<usize>>,
    /// Room for one key, so that no row allocates its own.
    key: Vec<Key<'a>>,
    /// The condition is nothing but the indexed equalities, so every candidate meets it.
    pub(super) is_exact: bool,
}

impl<'a> Index<'a> {
    /// On every equality between the two tables that the condition needs. With none, all the
    /// rows are candidates for each.
    pub(super) fn new(
        condition: Option<&'a Expression>,
        (left, right): (&Table<'a>, &Table<'a>),
        evaluator: &Evaluator,
    ) -> Result<Self, Fault> {
        let on_left = |side: &Expression| side.aliases().all(|it| left.has(it) && !right.has(it));
        let on_right = |side: &Expression| side.aliases().all(|it| right.has(it));
        let mut pending: Vec<_> = condition.into_iter().collect();
        let (mut probes, mut keys) = (Vec::new(), Vec::new());
        let mut is_exact = condition.is_some();
        while let Some(part) = pending.pop() {
            match (part, part.operands()) {
                (Expression::Apply(Operator::And, _), operands) => pending.extend(operands),
                (Expression::Apply(Operator::Compare(Comparator::Equal), _), [one, other]) => {
                    let mut sides = [(one, other), (other, one)].into_iter();
                    if let Some((probe, key)) = sides.find(|it| on_left(it.0) && on_right(it.1)) {
                        probes.push(probe);
                        keys.push(key);
                    } else {
                        is_exact = false;
                    }
                }
                _ => is_exact = false,
            }
        }
        let mut rows: HashMap<_, Vec<_>> = HashMap::new();
        let mut key = Vec::new();
        for (place, row) in right.rows().enumerate() {
            compute_key(&mut key, &keys, &row, evaluator)?;
            match rows.get_mut(&key) {
                Some(places) => places.push(place),
                None => drop(rows.insert(key.clone(), vec![place])),
            }
        }
        Ok(Self {
            probes,
            rows,
            key,
            is_exact,
        })
    }

    pub(super) fn candidates(
        &mut self,
        left: &Scope<'a, '_>,
        evaluator: &Evaluator,
    ) -> Result<&[usize], Fault> {
        compute_key(&mut self.key, &self.probes, left, evaluator)?;
        Ok(self.rows.get(&self.key).map_or(&[], Vec::as_slice))
    }
}

fn compute_key<'a>(
    key: &mut Vec<Key<'a>>,
    parts: &[&'a Expression],
    row: &Scope<'a, '_>,
    evaluator: &Evaluator,
) -> Result<(), Fault> {
    key.clear();
    for part in parts {
        key.push(Key::of(evaluator.value(part, row)?)?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{Evidence, deadline};

    #[test]
    fn no_table_is_scanned_past_the_deadline() {
        let evidence: Evidence = serde_json::from_str(r#"{"t": [{"b": true}]}"#).unwrap();
        let table = Table::new(GROUP_ALIAS, evidence.get("t").unwrap());
        let condition = Expression::Column("b".into());
        assert!(cannot_fail(&condition, &[&table], &deadline()));
        let spent = Deadline::after(Duration::ZERO);
        assert!(!cannot_fail(&condition, &[&table], &spent));
    }
}
