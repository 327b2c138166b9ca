//! The terms that a caller asks about, read without losing a digit.

use dashu_int::IBig;
use serde_json::Value;

use super::keys::WINDOW;

const MAX_TERMS: usize = 1000;
const MAX_DIGITS: usize = 2000;
const DEFAULT_RESULTS: usize = 5;
const MAX_RESULTS: usize = 50;
/// Text copied from a paper has the minus sign or the en dash.
const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];
/// From here on, a double stands for several integers.
const EXACT_DOUBLES: f64 = (1u64 << 53) as f64;

#[derive(Debug, thiserror::Error)]
pub(crate) enum QueryError {
    #[error("the terms must be a list, such as [1, 2, 5, 14]")]
    NotAList,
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
    /// The schema asks for an array, but models also send the list as one string.
    pub(crate) fn all_from_json(list: &Value) -> Result<Vec<Self>, QueryError> {
        let values = match list {
            Value::Array(values) => values,
            Value::String(text) => return Self::all_from_text(text),
            _ => return Err(QueryError::NotAList),
        };
        check_count(values.len())?;
        let numbered = (1..).zip(values);
        numbered
            .map(|(place, value)| Self::from_json(place, value))
            .collect()
    }

    /// A list as people paste it: `1 2 3`, `1, 2, 3, ...`, `["1","2","3"]` or `,1,2,3,`.
    pub(crate) fn all_from_text(text: &str) -> Result<Vec<Self>, QueryError> {
        let is_trimming = |c: char| c.is_whitespace() || "[](){}.…,".contains(c);
        let text = text.trim_end_matches(is_trimming);
        // A single dot at the start is a decimal point.
        let is_opening = |c: char| is_trimming(c) && c != '.';
        let text = text.trim_start_matches(is_opening);
        let text = text.strip_prefix("...").unwrap_or(text);
        let text = text.trim_start_matches(is_opening);
        if let Some(word) = first_grouped(text) {
            return Err(QueryError::Grouped(word.into()));
        }
        // Nothing between two commas is a missing term, and is refused as such.
        let terms = text.split([',', ';']).flat_map(|part| {
            let missing = (part != text && part.trim().is_empty()).then_some("");
            part.split_whitespace().chain(missing)
        });
        let count = terms.clone().count();
        if count > MAX_TERMS {
            return Err(QueryError::TermCount(count));
        }
        (1..)
            .zip(terms)
            .map(|(place, term)| Self::from_text(place, unquoted(term)))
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
        let signed = text.trim().replacen(MINUS_SIGNS, "-", 1);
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

fn unquoted(term: &str) -> &str {
    let inside = |quote| term.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(term)
}

/// A word whose commas may be thousands separators. In a list with no spaces they are not, nor in
/// one that begins like `1,1,2,` and was wrapped.
fn first_grouped(text: &str) -> Option<&str> {
    let mut words = text.split(|c: char| c.is_whitespace() || c == ';');
    let first = words.clone().next()?;
    let is_wrapped = first.trim_end_matches(',').contains(',')
        && !is_grouped(first)
        && text
            .lines()
            .all(|line| !line.trim().contains(char::is_whitespace));
    words.find(|word| first != text && !is_wrapped && is_grouped(word))
}

/// Whether it looks like `1,234` or `-12,345,678,`.
fn is_grouped(word: &str) -> bool {
    let word = word.trim_start_matches(MINUS_SIGNS).trim_end_matches(',');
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
