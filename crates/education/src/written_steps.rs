//! A worked solution, line by line. The problem is given, and each later line must follow from it.

use std::collections::BTreeSet;

use rei_checker_core::lean::protocol::Answer;
use rei_checker_core::{ReasonCode, Verdict};
use rei_checker_written::Unread;
use rei_checker_written::solution::{Arrow, Claims, Goal, Line, Solution, Statement};

use super::session::Session;
use super::survey::{Extent, NEVER_HOLDS, StepVerdict};

const MAY_BE_GIVEN: &str = "the line does not follow from those before it, but it may be a further given or one \
    case of several; put all that is given in the first line";
const MAY_BE_PROBLEM: &str =
    "the line holds for some values only, so it is an error unless it is an equation to solve";
const AFTER_UNREAD: &str = "the line may follow from an earlier one that was not read";

/// What the kernel established of a line, and the claim that it was asked.
struct Finding {
    answer: Answer,
    claim: Option<String>,
    is_given: bool,
}

impl Finding {
    fn is(&self, verdict: Verdict) -> bool {
        self.answer.verdict == verdict
    }

    fn unless(self, cause: &str) -> Self {
        Self {
            answer: Answer::undecided(ReasonCode::ParseFailure, cause.into()),
            ..self
        }
    }
}

impl From<&Unread> for Finding {
    fn from(unread: &Unread) -> Self {
        Self {
            answer: unread.into(),
            claim: None,
            is_given: false,
        }
    }
}

struct Reader<'a> {
    session: &'a Session,
    solution: &'a Solution,
    /// The lines that later ones may rest on, and that were not proved from others.
    givens: Vec<&'a Statement>,
    /// Those before the first error. The lines after it go on from the error, but may return to these.
    abandoned: Vec<&'a Statement>,
    last: Option<&'a Statement>,
    /// Every statement so far is a given.
    is_posing: bool,
    has_unread: bool,
}

fn statements(lines: &[Line]) -> impl Iterator<Item = &Statement> {
    lines.iter().filter_map(|line| {
        if let Line::Statement(statement, _) = line {
            Some(statement)
        } else {
            None
        }
    })
}

impl<'a> Reader<'a> {
    /// A verdict that all readings share.
    async fn decide(&self, claims: Result<Claims, Unread>) -> Finding {
        let Claims {
            texts,
            required,
            caution,
            doubt,
        } = match claims {
            Ok(claims) => claims,
            Err(unread) => return (&unread).into(),
        };
        let finding = Finding {
            answer: self.session.verify(&texts[0]).await,
            claim: Some(texts[0].clone()),
            is_given: false,
        };
        let others = match (finding.answer.verdict, caution) {
            (Verdict::Valid, _) => &texts[1..required],
            (Verdict::Invalid, Some(caution)) => return finding.unless(&caution),
            (Verdict::Invalid, None) => &texts[1..],
            (Verdict::Undecided, _) => &[],
        };
        for other in others {
            if !finding.is(self.session.verify(other).await.verdict) {
                return finding.unless(&doubt.unwrap_or_default());
            }
        }
        finding
    }

    async fn ask(&self, premises: &[&Statement], goal: Goal<'_>) -> Finding {
        self.decide(self.solution.claims(premises, goal)).await
    }

    async fn holds(&self, premises: &[&Statement], goal: Goal<'_>) -> bool {
        self.ask(premises, goal).await.is(Verdict::Valid)
    }

    fn premises(&self) -> impl Iterator<Item = &Statement> {
        self.solution
            .hypotheses
            .iter()
            .chain(self.givens.iter().copied())
    }

    /// It is shown as the claim that the line implies itself, which is all that is checked of it.
    async fn given(&self, line: &Statement) -> Finding {
        if let Some(rest) = line.without_name() {
            let finding = self.ask(&self.givens, Goal::HoldsWhereDefined(&rest)).await;
            if !finding.is(Verdict::Valid) {
                return if rest.variables().is_empty() {
                    finding
                } else {
                    finding.unless(MAY_BE_PROBLEM)
                };
            }
        }
        let finding = self.ask(&[line], Goal::Holds(line)).await;
        Finding {
            is_given: finding.is(Verdict::Valid),
            ..finding
        }
    }

    /// A statement with nothing before it to follow from.
    async fn opening(&self, line: &Statement, later: &[Line]) -> Finding {
        let always = self.ask(&self.givens, Goal::HoldsWhereDefined(line)).await;
        if !always.is(Verdict::Invalid) {
            return always;
        } else if line.variables().is_empty() {
            let is_supposed = matches!(later.first(), Some(Line::Statement(_, Some(_))));
            return if is_supposed {
                always.unless(NEVER_HOLDS)
            } else {
                always
            };
        }
        let is_continued = matches!(later.first(), Some(Line::Link(_)));
        let is_problem = match statements(later).next() {
            _ if is_continued => line.names_a_term(),
            Some(next) => {
                !self
                    .holds(&self.givens, Goal::HoldsWhereDefined(next))
                    .await
            }
            None => false,
        };
        if is_problem && self.holds(&self.givens, Goal::Fails(line)).await {
            always.unless(NEVER_HOLDS)
        } else if is_problem {
            self.given(line).await
        } else if self.has_unread {
            always.unless(AFTER_UNREAD)
        } else if self.solution.declares(line)
            || self
                .decide(self.solution.alone(line))
                .await
                .is(Verdict::Invalid)
        {
            always
        } else {
            always.unless(MAY_BE_PROBLEM)
        }
    }

    /// A line that was proved not to follow is an error, unless it may be given or be one case.
    async fn blame(&self, line: &Statement, refuted: Finding, later: &[Line]) -> Finding {
        if line.variables().is_empty() {
            return refuted;
        } else if self.has_unread {
            return refuted.unless(AFTER_UNREAD);
        } else if self.holds(&self.givens, Goal::Fails(line)).await {
            return refuted;
        }
        let known: BTreeSet<_> = self.premises().flat_map(Statement::variables).collect();
        let is_restriction = line.constraints() == 0
            && !self.premises().any(Statement::has_inequality)
            && line.variables().len() == 1;
        let is_underdetermined =
            self.premises().map(Statement::constraints).sum::<usize>() < known.len();
        let is_solved = statements(later).any(|it| it.variables().len() == 1);
        if !line.variables().is_subset(&known) && self.is_posing
            || self.is_posing && (is_restriction || is_underdetermined) && is_solved
        {
            return self.given(line).await;
        } else if is_underdetermined || is_restriction || !line.variables().is_subset(&known) {
            return refuted.unless(MAY_BE_GIVEN);
        }
        let with_line = if known.len() > 1 {
            [&self.givens[..], &[line]].concat()
        } else {
            vec![line]
        };
        for next in statements(later) {
            if !self.holds(&with_line, Goal::Holds(next)).await {
                return refuted.unless(MAY_BE_GIVEN);
            }
        }
        refuted
    }

    async fn statement(&self, line: &Statement, arrow: Option<Arrow>, later: &[Line]) -> Finding {
        if let (Some(Arrow::Equivalent), Some(before)) = (arrow, self.last) {
            let finding = self.ask(&[], Goal::Equivalent(before, line)).await;
            if finding.is(Verdict::Valid)
                || self
                    .givens
                    .iter()
                    .map(|it| it.variables().len())
                    .sum::<usize>()
                    <= 1
            {
                return finding;
            }
        }
        if self.givens.iter().all(|it| it.constraints() == 0)
            && arrow.is_none_or(|_| self.givens.is_empty())
            && self
                .solution
                .hypotheses
                .iter()
                .all(|it| it.constraints() == 0)
            && !(line.constraints() == 0
                && self
                    .givens
                    .iter()
                    .any(|it| !it.variables().is_disjoint(&line.variables())))
        {
            return self.opening(line, later).await;
        }
        let mut ways: Vec<(Vec<_>, _)> = Vec::new();
        let near = self
            .last
            .filter(|last| !self.givens.iter().any(|it| std::ptr::eq(*it, *last)));
        ways.extend(near.map(|last| (vec![last], Goal::Holds(line))));
        ways.push((self.givens.clone(), Goal::Holds(line)));
        let decisive = ways.len() - 1;
        ways.push((Vec::new(), Goal::HoldsWhereDefined(line)));
        ways.extend(
            (!self.abandoned.is_empty()).then(|| (self.abandoned.clone(), Goal::Holds(line))),
        );
        let mut findings = Vec::new();
        for (premises, goal) in ways {
            let finding = self.ask(&premises, goal).await;
            if finding.is(Verdict::Valid) {
                return finding;
            }
            findings.push(finding);
        }
        let finding = findings.swap_remove(decisive);
        if finding.is(Verdict::Invalid) {
            self.blame(line, finding, later).await
        } else {
            finding
        }
    }

    async fn link(&self, line: &Statement) -> Finding {
        let mut finding = self.ask(&[], Goal::HoldsWhereDefined(line)).await;
        let is_open = !line.variables().is_empty();
        if !finding.is(Verdict::Valid) && is_open && !self.givens.is_empty() {
            finding = self.ask(&self.givens, Goal::HoldsWhereDefined(line)).await;
        }
        if !finding.is(Verdict::Invalid) || !is_open {
            finding
        } else if self.has_unread {
            finding.unless(AFTER_UNREAD)
        } else if line.ends_in_zero()
            && !self.solution.declares(line)
            && !self.holds(&self.givens, Goal::Fails(line)).await
        {
            finding.unless(MAY_BE_PROBLEM)
        } else {
            finding
        }
    }

    async fn read(&mut self, line: &'a Line, later: &[Line]) -> Finding {
        match line {
            Line::Unread(unread) => {
                self.has_unread = true;
                unread.into()
            }
            Line::Opening(same) => {
                let finding = self.decide(self.solution.alone(same)).await;
                Finding {
                    is_given: finding.is(Verdict::Valid),
                    ..finding
                }
            }
            Line::Link(link) => {
                let finding = self.link(link).await;
                self.givens.extend(
                    (finding.is(Verdict::Undecided) && link.ends_in_zero()).then_some(link),
                );
                finding
            }
            Line::Statement(statement, arrow) => {
                let finding = self.statement(statement, *arrow, later).await;
                let is_open = !statement.variables().is_empty();
                if finding.is(Verdict::Invalid) && is_open && !self.givens.is_empty() {
                    let before = std::mem::replace(&mut self.givens, vec![statement]);
                    self.abandoned = if self.abandoned.is_empty() {
                        before
                    } else {
                        std::mem::take(&mut self.abandoned)
                    };
                } else if finding.is_given
                    || finding.is(Verdict::Undecided)
                        && (is_open
                            || later
                                .first()
                                .is_some_and(|next| matches!(next, Line::Statement(_, Some(_)))))
                {
                    self.givens.push(statement);
                }
                self.is_posing &= finding.is_given || self.givens.is_empty();
                self.last = Some(statement)
                    .filter(|_| !(finding.is(Verdict::Invalid) && self.givens.is_empty()));
                finding
            }
        }
    }
}

pub(super) async fn follow(
    session: &Session,
    solution: &Solution,
    extent: Extent,
) -> Vec<StepVerdict> {
    let (givens, abandoned) = Default::default();
    let mut reader = Reader {
        session,
        solution,
        givens,
        abandoned,
        last: None,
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
