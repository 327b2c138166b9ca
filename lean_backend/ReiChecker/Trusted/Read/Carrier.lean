import Lean.ToExpr
import ReiChecker.Trusted.Read.Arithmetic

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

private def power (carrier exponentCarrier : Carrier) (base exponent : Expr) : Expr :=
  let type := carrier.type
  let fromNatPow inst := mkApp2 (mkConst ``instPowNat [0]) type (mkConst inst)
  let inst := match carrier with
    | nat => fromNatPow ``instNatPowNat
    | int => fromNatPow ``Int.instNatPow
    | rat => exponentCarrier.pick ``Rat.instPowNat ``Rat.instPowInt ``Rat.instPowInt
  let lifted := mkApp3 (mkConst ``instHPow [0, 0]) type exponentCarrier.type inst
  mkApp6 (mkConst ``HPow.hPow [0, 0, 0]) type exponentCarrier.type type lifted base exponent

/-- Lean's operator, whether or not it is exact. An exponent is a natural, and ℚ has no `%`. -/
def apply (carrier : Carrier) (operator : Operator) (a b : Expr) : Expr :=
  let type := carrier.type
  let lifted (function lift forNat forInt forRat : Name) := mkApp6 (mkConst function [0, 0, 0]) type type type
    (mkApp2 (mkConst lift [0]) type (carrier.pick forNat forInt forRat)) a b
  match operator with
  | .add => lifted ``HAdd.hAdd ``instHAdd ``instAddNat ``Int.instAdd ``Rat.instAdd
  | .mul => lifted ``HMul.hMul ``instHMul ``instMulNat ``Int.instMul ``Rat.instMul
  | .sub => lifted ``HSub.hSub ``instHSub ``instSubNat ``Int.instSub ``Rat.instSub
  | .div => lifted ``HDiv.hDiv ``instHDiv ``Nat.instDiv ``Int.instDiv ``Rat.instDiv
  | .mod => lifted ``HMod.hMod ``instHMod ``Nat.instMod ``Int.instMod .anonymous
  | .pow => carrier.power .nat a b

def less (carrier : Carrier) : Expr := carrier.pick ``instLTNat ``Int.instLTInt ``Rat.instLT

def atMost (carrier : Carrier) : Expr := carrier.pick ``instLENat ``Int.instLEInt ``Rat.instLE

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

private def orElseIfInexact {α} (first : Except Problem α) (second : Unit → Except Problem α) :=
  if first matches .error .inexact then second () else first

/-- A term in some carrier. Its value is computed at most once, and only if exactness depends on it. -/
private structure Written where
  expr : Expr
  value : Thunk (Except Problem Rat)
  deriving Nonempty

mutual

private partial def write (term : Arithmetic) (carrier : Carrier) : Except Problem Written := do
  let leaf (expr : Expr) : Written := ⟨expr, .mk fun _ => term.value⟩
  match term with
  | numeral n => return leaf (carrier.numeral n)
  | decimal mantissa negative exponent =>
    let value ← term.value
    if carrier != .rat then require value.isInt; return leaf (carrier.numeral value.num.toNat)
    return leaf <| mkApp5 (mkConst ``OfScientific.ofScientific [0]) carrier.type
      (mkConst ``Rat.instOfScientific) (mkRawNatLit mantissa) (Lean.toExpr negative)
      (mkRawNatLit exponent)
  | count _ constant arguments =>
    let natural (argument : Arithmetic) := orElseIfInexact (write argument .nat) fun _ => throw .notNatural
    let result := mkAppN (mkConst constant) ((← arguments.mapM natural).map (·.expr)).toArray
    if carrier == .nat then return leaf result
    let inst := carrier.pick .anonymous ``instNatCastInt ``Rat.instNatCast
    return leaf (mkApp3 (mkConst ``Nat.cast [0]) carrier.type inst result)
  | neg operand =>
    require (carrier != .nat)
    let { expr, value } ← write operand carrier
    let inst := carrier.pick .anonymous ``Int.instNegInt ``Rat.instNeg
    return ⟨mkApp3 (mkConst ``Neg.neg [0]) carrier.type inst expr, value.map (·.map (-·))⟩
  | apply operator left right =>
    if operator == .mod && carrier == .rat then
      let { expr, value } ← orElseIfInexact (write term .int) fun _ => throw .fractionalRemainder
      return ⟨mkApp3 (mkConst ``Int.cast [0]) carrier.type (mkConst ``Rat.instIntCast) expr, value⟩
    let (rightCarrier, b) ← if operator == .pow then writeExponent right else (carrier, ·) <$> write right carrier
    let a ← write left carrier
    let value : Thunk _ := .mk fun _ => do operator.value (← a.value.get) (← b.value.get)
    match operator with
    | .add | .mul => pure ()
    | .sub => if carrier == .nat then require ((← value.get) ≥ 0)
    | .div =>
      unless right.isPositive do require ((← b.value.get) != 0) .divisionByZero
      if carrier != .rat then require (← value.get).isInt
    | .mod => unless right.isPositive do require ((← b.value.get) > 0) .badModulus
    | .pow =>
      if rightCarrier == .int then
        require (carrier == .rat)
        if (← b.value.get) < 0 && !left.isPositive then require ((← a.value.get) != 0) .divisionByZero
      return ⟨carrier.power rightCarrier a.expr b.expr, value⟩
    return ⟨carrier.apply operator a.expr b.expr, value⟩

/-- An exponent is a natural if it can be, and otherwise an integer. -/
private partial def writeExponent (term : Arithmetic) : Except Problem (Carrier × Written) :=
  orElseIfInexact ((.nat, ·) <$> write term .nat) fun _ =>
  orElseIfInexact ((.int, ·) <$> write term .int) fun _ => throw .fractionalExponent

end

/-- The term in `carrier`, with each operation as written. -/
def toExpr (term : Arithmetic) (carrier : Carrier) : Except Problem Expr := (·.expr) <$> write term carrier

def toExponent (term : Arithmetic) : Except Problem Expr := (·.2.expr) <$> writeExponent term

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
