//! The questions and the blanks that a scaffold leaves to its reader.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::overlap::{Relation, Stated};
use super::report::{Precondition, Role};

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Pairing {
    /// As in the checklist.
    precondition: String,
    /// The case that it belongs to, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "usize")]
    case: Option<usize>,
    /// A Lean hypothesis or instance with the problem's terms put in. `?x` is still open.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    instantiated: Option<String>,
    /// Closest first. Empty if the problem does not seem to speak of it.
    stated: Vec<Stated>,
    #[serde(skip)]
    role: Role,
    /// The variable that it introduces or describes.
    #[serde(skip)]
    subject: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Form {
    /// For each of the candidate's objects, the problem's that plays its part.
    mapping: BTreeMap<String, Option<String>>,
    /// One for each pairing that is not a variable.
    preconditions: Vec<Blank>,
    /// Whether the candidate solves the problem.
    applies: Option<bool>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Blank {
    /// The precondition.
    text: String,
    /// Whether it holds in the problem.
    satisfied: Option<bool>,
    /// Why.
    evidence: Option<String>,
}

impl Pairing {
    pub(super) fn new(
        precondition: &Precondition,
        case: Option<usize>,
        instantiated: Option<String>,
        stated: Vec<Stated>,
    ) -> Self {
        let (role, text) = (precondition.kind, &precondition.text);
        let subject = match role {
            Role::Variable => text.split(" : ").next(),
            _ => Some(&*precondition.condition.subject).filter(|subject| !subject.is_empty()),
        };
        Self {
            precondition: text.clone(),
            case,
            instantiated: instantiated.filter(|_| role != Role::Variable),
            stated,
            role,
            subject: subject.map(String::from),
        }
    }

    fn wanted(&self) -> &str {
        self.instantiated.as_ref().unwrap_or(&self.precondition)
    }

    fn unified(&self) -> Option<String> {
        let stated = self.stated.first()?;
        (stated.relation == Relation::Unifies).then(|| stated.text.clone())
    }

    pub(super) fn question(&self) -> Option<String> {
        let wanted = self.wanted();
        let closest = self
            .stated
            .first()
            .map(|stated| (stated.relation, &stated.text));
        let question = match closest {
            Some((Relation::Unifies, _)) => return None,
            _ if self.role == Role::Variable => {
                format!("What in the problem plays the part of “{wanted}”?")
            }
            Some((Relation::SameWords, text)) => {
                format!("Is “{text}” about the same object as “{wanted}”?")
            }
            Some((Relation::Negated, text)) => {
                format!("The problem says “{text}”. Does that rule out “{wanted}”?")
            }
            Some((Relation::SomeWords, text)) => format!("Does “{text}” give “{wanted}”?"),
            Some((Relation::InGoal, _)) => {
                format!("Only the goal speaks of “{wanted}”. Is it given there, or to be shown?")
            }
            None => format!("The problem does not state “{wanted}”. Can it be shown?"),
        };
        Some(match self.case {
            Some(case) => format!("For case {case}: {question}"),
            None => question,
        })
    }
}

impl Form {
    /// Only what Lean has unified is filled in.
    pub(super) fn new(pairings: &[Pairing]) -> Self {
        let mapped = |pairing: &Pairing| Some((pairing.subject.clone()?, pairing.unified()));
        let conditions = pairings
            .iter()
            .filter(|pairing| pairing.role != Role::Variable);
        let blank = |pairing: &Pairing| Blank {
            text: pairing.wanted().to_owned(),
            satisfied: None,
            evidence: pairing.unified(),
        };
        Self {
            mapping: pairings.iter().filter_map(mapped).collect(),
            preconditions: conditions.map(blank).collect(),
            applies: None,
        }
    }
}
