import Lean.Data.RArray
import ReiChecker.Strategy.Nonlinear.Terms

/-!
Reads hypotheses as a formula over signs. A witness is named for each existential. A universal is
used at one given term. Whatever else is not arithmetic is dropped, which can only lose a proof.
-/

namespace ReiChecker.Strategy.Nonlinear
open Lean Meta Algebra

structure Binder where
  name : Name
  type : Expr
  /-- A function from `type` to propositions. -/
  body : Expr
  /-- The witnesses named before it, with their types. -/
  scope : List (Expr × Expr) := []
  deriving Inhabited

/-- Reading the same hypotheses again gives the same names, so that terms can mention them. -/
def witness (index : Nat) : Expr := .fvar ⟨.num `witness index⟩
private def witnessed (index : Nat) : Expr := .fvar ⟨.num `witnessed index⟩

structure Quantifiers where
  /-- The terms for the universals still to come. -/
  instances : List Expr
  witnesses : Array Binder := #[]
  /-- The universals over numbers for which there was no term. -/
  unused : Array Binder := #[]
  cases : Nat := 0

private abbrev ReadM := StateRefT Quantifiers TermsM

private def comparison (lemma : Law) (sign : Sign) (type a b proof : Expr) : TermsM Formula := do
  let (x, y) := (← readTerm type a, ← readTerm type b)
  let mut arguments := #[a, b, x.term, y.term, x.proof, y.proof]
  if sign == .nonzero then
    arguments := arguments.push (← synthInstance (← specialize ``Std.IsLinearOrder [type]).proof)
  let proof ← embedded lemma type (arguments.push proof)
  return { facts := #[⟨sign, y.poly - x.poly, node `sub #[y.term, x.term], proof⟩] }

/-- A witness may be a predicate, and is in no context that would give its type. -/
private def mayBePremise (type : Expr) : MetaM LBool := do
  let head := type.getForallBody.getAppFn
  if head.isFVar && !(← getLCtx).containsFVar head then return .true
  isPropQuick type

/-- The same proposition by definition, in fewer kinds of connective. -/
private def restated? (p : Expr) : TermsM (Option Expr) := do
  match_expr p with
  | GE.ge type order a b => return mkApp4 (mkConst ``LE.le p.getAppFn.constLevels!) type order b a
  | GT.gt type order a b => return mkApp4 (mkConst ``LT.lt p.getAppFn.constLevels!) type order b a
  | Ne _ _ _ => delta? p
  | False => return none
  | _ =>
    if let .forallE _ premise (.const ``False _) _ := p then
      if (← mayBePremise premise) == .true then return mkNot premise
    if p.isAppOfArity (preludeName `ExistsUnique) 2 then delta? p else unfold? p

mutual

private partial def readBy (law : Law) (arguments : List Expr) : ReadM Formula := do
  read (← specialize law.name arguments)

private partial def readCase (statement : Expr) : ReadM Case := do
  let hypothesis := Expr.fvar ⟨.num `case (← get).cases⟩
  modify fun state => { state with cases := state.cases + 1 }
  return ⟨statement, hypothesis, ← read ⟨statement, hypothesis⟩⟩

private partial def readForall (name : Name) (type body proof : Expr) : ReadM Formula := do
  if (← mayBePremise type) != .false then
    return ← if body.hasLooseBVars then pure {} else readBy `implies [type, body, proof]
  unless isNumberType type do return {}
  match (← get).instances with
  | term :: instances =>
    modify ({ · with instances })
    read ⟨body.instantiate1 term, .app proof term⟩
  | [] =>
    let scope := (← get).witnesses.toList.mapIdx fun i earlier => (witness i, earlier.type)
    let binder := { name, type, body := .lam name type body .default, scope }
    modify fun state => { state with unused := state.unused.push binder }
    return {}

private partial def readExists (type body proof : Expr) : ReadM Formula := do
  if type.hasFVar || (← isProp type) || (← getLevel type) != 1 then return {}
  if (← synthInstance? (.app (mkConst ``Inhabited [1]) type)).isNone then return {}
  let index := (← get).witnesses.size
  let name := if body.isLambda then body.bindingName! else `x
  modify fun state => { state with witnesses := state.witnesses.push { name, type, body } }
  read ⟨body.beta #[witness index], .app (witnessed index) proof⟩

private partial def readNot (p proof : Expr) : ReadM Formula := do
  let p := p.consumeMData.headBeta
  if let some q ← restated? p then return ← readNot q proof
  if let .forallE name type body _ := p then
    if (← mayBePremise type) == .false then
      let lemma ← specialize (nonlinearLemma `not_forall) [type, .lam name type body .default, proof]
      return ← readExists type (.lam name type (mkNot body) .default) lemma.proof
    return ← if body.hasLooseBVars then pure {} else readBy `not_implies [type, body, proof]
  match_expr p with
  | Not q => readBy `not_not [q, proof]
  | And q r => readBy `not_and [q, r, proof]
  | Or q r => readBy `not_or [q, r, proof]
  | Iff q r => readBy `not_iff [q, r, proof]
  | Exists type body =>
    unless isNumberType type && body.isLambda do return {}
    let lemma ← specialize (nonlinearLemma `not_exists) [type, body, proof]
    readForall body.bindingName! type (mkNot body.bindingBody!) lemma.proof
  | LT.lt type _ a b => if isNumberType type then readBy `not_lt [type, a, b, proof] else pure {}
  | LE.le type _ a b =>
    if isField type then comparison `Holds.of_not_le .pos type b a proof
    else if isNumberType type then readBy (if isNatural type then `Nat.not_le else `Int.not_le) [a, b, proof] else pure {}
  | Eq type a b =>
    if isField type then comparison `Holds.of_ne .nonzero type a b proof
    else if isNumberType type then readBy (if isNatural type then `Nat.ne else `Int.ne) [a, b, proof] else pure {}
  | _ => return {}

private partial def read (hypothesis : Algebra.Fact) : ReadM Formula := withIncRecDepth do
  let ⟨p, proof⟩ := hypothesis
  let p := p.consumeMData.headBeta
  if let some q ← restated? p then return ← read ⟨q, proof⟩
  if let .forallE name type body _ := p then return ← readForall name type body proof
  match_expr p with
  | Not q => readNot q proof
  | And q r =>
    return (← read ⟨q, mkApp3 (mkConst ``And.left) q r proof⟩) ++
      (← read ⟨r, mkApp3 (mkConst ``And.right) q r proof⟩)
  | Or q r =>
    let (left, right) := (← readCase q, ← readCase r)
    return if left.formula.isTrivial || right.formula.isTrivial then {} else { choices := [⟨proof, left, right⟩] }
  | False =>
    let fact := { Fact.any 0 with sign := .pos }
    return { facts := #[{ fact with proof := mkApp2 (mkConst ``False.elim [0]) fact.statement proof }] }
  | Iff q r => readBy `iff [q, r, proof]
  | Exists type body => readExists type body proof
  | LT.lt type _ a b => if isNumberType type then readBy `lt [type, a, b, proof] else pure {}
  | LE.le type _ a b => if isNumberType type then comparison `Holds.of_le .nonneg type a b proof else pure {}
  | Eq type a b => if isNumberType type then comparison `Holds.of_eq .zero type a b proof else pure {}
  | _ => return {}

end

/-- Reading a meaning may bring new variables, with meanings of their own. Inner ones come first. -/
private partial def readMeanings : ReadM Formula := do
  let meanings ← modifyGetThe Vocabulary fun state => (state.meanings, { state with meanings := #[] })
  if meanings.isEmpty then return {}
  let outer ← meanings.foldlM (fun formula meaning => return formula ++ (← read meaning)) {}
  return (← readMeanings) ++ outer

structure Problem extends Quantifiers where
  formula : Formula
  field : Expr
  variables : Array Variable

/-- For two or three integers: of each two, one is at least 1 above the other, or they are equal. -/
private def readOrder : ReadM Formula := do
  let integers := (← getThe Vocabulary).variables.filter (isIntegral ·.type)
  let mut formula : Formula := {}
  for a in integers, i in 0...(if integers.size ≤ 3 then integers.size else 0) do
    for b in (integers.extract 0 i).filter (·.type == a.type) do
      let cases := if isNatural a.type then ``Nat.lt_trichotomy else ``Int.lt_trichotomy
      formula := formula ++ (← read (← specialize cases [a.atom, b.atom]))
  return formula

def Problem.read (hypotheses : Array Algebra.Fact) (instances : List Expr := []) (ordered := false) :
    SearchM Problem := do
  let unfoldable ← contextDefinitions
  let env ← getEnv
  let real := hypotheses.any (mentionsReals ·.statement) ||
    unfoldable.any fun name => (env.find? name >>= (·.value?)).any mentionsReals
  let field := if real then realType else ratType
  let all : ReadM Formula := do
    let stated ← hypotheses.foldlM (fun formula h => return formula ++ (← Nonlinear.read h)) {}
    let meanings ← readMeanings
    return stated ++ meanings ++ (← if ordered then readOrder else pure {})
  let ((formula, quantifiers), { variables, .. }) ← (all.run { instances }).run { field, unfoldable }
  return { quantifiers with formula, field, variables }

/-- Turns a refutation of the formula into a proof of `False` from the hypotheses. -/
def Problem.close (problem : Problem) (refutation : Expr) : MetaM Expr := do
  let { field, variables, witnesses, .. } := problem
  let values ← variables.mapM fun v => return (← embedding field v.type).beta #[v.atom]
  let values := values.push (← mkNumeral field 0)
  let array ← (RArray.ofArray values (by simp [values])).toExpr field id
  let proof := refutation.replaceFVar scene (← specialize (nonlinearLemma `Scene.mk) [field, array]).proof
  witnesses.zipIdx.foldrM (init := proof) fun ({ name, type, body, .. }, i) proof => do
    let exists_ := mkApp2 (mkConst ``Exists [1]) type body
    let property := Expr.forallE `h exists_ (.app body (.bvar 1)) .default
    let function := Expr.lam name type (.lam `h property (proof.abstract #[witness i, witnessed i]) .default) .default
    return (← specialize (nonlinearLemma `name_witness) [type, body, function]).proof

end ReiChecker.Strategy.Nonlinear
