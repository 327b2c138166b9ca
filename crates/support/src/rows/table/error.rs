//! Why no row of a table can be trusted. Each text gives the cause and the cure.

use std::io;

use super::array::MAX_ARRAY_BYTES;
use crate::rows::{LineError, MAX_LINE_BYTES};

#[derive(Debug, thiserror::Error)]
pub(super) enum Unreadable {
    #[error(
        "it is a workbook or a zip archive; save the sheet as \"CSV UTF-8\", or unzip the file"
    )]
    Workbook,
    #[error(
        "it is packed or stored as {0}; unpack it, or convert it to CSV, JSON Lines or Parquet"
    )]
    OtherFormat(&'static str),

    #[error(
        "a JSON array may have {} MiB; `jq -c '.[]'` makes JSON Lines of it, which have no limit",
        MAX_ARRAY_BYTES >> 20
    )]
    LongArray,
    #[error("it is neither UTF-8 nor UTF-16 with a byte order mark; save it as UTF-8")]
    NotText,
    #[error("it starts as a JSON array, but is not one")]
    NotArray(#[source] serde_json::Error),

    #[error(
        "row {0} is neither UTF-8 nor UTF-16 with a byte order mark. Excel's plain \"CSV\" is a code \
         page such as Windows-1252, which loses symbols in any row; save the workbook again as \
         \"CSV UTF-8\""
    )]
    CodePage(u64),
    #[error("row {0}: {cause}", cause = LineError::Misquoted)]
    OpenQuote(u64),
    #[error("two columns are named `{0:.40}`; rename one")]
    Twins(String),
    #[error(
        "a row is longer than the limit of {MAX_LINE_BYTES} bytes, or a quotation mark is never closed"
    )]
    LongRow,

    #[error(
        "it is damaged, or is Parquet of a kind that this program cannot read ({0:.200}); \
         download it again, or write it again with Snappy or zstd"
    )]
    Parquet(String),
}

impl From<Unreadable> for io::Error {
    fn from(cause: Unreadable) -> Self {
        Self::new(io::ErrorKind::InvalidData, cause)
    }
}
