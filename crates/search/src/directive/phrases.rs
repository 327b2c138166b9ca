//! The phrases of a problem that name mathematics, as against those that set the task.

use std::sync::LazyLock;

use crate::words::{Word, words};

const TASK: &str = "prove show find solve determine compute calculate evaluate verify check decide \
    explain want need try help know think seem look use using problem question exercise answer \
    hint true false all many much always never exists exist satisfy satisfies only not no take \
    write call consider one two three get make give become keep start begin next obtain case";

const MAX_WORDS: usize = 4;

/// Runs of words side by side, each once, in the problem's order. Formulas have none.
pub(super) fn of(problem: &[Word]) -> Vec<&[Word]> {
    static SETS_TASK: LazyLock<Vec<Word>> = LazyLock::new(|| words(TASK));
    let is_noise = |word: &Word| {
        // By the word itself or with a plain ending: "determinant" has the stem of "determine".
        let is_form_of = |task: &Word| {
            let ending = word.text.strip_prefix(task.text.trim_end_matches('e'));
            ending.is_some_and(|end| ["", "e", "s", "es", "ed", "ing"].contains(&end))
        };
        word.is_symbol
            || word.text.starts_with(char::is_numeric)
            || SETS_TASK.iter().any(is_form_of)
    };
    let runs = problem
        .chunk_by(|_, next| next.joined)
        .flat_map(|run| run.split(is_noise));
    let mut phrases: Vec<&[Word]> = Vec::new();
    for phrase in runs.flat_map(|run| run.chunks(MAX_WORDS)) {
        let terms = || phrase.iter().map(|word| &word.term);
        if !phrases
            .iter()
            .any(|seen| seen.iter().map(|word| &word.term).eq(terms()))
        {
            phrases.push(phrase);
        }
    }
    phrases
}

pub(super) fn text(phrase: &[Word]) -> String {
    let words: Vec<&str> = phrase.iter().map(|word| &*word.text).collect();
    words.join(" ")
}
