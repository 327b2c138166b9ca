//! What the kernel is asked, and what each outcome means. `Trusted/Plan.lean` carries it out.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use crate::error::{Reason, Unread};

/// The numbers are those of the plan's statements. Parts are tried in order, and only as far as needed.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Need {
    Proved(usize),
    Refuted(usize),
    All(Vec<Need>),
    Any(Vec<Need>),
    /// Met by what was decided so far, with no further search.
    Already(Box<Need>),
}

impl Need {
    pub(crate) fn already(self) -> Self {
        Self::Already(Box::new(self))
    }
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Statement {
    pub(crate) lean: String,
    /// If what the search says of it is worth showing, the words that go before that.
    pub(crate) caption: Option<String>,
    /// Its hypotheses are the writer's own.
    pub(crate) supposes: bool,
    /// If they cannot be met, the writer had other values or another grouping in mind, and there is no verdict.
    pub(crate) needs_instance: bool,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub(crate) enum Answer {
    Valid,
    Invalid,
    #[serde(untagged)]
    Undecided(Reason),
}

#[derive(Debug, Clone, Serialize)]
struct Rule {
    need: Need,
    answer: Answer,
    remark: Option<String>,
    /// Its detail goes on with what the search found, and with the reading.
    explains: bool,
}

/// Statements in Lean, and which of them must be proved or refuted for each answer.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Plan {
    statements: Vec<Statement>,
    /// The first whose need is met gives the answer.
    rules: Vec<Rule>,
    pub(crate) reading: Option<String>,
    /// A proposition from which VALID would follow.
    pub(crate) goal: Option<String>,
    /// The context's names that the writer used.
    pub(crate) defined: BTreeSet<String>,
    /// Why there is no verdict, if no rule gives an answer though no statement stayed open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) otherwise: Option<&'static str>,
    /// What to say of two answers that differ, if that need was met on the way.
    #[serde(skip)]
    pub(crate) remark: Option<(Need, String)>,
    #[serde(skip)]
    pub(crate) bytes: usize,
    #[serde(skip)]
    numbers: HashMap<String, usize>,
}

impl Plan {
    /// The number of a statement. One that is asked twice is decided once.
    pub(crate) fn ask(&mut self, lean: String) -> usize {
        let next = self.statements.len();
        self.bytes += lean.len();
        *self.numbers.entry(lean).or_insert_with_key(|lean| {
            self.statements.push(Statement {
                lean: lean.clone(),
                caption: None,
                supposes: false,
                needs_instance: false,
            });
            next
        })
    }

    pub(crate) fn statement(&mut self, number: usize) -> &mut Statement {
        &mut self.statements[number]
    }

    pub(crate) fn rule(&mut self, need: Need, answer: Answer, remark: Option<String>) {
        self.rules.push(Rule {
            need,
            answer,
            remark,
            explains: true,
        });
    }

    /// A rule for a text that has more than one reading, so that none is shown.
    pub(crate) fn doubt(&mut self, need: Need, advice: String) {
        let answer = Answer::Undecided(Reason::ParseFailure);
        self.rules.push(Rule {
            need,
            answer,
            remark: Some(advice),
            explains: false,
        });
    }

    /// The proposition that the last way to meet `need` proves.
    pub(crate) fn proposition(&self, need: &Need) -> Vec<String> {
        match need {
            Need::Proved(number) => vec![self.statements[*number].lean.clone()],
            Need::Refuted(number) => vec![format!("¬({})", self.statements[*number].lean)],
            Need::All(parts) => parts
                .iter()
                .flat_map(|part| self.proposition(part))
                .collect(),
            Need::Any(parts) => parts
                .last()
                .map(|part| self.proposition(part))
                .unwrap_or_default(),
            Need::Already(need) => self.proposition(need),
        }
    }
}

impl From<&Unread> for Plan {
    fn from(unread: &Unread) -> Self {
        let mut plan = Self::default();
        plan.rule(
            Need::All(Vec::new()),
            Answer::Undecided(unread.reason),
            Some(unread.to_string()),
        );
        plan
    }
}
