//! A worked solution: its lines, and the claims about them that `verify` can decide.

mod assumptions;
mod line;
mod remarks;
mod statement;

use crate::dialect;
use crate::error::{Reason, Unread};
use crate::functions::Sort;
use crate::lean::{COUNTING_LETTERS, sorts_by_use};
use crate::lex;
use crate::print::printed;
use crate::tree::{Expr, Node};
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
        let defined = dialect::defined_names(context);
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

    /// `∀` for the declared variables. An unknown `k` or `m` is real, and so is `n` in a linear problem.
    fn quantifiers(&self, claim: &Expr) -> String {
        let (free, by_use) = (claim.variables(), sorts_by_use(claim));
        let is_plain = |name: &&str| {
            (*name != "n" || claim.is_linear())
                && free.contains(*name)
                && !by_use.contains_key(*name)
                && self.declared.iter().all(|(own, _)| own != name)
                && !claim.has(|node| matches!(node, Node::Is(..) | Node::Numbers(_)))
        };
        let declared = self
            .declared
            .iter()
            .filter(|(name, _)| free.contains(name))
            .map(|(name, sort)| (&**name, *sort));
        let all = declared.chain(
            COUNTING_LETTERS
                .into_iter()
                .filter(is_plain)
                .map(|name| (name, Sort::Real)),
        );
        all.map(|(name, sort)| format!("∀ {name} : {}, ", sort.lean()))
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
        let quantifiers = self.quantifiers(&claim);
        if quantifiers.is_empty() {
            return printed(&claim);
        }
        // Lean can read this form, and so weighs its own reading of a declared ℕ or ℤ.
        let arrows = premises
            .iter()
            .map(|premise| format!("({}) → ", printed(premise)));
        format!(
            "{quantifiers}{}({})",
            arrows.collect::<String>(),
            printed(&conclusion)
        )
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
