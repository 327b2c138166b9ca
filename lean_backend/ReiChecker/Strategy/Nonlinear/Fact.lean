import ReiChecker.Strategy.Nonlinear.Reflect
import ReiChecker.Strategy.Nonlinear.Sign

/-! The sign of a polynomial together with its proof, and the steps from such facts to others. -/

namespace ReiChecker.Strategy.Nonlinear
open Lean Algebra

/-- Stands for the field and the values of the variables, until all of those are known. -/
def scene : Expr := .fvar ⟨`scene⟩

def byLemma (law : Law) (arguments : Array Expr) : Expr :=
  mkAppN (.app (mkConst law.name) scene) arguments

def Sign.reflect (sign : Sign) : Expr := mkConst <| nonlinearLemma <| match sign with
  | zero => `Sign.zero | nonneg => `Sign.nonneg | pos => `Sign.pos | nonzero => `Sign.nonzero | any => `Sign.any

structure Fact where
  sign : Sign
  /-- It has integer coefficients. -/
  poly : Poly
  /-- The polynomial as the proof has it. -/
  term : Expr
  proof : Expr
  deriving Inhabited

namespace Fact

def statement (fact : Fact) : Expr := byLemma `Holds #[fact.sign.reflect, fact.term]

def any (poly : Poly) : Fact := let term := poly.reflect; ⟨.any, poly, term, byLemma `Holds.any #[term]⟩

def positive (k : Nat) : Fact :=
  let literal := intLiteral k
  ⟨.pos, .term k, node `num #[literal], byLemma `Holds.numeral #[literal, reflBoolTrue]⟩

private def both (a b : Fact) : Array Expr :=
  #[a.sign.reflect, b.sign.reflect, a.term, b.term, a.proof, b.proof]

instance : Add Fact where
  add a b := ⟨a.sign.add b.sign, a.poly + b.poly, node `add #[a.term, b.term], byLemma `Holds.add (both a b)⟩

instance : Mul Fact where
  mul a b := if a.poly == 1 && a.sign == .pos then b else
    ⟨a.sign.mul b.sign, a.poly * b.poly, node `mul #[a.term, b.term], byLemma `Holds.mul (both a b)⟩

def square (a : Fact) : Fact :=
  ⟨if a.sign.isStrict then .pos else .nonneg, a.poly * a.poly, node `pow #[a.term, mkRawNatLit 2],
    byLemma `Holds.square #[a.sign.reflect, a.term, a.proof]⟩

/-- `divisor` must be positive, or not 0 if `a` is no inequality. -/
def divide (a divisor : Fact) (quotient : Poly) : Fact :=
  let term := quotient.reflect
  let identity := vanishes (node `sub #[a.term, node `mul #[term, divisor.term]])
  ⟨a.sign, quotient, term, byLemma `Holds.div (both a divisor ++ #[term, identity])⟩

/-- The same fact, with its polynomial multiplied out and its content removed. -/
def restate (a : Fact) : Fact := a.divide (positive a.poly.content.num.natAbs) a.poly.primitive

/-- The two polynomials must agree up to sign. -/
def sharpen (nonneg nonzero : Fact) : Fact :=
  let (term, proof) := if nonneg.poly == nonzero.poly then (nonzero.term, nonzero.proof)
    else (node `neg #[nonzero.term], byLemma `Holds.neg #[nonzero.term, nonzero.proof])
  let arguments := #[nonneg.term, term, nonneg.proof, proof, vanishes (node `sub #[nonneg.term, term])]
  { nonneg with sign := .pos, proof := byLemma `Holds.sharpen arguments }

/-- A proof of `False`, if the polynomial is a constant of the wrong sign. -/
def absurdity? (a : Fact) : Option Expr := do
  let value ← a.poly.constant?
  guard !(a.sign.admits value)
  let zero := if value == 0 then a else
    positive value.num.natAbs + if value < 0 then a else any (.term (-1)) * a
  return byLemma `Holds.absurd #[zero.sign.reflect, zero.term, zero.proof, reflBoolTrue, vanishes zero.term]

end Fact

structure Variable where
  atom : Expr
  type : Expr
  /-- For an integer: applied to `k`, proves that it is at most `k` or at least `k + 1`. -/
  split : Option Expr
  deriving Inhabited

mutual

/-- A conjunction. -/
structure Formula where
  facts : Array Fact := #[]
  choices : List Choice := []

/-- One side of a disjunction. The proofs in `formula` use the free variable `hypothesis`. -/
structure Case where
  statement : Expr
  hypothesis : Expr
  formula : Formula

structure Choice where
  proof : Expr
  left : Case
  right : Case

end

instance : Inhabited Formula := ⟨{}⟩
instance : Append Formula := ⟨fun a b => ⟨a.facts ++ b.facts, a.choices ++ b.choices⟩⟩

def Formula.isTrivial (formula : Formula) : Bool := formula.facts.isEmpty && formula.choices.isEmpty

/-- The function from the case to `False`, unless the proof of `False` does not use the case. -/
def Case.discharge? (case : Case) (proof : Expr) : Option Expr :=
  let body := proof.abstract #[case.hypothesis]
  if body.hasLooseBVars then some (.lam `case case.statement body .default) else none

def Choice.eliminate (choice : Choice) (left right : Expr) : Expr :=
  mkApp6 (mkConst ``Or.elim) choice.left.statement choice.right.statement (mkConst ``False)
    choice.proof left right

end ReiChecker.Strategy.Nonlinear
