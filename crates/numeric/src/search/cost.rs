//! Description lengths, in bits.
//!
//! A form's cost is minus the logarithm of its weight, and the weights of all forms with a given
//! sign and leading decimal place add up to at most 1. A random value matches one given form with
//! probability 2^-evidence. So the chance that it matches any form whose cost is `margin` below
//! the evidence is at most 2^-margin, however many forms the search tries.

use dashu_base::BitTest;
use dashu_int::IBig;

use crate::ball::signed;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Family {
    Rational,
    Multiple,
    Sum,
    Surd,
    Polynomial,
    Powers,
    ContinuedFraction,
}

impl Family {
    /// The shares add up to 1.
    pub(super) fn cost(self) -> f64 {
        of_share(match self {
            Self::Rational => 0.2,
            Self::Multiple => 0.27,
            Self::Sum => 0.25,
            Self::Surd => 0.1,
            Self::Polynomial => 0.13,
            Self::Powers => 0.02,
            Self::ContinuedFraction => 0.03,
        })
    }
}

pub(super) fn of_share(share: f64) -> f64 {
    -share.log2()
}

pub(super) fn log2(number: &IBig) -> f64 {
    let dropped = number.bit_len().saturating_sub(64);
    (number >> dropped).to_f64().value().abs().log2() + signed(dropped) as f64
}

/// Of the positive integer with this logarithm. The weights n^(-1/3) − (n + 1)^(-1/3) telescope.
fn of_size(log2: f64) -> f64 {
    let n = log2.min(60.0).exp2();
    of_share(-(-n.recip().ln_1p() / 3.0).exp_m1()) + log2 / 3.0 + (log2 - 60.0).max(0.0)
}

/// Of the size of an integer that is not zero.
pub(super) fn of_natural(n: i64) -> f64 {
    of_size((n as f64).abs().log2())
}

pub(super) fn of_integer(n: i64) -> f64 {
    match n {
        0 => of_share(0.25),
        _ => of_share(0.375) + of_natural(n),
    }
}

/// Of a fraction, from the logarithms of its parts.
pub(super) fn of_ratio(above: f64, below: f64, is_within_a_decade: bool) -> f64 {
    if !is_within_a_decade {
        return of_size(above) + of_size(below);
    }
    // One bit says which part is spelt out. That confines the other to a decade, over which
    // the weights 1/3n add up to less than 1.
    1.0 + of_size(above.min(below)) + above.max(below) + 3f64.log2()
}

/// Of the fraction before a product of constants. Its denominator often comes of a factorial.
pub(super) fn of_multiplier(above: i64, below: i64, is_within_a_decade: bool) -> f64 {
    let [log_above, log_below] = [above, below].map(|part| (part as f64).log2());
    let plain = of_ratio(log_above, log_below, is_within_a_decade);
    if !is_within_a_decade {
        return plain;
    }
    let smooth = of_smooth(below) + log_above + 3f64.log2();
    (plain + of_share(0.75)).min(smooth + of_share(0.25))
}

/// Of a positive integer, by its small prime factors, each with a chance of one more.
fn of_smooth(mut n: i64) -> f64 {
    let mut cost = 0.0;
    for (prime, chance) in [(2, 0.8), (3, 0.6), (5, 0.4), (7, 0.3)] {
        cost += of_share(1.0 - chance);
        while n % prime == 0 {
            (n, cost) = (n / prime, cost + of_share(chance));
        }
    }
    match n {
        1 => cost + of_share(0.8),
        _ => cost + of_share(0.2) + of_natural(n),
    }
}

/// Of the coefficients of a sum, over one denominator or each over its own. The sum's sign is given.
pub(super) fn of_coefficients(numerators: &[i64], denominator: i64) -> f64 {
    let common = of_natural(denominator) + numerators.iter().map(|&n| of_natural(n)).sum::<f64>();
    let in_lowest_terms = |&n: &i64| {
        let shared = gcd(n, denominator);
        of_natural(n / shared) + of_natural(denominator / shared)
    };
    let separate: f64 = numerators.iter().map(in_lowest_terms).sum();
    let signs = numerators.len() as f64 - 1.0;
    signs + (common + of_share(0.8)).min(separate + of_share(0.2))
}

/// Of a set of terms, given the cost of each. Any of its orders could have been drawn.
pub(super) fn of_choice(terms: impl Iterator<Item = f64>) -> f64 {
    let (count, cost) = terms.fold((0.0, 0.0), |(count, cost): (f64, f64), term| {
        (count + 1.0, cost + term - (count + 1.0).log2())
    });
    cost + match count {
        ..1.5 => of_share(0.05),
        ..2.5 => of_share(0.6),
        ..3.5 => of_share(0.25),
        _ => of_share(0.1) + count - 3.0,
    }
}

pub(super) fn gcd(left: i64, right: i64) -> i64 {
    match right {
        0 => left.abs(),
        _ => gcd(right, left % right),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weight(costs: impl Iterator<Item = f64>) -> f64 {
        costs.map(|cost| (-cost).exp2()).sum()
    }

    #[test]
    fn weights_add_up_to_nearly_one_and_no_more() {
        let integers = weight((-100_000..100_000).map(of_integer));
        assert!((0.95..=1.0).contains(&integers), "{integers}");
        let smooth = weight((1..100_000).map(of_smooth));
        assert!((0.5..=1.0).contains(&smooth), "{smooth}");
        for lowest in [0.001, 0.1, 0.31, 1.0, 77.0] {
            let pairs = (1..700).flat_map(|p| (1..700).map(move |q| (f64::from(p), f64::from(q))));
            let in_decade = pairs.filter(|(p, q)| (lowest..10.0 * lowest).contains(&(p / q)));
            let ratios = weight(in_decade.map(|(p, q)| of_ratio(p.log2(), q.log2(), true)));
            assert!((0.05..=1.0).contains(&ratios), "{lowest}: {ratios}");
        }
        let sets = (1..1u32 << 12).map(|set| (0..set.count_ones()).map(|_| 12f64.log2()));
        let choices = weight(sets.map(of_choice));
        assert!((0.5..=1.0).contains(&choices), "{choices}");
    }
}
