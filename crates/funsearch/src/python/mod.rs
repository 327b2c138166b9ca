//! Running an agent's program: finding Python, confining it, and talking to it.

mod interpreter;
mod program;
mod turn;

pub(crate) use interpreter::{PYTHON_VARIABLE, named_python};
pub(super) use program::Program;
pub(super) use turn::{Run, Turn};

pub(super) const MEMORY_BYTES: u64 = 1 << 30;
pub(super) const MAX_PRINTED_BYTES: u64 = 4 << 20;
/// Every point of the largest space takes under a fifth of this.
pub(super) const MAX_ANSWER_BYTES: usize = 1 << 20;
