import ReiChecker.Strategy.Detail.Value

/-! Both sides' values for a closed claim that the kernel has evaluated to false. -/

namespace ReiChecker.Explain
open Lean Meta

/-- How to evaluate the parts of a claim. -/
structure Evaluator where
  holds (proposition : Expr) : ValueM Bool := return (← kernelWhnf (← mkDecide proposition)).isConstOf ``true
  /-- An equal term that the kernel can reduce. -/
  quick (term : Expr) : ValueM Expr := pure term
  /-- Why a proposition that is no comparison is false. -/
  reason (proposition : Expr) : ValueM String := failure

private def isComparison (e : Expr) : Bool :=
  [``Eq, ``Ne, ``LT.lt, ``LE.le, ``GT.gt, ``GE.ge, ``Dvd.dvd, ``BEq.beq, ``bne].any e.isAppOf

private def isCongruence (e : Expr) : Bool :=
  [`ReiChecker.Prelude.Nat.ModEq, `ReiChecker.Prelude.Int.ModEq].any (e.isAppOfArity · 3)

/-- The part that makes `claim` false. -/
private partial def culprit (evaluator : Evaluator) (claim : Expr) : ValueM Expr := do
  if claim.isArrow then return ← culprit evaluator claim.bindingBody!
  match_expr claim with
  | And left right => culprit evaluator (if ← evaluator.holds left then right else left)
  | Not inner => guard (isComparison inner || isCongruence inner); return inner
  | Eq _ left right =>
    if right.isConstOf ``true then
      if left.isAppOfArity ``Decidable.decide 2 then return ← culprit evaluator (left.getArg! 0)
      if left.isAppOfArity ``Bool.and 2 then
        return ← culprit evaluator (mkAnd (← mkEq (left.getArg! 0) right) (← mkEq left.appArg! right))
      if isComparison left then return left
    return claim
  | _ => return claim

private def values (evaluator : Evaluator) (part : Expr) : ValueM String := do
  let value (e : Expr) := do showValue (← evaluator.quick e)
  let remainder (a m : Expr) := do value (← mkAppM ``HMod.hMod #[a, m])
  guard (isComparison part || isCongruence part)
  let (left, right) := (part.appFn!.appArg!, part.appArg!)
  if isCongruence part then
    let modulus := part.getArg! 0
    return s!"remainders: left side = {← remainder left modulus}, right side = {← remainder right modulus}"
  (return s!"left side = {← value left}, right side = {← value right}") <|> do
    guard (part.isAppOf ``Dvd.dvd)
    return s!"remainder = {← remainder right left}"

def sides (claim : Expr) (evaluator : Evaluator := {}) : MetaM (Option String) := withCurrHeartbeats do
  let describe : ValueM String := do
    let part ← culprit evaluator claim
    let place ← if claim != part && !claim.isAppOf ``Not then pure s!"in {← ppExpr part}: " else pure ""
    return place ++ (← evaluator.reason part <|> values evaluator part)
  -- The verdict stands without a detail.
  tryCatchRuntimeEx describe.run fun _ => return none

end ReiChecker.Explain
