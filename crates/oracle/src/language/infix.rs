//! From an expression as it is typed to its JSON form, which macros can match and fill.

use super::expression::{COLUMN, Comparator, FIELD, MAX_DEPTH, ROW};
use super::{Cursor, SyntaxError};
use crate::data::Value;

/// The head of a macro's parameter, in the JSON form.
pub(super) const HOLE: &str = "$";

type Parsed = Result<Value<'static>, SyntaxError>;

pub(super) fn expression(line: &mut Cursor) -> Parsed {
    Parser { line, depth: 0 }.disjunction()
}

/// `$parameter`, or else what `read` finds.
pub(super) fn hole_or<'a>(
    line: &mut Cursor<'a>,
    read: impl FnOnce(&mut Cursor<'a>) -> Parsed,
) -> Parsed {
    match line.eat(HOLE) {
        true => Ok(Value::node(HOLE, [Value::text(line.name("a parameter")?)])),
        false => read(line),
    }
}

pub(super) fn comparator(line: &mut Cursor) -> Option<&'static str> {
    let mut symbols = Comparator::ALL.into_iter().map(Comparator::symbol);
    symbols.find(|symbol| line.eat(symbol))
}

struct Parser<'a, 'b> {
    line: &'b mut Cursor<'a>,
    depth: usize,
}

impl Parser<'_, '_> {
    /// Only guards the stack. The exact limit is checked once macros are expanded.
    fn check_depth(&self, depth: usize) -> Result<(), SyntaxError> {
        match depth > 2 * MAX_DEPTH {
            true => Err(self.line.place().error(super::expression::too_deep())),
            false => Ok(()),
        }
    }

    fn nested(&mut self, read: fn(&mut Self) -> Parsed) -> Parsed {
        self.check_depth(self.depth)?;
        self.depth += 1;
        let nested = read(self);
        self.depth -= 1;
        nested
    }

    fn disjunction(&mut self) -> Parsed {
        self.connected("o", |parser| parser.connected("y", Self::negation))
    }

    fn connected(&mut self, connective: &str, operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut operands = vec![operand(self)?];
        while self.line.eat(connective) {
            operands.push(operand(self)?);
        }
        Ok(match operands.len() {
            1 => operands.remove(0),
            _ => Value::node(connective, operands),
        })
    }

    fn negation(&mut self) -> Parsed {
        let mut ahead = *self.line;
        // `no` can also be an alias.
        if ahead.eat("no") && !ahead.rest().starts_with('.') {
            *self.line = ahead;
            return Ok(Value::node("no", [self.nested(Self::negation)?]));
        }
        let left = self.sum()?;
        match comparator(self.line) {
            Some(symbol) => Ok(Value::node(symbol, [left, self.sum()?])),
            None if self.line.rest().starts_with('=') => Err(self.line.expected("`==`")),
            None => Ok(left),
        }
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", "mas"), ("-", "menos")], |parser| {
            parser.chain(&[("*", "por")], Self::atom)
        })
    }

    fn chain(&mut self, operators: &[(&str, &str)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = operand(self)?;
        while let Some((_, name)) = operators.iter().find(|(symbol, _)| self.line.eat(symbol)) {
            left = Value::node(name, [left, operand(self)?]);
            self.check_depth(left.height())?;
        }
        Ok(left)
    }

    fn atom(&mut self) -> Parsed {
        if self.line.eat("(") {
            let inner = self.nested(Self::disjunction)?;
            return self.line.expect(")").map(|()| inner);
        }
        let start = *self.line;
        let Ok(name) = self.line.name("a name") else {
            if start.rest().starts_with(['[', '{']) {
                return Err(start.expected("an expression"));
            }
            return hole_or(self.line, |line| line.json("an expression"));
        };
        if self.line.eat(".") {
            let field = self.line.name("a field's name, in ASCII")?;
            return Ok(Value::node(FIELD, [name, field].map(Value::text)));
        }
        if self.line.eat("(") {
            return self.call(name, start);
        }
        Ok(match name {
            "true" | "false" => Value::Bool(name == "true"),
            "null" => Value::Null,
            column => Value::node(COLUMN, [Value::text(column)]),
        })
    }

    fn call(&mut self, function: &str, start: Cursor) -> Parsed {
        let mut arguments = Vec::new();
        match function {
            FIELD | COLUMN | "mas" | "menos" | "por" => {
                return Err(start.expected("`alias.field`, a column, or one of `+ - *`"));
            }
            ROW => arguments.push(hole_or(self.line, |line| {
                line.name("an alias").map(Value::text)
            })?),
            _ if self.line.rest().starts_with(')') => {}
            _ => loop {
                arguments.push(self.nested(Self::disjunction)?);
                if !self.line.eat(",") {
                    break;
                }
            },
        }
        self.line.expect(")")?;
        Ok(Value::node(function, arguments))
    }
}
