//! Reading a theorem or a problem from English, by rules of thumb.

mod claims;
mod conditions;
mod lexicon;
mod nouns;
mod phrases;
mod problem;
mod tokens;

pub(super) use problem::Problem;

use claims::{CONNECTIVES, Claim, around_main_clause};
use lexicon::{has_relation, is_word, main_verb};
use phrases::{after, around, around_list, has, sentences, skipping, trimmed, with_plain_lists};
use tokens::{Token, render};

const SETTING: &str = "let|suppose|assume|consider|fix|we are given|we assume|choose|take|pick";
const NOTATION: &str = "set|put|denote|write|define|we denote|we write|we set|here|recall";
const REFERENCE: &str = "in situation|in the situation|with notation|with the notation|with assumptions|\
    with hypotheses|with the assumptions|notation|assumptions|hypotheses|under the assumptions|same assumptions";
const HEADING: &str = "theorem|lemma|proposition|corollary|claim|problem|exercise";

/// One thing to check, such as "X" "is complete".
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Condition {
    /// Empty for a formula, or a clause that was not taken apart.
    pub(super) subject: String,
    pub(super) predicate: String,
}

impl Condition {
    pub(super) fn new(subject: &str, predicate: String) -> Self {
        let subject = subject.to_owned();
        Self { subject, predicate }
    }

    pub(super) fn text(&self) -> String {
        // "The group is a group" would ask nothing.
        let noun = self.subject.strip_prefix("the ");
        let is_named_by = |copula: &str| {
            let kind = self.predicate.strip_prefix(copula);
            kind.zip(noun)
                .is_some_and(|(kind, noun)| kind.starts_with(noun))
        };
        match &*self.subject {
            "" => self.predicate.clone(),
            _ if is_named_by("is a ") || is_named_by("is an ") => {
                format!("the object {}", self.predicate)
            }
            _ if is_named_by("are ") => format!("the objects {}", self.predicate),
            subject => format!("{subject} {}", self.predicate),
        }
    }
}

/// A part of a theorem, or one direction of an equivalence.
pub(super) struct Part {
    pub(super) conditions: Vec<Condition>,
    pub(super) conclusion: String,
}

#[derive(Default)]
pub(super) struct Theorem {
    pub(super) conditions: Vec<Condition>,
    pub(super) notation: Vec<String>,
    pub(super) conclusion: Option<String>,
    pub(super) parts: Vec<Part>,
}

/// A theorem's sentences so far.
#[derive(Default)]
struct Reader {
    /// What the sentences since the last claim have assumed.
    assumed: Vec<Condition>,
    notation: Vec<String>,
    claims: Vec<Claim>,
    /// The sentences from the first claim on.
    said: Vec<String>,
    /// What was assumed before the first claim.
    setting: Option<Vec<Condition>>,
}

fn read_tokens(text: &str) -> Vec<Token> {
    let mut tokens = with_plain_lists(&tokens::read(text));
    lexicon::mark_variables(&mut tokens);
    let heading = after(&tokens, HEADING).and_then(|rest| {
        let end = rest.iter().take(4).position(|token| token.is(". :"))?;
        rest[..end]
            .iter()
            .all(|token| !is_word(token))
            .then(|| &rest[end + 1..])
    });
    heading.unwrap_or(&tokens).to_vec()
}

impl Theorem {
    pub(super) fn read(text: &str) -> Self {
        let mut reader = Reader::default();
        sentences(&read_tokens(text)).for_each(|sentence| reader.sentence(sentence));
        reader.finish()
    }
}

impl Reader {
    fn sentence(&mut self, sentence: &[Token]) {
        let has_claimed = self.setting.is_some();
        let claim = self.assume(trimmed(sentence));
        if has_claimed || !claim.is_empty() {
            let said = if has_claimed {
                sentence
            } else {
                skipping(claim, CONNECTIVES)
            };
            self.said.push(render(trimmed(said)));
        }
        if !claim.is_empty() {
            self.setting
                .get_or_insert_with(|| std::mem::take(&mut self.assumed));
            self.claim(claim);
        }
    }

    /// Notes what a sentence assumes or defines, and returns the rest of it.
    fn assume<'a>(&mut self, mut sentence: &'a [Token]) -> &'a [Token] {
        if after(sentence, REFERENCE).is_some() {
            let is_end = |at: &usize| {
                let opens = after(&sentence[*at..], SETTING).is_some()
                    || sentence[*at].is(", the there we if for given every any a an");
                opens
                    && (sentence[*at].is(",")
                        || !is_word(&sentence[at - 1])
                        || sentence[at - 1].is("above"))
            };
            let (reference, rest) =
                sentence.split_at((2..sentence.len()).find(is_end).unwrap_or(sentence.len()));
            self.assumed.push(Condition::new("", render(reference)));
            sentence = trimmed(rest);
        }
        let opening = skipping(sentence, CONNECTIVES);
        if after(opening, "for|given").is_some()
            && !has(opening, "then there")
            && around(opening, "let|, set|denote|write").is_some()
        {
            self.assumed.push(Condition::new("", render(opening)));
            return &[];
        }
        let is_definition = after(opening, "let").is_some_and(|rest| {
            has(rest, "denote") || matches!(rest, [formula] if formula.text().contains(" = "))
        });
        let is_notation = is_definition || after(opening, NOTATION).is_some();
        let is_given = after(opening, "given").is_some() && around_main_clause(opening).is_none();
        if !is_notation && !is_given && after(opening, SETTING).is_none() {
            return sentence;
        }
        let (assumed, rest) = around(opening, "then")
            .filter(|(before, _)| !has(before, "if"))
            .unwrap_or((opening, &[]));
        match is_notation {
            true => self.notation.push(render(trimmed(assumed))),
            false => self
                .assumed
                .extend(conditions::split(skipping(assumed, SETTING))),
        }
        rest
    }

    fn claim(&mut self, sentence: &[Token]) {
        let opening = skipping(sentence, CONNECTIVES);
        if let Some((lead, items, [])) = around_list(opening)
            && only_introduces(lead)
        {
            let shared = std::mem::take(&mut self.assumed);
            return items.iter().for_each(|item| self.item(item, &shared));
        }
        let mut claim = claims::read(sentence);
        claim.conditions.splice(0..0, self.assumed.drain(..));
        match self.claims.last_mut() {
            // "Moreover, …" goes on under the same conditions.
            Some(last)
                if claim.conditions.is_empty()
                    && claim.sides.is_empty()
                    && last.sides.is_empty() =>
            {
                last.conclusion = format!("{}. {}", last.conclusion, render(trimmed(sentence)));
            }
            _ => self.claims.push(claim),
        }
    }

    fn item(&mut self, item: &[Token], shared: &[Condition]) {
        let mut reader = Self::default();
        sentences(item).for_each(|sentence| reader.sentence(sentence));
        let setting = [shared, &reader.setting.unwrap_or_default()].concat();
        for mut claim in reader.claims {
            claim.conditions.splice(0..0, setting.iter().cloned());
            self.claims.push(claim);
        }
        self.notation.extend(reader.notation);
    }

    fn finish(mut self) -> Theorem {
        let mut conditions = self.setting.unwrap_or_default();
        conditions.append(&mut self.assumed);
        let mut conclusion = (!self.said.is_empty()).then(|| self.said.join(". "));
        let is_plain = |claim: &Claim| claim.conditions.is_empty() && claim.sides.is_empty();
        if let [claim] = &mut self.claims[..] {
            conditions.append(&mut claim.conditions);
            conclusion = Some(claim.conclusion.clone());
        }
        if self.claims.iter().all(is_plain) {
            self.claims.clear();
        }
        Theorem {
            conditions,
            notation: self.notation,
            conclusion: conclusion.filter(|text| !text.is_empty()),
            parts: self.claims.into_iter().flat_map(parts).collect(),
        }
    }
}

/// Whether the words before a list, such as "we have the following", leave each item a claim.
fn only_introduces(lead: &[Token]) -> bool {
    let fillers = "we|have|the|following|statements|properties|assertions|hold|holds|are|is|true|:";
    skipping(lead, fillers).is_empty()
}

/// An equivalence is a cycle of implications.
fn parts(claim: Claim) -> Vec<Part> {
    let Claim {
        conditions,
        conclusion,
        sides,
    } = claim;
    if sides.is_empty() {
        return vec![Part {
            conditions,
            conclusion,
        }];
    }
    let pairs = sides.iter().zip(sides.iter().cycle().skip(1));
    let implication = |(from, to): (&Vec<Token>, &Vec<Token>)| {
        let is_clause = main_verb(from).is_some() || has_relation(from);
        let own = match is_clause && after(from, "a|an|if").is_none() {
            true => conditions::split(from),
            false => vec![Condition::new("", render(from))],
        };
        Part {
            conditions: [&conditions[..], &own].concat(),
            conclusion: render(to),
        }
    };
    pairs.map(implication).collect()
}
