//! A claim has a verdict only if all its readings get that verdict.

use crate::doubt::{Choices, Doubt};
use crate::error::{Fault, Read, Reason, Span, quote, unclear};
use crate::lex::Token;
use crate::meaning::{Meaning, meaning};
use crate::parse::Parser;
use crate::plan::{Answer, Need, Plan};
use crate::print::printed;
use crate::tree::{Expr, Node, Relation};

const MOST_READINGS: usize = 16;
const SHOWN_BYTES: usize = 1000;

/// What `read` gives for each way to settle the doubts that it meets. The usual reading comes first.
pub(crate) fn readings<T>(
    mut read: impl FnMut(&mut Choices) -> Read<T>,
) -> Read<Vec<(Choices, T)>> {
    let (mut pending, mut found) = (
        std::collections::VecDeque::from([Choices::default()]),
        Vec::new(),
    );
    let (mut first_misfit, mut caution, mut tried) = (None::<Fault>, None, 0);
    while let Some(mut choices) = pending.pop_front() {
        tried += 1;
        if let Some((doubt, span)) = found
            .first()
            .and_then(|(usual, _): &(Choices, T)| usual.met.last())
            .filter(|_| tried > MOST_READINGS)
        {
            return unclear(span, doubt.advice());
        }
        let outcome = read(&mut choices);
        pending.extend(choices.alternatives());
        match (outcome, choices.last_pick().cloned()) {
            (Ok(reading), _) => found.push((choices, reading)),
            (Err(fault), _) if fault.is_misfit && tried <= MOST_READINGS => {
                first_misfit = first_misfit.or(Some(fault));
            }
            (Err(_), Some((doubt, span))) if choices.is_rival() && tried <= MOST_READINGS => {
                caution = Some((span, doubt.advice()))
            }
            (Err(_), Some((doubt, span))) if !found.is_empty() => {
                return unclear(&span, doubt.advice());
            }
            (Err(fault), _) => return Err(fault),
        }
    }
    match (found.first_mut(), first_misfit) {
        (Some((usual, _)), _) => usual.caution = usual.caution.take().or(caution),
        (None, Some(fault)) => return Err(fault),
        (None, None) => return unclear(&(0..0), "has no reading"),
    }
    Ok(found)
}

/// Arithmetic on numerals as they stand needs no explaining.
fn is_plain(claim: &Expr) -> bool {
    claim.parts().all(|part| match &*part.node {
        Node::Number(numeral) => numeral.period.is_empty() && numeral.base.is_none(),
        Node::Chain(chain) => chain.modulus.is_none(),
        node => matches!(node, Node::Sum(_) | Node::Product(_) | Node::Power(..)),
    })
}

/// Whether the claim could be true because the part at this place is false.
fn is_denied(claim: &Expr, place: &Span) -> bool {
    let holds_place = |part: &Expr| {
        part.span.start <= place.start && place.end <= part.span.end && part.span != *place
    };
    claim.parts().any(|part| match &*part.node {
        Node::Not(_) | Node::Iff(..) => holds_place(part),
        Node::Implies(given, _) => holds_place(given),
        Node::Chain(chain) => {
            chain.relations.contains(&Relation::Unequal)
                && (holds_place(part) || part.span == *place)
        }
        _ => false,
    })
}

pub(crate) fn plan(text: &str, tokens: &[Token]) -> Read<Plan> {
    let mut plan = Plan::default();
    let all = readings(|choices| {
        let mut parser = Parser::new(text, tokens, choices);
        let claim = parser.whole()?;
        parser.check_letters(&claim)?;
        Ok((meaning(&claim, text, choices, &mut plan)?, claim))
    })?;
    let (_, (first, claim)) = &all[0];
    let names = claim.parts().filter_map(|part| match &*part.node {
        Node::Defined(name, _) => Some(name.clone()),
        _ => None,
    });
    plan.defined = names.collect();
    // `2.500` is printed as it was written, which would explain nothing.
    let has_others =
        (all[1..].iter()).any(|(choices, _)| choices.picked(Doubt::GroupingPoint) == 0);
    // Whoever writes `5!=120` has only one of its readings in mind, and it may be either.
    let factorial = all[1..].iter().find_map(|(choices, (_, claim))| {
        Some((choices.unusual(Doubt::FactorialOrUnequal)?, choices, claim))
    });
    plan.reading = (!is_plain(claim) || has_others)
        .then(|| match factorial {
            Some((.., other)) => format!("{}, and as {}", printed(other), printed(claim)),
            None => printed(claim),
        })
        .filter(|it| it.len() <= SHOWN_BYTES);

    let defined = |meaning: &Meaning| {
        Need::All(
            meaning
                .premises
                .iter()
                .map(|(number, _)| Need::Proved(*number))
                .collect(),
        )
    };
    let holds = |meaning: &Meaning| Need::All(vec![defined(meaning), meaning.holds.clone()]);
    let fails = |meaning: &Meaning| Need::All(vec![defined(meaning), meaning.fails.clone()]);
    let serious = all
        .iter()
        .enumerate()
        .filter(|(position, (choices, _))| *position == 0 || !choices.is_rival());
    let valid = Need::All(
        serious
            .map(|(_, (_, (meaning, _)))| holds(meaning))
            .collect(),
    );
    plan.goal = Some(crate::lean::joined(plan.proposition(&valid), " ∧ ", "True"));
    let is_open = !claim.is_closed();
    let caution = all.iter().find_map(|(choices, _)| choices.caution.as_ref());
    let advice =
        |(doubt, span): &(Doubt, Span)| format!("{} {}", quote(text, span), doubt.advice());
    let warning = |(span, cause): &(Span, &str)| match factorial {
        // The last `!` of `5!=5*4!` is in doubt only because the first is.
        Some((pick, choices, _)) if choices.caution.is_none() => advice(pick),
        _ => format!("{} {cause}", quote(text, span)),
    };
    match caution.filter(|(span, _)| is_denied(claim, span)) {
        Some(caution) => plan.doubt(Need::All(Vec::new()), warning(caution)),
        None => plan.rule(valid, Answer::Valid, None),
    }

    let unclear = Answer::Undecided(Reason::ParseFailure);
    match caution {
        Some(caution) => plan.doubt(fails(first), warning(caution)),
        None => {
            let invalid = Need::All(all.iter().map(|(_, (meaning, _))| fails(meaning)).collect());
            let remark = (is_open
                && first
                    .excuses
                    .iter()
                    .any(|(_, excuse)| excuse.contains(crate::meaning::CONDITIONAL)))
            .then(|| "it holds for no value".into());
            plan.rule(invalid, Answer::Invalid, remark);
        }
    }
    for (number, failure) in &first.premises {
        plan.rule(
            Need::Refuted(*number).already(),
            unclear,
            Some(failure.clone()),
        );
    }
    let excused: Vec<_> = first.excuses.iter().map(|(need, _)| need.clone()).collect();
    // A doubt is to blame if its reading gets the other verdict, or else if the usual reading has one.
    let doubts = all[1..]
        .iter()
        .filter_map(|(choices, (meaning, _))| Some((choices.last_pick()?, meaning)));
    for (pick, other) in doubts.clone() {
        let is_false_otherwise = Need::All(vec![holds(first).already(), fails(other)]);
        let is_true_otherwise = Need::All(vec![
            Need::Any(excused.iter().cloned().chain([fails(first)]).collect()).already(),
            holds(other),
        ]);
        plan.doubt(
            Need::Any(vec![is_false_otherwise, is_true_otherwise]),
            advice(pick),
        );
    }
    for (pick, _) in doubts.take(1) {
        plan.doubt(
            Need::Any(vec![holds(first), fails(first)]).already(),
            advice(pick),
        );
    }
    for (need, excuse) in &first.excuses {
        plan.rule(need.clone().already(), unclear, Some(excuse.clone()));
    }
    Ok(plan)
}
