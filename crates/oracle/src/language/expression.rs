//! An expression whose operators are known and have the right number of operands.

use std::cmp::Ordering;
use std::fmt;

use crate::data::{Kind, Value};

pub(super) const MAX_DEPTH: usize = 64;
pub(super) const FIELD: &str = "campo";
pub(super) const COLUMN: &str = "col";
pub(super) const ROW: &str = "hecho";
/// The alias of the rows that `agrupar` makes.
pub(crate) const GROUP_ALIAS: &str = "_";

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Expression {
    Literal(Value<'static>),
    Field { alias: String, name: String },
    Column(String),
    Row(String),
    Apply(Operator, Vec<Expression>),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Operator {
    Compare(Comparator),
    Compute(Arithmetic),
    And,
    Or,
    Not,
    Contains,
    /// Not built in, so at best a function of the project's `escalares.py`.
    Foreign(String),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Distance,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Comparator {
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Below,
    Above,
}

impl Comparator {
    /// No symbol comes after one that it starts with.
    pub(super) const ALL: [Self; 6] = {
        use Comparator::*;
        [Equal, Unequal, AtMost, AtLeast, Below, Above]
    };

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtMost => "<=",
            Self::AtLeast => ">=",
            Self::Below => "<",
            Self::Above => ">",
        }
    }

    pub(super) fn named(symbol: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|each| each.symbol() == symbol)
    }

    pub(crate) fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::Unequal => ordering.is_ne(),
            Self::AtMost => ordering.is_le(),
            Self::AtLeast => ordering.is_ge(),
            Self::Below => ordering.is_lt(),
            Self::Above => ordering.is_gt(),
        }
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtMost => Self::Above,
            Self::AtLeast => Self::Below,
            Self::Below => Self::AtLeast,
            Self::Above => Self::AtMost,
        }
    }
}

impl fmt::Display for Comparator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.symbol())
    }
}

impl Operator {
    fn named(name: &str) -> Self {
        match name {
            "y" => Self::And,
            "o" => Self::Or,
            "no" => Self::Not,
            "contiene" => Self::Contains,
            "mas" => Self::Compute(Arithmetic::Add),
            "menos" => Self::Compute(Arithmetic::Subtract),
            "por" => Self::Compute(Arithmetic::Multiply),
            "cerca" => Self::Compute(Arithmetic::Distance),
            _ => Comparator::named(name).map_or_else(|| Self::Foreign(name.into()), Self::Compare),
        }
    }

    fn takes(&self, operands: usize) -> bool {
        match self {
            Self::And | Self::Or => operands >= 2,
            Self::Not => operands == 1,
            Self::Compare(_) | Self::Compute(_) | Self::Contains => operands == 2,
            Self::Foreign(_) => true,
        }
    }
}

pub(super) fn too_deep() -> String {
    format!("the expression is nested more than {MAX_DEPTH} deep")
}

impl Expression {
    pub(super) fn new(form: &Value<'static>) -> Result<Self, String> {
        Self::at_depth(form, 0)
    }

    fn at_depth(form: &Value<'static>, depth: usize) -> Result<Self, String> {
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        let malformed = || format!("{form:.60} is not an expression");
        Ok(match form.as_node() {
            None if form.kind() == Kind::Compound => return Err(malformed()),
            None => Self::Literal(form.clone()),
            Some((FIELD, [Value::Text(alias), Value::Text(name)])) => Self::Field {
                alias: alias.to_string(),
                name: name.to_string(),
            },
            Some((COLUMN, [Value::Text(name)])) => Self::Column(name.to_string()),
            Some((ROW, [Value::Text(alias)])) => Self::Row(alias.to_string()),
            Some((super::infix::HOLE, _)) => return Err("`$` belongs in a macro only".into()),
            Some((FIELD | COLUMN | ROW, _)) => return Err(malformed()),
            Some((name, operands)) => {
                let (operator, count) = (Operator::named(name), operands.len());
                if !operator.takes(count) {
                    return Err(format!("`{name}` does not take {count} operand(s)"));
                }
                let operands = operands.iter().map(|form| Self::at_depth(form, depth + 1));
                Self::Apply(operator, operands.collect::<Result<_, _>>()?)
            }
        })
    }

    pub(crate) fn operands(&self) -> &[Self] {
        match self {
            Self::Apply(_, operands) => operands,
            _ => &[],
        }
    }

    /// This expression and all within it, each before its operands.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(next.operands().iter().rev());
            Some(next)
        })
    }

    /// The aliases that it reads.
    pub(crate) fn aliases(&self) -> impl Iterator<Item = &str> {
        self.parts().filter_map(|part| match part {
            Self::Field { alias, .. } | Self::Row(alias) => Some(alias.as_str()),
            Self::Column(_) => Some(GROUP_ALIAS),
            _ => None,
        })
    }

    /// Whether it gives a boolean, whatever the evidence.
    pub(crate) fn is_boolean(&self) -> bool {
        match self {
            Self::Literal(Value::Bool(_)) | Self::Apply(Operator::Compare(_), _) => true,
            Self::Apply(Operator::And | Operator::Or | Operator::Not, operands) => {
                operands.iter().all(Self::is_boolean)
            }
            _ => false,
        }
    }
}
