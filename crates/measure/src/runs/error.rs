//! Why a run could not be made or read. A bad row is not an error: it is that row's result.

use std::io;
use std::path::{Path, PathBuf};

use rei_checker_core::lean::installation::Unavailable;
use rei_checker_support::files::FileError;
use rei_checker_support::rows::{LineError, ReadError};

use super::shard::Shard;
use super::sheet::MAX_COLUMNS;

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("cannot read {0}")]
    Listing(FileError),
    #[error("cannot write {}", path.display())]
    Write { path: PathBuf, source: io::Error },
    /// The text gives the cause and the cure.
    #[error("{0}")]
    NoChecker(String),
    #[error(transparent)]
    Checker(Box<rei_checker_core::Error>),

    #[error("an input with one claim on each line has no fields to name")]
    FieldsOfLines,
    #[error("{} is both the input and the sheet of results; give another --csv", .0.display())]
    SheetIsInput(PathBuf),
    #[error(
        "{} exists and is not a sheet of results, or has columns of your own, so it will not be \
         replaced; give another --csv",
        .0.display()
    )]
    OtherSheet(PathBuf),
    #[error("the rows have more fields between them than a sheet's {MAX_COLUMNS} columns")]
    TooWide,
    #[error("{} is both the input and the ledger; give another --ledger", .0.display())]
    InputIsLedger(PathBuf),
    #[error("{} has no rows", .0.display())]
    NoRows(PathBuf),
    #[error("no row of {} can be run; line {line}: {cause}", path.display())]
    NoUsableRow {
        path: PathBuf,
        line: u64,
        cause: LineError,
    },
    #[error(
        "the first row of {} must name its columns, but none of [{found}] is `expression`, \
         `statement`, `file` or `answer`; if there is no header, add a first row that says \
         `expression` above the claims; otherwise delete any title above the header, or name the \
         column with a flag such as --expression-field. With --format lines, each whole line is a \
         claim, with its commas and quotation marks",
        path.display()
    )]
    NoColumn { path: PathBuf, found: String },
    #[error(
        "{} was guessed to be a table, which --format lines overrides",
        .0.display()
    )]
    GuessedTable(PathBuf, #[source] Box<Self>),
    #[error("{} has no .lean files", .0.display())]
    NoLeanFiles(PathBuf),
    #[error("no file of {} can be run; {name}: {cause}", path.display())]
    NoUsableFile {
        path: PathBuf,
        name: String,
        cause: LineError,
    },
    #[error("a folder has no format, and no fields but `--problem-field folder` or `name`")]
    FieldsOfFolder,
    #[error("--challenges goes with a folder of files; a row has its own `challenge`")]
    ChallengesOfRows,
    #[error("no row of {} has the field `{field}`", path.display())]
    UnusedField { path: PathBuf, field: String },
    #[error("{} changed during the run; restore it to resume, or give another --out", .0.display())]
    InputChanged(PathBuf),

    #[error("{} is not a run: it has no manifest.json", .0.display())]
    NotRun(PathBuf),
    #[error("{} is not the manifest of a run: {cause}", path.display())]
    NotManifest { path: PathBuf, cause: String },
    #[error("{} has format version {version}, which needs a newer rei-checker", path.display())]
    NewerFormat { path: PathBuf, version: u64 },
    #[error("the run in {} is unfinished; repeat the command that began it", .0.display())]
    Unfinished(PathBuf),
    #[error("{} is damaged; line {line}: {cause}", path.display())]
    DamagedRow {
        path: PathBuf,
        line: u64,
        cause: LineError,
    },
    #[error("the results in {} are not those that its manifest describes", .0.display())]
    Altered(PathBuf),
    #[error("the run was made over a library ({0}); name your build of it with --library")]
    NeedsLibrary(String),

    #[error("{} exists and will not be overwritten; give another --out", .0.display())]
    Occupied(PathBuf),
    #[error("cannot lock {}; its file system must support flock", folder.display())]
    Lock { folder: PathBuf, source: io::Error },
    #[error("another process is writing the run in {}", .0.display())]
    Busy(PathBuf),
    #[error(
        "the input has changed since the run in {}, or that run had another input; give another \
         --out, or give `batch` only --csv, which keeps no run",
        .0.display()
    )]
    OtherInput(PathBuf),
    #[error("{} holds a run with {difference}; give another --out", folder.display())]
    OtherRun { folder: PathBuf, difference: String },

    #[error("{} is a whole run, not a shard", .0.display())]
    NotShard(PathBuf),
    #[error("{} is not of the same run as {}: it has {difference}", other.display(), first.display())]
    MismatchedShard {
        first: PathBuf,
        other: PathBuf,
        difference: String,
    },
    #[error("shard {shard} is given twice: {} and {}", first.display(), second.display())]
    DoubledShard {
        shard: Shard,
        first: PathBuf,
        second: PathBuf,
    },
    #[error("line {0} of the input is doubled or out of place; a shard is not the one it claims")]
    MisplacedRow(u64),
    #[error("missing shards: {0}")]
    MissingShards(String),
}

impl RunError {
    pub(crate) fn reading(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| ReadError::of(path)(source).into()
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Write {
            path: path.to_owned(),
            source,
        }
    }
}

impl From<Unavailable> for RunError {
    fn from(cause: Unavailable) -> Self {
        Self::NoChecker(cause.to_string())
    }
}

impl From<rei_checker_core::Error> for RunError {
    fn from(error: rei_checker_core::Error) -> Self {
        Self::Checker(Box::new(error))
    }
}
