//! The measure language. Text and JSON both become a list of clauses; macros rewrite that list;
//! and only then is it checked and typed.

mod clause;
mod cursor;
mod expression;
mod infix;
mod json;
mod macros;
mod measure;
mod source;

pub(super) use cursor::{Cursor, Place, SyntaxError, lines, place_of_call};
pub(super) use expression::{Arithmetic, Comparator, Expression, GROUP_ALIAS, Operator};
pub(super) use macros::{MacroError, Macros};
pub(super) use measure::{
    Aggregate, Aggregation, Measure, Requirement, Source, Step, Threshold, is_measure_id,
};
pub(super) use source::{SYNTAX, Version};

/// The two ways to store a measure, a macro, a case or a relation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Text,
    Json,
}
