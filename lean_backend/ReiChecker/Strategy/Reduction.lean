import Lean.Meta.Tactic.Simp
import ReiChecker.Strategy.Basic

/-!
Deciding a claim by an equivalent one. A field's *reduction* works out its own terms, such as derivatives or
determinants, and leaves a claim about numbers, which the usual strategies prove or refute.
-/

namespace ReiChecker.Strategy
open Lean Meta Elab Algebra

def firstRuling (strategies : List Strategy) (claim : Expr) : AttemptM Found :=
  strategies.firstM fun strategy => within strategy.name strategy.steps (strategy.run claim)

/-- The proof that `settle` finds of a closed `goal`. -/
def proofBy (settle : Expr → AttemptM Found) (goal : Expr) : AttemptM Expr := do
  let { proof := { aim := .claim, term, .. }, .. } ← withClaim goal (settle goal) | failure
  mkExpectedTypeHint term goal

/-- Settles `plainer` in the claim's place. `back` leads from it, or from its negation, to the claim's. -/
def settleInstead (plainer : Expr) (settle : Expr → AttemptM Found) (back : (holds : Bool) → Expr) : AttemptM Found := do
  let { proof := { aim, term, .. }, detail, .. } ← withClaim plainer (settle plainer)
  let universes := (← read).statement.levelParams
  let back := match aim with
    | .claim => back true
    | .negation levels => (back false).instantiateLevelParams universes levels
  return { ← submit aim (.app back term) with detail }

/-- Settles what `step` makes of the claim, if it changes it. -/
def settleRewritten (claim : Expr) (step : Simp.Result) (settle : Expr → AttemptM Found) : AttemptM Found := do
  let plainer ← instantiateMVars step.expr
  guard (plainer != claim)
  let same ← instantiateMVars (← step.getProof)
  settleInstead plainer settle fun holds =>
    mkApp3 (mkConst (if holds then ``Eq.mpr_prop else ``Eq.mpr_not)) claim plainer same

/-- A proof of `goal` from the local hypotheses that bear on its variables, by a method for closed claims. -/
def proveClosed (settle : Expr → AttemptM Found) (goal : Expr) : AttemptM Expr := attempt do
  let goal ← instantiateMVars goal
  let locals ← (← getLCtx).getFVars.mapM fun x => return (x, ← instantiateMVars (← inferType x))
  let mut used := collectFVars {} goal
  for _ in [0:3] do
    for (x, type) in locals do
      if used.fvarSet.contains x.fvarId! || (← pure (type.hasAnyFVar used.fvarSet.contains) <&&> isProp type) then
        used := collectFVars (used.add x.fvarId!) type
  let kept := (← used.addDependencies).fvarSet
  let binders := (locals.map (·.1)).filter (kept.contains ·.fvarId!)
  let closed ← instantiateMVars (← mkForallFVars binders goal)
  return mkAppN (← withLCtx {} {} (proofBy settle closed)) binders

/-- Proves a proposition from the hypotheses in scope. Each fails if it is false or out of reach. -/
structure SideProver where
  /-- By the strategies that give up within milliseconds. -/
  briefly : Expr → AttemptM Expr
  fully : Expr → AttemptM Expr

structure Reduction where
  name : String
  /-- It runs only on a claim that names one of these. -/
  vocabulary : List Name
  /-- A proposition that equals the claim. It fails, or changes nothing, where it does not apply. -/
  run : SideProver → (claim : Expr) → AttemptM Simp.Result
  /--
  For a field with ways of its own to settle a claim, or to explain a verdict. `reduced` settles the claim by `run`,
  and what that leaves by its argument.
  -/
  around : SideProver → (settle : Expr → AttemptM Found) → (reduced : (Expr → AttemptM Found) → AttemptM Found) →
    (claim : Expr) → AttemptM Found := fun _ settle reduced _ => reduced settle

def mentionsAny (names : NameSet) (e : Expr) : Bool := (e.find? fun part => part.constName?.any names.contains).isSome

def Reduction.fits (reduction : Reduction) (claim : Expr) : Bool := mentionsAny (.ofList reduction.vocabulary) claim

/-- The strategy that reduces the claim, and hands the result to `settle`. -/
def Reduction.thenSettle (reduction : Reduction) (side : SideProver) (settle : Expr → AttemptM Found) : Strategy where
  name := reduction.name
  steps := 100000
  run claim := do
    guard (← hasLemmas)
    reduction.around side settle (claim := claim) fun settle => do
      settleRewritten claim (← within reduction.name 20000 (reduction.run side claim)) settle

/-- A step of `rewriteInScope`: a proof that the term equals another. It fails where it has nothing to say. -/
abbrev Rewrite := Expr → AttemptM Simp.Result

/--
Rewrites each part of `e`, with the variables that bind it and the hypotheses before `→` and `∧` in scope. `whole` sees
a term before its parts, and what it makes is final. `after` sees it after them, and what it makes is rewritten again.
`rules` are theorems to rewrite by, before `after`.
-/
def rewriteInScope (e : Expr) (after : Rewrite) (whole : Rewrite := fun _ => failure) (rules : SimpTheorems := {}) :
    AttemptM Simp.Result := do
  let (search, context, state) := (← read, ← readThe Term.Context, ← getThe Term.State)
  let config ← readThe Meta.Context
  let lifted (rewrite : Rewrite) (step : Simp.Result → Simp.Step) : Simp.Simproc := fun part => do
    -- Simp narrows what unification may unfold, and strategies count on the usual.
    let usual (inner : Meta.Context) := { config with lctx := inner.lctx, localInstances := inner.localInstances }
    let result? ← withTheReader Meta.Context usual (((rewrite part).run.run search).run' context state : MetaM _)
    return (result?.filter (·.expr != part)).elim .continue step
  let conjunction ← mkSimpCongrTheorem (lemmaName `and_in_scope) 1000
  let congruences := addSimpCongrTheoremEntry {} conjunction
  let simp ← Simp.mkContext { contextual := true, memoize := false, dsimp := false } #[] congruences
  -- Not `Simp.rewritePost`, which would also rewrite by the hypotheses.
  let byRules : Simp.Simproc := fun part =>
    return (← Simp.rewrite? part rules.post rules.erased "rules" false).elim .continue .visit
  let methods : Simp.Methods := { pre := lifted whole .done, post := byRules >> lifted after .visit }
  return (← Simp.main e simp (methods := methods)).1

end ReiChecker.Strategy
