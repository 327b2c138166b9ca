import ReiChecker.Strategy.Closed
import ReiChecker.Strategy.Inequalities

/-! A polynomial identity goes straight to its proof, past the searches for a counterexample. -/

namespace ReiChecker.Strategy
open Lean

private partial def isPolynomial (e : Expr) : Bool :=
  match_expr e with
  | HAdd.hAdd _ _ _ _ a b => isPolynomial a && isPolynomial b
  | HMul.hMul _ _ _ _ a b => isPolynomial a && isPolynomial b
  | HSub.hSub type _ _ _ a b => !type.isConstOf ``Nat && isPolynomial a && isPolynomial b
  | HPow.hPow _ _ _ _ a n => isPolynomial a && n.nat?.any (· ≤ 16)
  | Neg.neg _ _ a => isPolynomial a
  | _ => e.isBVar || e.nat?.isSome

/-- Different polynomials hardly ever agree at a large and irregular point. -/
private partial def holdsAt (point : Nat) : Expr → Bool
  | .forallE _ type body _ => (Read.Carrier.ofType? type).any fun carrier =>
    holdsAt (point * point % 1000000007) (body.instantiate1 (carrier.numeral point))
  | equation => Closed.holds equation matches .ok true

def identities : Strategy where
  name := "identities"
  steps := 4000
  run claim := do
    let some (_, left, right) := claim.getForallBody.eq? | failure
    guard (claim.isForall && isPolynomial left && isPolynomial right && holdsAt 982451653 claim)
    submit .claim (← Algebra.proveWith claim (nonlinear ·))

end ReiChecker.Strategy
