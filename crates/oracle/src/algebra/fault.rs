//! Why a measure has no verdict on some evidence.

use crate::data::Kind;
use crate::language::Comparator;

/// A missing field that Oracle lets pass, and so only a warning.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub(crate) enum Lapse {
    #[error("`contiene` met a missing field, and read it as the text \"None\"")]
    Searched,
    #[error("a `clave` met a missing field, and grouped those rows under null")]
    Grouped,
}

#[derive(Debug, Clone, thiserror::Error)]
pub(crate) enum Fault {
    #[error("the evidence has no relation `{0}`; give an empty one as []")]
    NoRelation(String),
    #[error("`{field:.60}` is null in row {row} of `{relation:.60}`")]
    Null {
        relation: String,
        row: usize,
        field: String,
    },
    #[error("row {1} of `{0:.60}` lacks a plain value for its declared key, or repeats one")]
    BadKey(String, usize),
    #[error("a row has no field `{0}`")]
    NoField(String),
    #[error("the alias `{0}` is not in scope")]
    NoAlias(String),
    #[error("`unir` repeats the alias `{0}`")]
    RepeatedAlias(String),
    #[error("a condition is {0}, not a boolean")]
    NotBoolean(Kind),
    #[error("{0} cannot be compared with {1}")]
    Incomparable(Kind, Kind),
    #[error("`{0}` is refused on a float; compare `cerca(a, b)` with a tolerance")]
    FloatEquality(Comparator),
    #[error("there is no such arithmetic on {0} and {1}")]
    NoArithmetic(Kind, Kind),
    #[error("`{0}` cannot take {1}")]
    Unfit(&'static str, Kind),
    #[error("a computed number or text is too large")]
    Overflow,
    #[error("`{0}` is not a built-in function")]
    Foreign(String),
    #[error(
        "`{0}` has more than {1} pairs of rows to try; an equality of fields is indexed, \
         if it links this relation to an earlier one"
    )]
    TooManyPairs(&'static str, usize),
    #[error("`{0:.60}` has more than {1} rows")]
    TooManyRows(String, usize),
    #[error("`agrupar` makes more than {0} values")]
    TooManyGroups(usize),
    #[error("the deadline passed")]
    Deadline,
}
