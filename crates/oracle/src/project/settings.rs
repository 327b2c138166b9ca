//! `oracle.json`.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use super::{Part, Snapshot};
use crate::language::{SYNTAX, Version};
use crate::{Code, Error};

const SCHEMA: &str = "oracle.proyecto/v1";
const ALGEBRA: Version = Version(1, 0);

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    #[serde(rename = "esquema")]
    schema: String,
    algebra: Option<String>,
    #[serde(rename = "sintaxis")]
    syntax: Option<String>,
    #[serde(rename = "catalogo_base")]
    pub(super) inherits_base: bool,
    #[serde(rename = "perfiles")]
    pub(super) profiles: Vec<String>,
    #[serde(rename = "bibliotecas")]
    pub(super) libraries: Vec<String>,
    #[serde(rename = "sombra")]
    pub(super) shadows: BTreeMap<String, Shadow>,
    #[serde(flatten)]
    pub(super) unknown: BTreeMap<String, IgnoredAny>,
}

/// A known failure that the project tolerates, up to a bound if it gives one.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Shadow {
    #[serde(rename = "desde")]
    pub(crate) since: String,
    #[serde(rename = "porque")]
    pub(crate) reason: String,
    #[serde(rename = "cota", deserialize_with = "not_null")]
    pub(crate) bound: Option<u64>,
    /// Collecting these also keeps serde from taking a list for a shadow.
    #[serde(flatten)]
    unknown: BTreeMap<String, IgnoredAny>,
}

impl Shadow {
    /// A field that may have been meant as the missing `cota`.
    pub(crate) fn possible_misspelling(&self) -> Option<&String> {
        self.unknown.keys().next().filter(|_| self.bound.is_none())
    }
}

/// A null bound is likelier a slip than a wish to forgive without limit.
fn not_null<'de, D: Deserializer<'de>>(json: D) -> Result<Option<u64>, D::Error> {
    u64::deserialize(json).map(Some)
}

impl Settings {
    pub(super) fn of(snapshot: &Snapshot) -> Result<Self, Error> {
        match snapshot.files(Part::Settings).next() {
            Some(file) => file.parse(Code::InvalidProject, Self::parse),
            None => Ok(Self::default()),
        }
    }

    fn parse(text: &str) -> Result<Self, String> {
        let settings: Self = serde_json::from_str(text).map_err(|error| error.to_string())?;
        if settings.schema != SCHEMA {
            return Err(format!("`esquema` must be \"{SCHEMA}\""));
        }
        for (name, wanted, ours) in [
            ("algebra", &settings.algebra, ALGEBRA),
            ("sintaxis", &settings.syntax, SYNTAX),
        ] {
            if let Some(wanted) = wanted.as_ref().filter(|wanted| !ours.satisfies(wanted)) {
                return Err(format!("`{name}` is {wanted}, but this program has {ours}"));
            }
        }
        Ok(settings)
    }
}
