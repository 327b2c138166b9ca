//! Finding a known theorem, and what it takes to apply it. The tools return data; the caller judges.

pub(crate) mod checklist;
pub(crate) mod formal;
mod lexical;
mod words;
