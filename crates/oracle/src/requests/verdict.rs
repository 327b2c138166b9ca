//! One measure's verdict, as results show it.

use rei_checker_support::deadline::Deadline;
use schemars::{JsonSchema, json_schema};
use serde::Serialize;

use crate::algebra::arithmetic::compare;
use crate::algebra::{Outcome, State, World};
use crate::data::Value;
use crate::language::{self, Comparator, Measure};
use crate::project::Shadow;
use crate::{Code, Error};

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Verdict {
    #[serde(rename = "estado")]
    state: State,
    #[serde(rename = "valor")]
    value: Value<'static>,
    #[serde(rename = "umbral")]
    threshold: Threshold,
    /// The project's standing excuse for this measure, if it has one.
    #[serde(rename = "sombra")]
    shadow: Option<Excuse>,
    /// The first five rows that reached the summary, each keyed by alias.
    #[serde(rename = "testigos")]
    #[schemars(extend("items" = json_schema!({"type": "object"})))]
    witnesses: Vec<Value<'static>>,
    #[serde(rename = "testigos_omitidos")]
    omitted_witnesses: usize,
    /// What the measure says that it cannot see.
    #[serde(rename = "alcance")]
    blind_spot: String,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Threshold {
    #[serde(rename = "operador")]
    comparator: &'static str,
    #[serde(rename = "valor")]
    bound: Value<'static>,
    #[serde(rename = "segun")]
    origin: String,
    #[serde(rename = "porque")]
    reason: String,
}

impl From<&language::Threshold> for Threshold {
    fn from(threshold: &language::Threshold) -> Self {
        Self {
            comparator: threshold.comparator.symbol(),
            bound: threshold.bound.clone(),
            origin: threshold.origin.clone(),
            reason: threshold.reason.clone(),
        }
    }
}

#[derive(Debug, Serialize, JsonSchema)]
struct Excuse {
    #[serde(rename = "desde")]
    since: String,
    #[serde(rename = "porque")]
    reason: String,
    #[serde(rename = "cota")]
    bound: Option<u64>,
    /// Whether the state is `rojo` and the value is within `cota`.
    #[serde(rename = "perdona")]
    forgives: bool,
}

impl Excuse {
    fn new(shadow: &Shadow, outcome: &Outcome) -> Self {
        let is_within = |bound: u64| {
            let bound = Value::integer(bound.into());
            compare(Comparator::AtMost, &outcome.value, &bound).unwrap_or(false)
        };
        Self {
            since: shadow.since.trim().into(),
            reason: shadow.reason.trim().into(),
            bound: shadow.bound,
            forgives: outcome.state == State::Red && shadow.bound.is_none_or(is_within),
        }
    }
}

/// Refused whatever the evidence, so that no rows are not mistaken for a pass.
pub(super) fn refuse_python(measure: &Measure) -> Result<(), Error> {
    match measure.foreign_function() {
        None => Ok(()),
        Some(name) => Err(Code::PythonScalar.because(format_args!(
            "`{}` calls `{name}`, which is not built in, and Python scalars are never run",
            measure.id
        ))),
    }
}

impl Verdict {
    pub(super) fn reach(
        (measure, shadow): (&Measure, Option<&Shadow>),
        world: &World,
        deadline: &Deadline,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        refuse_python(measure)?;
        let id = &measure.id;
        let failed = |fault| Code::EvaluationFailed.because(format_args!("`{id}`: {fault}"));
        let outcome = world.evaluate(measure, deadline).map_err(failed)?;
        warnings.extend((outcome.lapses.iter()).map(|lapse| format!("`{id}`: {lapse}")));
        if let Some(field) = shadow.and_then(Shadow::possible_misspelling) {
            warnings.push(format!(
                "`{id}`: its shadow has no `cota`, and so no bound; `{field:.60}` is not read"
            ));
        }
        Ok(Self {
            shadow: shadow.map(|shadow| Excuse::new(shadow, &outcome)),
            state: outcome.state,
            value: outcome.value,
            threshold: (&measure.threshold).into(),
            witnesses: outcome.witnesses,
            omitted_witnesses: outcome.omitted_witnesses,
            blind_spot: measure.blind_spot.clone(),
        })
    }

    pub(super) fn passes(&self) -> bool {
        self.state == State::Green || self.shadow.as_ref().is_some_and(|shadow| shadow.forgives)
    }
}
