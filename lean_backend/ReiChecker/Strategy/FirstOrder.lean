import ReiChecker.Algebra.Eval.Shape
import ReiChecker.Strategy.Finish
import ReiChecker.Strategy.Goal

/-!
First-order logic by Herbrand's method. Each quantified formula is treated as an atom, and tied to
its instances at the terms seen so far, or to a witness of its own. `grind` refutes what results.
-/

namespace ReiChecker.Strategy.Herbrand
open Lean Meta Algebra Eval

private structure Expansion where
  /-- Proofs of what is known. -/
  facts : Array Expr := #[]
  seen : Array Assertion := #[]
  /-- Formulas that say something of every term, if they have this truth value. -/
  universal : Array Assertion := #[]
  witnesses : Array Expr := #[]
  /-- Types that are assumed to be empty, each with the proof that it has no member. -/
  empty : Array (Expr × Expr) := #[]

private abbrev ExpandM := StateRefT Expansion MetaM

/-- The domain and the predicate of a quantifier. -/
private def quantifier? (e : Expr) : MetaM (Option (Expr × Expr)) := do
  if let some parts := e.app2? ``Exists then return parts
  let .forallE name type body _ := e | return none
  return if ← isProp type then none else some (type, .lam name type body .default)

private def implication (assertion : Assertion) (conclude : Expr → MetaM Expr) : MetaM Expr :=
  withLocalDeclD `h assertion.statement fun h => do mkLambdaFVars #[h] (← conclude h)

mutual

/-- Notes the quantifiers that matter if `e` has this truth value. -/
private partial def scan (e : Expr) (holds : Bool) : ExpandM Unit := do
  let e := e.cleanupAnnotations
  let some (type, predicate) ← quantifier? e | do
    if e.isArrow then scan e.bindingDomain! !holds; return ← scan e.bindingBody! holds
    match_expr e with
    | Not a => scan a !holds
    | And a b => scan a holds; scan b holds
    | Or a b => scan a holds; scan b holds
    | Iff a b => for part in [a, b] do scan part true; scan part false
    | _ => pure ()
  let assertion : Assertion := ⟨e, holds⟩
  if (← get).seen.contains assertion then return
  modify fun s => { s with seen := s.seen.push assertion }
  if holds == e.isForall then return ← modify fun s => { s with universal := s.universal.push assertion }
  let existence (h : Expr) : MetaM Expr := do
    if holds then return h
    mkAppM ``Iff.mp #[← mkAppOptM ``Classical.not_forall #[type, predicate], h]
  if let some (_, vacuous) := (← get).empty.find? (·.1 == type) then
    return ← learn <| ← implication assertion fun h => do
      return vacuous.app (← mkAppM ``Nonempty.intro #[← mkAppM ``Classical.choose #[← existence h]])
  let wanted ← if holds then pure predicate
    else withLocalDeclD `x type fun x => mkLambdaFVars #[x] (mkNot (predicate.beta #[x]))
  let some witness ← (observing? (mkAppOptM ``Classical.epsilon #[type, none, wanted]) : MetaM _) | return
  modify fun s => { s with witnesses := s.witnesses.push witness }
  let proof ← implication assertion fun h => do
    mkExpectedTypeHint (← mkAppOptM ``Classical.epsilon_spec #[type, wanted, ← existence h])
      (wanted.beta #[witness])
  learn proof

/-- Adds a proof of an implication from a formula that has been scanned. -/
private partial def learn (proof : Expr) : ExpandM Unit := do
  modify fun s => { s with facts := s.facts.push proof }
  scan (← Core.betaReduce (← typeOf proof)).bindingBody! true

end

/-- The terms of a formula, outside quantifiers and witnesses. -/
private partial def termsIn (e : Expr) : StateRefT (Array Expr) MetaM Unit := do
  if (← get).contains e || (← quantifier? e).isSome then return
  if e.isArrow then termsIn e.bindingDomain!; return ← termsIn e.bindingBody!
  if e.hasLooseBVars || e.isRawNatLit || (← isProof e) || (← isType e <&&> not <$> isProp e) then return
  unless e.isAppOfArity ``Classical.epsilon 3 do e.getAppArgs.forM termsIn
  unless ← isProp e do modify (·.push e)

/-- Terms worth trying that no formula need contain: next numbers, and Cantor's diagonal. -/
private def invented (type : Expr) (terms : Array (Expr × Expr)) : MetaM (Array Expr) := do
  if type.isProp then return #[mkConst ``True, mkConst ``False]
  if type.isConstOf ``Bool then return #[toExpr true, toExpr false]
  let other (value : Expr) : MetaM Expr := do
    let type ← typeOf value
    if type.isProp then return mkNot value
    if type.isConstOf ``Bool then mkAppM ``not #[value] else mkAdd value (← mkNumeral type 1)
  if type.isArrow then
    return ← terms.filterMapM fun (f, _) => observing? <| withLocalDeclD `x type.bindingDomain! fun x => do
      let diagonal ← mkLambdaFVars #[x] (← other (← mkAppM' f #[x, x]))
      guard ((← typeOf diagonal) == type)
      return diagonal
  let some zero ← observing? (mkNumeral type 0) | return #[]
  let plain := terms.filter fun (term, its) =>
    its == type && (term.isFVar || term.isAppOf ``Classical.epsilon)
  return #[zero] ++ (← (plain.extract 0 2).mapM (other ·.1))

/-- Proofs of the instances of `proof`, over all of its adjacent quantifiers. -/
private partial def instancesOf (pool : Expr → MetaM (Array Expr)) (proof : Expr) :
    MetaM (Array Expr) := do
  let type ← Core.betaReduce (← typeOf proof)
  if let some (domain, predicate) := type.not?.bind (·.app2? ``Exists) then
    return ← instancesOf pool (← mkAppM ``Iff.mp #[← mkAppOptM ``not_exists #[domain, predicate], proof])
  let some (domain, _) ← if type.isForall then quantifier? type else pure none | return #[proof]
  (← pool domain).flatMapM fun term => instancesOf pool (proof.app term)

private def mostInstances : Nat := 100

/-- Instantiates each universal formula at as many of the earliest terms as its share allows. -/
private def round (invent : Bool) : ExpandM Unit := do
  let { facts, universal, .. } ← get
  let statements ← facts.mapM fun fact => do Core.betaReduce (← typeOf fact)
  let (_, terms) ← ((← getLocalHyps) ++ statements).forM termsIn |>.run #[]
  let terms ← terms.mapM fun term => return (term, ← typeOf term)
  let pool (width : Nat) (type : Expr) : MetaM (Array Expr) := do
    let present := (terms.filter (·.2 == type)).map (·.1)
    let extra ← if invent || present.isEmpty || type.isArrow then invented type terms else pure #[]
    let all := present ++ extra.filter (!present.contains ·)
    unless all.isEmpty do return all.extract 0 width
    return (← observing? (mkAppOptM ``Classical.ofNonempty #[type, none])).toArray
  for assertion in universal do
    let depth := assertion.proposition.getNumHeadForalls
    let proofs ← withLocalDeclD `h assertion.statement fun h => do
      let width := if depth ≤ 1 then 8 else if depth == 2 then 6 else 4
      let instances ← instancesOf (pool width) h
      (instances.extract 0 mostInstances).mapM (mkLambdaFVars #[h] ·)
    for proof in proofs do
      unless (← get).facts.contains proof || (← get).facts.size > 2 * mostInstances do learn proof

/-- A proof of `False` from the facts, with each quantified formula and witness made a variable. -/
private def contradiction (expansion : Expansion) : AttemptM Expr := do
  let hidden := (expansion.seen.map (·.proposition) ++ expansion.witnesses).toList.eraseDups.toArray
  let statements ← expansion.facts.mapM fun fact => do Core.betaReduce (← typeOf fact)
  let declarations ← hidden.mapM fun e => return (`hidden, ← typeOf e)
  let goal ← withLocalDeclsDND declarations fun variables => do
    let hide (e : Expr) := e.replace fun part => (hidden.idxOf? part).map (variables[·]!)
    mkForallFVars variables (← mkArrowN (statements.map hide) (mkConst ``False))
  let proof ← proveWith goal fun goal => do
    let goal ← goal.tryClearMany
      (← (← getPropHyps).filterM fun h => return !(← h.getType).isAppOf ``Nonempty)
    byGrind (← goal.intros).2
  return mkAppN proof (hidden ++ expansion.facts)

/-- Splits on whether each type variable without a known member has one. -/
private partial def refute (types : List Expr) (empty : Array (Expr × Expr)) : AttemptM Expr := do
  if let type :: rest := types then
    let inhabited ← mkAppM ``Nonempty #[type]
    let yes ← withLocalDecl `member .instImplicit inhabited fun h => do
      mkLambdaFVars #[h] (← refute rest empty)
    if let some x ← (← getLocalHyps).findM? fun x => return (← typeOf x) == type then
      return yes.app (← mkAppM ``Nonempty.intro #[x])
    let no ← withLocalDeclD `h (mkNot inhabited) fun h => do
      mkLambdaFVars #[h] (← refute rest (empty.push (type, h)))
    return no.app yes
  let facts := (← getPropHyps).map Expr.fvar
  let start : ExpandM Unit := facts.forM fun fact => do scan (← typeOf fact) true
  let mut expansion := (← start.run { facts := facts, empty }).2
  for i in [0:4] do
    let known := expansion.facts.size
    expansion := (← (round (i > 0)).run expansion).2
    if i == 0 || expansion.facts.size > known then
      if let some proof ← optional (contradiction expansion) then return proof
  failure

private def restate (e : Expr) : MetaM Simp.Result := do
  let e ← Meta.transform e (pre := fun e => do
    unless e.getAppFn.isConst && (← isProp e) do return .continue
    return (← unfoldPredicate? e).elim .continue .visit)
  let rules ← rulesFrom
    #[``not_exists, ``funext_iff, ``Function.comp_apply, ``id_eq, ``ne_eq, ``eq_iff_iff]
  return (← Meta.simp e (← Simp.mkContext {} #[rules] (← getSimpCongrTheorems))).1

end Herbrand

open Lean Meta Algebra in
def byHerbrand (goal : MVarId) : AttemptM Unit := attempt do
  let some goal ← rewriteAll goal Herbrand.restate | return
  let some goal ← deny (← goal.intros).2 true | return
  goal.withContext do
    let types ← (← getLocalHyps).filterM fun x => return (← typeOf x).isSort && !(← typeOf x).isProp
    goal.assign (← Herbrand.refute types.toList #[])

end ReiChecker.Strategy
