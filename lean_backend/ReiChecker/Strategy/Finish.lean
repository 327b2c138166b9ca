import ReiChecker.Strategy.Basic

/-! The quick ways to close a goal with hypotheses, for strategies that split a claim into goals. -/

namespace ReiChecker.Strategy
open Lean Meta

/-- Closes `goal`, or fails and leaves it as it was. -/
def finish (goal : MVarId) (steps : Nat := 2000) : AttemptM Unit := goal.withContext do
  let attempt (name : String) (tactic : TSyntax `tactic) := within name steps do
    goal.assign (← proveBy (← goal.getType) tactic)
  attempt "omega" (← `(tactic| (intros; omega))) <|> attempt "grind" (← `(tactic| grind))

end ReiChecker.Strategy
