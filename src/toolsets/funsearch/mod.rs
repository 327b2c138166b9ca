//! Scores an agent's Python programs, and keeps the best of each behaviour.
//!
//! The program only answers questions, from inside the sandbox. Its answers are checked and
//! scored here, where it cannot reach.

mod actions;
mod archive;
mod error;
mod problems;
mod python;
mod report;
mod store;

pub(crate) use actions::{Attempt, MAX_PROGRAM_BYTES, evaluate, register, status};
pub(crate) use problems::{Problem, ProblemId};
pub(crate) use python::{PYTHON_VARIABLE, named_python};
pub(crate) use report::{Action, Report};
