//! A value as written: its digits, and the place of the last one.

use std::fmt;
use std::str::FromStr;

use dashu_base::{Sign, UnsignedAbs};
use dashu_int::IBig;

use super::ball::{signed, unsigned};
use super::error::Fault;
use super::real::Real;
use super::typography::plain;

pub(super) const MAX_DIGITS: usize = 1000;
const MAX_BYTES: usize = 20_000;
const MAX_EXPONENT: u64 = 1_000_000_000;
/// Ways to write the power of ten. The longer of two that overlap comes first.
const EXPONENT_MARKS: [&str; 8] = ["*10**", "*10^", "x10**", "x10^", "*^", "e", "d", "⏨"];

#[derive(Debug, thiserror::Error)]
pub(crate) enum DecimalError {
    #[error("the value must be a decimal number, such as 3.14159 or -2.5e-7, but it is `{0:.60}`")]
    NotDecimal(String),
    #[error(
        "the comma in `{0:.60}` may be a decimal mark or may group digits; use a point, or no mark"
    )]
    AmbiguousComma(String),
    #[error("the value has more than {MAX_DIGITS} significant digits")]
    TooLong,
    #[error("the value's exponent is past ±{MAX_EXPONENT}")]
    OutOfRange,
}

/// `units · 10^place`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Decimal {
    pub(super) units: IBig,
    pub(super) place: i64,
    /// It came as a binary floating-point number, so the digits as written are lost.
    pub(super) is_float: bool,
}

impl Decimal {
    pub(super) fn new(units: IBig, place: i64) -> Self {
        Self {
            units,
            place,
            is_float: false,
        }
    }

    /// The shortest decimal that gives this number back.
    pub(crate) fn from_float(number: f64) -> Result<Self, DecimalError> {
        let decimal: Self = format!("{number:e}").parse()?;
        Ok(Self {
            is_float: true,
            ..decimal
        })
    }

    /// Significant digits; for a zero, decimal places.
    pub(super) fn digits(&self) -> usize {
        if self.units.is_zero() {
            return unsigned(-self.place);
        }
        self.units.ilog(&10u8.into()) + 1
    }

    /// Rounded, or filled with zeros.
    pub(super) fn with_digits(&self, digits: usize) -> Self {
        let dropped = signed(self.digits()) - signed(digits);
        let [up, down] = [-dropped, dropped].map(|power| IBig::from(10).pow(unsigned(power)));
        let size = (self.units.clone().unsigned_abs() * up + (&down >> 1)) / down;
        Self::new(size * self.units.sign(), self.place + dropped)
    }

    /// Without its last `count` digits.
    pub(super) fn truncated_by(&self, count: usize) -> Self {
        let units = &self.units / IBig::from(10).pow(count);
        Self::new(units, self.place + signed(count))
    }

    pub(super) fn real(&self, bits: usize) -> Result<Real, Fault> {
        Real::integer(self.units.clone()).scaled(self.place, bits)
    }
}

impl FromStr for Decimal {
    type Err = DecimalError;

    fn from_str(written: &str) -> Result<Self, DecimalError> {
        if written.len() > MAX_BYTES {
            return Err(DecimalError::TooLong);
        }
        let not_decimal = || DecimalError::NotDecimal(written.into());
        let mut text = plain(written).to_lowercase();
        text.retain(|c| !c.is_whitespace() && !"_'’\\".contains(c));
        let (mantissa, exponent) = (EXPONENT_MARKS.iter())
            .find_map(|mark| text.split_once(mark))
            .unwrap_or((&text, "0"));
        let exponent = exponent.trim_end_matches('.');
        let exponent = (exponent.strip_prefix('(').and_then(|e| e.strip_suffix(')')))
            .or_else(|| exponent.strip_prefix('{')?.strip_suffix('}'))
            .unwrap_or(exponent);
        let exponent = integer(exponent).ok_or_else(not_decimal)?;
        let exponent = i64::try_from(exponent).ok();
        let exponent = exponent.filter(|exponent| exponent.unsigned_abs() <= MAX_EXPONENT);
        let exponent = exponent.ok_or(DecimalError::OutOfRange)?;

        let mantissa = without_commas(mantissa.trim_end_matches('.'))
            .ok_or_else(|| DecimalError::AmbiguousComma(written.into()))?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((&mantissa, ""));
        let units = integer(&format!("{whole}{fraction}"));
        let units = units.filter(|_| is_digits(fraction));
        let value = Self::new(
            units.ok_or_else(not_decimal)?,
            exponent - signed(fraction.len()),
        );
        if !value.units.is_zero() && value.digits() > MAX_DIGITS {
            return Err(DecimalError::TooLong);
        }
        Ok(value)
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn integer(text: &str) -> Option<IBig> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    is_digits(digits).then(|| text.parse().ok())?
}

/// Reads `1,234.5` and `1,234,567` as groups, and `3,14` as a decimal comma; `1,234` is either.
fn without_commas(mantissa: &str) -> Option<String> {
    let whole = mantissa.split('.').next().unwrap_or_default();
    let groups: Vec<&str> = whole.trim_start_matches(['-', '+']).split(',').collect();
    let is_grouped = (1..=3).contains(&groups[0].len())
        && !groups[0].starts_with('0')
        && groups[1..].iter().all(|group| group.len() == 3);
    let has_point = whole.len() < mantissa.len();
    match (groups.len(), has_point, is_grouped) {
        _ if mantissa[whole.len()..].contains(',') => None,
        (1, ..) => Some(mantissa.into()),
        (2, false, false) => Some(mantissa.replace(',', ".")),
        (2, false, true) | (_, _, false) => None,
        (_, _, true) => Some(mantissa.replace(',', "")),
    }
}

/// Reads back as the same digits and the same last place.
impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.units.sign() == Sign::Negative {
            out.write_str("-")?;
        }
        let digits = (&self.units).unsigned_abs().to_string();
        let leading = self.place + signed(digits.len()) - 1;
        let least_plain = if self.units.is_zero() { -100 } else { -6 };
        let (places, exponent) = match self.place {
            ..=0 if leading >= least_plain => (unsigned(-self.place), String::new()),
            _ => (digits.len() - 1, format!("e{leading}")),
        };
        let digits = format!("{digits:0>width$}", width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let point = if places == 0 { "" } else { "." };
        write!(out, "{whole}{point}{fraction}{exponent}")
    }
}
