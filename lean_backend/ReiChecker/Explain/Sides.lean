import ReiChecker.Explain.Value

/-! Both sides' values for a closed claim that the kernel has evaluated to false. -/

namespace ReiChecker.Explain
open Lean Meta

private def relations : List Name :=
  [``Eq, ``Ne, ``LT.lt, ``LE.le, ``GT.gt, ``GE.ge, ``Dvd.dvd, ``BEq.beq, ``bne]

private def isFalse (claim : Expr) : ValueM Bool :=
  return (← kernelWhnf (← mkDecide claim)).isConstOf ``false

/-- The comparison that makes `claim` false. -/
private partial def culprit (claim : Expr) : ValueM Expr := do
  let isComparison (e : Expr) := relations.contains e.getAppFn.constName
  match_expr claim with
  | And left right => if ← isFalse left then culprit left else culprit right
  | Not inner => guard (isComparison inner); return inner
  | Eq _ left right =>
    if right.isConstOf ``true then
      if left.isAppOfArity ``Decidable.decide 2 then return ← culprit (left.getArg! 0)
      if left.isAppOfArity ``Bool.and 2 then
        return ← culprit (mkAnd (← mkEq (left.getArg! 0) right) (← mkEq left.appArg! right))
      if isComparison left then return left
    return claim
  | _ => guard (isComparison claim); return claim

def sides (claim : Expr) : MetaM (Option String) := withCurrHeartbeats do
  let describe : ValueM String := do
    let comparison ← culprit claim
    let (left, right) := (comparison.appFn!.appArg!, comparison.appArg!)
    let place ← if claim != comparison && !claim.isAppOf ``Not then pure s!"in {← ppExpr comparison}: " else pure ""
    return s!"{place}left side = {← showValue left}, right side = {← showValue right}"
  -- The verdict stands without a detail.
  tryCatchRuntimeEx describe.run fun _ => return none

end ReiChecker.Explain
