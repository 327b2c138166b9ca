//! What this machine offers.

use std::num::NonZero;

/// The cores that this process may use, which a container or a scheduler can narrow.
pub fn cores() -> NonZero<usize> {
    std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}
