//! Checks and types the clauses of a measure.

use super::{Aggregate, Aggregation, Measure, Requirement, Source, Step, Threshold, is_measure_id};
use crate::data::{Kind, Value};
use crate::language::clause::{CONDITIONAL, Clause, Form, UNDECLARED};
use crate::language::{Comparator, Expression, SyntaxError};

const ORIGINS: [&str; 5] = ["medicion", "contrato", "convencion", "tanteo", UNDECLARED];
const SCOPES: [&str; 3] = ["universal", "del_origen", UNDECLARED];
const MAX_CLAUSES: usize = 256;
const MAX_SOURCES: usize = 16;

type Node = Value<'static>;

/// The clauses still to read. Each kind has its turn.
struct Reader<'a> {
    form: &'a Form,
    rest: &'a [Clause],
}

impl Reader<'_> {
    /// Reads the next clause if it has this keyword.
    fn optional<T>(
        &mut self,
        keyword: &str,
        read: impl FnOnce(&[Node]) -> Result<T, String>,
    ) -> Result<Option<T>, SyntaxError> {
        match self.rest {
            [clause, rest @ ..] if clause.keyword == keyword => {
                self.rest = rest;
                let read = read(&clause.parts);
                read.map(Some).map_err(|cause| clause.place.error(cause))
            }
            _ => Ok(None),
        }
    }

    fn required<T>(
        &mut self,
        keyword: &str,
        read: impl FnOnce(&[Node]) -> Result<T, String>,
    ) -> Result<T, SyntaxError> {
        let found = self.optional(keyword, read)?;
        found.ok_or_else(|| match self.rest.first() {
            Some(other) => (other.place).error(format_args!("expected `{keyword}` here")),
            None => (self.form.place).error(format_args!("the measure has no `{keyword}`")),
        })
    }

    fn steps(&mut self, sources: &[Source]) -> Result<Vec<Step>, SyntaxError> {
        let (mut steps, mut in_scope) = (Vec::new(), sources);
        loop {
            if let Some(step) = self.optional("donde", filter)? {
                steps.push(step);
            } else if let Some(step) = self.optional("sin", |parts| without(parts, in_scope))? {
                steps.push(step);
            } else if self.optional("agrupar", |_| Ok(()))?.is_some() {
                steps.push(self.group()?);
                in_scope = &[];
            } else {
                return Ok(steps);
            }
        }
    }

    fn group(&mut self) -> Result<Step, SyntaxError> {
        let (mut keys, mut aggregates) = (Vec::new(), Vec::new());
        loop {
            if let Some(key) = self.optional("clave", key)? {
                keys.push(key);
            } else if let Some(aggregate) = self.optional("agregado", aggregate)? {
                aggregates.push(aggregate);
            } else {
                return Ok(Step::Group { keys, aggregates });
            }
        }
    }

    fn requirements(&mut self) -> Result<Vec<Requirement>, SyntaxError> {
        let mut all: Vec<Requirement> = Vec::new();
        while let Some(clause) = self.rest.first() {
            let plain = |parts: &[Node]| parts.iter().map(plain_requirement).collect();
            let added: Vec<_> = match self.optional(CONDITIONAL, conditional_requirement)? {
                Some(requirement) => vec![requirement],
                None => self.optional("requiere", plain)?.unwrap_or_default(),
            };
            if added.is_empty() {
                break;
            }
            for new in added {
                if all.iter().any(|old| old.relation == new.relation) {
                    let complaint = format!("`{}` is required twice", new.relation);
                    return Err(clause.place.error(complaint));
                }
                all.push(new);
            }
        }
        Ok(all)
    }
}

impl Measure {
    pub(in crate::language) fn new(form: &Form) -> Result<Self, SyntaxError> {
        let Some(id) = form.id.as_text().filter(|id| is_measure_id(id)) else {
            let id = &form.id;
            let complaint = format!("{id:.60} is not an id such as `domain.name`, in lowercase");
            return Err(form.place.error(complaint));
        };
        let rest = &form.clauses;
        let mut reader = Reader { form, rest };
        let mut sources = vec![reader.required("de", source)?];
        while let Some(source) = reader.optional("unir", source)? {
            sources.push(source);
        }
        if rest.len() > MAX_CLAUSES || sources.len() > MAX_SOURCES {
            return Err(form.place.error(format_args!(
                "a measure has at most {MAX_CLAUSES} lines, and joins at most {MAX_SOURCES} relations"
            )));
        }
        let scope = |parts: &[Node]| one_of(&exactly::<1>(parts)?[0], &SCOPES);
        let measure = Self {
            id: id.into(),
            steps: reader.steps(&sources)?,
            sources,
            summary: reader.required("resumen", aggregation)?,
            threshold: reader.required("umbral", threshold)?,
            requirements: reader.requirements()?,
            scope: (reader.optional("ambito", scope)?).unwrap_or(UNDECLARED.into()),
            blind_spot: reader.required("alcance", blind_spot)?,
            repeated: Vec::new(),
        };
        match reader.rest.first() {
            Some(extra) => Err(extra.place.error("nothing may follow `alcance`")),
            None => Ok(measure),
        }
    }
}

fn exactly<const N: usize>(parts: &[Node]) -> Result<&[Node; N], String> {
    let wrong = |_| format!("a clause has {} parts in place of {N}", parts.len());
    parts.try_into().map_err(wrong)
}

fn text(node: &Node) -> Result<String, String> {
    let text = node.as_text().map(String::from);
    text.ok_or_else(|| format!("expected a name or a text, but found {node:.60}"))
}

fn one_of(node: &Node, words: &[&str]) -> Result<String, String> {
    let word = node.as_text().filter(|word| words.contains(word));
    let unknown = || format!("{node:.60} is not one of: {}", words.join(", "));
    word.map(String::from).ok_or_else(unknown)
}

fn source(parts: &[Node]) -> Result<Source, String> {
    let [relation, alias] = exactly(parts)?;
    Ok(Source {
        relation: text(relation)?,
        alias: text(alias)?,
    })
}

fn filter(parts: &[Node]) -> Result<Step, String> {
    let [condition] = exactly(parts)?;
    Expression::new(condition).map(Step::Filter)
}

fn without(parts: &[Node], in_scope: &[Source]) -> Result<Step, String> {
    let [.., condition] = exactly::<3>(parts)?;
    let source = source(&parts[..2])?;
    if in_scope.iter().any(|other| other.alias == source.alias) {
        return Err(format!("the alias `{}` is already in use", source.alias));
    }
    Ok(Step::Without(source, Expression::new(condition)?))
}

fn key(parts: &[Node]) -> Result<(String, Expression), String> {
    let [name, key] = exactly(parts)?;
    Ok((text(name)?, Expression::new(key)?))
}

fn aggregate(parts: &[Node]) -> Result<(String, Aggregation), String> {
    let [name, rest @ ..] = exactly::<3>(parts)?;
    Ok((text(name)?, aggregation(rest)?))
}

fn aggregation(parts: &[Node]) -> Result<Aggregation, String> {
    let [name, operand] = exactly(parts)?;
    let name = one_of(name, &Aggregate::ALL.map(Aggregate::name))?;
    let aggregate = Aggregate::ALL.into_iter().find(|it| it.name() == name);
    Ok(Aggregation {
        aggregate: aggregate.ok_or(name)?,
        operand: Expression::new(operand)?,
    })
}

fn threshold(parts: &[Node]) -> Result<Threshold, String> {
    let [symbol, bound, reason, origin] = exactly(parts)?;
    let comparator = symbol.as_text().and_then(Comparator::named);
    if matches!(bound.kind(), Kind::Missing | Kind::Compound) {
        return Err("a threshold is a plain number, text or boolean".into());
    }
    Ok(Threshold {
        comparator: comparator.ok_or_else(|| format!("{symbol:.60} is not a comparator"))?,
        bound: bound.clone(),
        origin: one_of(origin, &ORIGINS)?,
        reason: text(reason)?,
    })
}

fn plain_requirement(relation: &Node) -> Result<Requirement, String> {
    Ok(Requirement {
        relation: text(relation)?,
        condition: None,
        json_form: relation.clone(),
    })
}

fn conditional_requirement(parts: &[Node]) -> Result<Requirement, String> {
    let [relation, alias, condition] = exactly(parts)?;
    let (alias, condition) = (text(alias)?, Expression::new(condition)?);
    if !condition.is_boolean() {
        return Err("the condition of `requiere` is made of comparisons, `y`, `o` and `no`".into());
    }
    if condition.aliases().any(|other| other != alias) {
        return Err(format!("this condition can read only fields of `{alias}`"));
    }
    Ok(Requirement {
        relation: text(relation)?,
        condition: Some((alias, condition)),
        json_form: Value::node(CONDITIONAL, parts.to_vec()),
    })
}

fn blind_spot(parts: &[Node]) -> Result<String, String> {
    let blind_spot = text(&exactly::<1>(parts)?[0])?;
    match blind_spot.trim() {
        "" => Err("`alcance` must say what the measure cannot see".into()),
        _ => Ok(blind_spot),
    }
}
