//! The terms that a caller asks about, read without losing a digit.

use dashu_int::IBig;
use serde_json::Value;

use super::keys::WINDOW;

const MAX_TERMS: usize = 1000;
const MAX_DIGITS: usize = 2000;
const DEFAULT_RESULTS: usize = 5;
const MAX_RESULTS: usize = 50;
/// From here on, a double stands for several integers.
const EXACT_DOUBLES: f64 = (1u64 << 53) as f64;

#[derive(Debug, thiserror::Error)]
pub(crate) enum QueryError {
    #[error("term {0} is not an integer in plain digits: `{1:.40}`")]
    NotAnInteger(usize, String),
    #[error(
        "term {0} is a number too large for JSON to carry exactly, so it may have been rounded; \
         send it as a string of digits"
    )]
    Rounded(usize),
    #[error("term {0} has more than {MAX_DIGITS} digits")]
    TooManyDigits(usize),
    #[error("`{0:.40}` may be one term or several; write the terms without thousands separators")]
    Grouped(String),
    #[error("between {WINDOW} and {MAX_TERMS} terms are needed, but there are {0}")]
    TermCount(usize),
    #[error("the number of results must be between 1 and {MAX_RESULTS}")]
    ResultCount,
}

pub(crate) struct Term {
    value: IBig,
    /// It came as a JSON number whose digits are those that a double prints.
    may_be_rounded: bool,
}

impl Term {
    pub(crate) fn all_from_json(values: &[Value]) -> Result<Vec<Self>, QueryError> {
        check_count(values.len())?;
        let numbered = (1..).zip(values);
        numbered
            .map(|(place, value)| Self::from_json(place, value))
            .collect()
    }

    /// A list as people paste it: `1 2 3`, `1, 2, 3, ...` or `[1,2,3]`.
    pub(crate) fn all_from_text(text: &str) -> Result<Vec<Self>, QueryError> {
        let is_trimming = |c: char| c.is_whitespace() || "[](){}.…,".contains(c);
        let text = text.trim_end_matches(is_trimming);
        let text = text
            .trim_start()
            .trim_start_matches(['[', '(', '{'])
            .trim_start();
        let words = text.split(|c: char| c.is_whitespace() || c == ';');
        if let Some(word) = words
            .filter(|word| *word != text)
            .find(|word| is_grouped(word))
        {
            return Err(QueryError::Grouped(word.into()));
        }
        // Nothing between two commas is a missing term, and is refused as such.
        let terms = text.split([',', ';']).flat_map(|part| {
            let missing = (part != text && part.trim().is_empty()).then_some("");
            part.split_whitespace().chain(missing)
        });
        (1..)
            .zip(terms)
            .map(|(place, term)| Self::from_text(place, term))
            .collect()
    }

    fn from_json(place: usize, value: &Value) -> Result<Self, QueryError> {
        match (value, value.as_f64()) {
            (Value::String(text), _) => Self::from_text(place, text),
            (_, Some(double)) if double.abs() < EXACT_DOUBLES => {
                Self::from_text(place, &double.to_string())
            }
            // serde_json holds an integer past 64 bits as a double.
            (_, Some(_)) if value.is_f64() => Err(QueryError::Rounded(place)),
            (_, double) => {
                let digits = value.to_string();
                Ok(Self {
                    may_be_rounded: double.is_some_and(|double| is_how_it_prints(double, &digits)),
                    ..Self::from_text(place, &digits)?
                })
            }
        }
    }

    fn from_text(place: usize, text: &str) -> Result<Self, QueryError> {
        let signed = text.trim().replacen('−', "-", 1);
        let digits = signed.strip_prefix(['-', '+']).unwrap_or(&signed);
        if digits.len() > MAX_DIGITS {
            return Err(QueryError::TooManyDigits(place));
        }
        // A leading zero is the mark of `1,000` or `1 000` split in two.
        let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit())
            && (digits == "0" || !digits.starts_with('0'));
        let value = signed.parse().ok().filter(|_| is_plain);
        Ok(Self {
            value: value.ok_or_else(|| QueryError::NotAnInteger(place, text.into()))?,
            may_be_rounded: false,
        })
    }
}

/// In its shortest digits padded with zeros, as JavaScript does, or in full.
fn is_how_it_prints(double: f64, digits: &str) -> bool {
    digits == double.to_string() || digits == format!("{double:.0}")
}

/// Whether it looks like `1,234` or `-12,345,678,`.
fn is_grouped(word: &str) -> bool {
    let word = word.trim_start_matches(['-', '−']).trim_end_matches(',');
    let is_number = word
        .bytes()
        .all(|byte| byte == b',' || byte.is_ascii_digit());
    word.split_once(',').is_some_and(|(first, rest)| {
        is_number && (1..=3).contains(&first.len()) && rest.split(',').all(|group| group.len() == 3)
    })
}

fn check_count(count: usize) -> Result<(), QueryError> {
    let is_allowed = (WINDOW..=MAX_TERMS).contains(&count);
    is_allowed.then_some(()).ok_or(QueryError::TermCount(count))
}

pub(crate) struct Query {
    terms: Vec<Term>,
    pub(super) max_results: usize,
}

impl Query {
    pub(crate) fn new(terms: Vec<Term>, max_results: Option<usize>) -> Result<Self, QueryError> {
        check_count(terms.len())?;
        match max_results.unwrap_or(DEFAULT_RESULTS) {
            max_results @ 1..=MAX_RESULTS => Ok(Self { terms, max_results }),
            _ => Err(QueryError::ResultCount),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.terms.len()
    }

    pub(super) fn values(&self) -> Vec<IBig> {
        self.terms.iter().map(|term| term.value.clone()).collect()
    }

    /// If nothing matched, a term that the client may have rounded could be the reason.
    pub(super) fn refuse_if_rounded(&self) -> Result<(), QueryError> {
        match self.terms.iter().position(|term| term.may_be_rounded) {
            Some(index) => Err(QueryError::Rounded(index + 1)),
            None => Ok(()),
        }
    }
}
