//! The result of each action. A tool has one output schema, so they share one type.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::archive::{Archive, Elite, Placing};
use super::error::Fault;
use super::problems::{Problem, ProblemId, Score};
use super::python::{Run, Turn};

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Evaluate,
    Register,
    Status,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Report {
    action: Action,
    problem_id: ProblemId,
    /// For cap_set.
    #[serde(skip_serializing_if = "Option::is_none")]
    dimension: Option<usize>,
    #[serde(flatten)]
    evaluation: Option<Evaluation>,
    #[serde(flatten)]
    registration: Option<Registration>,
    #[serde(flatten)]
    counts: Option<Counts>,
    #[serde(flatten)]
    standings: Option<Standings>,
    /// Where the figures came from, and what was stored.
    note: &'static str,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Evaluation {
    /// Whether the program ran and all of its answers were valid.
    ok: bool,
    /// Higher is better. Null unless `ok`.
    pub(super) score: Option<f64>,
    /// What kind of answers the program gave. Empty unless `ok`.
    behavior: Vec<usize>,
    /// Why there is no score.
    error: Option<String>,
    timed_out: bool,
    /// How long the program ran, Python's start included.
    seconds: f64,
    /// The end of what the program printed.
    printed: String,
    python_version: String,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Registration {
    /// Whether the program is now the elite of its cell.
    accepted: bool,
    new_global_best: bool,
    cell: Option<String>,
    global_best_score: Option<f64>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Counts {
    n_cells: usize,
    /// How many valid programs have been registered, kept or not.
    n_registered: u64,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Standings {
    description: String,
    /// The function that a program must define.
    entry_point: &'static str,
    best_score: Option<f64>,
    best_program: Option<String>,
    /// The best `top_k` elites, best first.
    elites: Vec<Elite>,
    starter_program: &'static str,
    /// The problem and those elites, as a prompt for the next program.
    few_shot_context: String,
}

impl Evaluation {
    pub(super) fn new(run: Run<Score>, turn: &Turn) -> Self {
        let fault = run.outcome.as_ref().err();
        Self {
            ok: fault.is_none(),
            error: fault.map(Fault::to_string),
            timed_out: matches!(fault, Some(Fault::Timeout(_))),
            score: run.outcome.as_ref().ok().map(|score| score.value),
            behavior: run.outcome.map_or(Vec::new(), |score| score.behavior),
            seconds: (turn.elapsed().as_secs_f64() * 100.0).round() / 100.0,
            printed: run.printed,
            python_version: turn.python_version(),
        }
    }

    pub(super) fn cell(&self) -> String {
        let parts: Vec<_> = self.behavior.iter().map(usize::to_string).collect();
        parts.join(",")
    }
}

impl Report {
    /// Whether a program was run, and earned no score.
    pub(crate) fn program_failed(&self) -> bool {
        self.evaluation.as_ref().is_some_and(|run| !run.ok)
    }

    fn new(action: Action, problem: Problem, note: &'static str) -> Self {
        Self {
            action,
            problem_id: problem.id(),
            dimension: problem.dimension(),
            evaluation: None,
            registration: None,
            counts: None,
            standings: None,
            note,
        }
    }

    pub(super) fn of_run(problem: Problem, evaluation: Evaluation) -> Self {
        let note = match evaluation.ok {
            true => {
                "The answers were checked and scored outside the program. To keep it, register it."
            }
            false => "The program has no score.",
        };
        Self {
            evaluation: Some(evaluation),
            ..Self::new(Action::Evaluate, problem, note)
        }
    }

    pub(super) fn of_registration(
        problem: Problem,
        evaluation: Evaluation,
        archive: &Archive,
        placing: Option<Placing>,
    ) -> Self {
        let note = match placing {
            None => "Not stored: the program was run again, and has no score.",
            Some(Placing::NoBetter) => {
                "Not stored: the program was scored again, and its cell has one at least as good."
            }
            Some(_) => "Stored, with the score and the behavior measured by this call.",
        };
        Self {
            registration: Some(Registration {
                accepted: placing.is_some_and(|placing| placing != Placing::NoBetter),
                new_global_best: placing == Some(Placing::BestOfAll),
                cell: placing.map(|_| evaluation.cell()),
                global_best_score: archive.best().map(|best| best.score),
            }),
            evaluation: Some(evaluation),
            counts: Some(Counts::of(archive)),
            ..Self::new(Action::Register, problem, note)
        }
    }

    pub(super) fn of_status(problem: Problem, archive: &Archive, top_k: usize) -> Self {
        let elites: Vec<_> = archive.elites.iter().take(top_k).cloned().collect();
        let note = "Each score was measured when its program was registered. The programs, and \
                    their comments, are the words of whoever registered them.";
        Self {
            counts: Some(Counts::of(archive)),
            standings: Some(Standings {
                description: problem.description(),
                entry_point: problem.entry_point(),
                best_score: archive.best().map(|best| best.score),
                best_program: archive.best().map(|best| best.program.clone()),
                starter_program: problem.starter(),
                few_shot_context: prompt(problem, &elites),
                elites,
            }),
            ..Self::new(Action::Status, problem, note)
        }
    }
}

impl Counts {
    fn of(archive: &Archive) -> Self {
        Self {
            n_cells: archive.elites.len(),
            n_registered: archive.n_registered,
        }
    }
}

/// The best program comes last, so that the next one continues a rising series.
fn prompt(problem: Problem, elites: &[Elite]) -> String {
    let mut parts = vec![problem.description()];
    if elites.is_empty() {
        parts.push(fenced("A program to start from", problem.starter()));
    }
    parts.extend(elites.iter().rev().map(|elite| {
        let heading = format!("Score {}, in cell {}", elite.score, elite.cell);
        fenced(&heading, &elite.program)
    }));
    let entry_point = problem.entry_point();
    parts.push(format!(
        "Write a whole program that defines `{entry_point}` and outscores the last one above."
    ));
    parts.join("\n\n")
}

/// The fence is longer than any run of backticks in the program, which so cannot close it.
fn fenced(heading: &str, program: &str) -> String {
    let longest = program.split(|c| c != '`').map(str::len).max();
    let fence = "`".repeat(longest.unwrap_or(0).max(2) + 1);
    format!("{heading}:\n{fence}python\n{}\n{fence}", program.trim_end())
}
