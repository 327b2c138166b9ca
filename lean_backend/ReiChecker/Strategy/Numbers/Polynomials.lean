import ReiChecker.Strategy.Algebra.Polynomial
import ReiChecker.Strategy.Numbers.Modular
import ReiChecker.Strategy.Numbers.Rules

/-! What number theory needs of polynomials: Bézout's identity, and a bound on the roots. -/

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
  let fact := (← forward (← rulesIn (certificateName `Follows) [`le, `lt, `eq]) fact)[0]?.getD fact
  let some (type, a, b) := compared? fact.statement | failure
  guard (type == intType)
  let (a, b) := (← pushCasts a, ← pushCasts b)
  guard (isSmallPolynomial (mkIntSub a b))
  let proof := cite lemma #[a, b, fact.proof]
  return (mkIntSub a b, ⟨← inferType proof, proof⟩)

/-- The coefficients of a polynomial in one atom, the leading one first. -/
private def coefficients (p : Poly) : List Int :=
  (List.range (p.degree + 1)).reverse.map fun k => ((termsOf p).find? (·.2.degree == k)).elim 0 (·.1)

/-- In this form, intervals show the sign of the polynomial where `x` is large. -/
private def horner (x : Expr) : List Int → Expr
  | [] => toExpr (0 : Int)
  | leading :: rest =>
    let nested := rest.foldl (fun e c => mkIntAdd (mkIntMul e x) (toExpr (c * leading.sign))) (toExpr (leading * leading.sign))
    if leading < 0 then mkIntNeg nested else nested

/-- No root lies beyond this: from there on, each step of Horner's scheme keeps the leading sign. -/
private def rootBound : List Int → Nat
  | [] => 0
  | leading :: rest => 1 + rest.zipIdx.foldl (init := 1) fun bound (c, i) =>
    if c * leading < 0 then max bound (2 * (floorRoot (c / leading).natAbs (i + 1) + 1)) else bound

/-- Facts that let intervals bound `x`, from the comparisons of polynomials in `x` alone. -/
def rootFacts (x : Expr) (facts : Array Fact) : MetaM (Array Fact) := do
  let mut (found, above, below) := (#[], 0, 0)
  for fact in facts do
    let some (gap, fact) ← (againstZero fact).run | continue
    unless atomsOf gap == #[x] do continue
    let upward := coefficients (treeOf #[x] gap).toPoly
    let downward := upward.zipIdx.map fun (c, i) => if (upward.length - i) % 2 == 0 then -c else c
    (above, below) := (max above (rootBound upward), max below (rootBound downward))
    found := found.push fact
    for form in [horner x upward, horner (mkIntNeg x) downward] do
      found := found.push ⟨mkIntEq gap form, ← ringProof intType gap form⟩
  if found.isEmpty then return #[]
  let cases ← #[(x, toExpr (above : Int)), (toExpr (-below : Int), x)].mapM fun (a, b) => do
    let proof := mkApp2 (mkConst ``Int.le_total) a b
    return ⟨← inferType proof, proof⟩
  return found ++ cases

end ReiChecker.Strategy.Numbers
