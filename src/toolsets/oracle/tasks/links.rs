//! The links in a Markdown file, and whether the local ones lead anywhere.

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, LinkType, Parser, Tag};

use crate::toolsets::oracle::Folder;

pub(super) const UNSUPPORTED: &str = "no_admitida";
const UNCHECKED: &str = "no_comprobado";
const OUTSIDE: &str = "fuera_del_proyecto";

/// Each destination with its line, in order.
pub(super) fn destinations(markdown: &str) -> Vec<(usize, String)> {
    let line_ends: Vec<_> = markdown.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |offset: usize| 1 + line_ends.partition_point(|end| *end < offset);
    let mut found = Vec::new();
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        let destination = match event {
            Event::Start(Tag::Link {
                link_type: LinkType::Email,
                ..
            }) => continue,
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => dest_url,
            // The tracker's own notes give an address as `- URL: …`.
            Event::Start(Tag::Item) => {
                let mut words = markdown[range.clone()].split_whitespace().skip(1);
                match (words.next(), words.next()) {
                    (Some("URL:"), Some(address)) if is_remote(address) => address.into(),
                    _ => continue,
                }
            }
            _ => continue,
        };
        found.push((line_of(range.start), destination.into_string()));
    }
    found.sort();
    found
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
