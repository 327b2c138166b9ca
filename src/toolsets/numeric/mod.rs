//! Facts about numbers that can be checked again, or nothing. No kernel is in this path.

mod ball;
mod budget;
mod decimal;
mod error;
mod expression;
mod polynomial;
mod real;
pub(crate) mod sequences;
mod spelling;
mod typography;
mod verify;

pub(crate) use budget::Budget;
pub(crate) use decimal::Decimal;
pub(crate) use verify::{Agreement, NumericCheck, NumericClaim};
