//! Decides mathematical claims with a real Lean 4 kernel.

mod verdict;

pub use verdict::{Claim, ReasonCode, Verdict, Verification};
