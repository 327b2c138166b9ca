//! Reproducible runs: many calls, made in parallel and kept in a folder that stands alone.

mod accuracy;
mod batch;
mod call;
mod error;
mod fields;
mod folder;
mod input;
mod manifest;
mod merge;
pub(crate) mod names;
mod parallel;
mod reproduce;
mod results;
mod shard;
mod sheet;
mod summary;
mod writer;

pub(crate) use batch::{Resumed, batch};
pub(crate) use call::{Call, Reply};
pub(crate) use error::RunError;
pub(crate) use fields::Fields;
pub(crate) use input::{Format, Input};
pub(crate) use manifest::Manifest;
pub(crate) use merge::merge;
pub(crate) use parallel::Runner;
pub(crate) use reproduce::{Reproduction, reproduce};
pub(crate) use results::{FILE as RESULTS_FILE, FinishedRun, Row};
pub(crate) use shard::Shard;
pub(crate) use sheet::{check_sheet, write_sheet};
pub(crate) use summary::Summary;
