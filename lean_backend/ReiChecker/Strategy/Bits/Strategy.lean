import Std.Tactic.BVDecide.Syntax
import ReiChecker.Strategy.Bits.Blast
import ReiChecker.Strategy.Instances

/-! Claims about bit vectors and fixed-width integers: by decision diagrams, or as arithmetic. -/

namespace ReiChecker.Strategy.Bits
open Lean Meta Algebra Eval Instances

private def isWordType (name : Name) : Bool := name == ``BitVec || isFixedWidth name

/-- `max` and `min` of words as conditionals, and a fixed-width integer's value as that of its bits. -/
private def unfoldWords : Simp.Simproc := fun e => do
  let .const name _ := e.getAppFn | return .continue
  if (name == ``Max.max || name == ``Min.min) && e.getAppNumArgs == 4 then
    unless isWordType (e.getArg! 0).getAppFn.constName do return .continue
    let some operation ← projectCore? (← whnfD (e.getArg! 1)) 0 | return .continue
    return .visit { expr := operation.beta (e.getAppArgs.extract 2) }
  unless wordTypes.any fun (a, b, _) => name == a ++ `toNat || name == b ++ `toInt do return .continue
  return (← withDefault (unfoldDefinition? e)).elim .continue (.visit { expr := · })

private def prepare (goal : MVarId) : AttemptM (Option MVarId) := do
  let rules := (← contextDefinitions) ++ #[``not_exists, ``not_and, preludeName `ExistsUnique]
  (← rewriteBy goal rules unfoldWords).mapM fun goal => (·.2) <$> goal.intros

/-- The goal as Boolean hypotheses that should contradict each other. `none` if that closes it. -/
private def normalise (goal : MVarId) : AttemptM (Option MVarId) := do
  let mut goal := goal
  if (← constantsIn goal).contains ``BitVec.toNat then
    let rules ← (lemmaNames `Bits [`toNat_lt, `toNat_le, `lt_toNat, `le_toNat, `toNat_eq]).toArray.mapM fun name =>
      `(Parser.Tactic.simpLemma| $(mkCIdent name):term)
    let [next] ← runTactic goal (← `(tactic| try simp (disch := decide) only [gt_iff_lt, ge_iff_le,
      ne_eq, ← BitVec.lt_def, ← BitVec.le_def, BitVec.toNat_inj, $rules,*] at *)) | return none
    goal := next
  return (← runTactic goal (← `(tactic| bv_normalize))).head?

/-- Two orders of the inputs. Shift amounts come first in both: all other bits wait for them. -/
private def orders (formula : Expr) : List (Expr → Nat → Nat) :=
  let shifts := subterms #[formula] fun e => e.isAppOfArity ``BitVec.sshiftRight' 4 ||
    [``HShiftLeft.hShiftLeft, ``HShiftRight.hShiftRight].any (e.isAppOfArity · 6)
  let amounts := (shifts.foldl (collectFVars · ·.appArg!) {}).fvarSet
  [true, false].map fun interleaved input earlier =>
    let position := if input.isAppOf ``BitVec.getLsbD then input.appArg!.rawNatLit?.getD 0 else 2 ^ 15
    let urgent := if input.hasAnyFVar amounts.contains then 2 ^ 16 else 0
    (urgent + if interleaved then position else 0) * 2 ^ 20 + earlier + 1

/-- Closes the goal, or gives the inputs that are true in a case that satisfies its hypotheses. -/
private def decideBits (goal : MVarId) : AttemptM (Option (List Expr)) := goal.withContext do
  let mut (formula, proof) := (toExpr true, trivial (toExpr true))
  for hypothesis in ← getPropHyps do
    let some (_, fact, .const ``true _) := (← typeOf (.fvar hypothesis)).eq? | continue
    proof := mkApp4 (lemma `conjoin) formula fact proof (.fvar hypothesis)
    formula := mkApp2 (mkConst ``and) formula fact
  let (value, ones) ← (orders formula).firstM fun order => attempt do
    let (value, diagram) ← (blast formula |>.run order).run' {} |>.run {}
    return (value, ← (solution value.node).run' diagram)
  unless value.node == 0 do return ones
  goal.assign (← mkAppM ``Bool.false_ne_true #[← mkEqTrans (← mkEqSymm value.proof) proof])
  return none

/-- The value of each variable of the goal, read off the inputs that are true. -/
private def valuesOf (goal : MVarId) (ones : List Expr) : MetaM (List Value) := goal.withContext do
  let variables ← (← getLocalHyps).filterM (not <$> isProof ·)
  variables.toList.mapM fun x => do
    if (← typeOf x).isConstOf ``Bool then return .ofBool (ones.contains x)
    let bits := ones.filter fun input =>
      input.isAppOf ``BitVec.getLsbD &&
        (input.getArg! 1 == x || (input.getArg! 1).getRevArgD 0 input == x)
    return .int (bits.map fun input => 2 ^ input.appArg!.rawNatLit?.getD 0).sum

private def byArithmetic (goal : MVarId) : AttemptM Unit := do
  closeBy goal (← `(tactic| (try simp only [int_toBitVec] at *) <;>
    (try simp only [BitVec.slt_eq_decide, BitVec.sle_eq_decide, decide_eq_true_eq,
      BitVec.toInt_eq_toNat_cond] at *) <;> bv_omega))

/-- Tries to prove an assertion. A case in which it fails may prove the opposite one. -/
private def decideAssertion (assertion : Assertion) : AttemptM Found := do
  guard !(← offersChoice assertion)
  let proof ← mkFreshExprSyntheticOpaqueMVar assertion.statement
  let prove := do submit (← aimOf assertion) proof
  let some goal ← prepare proof.mvarId! | prove
  let byDiagram := within "decision diagrams" 8000 do
    let some normal ← normalise goal | prove
    let some ones ← decideBits normal | prove
    submitInstance assertion.not (← valuesOf goal ones)
  within "omega" 1500 (byArithmetic goal) *> prove <|> byDiagram

end Bits

def bitVectors : Strategy where
  name := "bit vectors"
  steps := 25000
  run claim := do
    guard (claim.find? fun e => e.isBinding && Bits.isWordType e.bindingDomain!.getAppFn.constName).isSome
    attempt (Bits.decideAssertion ⟨claim, true⟩) <|> Bits.decideAssertion ⟨claim, false⟩

end ReiChecker.Strategy
