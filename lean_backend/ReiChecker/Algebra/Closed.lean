import ReiChecker.Algebra.Term
import ReiChecker.Trusted.Read.Exact

/-! The evaluator's quick path: closed arithmetic over ℕ, ℤ and ℚ needs no compiling. -/

namespace ReiChecker.Algebra.Closed
open Lean

inductive Failure | notArithmetic | tooLarge
  deriving BEq

private def orTooLarge : Option Rat → Except Failure Rat
  | some value => .ok value
  | none => .error .tooLarge

/-- The value that Lean gives the term, with its truncations. -/
partial def value (e : Expr) : Except Failure Rat := do
  if let some n := e.rawNatLit? then return n
  match operationBy (fun type => (NumberType.of? type).filter (· != .real)) e with
  | .literal n => return n
  | .decimal mantissa negative exponent =>
    orTooLarge (Exact.decimal? (← value mantissa).num.toNat negative (← value exponent).num.toNat)
  | .cast .nat a | .cast .int a => value a
  | .neg a => return -(← value a)
  | .add a b => return (← value a) + (← value b)
  | .sub a b => return (← value a) - (← value b)
  | .monus a b => return max ((← value a) - (← value b)) 0
  | .mul a b => orTooLarge (Exact.fitting? ((← value a) * (← value b)))
  | .div a b => orTooLarge (Exact.fitting? ((← value a) / (← value b)))
  | .quotient a b => return ((← value a).num / (← value b).num : Int)
  | .remainder a b => return ((← value a).num % (← value b).num : Int)
  | .pow a n _ | .zpow a n => orTooLarge (Exact.power? (← value a) (← value n).num)
  | _ => throw .notArithmetic

def integer? (e : Expr) : Option Int := (value e).toOption.map (·.num)

/-- Whether a comparison of closed arithmetic holds. -/
def holds (claim : Expr) : Except Failure Bool := do
  if let some { relation, left, right, .. } := comparison? claim then
    return relation.admits (compareOfLessAndEq (← value left) (← value right))
  let_expr Dvd.dvd _ _ a b := claim | throw .notArithmetic
  let divisor ← value a
  return (← value b).num % divisor.num == 0

private def exceeds (limit : Nat) (e : Expr) : Bool :=
  match value e with
  | .ok value => value.abs > limit
  | .error failure => failure == .tooLarge

/-- Whether this is an exponent that the kernel will not take. -/
def isSteep : Expr → Bool := exceeds Limits.numberBits

/-- A steep number, or the steep summand or factor of a term with variables. -/
partial def steepPart? (e : Expr) : Option Expr :=
  if isSteep e && !e.hasLooseBVars && !e.hasFVar then e
  else if (e.hasLooseBVars || e.hasFVar) && (operation e matches .add .. | .mul ..) then
    steepPart? e.appFn!.appArg! <|> steepPart? e.appArg!
  else none

private def hugeFrom? (e : Expr) : Option Nat := Function.applied? e >>= (·.entry.hugeFrom)

/-- The exponent, shift, width or index with which the size of `e` grows. It is the last argument. -/
def size? (e : Expr) : Option Expr := do
  let .const name _ := e.getAppFn | none
  let arity ← match name with
    | ``HPow.hPow | ``HShiftLeft.hShiftLeft => some 6
    | ``OfScientific.ofScientific => some 5
    | ``BitVec.shiftLeft => some 3
    | ``Nat.pow | ``Int.pow | ``Rat.pow | ``Nat.shiftLeft | ``Int.shiftLeft | ``BitVec.twoPow => some 2
    | _ => if name.getRoot == ``BitVec || (hugeFrom? e).isSome then some 1 else none
  guard (e.getAppNumArgs == arity)
  return e.appArg!

/-- Whether the last step of computing `e` takes a number that is too large to hold. -/
def isHuge (e : Expr) : Bool := (size? e).any fun size => Id.run do
  match_expr (meta := false) e with
  | HPow.hPow _ _ _ _ base _ =>
    !base.hasLooseBVars && !base.hasFVar && ((steepPart? size).isSome || value e matches .error .tooLarge)
  | OfScientific.ofScientific _ _ _ _ _ => isSteep size || (value e matches .error .tooLarge)
  | _ => (steepPart? size).isSome || (hugeFrom? e).any (exceeds · size)

/-- Whether the claim has a number that Lean would exhaust the memory to compute. -/
def hasHugePower (claim : Expr) : Bool := (claim.find? isHuge).isSome

end ReiChecker.Algebra.Closed
