//! Which lines state the problem.

use rei_checker_core::Verdict;
use rei_checker_written::solution::{Goal, Line, Statement};

use super::asking::Finding;
use super::{MAY_BE_PROBLEM, Next, Reader, statements};
use crate::survey::NEVER_HOLDS;

impl Reader<'_> {
    /// It is shown as the claim that the line implies itself, which is all that is checked of it.
    pub(super) async fn given(&self, line: &Statement) -> Finding {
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
        self.ask(&[line], Goal::Holds(line)).await.into_given()
    }

    /// Whether the lines after it solve it, as opposed to listing other claims or simplifying one term.
    async fn is_solved_later(&self, line: &Statement, later: &[Line]) -> bool {
        let Some(next) = statements(later).next() else {
            return false;
        };
        if self
            .holds(&self.givens, Goal::HoldsWhereDefined(next))
            .await
        {
            return false;
        }
        line.has_constant_side()
            || line.names_a_term()
            || statements(later).any(Statement::is_solved)
            || !statements(later).all(|it| it.starts_like(line))
                && self.holds(&[line], Goal::HoldsWhereDefined(next)).await
    }

    /// A statement with nothing before it to follow from.
    pub(super) async fn opening(
        &self,
        line: &Statement,
        Next { later, has_arrow }: Next<'_>,
    ) -> Finding {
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
        let is_problem = match later.first() {
            _ if has_arrow => true,
            Some(Line::Link(_)) => line.names_a_term(),
            _ => self.is_solved_later(line, later).await,
        };
        let is_alone = !self.has_unread && later.iter().all(|it| !matches!(it, Line::Unread(_)));
        if is_problem && self.holds(&self.givens, Goal::Fails(line)).await {
            always.unless(NEVER_HOLDS)
        } else if is_problem {
            self.given(line).await
        } else if is_alone
            && (self.solution.declares(line)
                || self
                    .decide(self.solution.alone(line))
                    .await
                    .is(Verdict::Invalid))
        {
            always
        } else {
            always.unless(MAY_BE_PROBLEM)
        }
    }

    /// Whether a line that the earlier ones allow, but do not imply, is the rest of the problem.
    pub(super) async fn is_further_given(&self, line: &Statement, later: &[Line]) -> bool {
        let is_standard = |it: &Statement| it.has_constant_side() && it.variables().len() > 1;
        if is_standard(line) && statements(later).any(Statement::is_solved) {
            return true;
        }
        let with_line = [&self.givens[..], &[line]].concat();
        for next in statements(later)
            .filter(|it| it.variables().len() == 1 || it.is_solved())
            .take(2)
        {
            if self.holds(&with_line, Goal::Holds(next)).await
                && !self.holds(&[line], Goal::Holds(next)).await
            {
                return true;
            }
        }
        false
    }
}
