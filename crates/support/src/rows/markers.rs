//! The numbers and bullets with which people list claims and steps.
//!
//! Some could be mathematics: `1. -1 < 0` is also `1.0 - 1 < 0`. Such a marker is dropped only if
//! the other lines show that this is a list, and is otherwise an error.

const MAX_LABEL_BYTES: usize = 9;
const BULLETS: &str = "•◦▪▫‣⁃●○■□";
const MINUSES: &str = "-−–—";
/// What needs a left side, and does not relate it to anything.
const OPERATORS: &str = "+*/^%×÷·⋅∗!:,.&∪∩∧∨∈∉";
/// What a step of a chain may start with.
const RELATIONS: &str = "=≠<>≤≥≈≡∣⊆⊂↔→⇔⇒⟺⟹_";
const QUANTIFIERS: &str = "∀∃¬";

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "the leading `{0}` could number the line or be part of its formula; remove it, or write the \
     formula another way"
)]
pub struct AmbiguousMarker(String);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Items {
    Claims,
    /// A step may continue the one before.
    Steps,
}

/// What the lines of one file show about their markers.
#[derive(Debug)]
pub struct List {
    items: Items,
    seen: Seen,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Seen {
    Nothing,
    Titles,
    /// Every line from the first marked one on has this style.
    Marked {
        style: Style,
        is_proved: bool,
    },
    Mixed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Style {
    /// `1)`, `a)`, `Step 1:` or `•`, with which no formula starts.
    Prose,
    /// `1.`, or a number and a tab.
    Numeral,
    /// `(1)`, `(a)`, `[1]` or `1:`.
    Label,
    Minus,
    /// `*`, `+` or `·`.
    Operator,
}

struct Marker<'a> {
    style: Style,
    text: &'a str,
    rest: &'a str,
}

impl List {
    pub fn new(items: Items) -> Self {
        let seen = Seen::Nothing;
        Self { items, seen }
    }

    /// Takes each line in turn, before any call of [`Self::item`].
    pub fn observe(&mut self, line: &str) {
        let may_continue = self.items == Items::Steps && self.seen != Seen::Nothing;
        let marker = Marker::of(line).map(|it| (it.style, it.is_certain(may_continue)));
        self.seen = match (self.seen, marker) {
            (Seen::Nothing | Seen::Titles, None) => Seen::Titles,
            (Seen::Nothing | Seen::Titles, Some((style, is_proved))) => {
                Seen::Marked { style, is_proved }
            }
            (Seen::Marked { style, is_proved }, Some((same, is_certain))) if same == style => {
                let is_proved = is_proved || is_certain;
                Seen::Marked { style, is_proved }
            }
            _ => Seen::Mixed,
        };
    }

    /// The line without its marker.
    pub fn item<'a>(&self, line: &'a str) -> Result<&'a str, AmbiguousMarker> {
        let Some(marker) = Marker::of(line) else {
            return Ok(line);
        };
        let (style, may_continue) = (marker.style, self.items == Items::Steps);
        let is_proved = true;
        if self.seen == (Seen::Marked { style, is_proved }) || marker.is_certain(may_continue) {
            Ok(marker.rest)
        } else if marker.is_plausible(may_continue) {
            Err(AmbiguousMarker(marker.text.into()))
        } else {
            Ok(line)
        }
    }
}

impl<'a> Marker<'a> {
    fn of(line: &'a str) -> Option<Self> {
        let line = line.trim();
        let (style, rest) = symbol(line).or_else(|| numbering(line))?;
        let text = line[..line.len() - rest.len()].trim_end();
        let rest = rest.trim_start();
        (!rest.is_empty()).then_some(Self { style, text, rest })
    }

    fn precedes(&self, characters: &str) -> bool {
        self.rest.starts_with(|first| characters.contains(first))
    }

    /// What follows could take the marker as its left side.
    fn may_be_operand(&self) -> bool {
        [MINUSES, OPERATORS, RELATIONS]
            .iter()
            .any(|set| self.precedes(set))
    }

    /// The line is no formula as it stands.
    fn is_certain(&self, may_continue: bool) -> bool {
        let has_no_operand = self.precedes(QUANTIFIERS) || self.precedes(RELATIONS);
        match self.style {
            Style::Prose => true,
            Style::Numeral => !self.may_be_operand(),
            // `(2) x` and `(a) (b)` may be products. With 1 as the factor, nothing changes.
            Style::Label => match self.text.trim_matches(|c: char| !c.is_alphanumeric()) {
                "1" => !self.may_be_operand(),
                "a" | "i" => !self.may_be_operand() && !self.precedes("("),
                _ => self.precedes(QUANTIFIERS) || self.precedes("0123456789"),
            },
            Style::Minus => has_no_operand,
            Style::Operator => has_no_operand || !may_continue,
        }
    }

    /// What follows could be an item. The checker itself objects to a lone `- ` or `* `.
    fn is_plausible(&self, may_continue: bool) -> bool {
        let after_minus = self.rest.strip_prefix(|first| MINUSES.contains(first));
        let is_signed = after_minus.is_some_and(|rest| !rest.starts_with(' '));
        let is_numbered = self.text.contains(|c: char| c.is_ascii_digit());
        let continues = may_continue && is_numbered && self.precedes(RELATIONS);
        match self.style {
            Style::Prose | Style::Minus | Style::Operator => false,
            Style::Numeral => after_minus.is_some() || continues,
            Style::Label => is_signed || continues || !self.may_be_operand(),
        }
    }
}

fn symbol(line: &str) -> Option<(Style, &str)> {
    let mut characters = line.chars();
    let (first, rest) = (characters.next()?, characters.as_str());
    let style = match first {
        _ if BULLETS.contains(first) || ('①'..='⑳').contains(&first) => Style::Prose,
        _ if !rest.starts_with(char::is_whitespace) => return None,
        _ if MINUSES.contains(first) => Style::Minus,
        '*' | '+' | '·' => Style::Operator,
        _ => return None,
    };
    Some((style, rest))
}

fn numbering(line: &str) -> Option<(Style, &str)> {
    if let Some(titled) = ["Step ", "step "]
        .iter()
        .find_map(|word| line.strip_prefix(word))
    {
        let rest = after_number(titled)?.strip_prefix([':', '.', ')'])?;
        return rest
            .starts_with(char::is_whitespace)
            .then_some((Style::Prose, rest));
    }
    let after = |closing| after_label(line)?.strip_prefix(closing);
    if let Some(rest) = after(")").or_else(|| after(".)")) {
        return Some((Style::Prose, rest));
    }
    let numeral = after_number(line);
    if let Some(rest) = numeral.filter(|rest| rest.starts_with('\t')) {
        return Some((Style::Numeral, rest));
    }
    let is_apart = |rest: &&str| rest.starts_with(char::is_whitespace);
    let is_signed = |rest: &&str| rest.starts_with(|first| MINUSES.contains(first));
    let dotted = numeral.and_then(|rest| rest.strip_prefix('.'));
    if let Some(rest) = dotted.filter(|rest| is_apart(rest) || is_signed(rest)) {
        return Some((Style::Numeral, rest));
    }
    let labelled = match line.split_at_checked(1)? {
        ("(", inside) => after_label(inside)?.strip_prefix(')'),
        ("[", inside) => after_number(inside)?.strip_prefix(']'),
        _ => numeral?.strip_prefix(':'),
    };
    Some((Style::Label, labelled.filter(is_apart)?))
}

fn after_number(text: &str) -> Option<&str> {
    after_run(text, u8::is_ascii_digit)
}

/// After a number, a small Roman numeral or one letter.
fn after_label(text: &str) -> Option<&str> {
    after_number(text)
        .or_else(|| after_run(text, |byte| b"ivx".contains(byte)))
        .or_else(|| text.strip_prefix(|c: char| c.is_ascii_alphabetic()))
}

fn after_run(text: &str, is_part: fn(&u8) -> bool) -> Option<&str> {
    let length = text
        .bytes()
        .take(MAX_LABEL_BYTES)
        .take_while(is_part)
        .count();
    text.get(length..).filter(|_| length > 0)
}
