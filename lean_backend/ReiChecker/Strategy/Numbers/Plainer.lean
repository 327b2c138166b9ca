import ReiChecker.Algebra.Evaluate
import ReiChecker.Strategy.Numbers.Setting

/-!
Rewrites a claim so that its huge numbers are powers in plain sight, and the powers of 0, 1 and -1
have small exponents. Every step has a proof: to compare the two forms, the kernel would compute them.
-/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

/-- Proves a closed proposition. -/
abbrev Prover := Expr → RuleM Expr

private def isClosed (e : Expr) : Bool := !e.hasFVar && !e.hasLooseBVars

/-- The context's function that `e` calls, if it is one formula: all of it is always computed. -/
private def formula? (env : Environment) (e : Expr) : Option Expr := do
  let .const name [] := e.getAppFn | none
  guard (e.isApp && !env.isImportedConst name)
  let .defnInfo { type, value, .. } ← env.find? name | none
  let branches (part : Expr) := part.isLambda || part.isConstOf ``ite || part.isConstOf ``cond
  guard (isNumberType type.getForallBody && value.getNumHeadLambdas == e.getAppNumArgs)
  guard ((value.getLambdaBody.find? branches).isNone)
  return value

private def unfoldFormula (e : Expr) : RuleM Solved := do
  let value ← OptionT.mk (return formula? (← getEnv) e)
  let equation ← lambdaTelescope value fun xs body => do
    let call := mkAppN e.getAppFn xs
    mkExpectedTypeHint (← mkLambdaFVars xs (← mkEqRefl call)) (← mkForallFVars xs (← mkEq call body))
  return ⟨value.beta e.getAppArgs, mkAppN equation e.getAppArgs⟩

/-- An exponent or the like whose value takes more than arithmetic to see. -/
private def hasVeiledSize (e : Expr) : Bool :=
  (Closed.size? e).any fun size => isClosed size && Closed.value size matches .error .notArithmetic

private def unveilSize (prove : Prover) (e : Expr) : RuleM Solved := do
  guard (hasVeiledSize e)
  guard ((← inferType e.appArg!) == natType)
  let numeral := mkNatLit (← exactValue e.appArg!).num.toNat
  guard (Closed.isSteep numeral)
  return ⟨.app e.appFn! numeral, ← mkCongrArg e.appFn! (← prove (← mkEq e.appArg! numeral))⟩

private def mayBeSteep (e : Expr) : MetaM Bool := do
  if (Closed.steepPart? e).isSome then return true
  unless isClosed e do return false
  return (← (exactValue e).run).elim (hasSteepPower e) (·.num.natAbs > Limits.numberBits)

/-- The two sides of an equation of `Prelude/Lemmas/Numbers/Huge`, which must be about `e`. -/
private def byLemma (e : Expr) (lemma : Lemma `Huge) (premise : Expr → RuleM Expr := pure) : RuleM Solved := do
  guard ((← getEnv).contains lemma.name)
  let proof ← premise (lemma.at #[e.appFn!.appArg!, e.appArg!])
  let some (_, left, right) := (← inferType proof).eq? | failure
  guard (← withReducibleAndInstances (isDefEq left.appFn!.appFn! e.appFn!.appFn!))
  return ⟨right, proof⟩

private def asPower (e : Expr) : RuleM Solved := do
  guard ((Closed.size? e).isSome && !e.isAppOf ``HPow.hPow && e.getAppNumArgs ≥ 2)
  guard (← mayBeSteep e.appArg!)
  match e.getAppFn.constName with
  | ``HShiftLeft.hShiftLeft => byLemma e `shift.Nat <|> byLemma e `shift.Int
  | ``Nat.pow => byLemma e `Nat.pow
  | ``Int.pow => byLemma e `Int.pow
  | ``Rat.pow => byLemma e `Rat.pow
  | ``Nat.shiftLeft => byLemma e `Nat.shiftLeft
  | ``Int.shiftLeft => byLemma e `Int.shiftLeft
  | _ => failure

private def smallExponent (prove : Prover) (e : Expr) : RuleM Solved := do
  let_expr HPow.hPow type exponentType _ _ base exponent := e | failure
  let lemmas : List (Expr × Lemma `Huge) :=
    if exponentType == natType then [(natType, `pow.Nat), (intType, `pow.Int), (ratType, `pow.Rat), (realType, `pow.Real)]
    else if exponentType == intType then [(ratType, `zpow.Rat), (realType, `zpow.Real)] else []
  let some lemma := lemmas.lookup type | failure
  guard (isClosed base)
  guard (← mayBeSteep exponent)
  -- A real base may have a value that only a proof finds.
  guard ((← optional (exactValue base)).elim (type == realType) (Exact.magnitude · == 0))
  let ⟨power, same⟩ ← byLemma e lemma fun proof => do
    return .app proof (← prove (← inferType proof).bindingDomain!)
  unless exponentType == natType && isClosed exponent do return ⟨power, same⟩
  [2, 1, 0].firstM fun k => do
    let small ← prove (← mkEq power.appArg! (mkNatLit k))
    return ⟨.app power.appFn! (mkNatLit k), ← mkEqTrans same (← mkCongrArg power.appFn! small)⟩

/-- Whether `plainer` could find anything to do. It spares most claims the search. -/
private def mayHide (env : Environment) (claim : Expr) : Bool :=
  (claim.find? fun e => e.isLet || (formula? env e).isSome || hasVeiledSize e ||
    (Closed.size? e).any fun size => (Closed.steepPart? size).isSome).isSome

/-- The rewritten claim with a proof that it is the same, if it has a huge number or had one. -/
def plainer (prove : Prover) (claim : Expr) : RuleM Solved := do
  guard (mayHide (← getEnv) claim)
  let wasHuge ← IO.mkRef false
  let post (e : Expr) : SimpM Simp.Step := do
    let tamed : RuleM Solved := (asPower e <|> smallExponent prove e) <* wasHuge.set true
    let some { output, proof } ← (unfoldFormula e <|> unveilSize prove e <|> tamed).run | return .continue
    return .visit { expr := output, proof? := proof }
  let context ← Simp.mkContext { dsimp := false, iota := false, proj := false, eta := false }
  let (result, _) ← Simp.main claim context (methods := { post })
  guard ((← wasHuge.get) || Closed.hasHugePower result.expr)
  return ⟨result.expr, ← result.getProof⟩

/-- The plainer form, if it differs, with a strategy's proofs for the side conditions. -/
def plainerBy (prove : Expr → AttemptM Expr) (claim : Expr) : AttemptM Solved := do
  let search ← read
  let solved ← attemptRules <| claim |> plainer fun p =>
    .mk (((withLCtx {} {} (prove p)).run search).run' { errToSorry := false, declName? := `proof })
  guard (solved.output != claim)
  return solved

/-- From a proof of the plainer form, or of its negation, to one about `claim`. -/
def Solved.back (plain : Solved) (claim : Expr) (holds : Bool) : Expr :=
  mkApp3 (if holds then mkConst ``Eq.mpr [0] else mkConst ``Eq.mpr_not) claim plain.output plain.proof

end ReiChecker.Strategy.Numbers
