//! Finding a known theorem, and what it takes to apply it. The tools return data; the caller judges.

mod lexical;
mod words;
