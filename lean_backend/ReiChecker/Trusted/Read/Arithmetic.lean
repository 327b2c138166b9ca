import Lean.Syntax
import ReiChecker.Spelling
import ReiChecker.Trusted.Read.Exact

/-! Arithmetic on numerals alone. Nothing in it fixes a type, so it means its exact value. -/

namespace ReiChecker.Read
open Lean

inductive Operator | add | sub | mul | div | mod | pow
  deriving BEq, Inhabited

/-- The functions on naturals that have everyday spellings. -/
inductive Count | factorial | fib | choose | gcd | lcm
  deriving BEq, Inhabited

private def Count.ofName? : Name → Option (Count × Nat)
  | .str _ "factorial" => some (.factorial, 1)
  | .str _ "fib" => some (.fib, 1)
  | .str _ "choose" => some (.choose, 2)
  | .str _ "gcd" => some (.gcd, 2)
  | .str _ "lcm" => some (.lcm, 2)
  | _ => none

/-- The value decides only which type is exact. The kernel works from the definition. -/
private def Count.value? (count : Count) (a b : Nat) : Option Nat :=
  let upTo (turns : Nat) (value : Unit → Nat) := if turns ≤ 50000 then some (value ()) else none
  match count with
  | .factorial => upTo a fun _ => a.fold (fun i _ product => product * (i + 1)) 1
  | .fib => upTo a fun _ => (a.repeat (fun (x, y) => (y, x + y)) (0, 1)).1
  | .choose => upTo b fun _ => b.fold (fun i _ ways => ways * (a - i) / (i + 1)) 1
  | .gcd => a.gcd b
  | .lcm => a.lcm b

inductive Arithmetic
  | numeral (value : Nat)
  | decimal (mantissa : Nat) (negativeExponent : Bool) (exponent : Nat)
  | neg (operand : Arithmetic)
  | apply (operator : Operator) (left right : Arithmetic)
  | count (function : Count) (constant : Name) (arguments : List Arithmetic)
  deriving Inhabited

def Operator.ofKind? : SyntaxNodeKind → Option Operator
  | ``«term_+_» => some .add
  | ``«term_-_» => some .sub
  | ``«term_*_» => some .mul
  | ``«term_/_» => some .div
  | ``«term_%_» => some .mod
  | ``«term_^_» => some .pow
  | _ => none

namespace Arithmetic

/-- A constant and its arguments, as everyday spellings such as `5!` are translated. -/
@[match_pattern] def countKind : SyntaxNodeKind := `ReiChecker.count

private def ofDecimal? (text : String) : Option Arithmetic := do
  let (mantissa, negativeExponent, exponent) ← Syntax.decodeScientificLitVal? text
  return .decimal mantissa negativeExponent exponent

partial def ofSyntax? (stx : Syntax) : Option Arithmetic := do
  if let some operator := Operator.ofKind? stx.getKind then
    -- The right operand first: on a long sum it is the short one.
    let right ← ofSyntax? stx[2]
    return .apply operator (← ofSyntax? stx[0]) right
  if stx.isOfKind countKind then
    let constant := stx[0].getId.eraseMacroScopes
    let (function, arity) ← Count.ofName? constant
    guard (stx[1].getNumArgs == arity)
    return .count function constant (← stx[1].getArgs.toList.mapM ofSyntax?)
  match stx.getKind with
  | `num => .numeral <$> stx.isNatLit?
  | `scientific => ofDecimal? stx[0].getAtomVal
  | ``Spelling.fraction => ofDecimal? s!"0.{stx[1][0].getAtomVal}"
  | ``«term-_» => .neg <$> ofSyntax? stx[1]
  | ``Spelling.plus | `Lean.Parser.Term.paren => ofSyntax? stx[1]
  | _ => none

/-- Why a term has no exact value, or none in the type at hand. -/
inductive Problem
  | divisionByZero | badModulus | fractionalRemainder | fractionalExponent | notNatural | tooLarge
  /-- The type at hand would round or truncate. -/
  | inexact
  deriving BEq

def orTooLarge : Option Rat → Except Problem Rat
  | some value => .ok value
  | none => .error .tooLarge

def _root_.ReiChecker.Read.Operator.value (operator : Operator) (a b : Rat) : Except Problem Rat := do
  match operator with
  | .add => return a + b
  | .sub => return a - b
  | .mul => orTooLarge (Exact.fitting? (a * b))
  | .div => if b == 0 then throw .divisionByZero else orTooLarge (Exact.fitting? (a / b))
  | .mod =>
    unless a.isInt && b.isInt do throw .fractionalRemainder
    if b ≤ 0 then throw .badModulus else return (a.num % b.num : Int)
  | .pow =>
    unless b.isInt do throw .fractionalExponent
    if a == 0 && b < 0 then throw .divisionByZero else orTooLarge (Exact.power? a b.num)

partial def value : Arithmetic → Except Problem Rat
  | numeral n => return n
  | decimal mantissa negative exponent => orTooLarge (Exact.decimal? mantissa negative exponent)
  | neg operand => return -(← operand.value)
  | count function _ arguments => do
    let values ← arguments.mapM value
    unless values.all fun v => v.isInt && v ≥ 0 do throw .notNatural
    let argument (index : Nat) := (values.getD index 0).num.toNat
    orTooLarge ((function.value? (argument 0) (argument 1)).map Nat.cast)
  | apply operator left right => do operator.value (← left.value) (← right.value)

/-- Above zero by its form alone, however large it is. -/
def isPositive : Arithmetic → Bool
  | numeral n | decimal n .. => n > 0
  | apply .add a b | apply .mul a b | apply .div a b => a.isPositive && b.isPositive
  | apply .pow a _ => a.isPositive
  | count .factorial .. => true
  | _ => false

def uses (operator : Operator) : Arithmetic → Bool
  | neg operand => operand.uses operator
  | apply other left right => other == operator || left.uses operator || right.uses operator
  | _ => false

end Arithmetic
end ReiChecker.Read
