import ReiChecker.Algebra.Evaluate

/-! Chooses among candidate witnesses by testing: a few that together leave no counterexample. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra Eval

/-- Wherever `hypotheses` hold of `variables`, `formula` is to hold for some `unknowns`. -/
structure Need where
  variables : Array Expr
  hypotheses : Array Expr
  unknowns : Array Expr
  formula : Expr

def Need.met (need : Need) (witness : Array Expr) : Expr :=
  need.formula.replaceFVars need.unknowns witness

private def counterexample (need : Need) (chosen : Array (Array Expr)) : MetaM (Option (Array Value)) := do
  if need.variables.isEmpty then return if chosen.isEmpty then some #[] else none
  let conditions := need.hypotheses.map ({ proposition := · }) ++ chosen.map (⟨need.met ·, false⟩)
  let (index, { program, .. }) ← (compileBlock compile need.variables conditions).run [] |>.run {}
  return (← evaluated 30000 (solve program program.blocks[index]! need.formula.hash #[])).join

private def largestCover : Nat := 12

/-- Greedily, and the earlier candidate of two that serve as many samples. -/
private def coverOf (served : Array (Array Bool)) (samples : Nat) : Option (Array Nat) := do
  let mut (left, chosen) := (Array.range samples, #[])
  for _ in [0:largestCover + 1] do
    if left.isEmpty then return chosen
    let scores := served.map fun row => left.countP (row[·]!)
    let most := scores.foldl max 0
    guard (most > 0)
    let best := scores.idxOf most
    (left, chosen) := (left.filter (!served[best]![·]!), chosen.push best)
  none

private def mostSamples : Nat := 30

/--
A formula that the evaluator cannot judge counts as true: the proof will tell. It has no values for
square roots, so one is chosen when nothing else serves.
-/
def chooseWitnesses (need : Need) (candidates : Array (Array Expr)) :
    MetaM (Option (Array (Array Expr))) := do
  let scope := need.variables.toListRev
  let compilation : CompileM _ := do
    let formula ← withReader (need.unknowns.toListRev ++ ·) (compile need.formula)
    return (formula, ← candidates.mapM (·.mapM compile))
  let ((formula, witnesses), { program, .. }) ← compilation.run scope |>.run {}
  let serves (sample : Array Value) (witness : Array Code) : EvalM Truth := do
    let values ← witness.mapM (Eval.run program · sample.toListRev)
    withMoreEffort (truth program formula (sample ++ values).toListRev)
  let mut (served, chosen) := (candidates.map fun _ => #[], #[])
  for samples in [1:mostSamples] do
    let some sample ← counterexample need chosen | return chosen
    served ← (served.zip witnesses).mapM fun (row, witness) =>
      return row.push ((← evaluated 20000 (serves sample witness)).any (· ≥ .unknown))
    let some cover := coverOf served samples
      | return (candidates.find? (·.any (applies .sqrt))).map (#[·])
    chosen := cover.map (candidates[·]!)
  return none

end ReiChecker.Strategy.Deduction
