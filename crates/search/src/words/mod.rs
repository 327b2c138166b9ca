//! Prose, LaTeX, Unicode symbols and Lean names, as one vocabulary: `\otimes`, `⊗` and "tensors"
//! are the same term, and `Nat.add_comm` is "natural addition commutative".

mod plain;
mod scan;
mod vocabulary;

use frostem::{Algorithm, Stemmer};
use rei_checker_support::hash::hash_bytes;

pub(crate) use plain::without_markup;
use scan::Piece;

/// Raise it when the code here, or the stemmer, gives other terms: stored indexes are then rebuilt.
const REVISION: u32 = 1;

/// A word that is worth searching for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Word {
    /// In lower case, without accents, and spelled out if it was a symbol or an abbreviation.
    pub(crate) text: String,
    /// Its stem, which is what an index holds.
    pub(crate) term: String,
    /// Whether it follows the word before with nothing but spaces or a hyphen between them.
    pub(crate) joined: bool,
    /// Whether it stands for a symbol.
    pub(crate) is_symbol: bool,
}

/// The words of a text in order, without variables and words such as "the" and "let".
pub(crate) fn words(text: &str) -> Vec<Word> {
    let stemmer = Stemmer::new(Algorithm::English);
    let mut words = Vec::new();
    let mut joined = false;
    for piece in scan::pieces(text) {
        let is_word = matches!(piece, Piece::Word(_));
        let parts: Vec<&str> = match &piece {
            Piece::Word(word) => vocabulary::split_prefix(word).collect(),
            Piece::Symbol(name) => name.split_whitespace().collect(),
            Piece::Punctuation => Vec::new(),
        };
        joined &= is_word;
        for meaning in parts.into_iter().map(vocabulary::meaning) {
            words.extend(meaning.map(|text| Word {
                text: text.to_owned(),
                term: stemmer.stem(without_ness(text)).into_owned(),
                joined,
                is_symbol: !is_word,
            }));
            joined = meaning.is_some();
        }
        joined &= is_word;
    }
    words
}

/// The stemmer takes "boundedness" to "bounded", but "bounded" to "bound".
fn without_ness(word: &str) -> &str {
    let adjective = word.strip_suffix("ness");
    adjective.filter(|it| it.ends_with("ed")).unwrap_or(word)
}

/// Differs between releases that cut a text into different terms.
pub(super) fn fingerprint() -> String {
    hash_bytes(format!("{REVISION}{}", vocabulary::TABLES.concat()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(text: &str) -> Vec<String> {
        words(text).into_iter().map(|word| word.term).collect()
    }

    #[test]
    fn every_way_of_writing_a_thing_gives_the_same_terms() {
        let groups: [&[&str]; 12] = [
            &["bounded", "boundedness"],
            &["tensor products", r"$M \otimes_R N$", "M ⊗ N"],
            &[
                "etale",
                "Étale",
                "e\u{301}tale",
                r"\'etale",
                r"\'{e}tale",
                "eta\u{ad}le",
            ],
            &["Cech", r"\v{C}ech", r"{\v C}ech"],
            &["reals", "ℝ", r"\mathbb{R}", r"\mathbf R"],
            &["x ≤ y", "x <= y", r"x \leq y"],
            &["a ≠ b", "a =\u{338} b", r"a \ne b", "a != b", r"a \not= b"],
            &["natural addition commutes", "Nat.add_comm", "natAddComm"],
            &["nonzero", "non-zero", "non\u{2011}zero"],
            &["iff", "p ↔ q", "if and\u{a0}only\r\nif"],
            &[
                "sheaf kernel",
                r"\textit{sheaves} \ref{lemma-flat} $\Ker(\mathcal{F})$",
            ],
            &["squares", "x²", "x^2", "x^{2}"],
        ];
        for group in groups {
            assert!(!terms(group[0]).is_empty());
            for text in group {
                assert_eq!(terms(text), terms(group[0]), "{text}");
            }
        }
        assert_eq!(terms("x^25"), ["25"]);
    }

    #[test]
    fn any_mixture_of_markup_gives_terms_that_an_index_can_hold() {
        let parts = r"\ { } $ ' ^ 2 v é ℝ ½ İ ﷺ mathbb ref non < = -".split(' ');
        let parts: Vec<&str> = parts.chain([" ", "\u{301}"]).collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let text: String = (0..8)
                .filter_map(|_| random.choice(&parts))
                .copied()
                .collect();
            for term in terms(&text) {
                assert!(
                    !term.is_empty() && !term.contains(char::is_whitespace),
                    "{text}"
                );
            }
            assert!(!without_markup(&text).contains(['\\', '$']), "{text}");
        }
    }
}
