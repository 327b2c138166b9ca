import ReiChecker.Strategy.Algebra.Polynomial

/-! Carries what is known of naturals and integers into the field that they are cast to. -/

namespace ReiChecker.Strategy.Algebra
open Lean Meta

private def isFieldCast (e : Expr) : Bool :=
  (e.isAppOfArity ``Nat.cast 3 || e.isAppOfArity ``Int.cast 3) && !isIntegral (e.getArg! 0)

/-- A lemma of `Lemmas/Casts`: its type, six instances, then the arguments. -/
private def castLemma? (name : Name) (field : Expr) (arguments : Array Expr) : MetaM (Option Expr) :=
  observing? <| mkAppOptM (certificateName name) <|
    #[some field] ++ .replicate 6 none ++ arguments.map some

def castFacts (goal : MVarId) : MetaM (Array Expr) := goal.withContext do
  let statements ← statementsOf goal
  let mut facts := #[]
  for e in subterms statements fun e => e.isAppOfArity ``Rat.floor 1 || e.isAppOfArity ``Rat.ceil 1 do
    let bounds := if e.isAppOf ``Rat.floor then `floor_bounds else `ceil_bounds
    facts := facts.push (← instance? (certificateName bounds) #[e.appArg!])
  let casts := subterms statements isFieldCast
  let some field := casts[0]?.map (·.getArg! 0) | return facts.reduceOption
  for cast in casts.filter (·.isAppOf ``Nat.cast) do
    facts := facts.push (← castLemma? `natCast_nonneg field #[cast.appArg!])
    for e in subterms #[cast] (·.isAppOfArity ``Int.toNat 1) do
      facts := facts.push (← castLemma? `le_toNat field #[e.appArg!])
  for (type, a, b) in (subterms statements (compared? · |>.isSome)).filterMap compared? do
    if isIntegral type && (a.hasFVar || b.hasFVar) then
      let order := if type.isConstOf ``Nat then `natCast_order else `intCast_order
      facts := facts.push (← castLemma? order field #[a, b])
  return facts.reduceOption

end ReiChecker.Strategy.Algebra
