//! From evidence to a measure's state, value and witnesses.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};

use rei_checker_support::deadline::Deadline;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Fault;
use super::aggregate::{group, summarise};
use super::arithmetic::compare;
use super::fault::Lapse;
use super::join::{product, without};
use super::key::Key;
use super::scalar::Evaluator;
use super::table::Table;
use crate::data::{Evidence, Relation, Value};
use crate::language::{GROUP_ALIAS, Measure, Requirement, Source, Step};

const MAX_ROWS: usize = 100_000;
const SHOWN_WITNESSES: usize = 5;
/// Each of hundreds of measures would otherwise copy the same long rows.
const MAX_WITNESS_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum State {
    #[serde(rename = "verde")]
    Green,
    #[serde(rename = "rojo")]
    Red,
    #[serde(rename = "sin_evidencia")]
    NoEvidence,
}

#[derive(Debug)]
pub(crate) struct Outcome {
    pub(crate) state: State,
    pub(crate) value: Value<'static>,
    /// The first of the rows that reached the summary.
    pub(crate) witnesses: Vec<Value<'static>>,
    pub(crate) omitted_witnesses: usize,
    pub(crate) lapses: BTreeSet<Lapse>,
}

/// Evidence, checked once for any number of measures.
pub(crate) struct World<'a> {
    evidence: &'a Evidence<'a>,
    /// A defect in any relation fails every measure.
    soundness: Result<(), Fault>,
    witness_bytes: Cell<usize>,
}

impl<'a> World<'a> {
    pub(crate) fn new(evidence: &'a Evidence<'a>) -> Self {
        let soundness = (evidence.relations()).try_for_each(|(name, rows)| check(name, rows));
        Self {
            evidence,
            soundness,
            witness_bytes: Cell::new(0),
        }
    }

    pub(crate) fn evaluate(
        &self,
        measure: &Measure,
        deadline: &Deadline,
    ) -> Result<Outcome, Fault> {
        self.soundness.clone()?;
        let evaluator = &Evaluator::new(deadline);
        let mut has_evidence = true;
        for requirement in &measure.requirements {
            has_evidence &= self.meets(requirement, evaluator)?;
        }
        if !has_evidence {
            return Ok(Outcome {
                state: State::NoEvidence,
                value: Value::Int(0),
                witnesses: Vec::new(),
                omitted_witnesses: 0,
                lapses: evaluator.lapses.take(),
            });
        }
        let tables = measure.sources.iter().map(|source| self.table(source));
        let mut tables = tables.collect::<Result<Vec<_>, _>>()?;
        let (filter, steps) = match &measure.steps[..] {
            [Step::Filter(condition), later @ ..] => (Some(condition), later),
            steps => (None, steps),
        };
        let table = product(tables.remove(0), &tables, filter, evaluator)?;
        self.run(table, steps, measure, evaluator)
    }

    fn table<'b>(&'b self, source: &'b Source) -> Result<Table<'b>, Fault> {
        match self.evidence.get(&source.relation) {
            Some(relation) => Ok(Table::new(&source.alias, relation)),
            None => Err(Fault::NoRelation(source.relation.clone())),
        }
    }

    fn meets(&self, requirement: &Requirement, evaluator: &Evaluator) -> Result<bool, Fault> {
        let relation = self.evidence.get(&requirement.relation);
        Ok(match (relation, &requirement.condition) {
            (None, _) => false,
            (Some(relation), None) => !relation.is_empty(),
            (Some(relation), Some((alias, condition))) => {
                let table = Table::new(alias, relation);
                table.filter(|row| evaluator.holds(condition, row))?.len() > 0
            }
        })
    }

    fn run<'b>(
        &'b self,
        mut table: Table<'b>,
        mut steps: &'b [Step],
        measure: &'b Measure,
        evaluator: &Evaluator,
    ) -> Result<Outcome, Fault> {
        while let Some(step) = steps.split_off_first() {
            table = match step {
                Step::Filter(condition) => table.filter(|row| evaluator.holds(condition, row))?,
                Step::Without(source, condition) => {
                    without(&table, &self.table(source)?, condition, evaluator)?
                }
                Step::Group { keys, aggregates } => {
                    let groups = group(&table, keys, aggregates, evaluator)?;
                    return self.run(Table::new(GROUP_ALIAS, &groups), steps, measure, evaluator);
                }
            };
        }
        let value = summarise(&table, &measure.summary, evaluator)?;
        let threshold = &measure.threshold;
        let witnesses = self.witnesses(&table);
        Ok(Outcome {
            state: match compare(threshold.comparator, &value, &threshold.bound)? {
                true => State::Green,
                false => State::Red,
            },
            value: value.into_owned(),
            omitted_witnesses: table.len() - witnesses.len(),
            witnesses,
            lapses: evaluator.lapses.take(),
        })
    }

    fn witnesses(&self, table: &Table) -> Vec<Value<'static>> {
        let spent = &self.witness_bytes;
        (table.rows().take(SHOWN_WITNESSES))
            .take_while(|_| spent.get() < MAX_WITNESS_BYTES)
            .map(|row| row.to_witness())
            .inspect(|witness| spent.update(|bytes| bytes + witness.bytes()))
            .collect()
    }
}

/// It is within the limit, no cell is null, and a declared key tells the rows apart.
fn check(name: &str, relation: &Relation) -> Result<(), Fault> {
    if relation.len() > MAX_ROWS {
        return Err(Fault::TooManyRows(name.into(), MAX_ROWS));
    }
    let mut seen = HashSet::new();
    for (place, row) in relation.rows().enumerate() {
        if let Some((field, _)) = row.fields().find(|(_, cell)| matches!(cell, Value::Null)) {
            return Err(Fault::Null {
                relation: name.into(),
                row: place,
                field: field.clone(),
            });
        }
        if !relation.key.is_empty() {
            let parts = relation.key.iter().map(|field| row.get(field).borrowed());
            let parts = parts.map(|part| Key::of(part).ok().filter(|key| *key != Key::Missing));
            if !(parts.collect::<Option<Vec<_>>>()).is_some_and(|key| seen.insert(key)) {
                return Err(Fault::BadKey(name.into(), place));
            }
        }
    }
    Ok(())
}
