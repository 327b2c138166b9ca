import ReiChecker.Strategy.Algebra.Goal

/-! Terms as polynomials in their atoms, in the representation that Lean's ring solver reflects. -/

namespace ReiChecker.Strategy.Algebra
open Lean Meta

abbrev Poly := Grind.CommRing.Poly
abbrev Mon := Grind.CommRing.Mon
abbrev Tree := Grind.CommRing.Expr

def isNatural (type : Expr) : Bool := type.isConstOf ``Nat

def isIntegral (type : Expr) : Bool := isNatural type || type.isConstOf ``Int

def isField (type : Expr) : Bool := [``Rat, preludeName `Real, `Real].any type.isConstOf

def isNumberType (type : Expr) : Bool := isIntegral type || isField type

/-- The outermost ring or field operation of a term. -/
inductive Operation
  | literal (value : Nat)
  | add (a b : Expr)
  | sub (a b : Expr)
  | mul (a b : Expr)
  | div (a b : Expr)
  | neg (a : Expr)
  | inv (a : Expr)
  | pow (a : Expr) (exponent : Nat)
  | atom

private def highestPower : Nat := 64

/-- Truncated subtraction and integer division are atoms. -/
def operation (e : Expr) : Operation :=
  match_expr e with
  | OfNat.ofNat type n _ => if isNumberType type then n.rawNatLit?.elim .atom .literal else .atom
  | HAdd.hAdd type _ _ _ a b => if isNumberType type then .add a b else .atom
  | HMul.hMul type _ _ _ a b => if isNumberType type then .mul a b else .atom
  | HSub.hSub type _ _ _ a b => if isNumberType type && !isNatural type then .sub a b else .atom
  | HDiv.hDiv type _ _ _ a b => if isField type then .div a b else .atom
  | Neg.neg type _ a => if isNumberType type then .neg a else .atom
  | Inv.inv type _ a => if isField type then .inv a else .atom
  | HPow.hPow type exponentType _ _ a k =>
    match k.nat? with
    | some k =>
      if isNumberType type && isNatural exponentType && k ≤ highestPower then .pow a k else .atom
    | none => .atom
  | _ => .atom

partial def atomsOf (e : Expr) (known : Array Expr := #[]) : Array Expr :=
  match operation e with
  | .literal _ => known
  | .add a b | .sub a b | .mul a b | .div a b => atomsOf b (atomsOf a known)
  | .neg a | .inv a | .pow a _ => atomsOf a known
  | .atom => if known.contains e then known else known.push e

/-- For a term over ℕ or ℤ. -/
partial def treeOf (atoms : Array Expr) (e : Expr) : Tree :=
  match operation e with
  | .literal n => .num n
  | .add a b => .add (treeOf atoms a) (treeOf atoms b)
  | .sub a b => .sub (treeOf atoms a) (treeOf atoms b)
  | .mul a b => .mul (treeOf atoms a) (treeOf atoms b)
  | .neg a => .neg (treeOf atoms a)
  | .pow a k => .pow (treeOf atoms a) k
  | _ => .var (atoms.idxOf e)

/-- Bounds on the degree and on the number of terms. -/
private partial def extent (e : Expr) : Nat × Nat :=
  match operation e with
  | .literal _ => (0, 1)
  | .add a b | .sub a b => let ((d, s), (e, t)) := (extent a, extent b); (max d e, s + t)
  | .mul a b | .div a b => let ((d, s), (e, t)) := (extent a, extent b); (d + e, s * t)
  | .neg a | .inv a => extent a
  | .pow a k => let (d, s) := extent a; (d * k, min s 4096 ^ k)
  | .atom => (1, 1)

def isSmallPolynomial (e : Expr) : Bool :=
  let (degree, terms) := extent e
  degree ≤ highestPower && min terms ((degree + 1) ^ (atomsOf e).size) ≤ 2000

def numeral (type : Expr) (value : Rat) : MetaM Expr := do
  let mut e ← mkNumeral type value.num.natAbs
  if value < 0 then e ← mkAppM ``Neg.neg #[e]
  if value.den == 1 then return e else mkAppM ``HDiv.hDiv #[e, ← mkNumeral type value.den]

def mkPower (base exponent : Expr) : MetaM Expr := mkAppM ``HPow.hPow #[base, exponent]

def castTo (type e : Expr) : MetaM Expr := do
  let own ← typeOf e
  if own == type then return e
  if own.isConstOf ``Rat then return .app (mkConst (preludeName `Rat.cast)) e
  mkAppOptM (if isNatural own then ``Nat.cast else ``Int.cast) #[type, none, e]

def termOfTree (type : Expr) (atoms : Array Expr) : Tree → MetaM Expr
  | .num k | .intCast k | .natCast k => numeral type k
  | .var i => return atoms[i]!
  | .neg a => do mkAppM ``Neg.neg #[← termOfTree type atoms a]
  | .add a b => do mkAdd (← termOfTree type atoms a) (← termOfTree type atoms b)
  | .sub a b => do mkSub (← termOfTree type atoms a) (← termOfTree type atoms b)
  | .mul a b => do mkMul (← termOfTree type atoms a) (← termOfTree type atoms b)
  | .pow a k => do mkPower (← termOfTree type atoms a) (mkNatLit k)

/-- A proof of `a = b` over ℕ or ℤ, which the kernel accepts if they are the same polynomial. -/
def ringProof (type a b : Expr) : MetaM Expr := do
  let atoms := (atomsOf b (atomsOf a)).push a
  let context ← (RArray.ofArray atoms (by simp [atoms])).toExpr type id
  let (lemma, structure_) := if isNatural type
    then (``Grind.CommRing.eq_normS, ``Grind.CommSemiring)
    else (``Grind.CommRing.Expr.eq_of_toPoly_eq, ``Grind.CommRing)
  let laws ← synthInstance (mkApp (mkConst structure_ [0]) type)
  let proof := mkApp6 (mkConst lemma [0]) type laws context (toExpr (treeOf atoms a))
    (toExpr (treeOf atoms b)) eagerReflBoolTrue
  return mkExpectedPropHint proof (← mkEq a b)

def termsOf : Poly → List (Int × Mon)
  | .num k => if k == 0 then [] else [(k, .unit)]
  | .add k m p => (k, m) :: termsOf p

def subtract (p q : Poly) : Poly := p.combine (q.mulConst (-1))

def positivePart (p : Poly) : Poly :=
  (termsOf p).foldl (fun sum (k, m) => if k > 0 then sum.insert k m else sum) (.num 0)

/-- The positive terms less the negative ones: a form that ℕ can also take. -/
def signedTerm (type : Expr) (atoms : Array Expr) (p : Poly) : MetaM Expr := do
  let added ← termOfTree type atoms (positivePart p).toExpr
  let removed := positivePart (p.mulConst (-1))
  if removed.isZero then return added else mkSub added (← termOfTree type atoms removed.toExpr)

structure Fraction where
  numerator : Poly
  denominator : Poly := .num 1
  deriving Inhabited

/-- The term as one fraction, supposing that it divides by nothing that is zero. -/
partial def fractionOf (atoms : Array Expr) (e : Expr) : Fraction :=
  let sum (a b : Fraction) : Fraction :=
    if a.denominator == b.denominator then ⟨a.numerator.combine b.numerator, a.denominator⟩
    else ⟨(a.numerator.mul b.denominator).combine (b.numerator.mul a.denominator),
      a.denominator.mul b.denominator⟩
  let product (a b : Fraction) : Fraction :=
    ⟨a.numerator.mul b.numerator, a.denominator.mul b.denominator⟩
  let negated (a : Fraction) : Fraction := { a with numerator := a.numerator.mulConst (-1) }
  let inverse (a : Fraction) : Fraction := ⟨a.denominator, a.numerator⟩
  match operation e with
  | .literal n => { numerator := .num n }
  | .add a b => sum (fractionOf atoms a) (fractionOf atoms b)
  | .sub a b => sum (fractionOf atoms a) (negated (fractionOf atoms b))
  | .mul a b => product (fractionOf atoms a) (fractionOf atoms b)
  | .div a b => product (fractionOf atoms a) (inverse (fractionOf atoms b))
  | .neg a => negated (fractionOf atoms a)
  | .inv a => inverse (fractionOf atoms a)
  | .pow a k => let a := fractionOf atoms a; ⟨a.numerator.pow k, a.denominator.pow k⟩
  | .atom => { numerator := .ofVar (atoms.idxOf e) }

/-- The numerator of `a - b`. -/
def gapOf (atoms : Array Expr) (a b : Expr) : Poly :=
  let (a, b) := (fractionOf atoms a, fractionOf atoms b)
  subtract (a.numerator.mul b.denominator) (b.numerator.mul a.denominator)

/-- The value of a term without atoms. -/
def constantOf? (e : Expr) : Option Rat := do
  guard (atomsOf e).isEmpty
  let ⟨.num numerator, .num denominator⟩ := fractionOf #[] e | none
  return Rat.divInt numerator denominator

/-- The type and the sides of a comparison, the smaller side first. -/
def compared? (e : Expr) : Option (Expr × Expr × Expr) :=
  match_expr e with
  | LE.le type _ a b => some (type, a, b)
  | LT.lt type _ a b => some (type, a, b)
  | GE.ge type _ a b => some (type, b, a)
  | GT.gt type _ a b => some (type, b, a)
  | Eq type a b => some (type, a, b)
  | Ne type a b => some (type, a, b)
  | _ => none

end ReiChecker.Strategy.Algebra
