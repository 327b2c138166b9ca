//! Ordinary arithmetic on exact rationals, written apart from the product. Roots and logarithms are
//! enclosed between rationals.

use dashu_ratio::RBig;

#[derive(Clone)]
pub enum Value {
    Undefined,
    /// It may or may not be defined.
    Unknown,
    Between(RBig, RBig),
}

use Value::{Between, Undefined, Unknown};

pub fn ratio(numerator: i64, denominator: i64) -> RBig {
    RBig::from(numerator) / RBig::from(denominator)
}

impl Value {
    pub fn exactly(number: RBig) -> Self {
        Between(number.clone(), number)
    }

    fn with(self, other: Self, join: impl FnOnce([RBig; 2], [RBig; 2]) -> Self) -> Self {
        match (self, other) {
            (Between(a, b), Between(c, d)) => join([a, b], [c, d]),
            (Undefined, _) | (_, Undefined) => Undefined,
            _ => Unknown,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        self.with(other, |[a, b], [c, d]| Between(a + c, b + d))
    }

    pub fn minus(self, other: Self) -> Self {
        self.with(other, |[a, b], [c, d]| Between(a - d, b - c))
    }

    pub fn times(self, other: Self) -> Self {
        self.with(other, |[a, b], [c, d]| {
            let mut corners = [&a * &c, &a * &d, &b * &c, &b * &d];
            corners.sort();
            let [low, .., high] = corners;
            Between(low, high)
        })
    }

    pub fn inverse(self) -> Self {
        match self {
            Between(low, high) if low.is_zero() && high.is_zero() => Undefined,
            Between(low, high) if low > RBig::ZERO || high < RBig::ZERO => {
                Between(RBig::ONE / high, RBig::ONE / low)
            }
            Undefined => Undefined,
            _ => Unknown,
        }
    }

    /// Only whole exponents of moderate size are known.
    pub fn power(self, exponent: Self) -> Self {
        self.with(exponent, |[a, b], [low, high]| {
            let whole = (-12..=12_i64).find(|n| low == high && low == RBig::from(*n));
            let Some(n) = whole else { return Unknown };
            let factors = std::iter::repeat_n(Between(a, b), n.unsigned_abs().try_into().unwrap());
            let product = factors.fold(Self::exactly(RBig::ONE), Self::times);
            if n < 0 { product.inverse() } else { product }
        })
    }

    pub fn root(self) -> Self {
        match self {
            Between(_, high) if high < RBig::ZERO => Undefined,
            Between(low, high) if low >= RBig::ZERO => Between(root(&low).0, root(&high).1),
            Undefined => Undefined,
            _ => Unknown,
        }
    }

    /// From `1 - 1/y ≤ ln y ≤ y - 1`, at the sixteenth root.
    pub fn logarithm(self) -> Self {
        match self {
            Between(_, high) if high <= RBig::ZERO => Undefined,
            Between(ref low, _) if *low > RBig::ZERO => {
                let (y, one) = (self.root().root().root().root(), Self::exactly(RBig::ONE));
                match (one.clone().minus(y.clone().inverse()), y.minus(one)) {
                    (Between(low, _), Between(_, high)) => {
                        Between(low * ratio(16, 1), high * ratio(16, 1))
                    }
                    _ => Unknown,
                }
            }
            Undefined => Undefined,
            _ => Unknown,
        }
    }
}

/// Bounds on a square root, which meet if it is a whole number of 720,720ths.
fn root(square: &RBig) -> (RBig, RBig) {
    let step = ratio(1, 720_720);
    let (mut low, mut high) = (RBig::ZERO, RBig::from(square.ceil()) + RBig::ONE);
    while &high - &low > step {
        let steps = ((&low + &high) / ratio(2, 1) / &step).floor();
        let middle = RBig::from(steps) * &step;
        if &middle * &middle <= *square {
            low = middle;
        } else {
            high = middle;
        }
    }
    let is_exact = &low * &low == *square;
    (low.clone(), if is_exact { low } else { high })
}
