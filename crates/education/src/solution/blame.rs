//! A line that was proved not to follow is an error, unless its writer may not have meant it to follow.

use rei_checker_written::solution::{Goal, Line, Statement};

use super::asking::Finding;
use super::{BESIDE_UNREAD, Reader, statements};

const MAY_BE_GIVEN: &str = "the line does not follow from those before it, but it may be a further given, \
    one case of several or a fresh start; put all that is given in the first line";

impl Reader<'_> {
    /// The lines that give values to the one variable of this line.
    fn solutions(&self, line: &Statement) -> Vec<&Statement> {
        let solves = |it: &&Statement| {
            it.is_solved() && !it.has_inequality() && it.variables() == line.variables()
        };
        statements(&self.solution.lines)
            .filter(solves)
            .filter(|_| line.variables().len() == 1)
            .collect()
    }

    /// That a line leads to some of these values, and that they cover all cases.
    async fn covered(&self, line: &Statement, cases: &[&Statement]) -> Option<Finding> {
        if cases.is_empty() || !self.holds(&[line], Goal::Either(cases)).await {
            return None;
        }
        self.proof(Some(self.givens.clone()), Goal::Either(cases))
            .await
    }

    pub(super) async fn case(&self, line: &Statement) -> Option<Finding> {
        let cases = self.solutions(line);
        if cases.len() < 2 {
            None
        } else {
            self.covered(line, &cases).await
        }
    }

    /// It goes on to something else: another problem, a table of values, or the ends of an interval.
    fn may_start_afresh(&self, line: &Statement) -> bool {
        let has_chosen_value = self
            .givens
            .iter()
            .skip(1)
            .any(|given| given.is_solved() && !given.has_inequality());
        line.variables().is_subset(&self.solved) && (!line.is_solved() || has_chosen_value)
            || !line.has_inequality()
                && self
                    .premises()
                    .all(|it| it.has_inequality() || it.constraints() == 0)
    }

    /// It only narrows the values, in a problem that has no inequality.
    fn is_restriction(&self, line: &Statement) -> bool {
        line.constraints() == 0 && !self.premises().any(Statement::has_inequality)
    }

    /// For a line that contradicts the givens.
    async fn contradiction(
        &self,
        line: &Statement,
        refuted: Finding,
        later: &[Line],
        is_underdetermined: bool,
    ) -> Finding {
        let shows_no_solution = self.is_posing
            && is_underdetermined
            && statements(later).any(|it| it.variables().is_empty());
        let may_branch = self.premises().any(|it| !it.is_linear());
        let cases = self.solutions(line);
        let is_dead_end = async || {
            !cases.is_empty() && !line.is_solved() && self.holds(&[], Goal::Fails(line)).await
        };
        if shows_no_solution
            || may_branch
                && (self.is_restriction(line)
                    || is_dead_end().await
                    || self.covered(line, &cases).await.is_some())
        {
            return refuted.unless(MAY_BE_GIVEN);
        }
        refuted
    }

    pub(super) async fn blame(
        &self,
        line: &Statement,
        refuted: Finding,
        later: &[Line],
    ) -> Finding {
        if line.variables().is_empty() {
            return refuted;
        } else if self.has_unread {
            return refuted.unless(BESIDE_UNREAD);
        } else if self.may_start_afresh(line)
            || self
                .givens
                .iter()
                .any(|given| super::is_among(given, &self.doubtful))
        {
            // Only undoing a root, a fraction or the like leads to a case that the problem rules out.
            let is_ruled_out = async || {
                self.premises().all(Statement::is_polynomial)
                    && self.holds(&self.givens, Goal::Fails(line)).await
            };
            return match self.case(line).await {
                Some(case) if !is_ruled_out().await => case,
                _ => refuted.unless(MAY_BE_GIVEN),
            };
        }
        let known = self.known_variables();
        let is_underdetermined =
            self.premises().map(Statement::constraints).sum::<usize>() < known.len();
        if self.holds(&self.givens, Goal::Fails(line)).await {
            return self
                .contradiction(line, refuted, later, is_underdetermined)
                .await;
        } else if let Some(case) = self.case(line).await {
            return case;
        } else if later.iter().any(|it| matches!(it, Line::Unread(_))) {
            return refuted.unless(BESIDE_UNREAD);
        }
        let is_new = !line.variables().is_subset(&known);
        let may_be_given = is_new || self.is_restriction(line) || is_underdetermined;
        if self.is_posing && (is_new || may_be_given && self.is_further_given(line, later).await) {
            return self.given(line).await;
        } else if may_be_given || !self.doubtful.is_empty() {
            return refuted.unless(MAY_BE_GIVEN);
        }
        // An error is carried on by the lines after it. A case is not.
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
}
