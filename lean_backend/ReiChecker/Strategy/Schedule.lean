import ReiChecker.Strategy.Decide
import ReiChecker.Strategy.Deduce
import ReiChecker.Strategy.Instances
import ReiChecker.Strategy.Library
import ReiChecker.Strategy.Tactics

/-! The order in which strategies are tried: cheapest first. -/

namespace ReiChecker.Strategy
open Lean

def schedule : List Strategy := [arithmetic, smallInstances, decide, omega, simp, grind, deduction, instances]

/-- The first verdict that a strategy gets from the judge, or why there is none. -/
def search (judge : Judge.Base) (statement : Judge.Statement) :
    CoreM (Except (Reason × String) Found) := do
  let claim := statement.proposition
  if Closed.hasHugePower claim then
    return .error (.depthLimit, s!"a power in the claim has more than {Limits.numberBits} bits")
  let exhausted ← IO.mkRef #[]
  let attempts := (schedule ++ libraryTactics).firstM fun strategy =>
    within strategy.name strategy.steps (strategy.run claim)
  let found? ← (attempts.run { judge, statement, exhausted }).run'
    { errToSorry := false, declName? := `proof } { levelNames := statement.levelParams } |>.run'
  if let some found := found? then return .ok found
  match (← exhausted.get).toList with
  | [] => return .error (.outOfScope, "no strategy proves the claim or its negation")
  | budgets => return .error (.depthLimit, s!"out of steps in {", ".intercalate budgets}")

end ReiChecker.Strategy
