import Lean.Expr

/-! Restates Boolean tests in a claim as the propositions that they decide. -/

namespace ReiChecker.Read
open Lean

/-- Says `a = b` for `(a == b) = true`, and the like, where the instance makes them the same. -/
partial def withoutTests (e : Expr) : Expr :=
  let equality (inst a b : Expr) (relation : Name) :=
    if inst.isAppOfArity ``instBEqOfDecidableEq 2
    then mkApp3 (mkConst relation (inst.getAppFn.constLevels!.map .succ)) (inst.getArg! 0) a b else e
  if let .forallE _ type body _ := e then
    e.updateForallE! (if body.hasLooseBVar 0 then type else withoutTests type) (withoutTests body)
  else match_expr e with
  | Eq _ test value =>
    if !value.isConstOf ``true then e else
    match_expr test with
    | Decidable.decide proposition _ => withoutTests proposition
    | BEq.beq _ inst a b => equality inst a b ``Eq
    | bne _ inst a b => equality inst a b ``Ne
    | _ => e
  | Exists _ body =>
    if body.isLambda
    then .app e.appFn! (body.updateLambdaE! body.bindingDomain! (withoutTests body.bindingBody!)) else e
  | _ =>
    if [``And, ``Or, ``Not, ``Iff].contains e.getAppFn.constName
    then mkAppN e.getAppFn (e.getAppArgs.map withoutTests) else e

end ReiChecker.Read
