//! Replays cases on a measure, and then on each of its mutants.

use rei_checker_support::deadline::Deadline;
use schemars::JsonSchema;
use serde::Serialize;

use crate::algebra::{State, World};
use crate::error::check_deadline;
use crate::language::Measure;
use crate::{Error, Evidence, mutants};

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Detections {
    /// The first of these that holds.
    conclusion: Conclusion,
    #[serde(rename = "casos")]
    cases: usize,
    /// The cases on which the measure itself gives another state than expected.
    #[serde(rename = "discordancias")]
    discordances: Vec<Discordance>,
    /// Null unless the measure reproduces its cases, and they have both polarities.
    #[serde(rename = "mutacion")]
    mutation: Option<Mutation>,
}

#[derive(Debug, Serialize, JsonSchema)]
enum Conclusion {
    #[serde(rename = "original_no_reproduce")]
    NotReproduced,
    #[serde(rename = "faltan_polaridades")]
    OnePolarity,
    #[serde(rename = "sobrevivientes")]
    Survivors,
    #[serde(rename = "sin_sobrevivientes_con_rechazos")]
    SomeOnlyRejected,
    #[serde(rename = "todos_detectados_por_conducta")]
    AllDetected,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Discordance {
    #[serde(rename = "caso")]
    case: String,
    #[serde(rename = "esperado")]
    expected: State,
    #[serde(rename = "obtenido")]
    obtained: Obtained,
    /// The cause of an `error`.
    #[serde(rename = "motivo", skip_serializing_if = "Option::is_none")]
    cause: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Obtained {
    Error,
    #[serde(untagged)]
    State(State),
}

#[derive(Debug, Default, Serialize, JsonSchema)]
struct Mutation {
    #[serde(rename = "generados")]
    generated: usize,
    /// Mutants that give another state on some case.
    #[serde(rename = "detectados_por_conducta")]
    detected: usize,
    /// Mutants that change no state, but cannot be evaluated on some case.
    #[serde(rename = "rechazados_por_el_algebra")]
    rejected: usize,
    #[serde(rename = "no_detectados")]
    survivors: Vec<Survivor>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Survivor {
    #[serde(rename = "mutador")]
    mutator: String,
}

pub(super) struct Trial<'a> {
    cases: Vec<(&'a str, State, World<'a>)>,
    deadline: &'a Deadline,
}

impl<'a> Trial<'a> {
    pub(super) fn new(deadline: &'a Deadline) -> Self {
        let cases = Vec::new();
        Self { cases, deadline }
    }

    pub(super) fn add(&mut self, id: &'a str, expected: State, evidence: &'a Evidence<'a>) {
        self.cases.push((id, expected, World::new(evidence)));
    }

    pub(super) fn run(&self, measure: &Measure) -> Result<Detections, Error> {
        let discordances: Vec<_> = self.discordances(measure).collect();
        let greens = self.cases.iter().filter(|case| case.1 == State::Green);
        let has_both_polarities = (1..self.cases.len()).contains(&greens.count());
        let is_ready = discordances.is_empty() && has_both_polarities;
        let mutation = is_ready.then(|| self.mutate(measure)).transpose()?;
        Ok(Detections {
            conclusion: match &mutation {
                None if discordances.is_empty() => Conclusion::OnePolarity,
                None => Conclusion::NotReproduced,
                Some(mutation) if !mutation.survivors.is_empty() => Conclusion::Survivors,
                Some(mutation) if mutation.rejected > 0 => Conclusion::SomeOnlyRejected,
                Some(_) => Conclusion::AllDetected,
            },
            cases: self.cases.len(),
            discordances,
            mutation,
        })
    }

    fn discordances(&self, measure: &Measure) -> impl Iterator<Item = Discordance> {
        self.cases.iter().filter_map(|(id, expected, world)| {
            let (obtained, cause) = match world.evaluate(measure, self.deadline) {
                Ok(outcome) if outcome.state == *expected => return None,
                Ok(outcome) => (Obtained::State(outcome.state), None),
                Err(fault) => (Obtained::Error, Some(fault.to_string())),
            };
            Some(Discordance {
                case: (*id).into(),
                expected: *expected,
                obtained,
                cause,
            })
        })
    }

    fn mutate(&self, measure: &Measure) -> Result<Mutation, Error> {
        let mut mutation = Mutation::default();
        for mutant in mutants::of(measure) {
            check_deadline(self.deadline)?;
            mutation.generated += 1;
            let mut discordances = self.discordances(&mutant.measure).peekable();
            if discordances.peek().is_none() {
                let mutator = mutant.name;
                mutation.survivors.push(Survivor { mutator });
            } else if discordances.any(|it| matches!(it.obtained, Obtained::State(_))) {
                mutation.detected += 1;
            } else {
                mutation.rejected += 1;
            }
        }
        Ok(mutation)
    }
}
