//! Questions to a running program, and its answers. `runner.py` is the other end.

use rei_checker_support::lines::{End, LineReader};
use serde::Deserialize;
use serde_json::Value;
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};

use super::MAX_ANSWER_BYTES;
use crate::error::Fault;

const MAX_COMPLAINT_CHARS: usize = 2000;

/// Any of these may be the program's forgery. None of them carries a score.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Answer(Value),
    Invalid(String),
    Raised(String),
    OutOfMemory,
}

pub(crate) struct Program {
    questions: ChildStdin,
    answers: LineReader<BufReader<ChildStdout>>,
}

impl Program {
    pub(super) fn new(questions: ChildStdin, answers: ChildStdout) -> Self {
        Self {
            questions,
            answers: LineReader::new(BufReader::new(answers), MAX_ANSWER_BYTES - "\n".len()),
        }
    }

    /// Calls the program's function with these named arguments.
    pub(crate) async fn ask(&mut self, question: &Value) -> Result<Value, Fault> {
        let line = format!("{question}\n");
        // A program that has ended may have said why, and otherwise the read fails too.
        let _ = self.questions.write_all(line.as_bytes()).await;
        self.receive().await
    }

    pub(super) async fn receive(&mut self) -> Result<Value, Fault> {
        let mut line = Vec::new();
        match self.answers.read_async(&mut line).await {
            Ok(End::Break) => {}
            Ok(End::Limit) => return Err(Fault::AnswerTooLong),
            Ok(End::Input) | Err(_) => return Err(Fault::Ended(None)),
        }
        let shortened = |text: String| format!("{text:.MAX_COMPLAINT_CHARS$}");
        match serde_json::from_slice(&line).map_err(|_| Fault::Garbled)? {
            Reply::Answer(answer) => Ok(answer),
            Reply::Invalid(text) => Err(Fault::Invalid(shortened(text))),
            Reply::Raised(text) => Err(Fault::Raised(shortened(text))),
            Reply::OutOfMemory => Err(Fault::OutOfMemory),
        }
    }
}
