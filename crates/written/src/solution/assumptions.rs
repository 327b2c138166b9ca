//! What all lines are under: Lean's binders, `(x : ℝ) (h : 0 < x)`, or plain statements, `x > 0`.

use super::Statement;
use crate::functions::Sort;
use crate::lex::{self, Kind};

const TYPES: [(&str, Sort); 4] = [
    ("Nat", Sort::Nat),
    ("Int", Sort::Int),
    ("Rat", Sort::Rat),
    ("Real", Sort::Real),
];

/// What is inside each of the brackets that make up the text.
fn binders(text: &str) -> Option<Vec<&str>> {
    let (mut found, mut depth, mut start) = (Vec::new(), 0_usize, 0);
    for (at, c) in text.char_indices() {
        match c {
            '(' | '{' if depth == 0 => (depth, start) = (1, at + 1),
            '(' | '{' => depth += 1,
            ')' | '}' => {
                depth = depth.checked_sub(1)?;
                found.extend((depth == 0).then(|| &text[start..at]));
            }
            _ if depth == 0 && !c.is_whitespace() => return None,
            _ => {}
        }
    }
    Some(found).filter(|_| depth == 0)
}

type Assumptions = (Vec<(String, Sort)>, Vec<Statement>);

/// The declared variables and the hypotheses. None if they are not all written mathematics.
pub(super) fn read(text: &str, defined: &[&str]) -> Option<Assumptions> {
    let (mut declared, mut hypotheses) = (Vec::new(), Vec::new());
    for binder in binders(text).unwrap_or_else(|| vec![text]) {
        let (names, about) = binder.split_once(':').unwrap_or(("", binder));
        if let Some((_, sort)) = TYPES
            .iter()
            .find(|(name, sort)| [*name, sort.lean()].contains(&about.trim()))
        {
            for name in names.split([' ', ',']).filter(|name| !name.is_empty()) {
                let Kind::Letter(letter) = lex::tokens(name, defined)
                    .ok()
                    .filter(|tokens| tokens.len() == 2)?[0]
                    .kind
                else {
                    return None;
                };
                declared.push((
                    Some(letter)
                        .filter(|letter| !"ei".contains(*letter))?
                        .into(),
                    *sort,
                ));
            }
        } else if names
            .chars()
            .all(|c| c.is_alphanumeric() || " _'".contains(c))
        {
            hypotheses.push(
                Statement::read(about, &lex::tokens(about, defined).ok()?)
                    .ok()
                    .filter(|it| it.tree().is_statement())?,
            );
        } else {
            return None;
        }
    }
    Some((declared, hypotheses))
}
