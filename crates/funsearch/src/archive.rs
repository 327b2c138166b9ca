//! MAP-Elites: the best program in each cell of behaviours.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::problems::Seed;

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(super) struct Elite {
    /// The program's behaviour, joined by commas.
    pub(super) cell: String,
    pub(super) score: f64,
    pub(super) program: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Archive {
    /// Kept with the scores, which mean nothing on other streams.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) seed: Option<Seed>,
    /// How many valid programs were offered, kept or not.
    pub(super) n_registered: u64,
    /// Best first; among equals, oldest first.
    pub(super) elites: Vec<Elite>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Placing {
    BestOfAll,
    BestInCell,
    NoBetter,
}

impl Archive {
    pub(super) fn best(&self) -> Option<&Elite> {
        self.elites.first()
    }

    /// A tie goes to the program that came first.
    pub(super) fn offer(&mut self, candidate: Elite) -> Placing {
        self.n_registered = self.n_registered.saturating_add(1);
        let is_rival = |elite: &Elite| elite.cell == candidate.cell;
        let rank = (self.elites).partition_point(|elite| elite.score >= candidate.score);
        if self.elites[..rank].iter().any(is_rival) {
            return Placing::NoBetter;
        }
        self.elites.retain(|elite| !is_rival(elite));
        self.elites.insert(rank, candidate);
        match rank {
            0 => Placing::BestOfAll,
            _ => Placing::BestInCell,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::*;

    #[test]
    fn keeps_the_first_of_the_best_in_each_cell() {
        let mut random = fastrand::Rng::with_seed(9);
        for _ in 0..50 {
            let mut archive = Archive::default();
            let mut offers: Vec<(u8, i8)> = Vec::new();
            for index in 0..40 {
                let (cell, score) = (random.u8(..5), random.i8(-6..6));
                let expected = if offers.iter().all(|old| old.1 < score) {
                    Placing::BestOfAll
                } else if offers.iter().all(|old| old.0 != cell || old.1 < score) {
                    Placing::BestInCell
                } else {
                    Placing::NoBetter
                };
                offers.push((cell, score));
                let placing = archive.offer(Elite {
                    cell: cell.to_string(),
                    score: score.into(),
                    program: index.to_string(),
                });
                assert_eq!(placing, expected);
            }
            let merit = |&index: &usize| (Reverse(offers[index].1), index);
            let winner = |cell| (0..40).filter(|&i| offers[i].0 == cell).min_by_key(merit);
            let mut winners: Vec<usize> = (0..5).filter_map(winner).collect();
            winners.sort_by_key(merit);
            let kept = archive.elites.iter().map(|e| e.program.parse().unwrap());
            assert_eq!(kept.collect::<Vec<usize>>(), winners);
        }
    }
}
