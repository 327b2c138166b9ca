//! `mapping_scaffold`: a theorem's preconditions beside what a problem states.

use rei_checker_core::Checker;
use rei_checker_core::lean::lookups::Lookup;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::task::spawn_blocking;

use super::form::{Form, Pairing};
use super::overlap::{Gist, Relation, Stated};
use super::prose::{Condition, Problem};
use super::report::{Checklist, Method, Precondition, Role};
use super::statement::{Outline, Reading, Statement};
use super::{Error, MAX_CONDITIONS, checklist};
use crate::formal::TIMEOUT;

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Scaffold {
    /// `exact` if both texts are Lean and were unified, else `heuristic`. Neither is a proof.
    method: Method,
    /// The problem, taken apart.
    signature: Signature,
    /// The candidate, taken apart.
    checklist: Checklist,
    /// Each precondition, with what the problem says of it.
    pairings: Vec<Pairing>,
    /// Whether Lean unified the conclusion with the goal as a whole. A rewrite may apply even if not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "bool")]
    conclusion_unifies: Option<bool>,
    /// If not, the direction of an equivalence whose conclusion is the goal: a case, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "usize")]
    unifying_case: Option<usize>,
    /// What is left to settle.
    questions: Vec<String>,
    /// To fill in: each null is for you to replace.
    answer_template: Form,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Signature {
    /// The problem's variables.
    objects: Vec<String>,
    /// What it assumes.
    given: Vec<String>,
    /// What it asks for.
    goal: Option<String>,
}

#[derive(Deserialize)]
struct Alignment {
    pairs: Vec<Pair>,
    conclusion: String,
    reaches_goal: bool,
    /// The pairs and the conclusion are then those of this case.
    case: Option<usize>,
}

#[derive(Deserialize)]
struct Pair {
    instantiated: String,
    supplied: Option<String>,
}

pub(crate) async fn scaffold(
    checker: &Checker,
    problem: &str,
    candidate: &Statement,
) -> Result<Scaffold, Error> {
    let problem = candidate.problem(problem)?;
    let checklist = checklist(checker, candidate).await?;
    let reading = match problem.read(checker).await {
        // Beside a theorem in prose, a bare formula such as `x^2 = 2` is not a mistake in Lean.
        Err(Error::Unread(..)) if checklist.method == Method::Heuristic => {
            Reading::Prose { note: None }
        }
        reading => reading?,
    };
    let (mut alignment, mut outline) = (None, None);
    if let Reading::Lean(read) = reading {
        if checklist.method == Method::Exact {
            let request = Lookup::Align {
                statement: candidate.text.clone(),
                problem: problem.text.clone(),
                context: problem.context.clone(),
            };
            alignment = Some(checker.look_up(request, TIMEOUT).await?.0);
        }
        outline = Some(read);
    }
    let assemble = move || {
        let read = outline.map_or_else(|| Problem::read(&problem.text), from_lean);
        match read.givens.len() > MAX_CONDITIONS {
            true => Err(Error::TooManyConditions(problem.field)),
            false => Ok(Scaffold::new(read, checklist, alignment)),
        }
    };
    spawn_blocking(assemble).await?
}

fn from_lean(outline: Outline) -> Problem {
    let demands = outline.demands.into_iter();
    let (objects, givens): (Vec<_>, _) = demands.partition(|demand| demand.role == Role::Variable);
    Problem {
        objects: objects.into_iter().map(|demand| demand.text).collect(),
        givens: givens
            .into_iter()
            .map(|demand| Condition::new("", demand.text))
            .collect(),
        goal: Some(outline.conclusion),
    }
}

/// The theorem's own, and then those of each case, with its number.
fn preconditions(checklist: &Checklist) -> impl Iterator<Item = (&Precondition, Option<usize>)> {
    let cases = checklist.cases.iter().zip(1..);
    let in_cases = cases.flat_map(|(case, number)| {
        case.preconditions
            .iter()
            .map(move |own| (own, Some(number)))
    });
    let shared = checklist.preconditions.iter().map(|own| (own, None));
    shared.chain(in_cases)
}

fn by_words(problem: &Problem, checklist: &Checklist) -> Vec<Pairing> {
    let givens = problem.givens.iter();
    let givens: Vec<_> = givens
        .map(|given| (given.text(), Gist::of(&given.predicate)))
        .collect();
    let goal = problem
        .goal
        .as_ref()
        .map(|goal| (goal.clone(), Gist::of(goal)));
    let all = preconditions(checklist);
    all.map(|(precondition, case)| {
        let stated = Gist::of(&precondition.condition.predicate).stated(&givens, goal.as_ref());
        Pairing::new(precondition, case, None, stated)
    })
    .collect()
}

fn by_unification(checklist: &Checklist, pairs: Vec<Pair>, used: Option<usize>) -> Vec<Pairing> {
    let needed = preconditions(checklist).filter(|(_, case)| case.is_none() || *case == used);
    let unified = |text| Stated {
        text,
        relation: Relation::Unifies,
    };
    needed
        .zip(pairs)
        .map(|((precondition, case), pair)| {
            let stated = pair.supplied.into_iter().map(unified).collect();
            Pairing::new(precondition, case, Some(pair.instantiated), stated)
        })
        .collect()
}

impl Scaffold {
    fn new(problem: Problem, checklist: Checklist, alignment: Option<Alignment>) -> Self {
        let reaches_goal = alignment.as_ref().map(|found| found.reaches_goal);
        let unifying_case = alignment.as_ref().and_then(|found| found.case);
        let (method, pairings, conclusion) = match alignment {
            Some(found) => (
                Method::Exact,
                by_unification(&checklist, found.pairs, unifying_case),
                Some(found.conclusion),
            ),
            None => (
                Method::Heuristic,
                by_words(&problem, &checklist),
                checklist.conclusion.clone(),
            ),
        };
        let mut questions: Vec<_> = pairings.iter().filter_map(Pairing::question).collect();
        if let (Some(conclusion), Some(goal)) = (conclusion, &problem.goal)
            && reaches_goal != Some(true)
        {
            questions.push(format!("How does “{conclusion}” give the goal, “{goal}”?"));
        }
        Self {
            method,
            answer_template: Form::new(&pairings),
            signature: Signature {
                objects: problem.objects,
                given: problem.givens.iter().map(Condition::text).collect(),
                goal: problem.goal,
            },
            checklist,
            pairings,
            conclusion_unifies: reaches_goal.map(|reaches| reaches && unifying_case.is_none()),
            unifying_case,
            questions,
        }
    }
}
