//! One macro: a template with holes, and the guards on what fills them.

use std::collections::{BTreeMap, BTreeSet};

use super::Macros;
use crate::data::Value;
use crate::language::clause::{CONDITIONAL, Clause, Form, quoted};
use crate::language::expression::{MAX_DEPTH, too_deep};
use crate::language::infix::{HOLE, expression};
use crate::language::json::{self, malformed};
use crate::language::source::header_and_body;
use crate::language::{Place, SyntaxError};

/// A macro that repeats a parameter multiplies the size of its argument at each expansion.
const MAX_NODES: usize = 50_000;

type Node = Value<'static>;
pub(super) type Arguments<'a> = BTreeMap<&'a str, &'a Node>;

#[derive(Debug)]
pub(super) struct Macro {
    pub(super) name: String,
    pub(super) parameters: Vec<String>,
    /// Conditions, each with its message.
    pub(super) guards: Vec<(Node, Node)>,
    pub(super) template: Form,
}

impl Macro {
    pub(super) fn from_text(text: &str) -> Result<Self, SyntaxError> {
        let (mut header, mut body) = header_and_body(text)?;
        let place = header.place();
        header.expect("defmacro")?;
        let name = header.word("the macro's name")?.into();
        header.expect("(")?;
        let parameters = header.list(|line| line.name("a parameter").map(String::from))?;
        header.expect(")")?;
        header.expect(":")?;
        header.end()?;
        let mut guards = Vec::new();
        let template = loop {
            let line = body.next();
            let start = line.ok_or_else(|| place.error("the macro has no template"))?;
            let mut line = start;
            if !line.eat("guarda") || line.rest().ends_with(':') {
                break Form::parse(start, body)?;
            }
            guards.push((expression(&mut line)?, quoted(&mut line)?));
            line.end()?;
        };
        let definition = Self {
            name,
            parameters,
            guards,
            template,
        };
        definition.checked(place)
    }

    pub(super) fn from_json(node: &Node, macros: &Macros) -> Result<Self, SyntaxError> {
        let Some(("defmacro", [name, Value::List(parameters), Value::List(guards), template])) =
            node.as_node()
        else {
            let wanted = "[\"defmacro\", name, parameters, guards, template]";
            return Err(malformed(node, wanted));
        };
        let word = |node: &Node| {
            let word = node.as_text().map(String::from);
            word.ok_or_else(|| malformed(node, "a name"))
        };
        let guards = guards.iter().map(|guard| match guard.as_node() {
            Some(("guarda", [condition, message])) => Ok((condition.clone(), message.clone())),
            _ => Err(malformed(guard, "[\"guarda\", condition, message]")),
        });
        let definition = Self {
            name: word(name)?,
            parameters: parameters.iter().map(word).collect::<Result<_, _>>()?,
            guards: guards.collect::<Result<_, _>>()?,
            template: json::form(template, macros)?,
        };
        definition.checked(Place::default())
    }

    fn checked(self, place: Place) -> Result<Self, SyntaxError> {
        let parts = self.template.clauses.iter().flat_map(|line| &line.parts);
        let used: BTreeSet<&str> = parts.chain([&self.template.id]).flat_map(holes).collect();
        let guarded = self.guards.iter().flat_map(|(guard, _)| holes(guard));
        let mut declared = BTreeSet::new();
        for name in &self.parameters {
            if !declared.insert(name.as_str()) || !used.contains(name.as_str()) {
                let complaint = format!("the parameter `{name}` is repeated or never used");
                return Err(place.error(complaint));
            }
        }
        let stray = (used.into_iter().chain(guarded)).find(|name| !declared.contains(name));
        match stray {
            Some(name) => Err(place.error(format_args!("`${name}` is not a parameter"))),
            None => Ok(self),
        }
    }

    /// The lines that a use of the macro repeats.
    pub(super) fn open_clauses(&self) -> impl Iterator<Item = &Clause> {
        let is_open = |line: &&Clause| line.parts.iter().any(|part| !holes(part).is_empty());
        self.template.clauses.iter().filter(is_open)
    }

    pub(super) fn repeats(&self, parameter: &str) -> bool {
        let parts = self.template.clauses.iter().flat_map(|line| &line.parts);
        parts
            .flat_map(holes)
            .filter(|name| *name == parameter)
            .count()
            > 1
    }

    /// What a use puts in each hole.
    pub(super) fn arguments<'a>(&'a self, given: &'a Form) -> Result<Arguments<'a>, SyntaxError> {
        let name = &self.name;
        let mut arguments = Arguments::new();
        if !fits(&self.template.id, &given.id, &mut arguments) {
            return Err((given.place).error(format_args!("`{name}` fixes the measure's id")));
        }
        // A template with a hole within `agrupar:` cannot be followed without that line.
        let lines = given.clauses.iter();
        let lines: Vec<_> = lines.filter(|line| line.keyword != "agrupar").collect();
        let keywords = self.open_clauses().map(|line| line.keyword.as_str());
        if !keywords.eq(lines.iter().map(|line| line.keyword.as_str())) {
            let keywords = self.open_clauses().map(|line| match line.keyword.as_str() {
                CONDITIONAL => "requiere … donde",
                keyword => keyword,
            });
            let keywords = keywords.collect::<Vec<_>>().join(", ");
            let complaint = format!("`{name}` takes exactly these lines: {keywords}");
            return Err(given.place.error(complaint));
        }
        for (pattern, line) in self.open_clauses().zip(lines) {
            if !all_fit(&pattern.parts, &line.parts, &mut arguments) {
                return Err(line.place.error(format_args!(
                    "the line changes a part that `{name}` fixes, or that an earlier line gave"
                )));
            }
        }
        Ok(arguments)
    }
}

fn hole<'a>(node: &'a Value) -> Option<&'a str> {
    match node.as_node()? {
        (HOLE, [name]) => name.as_text(),
        _ => None,
    }
}

fn holes(node: &Node) -> Vec<&str> {
    match (hole(node), node) {
        (Some(name), _) => vec![name],
        (None, Value::List(items)) => items.iter().flat_map(holes).collect(),
        _ => Vec::new(),
    }
}

fn fits<'a>(pattern: &'a Node, given: &'a Node, arguments: &mut Arguments<'a>) -> bool {
    match (hole(pattern), pattern, given) {
        (Some(name), ..) => *arguments.entry(name).or_insert(given) == given,
        (None, Value::List(patterns), Value::List(given)) => all_fit(patterns, given, arguments),
        _ => pattern == given,
    }
}

fn all_fit<'a>(patterns: &'a [Node], given: &'a [Node], arguments: &mut Arguments<'a>) -> bool {
    let mut pairs = patterns.iter().zip(given);
    patterns.len() == given.len() && pairs.all(|(pattern, given)| fits(pattern, given, arguments))
}

/// Puts arguments in holes, up to a total size.
pub(super) struct Filler<'a> {
    arguments: Arguments<'a>,
    place: Place,
    nodes: usize,
}

impl<'a> Filler<'a> {
    pub(super) fn new(arguments: Arguments<'a>, place: Place) -> Self {
        let nodes = 0;
        Self {
            arguments,
            place,
            nodes,
        }
    }

    pub(super) fn node(&mut self, node: &Node) -> Result<Node, SyntaxError> {
        match (hole(node).and_then(|name| self.arguments.get(name)), node) {
            (Some(&argument), _) => {
                self.nodes += size(argument);
                if self.nodes > MAX_NODES {
                    let complaint = format!("a macro expands to more than {MAX_NODES} terms");
                    return Err(self.place.error(complaint));
                }
                if argument.height() > 2 * MAX_DEPTH {
                    return Err(self.place.error(too_deep()));
                }
                Ok(argument.clone())
            }
            (None, Value::List(items)) => Ok(Value::list(self.nodes(items)?)),
            _ => Ok(node.clone()),
        }
    }

    fn nodes(&mut self, nodes: &[Node]) -> Result<Vec<Node>, SyntaxError> {
        nodes.iter().map(|node| self.node(node)).collect()
    }

    /// The clause is placed at the use, since the template is in another file.
    pub(super) fn clause(&mut self, clause: &Clause) -> Result<Clause, SyntaxError> {
        Ok(Clause {
            place: self.place,
            keyword: clause.keyword.clone(),
            parts: self.nodes(&clause.parts)?,
        })
    }
}

/// A long text counts as many terms.
fn size(node: &Node) -> usize {
    match node {
        Value::List(items) => 1 + items.iter().map(size).sum::<usize>(),
        Value::Text(text) => 1 + text.len() / 32,
        _ => 1,
    }
}
