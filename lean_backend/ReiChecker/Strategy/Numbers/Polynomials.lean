import ReiChecker.Strategy.Algebra.Polynomial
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
  | .pow a k => mkPower (← part a) (mkNatLit k)
  | _ => return e

private def termOf (atoms : Array Expr) (p : Poly) : MetaM Expr := termOfTree intType atoms p.toExpr

/-- `value = u * x + v * y`. -/
private structure Combination where
  (value u v : Poly)

private def Combination.reduce? (f g : Combination) : Option Combination := do
  let (a, m) :: _ := termsOf f.value | none
  let (b, n) :: _ := termsOf g.value | none
  guard (n.divides m)
  let step (p q : Poly) := (p.mulConst (b / a.gcd b)).combine (q.mulMon (-a / a.gcd b) (m.div n))
  return ⟨step f.value g.value, step f.u g.u, step f.v g.v⟩

/-- Euclid's algorithm on leading terms, until one side is a constant. -/
private def euclid (f g : Combination) : Nat → Option (Combination × Int)
  | 0 => none
  | fuel + 1 => match f.value, g.value with
    | .num k, _ => some (f, k)
    | _, .num k => some (g, k)
    | _, _ => ((·, g) <$> f.reduce? g <|> (f, ·) <$> g.reduce? f).bind fun (f, g) => euclid f g fuel

/-- Solves `CommonFactor x y`. -/
def commonFactor (x y : Expr) : RuleM Solved := do
  let (x', y') := (← pushCasts x, ← pushCasts y)
  guard (isSmallPolynomial x' && isSmallPolynomial y')
  let atoms := atomsOf y' (atomsOf x')
  let poly (e : Expr) := (treeOf atoms e).toPoly
  let some ({ u, v, .. }, k) := euclid ⟨poly x', .num 1, .num 0⟩ ⟨poly y', .num 0, .num 1⟩ 24 | failure
  guard (k != 0)
  let content : Int := k.sign * (termsOf u ++ termsOf v).foldl (fun d (c, _) => d.gcd c.natAbs) k.natAbs
  let (u, v) := (← termOf atoms (u.divConst content), ← termOf atoms (v.divConst content))
  let identity ← ringProof intType (mkIntAdd (mkIntMul u x') (mkIntMul v y')) (toExpr (k / content))
  let d := mkRawNatLit (k / content).toNat
  return ⟨d, cite `CommonFactor.of #[x, y, u, v, d, identity]⟩

/-- A comparison over ℕ or ℤ as one over ℤ, of a polynomial with zero. -/
def againstZero (fact : Fact) : RuleM (Expr × Fact) := do
  let [lemma] := [(``Eq, `Bound.gapEq), (``LE.le, `Bound.gapLe), (``LT.lt, `Bound.gapLt)].filterMap
    fun (relation, lemma) => if fact.statement.isAppOf relation then some lemma else none | failure
  let fact := (← forward (← rulesIn (certificateName `Follows) [`difference, `le, `lt, `eq]) fact)[0]?.getD fact
  let some (type, a, b) := compared? fact.statement | failure
  guard (type == intType)
  let (a, b) := (← pushCasts a, ← pushCasts b)
  guard (isSmallPolynomial (mkIntSub a b))
  let proof := cite lemma #[a, b, fact.proof]
  return (mkIntSub a b, ⟨← inferType proof, proof⟩)

end ReiChecker.Strategy.Numbers
