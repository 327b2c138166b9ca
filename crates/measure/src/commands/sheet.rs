//! The flags that ask for a run's results as CSV.

use std::fs;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use rei_checker_support::lock::same_file;

use crate::runs::{self, FinishedRun, RunError};

#[derive(Debug, clap::Args)]
pub(super) struct Sheet {
    /// Write the results to this file, for a spreadsheet; only earlier results are replaced
    #[arg(long, value_name = "F.csv", value_parser = PathBufValueParser::new().try_map(csv_path))]
    csv: Option<PathBuf>,
    /// What parts its cells; Excel wants semicolons where decimals have a comma [default: semicolon if the input has them, or else comma]
    #[arg(long, value_name = "NAME", requires = "csv")]
    csv_separator: Option<Separator>,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Separator {
    Comma,
    Semicolon,
}

/// The extension also keeps a ledger and the run's own files from harm.
fn csv_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    match (path.extension()).is_some_and(|end| end.eq_ignore_ascii_case("csv")) {
        true => Ok(path),
        false => Err("its name must end in .csv"),
    }
}

impl Sheet {
    pub(super) fn path(&self) -> Option<&Path> {
        self.csv.as_deref()
    }

    pub(super) fn check_is_not(&self, input: &Path) -> Result<(), RunError> {
        let input = match input.as_os_str() == "-" {
            true => Path::new("/dev/stdin"),
            false => input,
        };
        match (&self.csv, fs::metadata(input)) {
            (Some(csv), Ok(input)) if fs::metadata(csv).is_ok_and(|it| same_file(&it, &input)) => {
                Err(RunError::SheetIsInput(csv.clone()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_is_writable(&self, out: &Path) -> Result<(), RunError> {
        (self.csv.iter()).try_for_each(|path| runs::check_sheet(path, out))
    }

    /// Writes the run, if that was asked for.
    pub(super) fn write(
        &self,
        run: &FinishedRun,
        input_separator: Option<u8>,
    ) -> Result<(), RunError> {
        let Some(path) = &self.csv else {
            return Ok(());
        };
        let separator = match (self.csv_separator, input_separator) {
            (Some(Separator::Semicolon), _) | (None, Some(b';')) => b';',
            (Some(Separator::Comma) | None, _) => b',',
        };
        runs::write_sheet(run, path, separator)
    }
}
