//! `relaciones/`: the fields that each relation is declared to have.

use std::collections::BTreeMap;

use super::{Part, Snapshot};
use crate::data::Value;
use crate::language::{Cursor, Notation, Place, SyntaxError, lines};
use crate::{Code, Error};

#[derive(Debug, Default)]
pub(crate) struct Fields {
    /// Those of every row, in their order.
    pub(crate) common: Vec<String>,
    pub(crate) of_variants: Vec<String>,
}

type Declaration = Result<(String, Fields), SyntaxError>;

pub(crate) fn declared_fields(snapshot: &Snapshot) -> Result<BTreeMap<String, Fields>, Error> {
    let mut relations = BTreeMap::new();
    for file in snapshot.files(Part::Relations) {
        let (name, fields) = match file.notation() {
            Notation::Text => file.parse(Code::InvalidProject, from_text)?,
            Notation::Json => file.parse(Code::InvalidProject, from_json)?,
        };
        let cause = format!("the relation `{name}` is declared twice");
        if relations.insert(name, fields).is_some() {
            return Err(Code::InvalidProject.in_file(&file.name, cause));
        }
    }
    Ok(relations)
}

fn from_text(text: &str) -> Declaration {
    let mut lines = lines(text);
    let header = lines.next();
    let mut header = header.ok_or_else(|| Place::default().error("the file is empty"))?;
    let place = header.place();
    header.expect("relacion")?;
    let relation = header.word("the relation's name")?;
    header.expect(":")?;
    let (mut fields, mut in_variants) = (Fields::default(), false);
    while let Some(mut line) = lines.next() {
        let start = line.place();
        let name = line.word("a field")?;
        match (name, line.eat(":")) {
            ("alcance", false) => {
                line.json("a text in double quotes")?;
                return match lines.next() {
                    Some(extra) => Err(extra.place().error("nothing may follow `alcance`")),
                    None => Ok((relation.into(), fields)),
                };
            }
            ("variantes", false) => in_variants = line.expect("por").map(|()| true)?,
            (_, false) => return Err(line.expected("`:`")),
            (_, true) if in_variants && line.is_at_end() => {}
            (_, true) if in_variants => fields.of_variants.push(typed(name, line)?),
            (_, true) if fields.common.iter().any(|field| field == name) => {
                return Err(start.error(format_args!("`{name}` is declared twice")));
            }
            (_, true) => fields.common.push(typed(name, line)?),
        }
    }
    Err(place.error("the relation has no `alcance`"))
}

/// The field's name, once its type is checked. A number has a unit, and nothing else does.
fn typed(name: &str, mut line: Cursor) -> Result<String, SyntaxError> {
    if line.eat("texto") || line.eat("booleano") {
        line.end()?;
    } else if !line.eat("entero") && !line.eat("flotante") {
        return Err(line.expected("`entero`, `flotante`, `texto` or `booleano`"));
    } else if line.is_at_end() {
        return Err(line.expected("a unit, or `sin_unidad`"));
    }
    Ok(name.into())
}

fn from_json(text: &str) -> Declaration {
    fn collect(node: &Value, names: &mut Vec<String>) {
        match node.as_node() {
            Some(("campo", [Value::Text(name), ..])) => names.push(name.to_string()),
            Some((_, nodes)) => nodes.iter().for_each(|node| collect(node, names)),
            None => {}
        }
    }
    let form: Value = serde_json::from_str(text)?;
    let Some(("relacion", [Value::Text(name), common, others @ ..])) = form.as_node() else {
        return Err(Place::default().error("expected [\"relacion\", name, fields, …]"));
    };
    let mut fields = Fields::default();
    collect(common, &mut fields.common);
    (others.iter()).for_each(|node| collect(node, &mut fields.of_variants));
    Ok((name.to_string(), fields))
}
