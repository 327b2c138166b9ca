//! `evaluate`, `register` and `status`.

use std::time::Duration;

use tokio::task::spawn_blocking;

use super::archive::Elite;
use super::error::Error;
use super::problems::{Problem, Seed, bin_packing, cap_set};
use super::python::{Run, Turn};
use super::report::{Evaluation, Report};
use super::store::Store;

pub(crate) const MAX_PROGRAM_BYTES: usize = 64 << 10;

const DEFAULT_TIMEOUT_S: f64 = 10.0;
/// MCP clients give up on a call after about a minute.
const MAX_TIMEOUT_S: f64 = 50.0;

const DEFAULT_TOP_K: usize = 3;
const MAX_TOP_K: usize = 20;

/// A program to score. It has no place for a caller's score or behaviour.
pub(crate) struct Attempt {
    problem: Problem,
    program: String,
    timeout: Duration,
}

impl Attempt {
    pub(crate) fn new(
        problem: Problem,
        program: Option<String>,
        timeout_s: Option<f64>,
    ) -> Result<Self, Error> {
        let program = program.ok_or(Error::NoProgram)?;
        let program = program.trim_start_matches('\u{feff}');
        if program.len() > MAX_PROGRAM_BYTES {
            return Err(Error::ProgramTooLong);
        }
        let seconds = timeout_s.unwrap_or(DEFAULT_TIMEOUT_S);
        if seconds.is_nan() || seconds <= 0.0 {
            return Err(Error::Timeout(seconds));
        }
        Ok(Self {
            problem,
            program: program.replace("\r\n", "\n").replace('\r', "\n"),
            timeout: Duration::from_secs_f64(seconds.min(MAX_TIMEOUT_S)),
        })
    }

    /// Also gives the seed of the streams on which the score was earned, if there are any.
    async fn score(&self) -> Result<(Evaluation, Option<Seed>), Error> {
        let problem = self.problem;
        let turn = Turn::take(&self.program, problem.entry_point(), self.timeout).await?;
        let (run, seed) = match problem {
            Problem::CapSet { dimension } => {
                let run = turn.run(|program| cap_set::score(program, dimension));
                (run.await?, None)
            }
            Problem::BinPacking => {
                let seed = spawn_blocking(move || Store::of_user(problem)?.seed()).await??;
                let mut run = turn.run(bin_packing::practise).await?;
                if run.outcome.is_ok() {
                    let scored = turn.run(|program| bin_packing::score(program, &seed));
                    run = Run {
                        outcome: scored.await?.outcome.map_err(|fault| fault.withheld()),
                        printed: run.printed,
                    };
                }
                (run, Some(seed))
            }
        };
        Ok((Evaluation::new(run, &turn), seed))
    }
}

pub(crate) async fn evaluate(attempt: Attempt) -> Result<Report, Error> {
    let (evaluation, _) = attempt.score().await?;
    Ok(Report::of_run(attempt.problem, evaluation))
}

/// Scores the program again, and keeps it if it is the best in its cell.
pub(crate) async fn register(attempt: Attempt) -> Result<Report, Error> {
    let (evaluation, seed) = attempt.score().await?;
    let Attempt {
        problem, program, ..
    } = attempt;
    let candidate = evaluation.score.map(|score| Elite {
        cell: evaluation.cell(),
        score,
        program,
    });
    let keep = move || {
        let store = Store::of_user(problem)?;
        match candidate {
            Some(candidate) => store.offer(candidate, seed),
            None => Ok((store.read()?, None)),
        }
    };
    let (archive, placing) = spawn_blocking(keep).await??;
    Ok(Report::of_registration(
        problem, evaluation, &archive, placing,
    ))
}

/// Needs neither Python nor the sandbox, and writes nothing.
pub(crate) async fn status(problem: Problem, top_k: Option<usize>) -> Result<Report, Error> {
    let archive = spawn_blocking(move || Store::of_user(problem)?.read()).await??;
    let top_k = top_k.unwrap_or(DEFAULT_TOP_K).min(MAX_TOP_K);
    Ok(Report::of_status(problem, &archive, top_k))
}
