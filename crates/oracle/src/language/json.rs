//! From the JSON form of a measure to the clauses that its text would have.

use super::clause::{CONDITIONAL, Clause, Form, UNDECLARED};
use super::macros::MEASURE;
use super::{Macros, Place, SyntaxError};
use crate::data::Value;

type Node = Value<'static>;

pub(super) fn malformed(node: &Value, wanted: &str) -> SyntaxError {
    Place::default().error(format_args!("expected {wanted}, but found {node:.60}"))
}

pub(super) fn form(node: &Node, macros: &Macros) -> Result<Form, SyntaxError> {
    match node.as_node() {
        Some((MEASURE, [id, sections @ ..])) => {
            let mut clauses = Clauses::default();
            sections.iter().try_for_each(|node| clauses.section(node))?;
            Ok(Form {
                place: Place::default(),
                head: MEASURE.into(),
                id: id.clone(),
                clauses: clauses.0,
            })
        }
        Some((name, arguments)) => macros.use_with(name, arguments),
        None => Err(malformed(node, "[\"medida\", id, …]")),
    }
}

#[derive(Default)]
struct Clauses(Vec<Clause>);

impl Clauses {
    fn add(&mut self, keyword: &str, parts: &[Node]) {
        self.0.push(Clause {
            place: Place::default(),
            keyword: keyword.into(),
            parts: parts.to_vec(),
        });
    }

    fn section(&mut self, node: &Node) -> Result<(), SyntaxError> {
        match node.as_node() {
            Some(("desde", [sources, steps @ ..])) => {
                self.sources(sources, "de")?;
                steps.iter().try_for_each(|step| self.step(step))?;
            }
            Some(("umbral", older @ [_, _, _])) => {
                self.add("umbral", &[older, &[Value::text(UNDECLARED)]].concat());
            }
            Some(("requiere", entries)) => {
                for entry in entries {
                    match entry.as_node() {
                        Some((CONDITIONAL, parts)) => self.add(CONDITIONAL, parts),
                        _ => self.add("requiere", std::slice::from_ref(entry)),
                    }
                }
            }
            Some((keyword @ ("resumen" | "umbral" | "ambito" | "alcance"), parts)) => {
                self.add(keyword, parts);
            }
            _ => return Err(malformed(node, "a section of a measure")),
        }
        Ok(())
    }

    fn sources(&mut self, node: &Node, keyword: &str) -> Result<(), SyntaxError> {
        match node.as_node() {
            Some(("de", parts)) => self.add(keyword, parts),
            Some(("unir", [left, right])) => {
                self.sources(left, keyword)?;
                self.sources(right, "unir")?;
            }
            _ => return Err(malformed(node, "`de` or `unir`")),
        }
        Ok(())
    }

    fn step(&mut self, node: &Node) -> Result<(), SyntaxError> {
        match node.as_node() {
            Some(("donde", parts)) => self.add("donde", parts),
            Some(("sin", [source, condition])) => match source.as_node() {
                Some(("de", parts)) => {
                    self.add("sin", &[parts, std::slice::from_ref(condition)].concat());
                }
                _ => return Err(malformed(source, "`de`")),
            },
            Some(("agrupar", [Value::List(keys), Value::List(aggregates)])) => {
                self.add("agrupar", &[]);
                let keys = keys.iter().map(|key| ("clave", key));
                for (keyword, column) in keys.chain(aggregates.iter().map(|it| ("agregado", it))) {
                    match column {
                        Value::List(parts) => self.add(keyword, parts),
                        _ => return Err(malformed(column, "a column")),
                    }
                }
            }
            _ => return Err(malformed(node, "`donde`, `sin` or `agrupar`")),
        }
        Ok(())
    }
}
