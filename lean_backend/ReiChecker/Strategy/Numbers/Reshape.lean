import ReiChecker.Algebra.Modular
import ReiChecker.Strategy.Numbers.Polynomials

/-! Restates polynomial facts in shapes from which intervals can read bounds. -/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

private def factOf (proof : Expr) : MetaM Fact := return ⟨← inferType proof, proof⟩

private def identity (a b : Expr) : MetaM Fact := return ⟨mkIntEq a b, ← ringProof intType a b⟩

private def integer (k : Int) : Expr := toExpr k

/-- Intervals multiply only by what is not negative. -/
private def scaled (e : Expr) (k : Int) : Expr :=
  if k < 0 then mkIntNeg (mkIntMul e (integer (-k))) else mkIntMul e (integer k)

/-- The coefficients of a polynomial in `x` alone, the leading one first. -/
private def coefficients (x e : Expr) : RuleM (List Int) := do
  guard (atomsOf e == #[x] && isSmallPolynomial e)
  return ((polyOf #[x] e).integersIn 0).toListRev

private def horner (x : Expr) : List Int → Expr
  | [] => integer 0
  | leading :: rest =>
    let nested := rest.foldl (init := integer leading.natAbs) fun e c =>
      mkIntAdd (mkIntMul e x) (integer (c * leading.sign))
    if leading < 0 then mkIntNeg nested else nested

/-- From here on, each step of Horner's scheme keeps the leading sign and is more than one in size. -/
private def rootBound : List Int → Nat
  | [] => 0
  | leading :: rest => 2 + rest.zipIdx.foldl (init := 0) fun bound (c, i) =>
    if c * leading < 0 then max bound (2 * (floorRoot (c / leading).natAbs (i + 1) + 1)) else bound

/-- Horner forms of polynomials in `x`, and the cases in which they show the sign. -/
private def farFromRoots (x : Expr) (polynomials : Array Expr) : RuleM (Array Fact) := do
  let mut (found, above, below) := (#[], 0, 0)
  for e in polynomials do
    let upward ← coefficients x e
    let downward := upward.zipIdx.map fun (c, i) => if (upward.length - i) % 2 == 0 then -c else c
    (above, below) := (max above (rootBound upward), max below (rootBound downward))
    found := found ++ #[← identity e (horner x upward), ← identity e (horner (mkIntNeg x) downward)]
  let either (a b : Expr) := factOf (mkApp2 (mkConst ``Int.le_total) a b)
  return found ++ #[← either x (integer above), ← either (integer (-below)) x]

/-- A prime that is a polynomial with a small linear or quadratic factor. -/
private def factoredPrime (x : Expr) (fact : Fact) : RuleM (Array Fact) := do
  let some p := fact.statement.app1? (preludeName `Nat.Prime) | failure
  let (lemma, parts) := if p.isAppOfArity ``HSub.hSub 6
    then (cite `Bound.unitFactorSub, #[p.appFn!.appArg!, p.appArg!]) else (cite `Bound.unitFactor, #[p])
  let casts ← parts.mapM fun part => pushCasts (castToInt part)
  let value := casts[1]?.elim casts[0]! (mkIntSub casts[0]!)
  discard (coefficients x value)
  let dividend := polyOf #[x] value
  let within (size : Nat) : List Int := (List.range (2 * size + 1)).map (Int.ofNat · - size)
  let divisors := (within 40).map ([·]) ++ (within 8).flatMap fun b => (within 18).map ([b, ·])
  let some (u, v) := divisors.findSome? fun d => do
    let quotient ← dividend.divide? (d.foldl (fun (p : Poly) (c : Int) => p * .var 0 + .term c) 1)
    guard (quotient.degree > 0)
    return (horner x (1 :: d), horner x (quotient.integersIn 0).toListRev)
    | failure
  let units := lemma (parts ++ #[u, v, fact.proof, ← ringProof intType value (mkIntMul u v)])
  return (← farFromRoots x #[u, v]).push (← factOf units)

/-- A polynomial that divides another divides their resultant. -/
private def dividesConstant (fact : Fact) : RuleM (Array Fact) := do
  guard (fact.statement.isAppOfArity ``Dvd.dvd 4)
  let fact := (← forward (← rulesIn `Follows [`dvd]) fact)[0]?.getD fact
  let (a, b) := (fact.statement.appFn!.appArg!, fact.statement.appArg!)
  let common ← commonFactor a b
  return #[← factOf (cite `CommonFactor.divisor #[a, b, common.output, common.proof, fact.proof])]

/-- `x * a + y * b + c`. -/
private structure Linear where
  (a b c : Int)

private def Linear.combine (l : Linear) (k : Int) (m : Linear) : Linear :=
  ⟨l.a + k * m.a, l.b + k * m.b, l.c + k * m.c⟩

private def Linear.primitive (l : Linear) : Linear × Int :=
  let content : Int := max 1 ((l.a.gcd l.b).gcd l.c.natAbs)
  (⟨l.a / content, l.b / content, l.c / content⟩, content)

/-- A quadratic equation in two variables, as a sum of two squares or a product of two lines. -/
private def conic (gap : Expr) (vanishes : Fact) : RuleM (Array Fact) := do
  let #[x, y] := atomsOf gap | failure
  let p := polyOf #[x, y] gap
  guard (vanishes.statement.isEq && p.degree ≤ 2)
  let coefficient (x' i j : Nat) := ((p.coefficient x' i).coefficient (1 - x') j).constantTerm.num
  let first := if coefficient 0 2 0 == 0 then 1 else 0
  let (x, y) := if first == 0 then (x, y) else (y, x)
  let get := coefficient first
  let (a, b, c, d, e, f) := (get 2 0, get 1 1, get 0 2, get 1 0, get 0 1, get 0 0)
  let (discriminant, shift) := (b * b - 4 * a * c, b * d - 2 * a * e)
  let root : Int := discriminant.toNat.sqrt
  guard (discriminant < 0 || discriminant > 0 && root * root == discriminant)
  let (u, v) : Linear × Linear := (⟨2 * a, b, d⟩, ⟨0, discriminant, shift⟩)
  let (l, m) := if a == 0 then (⟨b, 0, e⟩, ⟨0, b, d⟩)
    else if discriminant < 0 then (u, v) else (v.combine root u, v.combine (-root) u)
  let (multiple, constant) := if a == 0 then (b, d * e - b * f)
    else (-4 * a * discriminant, shift * shift - discriminant * (d * d - 4 * a * f))
  let ((l, g), (m, h)) := (l.primitive, m.primitive)
  let line (l : Linear) := mkIntAdd (mkIntAdd (scaled x l.a) (scaled y l.b)) (integer l.c)
  let square (l : Linear) := mkIntMul (line l) (line l)
  let form := if discriminant < 0
    then mkIntAdd (scaled (square l) (-discriminant * g * g)) (scaled (square m) (h * h))
    else scaled (mkIntMul (line l) (line m)) (g * h)
  let solved (z : Expr) (p q : Int) := identity (scaled z (l.a * m.b - l.b * m.a))
    (mkIntAdd (mkIntAdd (scaled (line l) p) (scaled (line m) q)) (integer (-p * l.c - q * m.c)))
  return #[vanishes, ← identity form (mkIntAdd (scaled gap multiple) (integer constant)),
    ← solved x m.b (-l.b), ← solved y (-m.a) l.a]

/-- Further facts that may let intervals bound `x`. -/
def reshaped (x : Expr) (facts : Array Fact) : MetaM (Array Fact) :=
  facts.flatMapM fun fact => (·.getD #[]) <$> OptionT.run (factoredPrime x fact <|> dividesConstant fact <|> do
    let (gap, fact) ← againstZero fact
    guard ((polyOf (atomsOf gap) gap).degree > 0)
    (·.push fact) <$> farFromRoots x #[gap] <|> conic gap fact)

end ReiChecker.Strategy.Numbers
