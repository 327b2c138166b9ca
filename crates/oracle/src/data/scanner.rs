//! A quick reader for the usual evidence, whose rows repeat one layout.
//!
//! Reading is most of a call's time. This compares the text between a row's cells with the last
//! row's, and reads plain cells itself. It leaves every other name and cell to serde_json. At any
//! fault or unusual row it gives up, and the caller has serde_json read the whole.

use rei_checker_support::json::Scanner;

use super::{Evidence, Relation, Value};

/// So many digits always fit in an `i64`.
const MAX_PLAIN_DIGITS: usize = 18;

impl<'a> Evidence<'a> {
    pub(crate) fn scan(json: &'a str) -> Option<Self> {
        let mut scanner = Scanner { rest: json };
        let evidence = evidence(&mut scanner)?;
        scanner.skip_space();
        scanner.rest.is_empty().then_some(evidence)
    }

    /// A call's arguments with `{}` for their evidence, unchecked, and that evidence.
    pub(crate) fn scan_argument(arguments: &'a str) -> Option<(String, Self)> {
        let mut scanner = Scanner { rest: arguments };
        scanner.enter("evidencia")?;
        let before = scanner.read_since(arguments);
        let evidence = evidence(&mut scanner)?;
        Some(([before, "{}", scanner.rest].concat(), evidence))
    }
}

fn evidence<'a>(scanner: &mut Scanner<'a>) -> Option<Evidence<'a>> {
    let mut evidence = Evidence::default();
    scanner.each(['{', '}'], |scanner| {
        let name = scanner.name()?;
        let (mut relation, mut leads) = Default::default();
        scanner.each(['[', ']'], |scanner| {
            row(scanner, &mut relation, &mut leads)
        })?;
        evidence.insert(&name, relation).ok()
    })?;
    Some(evidence)
}

/// `leads` are what stood before each cell of the last row, such as `, "name": `.
fn row<'a>(
    scanner: &mut Scanner<'a>,
    relation: &mut Relation<'a>,
    leads: &mut Vec<&'a str>,
) -> Option<()> {
    scanner.skip_space();
    let mut width = 0;
    for lead in &*leads {
        let Some(rest) = scanner.rest.strip_prefix(lead) else {
            break;
        };
        scanner.rest = rest;
        relation.push_usual_field(cell(scanner)?);
        width += 1;
    }
    leads.truncate(width);
    loop {
        let start = scanner.rest;
        if !leads.is_empty() && scanner.pass('}').is_some() {
            return relation.end_row().ok();
        }
        scanner.pass(if leads.is_empty() { '{' } else { ',' })?;
        let name = scanner.name()?;
        leads.push(scanner.read_since(start));
        relation.push_field(&name, cell(scanner)?);
    }
}

fn cell<'a>(scanner: &mut Scanner<'a>) -> Option<Value<'a>> {
    let (cell, length) = match scanner.rest.as_bytes() {
        [b't', b'r', b'u', b'e', ..] => (Value::Bool(true), 4),
        [b'f', b'a', b'l', b's', b'e', ..] => (Value::Bool(false), 5),
        [b'"', text @ ..] if let Some(length) = plain_text(text) => {
            (Value::Text(scanner.rest[1..=length].into()), length + 2)
        }
        other if let Some((integer, length)) = plain_integer(other) => {
            (Value::Int(integer), length)
        }
        _ => return scanner.parsed(),
    };
    scanner.rest = &scanner.rest[length..];
    Some(cell)
}

/// The length up to the closing quote, if there is no escape.
fn plain_text(json: &[u8]) -> Option<usize> {
    let length = (json.iter()).position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?;
    (json[length] == b'"').then_some(length)
}

/// One with no sign, and its length.
fn plain_integer(json: &[u8]) -> Option<(i64, usize)> {
    let mut integer = 0;
    for (length, &byte) in json.iter().enumerate().take(MAX_PLAIN_DIGITS) {
        match byte {
            b'0'..=b'9' if length == 0 || integer > 0 => {
                integer = integer * 10 + i64::from(byte - b'0');
            }
            b',' | b'}' | b' ' | b'\n' | b'\r' if length > 0 => return Some((integer, length)),
            _ => break,
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    const CELLS: &str = r#"0 7 -0 -12 10 999999999999999999 9223372036854775808 1.0 0e1 true false
        null "" "é" "a\"}" "\u0061" [1,{"z":2,"a":[]}]"#;

    fn made_up(random: &mut Rng) -> String {
        let cells: Vec<_> = CELLS.split_whitespace().collect();
        let mut space = || random.choice(["", "", "", " ", "\r\n\t"]).unwrap();
        let spaces = [space(), space(), space()];
        let mut row = |_| {
            let [one, two, three] = if random.u8(..5) == 0 {
                [" "; 3]
            } else {
                spaces
            };
            let usual = ["a", "b", "ab"].as_slice();
            let names = [
                usual,
                usual,
                usual,
                &["a"],
                &["b", "a"],
                &["a", "\\u0062", "ab", "c"],
            ];
            let fields = random.choice(names).unwrap().iter().map(|name| {
                let cell = random.choice(&cells).unwrap();
                format!("{one}\"{name}\":{two}{cell}{three}")
            });
            format!("{{{}}}", Vec::from_iter(fields).join(","))
        };
        let rows = Vec::from_iter((0..5).map(&mut row)).join(", ");
        format!(r#"{{"t": [{rows}], "u": [ ]}}"#)
    }

    /// As text, where 0.0 and -0.0 differ.
    fn content(evidence: &Evidence) -> String {
        let rows = |relation: &Relation| Vec::from_iter(relation.rows().map(|row| row.to_object()));
        let relations = evidence.relations().map(|(name, it)| (name, rows(it)));
        format!("{:?}", Vec::from_iter(relations))
    }

    #[test]
    fn whatever_is_scanned_is_what_serde_json_reads() {
        let mut random = Rng::with_seed(10);
        let mut damaged_but_scanned = 0;
        for _ in 0..5000 {
            let whole = made_up(&mut random);
            let parsed = |json: &str| serde_json::from_str(json).ok().as_ref().map(content);
            let scanned = content(&Evidence::scan(&whole).unwrap());
            assert_eq!(Some(scanned), parsed(&whole), "{whole}");

            let mut text = Vec::from_iter(whole.chars());
            let place = random.usize(..text.len());
            let marks = Vec::from_iter("{}[]\"\\:,-+.0e1abtu \n\u{1}\u{c}\u{a0}".chars());
            let mark = random.choice(marks).filter(|_| random.u8(..4) > 0);
            text.splice(place..place + random.usize(..2), mark);
            let damaged = String::from_iter(text);
            if let Some(evidence) = Evidence::scan(&damaged) {
                assert_eq!(Some(content(&evidence)), parsed(&damaged), "{damaged}");
                damaged_but_scanned += 1;
            }
        }
        assert!(damaged_but_scanned > 500, "{damaged_but_scanned}");
    }

    #[test]
    fn only_the_call_s_own_evidence_is_taken() {
        let call = r#"{"m": {"evidencia": {"u": []}}, "evidencia": {"t": [{"a": 1}]}, "z": 1}"#;
        let (others, evidence) = Evidence::scan_argument(call).unwrap();
        assert_eq!(
            others,
            r#"{"m": {"evidencia": {"u": []}}, "evidencia": {}, "z": 1}"#
        );
        assert_eq!(content(&evidence), r#"[("t", [Object([("a", Int(1))])])]"#);
    }
}
