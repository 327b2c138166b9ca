import Lean
import ReiChecker.Read.Arithmetic

/-! Writes arithmetic on numerals as a term of ℕ, ℤ or ℚ, only if that keeps its exact value. -/

namespace ReiChecker.Read
open Lean

/-- Each embeds in the next, so a term that is exact in one is exact in the later ones. -/
inductive Carrier | nat | int | rat
  deriving BEq, Ord, Inhabited

instance : LE Carrier := leOfOrd
instance : Max Carrier := maxOfLe

namespace Carrier

def all : List Carrier := [.nat, .int, .rat]

def type : Carrier → Expr
  | nat => mkConst ``Nat
  | int => mkConst ``Int
  | rat => mkConst ``Rat

def ofType? (type : Expr) : Option Carrier := all.find? (·.type == type)

def symbol : Carrier → String
  | nat => "ℕ"
  | int => "ℤ"
  | rat => "ℚ"

/-- Picks the instance that Lean's elaborator would; a test compares them all. -/
def pick (carrier : Carrier) (forNat forInt forRat : Name) : Expr :=
  mkConst (match carrier with | nat => forNat | int => forInt | rat => forRat)

def numeral (carrier : Carrier) (n : Nat) : Expr :=
  let inst := carrier.pick ``instOfNatNat ``instOfNat ``Rat.instOfNat
  mkApp3 (mkConst ``OfNat.ofNat [0]) carrier.type (mkRawNatLit n) (mkApp inst (mkRawNatLit n))

private def binary (carrier : Carrier) (operation lift : Name) (inst a b : Expr) : Expr :=
  let type := carrier.type
  mkApp6 (mkConst operation [0, 0, 0]) type type type (mkApp2 (mkConst lift [0]) type inst) a b

private def power (carrier exponentCarrier : Carrier) (base exponent : Expr) : Expr :=
  let type := carrier.type
  let fromNatPow inst := mkApp2 (mkConst ``instPowNat [0]) type (mkConst inst)
  let inst := match carrier with
    | nat => fromNatPow ``instNatPowNat
    | int => fromNatPow ``Int.instNatPow
    | rat => exponentCarrier.pick ``Rat.instPowNat ``Rat.instPowInt ``Rat.instPowInt
  let lifted := mkApp3 (mkConst ``instHPow [0, 0]) type exponentCarrier.type inst
  mkApp6 (mkConst ``HPow.hPow [0, 0, 0]) type exponentCarrier.type type lifted base exponent

end Carrier

namespace Arithmetic

/-- The first carrier in which every operation is exact whatever its operands are. -/
def carrier : Arithmetic → Carrier
  | numeral _ | count .. => .nat
  | decimal .. | apply .div .. => .rat
  | neg operand => max .int operand.carrier
  | apply .sub a b => max .int (max a.carrier b.carrier)
  | apply .mod a _ => if a.carrier == .nat then .nat else .int
  | apply .pow a b => if b.carrier == .nat || b.value.toOption.any (· ≥ 0) then a.carrier else .rat
  | apply _ a b => max a.carrier b.carrier

private def require (condition : Bool) (problem : Problem := .inexact) : Except Problem Unit :=
  unless condition do throw problem

private def requireNonzero (term : Arithmetic) : Except Problem Unit := do
  unless term.isPositive do require ((← term.value) != 0) .divisionByZero

private def orElseIfInexact {α} (first : Except Problem α) (second : Unit → Except Problem α) :=
  if first matches .error .inexact then second () else first

/-- The term in `carrier`, with each operation as written. -/
partial def toExpr (term : Arithmetic) (carrier : Carrier) : Except Problem Expr := do
  let binary operation lift inst (a b : Arithmetic) : Except Problem Expr :=
    return carrier.binary operation lift inst (← a.toExpr carrier) (← b.toExpr carrier)
  match term with
  | numeral n => return carrier.numeral n
  | decimal mantissa negative exponent =>
    let value ← term.value
    if carrier != .rat then require value.isInt; return carrier.numeral value.num.toNat
    return mkApp5 (mkConst ``OfScientific.ofScientific [0]) carrier.type
      (mkConst ``Rat.instOfScientific) (mkRawNatLit mantissa) (Lean.toExpr negative)
      (mkRawNatLit exponent)
  | count _ constant arguments =>
    let natural (argument : Arithmetic) := orElseIfInexact (argument.toExpr .nat) fun _ => throw .notNatural
    let result := mkAppN (mkConst constant) (← arguments.mapM natural).toArray
    if carrier == .nat then return result
    let inst := carrier.pick .anonymous ``instNatCastInt ``Rat.instNatCast
    return mkApp3 (mkConst ``Nat.cast [0]) carrier.type inst result
  | neg operand =>
    require (carrier != .nat)
    let inst := carrier.pick .anonymous ``Int.instNegInt ``Rat.instNeg
    return mkApp3 (mkConst ``Neg.neg [0]) carrier.type inst (← operand.toExpr carrier)
  | apply .add a b =>
    binary ``HAdd.hAdd ``instHAdd (carrier.pick ``instAddNat ``Int.instAdd ``Rat.instAdd) a b
  | apply .mul a b =>
    binary ``HMul.hMul ``instHMul (carrier.pick ``instMulNat ``Int.instMul ``Rat.instMul) a b
  | apply .sub a b =>
    if carrier == .nat then require ((← term.value) ≥ 0)
    binary ``HSub.hSub ``instHSub (carrier.pick ``instSubNat ``Int.instSub ``Rat.instSub) a b
  | apply .div a b =>
    requireNonzero b
    if carrier != .rat then require (← term.value).isInt
    binary ``HDiv.hDiv ``instHDiv (carrier.pick ``Nat.instDiv ``Int.instDiv ``Rat.instDiv) a b
  | apply .mod a b =>
    unless b.isPositive do require ((← b.value) > 0) .badModulus
    if carrier == .rat then
      let remainder ← orElseIfInexact (term.toExpr .int) fun _ => throw .fractionalRemainder
      return mkApp3 (mkConst ``Int.cast [0]) carrier.type (mkConst ``Rat.instIntCast) remainder
    binary ``HMod.hMod ``instHMod (carrier.pick ``Nat.instMod ``Int.instMod .anonymous) a b
  | apply .pow a b =>
    let (exponentCarrier, exponent) ← asExponent b
    if exponentCarrier == .int then
      require (carrier == .rat)
      if (← b.value) < 0 then requireNonzero a
    return carrier.power exponentCarrier (← a.toExpr carrier) exponent
where
  /-- An exponent is a natural if it can be, and otherwise an integer. -/
  asExponent (term : Arithmetic) : Except Problem (Carrier × Expr) :=
    orElseIfInexact ((.nat, ·) <$> term.toExpr .nat) fun _ =>
    orElseIfInexact ((.int, ·) <$> term.toExpr .int) fun _ => throw .fractionalExponent

/-- The first carrier from `least` on in which all of `terms` are exact, and the terms in it. -/
partial def exactIn (terms : List Arithmetic) (least : Carrier) :
    Except Problem (Carrier × List Expr) :=
  orElseIfInexact ((least, ·) <$> terms.mapM (·.toExpr least)) fun _ =>
    match least with
    | .nat => exactIn terms .int
    | .int => exactIn terms .rat
    | .rat => throw .inexact

end Arithmetic
end ReiChecker.Read
