//! A bag of rows. Rows with the same fields mostly share one list of their names.

use std::collections::HashSet;

use super::Value;

/// How far back a row looks for a shape to share: enough for four optional fields.
const RECENT_SHAPES: usize = 16;

#[derive(Debug, thiserror::Error)]
#[error("a row has the field `{0:.60}` twice")]
pub(crate) struct RepeatedField(String);

#[derive(Debug, Default)]
pub(crate) struct Relation<'a> {
    shapes: Vec<Vec<String>>,
    /// For each row, its shape and its first cell.
    rows: Vec<(usize, usize)>,
    cells: Vec<Value<'a>>,
    /// The first cell of the row being added.
    open_row: usize,
    /// A shape that begins with that row's fields. Between rows, it is the last row's.
    open_shape: usize,
    /// That row's fields, once no recent shape begins with them.
    new_shape: Option<Vec<String>>,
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
        match &mut self.new_shape {
            Some(names) => names.push(name.into()),
            None => self.choose_shape(Some(name)),
        }
        self.cells.push(cell);
    }

    /// The same, where the row so far and this field are known to be as in the last row.
    pub(super) fn push_usual_field(&mut self, cell: Value<'a>) {
        self.cells.push(cell);
    }

    pub(crate) fn end_row(&mut self) -> Result<(), RepeatedField> {
        if self.new_shape.is_none() {
            self.choose_shape(None);
        }
        if let Some(names) = self.new_shape.take() {
            let mut seen = HashSet::new();
            if let Some(name) = names.iter().find(|name| !seen.insert(*name)) {
                return Err(RepeatedField(name.clone()));
            }
            self.open_shape = self.shapes.len();
            self.shapes.push(names);
        }
        self.close_row();
        Ok(())
    }

    /// One with the open row's fields so far and then `next`, or then no more.
    fn choose_shape(&mut self, next: Option<&str>) {
        let width = self.cells.len() - self.open_row;
        let goes_on = |names: &[String]| names.get(width).map(String::as_str) == next;
        let so_far = match self.shapes.get(self.open_shape) {
            Some(names) if goes_on(names) => return,
            Some(names) => &names[..width],
            None => &[],
        };
        let mut recent = self.shapes.iter().enumerate().rev().take(RECENT_SHAPES);
        match recent.find(|(_, names)| goes_on(names) && names.starts_with(so_far)) {
            Some((shape, _)) => self.open_shape = shape,
            None => {
                let names = so_far.iter().map(String::as_str).chain(next);
                self.new_shape = Some(names.map(String::from).collect());
            }
        }
    }

    fn close_row(&mut self) {
        self.rows.push((self.open_shape, self.open_row));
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

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Rows of up to `widest` of the `fields`, each checked to read back as it was added.
    fn random_rows(fields: &mut [&str], widest: usize) -> Relation<'static> {
        let mut random = Rng::with_seed(10);
        let (mut relation, mut expected) = (Relation::default(), Vec::new());
        for _ in 0..2000 {
            random.shuffle(fields);
            let names = fields[..random.usize(..=widest)].iter();
            let row = Vec::from_iter(names.map(|it| (it.to_string(), Value::Int(random.i64(..)))));
            for (name, cell) in &row {
                relation.push_field(name, cell.clone());
            }
            relation.end_row().unwrap();
            expected.push(format!("{row:?}"));
        }
        let rows = relation.rows();
        let rows = rows.map(|row| format!("{:?}", Vec::from_iter(row.fields())));
        assert_eq!(Vec::from_iter(rows), expected);
        relation
    }

    #[test]
    fn rows_keep_their_own_fields_and_share_recent_shapes() {
        assert_eq!(random_rows(&mut ["a", "b", "c"], 2).shapes.len(), 10);
        assert!(random_rows(&mut ["a", "b", "c", "d"], 4).shapes.len() > RECENT_SHAPES);
    }
}
