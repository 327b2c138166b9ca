//! Reads LaTeX and plain mathematics, and says what Lean must prove for each verdict.
//!
//! This crate is trusted: it settles what a text means. It does no I/O and gives no verdict.
//!
//! ```text
//! text → lex → parse, once for each reading → tree → lean → meaning → claim → Plan
//! ```

pub mod answer;
mod claim;
mod complex;
mod context;
mod dialect;
mod doubt;
mod error;
mod functions;
mod lean;
mod lex;
mod meaning;
mod parse;
mod plan;
mod print;
mod sample;
mod scope;
mod shape;
pub mod solution;
#[cfg(test)]
mod tests;
mod tree;
mod units;
mod value;

pub use error::{Reason, Unread};
pub use plan::Plan;

/// Of brackets, signs and quantifiers within each other.
const MAX_DEPTH: usize = 50;

/// Of one chain of relations, or of one list of statements.
const MAX_PARTS: usize = 200;

/// How a claim is to be read.
#[derive(Debug)]
pub enum Route {
    /// As Lean.
    Lean,
    /// As Lean if Lean can read it, and by the plan if not.
    Either(Plan),
    /// By the plan.
    Written(Plan),
}

/// `context` is Lean, whose definitions the claim may name.
pub fn route(claim: &str, context: &str) -> Route {
    let text = lex::plain(claim);
    let defined = context::defined_names(context);
    if context::needs_lean(claim, context, &defined) {
        let cause =
            "has notation or a name of the context's that only Lean reads; write all of it in Lean";
        let refusal = Plan::from(&Unread::of_text(Reason::UnsupportedSyntax, cause));
        return match (dialect::is_latex(&text), dialect::looks_like_lean(&text)) {
            (true, _) => Route::Written(refusal),
            (false, true) => Route::Lean,
            (false, false) => Route::Either(refusal),
        };
    }
    let tokens = lex::tokens(&text, &defined);
    // Lean would take `2.500` for a decimal and nothing else.
    let may_group = (tokens.as_ref()).is_ok_and(|tokens| parse::points_may_group(&text, tokens))
        && dialect::is_ordinary(&text, context);
    let planned = tokens.and_then(|tokens| claim::plan(&text, &tokens));
    let refusal = |fault| Plan::from(&Unread::new(&text, &fault));
    match planned {
        _ if dialect::is_latex(&text) => Route::Written(planned.unwrap_or_else(refusal)),
        Ok(plan) if may_group || dialect::has_bare_comma(&text) => Route::Written(plan),
        Ok(plan) => Route::Either(plan),
        Err(_) if dialect::looks_like_lean(&text) || !context.trim().is_empty() => Route::Lean,
        Err(fault) => Route::Either(refusal(fault)),
    }
}
