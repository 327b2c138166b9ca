import ReiChecker.Algebra.Expansion
import ReiChecker.Strategy.Goal

/-! Carries what is known of naturals and integers into the field that they are cast to. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

private def isFieldCast (e : Expr) : Bool := (operation e matches .cast .nat _ | .cast .int _) && isField (e.getArg! 0)

/-- A lemma of `Lemmas/Casts`: its type, six instances, then the arguments. -/
private def castLemma? (lemma : Lemma .anonymous) (field : Expr) (arguments : Array Expr) : MetaM (Option Expr) :=
  observing? <| mkAppOptM lemma.name <|
    #[some field] ++ .replicate 6 none ++ arguments.map some

def castFacts (goal : MVarId) : MetaM (Array Expr) := goal.withContext do
  let statements ← statementsOf goal
  let mut facts := #[]
  for e in subterms statements fun e => applies .ratFloor e || applies .ratCeil e do
    for bounds in (Function.applied? e).elim [] (·.entry.facts) do facts := facts.push (← instance? bounds #[e.appArg!])
  let casts := subterms statements isFieldCast
  let some field := casts[0]?.map (·.getArg! 0) | return facts.reduceOption
  for cast in casts.filter (·.isAppOf ``Nat.cast) do
    facts := facts.push (← castLemma? `natCast_nonneg field #[cast.appArg!])
    for e in subterms #[cast] (applies .toNat) do
      facts := facts.push (← castLemma? `le_toNat field #[e.appArg!])
  for ⟨_, type, a, b⟩ in (subterms statements (compared? · |>.isSome)).filterMap compared? do
    if isIntegral type && (a.hasFVar || b.hasFVar) then
      facts := facts.push (← castLemma? (if isNatural type then `natCast_order else `intCast_order) field #[a, b])
  return facts.reduceOption

end ReiChecker.Strategy.Deduction
