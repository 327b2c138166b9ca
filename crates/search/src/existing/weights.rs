//! Preferring some sources to others.

use std::collections::BTreeMap;

use super::{MAX_SOURCE_BYTES, MAX_SOURCES};
use crate::error::require;
use crate::{SearchError, Sources};

/// Far more than it takes to put the last candidate first, and no product of them overflows.
const MAX_WEIGHT: f64 = 1000.0;

/// Each is for what a filter with that one name would include.
#[derive(Debug, Clone, Default)]
pub(super) struct Weights(Vec<(Sources, f64)>);

impl Weights {
    /// A name whose weight is 0 is excluded from `sources` instead.
    pub(super) fn new(
        given: BTreeMap<String, f64>,
        sources: &mut Sources,
    ) -> Result<Self, SearchError> {
        if given.len() > MAX_SOURCES {
            return Err(SearchError::TooManySources("source_weights", MAX_SOURCES));
        }
        let mut weights = Vec::new();
        for (name, weight) in given {
            require("name in source_weights", &name, MAX_SOURCE_BYTES)?;
            if !(0.0..=MAX_WEIGHT).contains(&weight) {
                return Err(SearchError::Weight(name, MAX_WEIGHT));
            }
            if weight == 0.0 {
                sources.exclude.push(name);
            } else {
                let (include, exclude) = (vec![name], Vec::new());
                weights.push((Sources { include, exclude }, weight));
            }
        }
        Ok(Self(weights))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The product of those that apply.
    pub(super) fn of(&self, collection: &str, source: &str) -> f64 {
        let all = self.0.iter();
        let own = all.filter(|(named, _)| named.within(collection).admits(source));
        own.map(|(_, weight)| weight).product()
    }
}
