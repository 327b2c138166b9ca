//! Ranks matches, and stops looking once no better one can come.

use super::candidates::Candidates;
use super::index::{Index, IndexError};
use super::probe::{Alignment, Probe, Relation};
use super::query::Query;

/// Among the very best known sequences, the offset matters more than the rank.
const RANK_CUSHION: usize = 10;

/// Every match of one tier goes before any of the next.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
enum Tier {
    Exact,
    Extended,
    Derived,
}

impl Tier {
    fn of(relation: Relation, is_whole: bool) -> Self {
        match relation {
            Relation::Equal if is_whole => Self::Exact,
            Relation::Equal | Relation::Early(_) => Self::Extended,
            _ => Self::Derived,
        }
    }
}

/// Lower is better.
type Cost = (Tier, f64);

pub(super) struct Found {
    pub(super) rank: usize,
    pub(super) alignment: Alignment,
    cost: Cost,
}

impl Found {
    fn new(rank: usize, alignment: Alignment) -> Self {
        let lateness = (1 + alignment.offset) as f64;
        let shortfall = 1.0 + alignment.unchecked() as f64 / alignment.compared as f64;
        let penalty = lateness * shortfall * shortfall;
        let tier = Tier::of(alignment.relation, alignment.after == 0);
        Self {
            rank,
            alignment,
            cost: (tier, least_cost(rank) * penalty * penalty),
        }
    }
}

fn least_cost(rank: usize) -> f64 {
    (rank + RANK_CUSHION) as f64
}

/// The best matches in order, one for each sequence: one more than asked for, if there are so many.
pub(super) fn search(index: &Index, query: &Query) -> Result<Vec<Found>, IndexError> {
    let mut best = Best {
        found: Vec::new(),
        limit: query.max_results + 1,
    };
    for probe in Probe::all(&query.values()) {
        let whole = Candidates::having(index, &probe.keys(probe.len()))?;
        best.consider(index, &probe, true, whole.ranks())?;
        if let Some(overlapping) = Candidates::overlapping(index, &probe)? {
            best.consider(index, &probe, false, overlapping.ranks())?;
        }
    }
    Ok(best.found)
}

struct Best {
    found: Vec<Found>,
    limit: usize,
}

impl Best {
    /// `ranks` ascend, so that the rest can be skipped once one could not make the list.
    fn consider(
        &mut self,
        index: &Index,
        probe: &Probe,
        is_whole: bool,
        ranks: impl Iterator<Item = usize>,
    ) -> Result<(), IndexError> {
        let tier = Tier::of(probe.relation, is_whole);
        for rank in ranks {
            let last = self.found.get(self.limit - 1);
            if last.is_some_and(|last| last.cost <= (tier, least_cost(rank))) {
                break;
            }
            if let Some(alignment) = probe.align(index.terms(rank)?)? {
                self.offer(Found::new(rank, alignment));
            }
        }
        Ok(())
    }

    fn offer(&mut self, new: Found) {
        let place = self.found.partition_point(|old| old.cost <= new.cost);
        if self.found[..place]
            .iter()
            .all(|better| better.rank != new.rank)
        {
            self.found.retain(|worse| worse.rank != new.rank);
            self.found.insert(place, new);
            self.found.truncate(self.limit);
        }
    }
}
