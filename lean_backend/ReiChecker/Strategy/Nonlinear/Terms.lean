import ReiChecker.Strategy.Algebra.Polynomial
import ReiChecker.Strategy.Closed
import ReiChecker.Strategy.Nonlinear.Fact

/-!
Reads terms over ℕ, ℤ, ℚ and ℝ as polynomials in one field. What is not a polynomial becomes a
variable, and if we know what it means, that is noted as a further hypothesis.
-/

namespace ReiChecker.Strategy.Nonlinear
open Lean Meta Algebra

def realType : Expr := mkConst (preludeName `Real)
def ratType : Expr := mkConst ``Rat

structure Hypothesis where
  statement : Expr
  proof : Expr
  deriving Inhabited

/-- A constant at the arguments that are not instances, with its type. Nothing is checked. -/
partial def specialize (name : Name) (arguments : List Expr) : MetaM Hypothesis := do
  let info ← getConstInfo name
  let levels := info.levelParams.map fun _ => Level.zero
  go (info.instantiateTypeLevelParams levels) (mkConst name levels) arguments
where
  go (type proof : Expr) (arguments : List Expr) : MetaM Hypothesis := do
    match type, arguments with
    | .forallE _ wanted rest .instImplicit, _ =>
      let found ← synthInstance wanted
      go (rest.instantiate1 found) (.app proof found) arguments
    | .forallE _ _ rest _, a :: others => go (rest.instantiateBetaRevRange 0 1 #[a]) (.app proof a) others
    | _, _ => return ⟨type, proof⟩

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
  meanings : Array Hypothesis := #[]
  readings : ExprMap Reading := {}
  /-- Each lemma at the embedding of a type. -/
  lemmas : Std.HashMap (Name × Expr) Expr := {}

abbrev TermsM := StateRefT Vocabulary MetaM

/-- The map from a number type into the field. -/
def embedding (field type : Expr) : MetaM Expr := do
  if type == field then return .lam `x type (.bvar 0) .default
  if type == ratType then return mkConst (preludeName `Rat.cast)
  return (← specialize (if type.isConstOf ``Nat then ``Nat.cast else ``Int.cast) [field]).proof

private def embeds (field type : Expr) : MetaM Expr := do
  if type == field then return byLemma `Embeds.self #[]
  unless type == ratType do return byLemma (if type.isConstOf ``Nat then `Embeds.nat else `Embeds.int) #[]
  let laws := [`cast_add, `cast_mul, `cast_ofNat, `cast_le].map (mkConst <| preludeName <| `Rat ++ ·)
  return (← specialize (lemmaName `Embeds.mk) ([scene, type, ← embedding field type] ++ laws)).proof

/-- A lemma whose first arguments say how `type` embeds in the field. -/
def embedded (name : Name) (type : Expr) (arguments : Array Expr) : TermsM Expr := do
  if let some known := (← get).lemmas[(name, type)]? then return mkAppN known arguments
  let field := (← get).field
  let lemma ← specialize (lemmaName name) [scene, type, ← embedding field type, ← embeds field type]
  modify fun state => { state with lemmas := state.lemmas.insert (name, type) lemma.proof }
  return mkAppN lemma.proof arguments

/-- The body of one of the context's definitions that is not recursive. -/
def unfold? (e : Expr) : TermsM (Option Expr) := do
  let some name := e.getAppFn.constName? | return none
  unless (← get).unfoldable.contains name && !(← isRecursiveDefinition name) do return none
  delta? e

/-- A lemma that says what `e` means. The last arguments of most are `e`, and that it is itself. -/
def meaning? (type e : Expr) : MetaM (Option Hypothesis) := do
  let defined (name : Name) (arguments : List Expr) : MetaM (Option Hypothesis) :=
    specialize (lemmaName name) (arguments ++ [e, mkApp2 (mkConst ``Eq.refl [1]) type e])
  let own (name : Name) := type.constName! ++ name
  match_expr e with
  | Inv.inv _ _ a => defined `inv_meaning [type, a]
  | Max.max _ _ a b => defined `max_meaning [type, a, b]
  | Min.min _ _ a b => defined `min_meaning [type, a, b]
  | ite _ p decision a b => defined `ite_meaning [p, type, decision, a, b]
  | HSub.hSub _ _ _ _ a b => defined (own `sub_meaning) [a, b]
  | HDiv.hDiv _ _ _ _ a b => defined (own `div_meaning) [a, b]
  | HMod.hMod _ _ _ _ a b => if isField type then pure none else defined (own `mod_meaning) [a, b]
  | Int.natAbs a => defined `Nat.natAbs_meaning [a]
  | HPow.hPow _ exponentType _ _ a n =>
    unless exponentType.isConstOf ``Nat do return none
    if type.isConstOf ``Nat then defined `Nat.pow_meaning [a, n] else defined `pow_meaning [type, a, n]
  | _ => pure none

/-- Lemmas about a function, that take its last argument. Those not in the prelude are skipped. -/
private def knownFacts : List (Name × List Name) := [
  (``Rat.floor, [certificateName `floor_bounds]),
  (``Rat.ceil, [certificateName `ceil_bounds]),
  (``Int.toNat, [lemmaName `Nat.toNat_meaning]),
  (``Nat.sqrt, [lemmaName `Nat.sqrt_meaning]),
  (preludeName `Nat.factorial, [preludeName `Nat.factorial_pos]),
  (preludeName `Int.floor, [certificateName `Real.floor_bounds]),
  (preludeName `Int.ceil, [certificateName `Real.ceil_bounds]),
  (preludeName `Real.exp, [`Real.exp_pos, `Real.add_one_le_exp, `Real.add_one_lt_exp].map preludeName),
  (preludeName `Real.sqrt, [lemmaName `sqrt_meaning])]

private def factsAbout (e : Expr) : MetaM (Array Hypothesis) := do
  let some lemmas := e.getAppFn.constName?.bind (List.lookup · knownFacts) | return #[]
  let env ← getEnv
  (lemmas.filter env.contains).toArray.mapM (specialize · [e.appArg!])

def mostVariables : Nat := 40

private def newVariable (type e : Expr) : TermsM Reading := do
  let index := (← get).variables.size
  if index ≥ mostVariables then throwError "too many variables"
  let (term, proof) := (node `var #[mkRawNatLit index], byLemma `Is.atom #[mkRawNatLit index])
  let splitter := if type.isConstOf ``Nat then `Holds.nat_split else `Holds.int_split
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
  let is (name : Name) := e.isAppOfArity (preludeName name) 3
  if is `Nat.floor || is `Nat.ceil then return ← delta? e
  unless (is `Int.floor || is `Int.ceil) && e.getArg! 0 == ratType do return none
  return some (.app (mkConst (if is `Int.floor then ``Rat.floor else ``Rat.ceil)) e.appArg!)

def boundedProduct (p q : Poly) : MetaM Poly := do
  Core.checkSystem "multiplying out"
  if p.degree + q.degree > Poly.mostDegree || p.size * q.size > 50000 then throwError "too large"
  return p * q

mutual

partial def readTerm (type e : Expr) : TermsM Reading := do
  let e := e.consumeMData.headBeta
  if let some known := (← get).readings[key e]? then return known
  let reading ← withIncRecDepth (readNew type e)
  modify fun state => { state with readings := state.readings.insert (key e) reading }
  return reading

/-- Reads the right side of an equation from the lemmas in place of `e`. -/
partial def readAs (type e : Expr) (lemma : Name) (arguments : List Expr) : TermsM Reading := do
  let ⟨equation, same⟩ ← specialize (lemmaName lemma) (type :: arguments)
  let other ← readTerm type equation.appArg!
  return { other with proof := ← embedded `Is.rewrite type #[e, equation.appArg!, other.term, same, other.proof] }

partial def readPower (type e base exponentType exponent : Expr) : TermsM Reading := do
  let known (n : Expr) : Option Int := n.rawNatLit?.map .ofNat <|> (Closed.value n).toOption.map (·.num)
  if exponentType.isConstOf ``Int && isField type then
    let some k := known exponent | return ← newVariable type e
    return ← readAs type e (if k < 0 then `zpow_neg else `zpow_natCast) [base, mkNatLit k.natAbs]
  unless exponentType.isConstOf ``Nat do return ← newVariable type e
  let some (.ofNat k) := known exponent | match_expr exponent with
    | HAdd.hAdd _ _ _ _ m n => readAs type e `pow_add [base, m, n]
    | HMul.hMul _ _ _ _ m n =>
      if (known n).isSome then readAs type e `pow_mul [base, m, n]
      else if (known m).isSome then readAs type e `pow_mul_left [base, m, n]
      else newVariable type e
    | _ => newVariable type e
  let x ← readTerm type base
  if k * x.poly.degree > Poly.mostDegree || k > 2000 then return ← newVariable type e
  let poly ← k.foldM (fun _ _ power => boundedProduct power x.poly) 1
  return ⟨poly, node `pow #[x.term, mkRawNatLit k], ← embedded `Is.pow type #[base, x.term, x.proof, mkRawNatLit k]⟩

partial def readNew (type e : Expr) : TermsM Reading := do
  let binary (name : Name) (a b : Expr) (combine : Poly → Poly → MetaM Poly) : TermsM Reading := do
    let (x, y) := (← readTerm type a, ← readTerm type b)
    let proof ← embedded (`Is ++ name) type #[a, b, x.term, y.term, x.proof, y.proof]
    return ⟨← combine x.poly y.poly, node name #[x.term, y.term], proof⟩
  let cast (name source : Name) (a : Expr) : TermsM Reading := do
    let x ← readTerm (mkConst source) a
    return { x with proof := ← embedded name type #[x.term, a, x.proof] }
  let truncated : TermsM Reading := do
    let .ok value := Closed.value e | newVariable type e
    readTerm type (if type.isConstOf ``Nat then mkNatLit value.num.natAbs else toExpr value.num)
  if let some n := e.rawNatLit? <|> e.nat? then
    return ⟨.term n, node `num #[intLiteral n], ← embedded `Is.numeral type #[mkRawNatLit n]⟩
  match_expr e with
  | HAdd.hAdd _ _ _ _ a b => binary `add a b (pure <| · + ·)
  | HMul.hMul _ _ _ _ a b => binary `mul a b boundedProduct
  | HSub.hSub _ _ _ _ a b => if type.isConstOf ``Nat then truncated else binary `sub a b (pure <| · - ·)
  | HDiv.hDiv _ _ _ _ a b => if isField type then readAs type e `div_eq [a, b] else truncated
  | HMod.hMod _ _ _ _ _ _ => truncated
  | HPow.hPow _ exponentType _ _ a n => readPower type e a exponentType n
  | Nat.succ a => readTerm type (mkNatAdd a (mkNatLit 1))
  | Nat.cast _ _ a => cast `Is.natCast ``Nat a
  | Int.cast _ _ a => cast `Is.intCast ``Int a
  | OfScientific.ofScientific _ _ mantissa down exponent =>
    readAs type e (if down.isConstOf ``true then `decimal_down else `decimal_up) [mantissa, exponent]
  | Neg.neg _ _ a =>
    let x ← readTerm type a
    return ⟨-x.poly, node `neg #[x.term], ← embedded `Is.neg type #[a, x.term, x.proof]⟩
  | _ =>
    if e.isAppOfArity (preludeName `Rat.cast) 1 then readTerm ratType e.appArg!
    else if e.isAppOfArity (preludeName `Abs.abs) 3 then
      let opposite := (← specialize ``Neg.neg [type, e.appArg!]).proof
      readTerm type (← specialize ``Max.max [type, e.appArg!, opposite]).proof
    else if let some other ← rounding? e then readTerm type other
    else if let some body ← unfold? e then readTerm type body
    else newVariable type e

end
end ReiChecker.Strategy.Nonlinear
