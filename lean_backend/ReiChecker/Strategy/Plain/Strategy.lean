import Lean.Data.RArray
import ReiChecker.Strategy.Plain.Combine

/-!
The commonest claims with variables, at the least cost to the kernel: polynomial identities, and
linear arithmetic with few cases. Numbers of the first variable's type are all that it reads.
-/

namespace ReiChecker.Strategy.Plain
open Lean Meta Algebra Nonlinear

/-- Beyond that many cases on one path, `omega` is the better method. -/
private def mostSplits : Nat := 3

private def assuming (known : Known) (p : Expr) (rest : Known → PlainM Expr) : PlainM Expr :=
  withLocalDeclD `h p fun h => do mkLambdaFVars #[h] (← rest (known ++ (← assume p h)))

/-- A proof of `False`. `used` has the proofs of the alternatives that are already split. -/
private partial def refute (known : Known) (used : List Expr := []) : PlainM Expr := do
  let all := known ++ (← get).meanings
  combine all.facts <|> do
    guard (used.length < mostSplits)
    let some { left, right, proof } := all.alternatives.find? (!used.contains ·.proof) | failure
    let case (p : Expr) := assuming known p (refute · (proof :: used))
    return mkApp6 (mkConst ``Or.elim) left right (mkConst ``False) proof (← case left) (← case right)

/-- `a % k = r` as an identity of polynomials, if `k` divides each coefficient of `a - r`. -/
private def residue (left right : Expr) : PlainM Expr := do
  let .remainder a divisor := operation left | failure
  let (.literal k, .literal r) := (operation divisor, operation right) | failure
  let atoms ← get
  let { poly, tree } ← Plain.readTerm a
  let quotient := (poly - .term r).scale (k : Rat)⁻¹
  unless r < k && quotient.terms.all fun (_, c) => c.isInt && c ≥ 0 do set atoms; failure
  let numeral (n : Nat) := node `num #[intLiteral n]
  let whole := node `add #[node `mul #[numeral k, quotient.reflect], numeral r]
  let identity ← applied `eq_of_vanishes #[tree, whole, reflBoolTrue, reflBoolTrue, vanishes (node `sub #[whole, tree])]
  return mkApp6 (mirrorLemma (if isNatural (← numberType) then `Nat.residue else `Int.residue))
    a (← applied `value #[quotient.reflect]) (mkRawNatLit k) (mkRawNatLit r) reflBoolTrue identity

private partial def prove (known : Known) (goal : Expr) : PlainM Expr := do
  if goal.isArrow then return ← assuming known goal.bindingDomain! (prove · goal.bindingBody!)
  if let some p := denied? goal then return ← assuming known p refute
  match_expr goal with
  | False => refute known
  | And p q => return mkApp4 (mkConst ``And.intro) p q (← prove known p) (← prove known q)
  | Iff p q => return mkApp4 (mkConst ``Iff.intro) p q (← prove known (← mkArrow p q)) (← prove known (← mkArrow q p))
  | Or p q => return mkApp3 (mirrorLemma `either) p q (← assuming known (mkNot p) (prove · q))
  | _ => match ← comparison goal with
    | (.le, a, b) => applied `le_of_not_lt #[a, b, ← assuming known (← ordered true b a) refute]
    | (.lt, a, b) => applied `lt_of_not_le #[a, b, ← assuming known (← ordered false b a) refute]
    | (.eq, a, b) => residue a b <|> do
      let ({ poly, tree }, sides) ← difference a b
      if poly.isZero then return ← applied `eq_of_vanishes (sides.push (vanishes tree))
      let atMost (a b : Expr) := do prove known (← ordered false a b)
      applied `antisymm #[a, b, ← atMost a b, ← atMost b a]
    | _ => failure

private def proveClaim (claim : Expr) : PlainM Expr := forallTelescope claim fun binders goal => do
  let known ← binders.foldlM (init := {}) fun known h => return known ++ (← assume (← h.fvarId!.getType) h)
  -- A proof of this form also shows that the claim is vacuous, which spares the kernel a second one.
  let proof ← mkApp2 (mkConst ``False.elim [0]) goal <$> combine (known ++ (← get).meanings).facts <|> prove known goal
  -- An array has at least one entry.
  let atoms := (← get).terms.push binders[0]!
  let array ← (RArray.ofArray atoms (by simp [atoms])).toExpr (← numberType) id
  mkLambdaFVars binders ((proof.replaceFVar scene (← applied `scene #[])).replaceFVar values array)

end Plain

def plainPolynomials : Strategy where
  name := "plain polynomials"
  steps := 4000
  run claim := attempt do
    guard (claim.isForall && (← Algebra.hasLemmas))
    let some numbers := Plain.numberTypes.find? (claim.bindingDomain!.isConstOf ·.type) | failure
    submit .claim (← .mk ((Plain.proveClaim claim numbers).run.run' {}))

end ReiChecker.Strategy
