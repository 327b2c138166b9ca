//! An answer as tokens, with its delimiters gone, and the parts that need no parsing.

use crate::error::Read;
use crate::lex::{self, Kind, Token};
use crate::parse::{CLOSERS, OPENERS};
use crate::units;

/// The words of one kind that exclude each other. Those that `/` joins say the same.
const EXCLUSIVE: &[&str] = &[
    "yes/true no/false",
    "even odd neither",
    "increasing decreasing constant",
    "converges/convergent diverges/divergent",
    "monday tuesday wednesday thursday friday saturday sunday",
    "january february march april may june july august september october november december",
    "north south east west",
    "ellipse parabola hyperbola line point",
    "acute right obtuse",
];
const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve";

/// Without the signs of LaTeX's formulas and of Markdown's emphasis, and without a full stop.
pub(super) fn undelimited(answer: &str) -> String {
    let text = lex::plain(answer);
    let text = without_stop(text.trim());
    let text = text.strip_prefix("**").unwrap_or(text);
    let text = text
        .strip_suffix("**")
        .unwrap_or(text)
        .replace(r"\mathbf", "")
        .replace(r"\boldsymbol", "");
    let (mut bare, mut letters) = (String::new(), text.chars());
    while let Some(letter) = letters.next() {
        match (letter, if letter == '\\' { letters.next() } else { None }) {
            ('$', _) => {}
            ('\n', _) | (_, Some('(' | ')' | '[' | ']')) => bare.push(' '),
            (_, next) => bare.extend([letter].into_iter().chain(next)),
        }
    }
    let bare = without_stop(bare.trim().trim_end_matches([',', ';'])).trim_end();
    let bare = [r"\approx", "≈"]
        .iter()
        .fold(bare, |bare, sign| bare.strip_prefix(sign).unwrap_or(bare))
        .trim_start();
    let words = bare
        .trim_start_matches(r"\text{")
        .trim_end_matches('}')
        .trim()
        .to_lowercase();
    let letter = words
        .strip_prefix("option ")
        .or(words.strip_prefix("choice "))
        .filter(|letter| letter.len() <= 3);
    match (
        NUMBERS.split(' ').position(|number| number == words),
        letter,
        words.trim_end_matches('s'),
    ) {
        (Some(number), ..) => number.to_string(),
        (_, Some(letter), _) => letter.to_uppercase(),
        (.., "no solution" | "no real solution") => r"\emptyset".into(),
        (.., "all real" | "all real number") => r"\mathbb{R}".into(),
        _ => bare.into(),
    }
}

fn without_stop(text: &str) -> &str {
    text.strip_suffix('.')
        .filter(|rest| !rest.ends_with('.'))
        .unwrap_or(text)
}

/// The tokens of the text from `start` on, without `End`.
pub(super) fn tokens(text: &str, start: usize) -> Read<Vec<Token>> {
    let shifted = |span: &std::ops::Range<usize>| span.start + start..span.end + start;
    let mut tokens = lex::tokens(&text[start..], &[]).map_err(|fault| crate::error::Fault {
        span: shifted(&fault.span),
        ..fault
    })?;
    tokens.pop();
    let has_number = tokens.iter().any(|token| token.kind == Kind::Digits);
    for token in &mut tokens {
        token.span = shifted(&token.span);
        // `\text{A}` is the letter, where it can be no unit.
        if let (Kind::Word, [letter]) = (token.kind, text[token.span.clone()].as_bytes())
            && (!has_number || letter.is_ascii_uppercase() && *letter <= b'E')
        {
            token.kind = Kind::Letter(char::from(*letter));
        }
    }
    Ok(tokens)
}

/// The places of the tokens that are in no bracket.
pub(super) fn outermost(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let mut depth = 0_usize;
    (0..tokens.len()).filter(move |place| {
        let before = depth;
        depth = (depth + usize::from(tokens[*place].is_any(OPENERS)))
            .saturating_sub(usize::from(tokens[*place].is_any(CLOSERS)));
        before == 0 && depth == 0
    })
}

/// The tokens between those in no bracket that `parts` picks.
pub(super) fn split(tokens: &[Token], mut parts: impl FnMut(usize) -> bool) -> Vec<&[Token]> {
    let mut start = 0;
    let places = outermost(tokens)
        .filter(|place| parts(*place))
        .chain([tokens.len()]);
    places
        .map(|place| &tokens[std::mem::replace(&mut start, place + 1)..place])
        .collect()
}

/// Two answers with the same spelling are the same, whatever they say.
pub(super) fn spelling(text: &str, tokens: &[Token]) -> String {
    let spelled = |token: &Token| match token.kind {
        Kind::Symbol(symbol) if symbol != "*" && !symbol.contains(['½', '|']) => {
            format!("{symbol} ")
        }
        Kind::Letter(letter) => format!("{letter} "),
        Kind::Digits => format!(
            "{}{} ",
            if token.spaced { "_" } else { "" },
            &text[token.span.clone()]
        ),
        _ => format!("{} ", text[token.span.clone()].to_lowercase()),
    };
    tokens
        .iter()
        .map(spelled)
        .collect::<String>()
        .trim_start_matches('_')
        .into()
}

/// Whether letters that could be variables are the short words of a phrase, as in `no idea` and `I give up`.
/// In `n apples` and `ab cm` they are an amount.
fn is_phrase(text: &str, tokens: &[Token]) -> bool {
    let spelled = |token: &Token| &text[token.span.clone()];
    let words: Vec<String> = tokens
        .chunk_by(|_, next| !next.spaced)
        .map(|word| word.iter().map(spelled).collect())
        .collect();
    let is_word = |word: &String| {
        let bare = word.trim_end_matches([',', '.', '!']);
        bare.chars()
            .all(|c| c.is_ascii_alphabetic() || "'’ ".contains(c))
            && (bare.len() > 1 || ["a", "A", "i", "I"].contains(&bare))
    };
    let has = |is_sought: &dyn Fn(&Token) -> bool| tokens.iter().any(is_sought);
    let is_no_unit = |token: &Token| units::named(spelled(token)).is_none();
    words.len() > 1
        && words.iter().all(is_word)
        && !has(&|token| matches!(token.kind, Kind::Function(_)) || token.is_any(&["π", "∞"]))
        && (words[0].eq_ignore_ascii_case("no")
            || has(&|token| token.kind == Kind::Word && is_no_unit(token)))
}

/// The words, if the answer is nothing else.
pub(super) fn wording(text: &str, tokens: &[Token]) -> Option<String> {
    let words: Vec<_> = tokens
        .iter()
        .map(|token| &text[token.span.clone()])
        .collect();
    let is_word = |(token, word): (&Token, &&str)| {
        word.chars().all(|c| c.is_alphabetic() || c == ' ')
            && !matches!(token.kind, Kind::Letter(_))
            && !token.is_any(&["π", "∞"])
    };
    let whole = tokens
        .first()
        .zip(tokens.last())
        .map(|(first, last)| text[first.span.start..last.span.end].to_lowercase());
    let is_listed = whole.as_ref().is_some_and(|word| exclusive(word).is_some());
    whole.filter(|_| {
        is_listed
            || is_phrase(text, tokens)
            || tokens.iter().zip(&words).all(is_word) && words.concat().is_ascii()
    })
}

/// The kind of a word such as `yes` or `Monday`, and its place in that kind.
pub(super) fn exclusive(word: &str) -> Option<(usize, usize)> {
    let place = |kind: &str| {
        kind.split(' ')
            .position(|same| same.split('/').any(|own| own == word))
    };
    EXCLUSIVE
        .iter()
        .enumerate()
        .find_map(|(number, kind)| Some((number, place(kind)?)))
}

/// The letter of `B`, `(b)` or `(B) 12`, and what comes after it.
pub(super) fn choice(tokens: &[Token]) -> Option<(char, &[Token])> {
    let letter = |token: &Token| match token.kind {
        Kind::Letter(letter @ ('A'..='E' | 'a'..='e')) => Some(letter),
        _ => None,
    };
    let (letter, rest) = match tokens {
        [only] => (letter(only).filter(char::is_ascii_uppercase)?, &[][..]),
        [open, own, close, rest @ ..] if open.is("(") && close.is(")") => (letter(own)?, rest),
        [own, mark, rest @ ..] if mark.is_any(&[")", ".", ":"]) => (letter(own)?, rest),
        _ => return None,
    };
    let offers_more = rest
        .iter()
        .any(|token| token.is_any(&["or", "and"]) || matches!(token.kind, Kind::Letter('A'..='E')));
    (rest.is_empty() || letter.is_ascii_uppercase() && !offers_more)
        .then(|| (letter.to_ascii_uppercase(), rest))
}

pub(super) struct Time {
    pub(super) minutes: i64,
    /// It says which half of the day it is in.
    pub(super) is_of_day: bool,
    /// Nothing in it tells it from a ratio.
    pub(super) may_be_ratio: bool,
}

/// `4:30`, `16:30` and `4 p.m.`.
pub(super) fn time(text: &str, tokens: &[Token]) -> Option<Time> {
    let spelled = |token: &Token| &text[token.span.clone()];
    let (hours, minutes, rest) = match tokens {
        [hours, colon, minutes, rest @ ..] if colon.is(":") && minutes.span.len() == 2 => {
            (spelled(hours), spelled(minutes), rest)
        }
        [hours, rest @ ..] if rest.first().is_some_and(|next| next.spaced) => {
            (spelled(hours), "00", rest)
        }
        _ => return None,
    };
    let half = rest
        .iter()
        .map(spelled)
        .collect::<String>()
        .replace('.', "")
        .to_lowercase();
    let (hour, minute) = (
        hours.parse::<i64>().ok().filter(|hour| *hour < 24)?,
        minutes.parse::<i64>().ok().filter(|minute| *minute < 60)?,
    );
    let hour = match &*half {
        "" => hour,
        "am" if hour <= 12 => hour % 12,
        "pm" if hour <= 12 => hour % 12 + 12,
        _ => return None,
    };
    let is_padded = hours.starts_with('0');
    Some(Time {
        minutes: 60 * hour + minute,
        is_of_day: !half.is_empty() || hour > 12 || is_padded,
        may_be_ratio: half.is_empty() && !is_padded && !minutes.starts_with('0'),
    })
}
