import ReiChecker.Strategy.Real.Terms

/-! Guesses at the solutions of an equation in one variable. Whoever uses one has to check it. -/

namespace ReiChecker.Strategy.Real
open Lean

variable (x : FVarId)

private def power (base exponent : Expr) : Expr :=
  mkApp2 (mkConst (realName ++ `rpow)) base exponent

/-- Where `x` occurs once in `e`: undoes the operations around it. -/
private partial def isolate (e value : Expr) : List Expr :=
  if e == .fvar x then [value] else
  let either (a b : Expr) (forLeft forRight : Expr) :=
    match a.containsFVar x, b.containsFVar x with
    | true, false => isolate a forLeft
    | false, true => isolate b forRight
    | _, _ => []
  let log := Function.log.of
  match shapeOf e with
  | .add a b => either a b (differenceOf value b) (differenceOf value a)
  | .sub a b => either a b (sumOf value b) (differenceOf a value)
  | .mul a b => either a b (quotientOf value b) (quotientOf value a)
  | .div a b => either a b (productOf value b) (quotientOf a value)
  | .rpow a b => either a b (power value (inverseOf b)) (quotientOf (log value) (log a))
  | .neg a => isolate a (negativeOf value)
  | .inv a => isolate a (inverseOf value)
  | .pow a n =>
    let root := if n.nat? == some 4 then Function.sqrt.of (Function.sqrt.of value) else Function.sqrt.of value
    if n.nat? == some 2 || n.nat? == some 4 then isolate a root ++ isolate a (negativeOf root) else []
  | .apply .sqrt a => isolate a (productOf value value)
  | .apply .exp a => isolate a (log value)
  | .apply .log a => isolate a (Function.exp.of value)
  | _ => []

private partial def degree? (e : Expr) : Option Nat := do
  unless e.containsFVar x do return 0
  match shapeOf e with
  | .add a b | .sub a b => return max (← degree? a) (← degree? b)
  | .mul a b => return (← degree? a) + (← degree? b)
  | .div a b => guard !b.containsFVar x; degree? a
  | .neg a => degree? a
  | .pow a n => return (← degree? a) * (← n.nat?)
  | _ => guard e.isFVar; return 1

/-- The roots of a polynomial of degree 1 or 2. Its values at three points give its coefficients. -/
private def polynomialRoots (e : Expr) : List Expr :=
  let valueAt (q : Rat) := e.replaceFVarId x (numeral q)
  let c := valueAt 0
  match degree? x e with
  | some 1 => [quotientOf c (differenceOf c (valueAt 1))]
  | some 2 =>
    let b := quotientOf (differenceOf (valueAt 1) (valueAt (-1))) (numeral 2)
    let a := differenceOf (differenceOf (valueAt 1) b) c
    let root := Function.sqrt.of (differenceOf (productOf b b) (productOf (productOf (numeral 4) a) c))
    [sumOf, differenceOf].map fun combine =>
      quotientOf (combine (negativeOf b) root) (productOf (numeral 2) a)
  | _ => []

def solutions (left right : Expr) : List Expr :=
  let isolated := if !right.containsFVar x then isolate x left right
    else if !left.containsFVar x then isolate x right left else []
  if isolated.isEmpty then polynomialRoots x (differenceOf left right) else isolated

/-- The comparisons in `body` that have `x` and no variable bound inside it, equations first. -/
def comparisonsOn (body : Expr) : List (Name × Expr × Expr) :=
  let found := Algebra.subterms #[body] fun e => (comparison? e).isSome && e.containsFVar x
  let (equations, others) := (found.toList.filterMap comparison?).partition ([`eq, `ne].contains ·.1)
  equations ++ others

end ReiChecker.Strategy.Real
