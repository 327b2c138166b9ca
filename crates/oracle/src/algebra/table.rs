//! Rows on their way through a pipeline. Each is one row of every relation joined so far.

use super::Fault;
use crate::data::{Relation, Row, Value};

type Aliased<'a> = (&'a str, &'a Relation<'a>);

pub(super) struct Table<'a> {
    /// Never empty.
    sources: Vec<Aliased<'a>>,
    /// For each row, its place in each source.
    places: Vec<usize>,
}

/// The rows that an expression can name.
pub(super) struct Scope<'a, 'b> {
    sources: &'b [Aliased<'a>],
    places: &'b [usize],
    outer: Option<&'b Scope<'a, 'b>>,
}

impl<'a> Table<'a> {
    pub(super) fn new(alias: &'a str, relation: &'a Relation<'a>) -> Self {
        Self {
            sources: vec![(alias, relation)],
            places: (0..relation.len()).collect(),
        }
    }

    /// A table with no rows yet, for pairs of rows from these two.
    pub(super) fn for_pairs(left: &Self, right: &Self) -> Self {
        Self {
            sources: [&left.sources[..], &right.sources[..]].concat(),
            places: Vec::new(),
        }
    }

    pub(super) fn push_pair(&mut self, left: &Scope, right: &Scope) {
        self.places.extend(left.places.iter().chain(right.places));
    }

    pub(super) fn len(&self) -> usize {
        self.places.len() / self.sources.len()
    }

    pub(super) fn aliases(&self) -> impl Iterator<Item = &'a str> {
        self.sources.iter().map(|(alias, _)| *alias)
    }

    pub(super) fn has(&self, alias: &str) -> bool {
        self.aliases().any(|own| own == alias)
    }

    pub(super) fn row(&self, index: usize) -> Scope<'a, '_> {
        let width = self.sources.len();
        Scope {
            sources: &self.sources,
            places: &self.places[index * width..][..width],
            outer: None,
        }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Scope<'a, '_>> {
        (0..self.len()).map(|index| self.row(index))
    }

    pub(super) fn filter(
        &self,
        mut keeps: impl FnMut(&Scope<'a, '_>) -> Result<bool, Fault>,
    ) -> Result<Self, Fault> {
        let mut places = Vec::new();
        for row in self.rows() {
            if keeps(&row)? {
                places.extend(row.places);
            }
        }
        let sources = self.sources.clone();
        Ok(Self { sources, places })
    }
}

impl<'a, 'b> Scope<'a, 'b> {
    pub(super) const EMPTY: Self = Self {
        sources: &[],
        places: &[],
        outer: None,
    };

    pub(super) fn within(self, outer: &'b Self) -> Self {
        let outer = Some(outer);
        Self { outer, ..self }
    }

    pub(super) fn row(&self, alias: &str) -> Option<Row<'a>> {
        match self.sources.iter().position(|(own, _)| *own == alias) {
            Some(source) => Some(self.sources[source].1.row(self.places[source])),
            None => self.outer?.row(alias),
        }
    }

    pub(super) fn to_witness(&self) -> Value<'static> {
        let rows = self.sources.iter().zip(self.places);
        let rows =
            rows.map(|((alias, rows), place)| ((*alias).into(), rows.row(*place).to_object()));
        Value::Object(rows.collect())
    }
}
