//! Random formulas in one variable: their text, and their ordinary truth at a point.

use std::fmt::{self, Display, Formatter};

use dashu_ratio::RBig;
use fastrand::Rng;

use super::value::{Value, ratio};

pub enum Term {
    Variable,
    Numeral(i64),
    Binary(Box<Term>, char, Box<Term>),
    Call(&'static str, Box<Term>),
}

impl Term {
    fn random(random: &mut Rng, depth: u32) -> Self {
        let mut inner = || Box::new(Self::random(random, depth.saturating_sub(1)));
        if depth == 0 {
            return match random.i64(-5..5) {
                ..0 => Self::Variable,
                n => Self::Numeral(n),
            };
        }
        let (left, right) = (inner(), inner());
        match random.u8(0..12) {
            0..3 => Self::Binary(left, '-', right),
            3..6 => Self::Binary(left, '/', right),
            6 => Self::Binary(left, '+', right),
            7 => Self::Binary(left, '*', right),
            8 => Self::Binary(left, '^', Box::new(Self::Numeral(random.i64(-2..4)))),
            9 => Self::Binary(Box::new(Self::Numeral(random.i64(0..4))), '^', right),
            _ => Self::Call(random.choice(["sqrt", "√", "ln"]).unwrap(), left),
        }
    }

    fn at(&self, x: &RBig) -> Value {
        match self {
            Self::Variable => Value::exactly(x.clone()),
            Self::Numeral(n) => Value::exactly(ratio(*n, 1)),
            Self::Call("ln", argument) => argument.at(x).logarithm(),
            Self::Call(_, argument) => argument.at(x).root(),
            Self::Binary(left, operator, right) => {
                let (a, b) = (left.at(x), right.at(x));
                match operator {
                    '+' => a.plus(b),
                    '-' => a.minus(b),
                    '*' => a.times(b),
                    '/' => a.times(b.inverse()),
                    _ => a.power(b),
                }
            }
        }
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Variable => write!(f, "x"),
            Self::Numeral(n @ ..0) => write!(f, "({n})"),
            Self::Numeral(n) => write!(f, "{n}"),
            Self::Binary(left, operator, right) => write!(f, "({left} {operator} {right})"),
            Self::Call(name, argument) => write!(f, "({name}({argument}))"),
        }
    }
}

pub enum Formula {
    Relation(Term, char, Term),
    Not(Box<Formula>),
    Joined(Box<Formula>, char, Box<Formula>),
}

impl Formula {
    pub fn random(random: &mut Rng) -> Self {
        let mut relation = || {
            let depth = random.u32(1..3);
            let (left, right) = (Term::random(random, depth), Term::random(random, 0));
            let symbol = random.choice(['=', '=', '≠', '<', '≤', '≥']).unwrap();
            Box::new(Self::Relation(left, symbol, right))
        };
        let (first, second) = (relation(), relation());
        match random.choice(['∧', '∨', '→', '↔', '¬', ' ', ' ', ' ']) {
            Some(' ') | None => *first,
            Some('¬') => Self::Not(first),
            Some(connective) => Self::Joined(first, connective, second),
        }
    }

    /// A relation with an undefined term does not hold. `None` if the bounds are too wide to tell.
    pub fn holds_at(&self, x: &RBig) -> Option<bool> {
        match self {
            Self::Not(inner) => inner.holds_at(x).map(|holds| !holds),
            Self::Joined(left, connective, right) => {
                let (p, q) = (left.holds_at(x)?, right.holds_at(x)?);
                Some(match connective {
                    '∧' => p && q,
                    '∨' => p || q,
                    '→' => !p || q,
                    _ => p == q,
                })
            }
            Self::Relation(left, symbol, right) => match left.at(x).minus(right.at(x)) {
                Value::Undefined => Some(false),
                Value::Unknown => None,
                Value::Between(low, high) => {
                    let sign = low.cmp(&RBig::ZERO);
                    (sign == high.cmp(&RBig::ZERO)).then_some(match symbol {
                        '=' => sign.is_eq(),
                        '≠' => sign.is_ne(),
                        '<' => sign.is_lt(),
                        '≤' => sign.is_le(),
                        _ => sign.is_ge(),
                    })
                }
            },
        }
    }
}

impl Display for Formula {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Relation(left, symbol, right) => write!(f, "{left} {symbol} {right}"),
            Self::Not(inner) => write!(f, "¬ ({inner})"),
            Self::Joined(left, connective, right) => write!(f, "({left}) {connective} ({right})"),
        }
    }
}
