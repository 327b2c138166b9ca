//! Finding a known theorem, and what it takes to apply it. The tools return data; the caller judges.

mod cache;
pub(crate) mod checklist;
pub(crate) mod corpus;
pub(crate) mod dense;
pub(crate) mod directive;
mod document;
mod error;
pub(crate) mod existing;
pub(crate) mod findings;
pub(crate) mod formal;
mod lexical;
mod stored;
pub(crate) mod upkeep;
mod words;

pub(crate) use error::SearchError;
pub(crate) use lexical::Sources;
