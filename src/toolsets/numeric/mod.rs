//! Facts about numbers that can be checked again, or nothing. No kernel is in this path.

mod agreement;
mod ball;
mod conjecture;
mod deadline;
mod decimal;
mod error;
mod expression;
mod identify;
mod polynomial;
mod real;
mod search;
pub(crate) mod sequences;
mod spelling;
mod typography;
mod verify;

pub(crate) use conjecture::{Conjectures, Inquiry};
pub(crate) use deadline::deadline_after;
pub(crate) use decimal::Decimal;
pub(crate) use identify::{Identification, identify};
pub(crate) use verify::{Agreement, NumericCheck, NumericClaim};
