//! `corpus/`: evidence, and the state that a measure must give on it.

mod tables;
mod text;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::{Part, Snapshot};
use crate::algebra::State;
use crate::language::{Notation, Place, SyntaxError};
use crate::{Code, Error, Evidence};

const GREEN_LABEL: &str = "verde_correcto";
const LABELS: [&str; 5] = [
    GREEN_LABEL,
    "falso_verde",
    "falso_rojo",
    "deuda_de_diseño",
    "medida_correcta_conclusion_errada",
];

pub(crate) struct Case<'a> {
    pub(crate) id: String,
    /// A case may record a defect that no measure covers yet.
    pub(crate) measure: Option<String>,
    pub(crate) expected: State,
    pub(crate) evidence: Evidence<'a>,
}

/// In the order of their paths. A fault is reported under `code`.
pub(crate) fn corpus(snapshot: &Snapshot, code: Code) -> Result<Vec<Case<'_>>, Error> {
    let cases = snapshot
        .files(Part::Corpus)
        .map(|file| match file.notation() {
            Notation::Text => file.parse(code, text::case),
            Notation::Json => file.parse(code, from_json),
        });
    cases.collect()
}

fn from_json(text: &str) -> Result<Case<'_>, SyntaxError> {
    #[derive(Deserialize)]
    struct Stored<'a> {
        id: String,
        #[serde(rename = "medida")]
        measure: Option<String>,
        #[serde(rename = "etiqueta")]
        label: String,
        #[serde(rename = "espera")]
        expects: Option<String>,
        #[serde(rename = "evidencia", borrow)]
        evidence: Evidence<'a>,
    }
    let stored: Stored = serde_json::from_str(text)?;
    let place = Place::default();
    Ok(Case {
        id: checked_id(&stored.id, place)?,
        measure: stored.measure,
        expected: expected(&stored.label, stored.expects.as_deref(), place)?,
        evidence: stored.evidence,
    })
}

fn checked_id(id: &str, place: Place) -> Result<String, SyntaxError> {
    let is_allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '-');
    match id.starts_with(|c: char| c.is_ascii_digit()) && id.chars().all(is_allowed) {
        true => Ok(id.into()),
        false => Err(place.error(format_args!("`{id:.60}` is not an id such as `001-a-name`"))),
    }
}

fn one_of(word: &str, words: &[&str], place: Place) -> Result<(), SyntaxError> {
    let complaint = || {
        place.error(format_args!(
            "`{word:.60}` is not one of: {}",
            words.join(", ")
        ))
    };
    let is_known = words.iter().any(|known| known.chars().eq(word.nfc()));
    is_known.then_some(()).ok_or_else(complaint)
}

fn expected(label: &str, expects: Option<&str>, place: Place) -> Result<State, SyntaxError> {
    one_of(label, &LABELS, place)?;
    match (label == GREEN_LABEL, expects) {
        (true, None) => Ok(State::Green),
        (false, None) => Ok(State::Red),
        (false, Some("sin_evidencia")) => Ok(State::NoEvidence),
        _ => Err(place.error("`espera` can only be `sin_evidencia`, and not in a green case")),
    }
}
