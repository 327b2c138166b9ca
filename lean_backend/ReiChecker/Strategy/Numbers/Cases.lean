import ReiChecker.Algebra.Closed
import ReiChecker.Algebra.Eval.Types

/-! How many cases a `Decidable` instance would go through, to keep the kernel off huge domains. -/

namespace ReiChecker.Strategy
open Lean Meta Algebra

private def closedNat (e : Expr) : Nat := (Closed.value e).toOption.elim 1 (·.floor.toNat)

/-- The size of a variable's domain, from its type or from the `guard` that follows it. -/
private def domainSize (type guard : Expr) : Nat :=
  if let some width := type.app1? ``BitVec then 2 ^ min 64 (closedNat width)
  else if let some size := type.app1? ``Fin then closedNat size
  else if type.isConstOf ``Nat && [``LT.lt, ``LE.le].any (guard.isAppOfArity · 4) then
    closedNat guard.appArg!
  else
    let widths := [(``Bool, 1), (``Char, 20), (``USize, 64), (``ISize, 64)] ++
      Eval.wordTypes.flatMap fun (unsigned, signed, width) => [(unsigned, width), (signed, width)]
    2 ^ (widths.lookup type.constName).getD 0

/-- Lean's own instances cost the kernel about a step a case. -/
def mostInstanceCases : Nat := 4096

/-- A lower estimate: a domain of unknown size counts as one case. -/
partial def caseCount : Expr → Nat
  | .forallE _ type body _ =>
    let guard := if body.isForall then body.bindingDomain! else body
    max (caseCount type) (domainSize type guard * caseCount body)
  | .app (.app (.const ``Exists _) type) (.lam _ _ body _) =>
    domainSize type (body.and?.elim body (·.1)) * caseCount body
  | .mdata _ e => caseCount e
  | e =>
    if [``And, ``Or, ``Not, ``Iff].contains e.getAppFn.constName
    then (e.getAppArgs.map caseCount).foldl max 1 else 1

end ReiChecker.Strategy
