//! Evaluates a measure. What cannot be computed is an error, never a false.

mod aggregate;
pub(super) mod arithmetic;
pub(super) mod constant;
mod fault;
mod index;
mod join;
mod key;
mod pipeline;
mod scalar;
mod spelling;
mod table;

pub(super) use fault::Fault;
pub(super) use pipeline::{Outcome, State, World};
