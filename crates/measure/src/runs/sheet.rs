//! A run's results as CSV, for a spreadsheet.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io;
use std::path::{Path, absolute};

use csv::{QuoteStyle, Terminator, WriterBuilder};
use indexmap::{IndexMap, IndexSet};
use rei_checker_support::atomic::Draft;
use rei_checker_support::rows::ReadError;
use rei_checker_support::rows::table::{Layout, Table, apostrophe};
use serde_json::value::RawValue;

use super::{FinishedRun, Row, RunError};

/// Without it, Excel reads UTF-8 as a code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
/// As many as Excel has.
pub(super) const MAX_COLUMNS: usize = 16_384;
/// What a reader looks for first. The other columns follow as they first appear.
const LEADING: [&str; 15] = [
    "line",
    "id",
    "problem",
    "expression",
    "statement",
    "proof",
    "context",
    "file",
    "challenge",
    "answer",
    "gold",
    "verdict",
    "proof_status",
    "reason_code",
    "detail",
];
/// The rest of a result's own columns.
const TRAILING: [&str; 9] = [
    "allow_rounding",
    "cutoff",
    "kernel_error",
    "axioms",
    "theorems",
    "disproved",
    "statement_well_formed",
    "extracted",
    "elapsed_ms",
];
/// Every result has these.
const ALWAYS: [&str; 3] = ["line", "verdict", "elapsed_ms"];
/// Keeps a row's own `verdict` apart from ours, and its `statement` from being asked next time.
const CARRIED: &str = "fields.";

/// Replaces the file in one step.
pub(crate) fn write_sheet(run: &FinishedRun, path: &Path, separator: u8) -> Result<(), RunError> {
    let unwritten = RunError::writing(path);
    let unwritten_row = |error: csv::Error| unwritten(error.into());
    let mut columns = IndexSet::new();
    for row in run.rows()? {
        columns.extend(values(row?).map_err(&unwritten)?.into_keys());
        if columns.len() > MAX_COLUMNS {
            return Err(RunError::TooWide);
        }
    }
    debug_assert!(columns.iter().all(|name| is_result_column(name)));
    columns.sort_by_key(|name: &String| {
        let place = LEADING.iter().position(|leading| leading == name);
        (name.starts_with(CARRIED), place.unwrap_or(LEADING.len()))
    });

    let draft = draft_of(path).map_err(&unwritten)?;
    let file = File::options().append(true).open(draft.path());
    // Always, since some spreadsheets split at commas, semicolons and tabs alike.
    let mut writer = WriterBuilder::new()
        .quote_style(QuoteStyle::Always)
        .delimiter(separator)
        .terminator(Terminator::CRLF)
        .from_writer(file.map_err(&unwritten)?);
    // Spreadsheets part cells with semicolons where the comma is taken.
    let decimal_mark = if separator == b';' { ',' } else { '.' };
    writer.write_record(&columns).map_err(unwritten_row)?;
    for row in run.rows()? {
        let values = values(row?).map_err(&unwritten)?;
        let cells = (columns.iter()).map(|name| {
            values
                .get(name)
                .map_or(String::new(), |it| cell(it, decimal_mark))
        });
        writer.write_record(cells).map_err(unwritten_row)?;
    }
    writer.flush().map_err(&unwritten)?;
    draft.replace(path).map_err(&unwritten)
}

/// Fails now where [`write_sheet`] would after the run, which is yet to make the folder `out`,
/// and where it would replace anything but earlier results.
pub(crate) fn check_sheet(path: &Path, out: &Path) -> Result<(), RunError> {
    let check = || {
        let folder = absolute(folder_of(path))?;
        if !folder.exists() && absolute(out)?.starts_with(&folder) {
            return Ok(());
        }
        match path.is_dir() {
            true => Err(io::ErrorKind::IsADirectory.into()),
            false => draft_of(path).map(drop),
        }
    };
    check().map_err(RunError::writing(path))?;
    match fs::metadata(path) {
        Ok(found) if !found.is_file() || !holds_results(path).unwrap_or(false) => {
            Err(RunError::OtherSheet(path.to_owned()))
        }
        _ => Ok(()),
    }
}

/// By its header, which outlasts a spreadsheet's saving. A blank file has nothing to lose.
fn holds_results(path: &Path) -> Result<bool, ReadError> {
    let table = Table::open(path)?.read_as(Layout::Delimited, &ALWAYS)?;
    Ok(table.header()?.is_none_or(|names| {
        names.iter().all(|name| is_result_column(name))
            && (ALWAYS.iter()).all(|wanted| names.iter().any(|name| name == wanted))
    }))
}

fn is_result_column(name: &str) -> bool {
    LEADING.contains(&name) || TRAILING.contains(&name) || name.starts_with(CARRIED)
}

fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder.unwrap_or(Path::new("."))
}

/// The error leaves out the draft's name, which means nothing to the user.
fn draft_of(path: &Path) -> io::Result<Draft> {
    Draft::unique_in(folder_of(path), BYTE_ORDER_MARK).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::new(error.kind(), "its folder does not exist"),
        kind => kind.into(),
    })
}

/// By column, as results.jsonl has them.
fn values(mut row: Row) -> io::Result<IndexMap<String, Box<RawValue>>> {
    let carried = std::mem::take(&mut row.fields).into_iter();
    let mut values: IndexMap<_, _> = serde_json::from_str(&serde_json::to_string(&row)?)?;
    values.extend(carried.map(|(name, value)| (format!("{CARRIED}{name}"), value)));
    Ok(values)
}

/// A list or an object stays JSON. A whole number is guarded as text is, lest it lose digits.
fn cell(value: &RawValue, decimal_mark: char) -> String {
    let json = value.get();
    let is_fraction = json.contains(['.', 'e', 'E']) && json.parse::<f64>().is_ok();
    let text = match json {
        "null" => return String::new(),
        "true" | "false" => return json.to_uppercase(),
        _ if is_fraction => return json.replace('.', &decimal_mark.to_string()),
        _ => serde_json::from_str(json).map_or(Cow::Borrowed(json), Cow::Owned),
    };
    apostrophe::add(&text, decimal_mark).into()
}
