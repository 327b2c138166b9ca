//! Transfer: whether one fact gets one answer in all its forms, and figures by domain.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use super::calibration::Calibration;
use super::figures::{Figures, Settings};
use super::labels::{Labelled, Sample};
use super::rate::Rate;

#[derive(Debug, Serialize)]
pub(crate) struct Transfer {
    #[serde(flatten)]
    pub(crate) overall: Calibration,
    #[serde(flatten)]
    pub(super) consistency: Consistency,
    inconsistent_groups: Vec<Split>,
    label_conflicts: Vec<Conflict>,
    pub(super) by_domain: Vec<Domain>,
}

#[derive(Debug, Serialize)]
pub(super) struct Consistency {
    groups: usize,
    groups_with_label_conflict: usize,
    groups_too_small: usize,
    pub(super) consistency_rate: Rate,
    consistently_correct_rate: Rate,
    contradiction_rate: Rate,
}

#[derive(Debug, Serialize)]
pub(super) struct Domain {
    pub(super) domain: String,
    #[serde(flatten)]
    pub(super) figures: Figures,
    #[serde(flatten)]
    pub(super) consistency: Consistency,
}

/// The lines of a group's labelled forms, by the system's answer.
#[derive(Debug, Clone, Default, Serialize)]
struct Split {
    group: String,
    true_lines: Vec<u64>,
    false_lines: Vec<u64>,
    abstain_lines: Vec<u64>,
}

/// The same lines, by the kernel's label.
#[derive(Debug, Clone, Default, Serialize)]
struct Conflict {
    group: String,
    valid_lines: Vec<u64>,
    invalid_lines: Vec<u64>,
}

/// A form with no label is left out: nothing shows that it has the others' truth value.
#[derive(Debug, Default)]
struct Group {
    answers: Split,
    labels: Conflict,
}

impl Transfer {
    pub(crate) fn of(sample: &Sample, settings: Settings) -> Self {
        let mut groups = BTreeMap::new();
        let mut domains: BTreeMap<&str, Vec<&Labelled>> = BTreeMap::new();
        for form in &sample.rows {
            let name = &*form.row.group;
            groups
                .entry(name)
                .or_insert_with(|| Group::named(name))
                .add(form);
            domains.entry(&form.row.domain).or_default().push(form);
        }
        let lookalikes = [
            lookalikes("group", groups.keys().copied()),
            lookalikes("domain", domains.keys().copied()),
        ];
        let by_domain = domains.into_iter().map(|(domain, forms)| {
            // Each group is judged whole, since its forms may lie in different domains.
            let names: BTreeSet<&str> = forms.iter().map(|form| &*form.row.group).collect();
            Domain {
                domain: domain.into(),
                consistency: Consistency::of(names.iter().map(|name| &groups[name]).collect()),
                figures: Figures::of(forms, settings),
            }
        });
        let inconsistent = groups
            .values()
            .filter(|g| g.is_comparable() && !g.is_consistent());
        let conflicts = groups.values().filter(|group| group.has_conflict());
        let conflicts: Vec<_> = conflicts.map(|group| group.labels.clone()).collect();
        let mut overall = Calibration::of(sample, settings);
        overall.warnings.extend(lookalikes.into_iter().flatten());
        if !conflicts.is_empty() {
            overall.warnings.push(format!(
                "groups with both VALID and INVALID forms, which are not one fact and are not \
                 scored for consistency: {}",
                conflicts.len()
            ));
        }
        Self {
            overall,
            consistency: Consistency::of(groups.values().collect()),
            inconsistent_groups: inconsistent.map(|group| group.answers.clone()).collect(),
            label_conflicts: conflicts,
            by_domain: by_domain.collect(),
        }
    }
}

/// A warning about names that may be one name typed twice. `P` and `p` may as well be two.
fn lookalikes<'a>(field: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let mut seen = BTreeMap::new();
    let mut pairs = names.filter_map(|name| {
        let plain = name.nfkc().collect::<String>().to_lowercase();
        let words: Vec<_> = plain.trim_end_matches('.').split_whitespace().collect();
        Some((seen.insert(words.join(" "), name)?, name))
    });
    let (one, other) = pairs.next()?;
    Some(format!(
        "`{field}` names that look like another but are kept apart, such as {one:?} and \
         {other:?}: {}",
        1 + pairs.count()
    ))
}

impl Consistency {
    fn of(mut groups: Vec<&Group>) -> Self {
        let all = groups.len();
        let conflicts = groups.iter().filter(|group| group.has_conflict()).count();
        groups.retain(|group| group.is_comparable());
        Self {
            groups: all,
            groups_with_label_conflict: conflicts,
            groups_too_small: all - conflicts - groups.len(),
            consistency_rate: Rate::among(&groups, |group| group.is_consistent()),
            consistently_correct_rate: Rate::among(&groups, |group| group.is_all_correct()),
            contradiction_rate: Rate::among(&groups, |group| group.has_contradiction()),
        }
    }
}

impl Group {
    fn named(name: &str) -> Self {
        let mut group = Self::default();
        group.answers.group = name.into();
        group.labels.group = name.into();
        group
    }

    fn add(&mut self, Labelled { row, label }: &Labelled) {
        match label {
            Ok(true) => self.labels.valid_lines.push(row.line),
            Ok(false) => self.labels.invalid_lines.push(row.line),
            Err(_) => return,
        }
        match row.answer {
            Some(true) => self.answers.true_lines.push(row.line),
            Some(false) => self.answers.false_lines.push(row.line),
            None => self.answers.abstain_lines.push(row.line),
        }
    }

    fn size(&self) -> usize {
        self.labels.valid_lines.len() + self.labels.invalid_lines.len()
    }

    fn has_conflict(&self) -> bool {
        !self.labels.valid_lines.is_empty() && !self.labels.invalid_lines.is_empty()
    }

    fn is_comparable(&self) -> bool {
        self.size() >= 2 && !self.has_conflict()
    }

    fn is_consistent(&self) -> bool {
        let answers = &self.answers;
        let kinds = [
            &answers.true_lines,
            &answers.false_lines,
            &answers.abstain_lines,
        ];
        kinds.iter().any(|lines| lines.len() == self.size())
    }

    fn is_all_correct(&self) -> bool {
        self.answers.true_lines == self.labels.valid_lines
            && self.answers.false_lines == self.labels.invalid_lines
    }

    fn has_contradiction(&self) -> bool {
        !self.answers.true_lines.is_empty() && !self.answers.false_lines.is_empty()
    }
}
