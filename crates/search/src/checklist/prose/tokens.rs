//! Cutting mathematical prose into words, punctuation and lists. A formula or a bracket stays whole,
//! so nothing inside one is ever taken for grammar.

use unicode_normalization::UnicodeNormalization;

const LISTS: [&str; 3] = ["enumerate", "itemize", "description"];
const ABBREVIATIONS: &str = "a.e a.s cf e.g etc i.e i.i.d resp s.t w.l.o.g w.r.t";
/// Their arguments are no part of the statement.
const ASIDES: [&str; 4] = ["\\footnote{", "\\label{", "\\index{", "\\cite{"];
const MAX_LIST_DEPTH: usize = 8;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Token {
    /// A word, a formula, or a run of both such as `$R$-module`.
    Text(String),
    /// The letter `a` where it is no article.
    Variable(String),
    Punctuation(char),
    List(Vec<Vec<Token>>),
}

impl Token {
    pub(super) fn new(text: &str) -> Self {
        Self::Text(text.to_owned())
    }

    /// Empty for anything but text.
    pub(super) fn text(&self) -> &str {
        match self {
            Self::Text(text) | Self::Variable(text) => text,
            _ => "",
        }
    }

    /// Whether it is one of these words or marks, which are separated by spaces.
    pub(super) fn is(&self, options: &str) -> bool {
        let mut options = options.split(' ');
        match self {
            Self::Text(text) => options.any(|option| option.eq_ignore_ascii_case(text)),
            Self::Punctuation(mark) => options.any(|option| option.chars().eq([*mark])),
            Self::Variable(_) | Self::List(_) => false,
        }
    }
}

pub(super) fn read(text: &str) -> Vec<Token> {
    let invisible = ['\u{ad}', '\u{200b}', '\u{2060}', '\u{feff}'];
    let text: String = text.nfc().filter(|c| !invisible.contains(c)).collect();
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut lists: Vec<Vec<Vec<Token>>> = Vec::new();
    let mut tokens = Vec::new();
    let text = words.join(" ").replace(".\\ ", ". ");
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let list_mark = |mark| {
            LISTS
                .iter()
                .find_map(|list| rest.strip_prefix(&format!("\\{mark}{{{list}}}")))
        };
        let is_command = rest.starts_with('\\');
        if is_command
            && lists.len() < MAX_LIST_DEPTH
            && let Some(after) = list_mark("begin")
        {
            lists.push(Vec::new());
            rest = without_option(after);
        } else if is_command && let Some(after) = list_mark("end") {
            close_list(&mut lists, &mut tokens);
            rest = after;
        } else if let Some(after) = rest.strip_prefix("\\item") {
            lists
                .last_mut()
                .into_iter()
                .for_each(|list| list.push(Vec::new()));
            rest = without_option(after);
        } else {
            let (piece, after) = next_piece(rest);
            push_piece(&piece, innermost(&mut lists, &mut tokens));
            rest = after;
        }
        rest = rest.trim_start();
    }
    while !lists.is_empty() {
        close_list(&mut lists, &mut tokens);
    }
    tokens
}

fn innermost<'a>(
    lists: &'a mut [Vec<Vec<Token>>],
    outside: &'a mut Vec<Token>,
) -> &'a mut Vec<Token> {
    let mut items = lists.iter_mut().rev().filter_map(|list| list.last_mut());
    items.next().unwrap_or(outside)
}

fn close_list(lists: &mut Vec<Vec<Vec<Token>>>, outside: &mut Vec<Token>) {
    if let Some(items) = lists.pop() {
        innermost(lists, outside).push(Token::List(items));
    }
}

fn without_option(text: &str) -> &str {
    let option = text.strip_prefix('[').and_then(|text| text.split_once(']'));
    option.map_or(text, |(_, after)| after)
}

/// The text up to the next space or list command that no formula or bracket encloses.
fn next_piece(text: &str) -> (String, &str) {
    let (mut piece, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next().filter(|&c| c != ' ') {
        let ends_item = rest.starts_with("\\item") || rest.starts_with("\\end{");
        if ends_item && !piece.is_empty() {
            break;
        }
        if let Some(aside) = ASIDES.iter().find(|aside| rest.starts_with(*aside))
            && let Some(length) = bracket_length(&rest[aside.len() - 1..])
        {
            rest = &rest[aside.len() - 1 + length..];
            continue;
        }
        let length = formula_length(rest).or_else(|| bracket_length(rest));
        let (taken, after) = rest.split_at(length.unwrap_or(first.len_utf8()));
        piece.push_str(taken);
        rest = after;
    }
    (piece, rest)
}

fn formula_length(text: &str) -> Option<usize> {
    let delimiters = [
        ("$$", "$$"),
        ("$", "$"),
        ("\\[", "\\]"),
        ("\\(", "\\)"),
        ("`", "`"),
    ];
    if let Some((open, close)) = delimiters.iter().find(|(open, _)| text.starts_with(open)) {
        return Some(open.len() + text[open.len()..].find(close)? + close.len());
    }
    let (name, _) = text.strip_prefix("\\begin{")?.split_once('}')?;
    let is_formula = ["align", "eq", "gather", "mult", "math", "display"];
    is_formula.iter().find(|start| name.starts_with(*start))?;
    let close = format!("\\end{{{name}}}");
    Some(text.find(&close)? + close.len())
}

/// Any bracket closes any other, as in `[0, 1)`.
fn bracket_length(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, character) in text.char_indices() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' if depth == 1 => return Some(at + 1),
            ')' | ']' | '}' => depth = depth.checked_sub(1)?,
            _ if depth == 0 => return None,
            _ => {}
        }
    }
    None
}

fn push_piece(piece: &str, tokens: &mut Vec<Token>) {
    let mut word = piece.trim_end_matches([',', '.', ';', ':', '?']);
    let marks = &piece[word.len()..];
    let is_abbreviation = ABBREVIATIONS.split(' ').any(|short| short == word);
    // The colon of `f: X → Y` and the dots of `1, ..., n` are part of a formula.
    let is_formula = marks.starts_with("..") || (marks == ":" && word.chars().count() < 2);
    if is_formula || (is_abbreviation && marks.starts_with('.')) {
        word = piece.trim_end_matches([',', ';']);
    }
    if !word.is_empty() {
        tokens.push(Token::new(word));
    }
    tokens.extend(piece[word.len()..].chars().map(Token::Punctuation));
}

/// The tokens as text again, with numbers in place of a list's commands.
pub(super) fn render(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        match token {
            Token::Text(word) | Token::Variable(word) => text.extend([" ", word]),
            Token::Punctuation(mark) => text.push(*mark),
            Token::List(items) => {
                let numbered = items.iter().zip(1..);
                text.extend(numbered.map(|(item, number)| format!(" ({number}) {}", render(item))));
            }
        }
    }
    text.trim_start().to_owned()
}
