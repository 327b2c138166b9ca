//! A worked solution: its lines, and the claims about them that `verify` can decide.

mod assumptions;
mod line;
mod remarks;
mod statement;

use crate::error::{Reason, Unread};
use crate::functions::Sort;
use crate::lean::{COUNTING_LETTERS, sorts_by_use};
use crate::lex;
use crate::print::printed;
use crate::tree::{Expr, Node};
use crate::value::value;
use crate::{context, dialect};
pub use lex::rows_of;
pub use line::{Arrow, Line};
use statement::Reading;
pub use statement::Statement;

/// Of one claim, where several lines have more than one.
const MOST_READINGS: usize = 8;

pub struct Solution {
    pub lines: Vec<Line>,
    /// What the assumptions say besides the variables' types.
    pub hypotheses: Vec<Statement>,
    declared: Vec<(String, Sort)>,
}

/// What is claimed of a line.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    Holds(&'a Statement),
    HoldsWhereDefined(&'a Statement),
    Fails(&'a Statement),
    Equivalent(&'a Statement, &'a Statement),
    /// At least one of these holds.
    Either(&'a [&'a Statement]),
    /// The premises contradict each other.
    Absurd,
}

/// One claim for each reading. The usual one is the first.
pub struct Claims {
    pub texts: Vec<String>,
    /// How many of them, from the first, must hold for the line to be right. To be wrong, it must fail in all.
    pub required: usize,
    /// Why the line may not be called wrong, if the claims fail.
    pub caution: Option<String>,
    /// Why the claims may get different verdicts.
    pub doubt: Option<String>,
}

impl Solution {
    /// None if it is for Lean's reader.
    pub fn read(steps: &[String], assumptions: &str, context: &str) -> Option<Self> {
        let defined = context::defined_names(context);
        let mut texts = steps.iter().map(String::as_str).chain([assumptions]);
        if texts.any(|text| context::needs_lean(text, context, &defined)) {
            return None;
        }
        let (declared, hypotheses) = assumptions::read(&lex::plain(assumptions), &defined)?;
        let (lines, has_written_form) = line::read(steps, &defined);
        let is_lean = |(line, step): (&Line, &String)| {
            matches!(line, Line::Unread(_))
                && !dialect::is_latex(step)
                && (dialect::looks_like_lean(step) || !context.trim().is_empty())
        };
        // Along a chain, Lean's reader knows where a declared ℕ or ℤ would round.
        let may_round = declared.iter().any(|(_, sort)| *sort <= Sort::Int)
            && lines.iter().any(|line| matches!(line, Line::Link(_)))
            && !has_written_form;
        (!may_round && !lines.iter().zip(steps).any(is_lean)).then_some(Self {
            lines,
            hypotheses,
            declared,
        })
    }

    pub fn declares(&self, statement: &Statement) -> bool {
        statement
            .variables()
            .iter()
            .all(|name| self.declared.iter().any(|(own, _)| own == name))
    }

    /// The type of every variable, if one is declared or would otherwise be in doubt. An unknown `k`, `m`
    /// or `z` is real, and so is `n` in a linear problem, unless a bound on it might be rounded.
    fn sorts(&self, claim: &Expr) -> Vec<(String, Sort)> {
        let (free, by_use) = (claim.variables(), sorts_by_use(claim));
        let declared = |name: &String| {
            self.declared
                .iter()
                .find(|(own, _)| own == name)
                .map(|(_, sort)| *sort)
        };
        let has_fraction = claim
            .parts()
            .any(|part| value(part).is_some_and(|it| !it.is_int()));
        let is_real = |name: &String| {
            (COUNTING_LETTERS.contains(&&**name) || name == "z")
                && !by_use.contains_key(name)
                && (name != "n" || claim.is_linear() && !(has_fraction && claim.compares(name)))
                && !claim.has(|node| matches!(node, Node::Is(..) | Node::Numbers(_)))
        };
        let is_typed = free
            .iter()
            .any(|name| declared(name).is_some() || is_real(name));
        let sort = |name| {
            declared(name)
                .or(by_use.get(name).copied())
                .unwrap_or(Sort::Real)
        };
        free.iter()
            .filter(|_| is_typed)
            .map(|name| (name.clone(), sort(name)))
            .collect()
    }

    fn text(&self, premises: &[&Expr], goal: Goal, own: &[&Expr]) -> String {
        let made = |node| Expr::new(node, &(0..0));
        let conclusion = match (goal, own) {
            (Goal::HoldsWhereDefined(_), [line]) if !line.is_closed() => {
                made(Node::WhereDefined((*line).clone()))
            }
            (Goal::Either(_), cases) => {
                made(Node::Or(cases.iter().map(|case| (*case).clone()).collect()))
            }
            (Goal::Fails(_), [line]) => made(Node::WhereDefined(made(Node::Not((*line).clone())))),
            (_, [line]) => (*line).clone(),
            (_, [before, line]) => made(Node::Iff((*before).clone(), (*line).clone())),
            _ => Expr::integer(0, &(0..0))
                .related(crate::tree::Relation::Equal, Expr::integer(1, &(0..0))),
        };
        let given: Vec<_> = premises.iter().map(|premise| (*premise).clone()).collect();
        let claim = if given.is_empty() {
            conclusion.clone()
        } else {
            made(Node::Implies(made(Node::And(given)), conclusion.clone()))
        };
        let sorts = self.sorts(&claim);
        if sorts.iter().all(|(_, sort)| *sort == Sort::Real) {
            let quantifiers = sorts
                .iter()
                .map(|(name, _)| format!("for all real {name}: "));
            return quantifiers.chain([printed(&claim)]).collect();
        }
        // Lean can read this form, and so weighs its own reading of a declared ℕ or ℤ.
        let quantifiers = sorts
            .iter()
            .map(|(name, sort)| format!("∀ {name} : {}, ", sort.lean()));
        let arrows = premises
            .iter()
            .map(|premise| format!("({}) → ", printed(premise)));
        quantifiers
            .chain(arrows)
            .chain([format!("({})", printed(&conclusion))])
            .collect()
    }

    /// That the goal follows from the assumptions and these premises, for all values.
    pub fn claims(&self, premises: &[&Statement], goal: Goal) -> Result<Claims, Unread> {
        let own = match goal {
            Goal::Holds(line) | Goal::HoldsWhereDefined(line) | Goal::Fails(line) => vec![line],
            Goal::Equivalent(before, line) => vec![before, line],
            Goal::Either(cases) => cases.to_vec(),
            Goal::Absurd => Vec::new(),
        };
        let parts: Vec<&Statement> = self
            .hypotheses
            .iter()
            .chain(premises.iter().copied())
            .chain(own.iter().copied())
            .collect();
        combined(&parts, |trees| {
            let (premises, own) = trees.split_at(trees.len() - own.len());
            self.text(premises, goal, own)
        })
    }

    /// The line by itself, whose variables are free.
    pub fn alone(&self, line: &Statement) -> Result<Claims, Unread> {
        combined(&[line], |trees| printed(trees[0]))
    }
}

/// A text for each way to read all the parts that settles each doubt in one way.
fn combined(parts: &[&Statement], text: impl Fn(&[&Expr]) -> String) -> Result<Claims, Unread> {
    let mut ways = vec![Vec::<&Reading>::new()];
    for part in parts {
        let extended = ways.iter().flat_map(|way| {
            let fitting = part
                .readings
                .iter()
                .filter(|next| way.iter().all(|it| it.choices.agrees_with(&next.choices)));
            fitting.map(|next| [&way[..], &[next]].concat())
        });
        ways = extended.collect();
        if ways.is_empty() || ways.len() > MOST_READINGS {
            return Err(Unread::of_text(
                Reason::ParseFailure,
                "has too many readings; use more parentheses",
            ));
        }
    }
    let units = || parts.iter().flat_map(|part| &part.readings[0].units);
    let first: std::collections::BTreeMap<_, _> = units().collect();
    if units().any(|(dimension, unit)| first[dimension] != unit) {
        return Err(Unread::of_text(
            Reason::ParseFailure,
            "has other units than a line before it; write both in one unit",
        ));
    }
    let is_rival = |way: &Vec<&Reading>| way.iter().any(|reading| reading.is_rival);
    ways.sort_by_key(is_rival);
    let readings = || parts.iter().flat_map(|part| &part.readings);
    Ok(Claims {
        texts: ways
            .iter()
            .map(|way| text(&way.iter().map(|reading| &reading.tree).collect::<Vec<_>>()))
            .collect(),
        required: ways.iter().filter(|way| !is_rival(way)).count().max(1),
        caution: readings().find_map(|reading| reading.caution.clone()),
        doubt: readings().find_map(|reading| reading.doubt.clone()),
    })
}
