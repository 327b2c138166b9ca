//! Named relations, read from JSON without copying their text.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::Relation;

#[derive(Debug, Default)]
pub(crate) struct Evidence<'a>(BTreeMap<String, Relation<'a>>);

impl<'a> Evidence<'a> {
    pub(crate) fn get(&self, name: &str) -> Option<&Relation<'a>> {
        self.0.get(name)
    }

    /// In the order of their names.
    pub(crate) fn relations(&self) -> impl Iterator<Item = (&String, &Relation<'a>)> {
        self.0.iter()
    }

    pub(crate) fn insert(&mut self, name: &str, relation: Relation<'a>) -> Result<(), String> {
        match self.0.insert(name.into(), relation) {
            None => Ok(()),
            Some(_) => Err(format!("the relation `{name:.60}` is given twice")),
        }
    }
}

impl JsonSchema for Evidence<'_> {
    fn schema_name() -> Cow<'static, str> {
        "Evidence".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let relation = json_schema!({"type": "array", "items": {"type": "object"}});
        json_schema!({"type": "object", "additionalProperties": relation})
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Evidence<'a> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Evidence::default())
    }
}

impl<'de> Visitor<'de> for Evidence<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with a list of rows for each relation")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut relations: A) -> Result<Self, A::Error> {
        while let Some((name, Rows(relation))) = relations.next_entry::<String, _>()? {
            self.insert(&name, relation).map_err(Error::custom)?;
        }
        Ok(self)
    }
}

struct Rows<'a>(Relation<'a>);

impl<'de> Deserialize<'de> for Rows<'de> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_seq(Rows(Relation::default()))
    }
}

impl<'de> Visitor<'de> for Rows<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Self, A::Error> {
        while rows.next_element_seed(NextRow(&mut self.0))?.is_some() {}
        Ok(self)
    }
}

/// Reads a row straight into its relation.
struct NextRow<'a, 'de>(&'a mut Relation<'de>);

#[derive(Deserialize)]
#[serde(transparent)]
struct FieldName<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> DeserializeSeed<'de> for NextRow<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for NextRow<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a row, which is an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some((FieldName(name), cell)) = fields.next_entry()? {
            self.0.push_field(&name, cell);
        }
        self.0.end_row().map_err(Error::custom)
    }

    /// `["clave", [fields]]` may stand before the first row.
    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        let is_first = self.0.is_empty() && self.0.key.is_empty();
        match <(String, Vec<String>)>::deserialize(SeqAccessDeserializer::new(items)) {
            Ok((word, key)) if is_first && word == "clave" => self.0.key = key,
            _ => return Err(Error::invalid_type(Unexpected::Seq, &self)),
        }
        Ok(())
    }
}
