import ReiChecker.Algebra.Cited

/-! The number types, and where they differ. -/

namespace ReiChecker.Algebra
open Lean

inductive NumberType | nat | int | rat | real
  deriving BEq, Inhabited

def natType : Expr := mkConst ``Nat
def intType : Expr := mkConst ``Int
def ratType : Expr := mkConst ``Rat
def realType : Expr := mkConst (preludeName `Real)

/-- A library's own `Real` counts too. -/
def NumberType.of? (type : Expr) : Option NumberType :=
  match type.cleanupAnnotations.constName with
  | ``Nat => some .nat
  | ``Int => some .int
  | ``Rat => some .rat
  | `ReiChecker.Prelude.Real | `Real => some .real
  | _ => none

def NumberType.isField (type : NumberType) : Bool := type == .rat || type == .real

def NumberType.admits : NumberType → Rat → Bool
  | .nat, q => q.isInt && 0 ≤ q.num
  | .int, q => q.isInt
  | _, _ => true

def isNumberType (type : Expr) : Bool := (NumberType.of? type).isSome

def isNatural (type : Expr) : Bool := NumberType.of? type == some .nat

def isIntegral (type : Expr) : Bool := (NumberType.of? type).any (!·.isField)

def isField (type : Expr) : Bool := (NumberType.of? type).any (·.isField)

def mentionsReals (e : Expr) : Bool := (e.find? (· == realType)).isSome

end ReiChecker.Algebra
