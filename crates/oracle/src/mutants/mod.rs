//! A measure with one thing changed. A corpus that pins the measure tells each from the original.
//! The names are Oracle's, so that reports and lists of known survivors carry over.

mod named;
mod positional;
mod weakening;

use super::language::Measure;

pub(super) struct Mutant {
    pub(super) name: String,
    pub(super) measure: Measure,
}

/// Made one at a time, as a measure with many fields has very many.
pub(super) fn of(measure: &Measure) -> impl Iterator<Item = Mutant> {
    let mutators = named::MUTATORS.iter().chain(weakening::MUTATORS);
    let named = mutators.filter_map(|(name, mutate)| {
        let mut measure = measure.clone();
        mutate(&mut measure)?;
        let name = (*name).into();
        Some(Mutant { name, measure })
    });
    named.chain(positional::mutants(measure))
}

/// Changes the measure, or gives `None` where it does not apply.
type Mutator = fn(&mut Measure) -> Option<()>;

fn only_if(applies: bool) -> Option<()> {
    applies.then_some(())
}

/// Removes the items for which `goes` holds, if there are any.
fn remove<T>(items: &mut Vec<T>, goes: impl Fn(&T) -> bool) -> Option<()> {
    let before = items.len();
    items.retain(|item| !goes(item));
    only_if(items.len() < before)
}
