import ReiChecker.Strategy.BitVectors
import ReiChecker.Strategy.Deduce
import ReiChecker.Strategy.Evaluation
import ReiChecker.Strategy.Huge
import ReiChecker.Strategy.Inequalities
import ReiChecker.Strategy.Instances
import ReiChecker.Strategy.Library
import ReiChecker.Strategy.Lookup
import ReiChecker.Strategy.Plain
import ReiChecker.Strategy.PrimeFacts
import ReiChecker.Strategy.Reals
import ReiChecker.Strategy.Strings
import ReiChecker.Strategy.Tactics

/-! The order in which strategies are tried: cheapest first. -/

namespace ReiChecker.Strategy
open Lean

def deductions : Strategy := deduction [residues, fewCasesOnly]

def schedule : List Strategy :=
  [arithmetic, stringSplitting, closedReals, closedClaims, plainPolynomials, omega, smallInstances, decide,
   residues, fewCasesOnly, inequalities, realInstances, realFacts, simp, grind, knownTheorem,
   bitVectors, manyCases, firstOrder, primeFacts, deductions,
   instances [residues, inequalities, primeFacts, deductions, manyCases]]

/-- These never compute a power that is too large to hold. The others might try. -/
private def hugePowerSchedule : List Strategy := [closedReals, closedClaims, residues, fewCasesOnly]

/-- The first verdict that a strategy gets from the judge, or why there is none. -/
def search (judge : Judge.Base) (statement : Judge.Statement)
    (adapt : List Strategy → List Strategy := id) :
    CoreM (Except (Reason × String) Found) := do
  let claim := statement.proposition
  if let .error (.obscure name) := statement.definitions.forM (Judge.requireSafeForKernel (← getEnv).toKernelEnv) then
    return .error (.unsupportedSyntax, Judge.whyObscure s!"`{privateToUserName name}`")
  let huge ← hasHugeNumber claim
  let exhausted ← IO.mkRef #[]
  let strategies := adapt (if huge then [hugeNumbers (schedule ++ libraryTactics) hugePowerSchedule] else schedule ++ libraryTactics)
  let attempts := strategies.firstM fun strategy =>
    within strategy.name strategy.steps (strategy.run claim)
  -- The judge replays the lemmas that tactics add, so the kernel need not see them twice.
  let found? ← withOptions (debug.skipKernelTC.set · true) <| (attempts.run { judge, statement, exhausted }).run'
    { errToSorry := false, declName? := `proof } { levelNames := statement.levelParams } |>.run'
  if let some found := found? then return .ok found
  if huge then return .error (.depthLimit, s!"a number in the claim has more than {Limits.numberBits} bits")
  match (← exhausted.get).toList with
  | [] => return .error (.outOfScope, "no strategy proves the claim or its negation")
  | budgets => return .error (.depthLimit, s!"out of steps in {", ".intercalate budgets}")

end ReiChecker.Strategy
