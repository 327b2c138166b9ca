//! A `.caso` file: fields, some with an indented block below them.

use std::collections::BTreeMap;

use super::{Case, checked_id, expected, one_of, tables};
use crate::language::{Cursor, Place, SyntaxError, lines};

const REQUIRED: [&str; 9] = [
    "fecha",
    "origen",
    "titulo",
    "etiqueta",
    "sintoma",
    "como_se_detecto",
    "medida",
    "evidencia",
    "leccion",
];
const OPTIONAL: [&str; 6] = [
    "procedencia",
    "espera",
    "estado_sin_medida",
    "sin_medida_todavia",
    "resuelto",
    "limite_humano",
];
const PROVENANCES: [&str; 3] = ["construida", "generada", "observada"];
const FINDERS: [&str; 5] = [
    "accidente",
    "herramienta_ajena",
    "mutacion",
    "observacion",
    "persona",
];

struct Field<'a> {
    /// What follows the colon.
    value: Cursor<'a>,
    block: Vec<Cursor<'a>>,
}

impl Field<'_> {
    fn word(&self) -> &str {
        let rest = self.value.rest();
        rest.split_once('#').map_or(rest, |it| it.0).trim_end()
    }
}

pub(super) fn case(text: &str) -> Result<Case<'_>, SyntaxError> {
    let mut lines = lines(text);
    let header = lines.next();
    let mut header = header.ok_or_else(|| Place::default().error("the file is empty"))?;
    header.expect("caso")?;
    let place = header.place();
    let id = checked_id(header.word("the case's id")?, place)?;
    header.expect(":")?;
    header.end()?;

    let fields = fields(lines)?;
    if let Some(name) = REQUIRED.iter().find(|name| !fields.contains_key(*name)) {
        return Err(place.error(format_args!("the case has no `{name}`")));
    }
    for (name, words) in [
        ("procedencia", &PROVENANCES[..]),
        ("como_se_detecto", &FINDERS),
    ] {
        if let Some(field) = fields.get(name) {
            one_of(field.word(), words, field.value.place())?;
        }
    }
    let (label, evidence) = (&fields["etiqueta"], &fields["evidencia"]);
    let expects = fields.get("espera").map(Field::word);
    evidence.value.end()?;
    if evidence.block.is_empty() {
        return Err(evidence.value.expected("a relation on the next line"));
    }
    let mut measure = fields["medida"].value;
    let measure_id = measure.word("a measure's id, or `null`")?;
    measure.end()?;
    Ok(Case {
        id,
        measure: (measure_id != "null").then(|| measure_id.into()),
        expected: expected(label.word(), expects, label.value.place())?,
        evidence: tables::evidence(&evidence.block)?,
    })
}

fn fields<'a>(
    lines: impl Iterator<Item = Cursor<'a>>,
) -> Result<BTreeMap<&'a str, Field<'a>>, SyntaxError> {
    let mut lines = lines.peekable();
    let mut fields = BTreeMap::new();
    while let Some(start) = lines.next() {
        let mut value = start;
        let name = value.name("a field of the case")?;
        value.expect(":")?;
        // A field with a value has no block, so a line after it may be indented in any way.
        let is_inside =
            |line: &Cursor| value.is_at_end() && line.indentation() > start.indentation();
        let block = std::iter::from_fn(|| lines.next_if(is_inside)).collect();
        let is_known = REQUIRED.contains(&name) || OPTIONAL.contains(&name);
        if !is_known || fields.insert(name, Field { value, block }).is_some() {
            return Err((start.place()).error(format_args!("`{name}` is unknown or repeated")));
        }
    }
    Ok(fields)
}
