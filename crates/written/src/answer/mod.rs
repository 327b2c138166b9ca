//! Whether a response's final answer is the gold one. The two are parsed apart, and only their trees meet.
//!
//! ```text
//! text → extract → spelling → form, once for each reading → lists → compare → terms → Plan
//! ```

mod compare;
mod extract;
mod form;
mod intervals;
mod lists;
mod measure;
mod mentions;
mod prose;
mod spelling;
mod terms;

use std::collections::BTreeSet;

use dashu_int::UBig;

use crate::claim::readings;
use crate::doubt::{Choices, Doubt};
use crate::error::{Fault, Read, Reason, Unread, quote, unclear};
use crate::lex::{Kind, Token};
use crate::plan::{Answer, Need, Plan};
use compare::Comparer;
use extract::Offer;
use form::Reader;

/// Of an answer once it is taken out of its response.
const MOST_BYTES: usize = 4096;
const MOST_ALTERNATIVES: usize = 8;

/// What the kernel must accept for two answers to be the same, and for them to be different.
struct Comparison {
    same: Need,
    different: Need,
}

impl Comparison {
    /// Of the parts of two answers.
    fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let (same, different) = parts
            .into_iter()
            .map(|part| (part.same, part.different))
            .unzip();
        Self {
            same: Need::All(same),
            different: Need::Any(different),
        }
    }

    /// Of ways in which an answer may be meant, any of which counts.
    fn any(ways: impl IntoIterator<Item = Self>) -> Self {
        let (same, different) = ways
            .into_iter()
            .map(|way| (way.same, way.different))
            .unzip();
        Self {
            same: Need::Any(same),
            different: Need::All(different),
        }
    }

    fn never_same(self) -> Self {
        Self {
            same: Need::Any(Vec::new()),
            ..self
        }
    }

    fn never_different(self) -> Self {
        Self {
            different: Need::Any(Vec::new()),
            ..self
        }
    }
}

/// What to ask the kernel about a response.
#[derive(Debug)]
pub struct Grading {
    /// The final answer, if the response has one.
    pub extracted: Option<String>,
    /// It offers others too, so it has no one answer unless a verdict shows that they agree.
    pub is_open: bool,
    pub plan: Result<Plan, Unread>,
}

fn has_variable(text: &str, tokens: &[Token]) -> bool {
    let after_name = tokens
        .iter()
        .rposition(|token| matches!(token.kind, Kind::Relation(_)))
        .map_or(0, |link| link + 1);
    let (number, _) = measure::parted(text, &tokens[after_name..], true);
    number
        .iter()
        .any(|token| matches!(token.kind, Kind::Letter(letter) if !"ei".contains(letter)))
}

/// Whether a text with no box and no marker is an answer, and not a sentence about one.
fn is_bare(text: &str) -> bool {
    let text = spelling::undelimited(&text[..text.floor_char_boundary(MOST_BYTES + 1)]);
    let is_word = |token: &&Token| !token.prose && (token.kind == Kind::Word || token.is("so"));
    if text.contains(r"\boxed") || !text.starts_with(r"\text") && prose::is_sentence(&text) {
        return false;
    }
    spelling::tokens(&text, 0).is_ok_and(|tokens| {
        let (number, _) = measure::parted(&text, &tokens, true);
        let has_math = tokens.iter().any(|token| {
            matches!(
                token.kind,
                Kind::Digits | Kind::Relation(_) | Kind::Letter(_)
            )
        });
        number.iter().filter(is_word).count() <= if has_math { 1 } else { 4 }
            && !number
                .first()
                .is_some_and(|first| has_math && first.is("so"))
    })
}

/// The outcome of comparing one answer with the gold one in all their readings.
struct Compared {
    comparison: Comparison,
    /// Why there may be no verdict, each with what shows it.
    excuses: Vec<(Need, String)>,
}

/// Answers that need no parsing: those that are spelled alike, choices, and words.
fn by_spelling(comparer: &mut Comparer, [answer, gold]: [&[Token]; 2]) -> Read<Option<Comparison>> {
    let text = comparer.text;
    let mut counts = |a: usize, b: usize, what| Ok(Some(comparer.counts(a, b, what)));
    let words = [answer, gold].map(|tokens| spelling::wording(text, tokens));
    let kinds = words
        .each_ref()
        .map(|word| spelling::exclusive(word.as_ref()?));
    let in_words = |tokens: &[Token]| {
        let start = tokens.first().map_or(0, |first| first.span.start);
        unclear(
            &(start..start),
            "is in words, which are compared only with the same words or their opposites",
        )
    };
    let spelled = [answer, gold].map(|tokens| spelling::spelling(text, tokens));
    match (
        spelling::choice(answer).zip(spelling::choice(gold)),
        kinds,
        &words,
    ) {
        (Some(((a, _), (b, _))), ..) => counts(
            a as usize - 64,
            b as usize - 64,
            "the places of their letters",
        ),
        (_, [Some(a), Some(b)], _) if a.0 == b.0 => {
            counts(a.1, b.1, "the places of their words in our list")
        }
        _ if spelled[0] == spelled[1]
            && !answer.is_empty()
            && answer.iter().any(|token| token.kind != Kind::Digits) =>
        {
            let [a, b] = spelled.map(|text| UBig::from_le_bytes(text.as_bytes()));
            Ok(Some(comparer.counts(a, b, "their spellings")))
        }
        (.., [Some(_), _]) => in_words(answer),
        (.., [_, Some(_)]) => in_words(gold),
        _ => Ok(None),
    }
}

fn compared(
    answer: &str,
    gold: &str,
    allows_rounding: bool,
    plan: &mut Plan,
) -> Result<Compared, Unread> {
    let (text, start) = (format!("{answer}\n{gold}"), answer.len() + 1);
    let unread = |fault: Fault| {
        let is_gold = fault.span.start >= start;
        let span = if is_gold || fault.span.end <= answer.len() {
            fault.span.clone()
        } else {
            fault.span.start..answer.len()
        };
        Unread::within(
            &text,
            if is_gold { start } else { 0 },
            &Fault { span, ..fault },
        )
        .of(if is_gold {
            "the gold answer"
        } else {
            "the answer"
        })
    };
    let tokens = [
        spelling::tokens(answer, 0).map_err(unread)?,
        spelling::tokens(&text, start).map_err(unread)?,
    ];
    // What follows a choice's letter counts if the other has no letter, or the same one with something after it too.
    let choices = tokens.each_ref().map(|tokens| spelling::choice(tokens));
    let by_letter = choices[0]
        .zip(choices[1])
        .is_some_and(|(a, b)| a.0 != b.0 || a.1.is_empty() || b.1.is_empty());
    let sides = [0, 1].map(|side| {
        choices[side]
            .map(|(_, rest)| rest)
            .filter(|rest| !by_letter && !rest.is_empty())
            .unwrap_or(&tokens[side])
    });
    let is_letter_alone = !by_letter && choices.iter().flatten().any(|(_, rest)| rest.is_empty());
    let is_closed = sides.map(|tokens| !has_variable(&text, tokens));
    let read = |choices: &mut Choices| {
        let mut comparer = Comparer {
            text: &text,
            choices,
            plan,
            allows_rounding,
            failures: Vec::new(),
        };
        if let Some(found) = by_spelling(&mut comparer, sides)? {
            return Ok((found, Vec::new(), true));
        }
        let mut reader = Reader {
            text: &text,
            choices: comparer.choices,
            takes_letters: is_closed == [true, true],
            has_closed_side: is_closed.contains(&true),
        };
        let (answer, gold) = (reader.items(sides[0])?, reader.items(sides[1])?);
        let is_alike = lists::count_entries(&answer) == lists::count_entries(&gold)
            && comparer.choices.picked(Doubt::AnswerComma) == 0;
        Ok((
            comparer.answers(&answer, &gold)?,
            comparer.failures,
            is_alike,
        ))
    };
    let mut all = readings(read).map_err(unread)?;
    // `1,600` is one number beside `1600`, and two beside `1, 600`.
    let has_alike = all.iter().any(|(_, (.., is_alike))| *is_alike);
    all.retain(|(_, (.., is_alike))| *is_alike || !has_alike);
    let said = |span, cause| format!("{} {cause}", quote(&text, span));
    let caution = all
        .iter()
        .find_map(|(choices, _)| choices.caution.as_ref())
        .map(|(span, cause)| said(span, *cause));
    let doubt = all
        .iter()
        .skip(1)
        .find_map(|(choices, _)| choices.last_pick())
        .map(|(doubt, span)| said(span, doubt.advice()));
    let (mut same, mut different, mut excuses) = (Vec::new(), Vec::new(), Vec::new());
    for (position, (choices, (found, failures, _))) in all.into_iter().enumerate() {
        same.extend((position == 0 || !choices.is_rival()).then(|| found.same.clone()));
        excuses.extend(
            failures
                .into_iter()
                .map(|(number, failure)| (Need::Refuted(number), failure)),
        );
        excuses.extend(
            caution
                .clone()
                .or(doubt.clone())
                .map(|advice| (Need::Any(vec![found.same, found.different.clone()]), advice)),
        );
        different.push(found.different);
    }
    let comparison = Comparison {
        same: Need::All(same),
        different: Need::All(different),
    };
    Ok(Compared {
        comparison: if caution.is_some() || is_letter_alone {
            comparison.never_different()
        } else {
            comparison
        },
        excuses,
    })
}

/// The final answer and the others on offer, each once and with no delimiters.
fn offered(response: &str, whose: &'static str) -> Result<Offer, Unread> {
    let unread = |reason, cause| Unread::of_text(reason, cause).of(whose);
    let offer =
        extract::offer(response, is_bare).map_err(|cause| unread(Reason::ParseFailure, cause))?;
    if offer.answers.iter().any(|answer| answer.len() > MOST_BYTES) {
        return Err(unread(
            Reason::UnsupportedSyntax,
            "has a final answer that is longer than the limit of 4096 bytes",
        ));
    }
    let mut seen = BTreeSet::new();
    let answers = offer
        .answers
        .iter()
        .map(|answer| spelling::undelimited(answer))
        .filter(|answer| seen.insert(answer.clone()));
    Ok(Offer {
        answers: answers.collect(),
        ..offer
    })
}

fn plan(
    Offer { answers, has_more }: &Offer,
    gold: &str,
    allows_rounding: bool,
) -> Result<Plan, Unread> {
    const HEDGES: &str = "the response leaves several answers open";
    const DEPENDS: &str = "whether the answers are the same may depend on the problem, such as on its variables, its units or the order that it asks for";
    let mut plan = Plan::default();
    plan.otherwise = Some(DEPENDS);
    let gold = offered(gold, "the gold answer")?.answers.swap_remove(0);
    let Compared {
        comparison,
        excuses,
    } = compared(&answers[0], &gold, allows_rounding, &mut plan)?;
    let (mut same, mut different) = (
        vec![comparison.same.clone()],
        vec![comparison.different.clone()],
    );
    for other in answers.iter().skip(1).take(MOST_ALTERNATIVES) {
        let found = compared(other, &gold, allows_rounding, &mut plan)
            .ok()
            .map(|found| found.comparison);
        different.extend(found.as_ref().map(|found| found.different.clone()));
        same.push(found.map_or(Need::Any(Vec::new()), |found| found.same));
    }
    same.extend((answers.len() > MOST_ALTERNATIVES + 1).then(|| Need::Any(Vec::new())));
    // The boxes of a response may each hold one item of the gold list.
    different.extend(
        (*has_more && (gold.contains(',') || prose::has_word(&gold, "and or")))
            .then(|| Need::Any(Vec::new())),
    );
    plan.rule(Need::All(same), Answer::Valid, None);
    let different = Need::All(different);
    if let Some((need, remark)) = plan.remark.take() {
        let shown = Need::All(vec![different.clone(), need.already()]);
        plan.rule(shown, Answer::Invalid, Some(remark));
    }
    plan.rule(different, Answer::Invalid, None);
    if let [_, other, ..] = &answers[..] {
        let is_decided = Need::Any(vec![comparison.same, comparison.different]);
        plan.doubt(
            is_decided.already(),
            format!("{HEDGES}, such as {}", quote(other, &(0..other.len()))),
        );
    }
    excuses
        .into_iter()
        .for_each(|(need, excuse)| plan.doubt(need.already(), excuse));
    Ok(plan)
}

/// Each text is a bare answer or a whole response. With `allows_rounding`, a decimal may be the other answer rounded.
pub fn grading(response: &str, gold: &str, allows_rounding: bool) -> Grading {
    match offered(response, "the answer") {
        Ok(offer) => Grading {
            plan: plan(&offer, gold, allows_rounding),
            is_open: offer.answers.len() > 1,
            extracted: offer.answers.into_iter().next(),
        },
        Err(unread) => Grading {
            extracted: None,
            is_open: false,
            plan: Err(unread),
        },
    }
}
