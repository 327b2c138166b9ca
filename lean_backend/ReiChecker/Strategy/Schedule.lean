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

private def quickSchedule : List Strategy :=
  [arithmetic, stringSplitting, closedReals, closedClaims, plainPolynomials, omega, smallInstances, decide,
   residues, fewCasesOnly, inequalities]

/-- Whether a strategy gives up soon on a claim that is out of its reach. -/
def isQuick (strategy : Strategy) : Bool := quickSchedule.any (·.name == strategy.name)

def schedule : List Strategy := quickSchedule ++
  [realInstances, realFacts, simp, grind, knownTheorem, bitVectors, manyCases, firstOrder, primeFacts,
   deductions, instances [residues, inequalities, primeFacts, deductions, manyCases]]

/-- These never compute a power that is too large to hold. The others might try. -/
private def hugePowerSchedule : List Strategy := [closedReals, closedClaims, residues, fewCasesOnly]

/-- The judge's word on a statement, and what the strategy that got it has to add. -/
structure Decided (judge : Judge.Base) (statement : Judge.Statement) where
  accepted : Judge.Accepted judge statement
  detail : Option String

def Decided.holds {judge statement} (decided : Decided judge statement) : Bool :=
  decided.accepted.proof.aim matches .claim

/-- The first verdict that a strategy gets from the judge, or why there is none. -/
def search (judge : Judge.Base) (statement : Judge.Statement)
    (adapt : List Strategy → List Strategy := id) :
    CoreM (Except (Reason × String) (Decided judge statement)) := do
  let claim := statement.proposition
  if let .error (.obscure name) := statement.definitions.forM (Judge.requireSafeForKernel (← getEnv).toKernelEnv) then
    return .error (.unsupportedSyntax, Judge.whyObscure s!"`{privateToUserName name}`")
  let huge ← hasHugeNumber claim
  let (accepted, exhausted) := (← IO.mkRef none, ← IO.mkRef #[])
  let usual := schedule ++ libraryTactics
  let strategies := adapt (if huge then [hugeNumbers usual hugePowerSchedule] else usual)
  let attempts := strategies.firstM fun strategy =>
    within strategy.name strategy.steps (strategy.run claim)
  -- The judge replays the lemmas that tactics add, so the kernel need not see them twice.
  let found? ← withOptions (debug.skipKernelTC.set · true) <| (attempts.run { judge, statement, accepted, exhausted }).run'
    { errToSorry := false, declName? := `proof } { levelNames := statement.levelParams } |>.run'
  if let some accepted ← accepted.get then return .ok { accepted, detail := found?.bind (·.detail) }
  if huge then return .error (.depthLimit, s!"a number in the claim has more than {Limits.numberBits} bits")
  match (← exhausted.get).toList with
  | [] => return .error (.outOfScope, "no strategy proves the claim or its negation")
  | budgets => return .error (.depthLimit, s!"out of steps in {", ".intercalate budgets}")

end ReiChecker.Strategy
