//! A project's macros, and the reading of a measure that may use them.

mod definition;
mod standard;

use std::collections::BTreeMap;

use super::clause::{Form, UNDECLARED};
use super::source::{check_length, header_and_body};
use super::{Expression, Measure, Notation, Place, SyntaxError, json};
use crate::algebra::constant;
use crate::data::Value;
use definition::{Filler, Macro};

pub(super) const MEASURE: &str = "medida";
const MAX_EXPANSIONS: usize = 16;

#[derive(Debug, thiserror::Error)]
pub(crate) enum MacroError {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("a guard of the macro `{0}` refuses it: {1}")]
    Guard(String, String),
}

#[derive(Debug, Default)]
pub(crate) struct Macros(BTreeMap<String, Macro>);

impl Macros {
    pub(crate) fn standard() -> Result<Self, SyntaxError> {
        let mut macros = Self::default();
        standard::definitions().try_for_each(|text| macros.define(&text, Notation::Text))?;
        Ok(macros)
    }

    pub(crate) fn define(&mut self, text: &str, notation: Notation) -> Result<(), SyntaxError> {
        check_length(text)?;
        let definition = match notation {
            Notation::Text => Macro::from_text(text)?,
            Notation::Json => Macro::from_json(&read_json(text)?, self)?,
        };
        let name = definition.name.clone();
        if name == MEASURE || self.0.contains_key(&name) {
            return Err(Place::default().error(format_args!("`{name}` is already defined")));
        }
        self.0.insert(name, definition);
        Ok(())
    }

    pub(crate) fn read(&self, text: &str, notation: Notation) -> Result<Measure, MacroError> {
        check_length(text)?;
        let mut form = match notation {
            Notation::Json => json::form(&read_json(text)?, self)?,
            Notation::Text => {
                let (header, body) = header_and_body(text)?;
                Form::parse(header, body)?
            }
        };
        let mut repeated = Vec::new();
        for _ in 0..MAX_EXPANSIONS {
            if form.head != MEASURE {
                form = self.expand(&form, &mut repeated)?;
            }
        }
        if form.head != MEASURE {
            let complaint = format!("macros are nested more than {MAX_EXPANSIONS} deep");
            return Err(form.place.error(complaint).into());
        }
        Ok(Measure {
            repeated,
            ..Measure::new(&form)?
        })
    }

    fn get(&self, name: &str, place: Place) -> Result<&Macro, SyntaxError> {
        let unknown = || place.error(format_args!("`{name:.60}` is neither `medida` nor a macro"));
        self.0.get(name).ok_or_else(unknown)
    }

    fn expand(&self, given: &Form, repeated: &mut Vec<Expression>) -> Result<Form, MacroError> {
        let definition = self.get(&given.head, given.place)?;
        let arguments = definition.arguments(given)?;
        for (name, argument) in &arguments {
            if argument.as_node().is_some() && definition.repeats(name) {
                repeated.extend(Expression::new(argument));
            }
        }
        let mut filler = Filler::new(arguments, given.place);
        for (condition, message) in &definition.guards {
            let condition = Expression::new(&filler.node(condition)?);
            let refusal = match condition.and_then(|condition| constant::holds(&condition)) {
                Ok(true) => continue,
                Ok(false) => message.to_string(),
                Err(cause) => cause,
            };
            return Err(MacroError::Guard(given.head.clone(), refusal));
        }
        let template = &definition.template;
        let clauses = template.clauses.iter().map(|line| filler.clause(line));
        Ok(Form {
            clauses: clauses.collect::<Result<_, _>>()?,
            place: given.place,
            head: template.head.clone(),
            id: filler.node(&template.id)?,
        })
    }

    /// A use in the JSON form, which lists its arguments, as text would have it.
    pub(super) fn use_with(
        &self,
        name: &str,
        arguments: &[Value<'static>],
    ) -> Result<Form, SyntaxError> {
        let place = Place::default();
        let definition = self.get(name, place)?;
        let parameters = &definition.parameters;
        let mut arguments = arguments.to_vec();
        // Older files lack `segun` and `ambito`, or `ambito` alone, before the last argument.
        let lacking = parameters.len().saturating_sub(arguments.len());
        if let (1..=2, Some(last)) = (lacking, arguments.len().checked_sub(1))
            && standard::has(name)
        {
            arguments.splice(last..last, vec![Value::text(UNDECLARED); lacking]);
        }
        if arguments.len() != parameters.len() {
            let wanted = parameters.join(", ");
            return Err(place.error(format_args!("`{name}` takes these arguments: {wanted}")));
        }
        let arguments = parameters.iter().map(String::as_str).zip(&arguments);
        let mut filler = Filler::new(arguments.collect(), place);
        let clauses = definition.open_clauses().map(|line| filler.clause(line));
        Ok(Form {
            clauses: clauses.collect::<Result<_, _>>()?,
            place,
            head: name.into(),
            id: filler.node(&definition.template.id)?,
        })
    }
}

fn read_json(text: &str) -> Result<Value<'static>, SyntaxError> {
    Ok(serde_json::from_str::<Value>(text)?.into_owned())
}
