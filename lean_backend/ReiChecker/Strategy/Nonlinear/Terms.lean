import Lean.Meta.Tactic.Delta
import ReiChecker.Algebra.Closed
import ReiChecker.Strategy.Basic
import ReiChecker.Strategy.Nonlinear.Fact

/-!
Reads terms over ℕ, ℤ, ℚ and ℝ as polynomials in one field. What is not a polynomial becomes a
variable, and if we know what it means, that is noted as a further hypothesis.
-/

namespace ReiChecker.Strategy.Nonlinear
open Lean Meta Algebra

structure Reading where
  poly : Poly
  term : Expr
  /-- That `term` denotes what was read. -/
  proof : Expr
  deriving Inhabited

structure Vocabulary where
  /-- ℚ, or ℝ. -/
  field : Expr
  /-- The context's definitions. -/
  unfoldable : Array Name
  variables : Array Variable := #[]
  /-- What the variables mean, as far as it has not been read yet. -/
  meanings : Array Algebra.Fact := #[]
  readings : ExprMap Reading := {}
  /-- Each lemma at the embedding of a type. -/
  lemmas : Std.HashMap (Name × Expr) Expr := {}

abbrev TermsM := StateRefT Vocabulary MetaM

private def embeds (field type : Expr) : MetaM Expr := do
  if type == field then return byLemma `Embeds.self #[]
  unless type == ratType do return byLemma (if type.isConstOf ``Nat then `Embeds.nat else `Embeds.int) #[]
  let laws := (preludeNames [`Rat.cast_add, `Rat.cast_mul, `Rat.cast_ofNat, `Rat.cast_le]).map mkConst
  return (← specialize (nonlinearLemma `Embeds.mk) ([scene, type, ← embedding field type] ++ laws)).proof

/-- A lemma whose first arguments say how `type` embeds in the field. -/
def embedded (law : Law) (type : Expr) (arguments : Array Expr) : TermsM Expr := do
  if let some known := (← get).lemmas[(law.name, type)]? then return mkAppN known arguments
  let field := (← get).field
  let lemma ← specialize law.name [scene, type, ← embedding field type, ← embeds field type]
  modify fun state => { state with lemmas := state.lemmas.insert (law.name, type) lemma.proof }
  return mkAppN lemma.proof arguments

/-- The body of one of the context's definitions that is not recursive. -/
def unfold? (e : Expr) : TermsM (Option Expr) := do
  let some name := e.getAppFn.constName? | return none
  unless (← get).unfoldable.contains name && !(← isRecursiveDefinition name) do return none
  delta? e

/-- A lemma that says what `e` means. The last arguments of most are `e`, and that it is itself. -/
def meaning? (type e : Expr) : MetaM (Option Algebra.Fact) := do
  let defined (law : Law) (arguments : List Expr) : MetaM (Option Algebra.Fact) :=
    specialize law.name (arguments ++ [e, mkApp2 (mkConst ``Eq.refl [1]) type e])
  match operation e with
  | .inv a => defined `inv_meaning [type, a]
  | .monus a b => defined `Nat.sub_meaning [a, b]
  | .quotient a b => defined (if isNatural type then `Nat.div_meaning else `Int.div_meaning) [a, b]
  | .remainder a b => defined (if isNatural type then `Nat.mod_meaning else `Int.mod_meaning) [a, b]
  | .pow a n _ => if isNatural type then defined `Nat.pow_meaning [a, n] else defined `pow_meaning [type, a, n]
  | _ => match_expr e with
    | Max.max _ _ a b => defined `max_meaning [type, a, b]
    | Min.min _ _ a b => defined `min_meaning [type, a, b]
    | ite _ p decision a b => defined `ite_meaning [p, type, decision, a, b]
    | Int.natAbs a => defined `Nat.natAbs_meaning [a]
    | _ => pure none

private def factsAbout (e : Expr) : MetaM (Array Algebra.Fact) := do
  let lemmas := (Function.applied? e).elim [] (·.entry.facts)
  let env ← getEnv
  (lemmas.filter env.contains).toArray.mapM (specialize · [e.appArg!])

def mostVariables : Nat := 40

private def newVariable (type e : Expr) : TermsM Reading := do
  let index := (← get).variables.size
  if index ≥ mostVariables then decline "too many variables"
  let (term, proof) := (node `var #[mkRawNatLit index], byLemma `Is.atom #[mkRawNatLit index])
  let splitter : Law := if isNatural type then `Holds.nat_split else `Holds.int_split
  let split := if isField type then none else some (byLemma splitter #[term, e, proof])
  let sign ← if type.isConstOf ``Nat then some <$> specialize ``Nat.zero_le [e] else pure none
  let meanings := #[sign, ← meaning? type e].reduceOption ++ (← factsAbout e)
  modify fun state => { state with
    variables := state.variables.push ⟨e, type, split⟩, meanings := state.meanings ++ meanings }
  return ⟨.var index, term, proof⟩

/-- The same for two spellings of an inverse or a power that differ only in their instances. -/
private def key (e : Expr) : Expr := Id.run do
  match_expr (meta := false) e with
  | Inv.inv _ _ a => return .app (mkConst ``Inv.inv) a
  | HPow.hPow _ _ _ _ a b => return mkApp2 (mkConst ``HPow.hPow) a b
  | _ => return e

/-- The prelude's floors and ceilings in terms of those that have lemmas. -/
private def rounding? (e : Expr) : MetaM (Option Expr) := do
  let is (name : PreludeName) := e.isAppOfArity name.name 3
  if is `Nat.floor || is `Nat.ceil then return ← delta? e
  unless (is `Int.floor || is `Int.ceil) && e.getArg! 0 == ratType do return none
  return some (.app (mkConst (if is `Int.floor then ``Rat.floor else ``Rat.ceil)) e.appArg!)

def boundedProduct (p q : Poly) : MetaM Poly := do
  Core.checkSystem "multiplying out"
  (p.times? q 50000).getDM (decline "too large")

mutual

partial def readTerm (type e : Expr) : TermsM Reading := do
  let e := e.consumeMData.headBeta
  if let some known := (← get).readings[key e]? then return known
  let reading ← withIncRecDepth (readNew type e)
  modify fun state => { state with readings := state.readings.insert (key e) reading }
  return reading

/-- Reads the right side of an equation from the lemmas in place of `e`. -/
partial def readAs (type e : Expr) (law : Law) (arguments : List Expr) : TermsM Reading := do
  let ⟨equation, same⟩ ← specialize law.name (type :: arguments)
  let other ← readTerm type equation.appArg!
  return { other with proof := ← embedded `Is.rewrite type #[e, equation.appArg!, other.term, same, other.proof] }

partial def readPower (type e base exponent : Expr) : TermsM Reading := do
  let some (.ofNat k) := Closed.integer? exponent | match operation exponent with
    | .add m n => readAs type e `pow_add [base, m, n]
    | .mul m n =>
      if (Closed.integer? n).isSome then readAs type e `pow_mul [base, m, n]
      else if (Closed.integer? m).isSome then readAs type e `pow_mul_left [base, m, n]
      else newVariable type e
    | _ => newVariable type e
  let x ← readTerm type base
  if k * x.poly.degree > Poly.mostDegree || k > 2000 then return ← newVariable type e
  let poly ← k.foldM (fun _ _ power => boundedProduct power x.poly) 1
  return ⟨poly, node `pow #[x.term, mkRawNatLit k], ← embedded `Is.pow type #[base, x.term, x.proof, mkRawNatLit k]⟩

partial def readNew (type e : Expr) : TermsM Reading := do
  let binary (name : Name) (law : Law) (a b : Expr) (combine : Poly → Poly → MetaM Poly) : TermsM Reading := do
    let (x, y) := (← readTerm type a, ← readTerm type b)
    let proof ← embedded law type #[a, b, x.term, y.term, x.proof, y.proof]
    return ⟨← combine x.poly y.poly, node name #[x.term, y.term], proof⟩
  let cast (law : Law) (source a : Expr) : TermsM Reading := do
    let x ← readTerm source a
    return { x with proof := ← embedded law type #[x.term, a, x.proof] }
  if let some n := natLiteral? e then
    return ⟨.term n, node `num #[intLiteral n], ← embedded `Is.numeral type #[mkRawNatLit n]⟩
  match operation e with
  | .add a b => binary `add `Is.add a b (pure <| · + ·)
  | .sub a b => binary `sub `Is.sub a b (pure <| · - ·)
  | .mul a b => binary `mul `Is.mul a b boundedProduct
  | .div a b => readAs type e `div_eq [a, b]
  | .monus .. | .quotient .. | .remainder .. =>
    let some value := Closed.integer? e | newVariable type e
    readTerm type (if isNatural type then mkNatLit value.natAbs else toExpr value)
  | .pow a n _ => readPower type e a n
  | .zpow a i =>
    let some k := Closed.integer? i | newVariable type e
    readAs type e (if k < 0 then `zpow_neg else `zpow_natCast) [a, mkNatLit k.natAbs]
  | .cast .nat a => cast `Is.natCast natType a
  | .cast .int a => cast `Is.intCast intType a
  | .cast .. | .fraction _ => readTerm ratType e.appArg!
  | .decimal mantissa down exponent => readAs type e (if down then `decimal_down else `decimal_up) [mantissa, exponent]
  | .neg a =>
    let x ← readTerm type a
    return ⟨-x.poly, node `neg #[x.term], ← embedded `Is.neg type #[a, x.term, x.proof]⟩
  | _ =>
    if let some a := e.app1? ``Nat.succ then readTerm type (mkNatAdd a (mkNatLit 1))
    else if e.isAppOfArity (preludeName `Abs.abs) 3 then
      let a : Builder := e.appArg!
      readTerm type (← max a (-a) type)
    else if let some other ← rounding? e then readTerm type other
    else if let some body ← unfold? e then readTerm type body
    else newVariable type e

end
end ReiChecker.Strategy.Nonlinear
