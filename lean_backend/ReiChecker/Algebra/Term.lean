import ReiChecker.Algebra.Function
import ReiChecker.Algebra.NumberType
import ReiChecker.Algebra.Poly

/-! How search sees a Lean term: one operation at a time. Strategies match on this, not on Lean's operator classes. -/

namespace ReiChecker.Algebra
open Lean

inductive Operation
  | literal (value : Nat)
  | decimal (mantissa : Expr) (negative : Bool) (exponent : Expr)
  /-- A real number in the form of `ratLiteral`. -/
  | fraction (value : Rat)
  | cast (source : NumberType) (a : Expr)
  | add (a b : Expr) | sub (a b : Expr) | mul (a b : Expr) | div (a b : Expr) | neg (a : Expr) | inv (a : Expr)
  /-- `-` on ℕ, and `/` and `%` on ℕ and ℤ. -/
  | monus (a b : Expr) | quotient (a b : Expr) | remainder (a b : Expr)
  /-- By a natural. `degree` is its value, if that is a numeral that a polynomial can hold. -/
  | pow (a n : Expr) (degree : Option Nat)
  | zpow (a i : Expr) | rpow (a y : Expr)
  | apply (function : Function) (a : Expr)
  | atom

/-- In the form that the kernel computes with. -/
def intLiteral : Int → Expr
  | .ofNat n => .app (mkConst ``Int.ofNat) (mkRawNatLit n)
  | .negSucc n => .app (mkConst ``Int.negSucc) (mkRawNatLit n)

def ratLiteral (q : Rat) : Expr := mkApp2 (mkConst ``mkRat) (intLiteral q.num) (mkRawNatLit q.den)

private def ratLiteral? (e : Expr) : Option Rat := do
  let (.app (.const sign _) (.lit (.natVal n)), .lit (.natVal d)) ← e.app2? ``mkRat | none
  if sign == ``Int.ofNat then mkRat n d else if sign == ``Int.negSucc then mkRat (.negSucc n) d else none

def natLiteral? (e : Expr) : Option Nat := e.rawNatLit? <|> e.nat?

/-- The operation of `e`, if `typeOf` takes the type at which it stands for a number type. -/
@[inline] def operationBy (typeOf : Expr → Option NumberType) (e : Expr) : Operation :=
  let typed (type : Expr) (operation : NumberType → Operation) := (typeOf type).elim .atom operation
  match_expr e with
  | OfNat.ofNat type n _ => typed type fun _ => (natLiteral? n).elim .atom .literal
  | HAdd.hAdd type _ _ _ a b => typed type fun _ => .add a b
  | HMul.hMul type _ _ _ a b => typed type fun _ => .mul a b
  | HSub.hSub type _ _ _ a b => typed type fun type => if type == .nat then .monus a b else .sub a b
  | HDiv.hDiv type _ _ _ a b => typed type fun type => if type.isField then .div a b else .quotient a b
  | HMod.hMod type _ _ _ a b => typed type fun type => if type.isField then .atom else .remainder a b
  | Neg.neg type _ a => typed type fun _ => .neg a
  | Inv.inv type _ a => typed type fun type => if type.isField then .inv a else .atom
  | HPow.hPow type exponentType _ _ a n => typed type fun _ => match NumberType.of? exponentType with
    | some .nat => .pow a n (n.nat?.filter (· ≤ Poly.mostDegree))
    | some .int => .zpow a n
    | some .real => .rpow a n
    | _ => .atom
  | Nat.cast type _ a => typed type fun _ => .cast .nat a
  | Int.cast type _ a => typed type fun _ => .cast .int a
  | OfScientific.ofScientific type _ mantissa negative exponent =>
    typed type fun _ => .decimal mantissa (negative.isConstOf ``true) exponent
  | _ =>
    if let some q := e.app1? (preludeName `Rat.cast) then (ratLiteral? q).elim (.cast .rat q) .fraction
    else if let some (a, y) := e.app2? (preludeName `Real.rpow) then .rpow a y
    else (Function.applied? e).elim .atom (.apply · e.appArg!)

def operation (e : Expr) : Operation := operationBy NumberType.of? e

/-- The operands of an operation that a polynomial or a fraction takes apart. -/
def Operation.operands? : Operation → Option (List Expr)
  | .literal _ => some []
  | .add a b | .sub a b | .mul a b | .div a b => some [a, b]
  | .neg a | .inv a | .pow a _ (some _) => some [a]
  | _ => none

/-- The term inside its casts, into whatever type. -/
partial def uncast (e : Expr) : Expr :=
  if let .cast _ a := operationBy (fun _ => some .int) e then uncast a else e

def applies (function : Function) (e : Expr) : Bool := Function.applied? e == some function

inductive Relation | eq | ne | lt | le | gt | ge
  deriving BEq

def Relation.admits : Relation → Ordering → Bool
  | .eq => (·.isEq) | .ne => (·.isNe) | .lt => (·.isLT) | .le => (·.isLE) | .gt => (·.isGT) | .ge => (·.isGE)

structure Comparison where
  relation : Relation
  (type left right : Expr)

/-- As written, at any type. -/
def comparison? (e : Expr) : Option Comparison :=
  match_expr e with
  | Eq type a b => some ⟨.eq, type, a, b⟩
  | Ne type a b => some ⟨.ne, type, a, b⟩
  | LT.lt type _ a b => some ⟨.lt, type, a, b⟩
  | LE.le type _ a b => some ⟨.le, type, a, b⟩
  | GT.gt type _ a b => some ⟨.gt, type, a, b⟩
  | GE.ge type _ a b => some ⟨.ge, type, a, b⟩
  | _ => none

/-- With the smaller side on the left. -/
def compared? (e : Expr) : Option Comparison := (comparison? e).map fun
  | ⟨.gt, type, a, b⟩ => ⟨.lt, type, b, a⟩
  | ⟨.ge, type, a, b⟩ => ⟨.le, type, b, a⟩
  | other => other

/-- The distinct subterms without bound variables that satisfy `wanted`, inner ones first. -/
partial def subterms (roots : Array Expr) (wanted : Expr → Bool) : Array Expr :=
  (roots.forM visit |>.run ({}, #[])).2.2
where
  visit (e : Expr) : StateM (ExprSet × Array Expr) Unit := do
    if (← get).1.contains e then return
    modify fun (seen, found) => (seen.insert e, found)
    match e with
    | .app .. => e.getAppArgs.forM visit
    | .forallE _ a b _ | .lam _ a b _ | .letE _ _ a b _ => visit a; visit b
    | .mdata _ a | .proj _ _ a => visit a
    | _ => pure ()
    if !e.hasLooseBVars && wanted e then modify fun (seen, found) => (seen, found.push e)

/-- A proof that a test evaluates to `value`, for the kernel to check. -/
def evaluates (value : Bool := true) : Expr := mkApp2 (mkConst ``Eq.refl [1]) (mkConst ``Bool) (toExpr value)

end ReiChecker.Algebra
