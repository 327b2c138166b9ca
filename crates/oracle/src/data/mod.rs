//! JSON as Oracle reads it: integers are exact, and are never confused with floats.

mod evidence;
mod relation;
mod scanner;
mod value;

pub(crate) use evidence::Evidence;
pub(super) use relation::{Relation, Row};
pub(super) use value::{Kind, MAX_INTEGER_BITS, Value, serialize_digits};
