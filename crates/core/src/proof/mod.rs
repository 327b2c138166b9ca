//! Checking a proof that someone else wrote.

mod court;
mod messages;
mod ruling;
mod submission;

pub(crate) use court::Court;
pub(crate) use messages::Finding;
pub use ruling::{ProofStatus, Ruling};
pub use submission::{Proof, Solution, Submission};
