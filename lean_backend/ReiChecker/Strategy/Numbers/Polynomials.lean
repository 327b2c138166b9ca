import ReiChecker.Algebra.Expansion
import ReiChecker.Strategy.Numbers.Rules

/-! What number theory needs of polynomials: casts, and Bézout's identity. -/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

/-- An integer term with its casts moved to the atoms. The kernel finds it equal by unfolding. -/
partial def pushCasts (e : Expr) : MetaM Expr := do
  let inner := if e.isAppOfArity ``Nat.cast 3 then e.appArg! else e
  let part (a : Expr) := pushCasts (if inner == e then a else castToInt a)
  match operation inner with
  | .literal n => return toExpr (n : Int)
  | .add a b => return mkIntAdd (← part a) (← part b)
  | .sub a b => return mkIntSub (← part a) (← part b)
  | .mul a b => return mkIntMul (← part a) (← part b)
  | .neg a => return mkIntNeg (← part a)
  | .pow a n (some _) => mkPower (← part a) n
  | _ => return e

/-- `value = u * x + v * y`. -/
private structure Combination where
  (value u v : Poly)

private def Combination.reduce? (f g : Combination) : Option Combination := do
  let ((m, a), (n, b)) := (f.value.leading, g.value.leading)
  guard (n.divides m)
  let step (p q : Poly) := p.scale (a / b).den + q.scale (-(a / b).num) (m - n)
  return ⟨step f.value g.value, step f.u g.u, step f.v g.v⟩

/-- Euclid's algorithm on leading terms, until one side is a constant. -/
private def euclid (f g : Combination) : Nat → Option (Combination × Int)
  | 0 => none
  | fuel + 1 => match f.value.constant?, g.value.constant? with
    | some k, _ => some (f, k.num)
    | _, some k => some (g, k.num)
    | _, _ => ((·, g) <$> f.reduce? g <|> (f, ·) <$> g.reduce? f).bind fun (f, g) => euclid f g fuel

/-- Solves `CommonFactor x y`. -/
def commonFactor (x y : Expr) : RuleM Solved := do
  let (x', y') := (← pushCasts x, ← pushCasts y)
  guard (isSmallPolynomial x' && isSmallPolynomial y')
  let atoms := atomsOf y' (atomsOf x')
  let some ({ u, v, .. }, k) := euclid ⟨polyOf atoms x', 1, 0⟩ ⟨polyOf atoms y', 0, 1⟩ 24 | failure
  guard (k != 0)
  let content : Int := k.sign * (Poly.mk ((Poly.term k).terms ++ u.terms ++ v.terms)).content.num
  let (u, v) := (← termOf intType atoms (u.scale (content : Rat)⁻¹), ← termOf intType atoms (v.scale (content : Rat)⁻¹))
  let identity ← ringProof intType (mkIntAdd (mkIntMul u x') (mkIntMul v y')) (toExpr (k / content))
  let d := mkRawNatLit (k / content).toNat
  return ⟨d, cite `CommonFactor.of #[x, y, u, v, d, identity]⟩

/-- A comparison over ℕ or ℤ as one over ℤ, of a polynomial with zero. -/
def againstZero (fact : Fact) : RuleM (Expr × Fact) := do
  let lemmas : List (Name × Lemma `Bound) := [(``Eq, `gapEq), (``LE.le, `gapLe), (``LT.lt, `gapLt)]
  let some lemma := lemmas.lookup fact.statement.getAppFn.constName | failure
  let fact := (← forward (← rulesIn `Follows [`difference, `le, `lt, `eq]) fact)[0]?.getD fact
  let some ⟨_, type, a, b⟩ := compared? fact.statement | failure
  guard (type == intType)
  let (a, b) := (← pushCasts a, ← pushCasts b)
  guard (isSmallPolynomial (mkIntSub a b))
  let proof := lemma.at #[a, b, fact.proof]
  return (mkIntSub a b, ⟨← inferType proof, proof⟩)

end ReiChecker.Strategy.Numbers
