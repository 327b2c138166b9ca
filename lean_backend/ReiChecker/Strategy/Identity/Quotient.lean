import ReiChecker.Algebra.Expansion
import ReiChecker.Strategy.Identity.Signs
import ReiChecker.Strategy.Nonlinear.Reflect

/-! A real term as a quotient of two polynomials in atoms, with the proof. -/

namespace ReiChecker.Strategy.Identity
open Lean Meta Algebra Real
open Nonlinear (node vanishes)

structure Quotient where
  value : Fraction
  /-- The two polynomials as the kernel sees them. -/
  top : Expr
  bottom : Expr := node `num #[intLiteral 1]
  /-- None if the term is `top` as it stands. -/
  proof? : Option Expr := none

structure Known where
  atoms : Array Expr := #[]
  /-- The polynomials whose logarithms are atoms. -/
  factors : Array Poly := #[]
  /-- For a monomial in an exponent, the fraction of it whose exponential is an atom. -/
  shares : Std.HashMap Monomial Nat := {}
  /-- One of those two was refined, so what was read before may be out of date. -/
  isStale : Bool := false
  /-- The atoms that this round has made. One from an earlier round may now be taken apart. -/
  settled : ExprSet := {}
  results : ExprMap Quotient := {}
  /-- Holes for the signs that the proof needs. They are filled only if it is otherwise complete. -/
  signs : ExprMap Expr := {}

abbrev IdentityM := StateRefT Known AttemptM

def mostWork : Nat := 40000

private def mostAtoms : Nat := 24

/-- Stands for the array of the atoms, until all of them are known. -/
private def values : Expr := .fvar ⟨`values⟩

def later (sign : Expr) : IdentityM Expr := do
  if let some hole := (← get).signs[sign]? then return hole
  let hole ← mkFreshExprSyntheticOpaqueMVar sign
  modify fun known => { known with signs := known.signs.insert sign hole }
  return hole

def Quotient.proof (q : Quotient) : Expr := q.proof?.getD (law `Frac.poly #[values, q.top])

def atom (e : Expr) : IdentityM Quotient := do
  let index := (← get).atoms.idxOf e
  guard (index < mostAtoms)
  if index == (← get).atoms.size then modify fun known => { known with atoms := known.atoms.push e }
  modify fun known => { known with settled := known.settled.insert e }
  return { value := { numerator := .var index }, top := node `var #[mkRawNatLit index] }

def someOrFail {α} (found : Option α) : IdentityM α := found.elim failure pure

/-- `q` is that of `b`, and `proof` says that `a = b`. -/
def Quotient.through (q : Quotient) (a b proof : Expr) : Quotient :=
  { q with proof? := law `Frac.of_eq #[values, a, b, q.top, q.bottom, proof, q.proof] }

private def both (lemma : Lemma `Identity) (a b : Expr) (p q : Quotient) : Expr :=
  law lemma #[values, a, b, p.top, p.bottom, q.top, q.bottom, p.proof, q.proof]

private def times (a b : Expr) : Expr := node `mul #[a, b]

def Quotient.isSame (p q : Quotient) : Bool :=
  (p.value.add? mostWork q.value.neg).any (·.numerator.isZero)

/-- A proof of `a = b` from their quotients. -/
def sameness (a b : Expr) (p q : Quotient) : IdentityM Expr := do
  guard (p.isSame q)
  return .app (both `Frac.eq a b p q) (vanishes (node `sub #[times p.top q.bottom, times q.top p.bottom]))

/-- The quotient of a term whose operation is a field's. `part` reads its operands. -/
def ofArithmetic (part : Expr → IdentityM Quotient) (e : Expr) : IdentityM (Option Quotient) := do
  let binary (name : Name) (lemma : Lemma `Identity) (a b : Expr) (value : Fraction → Fraction → Option Fraction) := do
    let (p, q) := (← part a, ← part b)
    let value ← someOrFail (value p.value q.value)
    if p.proof?.isNone && q.proof?.isNone then return some { value, top := node name #[p.top, q.top] }
    let top := if name == `mul then times p.top q.top else node name #[times p.top q.bottom, times q.top p.bottom]
    return some { value, top, bottom := times p.bottom q.bottom, proof? := both lemma a b p q : Quotient }
  match operation e with
  | .literal n => return some { value := { numerator := .term n }, top := node `num #[intLiteral n] }
  | .add a b => binary `add `Frac.add a b (·.add? mostWork)
  | .sub a b => binary `sub `Frac.sub a b (·.add? mostWork ·.neg)
  | .mul a b => binary `mul `Frac.mul a b (·.mul? mostWork)
  | .div a b =>
    let (p, q) := (← part a, ← part b)
    guard !q.value.numerator.isZero
    return some {
      value := ← someOrFail (p.value.mul? mostWork q.value.inv), top := times p.top q.bottom, bottom := times p.bottom q.top
      proof? := Expr.app (both `Frac.div a b p q) (← later (differs b (plainly 0))) }
  | .neg a =>
    let p ← part a
    return some { p with
      value := p.value.neg, top := node `neg #[p.top]
      proof? := p.proof?.map (law `Frac.neg #[values, a, p.top, p.bottom, ·]) }
  | .pow a _ (some k) =>
    let p ← part a
    let value ← someOrFail (k.foldM (fun _ _ power => power.mul? mostWork p.value) { numerator := 1 })
    let raised (base : Expr) := node `pow #[base, mkRawNatLit k]
    let some proof := p.proof? | return some { value, top := raised p.top }
    return some {
      value, top := raised p.top, bottom := raised p.bottom
      proof? := law `Frac.pow #[values, a, p.top, p.bottom, mkRawNatLit k, proof] }
  | _ => return none

/-- Runs `prove` until its atoms have settled, and then proves the signs that it needed. -/
def settled (prove : IdentityM Expr) : AttemptM Expr := StateRefT'.run' (s := ({} : Known)) do
  for _ in [0:4] do
    modify fun known => { known with isStale := false, settled := {}, results := {}, signs := {} }
    let found? ← optional prove
    if (← get).isStale then continue
    let proof ← someOrFail found?
    for (sign, hole) in (← get).signs.toArray.qsort (·.1.lt ·.1) do
      hole.mvarId!.assign (← if let some (_, e, _) := sign.ne? then nonzero e else positive sign.appArg!)
    let atoms := (← get).atoms.push (plainly 0)
    let array ← (RArray.ofArray atoms (by simp [atoms])).toExpr realType id
    return (← instantiateMVars proof).replaceFVar values array
  failure

end ReiChecker.Strategy.Identity
