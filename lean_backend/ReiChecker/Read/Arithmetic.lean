import ReiChecker.Read.Exact
import ReiChecker.Read.Tree
import ReiChecker.Spelling

/-! Arithmetic on numerals alone. Nothing in it fixes a type, so it means its exact value. -/

namespace ReiChecker.Read
open Lean

inductive Operator | add | sub | mul | div | mod | pow
  deriving BEq, Inhabited

inductive Arithmetic
  | numeral (value : Nat)
  | decimal (mantissa : Nat) (negativeExponent : Bool) (exponent : Nat)
  | neg (operand : Arithmetic)
  | apply (operator : Operator) (left right : Arithmetic)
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

private def ofDecimal? (text : String) : Option Arithmetic := do
  let (mantissa, negativeExponent, exponent) ← Syntax.decodeScientificLitVal? text
  return .decimal mantissa negativeExponent exponent

partial def ofSyntax? (stx : Syntax) : Option Arithmetic := do
  if let some operator := Operator.ofKind? stx.getKind then
    -- The right operand first: on a long sum it is the short one.
    let right ← ofSyntax? stx[2]
    return .apply operator (← ofSyntax? stx[0]) right
  match stx.getKind with
  | `num => .numeral <$> stx.isNatLit?
  | `scientific => ofDecimal? stx[0].getAtomVal
  | ``Spelling.fraction => ofDecimal? s!"0.{stx[1][0].getAtomVal}"
  | ``«term-_» => .neg <$> ofSyntax? stx[1]
  | ``Spelling.plus | `Lean.Parser.Term.paren => ofSyntax? stx[1]
  | _ => none

/-- Why a term has no exact value, or none in the type at hand. -/
inductive Problem
  | divisionByZero | badModulus | fractionalRemainder | fractionalExponent | tooLarge
  /-- The type at hand would round or truncate. -/
  | inexact
  deriving BEq

def orTooLarge : Option Rat → Except Problem Rat
  | some value => .ok value
  | none => .error .tooLarge

def value : Arithmetic → Except Problem Rat
  | numeral n => return n
  | decimal mantissa negative exponent => orTooLarge (Exact.decimal? mantissa negative exponent)
  | neg operand => return -(← operand.value)
  | apply operator left right => do
    let (a, b) := (← left.value, ← right.value)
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

/-- Above zero by its form alone, however large it is. -/
def isPositive : Arithmetic → Bool
  | numeral n | decimal n .. => n > 0
  | apply .add a b | apply .mul a b | apply .div a b => a.isPositive && b.isPositive
  | apply .pow a _ => a.isPositive
  | _ => false

def uses (operator : Operator) : Arithmetic → Bool
  | neg operand => operand.uses operator
  | apply other left right => other == operator || left.uses operator || right.uses operator
  | _ => false

end Arithmetic
end ReiChecker.Read
