//! The result of `applicability_checklist`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::prose::{Condition, Theorem};
use super::statement::{Outline, Side};
use super::{Error, MAX_CONDITIONS};

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Checklist {
    /// `exact` from Lean's binders, or `heuristic` from prose, which may miss or misplace a condition.
    pub(super) method: Method,
    /// What has to hold, whichever part is used.
    pub(super) preconditions: Vec<Precondition>,
    /// What then follows. Null if the text claims nothing.
    pub(super) conclusion: Option<String>,
    /// Parts with further preconditions of their own. An equivalence has one for each direction.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) cases: Vec<Case>,
    /// Sentences that only introduce names.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notation: Vec<String>,
    /// The whole statement, as Lean read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    statement: Option<String>,
    /// Something to know before relying on this.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    note: Option<String>,
    /// Names the environment in which Lean read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    checker_version: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Method {
    Exact,
    Heuristic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    Variable,
    Instance,
    Hypothesis,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Precondition {
    /// One thing to check.
    pub(super) text: String,
    /// Always null: that is for you to say.
    satisfied: Option<bool>,
    /// A value to choose, a type class to have, or a proposition to establish.
    pub(super) kind: Role,
    /// Its name in the Lean statement.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    pub(super) binder: Option<String>,
    #[serde(skip)]
    pub(super) condition: Condition,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Case {
    /// What this part needs besides the theorem's own preconditions.
    pub(super) preconditions: Vec<Precondition>,
    /// What this part gives.
    pub(super) conclusion: String,
}

impl Precondition {
    fn new(condition: Condition, kind: Role, binder: Option<String>) -> Self {
        Self {
            text: condition.text(),
            satisfied: None,
            kind,
            binder,
            condition,
        }
    }
}

fn hypotheses(conditions: impl IntoIterator<Item = Condition>) -> Vec<Precondition> {
    let hypothesis = |condition| Precondition::new(condition, Role::Hypothesis, None);
    conditions.into_iter().map(hypothesis).collect()
}

impl Checklist {
    pub(super) fn exact(outline: Outline, checker_version: String) -> Self {
        let direction = |from: &Side, to: &Side| Case {
            preconditions: hypotheses(
                from.conjuncts
                    .iter()
                    .map(|text| Condition::new("", text.clone())),
            ),
            conclusion: to.text.clone(),
        };
        let sides = outline.sides.iter();
        let demands = outline.demands.into_iter();
        let refused = "verify_formal rejects this name: it rests on `sorry` or on an axiom that is not permitted";
        Self {
            method: Method::Exact,
            preconditions: demands
                .map(|demand| {
                    Precondition::new(Condition::new("", demand.text), demand.role, demand.binder)
                })
                .collect(),
            conclusion: Some(outline.conclusion),
            cases: sides
                .flat_map(|[left, right]| [direction(left, right), direction(right, left)])
                .collect(),
            notation: Vec::new(),
            statement: Some(outline.statement),
            note: (!outline.usable).then(|| refused.into()),
            checker_version: Some(checker_version),
        }
    }

    pub(super) fn heuristic(theorem: Theorem, note: Option<String>) -> Result<Self, Error> {
        let in_parts: usize = theorem.parts.iter().map(|part| part.conditions.len()).sum();
        if theorem.conditions.len() + in_parts > MAX_CONDITIONS {
            return Err(Error::TooManyConditions("candidate statement"));
        }
        let cases = theorem.parts.into_iter().map(|part| Case {
            preconditions: hypotheses(part.conditions),
            conclusion: part.conclusion,
        });
        Ok(Self {
            method: Method::Heuristic,
            preconditions: hypotheses(theorem.conditions),
            conclusion: theorem.conclusion,
            cases: cases.collect(),
            notation: theorem.notation,
            statement: None,
            note,
            checker_version: None,
        })
    }
}
