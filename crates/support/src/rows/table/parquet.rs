//! Parquet, through the library's reader of records, which needs no Arrow.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::panic::{self, AssertUnwindSafe};

use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::{Field, Row};
use serde::{Serialize, Serializer};

use super::error::Unreadable;
use crate::packed::check_growth;

/// The values of a column that are decoded at once. Each may be a whole Lean file.
const BATCH_VALUES: usize = 64;

/// A copy with a row on each line.
pub(super) fn to_lines(file: &File) -> io::Result<File> {
    // The library panics on some damage, and on types that it lacks. No other thread runs yet.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let copied = panic::catch_unwind(AssertUnwindSafe(|| copy(file)));
    panic::set_hook(hook);
    copied.unwrap_or_else(|words| {
        let words = words.downcast::<String>();
        let words = words.map_or_else(|_| "its parts do not agree".into(), |words| *words);
        Err(Unreadable::Parquet(words).into())
    })
}

fn copy(file: &File) -> io::Result<File> {
    let unread = |error: ParquetError| Unreadable::Parquet(error.to_string());
    let size = file.metadata()?.len();
    let reader = SerializedFileReader::new(file.try_clone()?).map_err(unread)?;
    // A page is unpacked whole, before any of its rows can be counted.
    for group in reader.metadata().row_groups() {
        check_growth(size, group.total_byte_size().unsigned_abs())?;
    }
    let (mut copy, mut written) = (BufWriter::new(tempfile::tempfile()?), 0);
    let rows = reader.get_row_iter(None).map_err(unread)?;
    for row in rows.with_batch_size(BATCH_VALUES) {
        let line = serde_json::to_string(&Json(&row.map_err(unread)?))?;
        written += line.len() as u64 + 1;
        check_growth(size, written)?;
        writeln!(copy, "{line}")?;
    }
    Ok(copy.into_inner()?)
}

/// The library's own JSON sorts the columns, and makes 0.699999988 of a single-precision 0.7.
struct Json<'a, T>(&'a T);

impl Serialize for Json<'_, Row> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map((self.0.get_column_iter()).map(|(name, field)| (name, Json(field))))
    }
}

impl Serialize for Json<'_, Field> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Field::Null => out.serialize_none(),
            Field::Bool(value) => value.serialize(out),
            Field::Byte(number) => number.serialize(out),
            Field::Short(number) => number.serialize(out),
            Field::Int(number) => number.serialize(out),
            Field::Long(number) => number.serialize(out),
            Field::UByte(number) => number.serialize(out),
            Field::UShort(number) => number.serialize(out),
            Field::UInt(number) => number.serialize(out),
            Field::ULong(number) => number.serialize(out),
            Field::Float16(number) => number.to_f32().serialize(out),
            Field::Float(number) => number.serialize(out),
            Field::Double(number) => number.serialize(out),
            Field::Str(text) => text.serialize(out),
            Field::Bytes(bytes) => match bytes.as_utf8() {
                Ok(text) => text.serialize(out),
                // Not null, which would pass for a row with no context.
                Err(_) => out.collect_map([("bytes", bytes.len())]),
            },
            Field::Group(row) => Json(row).serialize(out),
            Field::ListInternal(list) => out.collect_seq(list.elements().iter().map(Json)),
            Field::MapInternal(map) => {
                let name = |key: &Field| match key {
                    Field::Str(text) => text.clone(),
                    other => other.to_string(),
                };
                out.collect_map((map.entries().iter()).map(|(key, value)| (name(key), Json(value))))
            }
            Field::Decimal(_)
            | Field::Date(_)
            | Field::TimeMillis(_)
            | Field::TimeMicros(_)
            | Field::TimestampMillis(_)
            | Field::TimestampMicros(_) => out.collect_str(self.0),
        }
    }
}
