import Lean.Data.RArray
import Lean.Meta.Sym.Arith.ToExpr
import ReiChecker.Algebra.Build

/-! Multiplies terms out, as polynomials or fractions in their atoms. -/

namespace ReiChecker.Algebra
open Lean Meta

structure Fraction where
  numerator : Poly
  /-- It is 1 or has a variable. -/
  denominator : Poly := 1
  deriving Inhabited

namespace Fraction
variable (mostWork : Nat) (a b : Fraction)

def add? : Option Fraction := do
  if a.denominator == b.denominator then return { a with numerator := a.numerator + b.numerator }
  return ⟨(← a.numerator.times? b.denominator mostWork) + (← b.numerator.times? a.denominator mostWork),
    ← a.denominator.times? b.denominator mostWork⟩

def mul? : Option Fraction :=
  return ⟨← a.numerator.times? b.numerator mostWork, ← a.denominator.times? b.denominator mostWork⟩

def neg : Fraction := { a with numerator := -a.numerator }

def inv : Fraction := a.numerator.constant?.elim ⟨a.denominator, a.numerator⟩ ({ numerator := a.denominator.scale ·⁻¹ })

end Fraction

/--
The term as one fraction, supposing that it divides by nothing that is zero. `view` says what each part
is. `leaf` gets the parts that are not arithmetic, or would take more than `mostWork` to multiply out.
-/
@[specialize] partial def expand {m} [Monad m] (view : Expr → Operation) (leaf : Expr → m Poly) (mostWork : Nat)
    (e : Expr) : m Fraction := do
  let part := expand view leaf mostWork
  let result? : Option Fraction ← match view e with
    | .literal n => pure (some { numerator := .term n })
    | .add a b => pure ((← part a).add? mostWork (← part b))
    | .sub a b => pure ((← part a).add? mostWork (← part b).neg)
    | .mul a b => pure ((← part a).mul? mostWork (← part b))
    | .div a b => pure ((← part a).mul? mostWork (← part b).inv)
    | .neg a => pure (some (← part a).neg)
    | .inv a => pure (some (← part a).inv)
    | .pow a _ (some k) => let base ← part a; pure (k.foldM (fun _ _ p => p.mul? mostWork base) { numerator := 1 })
    | _ => pure none
  result?.getDM (return { numerator := ← leaf e })

partial def atomsOf (e : Expr) (known : Array Expr := #[]) : Array Expr :=
  match (operation e).operands? with
  | some operands => operands.foldl (fun known a => atomsOf a known) known
  | none => if known.contains e then known else known.push e

/-- Bounds on the degree and on the number of terms. -/
private partial def extent (e : Expr) : Nat × Nat :=
  match operation e with
  | .literal _ => (0, 1)
  | .add a b | .sub a b => let ((d, s), (e, t)) := (extent a, extent b); (max d e, s + t)
  | .mul a b | .div a b => let ((d, s), (e, t)) := (extent a, extent b); (d + e, s * t)
  | .neg a | .inv a => extent a
  | .pow a _ (some k) => let (d, s) := extent a; (d * k, min s 4096 ^ k)
  | _ => (1, 1)

/-- Ask this first, of a term that may be large. -/
def isSmallPolynomial (e : Expr) : Bool :=
  let (degree, terms) := extent e
  degree ≤ Poly.mostDegree && min terms ((degree + 1) ^ (atomsOf e).size) ≤ 2000

private def mostWork : Nat := 2000 * 2000

def fractionOf (atoms : Array Expr) (e : Expr) : Fraction :=
  (expand (m := Id) operation (fun atom => pure (.var (atoms.idxOf atom))) mostWork e).run

/-- For a term that divides by no variable. -/
def polyOf (atoms : Array Expr) (e : Expr) : Poly := (fractionOf atoms e).numerator

/-- The numerator of `a - b`, with integer coefficients. -/
def gapOf (atoms : Array Expr) (a b : Expr) : Poly :=
  let (a, b) := (fractionOf atoms a, fractionOf atoms b)
  (a.numerator * b.denominator - b.numerator * a.denominator).whole

/-- The value of a term without atoms. -/
def constantOf? (e : Expr) : Option Rat := guard (atomsOf e).isEmpty *> (polyOf #[] e).constant?

/-- The form in which Lean's ring solver gives a term over ℕ or ℤ to the kernel. -/
private partial def reflected (atoms : Array Expr) (e : Expr) : Grind.CommRing.Expr :=
  match operation e with
  | .literal n => .num n
  | .add a b => .add (reflected atoms a) (reflected atoms b)
  | .sub a b => .sub (reflected atoms a) (reflected atoms b)
  | .mul a b => .mul (reflected atoms a) (reflected atoms b)
  | .neg a => .neg (reflected atoms a)
  | .pow a _ (some k) => .pow (reflected atoms a) k
  | _ => .var (atoms.idxOf e)

/-- A proof of `a = b` over ℕ or ℤ, which the kernel accepts if they are the same polynomial. -/
def ringProof (type a b : Expr) : MetaM Expr := do
  let atoms := (atomsOf b (atomsOf a)).push a
  let context ← (RArray.ofArray atoms (by simp [atoms])).toExpr type id
  let (lemma, structure_) := if isNatural type
    then (``Grind.CommRing.eq_normS, ``Grind.CommSemiring)
    else (``Grind.CommRing.Expr.eq_of_toPoly_eq, ``Grind.CommRing)
  let laws ← synthInstance (mkApp (mkConst structure_ [0]) type)
  let proof := mkApp6 (mkConst lemma [0]) type laws context (toExpr (reflected atoms a))
    (toExpr (reflected atoms b)) eagerReflBoolTrue
  return mkExpectedPropHint proof (← mkEq a b)

end ReiChecker.Algebra
