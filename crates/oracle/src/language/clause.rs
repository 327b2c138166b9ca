//! One line of a measure, untyped: any part of it may still be a macro's `$parameter`.

use super::infix::{comparator, expression, hole_or};
use super::{Cursor, Place, SyntaxError};
use crate::data::Value;

pub(super) const UNDECLARED: &str = "sin_declarar";
/// The keyword of a `requiere` with a condition, as the JSON form has it.
pub(super) const CONDITIONAL: &str = "filas";
/// What ends a word of a clause.
const PUNCTUATION: &str = "\"#$(),:;=";

/// The parts are in the order of the JSON form.
#[derive(Debug, Clone)]
pub(super) struct Clause {
    pub(super) place: Place,
    pub(super) keyword: String,
    pub(super) parts: Vec<Value<'static>>,
}

/// A measure, or a use of a macro.
#[derive(Debug, Clone)]
pub(super) struct Form {
    pub(super) place: Place,
    /// `medida`, or the macro's name.
    pub(super) head: String,
    pub(super) id: Value<'static>,
    pub(super) clauses: Vec<Clause>,
}

type Parts = Result<Vec<Value<'static>>, SyntaxError>;

impl Form {
    pub(super) fn parse<'a>(
        mut header: Cursor<'a>,
        body: impl Iterator<Item = Cursor<'a>>,
    ) -> Result<Self, SyntaxError> {
        let place = header.place();
        let head = header.word("`medida ID:`")?.into();
        let id = word(&mut header, "a measure's id")?;
        header.expect(":")?;
        header.end()?;
        Ok(Self {
            place,
            head,
            id,
            clauses: body.map(Clause::parse).collect::<Result<_, _>>()?,
        })
    }
}

impl Clause {
    fn parse(mut line: Cursor) -> Result<Self, SyntaxError> {
        let (start, line) = (line, &mut line);
        let mut keyword = line.name("a clause").unwrap_or_default();
        let parts = match keyword {
            "de" | "unir" => source(line)?,
            "donde" => vec![expression(line)?],
            "sin" => conditional_source(line)?,
            "agrupar" => line.expect(":").map(|()| Vec::new())?,
            "clave" => vec![column(line)?, expression(line)?],
            "agregado" => [vec![column(line)?], aggregation(line)?].concat(),
            "resumen" => aggregation(line)?,
            "umbral" => threshold(line)?,
            "requiere" if source(&mut line.clone()).is_ok() => {
                keyword = CONDITIONAL;
                conditional_source(line)?
            }
            "requiere" => line.list(|line| word(line, "a relation"))?,
            "ambito" => vec![word(line, "a scope")?],
            "alcance" => vec![quoted(line)?],
            _ => return Err(start.expected("a clause, such as `de`, `donde` or `resumen`")),
        };
        line.end()?;
        Ok(Self {
            place: start.place(),
            keyword: keyword.into(),
            parts,
        })
    }
}

fn word(line: &mut Cursor, what: &str) -> Result<Value<'static>, SyntaxError> {
    hole_or(line, |line| line.label(what, PUNCTUATION).map(Value::text))
}

pub(super) fn quoted(line: &mut Cursor) -> Result<Value<'static>, SyntaxError> {
    const WANTED: &str = "a text in straight double quotes, with JSON's escapes";
    hole_or(line, |line| match line.rest().starts_with('"') {
        true => line.json(WANTED),
        false => Err(line.expected(WANTED)),
    })
}

fn source(line: &mut Cursor) -> Parts {
    Ok(vec![word(line, "a relation")?, word(line, "an alias")?])
}

fn conditional_source(line: &mut Cursor) -> Parts {
    let mut parts = source(line)?;
    line.expect("donde")?;
    parts.push(expression(line)?);
    Ok(parts)
}

fn column(line: &mut Cursor) -> Result<Value<'static>, SyntaxError> {
    let name = word(line, "a column's name")?;
    line.expect("=").map(|()| name)
}

fn aggregation(line: &mut Cursor) -> Parts {
    let aggregate = word(line, "an aggregate")?;
    line.expect("(")?;
    let operand = expression(line)?;
    line.expect(")")?;
    Ok(vec![aggregate, operand])
}

fn threshold(line: &mut Cursor) -> Parts {
    let symbol = comparator(line).ok_or_else(|| line.expected("a comparator"))?;
    let bound = expression(line)?;
    let origin = line.eat("segun").then(|| word(line, "an origin"));
    let origin = origin.transpose()?;
    let reason = line.eat("porque").then(|| quoted(line)).transpose()?;
    if origin.is_none() && reason.is_none() {
        return Err(line.expected("`segun` or `porque`"));
    }
    Ok(vec![
        Value::text(symbol),
        bound,
        reason.unwrap_or(Value::text("")),
        origin.unwrap_or(Value::text(UNDECLARED)),
    ])
}
