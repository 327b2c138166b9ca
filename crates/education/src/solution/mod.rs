//! A worked solution, line by line. The problem is given, and each later line must follow from it.

mod asking;
mod blame;
mod opening;

use std::collections::BTreeSet;

use rei_checker_core::Verdict;
use rei_checker_written::solution::{Arrow, Goal, Line, Solution, Statement};

use super::session::Session;
use super::survey::{Extent, StepVerdict};
use asking::Finding;

const MAY_BE_PROBLEM: &str =
    "the line holds for some values only, so it is an error unless it is an equation to solve";
const BESIDE_UNREAD: &str = "the line may be explained by another that was not read";
const MAY_NAME: &str = "the line has a new variable, which it may be defining";
const WEAKER: &str =
    "the line follows, but it allows values that the line before it does not, so it may be a slip";

/// What follows a statement.
#[derive(Clone, Copy)]
struct Next<'a> {
    later: &'a [Line],
    /// An arrow leads on from it, so it may only be supposed.
    has_arrow: bool,
}

struct Reader<'a> {
    session: &'a Session,
    solution: &'a Solution,
    /// The lines that later ones may rest on, and that were not proved from others.
    givens: Vec<&'a Statement>,
    /// Those before the first error. The lines after it go on from the error, but may return to these.
    abandoned: Option<Vec<&'a Statement>>,
    /// Lines that were not decided. Later ones may rest on them, but are not blamed for leaving them.
    doubtful: Vec<&'a Statement>,
    last: Option<&'a Statement>,
    /// The variables whose values or range some line has given.
    solved: BTreeSet<String>,
    /// Every statement so far is a given.
    is_posing: bool,
    has_unread: bool,
}

fn statements(lines: &[Line]) -> impl Iterator<Item = &Statement> {
    lines.iter().filter_map(|line| match line {
        Line::Statement(statement, _)
        | Line::Argument {
            first: statement, ..
        } => Some(statement),
        _ => None,
    })
}

fn is_among(line: &Statement, lines: &[&Statement]) -> bool {
    lines.iter().any(|other| std::ptr::eq(*other, line))
}

impl<'a> Reader<'a> {
    fn premises(&self) -> impl Iterator<Item = &Statement> {
        self.solution
            .hypotheses
            .iter()
            .chain(self.givens.iter().copied())
    }

    fn known_variables(&self) -> BTreeSet<String> {
        self.premises().flat_map(Statement::variables).collect()
    }

    /// A line that follows is still in doubt if it gains values in a step that should keep them.
    /// Squaring and clearing denominators may gain some, and so may combining or splitting relations.
    async fn unless_weaker(&self, line: &Statement, finding: Finding) -> Finding {
        let is_comparable =
            |last: &&Statement| last.variables().len() == 1 && last.variables() == line.variables();
        let Some(last) = self.last.filter(is_comparable) else {
            return finding;
        };
        let must_keep = match (last.has_inequality(), line.has_inequality()) {
            (true, true) => last.relations() <= line.relations(),
            (false, false) => last.is_polynomial() && line.is_solved() && !last.is_solved(),
            _ => false,
        };
        let is_aside = !last.is_solved() && !self.holds(&[last], Goal::Holds(line)).await;
        if (must_keep || is_aside)
            && self
                .ask(&[line], Goal::HoldsWhereDefined(last))
                .await
                .is(Verdict::Invalid)
            && !self.holds(&[], Goal::HoldsWhereDefined(line)).await
            && self.case(line).await.is_none()
        {
            return finding.unless(WEAKER);
        }
        finding
    }

    async fn derived(&self, line: &Statement, later: &[Line]) -> Finding {
        // The line before is often all that is needed, and a proof from it is the quickest.
        let near = self.last.filter(|last| !is_among(last, &self.givens));
        if let Some(finding) = self
            .proof(near.map(|last| vec![last]), Goal::Holds(line))
            .await
        {
            return self.unless_weaker(line, finding).await;
        }
        // Its roots also lead the search to a counterexample.
        let hint = near.filter(|last| !is_among(last, &self.doubtful));
        let premises = [&self.givens[..], &self.doubtful, hint.as_slice()].concat();
        let finding = self.ask(&premises, Goal::Holds(line)).await;
        if finding.is(Verdict::Valid) {
            return self.unless_weaker(line, finding).await;
        } else if let Some(identity) = self
            .proof(Some(Vec::new()), Goal::HoldsWhereDefined(line))
            .await
        {
            return identity;
        } else if let Some(restored) = self.proof(self.abandoned.clone(), Goal::Holds(line)).await {
            return restored;
        }
        // Rearranging a formula may divide by one of its variables.
        let rearranged = (line.variables().len() > 1).then(|| premises.clone());
        match self.proof(rearranged, Goal::HoldsWhereDefined(line)).await {
            Some(proof)
                if self
                    .ask(&premises, Goal::Fails(line))
                    .await
                    .is(Verdict::Invalid) =>
            {
                proof
            }
            _ if finding.is(Verdict::Invalid) => self.blame(line, finding, later).await,
            _ => finding,
        }
    }

    async fn statement(&self, line: &Statement, arrow: Option<Arrow>, next: Next<'_>) -> Finding {
        if let (Some(Arrow::Equivalent), Some(before)) = (
            arrow,
            self.last
                .filter(|it| it.constraints() > 0 || self.givens.len() < 2),
        ) {
            let finding = self.ask(&[], Goal::Equivalent(before, line)).await;
            if finding.is(Verdict::Valid)
                || self.givens.iter().map(|it| it.constraints()).sum::<usize>() <= 1
            {
                return finding;
            }
        }
        let restates = line.constraints() == 0
            && self
                .givens
                .iter()
                .any(|it| !it.variables().is_disjoint(&line.variables()));
        if self.premises().all(|it| it.constraints() == 0)
            && !restates
            && (arrow.is_none() || self.givens.is_empty())
        {
            self.opening(line, next).await
        } else {
            self.derived(line, next.later).await
        }
    }

    /// Decides a statement, and keeps what later lines may rest on.
    async fn take(&mut self, line: &'a Statement, arrow: Option<Arrow>, next: Next<'_>) -> Finding {
        if arrow.is_none() {
            // A supposition about numbers alone lasts as long as its arrows.
            self.givens.retain(|it| !it.variables().is_empty());
            self.doubtful.retain(|it| !it.variables().is_empty());
        }
        let finding = self.statement(line, arrow, next).await;
        let is_open = !line.variables().is_empty();
        match finding.answer.verdict {
            Verdict::Invalid if is_open && !self.givens.is_empty() => {
                let before = std::mem::replace(&mut self.givens, vec![line]);
                self.abandoned.get_or_insert(before);
                self.doubtful.clear();
            }
            Verdict::Undecided if self.givens.is_empty() && (is_open || next.has_arrow) => {
                self.givens.push(line);
                self.doubtful.push(line);
            }
            Verdict::Undecided if is_open => self.doubtful.push(line),
            _ => self.givens.extend(finding.is_given.then_some(line)),
        }
        self.is_posing &= finding.is_given || self.givens.is_empty();
        self.solved.extend(
            line.variables()
                .into_iter()
                .filter(|_| line.is_solved() && !self.is_posing),
        );
        self.last = Some(line).filter(|_| is_open || !finding.is(Verdict::Invalid));
        finding
    }

    async fn link(&self, line: &Statement, later: &[Line]) -> Finding {
        let mut finding = self.ask(&[], Goal::HoldsWhereDefined(line)).await;
        let is_open = !line.variables().is_empty();
        if !finding.is(Verdict::Valid) && is_open && !self.givens.is_empty() {
            finding = self.ask(&self.givens, Goal::HoldsWhereDefined(line)).await;
        }
        let may_set_value = line.may_set_value() && !self.solution.declares(line)
            || line.has_constant_side() && statements(later).next().is_some();
        if !finding.is(Verdict::Invalid) || !is_open {
            finding
        } else if !line.gained_variables().is_subset(&self.known_variables())
            && !self.solution.declares(line)
        {
            finding.unless(MAY_NAME)
        } else if self.has_unread {
            finding.unless(BESIDE_UNREAD)
        } else if may_set_value && !self.holds(&self.givens, Goal::Fails(line)).await {
            finding.unless(MAY_BE_PROBLEM)
        } else {
            finding
        }
    }

    async fn read(&mut self, line: &'a Line, later: &[Line]) -> Finding {
        let has_arrow = matches!(
            later.first(),
            Some(Line::Statement(_, Some(_)) | Line::Argument { arrow: Some(_), .. })
        );
        match line {
            Line::Unread(unread) => {
                self.has_unread = true;
                unread.into()
            }
            Line::Opening(same) => self.decide(self.solution.alone(same)).await.into_given(),
            Line::Link(link) => {
                let finding = self.link(link, later).await;
                self.givens.extend(
                    (finding.is(Verdict::Undecided) && link.has_constant_side()).then_some(link),
                );
                finding
            }
            Line::Statement(statement, arrow) => {
                self.take(statement, *arrow, Next { later, has_arrow })
                    .await
            }
            Line::Argument {
                first,
                arrow,
                whole,
            } => {
                let start = self
                    .take(
                        first,
                        *arrow,
                        Next {
                            later,
                            has_arrow: true,
                        },
                    )
                    .await;
                if !start.is(Verdict::Valid) {
                    return start;
                }
                self.solved.extend(whole.variables());
                let finding = self.ask(&self.givens, Goal::Holds(whole)).await;
                if finding.is(Verdict::Invalid) && self.has_unread {
                    finding.unless(BESIDE_UNREAD)
                } else {
                    finding
                }
            }
        }
    }
}

pub(super) async fn follow(
    session: &Session,
    solution: &Solution,
    extent: Extent,
) -> Vec<StepVerdict> {
    let (givens, abandoned, doubtful, last, solved) = Default::default();
    let mut reader = Reader {
        session,
        solution,
        givens,
        abandoned,
        doubtful,
        last,
        solved,
        is_posing: true,
        has_unread: false,
    };
    let mut verdicts = Vec::new();
    for (line, position) in solution.lines.iter().zip(1..) {
        let Finding {
            answer,
            claim,
            is_given,
        } = reader.read(line, &solution.lines[position..]).await;
        verdicts.push(StepVerdict {
            claim,
            opens_chain: is_given,
            ..StepVerdict::new(position, &answer)
        });
        if extent == Extent::ToFirstInvalid && answer.verdict == Verdict::Invalid {
            break;
        }
    }
    verdicts
}
