//! Numbers, arithmetic, calls and finite series.

use dashu_ratio::RBig;

use super::{Bound, Condition, Lowering, Term, literal};
use crate::error::{Read, unclear, unsupported};
use crate::functions::{Domain, Function, Known, Sort};
use crate::tree::{Expr, Factor, Node, Numeral, Series, Sign};
use crate::value::value;

/// A number in another base, with the arithmetic left to the kernel.
fn in_base(digits: &str, base: u32) -> String {
    let places = digits
        .chars()
        .rev()
        .enumerate()
        .map(|(place, digit)| format!("{digit} * {base} ^ {place}"));
    format!("({})", places.collect::<Vec<_>>().join(" + "))
}

fn numeral(numeral: &Numeral) -> Term {
    let Numeral {
        whole,
        fraction,
        period,
        base,
        ..
    } = numeral;
    let natural = |digits: &str| match (base, digits.trim_start_matches('0')) {
        (_, "") => "0".into(),
        (Some(base), digits) => in_base(digits, *base),
        (None, digits) => digits.to_owned(),
    };
    let (shown, radix) = (format!("{whole}{fraction}"), base.unwrap_or(10));
    let (places, length) = (fraction.len(), period.len());
    let lean = match (places, length, base) {
        (0, 0, _) => natural(whole),
        (_, 0, None) => format!("{}.{fraction}", natural(whole)),
        (_, 0, _) => format!("({} / {radix} ^ {places})", natural(&shown)),
        _ => format!(
            "(({} + {} / ({radix} ^ {length} - 1)) / {radix} ^ {places})",
            natural(&shown),
            natural(period)
        ),
    };
    let is_zero = shown
        .chars()
        .chain(period.chars())
        .all(|digit| digit == '0');
    Term {
        lean,
        sort: if places + length == 0 {
            Sort::Nat
        } else {
            Sort::Rat
        },
        sign: if is_zero {
            Known::NonNegative
        } else {
            Known::Positive
        },
        is_numerals: true,
    }
}

/// The terms of a sum that are added, and those that are subtracted.
pub(super) fn parted(expr: &Expr, is_added: bool, parts: &mut [Vec<Expr>; 2]) {
    match &*expr.node {
        Node::Sum(terms)
            if terms
                .iter()
                .all(|(sign, _)| matches!(sign, Sign::Plus | Sign::Minus)) =>
        {
            terms
                .iter()
                .for_each(|(sign, term)| parted(term, is_added == (*sign == Sign::Plus), parts));
        }
        _ => parts[usize::from(!is_added)].push(expr.clone()),
    }
}

impl Lowering<'_> {
    pub(crate) fn term(&mut self, expr: &Expr) -> Read<Term> {
        let real = |lean: &str| Term::new(lean.into(), Sort::Real, Known::Positive);
        let term = match &*expr.node {
            Node::Number(number) if number.goes_on && number.period.is_empty() => {
                return unclear(&expr.span, "does not say how its digits go on");
            }
            Node::Number(number) => numeral(number),
            Node::Variable(name) => self.variable(name),
            Node::Pi => real("Real.pi"),
            Node::Euler => real("(Real.exp 1)"),
            Node::Sum(terms) => self.sum(terms)?,
            Node::Product(factors) => {
                self.product(factors.iter().map(|(by, factor)| (*by, factor)), expr)?
            }
            Node::Quantity { amount, scale, .. } => self.product(
                [amount]
                    .into_iter()
                    .chain(scale)
                    .map(|factor| (Factor::Times, factor)),
                expr,
            )?,
            Node::Power(base, exponent) => self.power(base, exponent, expr)?,
            Node::Root { index, radicand } => self.root(*index, radicand, expr)?,
            Node::Call(function, arguments) => self.call(function, arguments, expr)?,
            Node::Series(series) => self.series(series, expr)?,
            Node::Defined(name, arguments) => {
                let mut lean = name.clone();
                for argument in arguments {
                    let term = self.term(argument)?;
                    lean += &format!(
                        " {}",
                        if term.is_numerals {
                            term.lean
                        } else {
                            term.at(term.sort)
                        }
                    );
                }
                Term::new(format!("({lean} : ℝ)"), Sort::Real, Known::Nothing)
            }
            Node::Infinity => {
                return unsupported(
                    &expr.span,
                    "is not a number; it is read only as the end of an interval",
                );
            }
            Node::List { .. } | Node::Numbers(_) | Node::Sets(..) => {
                return unclear(&expr.span, "is a list or a set, where a number should be");
            }
            _ => return unclear(&expr.span, "is a statement, where a number should be"),
        };
        self.spend(&term.lean, &expr.span)?;
        Ok(term)
    }

    fn sum(&mut self, terms: &[(Sign, Expr)]) -> Read<Term> {
        let mut sum = Term {
            lean: "(".into(),
            sort: Sort::Nat,
            sign: Known::NonNegative,
            is_numerals: true,
        };
        for (position, (sign, part)) in terms.iter().enumerate() {
            let term = self.term(part)?;
            let subtracts = *sign == Sign::Minus
                || *sign
                    == if self.is_lower {
                        Sign::PlusMinus
                    } else {
                        Sign::MinusPlus
                    };
            sum.lean +=
                ["", "-", " + ", " - "][2 * usize::from(position > 0) + usize::from(subtracts)];
            sum.lean += &term.lean;
            sum.sort = sum
                .sort
                .max(term.sort)
                .max(if subtracts { Sort::Int } else { Sort::Nat });
            let is_open = subtracts || sum.sign.min(term.sign) == Known::Nothing;
            sum.sign = if is_open {
                Known::Nothing
            } else {
                sum.sign.max(term.sign)
            };
            sum.is_numerals &= term.is_numerals;
        }
        sum.lean.push(')');
        Ok(sum)
    }

    pub(super) fn require_nonzero(&mut self, term: &Term, part: &Expr, whole: &Expr) -> Read<()> {
        if term.sign == Known::Positive || value(part).is_some_and(|it| !it.is_zero()) {
            return Ok(());
        }
        self.require(Condition::of(
            Bound::NonZero,
            &term,
            part,
            whole,
            "divides by zero",
        ))
    }

    /// What is known of a term's sign, from its value too.
    pub(super) fn sign_of(term: &Term, part: &Expr) -> Known {
        match value(part).filter(|_| term.sign != Known::Positive) {
            Some(number) if number > RBig::ZERO => Known::Positive,
            Some(number) if number.is_zero() => Known::NonNegative,
            _ => term.sign,
        }
    }

    fn product<'e>(
        &mut self,
        factors: impl Iterator<Item = (Factor, &'e Expr)>,
        whole: &Expr,
    ) -> Read<Term> {
        let mut product = Term {
            lean: "(".into(),
            sort: Sort::Nat,
            sign: Known::Positive,
            is_numerals: true,
        };
        for (position, (by, part)) in factors.enumerate() {
            let term = self.term(part)?;
            if by == Factor::Over {
                self.require_nonzero(&term, part, whole)?;
                product.sort = product.sort.max(Sort::Rat);
            }
            product.lean += if position == 0 {
                ""
            } else if by == Factor::Over {
                " / "
            } else {
                " * "
            };
            product.lean += &term.lean;
            (product.sort, product.sign) =
                (product.sort.max(term.sort), product.sign.min(term.sign));
            product.is_numerals &= term.is_numerals;
        }
        product.lean.push(')');
        Ok(product)
    }

    /// The value of small arithmetic, with a condition by which the kernel checks it.
    pub(super) fn folded(&mut self, expr: &Expr, term: &Term) -> Read<Option<RBig>> {
        let Some(number) = value(expr) else {
            return Ok(None);
        };
        if expr.unsigned().digits().is_none() && term.lean != literal(&number) {
            self.require(Condition::new(
                format!("{} = {}", term.lean, literal(&number)),
                expr,
                expr,
                "has no exact value",
            ))?;
        }
        Ok(Some(number))
    }

    /// A term that must be a whole number, as one of type ℕ or ℤ.
    pub(super) fn integer(&mut self, expr: &Expr, whole: &Expr) -> Read<Term> {
        let term = self.term(expr)?;
        if term.sort == Sort::Nat {
            return Ok(term);
        }
        if let Some(number) = self.folded(expr, &term)? {
            if !number.is_int() {
                return unclear(&whole.span, "has a fraction where a whole number should be");
            }
            let (sort, sign) = if number < RBig::ZERO {
                (Sort::Int, Known::Nothing)
            } else {
                (Sort::Nat, Known::NonNegative)
            };
            return Ok(Term {
                lean: literal(&number),
                sort,
                sign,
                is_numerals: true,
            });
        }
        if term.sort == Sort::Int {
            return Ok(term);
        }
        let floor = format!("⌊{}⌋", term.at(term.sort));
        let failure = "has a fraction where a whole number should be";
        self.presume(
            Condition::new(
                format!("({floor} : {}) = {}", term.sort.lean(), term.lean),
                expr,
                whole,
                failure,
            )
            .unusual(),
        )?;
        Ok(Term::new(format!("({floor} : ℤ)"), Sort::Int, term.sign))
    }

    /// A difference of two sums of naturals, as those sums.
    pub(super) fn difference(&mut self, expr: &Expr) -> Read<Option<[Term; 2]>> {
        let mut parts = [Vec::new(), Vec::new()];
        parted(expr, true, &mut parts);
        if parts[1].is_empty() {
            return Ok(None);
        }
        let [added, subtracted] = parts.map(|mut terms| {
            terms.extend(terms.is_empty().then(|| Expr::integer(0, &expr.span)));
            self.sum(
                &terms
                    .into_iter()
                    .map(|term| (Sign::Plus, term))
                    .collect::<Vec<_>>(),
            )
        });
        Ok(Some([added?, subtracted?]).filter(|sums| sums.iter().all(|sum| sum.sort == Sort::Nat)))
    }

    /// A term that must be a natural, as one of type ℕ.
    pub(super) fn natural(&mut self, expr: &Expr, whole: &Expr) -> Read<Term> {
        const FAILURE: &str = "has a negative where a natural number should be";
        let term = self.integer(expr, whole)?;
        if term.sort == Sort::Nat {
            return Ok(term);
        }
        let lean = if let Some([added, subtracted]) = self.difference(expr)? {
            let bound = Condition::new(
                format!("{} ≤ {}", subtracted.at(Sort::Nat), added.lean),
                expr,
                whole,
                FAILURE,
            );
            self.presume(if added.lean == "(0)" {
                bound.unusual()
            } else {
                bound
            })?;
            format!("({} - {} : ℕ)", added.at(Sort::Nat), subtracted.lean)
        } else {
            if term.sign == Known::Nothing {
                self.presume(
                    Condition::of(Bound::NonNegative, &term, expr, whole, FAILURE).unusual(),
                )?;
            }
            format!("(Int.toNat {})", term.at(Sort::Int))
        };
        Ok(Term::new(lean, Sort::Nat, Known::NonNegative))
    }

    pub(super) fn require_in(
        &mut self,
        domain: Domain,
        term: &Term,
        part: &Expr,
        whole: &Expr,
    ) -> Read<()> {
        if matches!(domain, Domain::Positive | Domain::Base | Domain::Modulus)
            && Self::sign_of(term, part) != Known::Positive
        {
            match domain {
                Domain::Modulus => self.presume(Condition::of(
                    Bound::Positive,
                    &term,
                    part,
                    whole,
                    "has a modulus or an argument that is not positive",
                ))?,
                Domain::Base => self.require(Condition::of(
                    Bound::Positive,
                    &term,
                    part,
                    whole,
                    "has a base that is not positive",
                ))?,
                _ => self.require(Condition::of(
                    Bound::Positive,
                    &term,
                    part,
                    whole,
                    "takes the logarithm of a number that is not positive",
                ))?,
            }
        }
        if domain == Domain::Base && value(part).is_none_or(|base| base == RBig::ONE) {
            self.require(Condition::of(
                Bound::NotOne,
                &term,
                part,
                whole,
                "has the base 1",
            ))?;
        }
        if domain == Domain::NoTie {
            let shifted = format!("{} + 1 / 2", term.at(term.sort.max(Sort::Rat)));
            self.presume(
                Condition::new(
                    format!("⌊{shifted}⌋ < {shifted}"),
                    part,
                    whole,
                    "rounds a half, which authors do in different ways",
                )
                .unusual(),
            )?;
        }
        Ok(())
    }

    fn call(&mut self, function: &Function, arguments: &[Expr], whole: &Expr) -> Read<Term> {
        let mut terms = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let term = match function.takes.end() {
                Sort::Nat => self.natural(argument, whole)?,
                Sort::Int => self.integer(argument, whole)?,
                _ => self.term(argument)?,
            };
            self.require_in(
                function
                    .domains
                    .get(position)
                    .copied()
                    .unwrap_or(Domain::Any),
                &term,
                argument,
                whole,
            )?;
            terms.push(term);
        }
        let applied = |terms: &[Term]| {
            let sort = terms
                .iter()
                .map(|term| term.sort)
                .fold(*function.takes.start(), Sort::max);
            let exact = function
                .on_numerals
                .filter(|_| sort == Sort::Nat && terms.iter().all(|term| term.is_numerals));
            let mut pieces = exact.unwrap_or(function.lean).split('#');
            let mut lean = pieces.next().unwrap_or_default().to_owned();
            for piece in pieces {
                let term = &terms[usize::from(piece.starts_with('1'))];
                lean += &if exact.is_some() {
                    term.lean.clone()
                } else {
                    term.at(sort)
                };
                lean += &piece[1..];
            }
            let sort = function.gives.unwrap_or(sort);
            let lean = if exact.is_some() {
                format!("({lean})")
            } else {
                format!("({lean} : {})", sort.lean())
            };
            Term {
                lean,
                sort,
                sign: function.sign,
                is_numerals: exact.is_some(),
            }
        };
        let (first, further) = terms.split_at(function.domains.len());
        Ok(further.iter().fold(applied(first), |so_far, next| {
            applied(&[so_far, next.clone()])
        }))
    }

    fn series(&mut self, series: &Series, whole: &Expr) -> Read<Term> {
        let Series {
            is_product,
            index,
            from,
            to,
            body,
        } = series;
        let is_signed = value(from).map_or(self.term(from)?.sort == Sort::Int, |start| {
            start < RBig::ZERO
        });
        let (sort, bound): (_, fn(&mut Self, &Expr, &Expr) -> Read<Term>) = if is_signed {
            (Sort::Int, Self::integer)
        } else {
            (Sort::Nat, Self::natural)
        };
        let (lower, upper) = (bound(self, from, whole)?, bound(self, to, whole)?);
        let (start, end) = (lower.at(sort), upper.at(sort));
        let is_plain = match (value(from), value(to)) {
            (Some(start), Some(end)) => start <= end,
            (start, _) => start.is_some_and(|it| it.is_zero()),
        };
        if !is_plain {
            // An empty range is a convention, but one that ends earlier still is not.
            let ends = from.clone().plus(Sign::Plus, to.clone());
            let is_nested = self
                .scope
                .iter()
                .any(|(name, ..)| ends.variables().contains(name));
            let last = if is_nested {
                format!("{end} + 1")
            } else {
                end.clone()
            };
            self.presume(Condition::new(
                format!("{start} ≤ {last}"),
                &ends,
                whole,
                "ends before it starts",
            ))?;
        }
        self.scope
            .push((index.clone(), sort, Self::sign_of(&lower, from)));
        let range = format!("{} ∈ Finset.Icc {start} {end}", self.variable(index).lean);
        let (term, conditions) = self.collecting(|this| this.term(body))?;
        self.scope.pop();
        for mut condition in conditions {
            if condition.variables.remove(index) {
                condition
                    .variables
                    .extend(from.variables().into_iter().chain(to.variables()));
                condition = Condition {
                    lean: format!("∀ {range}, {}", condition.lean),
                    test: None,
                    ..condition
                };
            }
            self.require(condition)?;
        }
        let symbol = if *is_product { '∏' } else { '∑' };
        let sign = if *is_product {
            term.sign
        } else {
            term.sign.min(Known::NonNegative)
        };
        Ok(Term::new(
            format!(
                "({symbol} {range}, {} : {})",
                term.at(term.sort),
                term.sort.lean()
            ),
            term.sort,
            sign,
        ))
    }
}
