//! The links in a Markdown file, and whether the local ones lead anywhere.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use pulldown_cmark::{CodeBlockKind, Event, LinkType, Parser, Tag, TagEnd};

use crate::Folder;

pub(super) const UNSUPPORTED: &str = "no_admitida";
const UNCHECKED: &str = "no_comprobado";
const OUTSIDE: &str = "fuera_del_proyecto";

#[derive(Default)]
pub(super) struct Links {
    /// Each with its line, in order.
    pub(super) destinations: Vec<(usize, String)>,
    /// The lines where a link is begun that Markdown does not read, as `[a](b c)` and `[a][b]`.
    pub(super) faulty_lines: BTreeSet<usize>,
}

impl Links {
    pub(super) fn of(markdown: &str) -> Self {
        let line_ends: Vec<_> = markdown.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |offset: usize| 1 + line_ends.partition_point(|end| *end < offset);
        let mut links = Self::default();
        links.gather(markdown, &line_of);
        links.destinations.sort();
        links
    }

    fn gather(&mut self, markdown: &str, line_of: &dyn Fn(usize) -> usize) {
        let (mut is_fenced, mut is_bracket_open) = (false, false);
        for (event, range) in Parser::new(markdown).into_offset_iter() {
            let line = line_of(range.start);
            let source = &markdown[range.clone()];
            match event {
                Event::Start(Tag::Link {
                    link_type: LinkType::Email,
                    ..
                }) => {}
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    self.destinations.push((line, dest_url.into_string()));
                }
                Event::Start(Tag::Item) => {
                    let address = noted_address(source);
                    (self.destinations).extend(address.map(|address| (line, address.into())));
                }
                // Oracle finds links here too. After a word, a line can only be a paragraph.
                Event::Start(Tag::HtmlBlock | Tag::CodeBlock(CodeBlockKind::Indented)) => {
                    for (line, text) in (line..).zip(source.lines()) {
                        self.gather(&format!("a {}", text.replace('\r', " ")), &|_| line);
                    }
                }
                Event::Start(Tag::CodeBlock(_)) => is_fenced = true,
                Event::End(TagEnd::CodeBlock) => is_fenced = false,
                // A bracket that opens or closes no link is a text of its own.
                Event::Text(_) if !is_fenced && !markdown[..range.start].ends_with('\\') => {
                    let goes_on = markdown[range.end..].starts_with(['(', '[']);
                    if source == "]" && std::mem::take(&mut is_bracket_open) && goes_on {
                        self.faulty_lines.insert(line);
                    }
                    is_bracket_open |= matches!(source, "[" | "![");
                }
                _ => {}
            }
        }
    }
}

/// The tracker's own notes give an address as `- URL: …`.
fn noted_address(item: &str) -> Option<&str> {
    let mut words = item.split_whitespace().skip(1);
    match (words.next(), words.next()) {
        (Some("URL:"), Some(address)) if is_remote(address) => Some(address),
        _ => None,
    }
}

fn scheme(destination: &str) -> Option<String> {
    let (scheme, _) = destination.split_once(':')?;
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '+' | '-' | '.');
    scheme
        .chars()
        .all(is_allowed)
        .then(|| scheme.to_lowercase())
}

fn is_remote(destination: &str) -> bool {
    matches!(scheme(destination).as_deref(), Some("http" | "https"))
}

/// The link's class and its state. Nothing outside the project is looked at.
pub(super) fn classify(
    destination: &str,
    from: &Path,
    root: &Folder,
) -> (&'static str, &'static str) {
    if is_remote(destination) {
        ("remota", UNCHECKED)
    } else if destination.starts_with('#') {
        ("ancla", UNCHECKED)
    } else if scheme(destination).is_some() || destination.starts_with("//") {
        (UNSUPPORTED, UNCHECKED)
    } else {
        ("local", local_state(destination, from, root))
    }
}

fn local_state(destination: &str, from: &Path, root: &Folder) -> &'static str {
    let name = destination.split(['#', '?']).next().unwrap_or_default();
    let name = percent_decode_str(name).decode_utf8_lossy();
    let mut target = PathBuf::new();
    for component in from.with_file_name("").join(&*name).components() {
        match component {
            Component::ParentDir => _ = target.pop(),
            other => target.push(other),
        }
    }
    if !target.starts_with(root.path()) {
        return OUTSIDE;
    }
    match root.resolve(&target) {
        Ok(_) => "presente",
        Err(error) if error.kind() == ErrorKind::CrossesDevices => OUTSIDE,
        Err(_) => "ausente",
    }
}
