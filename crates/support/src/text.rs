//! Text for messages.

/// An error followed by its chain of causes, on one line.
pub fn with_causes(error: &dyn std::error::Error) -> String {
    let chain = std::iter::successors(Some(error), |error| error.source());
    chain.map(|e| e.to_string()).collect::<Vec<_>>().join(": ")
}

/// The first characters, and `…` if there are more.
pub fn start(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// As one word of a shell. Quoting fails only on a NUL byte, which no path or argument has.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(text).unwrap_or_default().into()
}
