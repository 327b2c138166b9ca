import ReiChecker.Strategy.Schedule

/-! The round that `escalate` adds: the searches that more steps can help, with more steps. -/

namespace ReiChecker.Strategy
open Lean Algebra Numbers

/-- About the ratio of the longest deadline to the usual one, so a budget can still be spent. -/
private def largerBy : Nat := 10

/-- The kernel keeps about 180 kB for each step, so more would meet the worker's memory cap. -/
private def kernelLargerBy : Nat := 4

private def longEvaluation : Strategy where
  name := "kernel evaluation"
  steps := largerBy * closedClaims.steps
  run claim := do
    let test ← testFor (← Setting.new (largerBy * mostCases)) claim
    let steps := kernelLargerBy * 3200
    match ← consultJudge .claim (byTest claim test true) steps with
    | .ok found => return found
    | .error rejection =>
      guard !ranOut rejection
      submit (← refutation) (byTest claim test false) steps

private def longHunt : Strategy :=
  let provers := [residues, inequalities, primeFacts, deductions, manyCases]
  let usual := instances provers
  { usual with steps := largerBy * usual.steps, run := Instances.hunt (largerBy * 5000000) provers }

/-- These set budgets of their own inside, so a larger one around them would change nothing. -/
private def rebuilt : List Strategy := [
  eitherWay "omega and grind" (largerBy * 8000) (finish · (largerBy * 4000)),
  eitherWay "nonlinear" (largerBy * 15000) (nonlinear · (largerBy * 12000)),
  eitherWay "deduction" (largerBy * 15000) (deduce [residues, fewCasesOnly] 3),
  longHunt]

/-- These spend only the budget that they are given. -/
private def stretched : List Strategy :=
  [stringSplitting, closedReals, residues, knownTheorem, firstOrder, primeFacts].map fun strategy =>
    { strategy with steps := largerBy * strategy.steps }

/-- Each with the multiple of its usual budget that it has. -/
def largerRound : List (Nat × Strategy) :=
  let unlessHuge (strategy : Strategy) := { strategy with
    run claim := do guard !(Closed.hasHugePower claim); strategy.run claim }
  (kernelLargerBy, longEvaluation) ::
    (stretched ++ rebuilt ++ libraryTactics largerBy).map (largerBy, unlessHuge ·)

end ReiChecker.Strategy
