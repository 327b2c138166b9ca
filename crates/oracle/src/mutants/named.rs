//! Mutators that change a whole clause, whether that makes the measure laxer or not.

use super::weakening::{Side, shifted};
use super::{Mutator, only_if, remove};
use crate::algebra::arithmetic::finite;
use crate::data::Value;
use crate::language::{Expression, Measure, Operator, Step};

pub(super) const MUTATORS: &[(&str, Mutator)] = &[
    ("aflojar_umbral", loosen_threshold),
    ("invertir_comparador", |measure| {
        measure.threshold.comparator = measure.threshold.comparator.negated();
        Some(())
    }),
    ("quitar_filtro", |measure| {
        remove(&mut measure.steps, |step| matches!(step, Step::Filter(_)))
    }),
    ("quitar_requiere", drop_requirements),
    ("negar_filtro", negate_filters),
    ("quitar_antijunta", |measure| {
        remove(&mut measure.steps, |step| matches!(step, Step::Without(..)))
    }),
];

/// By the least step that the bound's type has.
fn loosen_threshold(measure: &mut Measure) -> Option<()> {
    let threshold = &mut measure.threshold;
    let outwards = Side::of(threshold.comparator)?.outwards();
    threshold.bound = match &threshold.bound {
        Value::Float(bound) if outwards > 0 => finite(bound.next_up()).ok()?,
        Value::Float(bound) => finite(bound.next_down()).ok()?,
        bound => shifted(bound, outwards)?,
    };
    Some(())
}

pub(super) fn drop_requirements(measure: &mut Measure) -> Option<()> {
    remove(&mut measure.requirements, |_| true)
}

fn negate_filters(measure: &mut Measure) -> Option<()> {
    let mut found = false;
    for step in &mut measure.steps {
        if let Step::Filter(condition) = step {
            *condition = Expression::Apply(Operator::Not, vec![condition.clone()]);
            found = true;
        }
    }
    only_if(found)
}
