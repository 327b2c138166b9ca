//! A measure narrows rows, reduces them to one value, and compares that with a threshold.

mod reading;

use super::{Comparator, Expression, Operator};
use crate::data::Value;

#[derive(Debug, Clone)]
pub(crate) struct Measure {
    pub(crate) id: String,
    /// `de` and each `unir`. Never empty.
    pub(crate) sources: Vec<Source>,
    pub(crate) steps: Vec<Step>,
    pub(crate) summary: Aggregation,
    pub(crate) threshold: Threshold,
    pub(crate) requirements: Vec<Requirement>,
    /// `ambito`: whom the measure binds.
    pub(crate) scope: String,
    /// `alcance`: what the measure cannot see.
    pub(crate) blind_spot: String,
    /// The arguments that a macro put in several places, as `peor` does with its amount.
    pub(crate) repeated: Vec<Expression>,
}

#[derive(Debug, Clone)]
pub(crate) struct Source {
    pub(crate) relation: String,
    pub(crate) alias: String,
}

#[derive(Debug, Clone)]
pub(crate) enum Step {
    Filter(Expression),
    Without(Source, Expression),
    Group {
        keys: Vec<(String, Expression)>,
        aggregates: Vec<(String, Aggregation)>,
    },
}

#[derive(Debug, Clone)]
pub(crate) struct Aggregation {
    pub(crate) aggregate: Aggregate,
    pub(crate) operand: Expression,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Aggregate {
    Count,
    Sum,
    Mean,
    Min,
    Max,
}

impl Aggregate {
    const ALL: [Self; 5] = [Self::Count, Self::Sum, Self::Mean, Self::Min, Self::Max];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Count => "contar",
            Self::Sum => "suma",
            Self::Mean => "promedio",
            Self::Min => "min",
            Self::Max => "max",
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Threshold {
    pub(crate) comparator: Comparator,
    pub(crate) bound: Value<'static>,
    pub(crate) origin: String,
    pub(crate) reason: String,
}

/// A relation without which there is no verdict.
#[derive(Debug, Clone)]
pub(crate) struct Requirement {
    pub(crate) relation: String,
    /// An alias, and what one row at least must satisfy.
    pub(crate) condition: Option<(String, Expression)>,
    pub(crate) json_form: Value<'static>,
}

/// Two or more lowercase words, with dots between them.
pub(crate) fn is_measure_id(id: &str) -> bool {
    let is_word = |word: &str| {
        let is_allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '_');
        word.starts_with(|c: char| c.is_ascii_lowercase()) && word.chars().all(is_allowed)
    };
    id.contains('.') && id.split('.').all(is_word)
}

impl Step {
    pub(crate) fn expressions(&self) -> Vec<&Expression> {
        match self {
            Self::Filter(condition) | Self::Without(_, condition) => vec![condition],
            Self::Group { keys, aggregates } => {
                let operands = aggregates.iter().map(|(_, it)| &it.operand);
                keys.iter().map(|(_, key)| key).chain(operands).collect()
            }
        }
    }
}

impl Measure {
    /// Those of `de`, `unir` and `sin`.
    pub(crate) fn all_sources(&self) -> impl Iterator<Item = &Source> {
        let excluded = self.steps.iter().filter_map(|step| match step {
            Step::Without(source, _) => Some(source),
            _ => None,
        });
        self.sources.iter().chain(excluded)
    }

    /// What the evidence must hold for the measure to apply, in the order of first use.
    pub(crate) fn relations(&self) -> Vec<&str> {
        let mut relations = Vec::new();
        for Source { relation, .. } in self.all_sources() {
            if !relations.contains(&relation.as_str()) {
                relations.push(relation.as_str());
            }
        }
        relations
    }

    /// Those of the steps and of the summary.
    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expression> {
        let steps = self.steps.iter().flat_map(Step::expressions);
        steps.chain([&self.summary.operand])
    }

    /// The first function that it calls and that is not built in.
    pub(crate) fn foreign_function(&self) -> Option<&str> {
        let required = self.requirements.iter().flat_map(|it| &it.condition);
        let expressions = self.expressions().chain(required.map(|(_, it)| it));
        let mut parts = expressions.flat_map(Expression::parts);
        parts.find_map(|part| match part {
            Expression::Apply(Operator::Foreign(name), _) => Some(name.as_str()),
            _ => None,
        })
    }
}
