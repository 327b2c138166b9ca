//! The rows of a pasted `align` block.

use logos::Logos;

use super::{Piece, vocabulary};

/// Each row of a block as a formula of its own. Any other text is its own one row, and a bare
/// `\begin` or `\end` has none.
pub fn rows_of(text: &str) -> Vec<String> {
    let (mut rows, mut depth, mut is_block) = (vec![String::new()], 0_usize, false);
    for (piece, span) in Piece::lexer(text).spanned() {
        let spelling = &text[span];
        let name = spelling.split(['{', '}']).nth(1).unwrap_or_default();
        match piece {
            Ok(Piece::Environment)
                if depth == 0 && vocabulary::arranges_rows(name) && name != "cases" =>
            {
                is_block = true
            }
            Ok(Piece::RowEnd) if depth == 0 => rows.push(String::new()),
            Ok(Piece::Delimiter) => {}
            _ => {
                let is_environment = piece == Ok(Piece::Environment);
                depth +=
                    usize::from(spelling == "{" || is_environment && spelling.starts_with(r"\b"));
                depth = depth.saturating_sub(usize::from(
                    spelling == "}" || is_environment && spelling.starts_with(r"\e"),
                ));
                if let Some(row) = rows.last_mut() {
                    row.push_str(spelling);
                }
            }
        }
    }
    let mut steps = Vec::<String>::new();
    for row in rows
        .iter()
        .map(|row| row.trim())
        .filter(|row| !row.trim_matches(['.', ',', '&']).is_empty())
    {
        let formula = row
            .trim_start_matches(['&', ' '])
            .trim_start_matches(r"\qquad")
            .trim_start_matches(r"\quad")
            .trim_start();
        let has_relation =
            super::tokens(row, &[]).is_ok_and(|tokens| tokens.iter().any(super::rows::is_relation));
        match steps
            .last_mut()
            .filter(|_| formula.starts_with(['+', '-']) && !has_relation && !formula.contains('&'))
        {
            Some(before) => *before += &format!(" {formula}"),
            None => steps.push(row.into()),
        }
    }
    if is_block || steps.len() > 1 && !text.contains('"') {
        steps.iter().map(|row| format!(r"\({row}\)")).collect()
    } else {
        vec![text.into()]
    }
}
