//! A deadline that stands still while this process does.

use std::time::Duration;

use tokio::time::{Instant, sleep};

const TICK: Duration = Duration::from_millis(250);
/// A longer gap between two ticks means that the process was stopped or the machine suspended.
const LONGEST_GAP: Duration = Duration::from_secs(1);

pub(in crate::lean) struct Clock {
    left: Duration,
    last_read: Instant,
}

impl Clock {
    pub(in crate::lean) fn start(left: Duration) -> Self {
        let last_read = Instant::now();
        Self { left, last_read }
    }

    pub(in crate::lean) fn left(&mut self) -> Duration {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_read, now);
        self.left = self.left.saturating_sub(gap.min(LONGEST_GAP));
        self.left
    }

    /// Time is counted in full only while this is awaited.
    pub(in crate::lean) async fn run_out(&mut self) {
        while !self.left().is_zero() {
            sleep(self.left.min(TICK)).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_of_any_length_costs_one_gap() {
        let mut clock = Clock::start(3 * LONGEST_GAP);
        clock.last_read -= 5 * LONGEST_GAP;
        assert_eq!(clock.left(), 2 * LONGEST_GAP);
    }
}
