//! `resumen` and `agrupar`.

use std::collections::HashMap;

use super::Fault;
use super::arithmetic::{compute, mean, order};
use super::fault::Lapse;
use super::key::Key;
use super::scalar::Evaluator;
use super::table::{Scope, Table};
use crate::data::{Kind, Relation, Value};
use crate::language::{Aggregate, Aggregation, Arithmetic, Expression};

/// Groups times their columns.
const MAX_GROUPED_VALUES: usize = 4_000_000;

/// An aggregate of the rows so far. Every one starts at 0.
struct Tally<'a> {
    of: &'a Aggregation,
    count: u32,
    value: Value<'a>,
}

impl<'a> Tally<'a> {
    fn new(of: &'a Aggregation) -> Self {
        let (count, value) = (0, Value::Int(0));
        Self { of, count, value }
    }

    fn add(&mut self, row: &Scope<'a, '_>, evaluator: &Evaluator) -> Result<(), Fault> {
        let aggregate = self.of.aggregate;
        self.count += 1;
        if aggregate == Aggregate::Count {
            return Ok(());
        }
        let value = evaluator.present(&self.of.operand, row)?;
        match (aggregate, value.kind()) {
            (Aggregate::Sum | Aggregate::Mean, Kind::Bool | Kind::Integer | Kind::Float) => {
                self.value = compute(Arithmetic::Add, &self.value, &value)?;
            }
            (Aggregate::Sum | Aggregate::Mean, kind)
            | (_, kind @ (Kind::Missing | Kind::Compound)) => {
                return Err(Fault::Unfit(aggregate.name(), kind));
            }
            _ if self.count == 1 => self.value = value,
            (Aggregate::Min, _) if order(&value, &self.value)?.is_lt() => self.value = value,
            (Aggregate::Max, _) if order(&value, &self.value)?.is_gt() => self.value = value,
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Result<Value<'a>, Fault> {
        match self.of.aggregate {
            Aggregate::Count => Ok(Value::Int(self.count.into())),
            Aggregate::Mean if self.count > 0 => mean(&self.value, self.count),
            _ => Ok(self.value),
        }
    }
}

pub(super) fn summarise<'a>(
    table: &Table<'a>,
    summary: &'a Aggregation,
    evaluator: &Evaluator,
) -> Result<Value<'a>, Fault> {
    let mut tally = Tally::new(summary);
    (table.rows()).try_for_each(|row| tally.add(&row, evaluator))?;
    tally.finish()
}

/// A row for each group, in the order in which the groups first appear.
pub(super) fn group<'a>(
    table: &Table<'a>,
    keys: &'a [(String, Expression)],
    aggregates: &'a [(String, Aggregation)],
    evaluator: &Evaluator,
) -> Result<Relation<'a>, Fault> {
    let mut places = HashMap::new();
    let mut groups: Vec<(Vec<Value>, Vec<Tally>)> = Vec::new();
    let (mut values, mut key) = (Vec::new(), Vec::new());
    for row in table.rows() {
        values.clear();
        key.clear();
        for (_, part) in keys {
            let value = evaluator.value(part, &row)?;
            if value.kind() == Kind::Missing {
                evaluator.lapses.borrow_mut().insert(Lapse::Grouped);
            }
            key.push(Key::of(value.clone())?);
            values.push(value);
        }
        let place = places.get(&key).copied().unwrap_or_else(|| {
            let tallies = aggregates.iter().map(|(_, of)| Tally::new(of));
            groups.push((values.clone(), tallies.collect()));
            places.insert(key.clone(), groups.len() - 1);
            groups.len() - 1
        });
        if groups.len() * (keys.len() + aggregates.len()) > MAX_GROUPED_VALUES {
            return Err(Fault::TooManyGroups(MAX_GROUPED_VALUES));
        }
        (groups[place].1.iter_mut()).try_for_each(|tally| tally.add(&row, evaluator))?;
    }

    let names = keys.iter().map(|(name, _)| name);
    let names: Vec<_> = names
        .chain(aggregates.iter().map(|(name, _)| name))
        .collect();
    // Of two columns with one name, the later stands.
    let stands = |place: usize| !names[place + 1..].contains(&names[place]);
    let standing: Vec<bool> = (0..names.len()).map(stands).collect();
    let mut grouped = Relation::with_fields(kept(names, &standing).cloned().collect());
    for (mut cells, tallies) in groups {
        for tally in tallies {
            cells.push(tally.finish()?);
        }
        grouped.push_cells(kept(cells, &standing));
    }
    Ok(grouped)
}

fn kept<T>(items: Vec<T>, standing: &[bool]) -> impl Iterator<Item = T> {
    let items = items.into_iter().zip(standing);
    items.filter_map(|(item, stands)| stands.then_some(item))
}
