//! Prose, LaTeX, Unicode symbols and Lean names, as one vocabulary: `\otimes`, `⊗` and "tensors"
//! are the same term, and `Nat.add_comm` is "natural addition commutative".

mod scan;
mod vocabulary;

use frostem::{Algorithm, Stemmer};

/// A word that is worth searching for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Word {
    /// In lower case, without accents, and spelled out if it was a symbol or an abbreviation.
    pub(crate) text: String,
    /// Its stem, which is what an index holds.
    pub(crate) term: String,
    /// Whether it follows the word before with nothing but spaces or a hyphen between them.
    pub(crate) joined: bool,
}

/// The words of a text in order, without variables and words such as "the" and "let".
pub(crate) fn words(text: &str) -> Vec<Word> {
    let stemmer = Stemmer::new(Algorithm::English);
    let mut words = Vec::new();
    let mut joined = false;
    for piece in scan::pieces(text) {
        match piece.as_deref().and_then(vocabulary::meaning) {
            Some(text) => {
                let term = stemmer.stem(text).into_owned();
                let text = text.to_owned();
                words.push(Word { text, term, joined });
                joined = true;
            }
            None => joined = false,
        }
    }
    words
}
