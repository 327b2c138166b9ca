import ReiChecker.Strategy.Algebra.Goal

/-!
Real terms and the rules about them, built by position: a search makes thousands of them, and
only the judge has to see that they fit.
-/

namespace ReiChecker.Strategy.Real
open Lean Algebra

def realName : Name := preludeName `Real

def real : Expr := mkConst realName

def mentionsReals (e : Expr) : Bool := (e.find? (·.isConstOf realName)).isSome

/-- A lemma of `Lemmas/Real`, with all its arguments. -/
def rule (name : Name) (arguments : Array Expr) : Expr :=
  mkAppN (mkConst (certificateName (`Real ++ name))) arguments

/-- The proof of a premise that the kernel evaluates. -/
def evaluates : Expr := mkApp2 (mkConst ``Eq.refl [1]) (mkConst ``Bool) (toExpr true)

/-- A comparison of real numbers: the name of its rule, and its sides. -/
def comparison? (p : Expr) : Option (Name × Expr × Expr) := do
  let name ← [(``Eq, `eq), (``Ne, `ne), (``LT.lt, `lt), (``LE.le, `le), (``GT.gt, `gt), (``GE.ge, `ge)]
    |>.lookup p.getAppFn.constName
  guard (p.getAppNumArgs ≥ 3 && p.getArg! 0 == real)
  return (name, p.appFn!.appArg!, p.appArg!)

def reflexive (e : Expr) : Expr := mkApp2 (mkConst ``Eq.refl [1]) real e

/-- Numerator and denominator, in the form that the kernel computes with. -/
def partsOf (q : Rat) : Array Expr :=
  let numerator := match q.num with
    | .ofNat n => Expr.app (mkConst ``Int.ofNat) (mkRawNatLit n)
    | .negSucc n => .app (mkConst ``Int.negSucc) (mkRawNatLit n)
  #[numerator, mkRawNatLit q.den]

def fraction (q : Rat) : Expr := mkAppN (mkConst ``mkRat) (partsOf q)

private def fraction? (e : Expr) : Option Rat := do
  let (.app (.const sign _) (.lit (.natVal n)), .lit (.natVal d)) ← e.app2? ``mkRat | none
  if sign == ``Int.ofNat then mkRat n d else if sign == ``Int.negSucc then mkRat (.negSucc n) d else none

def castOf (rational : Expr) : Expr := .app (mkConst (preludeName `Rat.cast)) rational

def literal (q : Rat) : Expr := castOf (fraction q)

private def operator (name mixed inst : Name) : Expr :=
  mkApp4 (mkConst name [0, 0, 0]) real real real (mkApp2 (mkConst mixed [0]) real (mkConst (realName ++ inst)))

def sumOf := mkApp2 (operator ``HAdd.hAdd ``instHAdd `instAdd)
def differenceOf := mkApp2 (operator ``HSub.hSub ``instHSub `instSub)
def productOf := mkApp2 (operator ``HMul.hMul ``instHMul `instMul)
def quotientOf := mkApp2 (operator ``HDiv.hDiv ``instHDiv `instDiv)
def inverseOf := mkApp3 (mkConst ``Inv.inv [0]) real (mkConst (realName ++ `instInv))
def negativeOf := mkApp3 (mkConst ``Neg.neg [0]) real (mkConst (realName ++ `instNeg))

/-- A number as a claim would write it. -/
def numeral (q : Rat) : Expr :=
  let natural (n : Nat) := mkApp3 (mkConst ``OfNat.ofNat [0]) real (mkRawNatLit n)
    (.app (mkConst (realName ++ `instOfNat)) (mkRawNatLit n))
  let top := if q < 0 then negativeOf (natural q.num.natAbs) else natural q.num.natAbs
  if q.isInt then top else quotientOf top (natural q.den)

inductive Function | sqrt | exp | log

def Function.name : Function → Name
  | .sqrt => realName ++ `sqrt
  | .exp => realName ++ `exp
  | .log => realName ++ `log

def Function.of (function : Function) (x : Expr) : Expr := .app (mkConst function.name) x

inductive Shape
  | literal (q : Rat)
  | natural (n : Expr)
  /-- The cast of a term of ℚ, or what unfolds to it. -/
  | cast (rational : Expr)
  | add (x y : Expr) | sub (x y : Expr) | mul (x y : Expr) | div (x y : Expr)
  | neg (x : Expr) | inv (x : Expr)
  | pow (x n : Expr) | zpow (x i : Expr) | rpow (x y : Expr)
  | apply (function : Function) (x : Expr)
  | pi
  | other

private def powerShape (type base exponent : Expr) : Shape :=
  if type.isConstOf ``Nat then .pow base exponent
  else if type.isConstOf ``Int then .zpow base exponent
  else if type == real then .rpow base exponent else .other

private def namedShape (e : Expr) : Shape :=
  if let some q := e.app1? (preludeName `Rat.cast) then (fraction? q).elim (.cast q) .literal
  else if let some (x, y) := e.app2? (realName ++ `rpow) then .rpow x y
  else if e.isConstOf (realName ++ `pi) then .pi
  else match [Function.sqrt, .exp, .log].find? (e.isAppOfArity ·.name 1) with
    | some function => .apply function e.appArg!
    | none => .other

/-- The outermost operation of a real term. -/
def shapeOf (e : Expr) : Shape := Id.run do
  let inRat (name inst : Name) := mkApp2 (mkConst name [0]) (mkConst ``Rat) (mkConst inst)
  match_expr (meta := false) e with
  | HAdd.hAdd _ _ _ _ x y => .add x y
  | HSub.hSub _ _ _ _ x y => .sub x y
  | HMul.hMul _ _ _ _ x y => .mul x y
  | HDiv.hDiv _ _ _ _ x y => .div x y
  | Neg.neg _ _ x => .neg x
  | Inv.inv _ _ x => .inv x
  | HPow.hPow _ type _ _ x n => powerShape type x n
  | OfNat.ofNat _ n _ => .natural n
  | Nat.cast _ _ n => .natural n
  | Int.cast _ _ i => .cast (.app (inRat ``Int.cast ``Rat.instIntCast) i)
  | OfScientific.ofScientific _ _ m s k =>
    .cast (mkApp3 (inRat ``OfScientific.ofScientific ``Rat.instOfScientific) m s k)
  | _ => namedShape e

/-- The term of a normal form, as a person would write it. -/
partial def readable (e : Expr) : Expr :=
  match shapeOf e with
  | .literal q => numeral q
  | .add x y =>
    if x == literal 0 then readable y else
    match shapeOf y with
    | .mul factor z =>
      if let .literal q := shapeOf factor then
        (if q < 0 then differenceOf else sumOf) (readable x) (readable (productOf (literal q.abs) z))
      else sumOf (readable x) (readable y)
    | _ => sumOf (readable x) (readable y)
  | .mul x y =>
    if x == literal 1 then readable y
    else if x == literal (-1) then negativeOf (readable y) else productOf (readable x) (readable y)
  | .inv x => inverseOf (readable x)
  | .apply function x => function.of (readable x)
  | _ => e

end ReiChecker.Strategy.Real
