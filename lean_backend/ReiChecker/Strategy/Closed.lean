import Lean
import ReiChecker.Read.Carrier

/-! Native evaluation of closed arithmetic over ℕ, ℤ and ℚ, to know what to ask of the kernel. -/

namespace ReiChecker.Strategy.Closed
open Lean Read

inductive Failure | notArithmetic | tooLarge
  deriving BEq

private def orTooLarge : Option Rat → Except Failure Rat
  | some value => .ok value
  | none => .error .tooLarge

private def literal (e : Expr) : Except Failure Nat :=
  (e.rawNatLit? <|> e.nat?).elim (.error .notArithmetic) .ok

private def carrierOf (type : Expr) : Except Failure Carrier :=
  (Carrier.ofType? type).elim (.error .notArithmetic) .ok

/-- The value that Lean gives the term, with its truncations. -/
partial def value (e : Expr) : Except Failure Rat := do
  if let some n := e.rawNatLit? then return n
  match_expr (meta := false) e with
  | OfNat.ofNat type n _ => discard (carrierOf type); return ← literal n
  | OfScientific.ofScientific type _ mantissa negative exponent =>
    discard (carrierOf type)
    orTooLarge (Exact.decimal? (← literal mantissa) (negative.isConstOf ``true) (← literal exponent))
  | Nat.cast type _ a => discard (carrierOf type); value a
  | Int.cast type _ a => discard (carrierOf type); value a
  | Neg.neg _ _ a => return -(← value a)
  | HAdd.hAdd _ _ _ _ a b => return (← value a) + (← value b)
  | HMul.hMul _ _ _ _ a b => orTooLarge (Exact.fitting? ((← value a) * (← value b)))
  | HSub.hSub type _ _ _ a b =>
    let difference := (← value a) - (← value b)
    return if (← carrierOf type) == .nat then max difference 0 else difference
  | HDiv.hDiv type _ _ _ a b =>
    let (a, b) := (← value a, ← value b)
    if (← carrierOf type) == .rat then orTooLarge (Exact.fitting? (a / b))
    else return (a.num / b.num : Int)
  | HMod.hMod _ _ _ _ a b => return ((← value a).num % (← value b).num : Int)
  | HPow.hPow _ _ _ _ a b => orTooLarge (Exact.power? (← value a) (← value b).num)
  | _ => throw .notArithmetic

/-- Whether a comparison of closed arithmetic holds. -/
def holds (claim : Expr) : Except Failure Bool := do
  let compare (relation : Rat → Rat → Bool) (a b : Expr) := return relation (← value a) (← value b)
  match_expr (meta := false) claim with
  | Eq _ a b => compare (· == ·) a b
  | Ne _ a b => compare (· != ·) a b
  | LT.lt _ _ a b => compare (· < ·) a b
  | GT.gt _ _ a b => compare (· > ·) a b
  | LE.le _ _ a b => compare (· ≤ ·) a b
  | GE.ge _ _ a b => compare (· ≥ ·) a b
  | Dvd.dvd _ _ a b => compare (fun a b => b.num % a.num == 0) a b
  | _ => throw .notArithmetic

/-- Whether the claim has a power that Lean's tactics would exhaust the memory to compute. -/
def hasHugePower (claim : Expr) : Bool :=
  (claim.find? fun e => e.isAppOfArity ``HPow.hPow 6 && value e matches .error .tooLarge).isSome

end ReiChecker.Strategy.Closed
