//! Telling Lean from written mathematics. Only what cannot be Lean, or has a reading that Lean lacks, is kept
//! from Lean's reader; the rest of this chooses whose message to show when neither can read a text.

/// A delimiter or a command of LaTeX's. In Lean a backslash comes before a letter only in a literal or a comment.
pub(crate) fn is_latex(text: &str) -> bool {
    let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '`');
    let has_command = text.split('\\').skip(1).any(|after| {
        after
            .bytes()
            .take(2)
            .filter(u8::is_ascii_alphabetic)
            .count()
            == 2
    });
    ["$", r"\(", r"\["]
        .iter()
        .any(|opening| start.starts_with(opening))
        || has_command
            && !["\"", "'", r"/\", "/-", "-- "]
                .iter()
                .any(|sign| text.contains(sign))
}

/// Lean has a comma only in brackets or after a binder, and takes long to say so.
pub(crate) fn has_bare_comma(text: &str) -> bool {
    let is_arithmetic = |c: char| c.is_ascii_digit() || " ,.+-*/^=<>".contains(c);
    text.contains(',') && text.chars().all(is_arithmetic) && !looks_like_lean(text)
}

/// Nothing marks the text as Lean, and it has no name to which the context could give a meaning.
/// Between numerals alone, the signs of logic mark nothing.
pub(crate) fn is_ordinary(text: &str, context: &str) -> bool {
    match text.contains(char::is_alphabetic) {
        true => context.trim().is_empty() && !looks_like_lean(text),
        false => !looks_like_lean(&text.replace(['∧', '∨', '¬', '↔'], " ")),
    }
}

pub(crate) fn looks_like_lean(text: &str) -> bool {
    const SIGNS: &[&str] = &[
        "∀", "∃", "∧", "∨", "¬", "↔", "∑", "∏", ":=", "=>", "&&", "||", "++", "::", "\"", "#", "⟨",
        "--", "/-", "/\\", "\\/", "[MOD", "[ZMOD", "^^^", "<<<", ">>>", "←", "↑", "@",
    ];
    const WORDS: &[&str] = &[
        "theorem",
        "lemma",
        "example",
        "import",
        "open",
        "fun",
        "let",
        "match",
        "else",
        "sorry",
        "forall",
        "_",
        "true",
        "false",
        "True",
        "False",
        "Nat",
        "Int",
        "Rat",
        "Real",
        "Prop",
        "Type",
        "Even",
        "Odd",
        "Irrational",
    ];
    let letters: Vec<char> = text.chars().collect();
    let has_dotted_name = letters.windows(3).any(|run| {
        run[1] == '.' && run[2].is_alphabetic() && (run[0].is_alphabetic() || ")]".contains(run[0]))
    });
    let is_type = |after: &str| !after.starts_with(|c: char| c.is_ascii_digit());
    has_dotted_name
        || text.split(" : ").skip(1).any(is_type)
        || SIGNS.iter().any(|sign| text.contains(sign))
        || text
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .any(|word| WORDS.contains(&word))
}
