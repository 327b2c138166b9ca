//! The ways in which a text can have several readings. A writer is taken to settle each of them
//! in one way throughout a claim.

use crate::error::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Doubt {
    Divisor,
    SpacedFractions,
    LogBase,
    FunctionReach,
    FunctionPower,
    ExponentReach,
    TexDigit,
    MixedNumber,
    ListComma,
    DecimalComma,
    GroupingPoint,
    Scientific,
    FactorialOrUnequal,
    Remainder,
    SumReach,
    FloorBrackets,
    Units,
    Degrees,
    Capitals,
    Euler,
    Arrows,
    Premises,
    Comma,
    Between,
    Counting,
    NegativeBases,
    OperatorReach,
    LargeAngle,
    Radians,
    Argument,
    ComplexValues,
    ProperSubset,
    Ratio,
    AnswerComma,
    Restated,
}

impl Doubt {
    /// How many readings it gives. The first is the usual one.
    pub(crate) fn options(self) -> u8 {
        if self == Self::LogBase { 3 } else { 2 }
    }

    /// Convention favours the first reading, so nobody objects if the claim is true that way.
    /// It is called false only if it is false the other way too.
    pub(crate) fn has_convention(self) -> bool {
        use Doubt::*;
        matches!(
            self,
            SpacedFractions
                | TexDigit
                | DecimalComma
                | GroupingPoint
                | SumReach
                | FloorBrackets
                | Units
                | Degrees
                | Premises
                | OperatorReach
                | Radians
                | AnswerComma
                | Restated
                | Argument
        )
    }

    /// Goes on from a quotation of the place.
    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::Divisor => "does not say where the divisor ends; use parentheses",
            Self::SpacedFractions => "could divide by a fraction, or twice; use parentheses",
            Self::LogBase => "has no base; write `ln`, `log_10` or `log_2`",
            Self::FunctionReach => {
                "does not say how far the function reaches; put its argument in parentheses"
            }
            Self::FunctionPower => {
                "could be a power of the function's value or of its argument; use parentheses"
            }
            Self::ExponentReach => "does not say where the exponent ends; use parentheses",
            Self::TexDigit => {
                "is one digit to LaTeX, and may be meant as a whole number; use braces"
            }
            Self::MixedNumber => "could be a mixed number or a product; write `+` or `*`",
            Self::ListComma => {
                "has a comma that could group digits or separate two numbers; remove it, or add a space"
            }
            Self::DecimalComma => {
                "has a comma that could group digits or mark decimals; write the number without it"
            }
            Self::GroupingPoint => {
                "has a point that could mark decimals or group thousands; drop the point for thousands, or add a final 0 for decimals"
            }
            Self::Scientific => {
                "could be a multiple of `e` or a power of ten; write `* e` or `* 10^(…)`"
            }
            Self::FactorialOrUnequal => "could be a factorial or `≠`; write `! =` or `≠`",
            Self::Remainder => {
                "could be a congruence or a remainder; write `≡`, or put the remainder in parentheses"
            }
            Self::SumReach => "does not say whether what follows is inside; use parentheses",
            Self::FloorBrackets => "could be parentheses or the floor; write `(…)` or `floor(…)`",
            Self::Units => "may or may not be meant to be converted; write the numbers in one unit",
            Self::Degrees => {
                "may or may not be meant as a multiple of π/180; write every angle in one way"
            }
            Self::Capitals => {
                "could be a product or one name, such as a length; write `*` for a product"
            }
            Self::Euler => {
                "could be Euler's number or a variable; write `exp(1)`, or another letter"
            }
            Self::Arrows => {
                "could join the steps of an argument or state a condition; write `if … then …`"
            }
            Self::Premises => {
                "does not say whether a step may use the lines before the last; write `if … then …`"
            }
            Self::Comma => "could mean `and` or `or`; write the word",
            Self::Between => "may or may not include its ends; write the inequalities",
            Self::Counting => {
                "may be meant to range over 1, 2, 3, …; give its range, as in `for all real n` or `for all integers n ≥ 0`"
            }
            Self::OperatorReach => {
                "does not say which of the terms after it it applies to; use parentheses"
            }
            Self::LargeAngle | Self::Radians => {
                "could be in radians or in degrees; write `°`, or give the angle with π"
            }
            Self::Argument => "could be the angle from -π to π, or from 0 to 2π",
            Self::ComplexValues => {
                "could be real or complex; start with `for all real …` or `for all complex …`"
            }
            Self::Restated => "gives several values as one",
            Self::Ratio => "could be a time or a ratio",
            Self::AnswerComma => "has a comma that could mark decimals or separate two numbers",
            Self::ProperSubset => "may or may not allow equal sets; write `⊆` or `⊊`",
            Self::NegativeBases => {
                "may have a base that is not positive; give the range of its variables, as in `for all x > 0`"
            }
        }
    }
}

/// One way to settle the doubts, and those that came up on reading the text that way.
#[derive(Debug, Clone, Default)]
pub(crate) struct Choices {
    picked: Vec<(Doubt, u8)>,
    pub(crate) met: Vec<(Doubt, Span)>,
    /// A place where the writer may have meant something that has no reading here, and the cause.
    /// The claim can then be VALID, but not INVALID.
    pub(crate) caution: Option<(Span, &'static str)>,
}

impl Choices {
    pub(crate) fn picked(&self, doubt: Doubt) -> u8 {
        let found = self.picked.iter().find(|(other, _)| *other == doubt);
        found.map_or(0, |(_, option)| *option)
    }

    pub(crate) fn option(&mut self, doubt: Doubt, span: &Span) -> u8 {
        if self.met.iter().all(|(other, _)| *other != doubt) {
            self.met.push((doubt, span.clone()));
        }
        self.picked(doubt)
    }

    /// Whether this is the reading in which the doubt goes the less usual way.
    pub(crate) fn otherwise(&mut self, doubt: Doubt, span: &Span) -> bool {
        self.option(doubt, span) > 0
    }

    pub(crate) fn beware(&mut self, span: &Span, cause: &'static str) {
        self.caution.get_or_insert((span.clone(), cause));
    }

    /// Whether only a refutation has to hold of this reading.
    pub(crate) fn is_rival(&self) -> bool {
        (self.picked.iter()).any(|(doubt, option)| *option > 0 && doubt.has_convention())
    }

    /// Whether the two settle each doubt that they share in the same way.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let is_shared = |doubt: &Doubt| other.met.iter().any(|(own, _)| own == doubt);
        (self.met.iter())
            .all(|(doubt, _)| !is_shared(doubt) || self.picked(*doubt) == other.picked(*doubt))
    }

    /// Where a doubt came up, if this reading settles it in a less usual way.
    pub(crate) fn unusual(&self, doubt: Doubt) -> Option<&(Doubt, Span)> {
        let found = self.met.iter().find(|(other, _)| *other == doubt);
        found.filter(|_| self.picked(doubt) > 0)
    }

    /// The doubt by which this reading differs from the one that it came from.
    pub(crate) fn last_pick(&self) -> Option<&(Doubt, Span)> {
        let (last, _) = self.picked.last()?;
        self.met.iter().find(|(doubt, _)| doubt == last)
    }

    /// The readings that differ from this one first in a doubt that it left at the usual option.
    pub(crate) fn alternatives(&self) -> Vec<Self> {
        let (mut picked, mut found) = (self.picked.clone(), Vec::new());
        for (doubt, _) in &self.met {
            if picked.iter().all(|(other, _)| other != doubt) {
                found.extend((1..doubt.options()).map(|option| Self {
                    picked: [&picked[..], &[(*doubt, option)]].concat(),
                    ..Self::default()
                }));
                picked.push((*doubt, 0));
            }
        }
        found
    }
}
