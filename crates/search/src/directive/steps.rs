//! The tools worth calling next, by what the problem holds and what the index has.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::document::Provenance;
use crate::existing::Candidate;

/// Fewer digits fit too many closed forms, and fewer terms too many sequences.
const MIN_DIGITS: usize = 8;
const MIN_TERMS: usize = 4;

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Step {
    pub(super) tool: &'static str,
    /// The set that has the tool, for `--tools`. Absent for one that every server has.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "String")]
    toolset: Option<&'static str>,
    why: &'static str,
    /// As many of its arguments as the problem gives.
    arguments: Map<String, Value>,
}

pub(super) fn of(problem: &str, query: Option<&str>, found: &[Candidate]) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut add = |tool, toolset, why, arguments: Value| {
        let arguments = arguments.as_object().cloned().unwrap_or_default();
        steps.push(Step {
            tool,
            toolset,
            why,
            arguments,
        });
    };
    if cfg!(feature = "suggest-numeric") {
        if let Some(value) = long_decimal(problem) {
            let why = "The problem has a decimal that may have a closed form.";
            add(
                "identify_constant",
                Some("numeric"),
                why,
                json!({"value": value}),
            );
        }
        if let Some(terms) = integer_list(problem) {
            let why = "The problem lists integers that may be a known sequence.";
            add(
                "identify_sequence",
                Some("numeric"),
                why,
                json!({"terms": terms}),
            );
        }
    }
    if problem.contains(['=', '<', '>', '≤', '≥', '≠', '∣']) {
        let why = "The problem has a relation. Stated as a claim, it may be decided outright.";
        add("verify", None, why, json!({}));
    }
    if let Some(query) = query {
        if !found.is_empty() {
            let why = "The index has statements on this topic.";
            add(
                "search_existing_math",
                Some("search"),
                why,
                json!({"query": query}),
            );
        }
        let why = "A Lean declaration can be used in a proof.";
        add(
            "search_formal_math",
            Some("search"),
            why,
            json!({"query": query}),
        );
    }
    if let Some(Candidate {
        document,
        provenance,
        ..
    }) = found.iter().find(|it| !it.is_definition)
    {
        let statement = match provenance {
            Provenance::LeanEnvironment => &document.id,
            _ => &document.statement,
        };
        let why = "See whether the problem meets the preconditions of the closest result.";
        let arguments = json!({"problem": problem, "candidate_statement": statement});
        add("mapping_scaffold", Some("search"), why, arguments);
    }
    steps
}

fn long_decimal(problem: &str) -> Option<String> {
    let problem = problem.replace('−', "-");
    let runs = problem.split(|c: char| !(c.is_ascii_digit() || ".-+eE".contains(c)));
    let mut numbers = runs.map(|run| {
        let run = run.trim_start_matches(['e', 'E', '+']);
        run.trim_end_matches(|c: char| !c.is_ascii_digit())
    });
    let is_long = |number: &&str| {
        let digits = number.bytes().filter(u8::is_ascii_digit).count();
        number.contains('.') && digits >= MIN_DIGITS && number.parse::<f64>().is_ok()
    };
    numbers.find(is_long).map(String::from)
}

/// The longest run of integers with commas between them.
fn integer_list(problem: &str) -> Option<Vec<String>> {
    let problem = problem.replace('−', "-");
    let is_integer = |item: &str| {
        let digits = item.strip_prefix('-').unwrap_or(item);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let stretches =
        problem.split(|c: char| !(c.is_ascii_digit() || c.is_whitespace() || ",.-".contains(c)));
    let stretches = stretches.flat_map(|stretch| stretch.split(". "));
    let lists = stretches.flat_map(|stretch| {
        let items: Vec<_> = stretch
            .split(',')
            .map(|item| item.trim().trim_end_matches('.').to_owned())
            .collect();
        items
            .split(|item| !is_integer(item))
            .map(<[_]>::to_vec)
            .collect::<Vec<_>>()
    });
    lists
        .filter(|list| list.len() >= MIN_TERMS)
        .max_by_key(Vec::len)
}
