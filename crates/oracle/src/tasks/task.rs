//! A `TAREA.md`: a title, a list of fields, and a body.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::language::is_measure_id;

const CLOSES_WITH: &str = "CIERRA CON";
/// The length of `YYYYMMDD-HHMMSS`.
const STAMP_LENGTH: usize = 15;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub(crate) enum Status {
    #[serde(rename = "ABIERTA")]
    Open,
    #[serde(rename = "CERRADA")]
    Closed,
}

impl Status {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Open => "ABIERTA",
            Self::Closed => "CERRADA",
        }
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub(super) struct Task {
    pub(super) id: String,
    #[serde(rename = "titulo")]
    pub(super) title: String,
    #[serde(rename = "estado")]
    pub(super) status: Status,
    #[serde(rename = "prioridad")]
    pub(super) priority: i64,
    #[serde(rename = "etiquetas")]
    pub(super) tags: Vec<String>,
    /// The measures that must be green for it to close.
    #[serde(rename = "cierra_con")]
    pub(super) closes_with: Vec<String>,
    #[serde(rename = "campos_adicionales")]
    other_fields: BTreeMap<String, String>,
    #[serde(rename = "cuerpo", skip_serializing_if = "Option::is_none")]
    body: Option<String>,
    #[serde(rename = "ruta")]
    path: String,
    #[serde(skip)]
    pub(super) sha256: String,
}

/// What follows the date and time, if this is a task's id.
pub(super) fn slug(id: &str) -> Option<&str> {
    let (stamp, rest) = id.split_at_checked(STAMP_LENGTH)?;
    let fits = |(place, c): (usize, char)| {
        if place == 8 {
            c == '-'
        } else {
            c.is_ascii_digit()
        }
    };
    let is_allowed = |c| matches!(c, 'a'..='z' | '0'..='9' | '_' | '-');
    let slug = if rest.is_empty() {
        rest
    } else {
        rest.strip_prefix('-')?
    };
    (stamp.char_indices().all(fits) && slug.chars().all(is_allowed)).then_some(slug)
}

pub(super) fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!malformed).then(|| text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// `- NAME: value`, where the name is one word.
fn field(line: &str) -> Option<(&str, &str)> {
    let item = line.trim_start().strip_prefix(['-', '*'])?;
    let (name, value) = item.strip_prefix(char::is_whitespace)?.split_once(':')?;
    let name = name.trim();
    let is_word = (name.chars()).all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
    if (name.to_ascii_uppercase().split_whitespace()).eq(CLOSES_WITH.split(' ')) {
        return Some((CLOSES_WITH, value.trim()));
    }
    (is_word && !name.is_empty()).then(|| (name, value.trim()))
}

impl Task {
    pub(super) fn parse(id: &str, path: String, bytes: &[u8]) -> Result<Self, String> {
        let text = decode(bytes).ok_or("it is not UTF-8")?;
        let (heading, rest) = (text.trim_start().split_once('\n')).unwrap_or((&text, ""));
        let title = heading
            .strip_prefix('#')
            .filter(|it| it.starts_with(char::is_whitespace));
        let title = title.map(str::trim).filter(|title| !title.is_empty());
        let title = title.ok_or("it must start with `# Title`")?;

        let mut lines = rest.trim_start().lines().peekable();
        let (mut fields, mut seen) = (BTreeMap::new(), BTreeSet::new());
        while let Some((name, value)) = lines.peek().and_then(|line| field(line)) {
            if !seen.insert(name.to_uppercase()) {
                return Err(format!("it has {name} twice"));
            }
            fields.insert(name.to_owned(), value.to_owned());
            lines.next();
        }
        let mut take = |wanted: &str| {
            let mut found = fields.extract_if(.., |name, _| name.eq_ignore_ascii_case(wanted));
            found.next().map(|(_, value)| value).unwrap_or_default()
        };
        let status = take("ESTADO");
        let mut statuses = [Status::Open, Status::Closed].into_iter();
        let status = statuses.find(|it| it.name().eq_ignore_ascii_case(&status));
        let tags = take("ETIQUETAS");
        let tags = tags.split(',').map(str::trim).filter(|tag| !tag.is_empty());
        Ok(Self {
            id: id.into(),
            title: title.into(),
            status: status.ok_or("it needs `- ESTADO: ABIERTA` or `CERRADA` below the title")?,
            priority: (take("PRIORIDAD").parse())
                .map_err(|_| "it needs `- PRIORIDAD:` and a whole number below the title")?,
            tags: tags.map(String::from).collect(),
            closes_with: measure_ids(&take(CLOSES_WITH))?,
            other_fields: fields,
            body: Some(lines.collect::<Vec<_>>().join("\n").trim().into()),
            path,
            sha256: hex::encode(Sha256::digest(bytes)),
        })
    }

    pub(super) fn without_body(&self) -> Self {
        Self {
            body: None,
            ..self.clone()
        }
    }
}

fn measure_ids(list: &str) -> Result<Vec<String>, String> {
    let mut ids = Vec::new();
    for id in list.split(',').map(str::trim).filter(|_| !list.is_empty()) {
        if !is_measure_id(id) {
            return Err(format!("`{id:.60}` in {CLOSES_WITH} is not a measure's id"));
        }
        if !ids.iter().any(|earlier| earlier == id) {
            ids.push(id.to_owned());
        }
    }
    Ok(ids)
}
