//! What is enough for a statement to be true, and what it needs.

use super::joined;

/// Two propositions: the statement is true if `strict` is, and false if `loose` is false.
/// Between them its truth is a matter of convention.
#[derive(Debug, Clone)]
pub(crate) struct Bounds {
    pub(crate) strict: String,
    pub(crate) loose: String,
}

impl Bounds {
    pub(super) fn exact(lean: String) -> Self {
        Self {
            strict: lean.clone(),
            loose: lean,
        }
    }

    pub(super) fn map(&self, wrap: impl Fn(&str) -> String) -> Self {
        Self {
            strict: wrap(&self.strict),
            loose: wrap(&self.loose),
        }
    }

    fn joined(parts: &[Self], connective: &str, empty: &str) -> Self {
        Self {
            strict: joined(parts.iter().map(|part| &part.strict), connective, empty),
            loose: joined(parts.iter().map(|part| &part.loose), connective, empty),
        }
    }

    pub(super) fn all(parts: &[Self]) -> Self {
        Self::joined(parts, " ∧ ", "True")
    }

    pub(super) fn any(parts: &[Self]) -> Self {
        Self::joined(parts, " ∨ ", "False")
    }

    pub(super) fn negated(&self) -> Self {
        Self {
            strict: format!("¬({})", self.loose),
            loose: format!("¬({})", self.strict),
        }
    }

    pub(super) fn implies(&self, then: &Self) -> Self {
        Self {
            strict: format!("({}) → ({})", self.loose, then.strict),
            loose: format!("({}) → ({})", self.strict, then.loose),
        }
    }

    pub(super) fn iff(&self, other: &Self) -> Self {
        match self.strict == self.loose && other.strict == other.loose {
            true => Self::exact(format!("({}) ↔ ({})", self.strict, other.strict)),
            false => Self::all(&[self.implies(other), other.implies(self)]),
        }
    }
}
