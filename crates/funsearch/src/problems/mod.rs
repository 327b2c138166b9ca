//! The problems, and what they have in common.

pub(super) mod bin_packing;
pub(super) mod cap_set;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(super) use bin_packing::Seed;

use super::error::Error;

const DEFAULT_DIMENSION: usize = 4;
pub(super) const MAX_DIMENSION: usize = 8;

#[derive(Debug, Clone, Copy, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub(crate) enum ProblemId {
    CapSet,
    OnlineBinPacking,
}

/// Each has an archive of its own.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Problem {
    CapSet { dimension: usize },
    BinPacking,
}

/// What valid answers earn.
#[derive(Debug, PartialEq)]
pub(super) struct Score {
    pub(super) value: f64,
    /// A few small numbers, so that an archive has few cells.
    pub(super) behavior: Vec<usize>,
}

impl Problem {
    pub(crate) fn new(id: ProblemId, dimension: Option<usize>) -> Result<Self, Error> {
        match (id, dimension) {
            (ProblemId::OnlineBinPacking, None) => Ok(Self::BinPacking),
            (ProblemId::OnlineBinPacking, Some(_)) => Err(Error::NoDimension),
            (ProblemId::CapSet, _) => match dimension.unwrap_or(DEFAULT_DIMENSION) {
                dimension @ 1..=MAX_DIMENSION => Ok(Self::CapSet { dimension }),
                other => Err(Error::Dimension(other)),
            },
        }
    }

    pub(super) fn id(self) -> ProblemId {
        match self {
            Self::CapSet { .. } => ProblemId::CapSet,
            Self::BinPacking => ProblemId::OnlineBinPacking,
        }
    }

    pub(super) fn dimension(self) -> Option<usize> {
        match self {
            Self::CapSet { dimension } => Some(dimension),
            Self::BinPacking => None,
        }
    }

    pub(super) fn archive_name(self) -> String {
        match self {
            Self::CapSet { dimension } => format!("cap_set-{dimension}"),
            Self::BinPacking => "online_bin_packing".into(),
        }
    }

    pub(super) fn entry_point(self) -> &'static str {
        match self {
            Self::CapSet { .. } => "solve",
            Self::BinPacking => "priority",
        }
    }

    pub(super) fn description(self) -> String {
        match self {
            Self::CapSet { dimension } => cap_set::description(dimension),
            Self::BinPacking => bin_packing::description(),
        }
    }

    pub(super) fn starter(self) -> &'static str {
        match self {
            Self::CapSet { .. } => include_str!("cap_set.py"),
            Self::BinPacking => include_str!("bin_packing.py"),
        }
    }
}

/// A share from 0 to 10, rounded down, so that 10 means all.
fn tenths(part: usize, whole: usize) -> usize {
    (10 * part).checked_div(whole).unwrap_or(0)
}
