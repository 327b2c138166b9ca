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

private def exceeds (limit : Nat) (e : Expr) : Bool :=
  match value e with
  | .ok value => value.abs > limit
  | .error failure => failure == .tooLarge

/-- Whether this is an exponent that the kernel will not take. -/
def isSteep : Expr → Bool := exceeds Limits.numberBits

/-- A steep number, or the steep summand or factor of a term with variables. -/
partial def steepPart? (e : Expr) : Option Expr :=
  if isSteep e && !e.hasLooseBVars && !e.hasFVar then e
  else if (e.hasLooseBVars || e.hasFVar) && (e.isAppOfArity ``HAdd.hAdd 6 || e.isAppOfArity ``HMul.hMul 6) then
    steepPart? e.appFn!.appArg! <|> steepPart? e.appArg!
  else none

private def factorial : Name := `ReiChecker.Prelude.Nat.factorial

/-- The exponent, shift, width or index with which the size of `e` grows. It is the last argument. -/
def size? (e : Expr) : Option Expr := do
  let .const name _ := e.getAppFn | none
  let arity ← match name with
    | ``HPow.hPow | ``HShiftLeft.hShiftLeft => some 6
    | ``OfScientific.ofScientific => some 5
    | ``BitVec.shiftLeft => some 3
    | ``Nat.pow | ``Int.pow | ``Rat.pow | ``Nat.shiftLeft | ``Int.shiftLeft | ``BitVec.twoPow => some 2
    | `ReiChecker.Prelude.Nat.factorial | `ReiChecker.Prelude.Nat.fib => some 1
    | _ => if name.getRoot == ``BitVec then some 1 else none
  guard (e.getAppNumArgs == arity)
  return e.appArg!

/-- Whether the last step of computing `e` takes a number that is too large to hold. -/
def isHuge (e : Expr) : Bool := (size? e).any fun size => Id.run do
  match_expr (meta := false) e with
  | HPow.hPow _ _ _ _ base _ =>
    !base.hasLooseBVars && !base.hasFVar && ((steepPart? size).isSome || value e matches .error .tooLarge)
  | OfScientific.ofScientific _ _ _ _ _ => isSteep size || (value e matches .error .tooLarge)
  -- A factorial that large grows by about twenty bits a step.
  | _ => (steepPart? size).isSome || e.isAppOf factorial && exceeds (Limits.numberBits / 16) size

/-- Whether the claim has a number that Lean would exhaust the memory to compute. -/
def hasHugePower (claim : Expr) : Bool := (claim.find? isHuge).isSome

end ReiChecker.Strategy.Closed
