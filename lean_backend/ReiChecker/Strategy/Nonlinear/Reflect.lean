import ReiChecker.Algebra.Build

/-! Polynomials as data for the kernel, and proofs that one is 0. -/

namespace ReiChecker.Strategy.Nonlinear
open Lean Algebra

abbrev Law := Lemma `Nonlinear

def nonlinearLemma (law : Law) : Name := law.name

/-- A node of a `Lean.Grind.CommRing.Expr`. -/
def node (name : Name) (arguments : Array Expr) : Expr :=
  mkAppN (mkConst (``Grind.CommRing.Expr ++ name)) arguments

/-- With a power of its last variable taken out, and so on inside. Coefficients must be integers. -/
partial def _root_.ReiChecker.Algebra.Poly.reflect (p : Poly) : Expr :=
  match p.terms.head?.bind (·.1.powers.getLast?) with
  | none => node `num #[intLiteral (p.constant?.getD 0).num]
  | some (v, k) =>
    let base := node `var #[mkRawNatLit v]
    let power := if k == 1 then base else node `pow #[base, mkRawNatLit k]
    let (factor, rest) := (p.coefficient v k, Poly.mk (p.terms.dropWhile (·.1.exponent v == k)))
    let top := if factor == 1 then power else node `mul #[power, factor.reflect]
    if rest.isZero then top else node `add #[top, rest.reflect]

/-- The binary logarithm of the sum of the terms' sizes, given those of the variables' values. -/
private partial def logBound (logs : List (Nat × Nat)) (term : Expr) : Float :=
  let literal (e : Expr) := e.rawNatLit?.getD 0
  let sum (x y : Float) := max x y + (1 + Float.exp2 (-(x - y).abs)).log2
  match term with
  | .app (.const (.str _ "num") _) k => ((literal k.appArg! + 1).log2 + 1).toUInt64.toFloat
  | .app (.const (.str _ "var") _) v => ((logs.lookup (literal v)).getD 0).toUInt64.toFloat
  | .app (.const ..) a => logBound logs a
  | .app (.app (.const (.str _ "pow") _) a) k => logBound logs a * (literal k).toUInt64.toFloat
  | .app (.app (.const (.str _ "mul") _) a) b => logBound logs a + logBound logs b
  | .app (.app _ a) b => sum (logBound logs a) (logBound logs b)
  | _ => 0

/-- The variables of a term, and how many times they occur in all. -/
private def occurrences (found : List Nat × Nat) : Expr → List Nat × Nat
  | .app (.const (.str _ "var") _) (.lit (.natVal v)) => (found.1.insert v, found.2 + 1)
  | .app f a => occurrences (occurrences found f) a
  | _ => found

/-- The kernel keeps every number that it computes. -/
private def mostBitsKept : Float := 4e8

/-- A proof that `term` is 0: by its value at one point, unless that would be too large a number. -/
def vanishes (term : Expr) : Expr :=
  let (variables, count) := occurrences ([], 0) term
  let places := variables.foldl (init := []) fun places v =>
    (v, (logBound places term).toUInt64.toNat + 2) :: places
  if logBound places term * count.toUInt64.toFloat < mostBitsKept then
    mkApp3 (mkConst (nonlinearLemma `Vanishes.of_digits)) term (toExpr places) eagerReflBoolTrue
  else mkApp2 (mkConst (nonlinearLemma `Vanishes.of_expansion)) term eagerReflBoolTrue

end ReiChecker.Strategy.Nonlinear
