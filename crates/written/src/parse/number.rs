//! Numbers as they are written.

use super::Parser;
use crate::doubt::Doubt;
use crate::error::{Read, unclear};
use crate::lex::{Kind, Token, decomposed};
use crate::tree::{Expr, Factor, Node, Numeral, Relation, Sign};

/// The shortest block that ends `digits` three times, or is all of them twice and is no single digit.
fn repeating_block(digits: &str) -> Option<&str> {
    let mut blocks =
        (1..=(digits.len() / 2).min(100)).map(|length| &digits[digits.len() - length..]);
    blocks
        .find(|block| {
            digits.ends_with(&block.repeat(3)) || block.len() > 1 && digits == block.repeat(2)
        })
        .filter(|block| *block != "0")
}

/// There are numbers with a point, and in each it could group thousands, as in `2.500`.
/// Half of all inequalities would hold that way by chance, so one needs a further sign: a final 0.
pub(crate) fn points_may_group(text: &str, tokens: &[Token]) -> bool {
    let is_point = |at: &usize| {
        let next = tokens.get(at + 1);
        tokens[*at].is(".")
            && next.is_some_and(|it| it.kind == Kind::Digits && !it.spaced || it.is("overline"))
    };
    let may_group = |at: usize| match tokens.get(at.saturating_sub(1)..at + 3) {
        Some([whole, point, group, after]) => {
            let has_exponent = matches!(after.kind, Kind::Letter('e' | 'E')) && !after.spaced;
            whole.kind == Kind::Digits
                && whole.span.len() <= 3
                && !text[whole.span.clone()].starts_with('0')
                && !point.spaced
                && group.kind == Kind::Digits
                && group.span.len() == 3
                && !has_exponent
        }
        _ => false,
    };
    let points = || (0..tokens.len()).filter(is_point);
    let is_equation = (tokens.iter()).all(|it| match it.kind {
        Kind::Relation(relation) => matches!(relation, Relation::Equal | Relation::About),
        _ => true,
    });
    let is_likely = |at: usize| is_equation || text[tokens[at + 1].span.clone()].ends_with('0');
    points().any(is_likely) && points().all(may_group)
}

impl Parser<'_> {
    fn take_digits(&mut self) -> String {
        let token = self.advance();
        decomposed(self.spelling(&token))
    }

    fn tight_digits(&self, count: usize) -> bool {
        self.ahead(count).kind == Kind::Digits && !self.ahead(count).spaced
    }

    /// The first digit of the next token, which stays if it has more.
    pub(super) fn digit(&mut self) -> Expr {
        let token = self.advance();
        let digits = self.spelling(&token);
        let first = &digits[..digits.chars().next().map_or(0, char::len_utf8)];
        let split = token.span.start + first.len();
        if split < token.span.end {
            self.rest.push(Token {
                span: split..token.span.end,
                spaced: false,
                ..token.clone()
            });
        }
        self.previous.span.end = split;
        self.made(
            Node::Number(Numeral {
                whole: decomposed(first),
                ..Numeral::default()
            }),
            token.span.start,
        )
    }

    /// Whether a group of three digits comes next, and after how many tokens.
    fn next_group(&mut self, start: usize) -> Option<usize> {
        let (first, second) = (self.peek().clone(), self.ahead(1).clone());
        let is_group = |token: &Token| token.kind == Kind::Digits && token.span.len() == 3;
        if is_group(&first) && first.spaced && (second.spaced || !second.is("/")) {
            return Some(0);
        }
        if !is_group(&second) || first.spaced {
            return None;
        }
        let is_padded = self.spelling(&second).starts_with('0');
        let is_separator = first.is("{,}")
            || first.is(",")
                && !second.spaced
                && (!self.in_list
                    || is_padded
                    || self
                        .choices
                        .otherwise(Doubt::ListComma, &(start..second.span.end)));
        is_separator.then_some(1)
    }

    /// Digits with any decimal point, and with `is_grouped` any separators of thousands.
    pub(super) fn decimal(&mut self, is_grouped: bool) -> Read<Numeral> {
        let (start, mut numeral) = (self.start(), Numeral::default());
        numeral.whole = if self.peek().kind == Kind::Digits {
            self.take_digits()
        } else {
            "0".into()
        };
        let (first_length, mut commas) = (numeral.whole.len(), 0);
        if is_grouped && first_length <= 3 && !numeral.whole.starts_with('0') {
            while let Some(separators) = self.next_group(start) {
                commas += usize::from(self.spelling(self.peek()) == ",");
                self.skip(separators);
                numeral.whole += &self.take_digits();
            }
        }
        let may_be_decimal = commas == 1
            && numeral.whole.len() == first_length + 3
            && (!self.mentions.decimal_point || self.choices.picked(Doubt::GroupingPoint) > 0)
            && !numeral.whole.ends_with("000");
        if may_be_decimal
            && self
                .choices
                .otherwise(Doubt::DecimalComma, &self.since(start))
        {
            numeral.fraction = numeral.whole.split_off(first_length);
        }
        let is_first = self.start() == start;
        let is_point = self.peek().is(".") || self.spelling(self.peek()) == "{,}";
        if !is_point
            || self.peek().spaced && !is_first
            || !(self.tight_digits(1) || self.ahead(1).is("overline"))
        {
            return Ok(numeral);
        }
        let may_group = self.advance().is(".")
            && self.mentions.grouping_points
            && numeral.whole.len() == first_length;
        if self.tight_digits(0) {
            numeral.fraction = self.take_digits();
        }
        if self.eat("overline") {
            let block = self.argument()?;
            match *block.node {
                Node::Number(Numeral {
                    whole,
                    fraction,
                    base: None,
                    ..
                }) if fraction.is_empty() => numeral.period = whole,
                _ => return unclear(&block.span, "is not a block of digits that repeats"),
            }
        } else if self.peek().is("…") && (!self.peek().spaced || self.peek().tex) {
            self.advance();
            numeral.goes_on = true;
            numeral.period = repeating_block(&numeral.fraction)
                .unwrap_or_default()
                .into();
        } else if may_group
            && self
                .choices
                .otherwise(Doubt::GroupingPoint, &self.since(start))
        {
            numeral.whole += &std::mem::take(&mut numeral.fraction);
        }
        Ok(numeral)
    }

    /// After the digits of a number, at `_` or `in base`.
    pub(super) fn in_base(&mut self, numeral: Numeral, start: usize) -> Read<Expr> {
        self.advance();
        let is_braced = self.eat("{");
        let digits = if self.peek().kind == Kind::Digits {
            self.take_digits()
        } else {
            String::new()
        };
        let base = digits
            .parse()
            .ok()
            .filter(|base| (2..=36).contains(base) && !digits.starts_with('0'));
        let all = [&numeral.whole, &numeral.fraction, &numeral.period];
        match base.filter(|base| {
            all.iter()
                .all(|part| part.chars().all(|digit| digit.is_digit(*base)))
        }) {
            Some(base) if !is_braced || self.eat("}") => Ok(self.made(
                Node::Number(Numeral {
                    base: Some(base).filter(|base| *base != 10),
                    ..numeral
                }),
                start,
            )),
            _ => unclear(&self.since(start), "is not a number in a base from 2 to 36"),
        }
    }

    /// The exponent of `3e8` or `2.5E-3`.
    fn exponent_of_ten(&mut self, mantissa: &Numeral, start: usize) -> Option<Expr> {
        let (letter, sign) = (self.peek().clone(), self.ahead(1).clone());
        let is_signed = sign.is_any(&["+", "-"]) && !sign.spaced;
        let length = 1 + usize::from(is_signed);
        if !matches!(letter.kind, Kind::Letter('e' | 'E'))
            || letter.spaced
            || !self.tight_digits(length)
        {
            return None;
        }
        let digits = self.ahead(length).span.clone();
        let may_be_multiple =
            is_signed && digits.len() == 1 && mantissa.fraction.is_empty() && mantissa.whole != "1";
        if may_be_multiple && letter.tex {
            self.choices
                .beware(&(start..digits.end), Doubt::Scientific.advice());
            return None;
        } else if may_be_multiple
            && self
                .choices
                .otherwise(Doubt::Scientific, &(start..digits.end))
        {
            return None;
        }
        self.skip(length);
        let size = Expr::new(
            Node::Number(Numeral {
                whole: self.take_digits(),
                ..Numeral::default()
            }),
            &digits,
        );
        Some(if sign.is("-") { size.negated() } else { size })
    }

    pub(super) fn vulgar_fraction(&mut self) -> Expr {
        let token = self.advance();
        let parts = decomposed(self.spelling(&token));
        let mut numbers = parts
            .split('⁄')
            .map(|part| Expr::integer(part.parse().unwrap_or(1), &token.span));
        let mut next = || {
            numbers
                .next()
                .unwrap_or_else(|| Expr::integer(1, &token.span))
        };
        next().by(Factor::Over, next())
    }

    /// Whether a fraction of two plain numbers comes next.
    fn at_plain_fraction(&self) -> bool {
        let has = |kinds: &[&str], from: usize| {
            let fits = |(offset, kind): (usize, &&str)| match *kind {
                "0" => self.ahead(from + offset).kind == Kind::Digits,
                symbol => self.ahead(from + offset).is(symbol),
            };
            kinds.iter().enumerate().all(fits)
        };
        let (braced, digits) = (["{", "0", "}"], ["0"]);
        let is_tex_fraction = self.peek().is("frac")
            && (has(&braced, 1) && (has(&braced, 4) || has(&digits, 4))
                || has(&digits, 1)
                    && (self.ahead(1).span.len() == 2 || has(&braced, 2) || has(&digits, 2)));
        let is_typed = has(&["0", "/", "0"], 0)
            && self.peek().spaced
            && !self.ahead(1).spaced
            && !self.ahead(2).spaced;
        self.peek().is("½") || is_tex_fraction || is_typed
    }

    /// After the whole part of `2\frac12` or `2 1/2`.
    fn mixed_number(&mut self, whole: Expr) -> Read<Expr> {
        let fraction = if self.peek().kind == Kind::Digits {
            let top = self.number()?;
            self.advance();
            top.by(Factor::Over, self.number()?)
        } else {
            self.atom()?
        };
        let span = whole.through(&fraction);
        if self.peek().is_any(&["^", "!"]) {
            return unclear(
                &span,
                "does not say which of its signs comes first; use parentheses",
            );
        }
        let is_proper =
            crate::value::value(&fraction).is_some_and(|part| part < dashu_ratio::RBig::ONE);
        let is_plain = is_proper && (self.at_modulus() || !self.starts_factor(0));
        if !is_plain && self.choices.otherwise(Doubt::MixedNumber, &span) {
            return Ok(whole.by(Factor::Times, fraction));
        }
        Ok(Expr {
            bracketed: true,
            ..whole.plus(Sign::Plus, fraction)
        })
    }

    pub(super) fn number(&mut self) -> Read<Expr> {
        let (start, is_divisor) = (self.start(), self.previous.is("/") && !self.peek().spaced);
        let numeral = self.decimal(true)?;
        if self.peek().is("base") {
            self.choices.beware(
                &(start..self.peek().span.end),
                "could give the number's base, or convert to it; write it as in `101_2`",
            );
        }
        if self.peek().is_any(&["_", "base"]) {
            return self.in_base(numeral, start);
        }
        let next = self.peek();
        if numeral.whole == "0"
            && matches!(next.kind, Kind::Letter('x' | 'b' | 'o'))
            && !next.spaced
            && self.tight_digits(1)
        {
            return unclear(
                &(start..self.ahead(1).span.end),
                "could name a base, or be a product with zero; write it in decimal",
            );
        }
        let is_repeating = !numeral.fraction.is_empty()
            && self.peek().is("(")
            && !self.peek().spaced
            && self.tight_digits(1)
            && self.ahead(2).is(")");
        if is_repeating && !self.peek().tex {
            let span = start..self.ahead(2).span.end;
            self.choices.beware(
                &span,
                "could be a repeating decimal or a product; write `*`, or a fraction",
            );
        }
        let exponent = self.exponent_of_ten(&numeral, start);
        let number = self.made(Node::Number(numeral), start);
        match exponent {
            Some(exponent) => Ok(number.by(
                Factor::Times,
                Expr::integer(10, &exponent.span).raised(exponent),
            )),
            None if number.digits().is_some() && !is_divisor && self.at_plain_fraction() => {
                self.nested(|this| this.mixed_number(number))
            }
            None => Ok(number),
        }
    }
}
