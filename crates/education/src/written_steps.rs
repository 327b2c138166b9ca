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

    /// The proof of a goal from these premises, if there are such and it is found.
    async fn proof(&self, premises: Option<Vec<&Statement>>, goal: Goal<'_>) -> Option<Finding> {
        Some(self.ask(&premises?, goal).await).filter(|finding| finding.is(Verdict::Valid))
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
    async fn opening(&self, line: &Statement, Next { later, has_arrow }: Next<'_>) -> Finding {
        let always = self.ask(&self.givens, Goal::HoldsWhereDefined(line)).await;
        if !always.is(Verdict::Invalid) || line.is_general() {
            return always;
        } else if line.variables().is_empty() {
            return if has_arrow {
                always.unless(NEVER_HOLDS)
            } else {
                always
            };
        }
        let is_problem = match statements(later).next() {
            _ if has_arrow => true,
            _ if matches!(later.first(), Some(Line::Link(_))) => line.names_a_term(),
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
        } else if self.has_unread || later.iter().any(|it| matches!(it, Line::Unread(_))) {
            always.unless(MAY_BE_PROBLEM)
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

    /// A line that can hold is one case of several, if it leads to some of the values that lines give,
    /// and those cover all cases.
    async fn case(&self, line: &Statement) -> Option<Finding> {
        let variables = line.variables();
        let solves = |it: &&Statement| {
            it.solves_for()
                .is_some_and(|name| variables.len() == 1 && variables.contains(name))
        };
        let cases: Vec<_> = statements(&self.solution.lines).filter(solves).collect();
        if cases.len() < 2 || !self.holds(&[line], Goal::Either(&cases)).await {
            return None;
        }
        Some(self.ask(&self.givens, Goal::Either(&cases)).await)
            .filter(|finding| finding.is(Verdict::Valid))
    }

    /// A line that was proved not to follow is an error, unless it may be given or be one case.
    async fn blame(&self, line: &Statement, refuted: Finding, later: &[Line]) -> Finding {
        if line.variables().is_empty() {
            return refuted;
        } else if self.has_unread {
            return refuted.unless(AFTER_UNREAD);
        } else if self.holds(&self.givens, Goal::Fails(line)).await {
            return refuted;
        } else if let Some(case) = self.case(line).await {
            return case;
        } else if !self.doubtful.is_empty() {
            return refuted.unless(MAY_BE_GIVEN);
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

    async fn statement(&self, line: &Statement, arrow: Option<Arrow>, next: Next<'_>) -> Finding {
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
        let restates = line.constraints() == 0
            && self
                .givens
                .iter()
                .any(|it| !it.variables().is_disjoint(&line.variables()));
        if self.premises().all(|it| it.constraints() == 0)
            && !restates
            && (arrow.is_none() || self.givens.is_empty())
        {
            return self.opening(line, next).await;
        }
        // The line before is often all that is needed, and a proof from it is the quickest.
        let near = self
            .last
            .filter(|last| !self.givens.iter().any(|it| std::ptr::eq(*it, *last)));
        if let Some(finding) = self
            .proof(near.map(|last| vec![last]), Goal::Holds(line))
            .await
        {
            return finding;
        }
        let finding = self
            .ask(
                &[&self.givens[..], &self.doubtful].concat(),
                Goal::Holds(line),
            )
            .await;
        if finding.is(Verdict::Valid) {
            finding
        } else if let Some(identity) = self
            .proof(Some(Vec::new()), Goal::HoldsWhereDefined(line))
            .await
        {
            identity
        } else if let Some(restored) = self.proof(self.abandoned.clone(), Goal::Holds(line)).await {
            restored
        } else if finding.is(Verdict::Invalid) {
            self.blame(line, finding, next.later).await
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

    /// Decides a statement, and keeps what later lines may rest on.
    async fn take(&mut self, line: &'a Statement, arrow: Option<Arrow>, next: Next<'_>) -> Finding {
        let finding = self.statement(line, arrow, next).await;
        let is_open = !line.variables().is_empty();
        match finding.answer.verdict {
            Verdict::Invalid if is_open && !self.givens.is_empty() => {
                let before = std::mem::replace(&mut self.givens, vec![line]);
                self.abandoned.get_or_insert(before);
                self.doubtful.clear();
            }
            Verdict::Undecided if self.givens.is_empty() && (is_open || next.has_arrow) => {
                self.givens.push(line)
            }
            Verdict::Undecided if is_open => self.doubtful.push(line),
            _ => self.givens.extend(finding.is_given.then_some(line)),
        }
        self.is_posing &= finding.is_given || self.givens.is_empty();
        self.last = Some(line).filter(|_| is_open || !finding.is(Verdict::Invalid));
        finding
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
                let finding = self.ask(&self.givens, Goal::Holds(whole)).await;
                if finding.is(Verdict::Invalid) && self.has_unread {
                    finding.unless(AFTER_UNREAD)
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
    let (givens, abandoned, doubtful) = Default::default();
    let mut reader = Reader {
        session,
        solution,
        givens,
        abandoned,
        doubtful,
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
