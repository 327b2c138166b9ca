//! Mathematical text as it is pasted, in plain characters.

pub(super) const SUPERSCRIPTS: [char; 12] =
    ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹', '⁻', '⁺'];
const BASELINE: &[u8; 12] = b"0123456789-+";

/// Replaces typeset signs, writes `x⁻²` as `x^(-2)`, and drops invisible characters.
pub(super) fn plain(text: &str) -> String {
    let mut plain = String::new();
    let mut is_raised = false;
    // The space at the end closes a last superscript.
    for character in text.chars().chain([' ']) {
        let raised = SUPERSCRIPTS.iter().position(|&other| other == character);
        match (is_raised, raised.is_some()) {
            (false, true) => plain.push_str("^("),
            (true, false) => plain.push(')'),
            _ => {}
        }
        is_raised = raised.is_some();
        match raised.map_or(character, |index| BASELINE[index].into()) {
            '−' | '–' | '‐' | '‑' => plain.push('-'),
            '×' | '·' | '⋅' | '∗' => plain.push('*'),
            '÷' | '⁄' | '∕' => plain.push('/'),
            '…' | '⋯' => plain.push_str("..."),
            '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' => {}
            wide @ '！'..='～' => plain.extend(char::from_u32(u32::from(wide) - 0xfee0)),
            other => plain.push(other),
        }
    }
    plain.trim().into()
}
