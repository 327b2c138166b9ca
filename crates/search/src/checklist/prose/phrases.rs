//! Finding words in a run of tokens, and cutting it into sentences.

use super::tokens::Token;

const NUMBERINGS: [&str; 4] = [
    "1 2 3 4 5 6 7 8 9",
    "i ii iii iv v vi vii viii ix",
    "a b c d e f g h",
    "A B C D E F G H",
];

/// What follows the first of `phrases`, which are separated by `|`, that the tokens start with.
pub(super) fn after<'a>(tokens: &'a [Token], phrases: &str) -> Option<&'a [Token]> {
    phrases.split('|').find_map(|phrase| {
        phrase.split(' ').try_fold(tokens, |rest, word| {
            let (first, rest) = rest.split_first()?;
            first.is(word).then_some(rest)
        })
    })
}

/// What precedes and follows the first place, past the start, where one of `phrases` stands.
pub(super) fn around<'a>(tokens: &'a [Token], phrases: &str) -> Option<(&'a [Token], &'a [Token])> {
    (1..tokens.len()).find_map(|at| Some((&tokens[..at], after(&tokens[at..], phrases)?)))
}

pub(super) fn has(tokens: &[Token], words: &str) -> bool {
    tokens.iter().any(|token| token.is(words))
}

/// Without any run of `phrases` at the start.
pub(super) fn skipping<'a>(mut tokens: &'a [Token], phrases: &str) -> &'a [Token] {
    while let Some(rest) = after(tokens, phrases) {
        tokens = rest;
    }
    tokens
}

/// Without the punctuation and the conjunctions at either end.
pub(super) fn trimmed(tokens: &[Token]) -> &[Token] {
    let mut tokens = skipping(tokens, ",|.|;|:|and");
    while let [rest @ .., last] = tokens
        && last.is(", . ; : ? and or")
    {
        tokens = rest;
    }
    tokens
}

type Item = Vec<Token>;

/// What precedes the first list, its items, and what follows.
pub(super) fn around_list(tokens: &[Token]) -> Option<(&[Token], &[Item], &[Token])> {
    tokens
        .iter()
        .enumerate()
        .find_map(|(at, token)| match token {
            Token::List(items) => Some((&tokens[..at], &items[..], &tokens[at + 1..])),
            _ => None,
        })
}

fn is_capitalised(token: &Token) -> bool {
    let mut letters = token.text().chars();
    letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase)
}

fn ends_sentence(token: &Token, next: &Token) -> bool {
    match token {
        Token::Punctuation(mark) => matches!(mark, '.' | '?'),
        Token::List(_) => is_capitalised(next),
        Token::Variable(_) => false,
        // A displayed formula keeps its full stop inside, or has none.
        Token::Text(text) => {
            let is_displayed = ["$$", "\\[", "\\begin"]
                .iter()
                .any(|open| text.starts_with(open));
            is_displayed && is_capitalised(next)
        }
    }
}

pub(super) fn sentences(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    let sentences = tokens.chunk_by(|token, next| !ends_sentence(token, next));
    sentences.filter(|sentence| !trimmed(sentence).is_empty())
}

/// Makes a list of each run of items that are numbered in plain text: `(1) …, (2) ….`
pub(super) fn with_plain_lists(mut rest: &[Token]) -> Vec<Token> {
    let mut tokens = Vec::new();
    while let Some((first, others)) = rest.split_first() {
        let list = NUMBERINGS
            .iter()
            .find_map(|labels| plain_list(rest, labels));
        let (token, after) = list.unwrap_or_else(|| (first.clone(), others));
        tokens.push(token);
        rest = after;
    }
    tokens
}

fn plain_list<'a>(tokens: &'a [Token], labels: &str) -> Option<(Token, &'a [Token])> {
    let is_label = |token: &Token, label: &str| {
        let text = token.text().strip_suffix(')');
        text.is_some_and(|text| text.strip_prefix('(').unwrap_or(text) == label)
    };
    let mut labels = labels.split(' ');
    let (first, mut rest) = tokens.split_first()?;
    labels.next().filter(|label| is_label(first, label))?;
    let mut items = Vec::new();
    for label in labels {
        let Some(at) = rest.iter().position(|token| is_label(token, label)) else {
            break;
        };
        // In "(1) and (2) hold" the numbers only refer to items.
        if trimmed(&rest[..at]).len() < 2 && !has(&rest[..at], ", ; .") {
            break;
        }
        items.push(rest[..at].to_vec());
        rest = &rest[at + 1..];
    }
    items.first().filter(|item| !trimmed(item).is_empty())?;
    let end = rest.iter().position(|token| token.is(". then"));
    let (last, after) = rest.split_at(end.unwrap_or(rest.len()));
    items.push(last.to_vec());
    Some((Token::List(items), after))
}
