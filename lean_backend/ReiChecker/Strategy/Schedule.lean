import ReiChecker.Strategy.Bits.Strategy
import ReiChecker.Strategy.Deduction.Strategy
import ReiChecker.Strategy.Instances
import ReiChecker.Strategy.Library
import ReiChecker.Strategy.Lookup
import ReiChecker.Strategy.Nonlinear.Strategy
import ReiChecker.Strategy.Numbers.Evaluation
import ReiChecker.Strategy.Numbers.Huge
import ReiChecker.Strategy.Numbers.PrimeFacts
import ReiChecker.Strategy.Plain.Strategy
import ReiChecker.Strategy.Real.Strategy
import ReiChecker.Strategy.Strings
import ReiChecker.Strategy.Tactics
import ReiChecker.Trusted.Agreement

/-! The order in which strategies are tried: cheapest first. -/

namespace ReiChecker.Strategy
open Lean Algebra

def deductions : Strategy := deduction [residues, fewCasesOnly]

private def quickSchedule : List Strategy :=
  [arithmetic, stringSplitting, identities, closedReals, closedClaims, plainPolynomials, omega, smallInstances,
   decide, residues, fewCasesOnly, inequalities]

/-- Whether a strategy gives up soon on a claim that is out of its reach. -/
private def isQuick (strategy : Strategy) : Bool := quickSchedule.any (·.name == strategy.name)

def schedule : List Strategy := quickSchedule ++
  [realInstances, realFacts, simp, grind, knownTheorem, bitVectors, manyCases, firstOrder, primeFacts,
   deductions, instances [residues, inequalities, primeFacts, deductions, manyCases]]

/-- These never compute a power that is too large to hold. The others might try. -/
private def hugePowerSchedule : List Strategy := [closedReals, closedClaims, residues, fewCasesOnly]

/-- The first verdict that a strategy gets from the judge, or why there is none. -/
def search (judge : Judge.Base) (statement : Judge.Statement)
    (adapt : List Strategy → List Strategy := id) :
    CoreM (Except (Reason × String) (Decided judge statement)) := do
  let claim := statement.proposition
  if let .error (.obscure name) := statement.definitions.forM (Judge.requireSafeForKernel (← getEnv).toKernelEnv) then
    return .error (.unsupportedSyntax, Judge.whyObscure s!"`{privateToUserName name}`")
  let huge ← hasHugeNumber claim
  let (accepted, exhausted, faults) := (← IO.mkRef none, ← IO.mkRef #[], ← IO.mkRef #[])
  let usual := schedule ++ libraryTactics
  let strategies := adapt (if huge then [hugeNumbers usual hugePowerSchedule] else usual)
  let attempts := strategies.firstM fun strategy =>
    within strategy.name strategy.steps (strategy.run claim)
  -- The judge replays the lemmas that tactics add, so the kernel need not see them twice.
  let found? ← withOptions (debug.skipKernelTC.set · true) <| (attempts.run { judge, statement, accepted, exhausted, faults }).run'
    { errToSorry := false, declName? := `proof } { levelNames := statement.levelParams } |>.run'
  if let some accepted ← accepted.get then return .ok { accepted, detail := found?.bind (·.detail) }
  if huge then return .error (.depthLimit, s!"a number in the claim has more than {Limits.numberBits} bits")
  match (← exhausted.get).toList with
  | [] => return .error (.outOfScope, "no strategy proves the claim or its negation")
  | budgets => return .error (.depthLimit, s!"out of steps in {", ".intercalate budgets}")

/-- `watch` wraps each strategy of the schedule, and `further` ones follow it in a full search. -/
def searcher (base : Base) (watch : Strategy → Strategy := id) (further : List Strategy := []) : Searcher base :=
  fun briefly statement => search base.judge statement fun usual =>
    if briefly then (usual.filter isQuick).map watch else usual.map watch ++ further

end ReiChecker.Strategy
