import Lean.Meta.Tactic.Cbv.Main
import ReiChecker.Strategy.Decide
import ReiChecker.Strategy.Numbers.Plainer
import ReiChecker.Strategy.Numbers.Residues

/-! Proofs of closed propositions, for strategies that reduce a claim to one instance. -/

namespace ReiChecker.Strategy
open Lean Meta Algebra Numbers

/-- The most cases that the kernel goes through for one claim. -/
def mostCases : Nat := 150000

/-- Evaluates by the equations of definitions, for those that the kernel cannot unfold. -/
def byEquations (proposition : Expr) : AttemptM (Bool × Expr) := within "evaluation by equations" 6000 do
  guard (!mentionsReals proposition && !Closed.hasHugePower proposition)
  let decision ← decidable proposition
  let .step value proof .. ← applying (Tactic.Cbv.cbvEntry (mkApp2 (mkConst ``Decidable.decide) proposition decision))
    | failure
  let holds := value.isConstOf ``true
  guard (holds || value.isConstOf ``false)
  return (holds, mkApp3 (mkConst (if holds then ``of_decide_eq_true else ``of_decide_eq_false))
    proposition decision proof)

/-- The test for a closed proposition, whatever the local context holds. -/
def testFor (setting : Setting) (proposition : Expr) : AttemptM Solved := attempt do
  guard ((← hasLemmas) && !proposition.hasFVar)
  withLCtx {} {} (attemptRules (translate setting (decides proposition)))

/-- The truth of a closed proposition, with a proof of it or of its negation. -/
partial def settleGround (proposition : Expr) (steps : Nat := 800) : AttemptM (Bool × Expr) := do
  let proposition ← instantiateMVars proposition
  if Closed.hasHugePower proposition then
    let prove p := settleGround p steps >>= fun (holds, proof) => if holds then pure proof else failure
    if let some plain ← optional (plainerBy prove proposition) then
      let (holds, proof) ← settleGround plain.output steps
      return (holds, .app (plain.back proposition holds) proof)
  else if let .ok holds := Closed.holds proposition then
    if let some decision ← optional (decidable proposition) then
      return (holds, byEvaluation proposition decision holds)
  let (test, prove) ← if ← hasLemmas then
      let test ← testFor (← Setting.new mostCases) proposition
      pure (test.output, byTest proposition test)
    else
      let decision ← decidable proposition
      pure (mkApp2 (mkConst ``Decidable.decide) proposition decision, byEvaluation proposition decision)
  let some value ← reduce? test steps | noteExhausted "the kernel"; failure
  if value.isConstOf ``true then return (true, prove true)
  if value.isConstOf ``false then return (false, prove false)
  byEquations proposition

/--
A proof of a closed proposition. It fails if the proposition is false or out of reach, but of a
disjunction one part within reach is enough.
-/
partial def proveGround (proposition : Expr) : AttemptM Expr := do
  let proposition := (← instantiateMVars proposition).cleanupAnnotations.headBeta
  if let some (p, q) := proposition.and? then
    return mkApp4 (mkConst ``And.intro) p q (← proveGround p) (← proveGround q)
  if let some (p, q) := proposition.app2? ``Or then
    return ← mkApp3 (mkConst ``Or.inl) p q <$> proveGround p <|> mkApp3 (mkConst ``Or.inr) p q <$> proveGround q
  let inner := proposition.not?.getD proposition |>.cleanupAnnotations
  if inner.isArrow || [``And, ``Or, ``Not].any inner.isAppOf then
    if let some ⟨plainer, same⟩ ← optional (attemptRules (restate (← meaningRules) (.app (mkConst ``Iff) proposition))) then
      return mkApp4 (mkConst ``Iff.mpr) proposition plainer same (← proveGround plainer)
  let (holds, proof) ← settleGround inner <|> do
    return (!proposition.isAppOf ``Not, ← proveByResidues proposition)
  guard (holds != proposition.isAppOf ``Not)
  return proof

end ReiChecker.Strategy
