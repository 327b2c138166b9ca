//! Narrows the sequences down to those that the index says could match.

use std::borrow::Cow;

use super::index::{Index, IndexError, Word, number};
use super::keys::{Keys, WINDOW, ending};
use super::probe::Probe;

/// Checking more of a run's keys than its rarest few costs more than it saves.
const KEYS_USED: usize = 4;

/// The ranks that all of these lists hold. Each ascends, and the shortest comes first.
pub(super) struct Candidates<'a>(Vec<Cow<'a, [Word]>>);

impl<'a> Candidates<'a> {
    pub(super) fn having(index: &'a Index, keys: &Keys) -> Result<Self, IndexError> {
        let mut lists = distinct_lists(index, keys.short.iter().chain(&keys.long).copied())?;
        lists.truncate(KEYS_USED);
        Ok(Self(lists.into_iter().map(Cow::from).collect()))
    }

    /// A sequence that the pattern runs off holds its beginning, and ends with one of its windows.
    pub(super) fn overlapping(index: &'a Index, probe: &Probe) -> Result<Option<Self>, IndexError> {
        let least = probe.evidence.telling;
        if least >= probe.len() {
            return Ok(None);
        }
        let Self(mut lists) = Self::having(index, &probe.keys(least))?;
        let shortest = lists.first().map_or(0, |list| list.len());
        // Gathering the endings takes a look-up for each term, so it must be able to pay.
        if shortest > probe.len() {
            let windows = probe
                .keys(probe.len())
                .short
                .into_iter()
                .skip(least - WINDOW);
            let endings = distinct_lists(index, windows.map(ending))?;
            if endings.iter().map(|list| list.len()).sum::<usize>() < shortest {
                let mut ranks = endings.concat();
                ranks.sort_unstable_by_key(|&rank| number(rank));
                ranks.dedup();
                lists.insert(0, ranks.into());
            }
        }
        Ok(Some(Self(lists)))
    }

    pub(super) fn ranks(&self) -> impl Iterator<Item = usize> {
        let shortest = self.0.first().into_iter().flat_map(|list| list.iter());
        shortest.copied().map(number).filter(|rank| {
            let mut others = self.0.iter().skip(1);
            others.all(|list| {
                list.binary_search_by_key(rank, |&word| number(word))
                    .is_ok()
            })
        })
    }
}

/// Shortest first.
fn distinct_lists(
    index: &Index,
    keys: impl Iterator<Item = u64>,
) -> Result<Vec<&[Word]>, IndexError> {
    let mut lists = keys
        .map(|key| index.postings(key))
        .collect::<Result<Vec<_>, _>>()?;
    lists.sort_unstable_by_key(|list| (list.len(), list.as_ptr()));
    lists.dedup_by_key(|list| list.as_ptr_range());
    Ok(lists)
}
