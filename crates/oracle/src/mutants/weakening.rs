//! Mutators that are meant to let more evidence pass. Most apply only under a bound on one side.

use Side::{Lower, Upper};

use super::named::drop_requirements;
use super::{Mutator, only_if};
use crate::algebra::arithmetic::{compare, compute, finite};
use crate::data::Value;
use crate::language::Aggregate::{self, Count, Max, Mean, Min, Sum};
use crate::language::Comparator::{self, Above, AtLeast, AtMost, Below, Equal};
use crate::language::{Arithmetic, Expression, Measure, Operator, Source, Step};

#[rustfmt::skip]
pub(super) const MUTATORS: &[(&str, Mutator)] = &[
    ("aflojar_cota_superior", |it| move_bound(it, Upper)),
    ("aflojar_cota_inferior", |it| move_bound(it, Lower)),
    ("incluir_limite_superior", |it| swap_comparator(it, Below, AtMost)),
    ("incluir_limite_inferior", |it| swap_comparator(it, Above, AtLeast)),
    ("igualdad_como_cota_superior", |it| swap_comparator(it, Equal, AtMost)),
    ("igualdad_como_cota_inferior", |it| swap_comparator(it, Equal, AtLeast)),
    ("quitar_requisitos_de_evidencia", drop_requirements),
    ("vaciar_tuberia_si_cero_aprueba", empty_pipeline),
    ("maximo_por_minimo", |it| swap_summary(it, Upper, Max, Min)),
    ("minimo_por_maximo", |it| swap_summary(it, Lower, Min, Max)),
    ("promedio_por_minimo", |it| swap_indicator(it, Upper, Mean, Min)),
    ("promedio_por_maximo", |it| swap_indicator(it, Lower, Mean, Max)),
    ("suma_de_indicadores_por_maximo", |it| swap_indicator(it, Upper, Sum, Max)),
    ("convertir_conteo_en_existencia", count_to_existence),
    ("conservar_una_rama_de_disyuncion", |it| edit(it, Upper, |part| keep_first(part, Operator::Or))),
    ("quitar_un_termino_de_conjuncion", |it| edit(it, Lower, |part| keep_first(part, Operator::And))),
    ("hacer_estricta_comparacion_interna", |it| edit(it, Upper, |part| swap_inner(part, [(AtMost, Below), (AtLeast, Above)]))),
    ("incluir_frontera_interna", |it| edit(it, Lower, |part| swap_inner(part, [(Below, AtMost), (Above, AtLeast)]))),
    ("alejar_limite_de_defecto", |it| edit(it, Upper, |part| move_inner_bound(part, -1))),
    ("acercar_limite_de_requisito", |it| edit(it, Lower, |part| move_inner_bound(part, 1))),
    ("eliminar_filtro_de_requisito", drop_counted_filter),
    ("quitar_clave_de_agrupamiento", drop_group_key),
    ("eliminar_agrupamiento_de_requisito", drop_grouping),
    ("quitar_factor_no_observado_del_producto", drop_unread_factor),
];

/// The side on which a comparison bounds its left operand.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Upper,
    Lower,
}

impl Side {
    pub(super) fn of(comparator: Comparator) -> Option<Self> {
        match comparator {
            Below | AtMost => Some(Upper),
            Above | AtLeast => Some(Lower),
            _ => None,
        }
    }

    pub(super) fn outwards(self) -> i64 {
        if self == Upper { 1 } else { -1 }
    }
}

/// A float too large to gain or lose 1 moves by its own size.
pub(super) fn shifted(bound: &Value, by: i64) -> Option<Value<'static>> {
    only_if(bound.is_number())?;
    match compute(Arithmetic::Add, bound, &Value::Int(by)).ok()? {
        Value::Float(same) if *bound == Value::Float(same) => {
            finite(same + same.abs() * by as f64).ok()
        }
        moved => Some(moved),
    }
}

fn bounded(measure: &Measure, side: Side) -> Option<()> {
    only_if(Side::of(measure.threshold.comparator) == Some(side))
}

fn bounded_count(measure: &Measure, side: Side) -> Option<()> {
    bounded(measure, side).and(only_if(measure.summary.aggregate == Count))
}

fn move_bound(measure: &mut Measure, side: Side) -> Option<()> {
    bounded(measure, side)?;
    measure.threshold.bound = shifted(&measure.threshold.bound, side.outwards())?;
    Some(())
}

fn swap_comparator(measure: &mut Measure, from: Comparator, to: Comparator) -> Option<()> {
    only_if(std::mem::replace(&mut measure.threshold.comparator, to) == from)
}

/// Whether the bound, read as a number, stands so to zero. Floats may be equated here.
fn zero_is(comparator: Comparator, bound: &Value) -> Option<bool> {
    let bound = compute(Arithmetic::Add, bound, &Value::Int(0)).ok()?;
    let is = |comparator| compare(comparator, &Value::Int(0), &bound).ok();
    Some(comparator.accepts(is(Above)?.cmp(&is(Below)?)))
}

fn empty_pipeline(measure: &mut Measure) -> Option<()> {
    let threshold = &measure.threshold;
    only_if(zero_is(threshold.comparator, &threshold.bound)?)?;
    let never = Expression::Literal(Value::Bool(false));
    measure.steps.push(Step::Filter(never));
    Some(())
}

fn swap_summary(measure: &mut Measure, side: Side, from: Aggregate, to: Aggregate) -> Option<()> {
    bounded(measure, side)?;
    only_if(std::mem::replace(&mut measure.summary.aggregate, to) == from)
}

/// Whether its outermost operator, or its value, is boolean.
fn is_indicator(operand: &Expression) -> bool {
    use Operator::{And, Compare, Not, Or};
    matches!(
        operand,
        Expression::Literal(Value::Bool(_)) | Expression::Apply(Compare(_) | And | Or | Not, _)
    )
}

fn swap_indicator(measure: &mut Measure, side: Side, from: Aggregate, to: Aggregate) -> Option<()> {
    only_if(is_indicator(&measure.summary.operand))?;
    swap_summary(measure, side, from, to)
}

fn count_to_existence(measure: &mut Measure) -> Option<()> {
    only_if(zero_is(Below, &measure.threshold.bound)?)?;
    measure.summary.operand = Expression::Literal(Value::Int(1));
    swap_summary(measure, Upper, Count, Max)
}

/// The first step whose rows reach the summary as they are.
fn after_last_group(measure: &Measure) -> usize {
    let is_group = |step: &Step| matches!(step, Step::Group { .. });
    let last = measure.steps.iter().rposition(is_group);
    last.map_or(0, |last| last + 1)
}

/// Changes the first part that `change` applies to, among the conditions that decide a count.
fn edit(
    measure: &mut Measure,
    side: Side,
    change: fn(&mut Expression) -> Option<()>,
) -> Option<()> {
    fn within(part: &mut Expression, change: fn(&mut Expression) -> Option<()>) -> Option<()> {
        change(part).or_else(|| match part {
            Expression::Apply(_, parts) => parts.iter_mut().find_map(|it| within(it, change)),
            _ => None,
        })
    }
    bounded(measure, side)?;
    let start = after_last_group(measure);
    let indicator = match measure.summary.aggregate {
        Count => None,
        Sum if is_indicator(&measure.summary.operand) => Some(&mut measure.summary.operand),
        _ => return None,
    };
    let steps = measure.steps[start..].iter_mut();
    let filters = steps.filter_map(|step| match step {
        Step::Filter(condition) => Some(condition),
        _ => None,
    });
    filters.chain(indicator).find_map(|it| within(it, change))
}

fn keep_first(part: &mut Expression, connective: Operator) -> Option<()> {
    only_if(matches!(part, Expression::Apply(operator, _) if *operator == connective))?;
    *part = part.operands().first()?.clone();
    Some(())
}

fn swap_inner(part: &mut Expression, swaps: [(Comparator, Comparator); 2]) -> Option<()> {
    let Expression::Apply(Operator::Compare(comparator), _) = part else {
        return None;
    };
    *comparator = swaps.iter().find(|(from, _)| from == comparator)?.1;
    Some(())
}

/// By 1 to let more rows through, or by -1 for fewer.
fn move_inner_bound(part: &mut Expression, widening: i64) -> Option<()> {
    let Expression::Apply(Operator::Compare(comparator), operands) = part else {
        return None;
    };
    let Some(Expression::Literal(bound)) = operands.last_mut() else {
        return None;
    };
    *bound = shifted(bound, widening * Side::of(*comparator)?.outwards())?;
    Some(())
}

fn drop_counted_filter(measure: &mut Measure) -> Option<()> {
    let summary = &measure.summary;
    let counts =
        summary.aggregate == Count || (summary.aggregate == Sum && is_indicator(&summary.operand));
    bounded(measure, Lower).and(only_if(counts))?;
    let mut places = after_last_group(measure)..measure.steps.len();
    let place = places.find(|place| matches!(measure.steps[*place], Step::Filter(_)))?;
    measure.steps.remove(place);
    Some(())
}

fn drop_group_key(measure: &mut Measure) -> Option<()> {
    bounded_count(measure, Upper)?;
    match measure.steps.last_mut()? {
        Step::Group { keys, .. } if keys.len() > 1 => keys.pop().map(drop),
        _ => None,
    }
}

fn drop_grouping(measure: &mut Measure) -> Option<()> {
    bounded_count(measure, Lower)?;
    only_if(matches!(measure.steps.pop()?, Step::Group { .. }))
}

/// A required relation has rows, so a product without it has no more rows than before.
fn drop_unread_factor(measure: &mut Measure) -> Option<()> {
    bounded_count(measure, Upper)?;
    only_if(after_last_group(measure) == 0)?;
    let is_idle = |source: &Source| {
        let mut required = measure.requirements.iter();
        let mut read = measure.expressions().flat_map(Expression::aliases);
        required.any(|it| it.relation == source.relation && it.condition.is_none())
            && read.all(|alias| alias != source.alias)
    };
    // The two factors of the outermost `unir`.
    let last = Some(measure.sources.len() - 1).filter(|last| *last > 0)?;
    let mut factors = [last..last + 1, 0..last].into_iter();
    let factor = factors.find(|factor| measure.sources[factor.clone()].iter().all(is_idle))?;
    measure.sources.drain(factor);
    Some(())
}
