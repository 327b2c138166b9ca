//! The one JSON scanner, for texts of megabytes that serde_json would take too long over.
//!
//! It names no fault. On `None`, the caller has serde_json read the whole.

use memchr::{memchr_iter, memchr3_iter};
use serde::Deserialize;
use serde::de::IgnoredAny;

pub struct Scanner<'a> {
    pub rest: &'a str,
}

impl<'a> Scanner<'a> {
    pub fn read_since(&self, start: &'a str) -> &'a str {
        &start[..start.len() - self.rest.len()]
    }

    pub fn skip_space(&mut self) {
        self.rest = self.rest.trim_start_matches([' ', '\n', '\r', '\t']);
    }

    pub fn pass(&mut self, mark: char) -> Option<()> {
        self.skip_space();
        self.rest = self.rest.strip_prefix(mark)?;
        Some(())
    }

    pub fn parsed<T: Deserialize<'a>>(&mut self) -> Option<T> {
        let mut values = serde_json::Deserializer::from_str(self.rest).into_iter();
        let value = values.next()?.ok()?;
        self.rest = &self.rest[values.byte_offset()..];
        Some(value)
    }

    pub fn name(&mut self) -> Option<String> {
        let name = self.parsed()?;
        self.pass(':')?;
        self.skip_space();
        Some(name)
    }

    pub fn each(
        &mut self,
        [open, close]: [char; 2],
        mut item: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.pass(open)?;
        if self.pass(close).is_some() {
            return Some(());
        }
        item(self)?;
        while self.pass(',').is_some() {
            item(self)?;
        }
        self.pass(close)
    }

    /// Goes into an object, as far as the value of this field.
    pub fn enter(&mut self, field: &str) -> Option<()> {
        self.pass('{')?;
        while self.name()? != field {
            self.parsed::<IgnoredAny>()?;
            self.pass(',')?;
        }
        Some(())
    }

    /// An object's text, unchecked: matching braces is several times as fast as parsing.
    pub fn braced(&mut self) -> Option<&'a str> {
        let json = self.rest.strip_prefix('{')?.as_bytes();
        let (mut unread, mut depth, mut in_string) = (0, 1_usize, false);
        for place in memchr3_iter(b'{', b'}', b'\\', json) {
            let Some(passed) = json.get(unread..place) else {
                // A backslash has escaped this byte.
                continue;
            };
            in_string ^= memchr_iter(b'"', passed).count() % 2 == 1;
            unread = place + 1;
            match json[place] {
                b'\\' => unread += 1,
                _ if in_string => {}
                b'{' => depth += 1,
                _ if depth > 1 => depth -= 1,
                _ => {
                    let object;
                    (object, self.rest) = self.rest.split_at(1 + unread);
                    return Some(object);
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_in_strings_do_not_end_an_object() {
        let object = r#"{"a": "}\"{", "b": {"\\": "é}"}}"#;
        let json = format!(r#"{{"n": {{"m": 1}}, "k": 2, "m" : {object}, "z": {{}}}}"#);
        let mut scanner = Scanner { rest: &json };
        scanner.enter("m").unwrap();
        assert_eq!(scanner.braced(), Some(object));
        assert_eq!(scanner.rest, r#", "z": {}}"#);
        for unclosed in ["[]", "{", r#"{"a": {}"#, r#"{"}\"#] {
            assert_eq!(Scanner { rest: unclosed }.braced(), None, "{unclosed}");
        }
    }
}
