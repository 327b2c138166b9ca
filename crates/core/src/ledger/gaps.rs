//! Groups UNDECIDED rows by what stood in the way, in bounded memory.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rei_checker_support::text::start;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MAX_LISTED: usize = 100;
/// Past this many groups, the rarer half is forgotten.
const MAX_GROUPS: usize = 8192;
const MAX_CULPRIT_CHARS: usize = 80;
const MAX_EXAMPLE_CHARS: usize = 200;

/// UNDECIDED rows with one reason code and one culprit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Gap {
    /// The number of rows.
    pub count: u64,
    /// Their reason code.
    pub reason_code: String,
    /// The name or construct at fault, where the rows' detail names one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub culprit: Option<String>,
    /// The start of the first row's claim.
    pub example: String,
    /// The start of the first row's detail.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

/// The fields of a row that only this report reads.
#[derive(Default, Deserialize)]
struct Texts {
    expression_normalized: Option<String>,
    detail: Option<String>,
    kernel_error: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Gaps(BTreeMap<(String, Option<String>), Gap>);

impl Gaps {
    pub(super) fn add(&mut self, reason_code: &str, line: &[u8]) {
        let texts: Texts = serde_json::from_slice(line).unwrap_or_default();
        let detail = texts.detail.or(texts.kernel_error);
        let culprit = detail.as_deref().and_then(culprit);
        let culprit = culprit.map(|text| start(text, MAX_CULPRIT_CHARS));
        let reason_code = start(reason_code, MAX_CULPRIT_CHARS);
        let key = (reason_code.clone(), culprit.clone());
        if self.0.len() >= MAX_GROUPS && !self.0.contains_key(&key) {
            let kept = std::mem::take(self).ranked().take(MAX_GROUPS / 2);
            let keyed = kept.map(|gap| ((gap.reason_code.clone(), gap.culprit.clone()), gap));
            self.0 = keyed.collect();
        }
        let first = || Gap {
            count: 0,
            reason_code,
            culprit,
            example: start(
                &texts.expression_normalized.unwrap_or_default(),
                MAX_EXAMPLE_CHARS,
            ),
            detail: detail.map(|text| start(&text, MAX_EXAMPLE_CHARS)),
        };
        self.0.entry(key).or_insert_with(first).count += 1;
    }

    pub(super) fn most_frequent(self) -> Vec<Gap> {
        self.ranked().take(MAX_LISTED).collect()
    }

    /// Equal counts stay in order of reason code and culprit.
    fn ranked(self) -> impl Iterator<Item = Gap> {
        let mut gaps: Vec<Gap> = self.0.into_values().collect();
        gaps.sort_by_key(|gap| Reverse(gap.count));
        gaps.into_iter()
    }
}

/// What the first clause has in backticks. Later ones give the cure, or the claim as read.
fn culprit(detail: &str) -> Option<&str> {
    let (before, rest) = detail.split_once('`')?;
    let (quoted, _) = rest.split_once('`')?;
    (!before.contains([';', '\n']) && !quoted.is_empty()).then_some(quoted)
}
