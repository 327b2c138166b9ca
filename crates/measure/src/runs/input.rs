//! The input of a batch: surveyed once before any work, then read as rows.

use std::fs;
use std::io::{self, Read};
use std::path::Path;

use rei_checker_support::lock::same_file;
use rei_checker_support::rows::markers::{Items, List};
use rei_checker_support::rows::table::{Layout, Table};
use rei_checker_support::rows::{Line, LineError};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::fields::named;
use super::folder;
use super::manifest::Source;
use super::results::Carried;
use super::{Call, Fields, RunError};

/// Stands for `expression` in an input that has none.
const CLAIM: &str = "claim";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Format {
    /// One claim on each line
    Lines,
    /// One JSON object on each line
    Jsonl,
    /// One JSON array of objects
    Json,
    /// A header, and cells parted by commas, semicolons or tabs
    #[value(alias = "tsv")]
    Csv,
    /// Apache Parquet
    Parquet,
    /// Lean files, which are copied to a line each.
    #[value(skip)]
    Folder,
}

impl Format {
    fn layout(self) -> Option<Layout> {
        match self {
            Self::Lines | Self::Folder => None,
            Self::Jsonl => Some(Layout::JsonLines),
            Self::Json => Some(Layout::JsonArray),
            Self::Csv => Some(Layout::Delimited),
            Self::Parquet => Some(Layout::Parquet),
        }
    }
}

impl From<Layout> for Format {
    fn from(layout: Layout) -> Self {
        match layout {
            Layout::JsonLines => Self::Jsonl,
            Layout::JsonArray => Self::Json,
            Layout::Delimited => Self::Csv,
            Layout::Parquet => Self::Parquet,
        }
    }
}

/// A row that has no result yet.
#[derive(Debug)]
pub(super) struct Task {
    pub(super) line: u64,
    pub(super) id: Option<Value>,
    pub(super) problem: Option<Value>,
    pub(super) call: Result<Call, LineError>,
    pub(super) fields: Carried,
}

#[derive(Debug)]
pub(crate) struct Input {
    table: Table,
    list: List,
    /// No flag gave the format.
    is_guessed: bool,
    pub(super) source: Source,
}

impl Input {
    /// `-` is standard input. Fails on an input of which nothing could be run as asked.
    pub(crate) fn open(
        path: &Path,
        format: Option<Format>,
        fields: Fields,
        challenges: Option<&Path>,
    ) -> Result<Self, RunError> {
        match (path.as_os_str() != "-" && path.is_dir(), format, challenges) {
            (true, None, _) => return Self::of_folder(path, fields, challenges),
            (true, Some(_), _) => return Err(RunError::FieldsOfFolder),
            (false, _, Some(_)) => return Err(RunError::ChallengesOfRows),
            (false, _, None) => {}
        }
        if format == Some(Format::Lines) && !fields.given().is_empty() {
            return Err(RunError::FieldsOfLines);
        }
        let table = Table::open(path)?;
        let is_guessed = format.is_none();
        let format = match format {
            Some(format) => format,
            None => match table.layout(&fields.columns())? {
                Some(layout) => layout.into(),
                None if fields.given().is_empty() => Format::Lines,
                None => Format::Jsonl,
            },
        };
        let may_be_lines = is_guessed
            && format == Format::Csv
            && !table.is_named_as_delimited()
            && fields.given().is_empty();
        let path = table.name().to_owned();
        Self::of_table(table, format, is_guessed, fields).map_err(|cause| match may_be_lines {
            true => RunError::GuessedTable(path, cause.into()),
            false => cause,
        })
    }

    fn of_table(
        mut table: Table,
        format: Format,
        is_guessed: bool,
        fields: Fields,
    ) -> Result<Self, RunError> {
        let mut list = List::new(Items::Claims);
        match format.layout() {
            Some(layout) => table = table.read_as(layout, &fields.columns())?,
            None => {
                for line in table.rows()? {
                    line?.text.iter().for_each(|text| list.observe(text));
                }
            }
        }
        let source = Source {
            sha256: sha256(&table)?,
            rows: 0,
            format,
            fields,
        };
        let mut input = Self {
            table,
            list,
            is_guessed,
            source,
        };
        let rows = |input: &Self| input.check_header().and_then(|()| input.survey());
        input.source.rows = match rows(&input) {
            // Only as a last resort, since data sets also have prose under that name.
            Err(RunError::NoColumn { .. } | RunError::NoUsableRow { .. })
                if input.has_only_claim_field()? =>
            {
                input.source.fields.expression = Some(CLAIM.into());
                rows(&input)?
            }
            rows => rows?,
        };
        Ok(input)
    }

    fn of_folder(path: &Path, fields: Fields, challenges: Option<&Path>) -> Result<Self, RunError> {
        let (file, rows) = folder::spool(path, &fields, challenges)?;
        let table = Table::of(file, path);
        Ok(Self {
            source: Source {
                sha256: sha256(&table)?,
                rows,
                format: Format::Folder,
                fields,
            },
            table,
            list: List::new(Items::Claims),
            is_guessed: false,
        })
    }

    /// What parts the cells, if the input is CSV.
    pub(crate) fn separator(&self) -> Option<u8> {
        self.table.separator()
    }

    /// From the start. Only one such reading may be under way.
    pub(super) fn tasks(&self) -> Result<impl Iterator<Item = Result<Task, RunError>>, RunError> {
        Ok(self.table.rows()?.map(|line| Ok(self.task(line?))))
    }

    /// Each call would add a row to such an input, which would then never end.
    pub(super) fn check_is_not(&self, ledger: &Path) -> Result<(), RunError> {
        let input = self.table.bytes().and_then(fs::File::metadata);
        match (input, fs::metadata(ledger)) {
            (Ok(input), Ok(ledger)) if same_file(&input, &ledger) => {
                Err(RunError::InputIsLedger(self.table.name().into()))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_unchanged(&self) -> Result<(), RunError> {
        match sha256(&self.table)? == self.source.sha256 {
            true => Ok(()),
            false => Err(RunError::InputChanged(self.table.name().into())),
        }
    }

    fn task(&self, line: Line) -> Task {
        let fields = &self.source.fields;
        let claim = |text: String| {
            let claim = self.list.item(&text)?;
            if self.is_guessed && claim.contains('\t') {
                return Err(LineError::Tab);
            }
            Ok(Call::Claim {
                expression: claim.into(),
                context: None,
            })
        };
        let bare = |call| Task {
            line: line.number,
            id: None,
            problem: None,
            call,
            fields: Carried::new(),
        };
        let row = match self.source.format {
            Format::Lines => return bare(line.text.and_then(claim)),
            Format::Folder => return folder::task(&line),
            Format::Jsonl | Format::Json | Format::Csv | Format::Parquet => match line.json() {
                Ok(row) => row,
                Err(error) => return bare(Err(error)),
            },
        };
        let call = fields.call_in(&row);
        let is_sample = !matches!(call, Ok(Call::Claim { .. }));
        Task {
            line: line.number,
            id: fields.id_in(&row),
            problem: fields.problem_in(&row).filter(|_| is_sample),
            fields: fields.others_in(&line, &row, call.as_ref().ok()),
            call,
        }
    }

    /// Some row has a `claim`, and neither a flag nor a row says what else is to be checked.
    fn has_only_claim_field(&self) -> Result<bool, RunError> {
        if self.source.fields.names_a_call() || self.source.format == Format::Lines {
            return Ok(false);
        }
        let mut has_claim = false;
        for line in self.table.rows()? {
            let Ok(row) = line?.json() else { continue };
            let has = |name| named(&row, name) != Ok(None);
            if has("expression") || has("statement") {
                return Ok(false);
            }
            has_claim |= has(CLAIM);
        }
        Ok(has_claim)
    }

    /// Under a title, or with no header, every row would be bad for a cause that is not its own.
    fn check_header(&self) -> Result<(), RunError> {
        let Some(header) = self.table.header()? else {
            return Ok(());
        };
        let row = Value::from_iter(header.iter().map(|name| (name, "")));
        let columns = self.source.fields.columns();
        let is_there = |name: &&str| name.starts_with('/') || named(&row, name) != Ok(None);
        if columns.iter().any(is_there) {
            return Ok(());
        }
        let found = header.iter().take(20).map(|name| format!("`{name:.40}`"));
        Err(RunError::NoColumn {
            path: self.table.name().into(),
            found: found.collect::<Vec<_>>().join(", "),
        })
    }

    /// Counts the rows. A mistyped field name would otherwise spoil a whole run without a word.
    fn survey(&self) -> Result<u64, RunError> {
        let (mut rows, mut has_call, mut first_fault) = (0, false, None);
        let mut unused = self.source.fields.given();
        for line in self.table.rows()? {
            let line = line?;
            rows += 1;
            // In an array with an object on each line, the last one would pass for a row.
            if rows == 1 && self.source.format == Format::Jsonl && line.text.as_deref() == Ok("[") {
                first_fault = Some((line.number, LineError::Array));
                break;
            }
            if !unused.is_empty()
                && let Ok(row) = line.json()
            {
                unused.retain(|name| named(&row, name) == Ok(None));
            }
            if !has_call {
                let Task { line, call, .. } = self.task(line);
                has_call = call.is_ok();
                first_fault = first_fault.or(call.err().map(|cause| (line, cause)));
            }
        }
        let path = self.table.name().to_owned();
        match (has_call, first_fault, unused.first()) {
            (false, None, _) => Err(RunError::NoRows(path)),
            (false, Some((line, cause)), _) => Err(RunError::NoUsableRow { path, line, cause }),
            (true, _, Some(field)) => {
                let field = field.to_string();
                Err(RunError::UnusedField { path, field })
            }
            (true, _, None) => Ok(rows),
        }
    }
}

fn sha256(table: &Table) -> Result<String, RunError> {
    let hash = || -> io::Result<_> {
        let mut file = table.bytes()?;
        let (mut hasher, mut chunk) = (Sha256::new(), vec![0; 1 << 16]);
        while let length @ 1.. = file.read(&mut chunk)? {
            hasher.update(&chunk[..length]);
        }
        Ok(hex::encode(hasher.finalize()))
    };
    hash().map_err(RunError::reading(table.name()))
}
