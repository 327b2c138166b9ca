//! Evaluates an expression on one row.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use rei_checker_support::deadline::Deadline;

use super::Fault;
use super::arithmetic::{compare, compute};
use super::fault::Lapse;
use super::spelling::spelled;
use super::table::Scope;
use crate::data::Value;
use crate::language::{Expression, GROUP_ALIAS, Operator};

/// Reading the clock costs about as much as an operation.
const OPERATIONS_PER_CHECK: u32 = 256;
/// Computed texts and large integers can all be kept at once, as keys.
const MAX_COMPUTED_BYTES: usize = 256 << 20;

pub(super) struct Evaluator<'b> {
    pub(super) deadline: &'b Deadline,
    operations: Cell<u32>,
    computed_bytes: Cell<usize>,
    pub(super) lapses: RefCell<BTreeSet<Lapse>>,
}

impl<'b> Evaluator<'b> {
    pub(super) fn new(deadline: &'b Deadline) -> Self {
        Self {
            deadline,
            operations: Cell::new(0),
            computed_bytes: Cell::new(0),
            lapses: RefCell::default(),
        }
    }

    fn tick(&self) -> Result<(), Fault> {
        let done = self.operations.get();
        self.operations.set((done + 1) % OPERATIONS_PER_CHECK);
        match done == 0 && self.deadline.has_passed() {
            true => Err(Fault::Deadline),
            false => Ok(()),
        }
    }

    fn charge<'a>(&self, computed: Value<'a>) -> Result<Value<'a>, Fault> {
        let bytes = match &computed {
            Value::Text(text) => text.len(),
            Value::Big(integer) => size_of_val(integer.as_sign_words().1),
            _ => return Ok(computed),
        };
        self.computed_bytes.set(self.computed_bytes.get() + bytes);
        match self.computed_bytes.get() > MAX_COMPUTED_BYTES {
            true => Err(Fault::Overflow),
            false => Ok(computed),
        }
    }

    pub(super) fn value<'a>(
        &self,
        expression: &'a Expression,
        scope: &Scope<'a, '_>,
    ) -> Result<Value<'a>, Fault> {
        self.tick()?;
        let row = |alias: &str| scope.row(alias).ok_or_else(|| Fault::NoAlias(alias.into()));
        Ok(match expression {
            Expression::Literal(value) => value.borrowed(),
            Expression::Field { alias, name } => row(alias)?.get(name).borrowed(),
            Expression::Column(name) => {
                let row = scope.row(GROUP_ALIAS);
                row.map_or(Value::Null, |row| row.get(name).borrowed())
            }
            Expression::Row(alias) => row(alias)?.to_object(),
            Expression::Apply(operator, operands) => self.apply(operator, operands, scope)?,
        })
    }

    /// The value, or else the name of the field that is missing.
    pub(super) fn present<'a>(
        &self,
        expression: &'a Expression,
        scope: &Scope<'a, '_>,
    ) -> Result<Value<'a>, Fault> {
        match (self.value(expression, scope)?, expression) {
            (Value::Null, Expression::Field { alias, name }) => {
                Err(Fault::NoField(format!("{alias}.{name}")))
            }
            (Value::Null, Expression::Column(name)) => Err(Fault::NoField(name.clone())),
            (value, _) => Ok(value),
        }
    }

    pub(super) fn holds<'a>(
        &self,
        condition: &'a Expression,
        scope: &Scope<'a, '_>,
    ) -> Result<bool, Fault> {
        match self.present(condition, scope)? {
            Value::Bool(truth) => Ok(truth),
            other => Err(Fault::NotBoolean(other.kind())),
        }
    }

    fn apply<'a>(
        &self,
        operator: &Operator,
        operands: &'a [Expression],
        scope: &Scope<'a, '_>,
    ) -> Result<Value<'a>, Fault> {
        let present = |place: usize| self.present(&operands[place], scope);
        // No operand is skipped, so that none can hide an error.
        let count_true = || -> Result<usize, Fault> {
            let truths = operands.iter().map(|operand| self.holds(operand, scope));
            truths.map(|truth| truth.map(usize::from)).sum()
        };
        Ok(Value::Bool(match operator {
            Operator::Compute(operation) => {
                return self.charge(compute(*operation, &present(0)?, &present(1)?)?);
            }
            Operator::Compare(comparator) => compare(*comparator, &present(0)?, &present(1)?)?,
            Operator::And => count_true()? == operands.len(),
            Operator::Or => count_true()? > 0,
            Operator::Not => count_true()? == 0,
            Operator::Contains => {
                let text = self.value(&operands[0], scope)?;
                let part = self.value(&operands[1], scope)?;
                if text == Value::Null || part == Value::Null {
                    self.lapses.borrow_mut().insert(Lapse::Searched);
                }
                spelled(&text).contains(&*spelled(&part))
            }
            Operator::Foreign(name) => return Err(Fault::Foreign(name.clone())),
        }))
    }
}
