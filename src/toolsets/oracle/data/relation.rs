//! A bag of rows. Consecutive rows with the same fields share one list of their names.

use std::collections::HashSet;

use super::Value;

#[derive(Debug, thiserror::Error)]
#[error("a row has the field `{0:.60}` twice")]
pub(crate) struct RepeatedField(String);

#[derive(Debug, Default)]
pub(crate) struct Relation<'a> {
    shapes: Vec<Vec<String>>,
    /// For each row, its shape and its first cell.
    rows: Vec<(usize, usize)>,
    cells: Vec<Value<'a>>,
    /// The fields that are declared to tell the rows apart, if any.
    pub(crate) key: Vec<String>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) names: &'a [String],
    pub(crate) cells: &'a [Value<'a>],
}

impl<'a> Relation<'a> {
    /// For computed rows, which all have these distinct fields.
    pub(crate) fn with_fields(names: Vec<String>) -> Self {
        Self {
            shapes: vec![names],
            ..Self::default()
        }
    }

    /// Adds a row with the fields of the one before.
    pub(crate) fn push_cells(&mut self, cells: impl IntoIterator<Item = Value<'a>>) {
        self.rows.push((self.shapes.len() - 1, self.cells.len()));
        self.cells.extend(cells);
    }

    /// Takes one cell for each name.
    pub(crate) fn push(
        &mut self,
        names: &[impl AsRef<str>],
        cells: impl IntoIterator<Item = Value<'a>>,
    ) -> Result<(), RepeatedField> {
        let names = names.iter().map(AsRef::as_ref);
        let last = self.shapes.last();
        if !last.is_some_and(|last| last.iter().eq(names.clone())) {
            let mut seen = HashSet::new();
            if let Some(name) = names.clone().find(|name| !seen.insert(*name)) {
                return Err(RepeatedField(name.into()));
            }
            self.shapes.push(names.map(String::from).collect());
        }
        self.push_cells(cells);
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(crate) fn row(&self, index: usize) -> Row<'_> {
        let (shape, start) = self.rows[index];
        let names = &self.shapes[shape];
        let cells = &self.cells[start..start + names.len()];
        Row { names, cells }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.len()).map(|index| self.row(index))
    }
}

impl<'a> Row<'a> {
    pub(crate) fn get(self, field: &str) -> &'a Value<'a> {
        let place = self.names.iter().position(|name| name == field);
        place.map_or(&Value::Null, |place| &self.cells[place])
    }

    pub(crate) fn fields(self) -> impl Iterator<Item = (&'a String, &'a Value<'a>)> {
        self.names.iter().zip(self.cells)
    }

    pub(crate) fn to_object(self) -> Value<'static> {
        let fields = self.fields();
        let fields = fields.map(|(name, cell)| (name.clone(), cell.clone().into_owned()));
        Value::Object(fields.collect())
    }
}
