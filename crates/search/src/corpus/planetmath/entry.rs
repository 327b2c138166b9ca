//! One entry: a LaTeX article whose preamble has `\pmtitle{…}` and the like.

use crate::document::Document;

/// A model has to read ten of them.
const MAX_STATEMENT_BYTES: usize = 2000;

const THEOREM_TYPES: [&str; 3] = ["Theorem", "Result", "Corollary"];
/// Authors also filed theorems under these, so there the title's last word decides.
const OTHER_TYPES: [&str; 3] = ["Definition", "Topic", "Axiom"];
const THEOREM_WORDS: [&str; 6] = [
    "theorem",
    "lemma",
    "inequality",
    "identity",
    "formula",
    "principle",
];

/// The site's own commands, each with its number of arguments and whether the first is shown.
const LINKS: [(&str, usize, bool); 7] = [
    (r"\PMlinkescapeword", 1, false),
    (r"\PMlinkescapephrase", 1, false),
    (r"\PMlinkescapetext", 1, true),
    (r"\PMlinkname", 2, true),
    (r"\PMlinkid", 2, true),
    (r"\PMlinkexternal", 2, true),
    (r"\PMlinktofile", 2, true),
];

const PROOF: &str = r"\begin{proof}";
const ENDINGS: [&str; 2] = [r"\begin{thebibliography}", r"\end{document}"];

/// `None` for an entry that states no theorem, such as a definition, a proof or a conjecture.
pub(super) fn theorem(tex: &str) -> Option<Document> {
    let (preamble, body) = tex.split_once(r"\begin{document}")?;
    let fields = |name: &'static str| {
        let lines = preamble.lines();
        lines.filter_map(move |line| Some(argument(line.strip_prefix(name)?)?.0.trim()))
    };
    let field = |name| fields(name).next();
    let (id, title) = (field(r"\pmcanonicalname")?, field(r"\pmtitle")?);
    let kind = field(r"\pmtype")?;
    let last_word = title.rsplit_once(' ').map_or("", |(_, word)| word);
    let is_titled_so = OTHER_TYPES.contains(&kind) && THEOREM_WORDS.contains(&last_word);
    if !is_titled_so && !THEOREM_TYPES.contains(&kind) {
        return None;
    }
    let mut authors: Vec<_> = fields(r"\pmowner").chain(fields(r"\pmauthor")).collect();
    authors.dedup();
    let synonyms = fields(r"\pmsynonym").collect::<Vec<_>>().join("; ");
    Some(Document {
        id: id.into(),
        name: Some(title.into()),
        statement: statement(body)?,
        slogan: (!synonyms.is_empty()).then_some(synonyms),
        source: format!(
            "PlanetMath, by {}, CC BY-SA 3.0, https://planetmath.org/{}",
            authors.join(" and "),
            id.to_lowercase()
        ),
        ..Document::default()
    })
}

/// The text without its proofs, unless the entry is nothing else.
fn statement(body: &str) -> Option<String> {
    let text = LINKS.into_iter().fold(without_comments(body), unlinked);
    let text = before(&text, &ENDINGS);
    let stated = without_proofs(text);
    let texts = [&stated, text].map(str::trim);
    let text = (texts.into_iter()).find(|text| text.contains(char::is_alphabetic))?;
    if text.len() <= MAX_STATEMENT_BYTES {
        return Some(text.into());
    }
    let start = &text[..text.floor_char_boundary(MAX_STATEMENT_BYTES)];
    let paragraph = start.rfind("\n\n").filter(|end| *end > start.len() / 2);
    Some(format!(
        "{} […]",
        &start[..paragraph.unwrap_or(start.len())]
    ))
}

fn before<'a>(text: &'a str, marks: &[&str]) -> &'a str {
    let end = marks.iter().filter_map(|mark| text.find(mark)).min();
    &text[..end.unwrap_or(text.len())]
}

/// Only an environment shows where a proof ends. Any other ends the text, with a mark if a theorem
/// is lost by that.
fn without_proofs(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((start, after)) = rest.split_once(r"\end{proof}") {
        kept += start;
        kept.truncate(kept.rfind(PROOF).unwrap_or(kept.len()));
        rest = after;
    }
    kept += rest;
    let start = before_heading(before(&kept, &[PROOF]), "Proof");
    let lost = &kept[start.len()..];
    let is_cut = lost.contains(r"\begin{th") || before_heading(lost, "Theorem") != lost;
    format!("{}{}", start.trim_end(), if is_cut { " […]" } else { "" })
}

/// A heading is the word at the start of a line or in some font.
fn before_heading<'a>(text: &'a str, word: &str) -> &'a str {
    let mut starts = text.match_indices(word).filter_map(|(place, _)| {
        let start = before_markup(&text[..place]);
        text[start.len()..place]
            .contains(['\n', '{'])
            .then_some(start)
    });
    starts.next().unwrap_or(text)
}

/// Without the commands and opening braces at the end of its last line.
fn before_markup(mut text: &str) -> &str {
    loop {
        text = text.trim_end_matches([' ', '\t', '{']);
        let word_start = text.trim_end_matches(|it: char| it.is_ascii_alphabetic());
        match word_start.strip_suffix('\\') {
            Some(shorter) => text = shorter,
            None => return text.strip_suffix('\n').unwrap_or(text),
        }
    }
}

/// The characters that no backslash escapes, with their places.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_escaped = false;
    text.char_indices().filter(move |&(_, character)| {
        let counts = !is_escaped;
        is_escaped = counts && character == '\\';
        counts
    })
}

fn without_comments(text: &str) -> String {
    let lines =
        text.lines().map(
            |line| match unescaped(line).find(|&(_, character)| character == '%') {
                Some((start, _)) => line[..start].to_owned(),
                None => format!("{}\n", line.trim_end()),
            },
        );
    lines.collect()
}

/// What is within the braces that open the text, and what follows them.
fn argument(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start().strip_prefix('{')?;
    let mut depth = 1;
    let (end, _) = unescaped(text).find(|&(_, character)| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        depth == 0
    })?;
    Some((&text[..end], &text[end + 1..]))
}

fn unlinked(text: String, (command, arguments, is_shown): (&str, usize, bool)) -> String {
    let (mut plain, mut rest) = (String::new(), &*text);
    while let Some((start, after)) = rest.split_once(command) {
        plain += start;
        rest = after;
        for place in 0..arguments {
            if let Some((inside, after)) = argument(rest) {
                plain += if is_shown && place == 0 { inside } else { "" };
                rest = after;
            }
        }
    }
    plain + rest
}
