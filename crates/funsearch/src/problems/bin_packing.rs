//! Online bin packing. The items and the bins stay here; the program hears of one item at a time.

use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{Score, tenths};
use crate::error::Fault;
use crate::python::Program;

/// Sizes are whole thousandths, so that whether an item fits never depends on rounding.
const CAPACITY: u32 = 1000;
const SIZES: RangeInclusive<u32> = 100..=700;
const ITEMS: u32 = 120;
const SCORED_STREAMS: u32 = 20;
const PRACTICE_STREAMS: u32 = 5;

/// Decides every item. Without it, past items say nothing of future ones.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Seed(String);

impl Seed {
    pub(crate) fn random() -> io::Result<Self> {
        let mut bytes = [0; 32];
        File::open("/dev/urandom")?.read_exact(&mut bytes)?;
        Ok(Self(hex::encode(bytes)))
    }

    fn item(&self, stream: u32, index: u32) -> u32 {
        let hash = Sha256::digest(format!("{}/{stream}/{index}", self.0));
        let drawn = u32::from_be_bytes([hash[0], hash[1], hash[2], hash[3]]);
        SIZES.start() + drawn % (SIZES.end() - SIZES.start() + 1)
    }
}

pub(super) fn description() -> String {
    let [least, most] = [*SIZES.start(), *SIZES.end()].map(as_fraction);
    format!(
        "Pack items into few bins of capacity 1.0, one item at a time. Write \
         `priority(item, bins)`: `item` is a size, and `bins` is a list of the room left in each \
         open bin that can take it, oldest first. Return one number for each of those bins; the \
         item goes to the first with the highest. When no bin can take it, a new one is opened \
         without a call. Sizes are uniform from {least} to {most}, in steps of 0.001. The score \
         is minus the mean number of bins over {SCORED_STREAMS} secret streams of {ITEMS} items."
    )
}

/// On public streams, where the program's messages can be shown.
pub(crate) async fn practise(program: Program) -> Result<Score, Fault> {
    pack(program, &Seed("practice".into()), PRACTICE_STREAMS).await
}

pub(crate) async fn score(program: Program, seed: &Seed) -> Result<Score, Fault> {
    pack(program, seed, SCORED_STREAMS).await
}

async fn pack(mut program: Program, seed: &Seed, streams: u32) -> Result<Score, Fault> {
    let (mut bins_used, mut habits) = (0, Habits::default());
    for stream in 0..streams {
        let mut rooms: Vec<u32> = Vec::new();
        for item in (0..ITEMS).map(|index| seed.item(stream, index)) {
            let fitting: Vec<_> = (0..rooms.len()).filter(|&bin| rooms[bin] >= item).collect();
            if fitting.is_empty() {
                rooms.push(CAPACITY - item);
                continue;
            }
            let offered: Vec<_> = fitting.iter().map(|&bin| rooms[bin]).collect();
            let choice = choose(&mut program, item, &offered).await?;
            habits.note(&offered, choice);
            rooms[fitting[choice]] -= item;
        }
        bins_used += rooms.len();
    }
    Ok(Score {
        value: -(bins_used as f64) / f64::from(streams),
        behavior: habits.behavior(),
    })
}

/// An index into `offered`.
async fn choose(program: &mut Program, item: u32, offered: &[u32]) -> Result<usize, Fault> {
    let bins: Vec<_> = offered.iter().copied().map(as_fraction).collect();
    let question = json!({"item": as_fraction(item), "bins": bins});
    let choice = serde_json::from_value(program.ask(&question).await?).ok();
    let choice = choice.filter(|&choice| choice < offered.len());
    choice.ok_or_else(|| Fault::Invalid("the program chose a bin that was not offered".into()))
}

fn as_fraction(size: u32) -> f64 {
    f64::from(size) / f64::from(CAPACITY)
}

/// What the program did when it had more than one bin to choose from.
#[derive(Default)]
struct Habits {
    choices: usize,
    tightest: usize,
    oldest: usize,
}

impl Habits {
    fn note(&mut self, offered: &[u32], choice: usize) {
        if offered.len() > 1 {
            self.choices += 1;
            self.tightest += usize::from(offered.iter().all(|&room| room >= offered[choice]));
            self.oldest += usize::from(choice == 0);
        }
    }

    fn behavior(&self) -> Vec<usize> {
        let share = |part| tenths(part, self.choices);
        vec![share(self.tightest), share(self.oldest)]
    }
}
