//! The evidence of a case: for each relation, a heading and then its rows.

use crate::Evidence;
use crate::data::{Relation, Value};
use crate::language::{Cursor, SyntaxError};

/// What ends a relation's name. A row has one of the first three before any colon.
const AFTER_RELATION: &str = "\"[{#,:";

pub(super) fn evidence(mut lines: &[Cursor]) -> Result<Evidence<'static>, SyntaxError> {
    let mut evidence = Evidence::default();
    while let Some(&(mut heading)) = lines.split_off_first() {
        let place = heading.place();
        let name = heading.label("a relation", AFTER_RELATION)?;
        heading.expect(":")?;
        let mut relation = Relation::default();
        relation.key = key(&mut heading)?;
        let columns = match heading.is_at_end() {
            true => Vec::new(),
            false => heading.list(|line| line.label("a field", "\","))?,
        };
        heading.end()?;
        let (rows, rest) = lines.split_at(lines.iter().take_while(|it| !is_heading(**it)).count());
        if rows.is_empty() && !columns.is_empty() {
            return Err(place.error(format_args!("no rows follow; an empty one is `{name}:`")));
        }
        (rows.iter()).try_for_each(|row| add_row(*row, &columns, &mut relation))?;
        (evidence.insert(name, relation)).map_err(|cause| place.error(cause))?;
        lines = rest;
    }
    Ok(evidence)
}

fn is_heading(mut line: Cursor) -> bool {
    line.label("a relation", AFTER_RELATION).is_ok() && line.eat(":")
}

/// `clave(a, b);` may come before the columns.
fn key(heading: &mut Cursor) -> Result<Vec<String>, SyntaxError> {
    let mut ahead = *heading;
    if !(ahead.eat("clave") && ahead.eat("(")) {
        return Ok(Vec::new());
    }
    let key = ahead.list(|line| line.label("a field", "\",)").map(String::from))?;
    ahead.expect(")")?;
    ahead.eat(";");
    *heading = ahead;
    Ok(key)
}

fn add_row(
    mut line: Cursor,
    columns: &[&str],
    relation: &mut Relation<'static>,
) -> Result<(), SyntaxError> {
    let start = line;
    if line.eat("fila") {
        let Value::Object(fields) = line.json("a JSON object")? else {
            return Err(start.expected("`fila` and a JSON object"));
        };
        for (name, cell) in fields {
            relation.push_field(&name, cell);
        }
    } else {
        let cells = line.list(|line| line.json("a JSON value"))?;
        line.end()?;
        if cells.len() != columns.len() {
            let (found, wanted) = (cells.len(), columns.len());
            let complaint = format!("the row has {found} values, and its heading {wanted} fields");
            return Err(start.place().error(complaint));
        }
        for (name, cell) in columns.iter().zip(cells) {
            relation.push_field(name, cell);
        }
    }
    (relation.end_row()).map_err(|cause| start.place().error(cause))?;
    line.end()
}
