import ReiChecker.Strategy.Real.Decision

/-! An algebraic integer that lies between two consecutive integers is irrational. -/

namespace ReiChecker.Strategy.Real
open Lean Algebra

private def Form.constant : Form → Rat
  | rational q => q
  | adjoin a .. => a.constant
  | unexpanded _ => 0

/-- A polynomial of this degree has a sum of four unrelated square roots for a root. -/
private def highestDegree : Nat := 16

/--
The monic polynomial whose roots are the conjugates of `x`, without its leading coefficient and
lowest first. Newton's identities give it from the sums of their powers.
-/
private def conjugatePolynomial (x : Form) : FormM (List Rat) := do
  let atoms := (← get).atoms.extract 0 x.level
  let degree := 2 ^ atoms.size
  guard (degree ≤ highestDegree && atoms.all (·.square?.isSome))
  let mut (power, sums, coefficients) := ((1 : Form), (#[] : Array Rat), [(1 : Rat)])
  for k in 1...=degree do
    power := (← power.mul x).1
    sums := sums.push (degree * power.constant)
    coefficients := -(coefficients.zipWith (· * ·) sums.toList).sum / k :: coefficients
  return coefficients.dropLast

variable (settle : Expr → SettleM Decision)

private def floorOf (e : Expr) : SettleM Int := return (← boundsOf settle e 256).middle.floor

private def byConjugates (x : Expr) : SettleM Expr := do
  let coefficients ← withEffort settle exactly fun decide => do conjugatePolynomial (← normalize decide x).1
  -- Scaling the roots by `scale` multiplies the coefficient `k` places from the top by `scale ^ k`.
  let fromTop := coefficients.reverse.zipIdx 1
  let scale := fromTop.foldl (init := (1 : Rat)) fun scale (c, k) => scale * (c * scale ^ k).den
  let integers := (fromTop.map fun (c, k) => (c * scale ^ k).num).reverse
  let below ← floorOf settle (productOf (literal scale) x)
  byPremise settle (rule `irrational_of_root #[x, ratLiteral scale, toExpr integers, toExpr below])

/-- For a cube root or a higher one of an integer. -/
private def byPower (x : Expr) : SettleM Expr := do
  let value := (← boundsOf settle x 256).middle
  (List.range' 2 22).firstM fun n => do
    let power := value ^ (n + 1)
    let nearest := (power + 1 / 2).floor
    guard ((power - nearest).abs < mkRat 1 (2 ^ 64))
    byPremise settle (rule `irrational_of_pow #[x, toExpr n, toExpr nearest, toExpr value.floor])

/-- Decides `p`, which is `Irrational x`. -/
def irrational (p x : Expr) : SettleM Decision := do
  if let (.rational q, h) ← withEffort settle exactly (normalize · x) then
    let choice := { name := `«the number», value := plainly q }
    return { Decision.of p false (rule `not_irrational #[x, ratLiteral q, h]) with choices := [choice] }
  return .of p true (← byConjugates settle x <|> byPower settle x)

end ReiChecker.Strategy.Real
