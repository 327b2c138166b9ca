import ReiChecker.Strategy.Goal
import ReiChecker.Strategy.Nonlinear.Problem
import ReiChecker.Strategy.Nonlinear.Refute

/-! The entry for strategies that have a goal with hypotheses. -/

namespace ReiChecker.Strategy
open Lean Meta Algebra Nonlinear

/-- Budgets are in steps, as for `within`. -/
def Nonlinear.Problem.decide (problem : Problem) (steps : Nat) (thorough : Bool) :
    AttemptM Outcome := .mk do
  let limit := (← IO.getNumHeartbeats) + 1000 * steps
  (problem.formula.decide problem.variables thorough ⟨limit, (← readThe Core.Context).cancelTk?⟩).run

/--
Closes a goal that follows from its hypotheses by polynomial arithmetic over ℕ, ℤ, ℚ or ℝ, or fails
and leaves it as it was. The search does about 10,000 steps a second.
-/
def nonlinear (goal : MVarId) (steps : Nat := 4000) : AttemptM Unit := within "nonlinear" (steps + 3000) do
  guard (← hasLemmas)
  let some goal ← deny (← goal.intros).2 (useClassical := true) | return
  goal.withContext do
    let hypotheses ← (← getPropHyps).mapM fun h => return ⟨← typeOf (.fvar h), .fvar h⟩
    let problem ← Problem.read hypotheses
    let .refuted proof ← problem.decide steps (thorough := true) | failure
    goal.assign (← problem.close proof)

end ReiChecker.Strategy
