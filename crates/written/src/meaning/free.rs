//! A relation with free variables: it may hold for all values, for some, or for none.

use super::{Builder, CONDITIONAL};
use crate::error::Read;
use crate::functions::{ABS, EXP, Sort};
use crate::lean::{Condition, Lowering, Undefined, joined, under};
use crate::parse::MOST_NAMES;
use crate::plan::Need;
use crate::print::printed;
use crate::sample::{Point, points};
use crate::tree::{Chain, Expr, Factor, Node, Relation};

/// More would cost time on every equation to solve.
const MOST_WEIGHTS: usize = 4;

/// Why a relation that fails somewhere is not false, and the very words that would make it so.
pub(super) fn conditional(claim: &Expr, lowering: &Lowering) -> String {
    let variables = claim.variables();
    // A quantifier takes neither `e` nor `a_{n+1}`.
    let is_simple =
        |name: &String| name != "e" && name.chars().all(|it| it.is_alphanumeric() || it == '_');
    if variables.len() > MOST_NAMES || !variables.iter().all(is_simple) {
        return CONDITIONAL.into();
    }
    let ranges = [
        (Sort::Nat, "integers", " ≥ 0"),
        (Sort::Int, "integers", ""),
        (Sort::Rat, "rational", ""),
        (Sort::Real, "real", ""),
        (Sort::Complex, "complex", ""),
    ];
    let quantifiers = ranges.into_iter().filter_map(|(sort, kind, bound)| {
        let names: Vec<_> = (variables.iter())
            .filter(|name| lowering.sort_of(name) == sort)
            .map(|name| printed(&Expr::new(Node::Variable(name.clone()), &claim.span)))
            .collect();
        (!names.is_empty()).then(|| format!("for all {kind} {}{bound},", names.join(", ")))
    });
    let prefix = quantifiers.collect::<Vec<_>>().join(" ");
    format!("{CONDITIONAL}; to claim it of all values, start with `{prefix}`")
}

/// A sum, a limit, a derivative or an integral, set equal to a term in the same variables.
fn is_formula(left: &Expr, right: &Expr) -> bool {
    let has = |wanted: fn(&Expr) -> bool| left.parts().chain(right.parts()).any(wanted);
    let (own, other) = (left.variables(), right.variables());
    // A derivative may lose a coordinate, as that of `x y + y` by `x` does.
    let lacks_coordinates = !own.is_empty()
        && !other.is_empty()
        && (own.is_subset(&other) || other.is_subset(&own))
        && (&own ^ &other)
            .iter()
            .all(|name| ["x", "y", "z"].contains(&&**name));
    has(|part| matches!(&*part.node, Node::Derivative(it) if it.undoes_integral))
        || lacks_coordinates
            && [left, right].iter().any(|side| {
                matches!(*side.node, Node::Derivative(_)) && side.variables() == &own | &other
            })
        || own == other
            && has(|part| match &*part.node {
                Node::Series(series) if series.to.infinity().is_none() => !series.to.is_closed(),
                node => {
                    (part.is_limit() || matches!(node, Node::Derivative(_) | Node::Integral(_)))
                        && !part.is_closed()
                }
            })
}

const FOR_POSITIVES: &str = "the formula may be meant only for positive values of its letters; give their range, as in `for all a > 0`";

/// Tables of calculus take their parameters for positive, and under a root often the variable of an antiderivative too.
fn taken_positive(formula: &Expr) -> Vec<String> {
    let has_root = formula.has(|node| matches!(node, Node::Root { .. }))
        && !formula.has(|node| matches!(node, Node::Call(function, _) if **function == ABS));
    let is_variable = |name: &String| {
        formula.has(|node| matches!(node, Node::Derivative(it) if it.variable == *name && !(it.undoes_integral && has_root)))
    };
    formula
        .variables()
        .into_iter()
        .filter(|name| formula.has_calculus() && !is_variable(name))
        .collect()
}

/// Factors by which a difference with no complex root could be a constant: divisors and exponentials.
fn weights(difference: &Expr) -> Vec<Vec<(Factor, Expr)>> {
    let mut single = Vec::new();
    for part in difference.parts() {
        let found: Vec<_> = match &*part.node {
            Node::Product(factors) => factors
                .iter()
                .filter(|(by, _)| *by == Factor::Over)
                .map(|(_, it)| (Factor::Times, it))
                .collect(),
            Node::Power(base, _) if base.is_closed() => vec![(Factor::Over, part)],
            Node::Call(function, _) if **function == EXP => {
                vec![(Factor::Over, part)]
            }
            _ => Vec::new(),
        };
        for weight in found
            .into_iter()
            .filter(|(_, it)| !it.is_closed())
            .map(|(by, it)| (by, it.clone()))
        {
            if single.len() < MOST_WEIGHTS && !single.contains(&weight) {
                single.push(weight);
            }
        }
    }
    let together = (single.len() > 1).then(|| single.clone());
    [Vec::new()]
        .into_iter()
        .chain(single.into_iter().map(|weight| vec![weight]))
        .chain(together)
        .collect()
}

impl Builder<'_> {
    pub(super) fn somewhere(&mut self, conditions: &[Condition]) -> Need {
        let variables = conditions
            .iter()
            .flat_map(|condition| condition.variables.clone())
            .collect();
        if points(&variables).any(|point| {
            conditions
                .iter()
                .all(|condition| condition.is_met_at(&point))
        }) {
            return Need::All(Vec::new());
        }
        let number = self.plan.ask(self.lowering.quantify(
            '∃',
            &variables,
            &joined(conditions, " ∧ ", "True"),
        ));
        self.excuses.push((
            Need::Refuted(number),
            "the claim's terms are defined for no real values".into(),
        ));
        Need::Proved(number)
    }

    fn always(&mut self, part: &Expr, conditions: &[Condition], lean: &str) -> usize {
        let mut variables = part.variables();
        variables.extend(
            conditions
                .iter()
                .flat_map(|condition| condition.variables.clone()),
        );
        self.ask(
            self.lowering
                .quantify('∀', &variables, &under(conditions, &format!("({lean})"))),
            Some("it fails at ".into()),
        )
    }

    /// That the sides differ by a constant times factors that are never 0, in ℂ as in ℝ.
    fn has_fixed_gap(&mut self, left: &Expr, right: &Expr) -> Read<Need> {
        let difference = left.clone().plus(crate::tree::Sign::Minus, right.clone());
        let variables = difference.variables();
        let mut ways = Vec::new();
        for weight in weights(&difference) {
            let weighted = weight
                .into_iter()
                .fold(difference.clone(), |so_far, (by, factor)| {
                    so_far.by(by, factor)
                });
            let varies = |(here, there): (Point, Point)| {
                here.order(&weighted, &there, &weighted)
                    .is_some_and(|order| order.is_ne())
            };
            if points(&variables)
                .zip(points(&variables).skip(1))
                .any(varies)
            {
                continue;
            }
            let lower = |it: &mut Lowering| it.collecting(|it| it.term(&weighted));
            let ((one, first), (other, second)) =
                (lower(&mut self.lowering)?, self.lowering.copy(lower)?);
            let same = under(
                first.iter().chain(&second),
                &format!(
                    "{} = {}",
                    one.at(one.sort.max(Sort::Real)),
                    other.at(one.sort.max(Sort::Real))
                ),
            );
            let inner = self.lowering.copy(|it| it.quantify('∀', &variables, &same));
            ways.push(Need::Proved(
                self.plan
                    .ask(self.lowering.quantify('∀', &variables, &inner)),
            ));
        }
        Ok(Need::Any(ways))
    }

    /// That complex values would not make a part true if no real ones do.
    fn is_real_enough(&mut self, part: &Expr) -> Read<Need> {
        let variables = part.variables();
        // Other uses, such as a factorial's, leave values that a writer may have in mind.
        let is_of_integers = match &*part.node {
            Node::Chain(chain) => {
                chain.modulus.is_some()
                    || chain
                        .relations
                        .iter()
                        .all(|it| matches!(it, Relation::Divides | Relation::MultipleOf))
            }
            node => matches!(node, Node::Is(..)),
        };
        let is_plain = |name: &String| match self.lowering.sort_of(name) {
            Sort::Real => part.compares(name),
            Sort::Complex => true,
            _ => is_of_integers,
        };
        // The size of a linear term takes the same values on ℂ as on ℝ.
        let is_size = |it: &Expr| matches!(&*it.node, Node::Call(function, inner) if **function == ABS && inner[0].is_linear() && !it.is_closed());
        let is_one_size = part.parts().filter_map(Expr::name).count() == 1
            && part.parts().any(is_size)
            && self.lowering.sort_of(variables.first().map_or("", |it| it)) == Sort::Real;
        // Letters in braces may be meant as different things, and not as numbers.
        if part.has(|node| matches!(node, Node::List { brackets: ["{", _], items } if items.iter().any(|it| it.name().is_some()))) {
            return Ok(Need::Any(Vec::new()));
        }
        if is_one_size || variables.iter().all(is_plain) {
            return Ok(Need::All(Vec::new()));
        }
        let is_analytic = variables
            .iter()
            .all(|name| self.lowering.sort_of(name) == Sort::Real)
            && !part.has_both_signs()
            && !part.has(|node| match node {
                Node::Call(function, arguments) => {
                    !function.is_analytic && !arguments.iter().all(Expr::is_closed)
                }
                Node::Root { radicand, .. } => !radicand.is_closed(),
                Node::Power(base, exponent) => {
                    !base.is_closed() && exponent.unsigned().digits().is_none()
                }
                Node::Series(series) => series.to.infinity().is_some(),
                other => matches!(
                    other,
                    Node::List { .. }
                        | Node::Defined(..)
                        | Node::Numbers(_)
                        | Node::SetOf(..)
                        | Node::Limit(_)
                        | Node::Integral(_)
                ),
            })
            && part.children().iter().all(|side| side.shape().is_none());
        match &*part.node {
            Node::Chain(Chain {
                sides, relations, ..
            }) if is_analytic && relations[..] == [Relation::Equal] => {
                self.has_fixed_gap(&sides[0], &sides[1])
            }
            Node::Chain(Chain { relations, .. })
                if is_analytic && relations[..] == [Relation::Unequal] =>
            {
                Ok(Need::All(Vec::new()))
            }
            _ => Ok(Need::Any(Vec::new())),
        }
    }

    /// That a part with free variables holds wherever it and its chain are defined, and that it does not.
    fn everywhere(
        &mut self,
        part: &Expr,
        strict: &str,
        conditions: [&[Condition]; 2],
    ) -> Read<(Need, Need)> {
        let [own, in_chain] = conditions.map(|conditions| self.always(part, conditions, strict));
        let holds = Need::Any(vec![Need::Proved(own), Need::Proved(in_chain)]);
        // A chain's other terms may be undefined at a point where this link fails.
        let is_inside = |point: &Point| {
            conditions[1]
                .iter()
                .all(|condition| condition.is_met_at(point))
        };
        let variables = conditions[1]
            .iter()
            .flat_map(|it| it.variables.clone())
            .chain(part.variables())
            .collect();
        if let Some(point) =
            points(&variables).find(|point| point.refutes(part) && is_inside(point))
        {
            let closed = self.lowering.closed.len();
            let instance = self
                .lowering
                .statement(&point.put_into(part), Undefined::Fails)?;
            self.lowering.closed.truncate(closed);
            let instance = self.plan.ask(instance.strict);
            self.excuses.push((
                Need::Refuted(instance),
                format!("it fails at {point}: {}", self.conditional),
            ));
            return Ok((
                Need::All(vec![Need::Proved(instance), holds]),
                Need::Refuted(instance),
            ));
        }
        self.excuses
            .push((Need::Refuted(in_chain), self.conditional.clone()));
        Ok((holds, Need::Refuted(own)))
    }

    /// A part with free variables, in a chain whose terms have the conditions `around`.
    pub(super) fn open(&mut self, part: &Expr, around: &[Condition]) -> Read<(Need, Need)> {
        let (bounds, conditions) = self.lowering.where_defined(part)?;
        let (holds, not_always) = self.everywhere(part, &bounds.strict, [&conditions, around])?;
        if let Node::Chain(Chain {
            sides, relations, ..
        }) = &*part.node
            && relations[..] == [Relation::Equal]
            && is_formula(&sides[0], &sides[1])
        {
            self.excuses.pop();
            let is_real = |name: &String| self.lowering.sort_of(name) == Sort::Real;
            let signs: Vec<_> = taken_positive(part)
                .into_iter()
                .filter(is_real)
                .map(|name| self.lowering.is_positive(&name))
                .collect();
            let anywhere = self.always(part, around, &bounds.loose);
            let usually = if signs.is_empty() {
                anywhere
            } else {
                self.always(part, around, &under(&signs, &format!("({})", bounds.loose)))
            };
            self.excuses
                .push((Need::Refuted(anywhere), FOR_POSITIVES.into()));
            return Ok((holds, Need::Refuted(usually)));
        }
        // Where a term has no agreed value, the relation might hold.
        if conditions.iter().any(|condition| condition.is_disputed) {
            return Ok((holds, Need::Any(Vec::new())));
        }
        let met = joined(
            conditions
                .iter()
                .map(|it| &*it.lean)
                .chain([&*bounds.loose]),
            " ∧ ",
            "True",
        );
        let ever = self
            .plan
            .ask(self.lowering.quantify('∃', &part.variables(), &met));
        let never = vec![
            not_always,
            self.is_real_enough(part)?,
            Need::Refuted(ever),
            self.somewhere(&conditions),
        ];
        Ok((holds, Need::All(never)))
    }
}
