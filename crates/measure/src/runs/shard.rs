//! Which rows of an input one machine takes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A merge has every shard open at once, and 1024 open files is a common limit.
const MAX_SHARDS: u64 = 1000;

/// Every `count`th row, from row `index` on. Dealing rows out spreads a hard stretch of the input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Shard {
    pub(super) index: u64,
    pub(super) count: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("a shard is I/N, such as 2/8, with I from 1 to N, and N at most {MAX_SHARDS}")]
pub(crate) struct BadShard;

impl Shard {
    pub(super) const WHOLE: Self = Self { index: 1, count: 1 };

    /// `position` counts rows from 0.
    pub(super) fn takes(self, position: u64) -> bool {
        position % self.count == self.index - 1
    }

    pub(super) fn share_of(self, rows: u64) -> u64 {
        rows / self.count + u64::from(self.index <= rows % self.count)
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let (index, count) = text.split_once('/').ok_or(BadShard)?;
        match (index.parse(), count.parse()) {
            (Ok(index @ 1..), Ok(count @ ..=MAX_SHARDS)) if index <= count => {
                Ok(Self { index, count })
            }
            _ => Err(BadShard),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = BadShard;

    fn try_from(text: String) -> Result<Self, BadShard> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
