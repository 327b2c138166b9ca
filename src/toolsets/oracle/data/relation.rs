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
    /// The first cell of the row being added, and its fields once they depart from the last row's.
    open_row: usize,
    open_shape: Option<Vec<String>>,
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
        self.cells.extend(cells);
        self.close_row();
    }

    /// Adds a cell to the row that [`Self::end_row`] will end.
    pub(crate) fn push_field(&mut self, name: &str, cell: Value<'a>) {
        let place = self.cells.len() - self.open_row;
        let last = self.shapes.last().map_or(&[][..], Vec::as_slice);
        match &mut self.open_shape {
            Some(names) => names.push(name.into()),
            None if last.get(place).is_some_and(|expected| expected == name) => {}
            None => self.open_shape = Some([&last[..place], &[name.into()]].concat()),
        }
        self.cells.push(cell);
    }

    /// The same, where the row so far and this field are known to be as in the last row.
    pub(super) fn push_usual_field(&mut self, cell: Value<'a>) {
        self.cells.push(cell);
    }

    pub(crate) fn end_row(&mut self) -> Result<(), RepeatedField> {
        let width = self.cells.len() - self.open_row;
        let shape = self.open_shape.take().or_else(|| match self.shapes.last() {
            Some(last) => (width < last.len()).then(|| last[..width].to_vec()),
            None => Some(Vec::new()),
        });
        if let Some(names) = shape {
            let mut seen = HashSet::new();
            if let Some(name) = names.iter().find(|name| !seen.insert(*name)) {
                return Err(RepeatedField(name.clone()));
            }
            self.shapes.push(names);
        }
        self.close_row();
        Ok(())
    }

    fn close_row(&mut self) {
        self.rows.push((self.shapes.len() - 1, self.open_row));
        self.open_row = self.cells.len();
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
