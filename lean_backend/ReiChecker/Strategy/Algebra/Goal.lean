import ReiChecker.Strategy.Basic

/-! Small steps on a goal with hypotheses. -/

namespace ReiChecker.Strategy.Algebra
open Lean Meta Elab

/-- A name in the prelude. Strategies do not import it, so that they build in parallel with it. -/
def preludeName (name : Name) : Name := `ReiChecker.Prelude ++ name

def certificateName (name : Name) : Name := `ReiChecker.Certificate ++ name

/-- Runs `action` on the budget in force. An error is a failure; a failure undoes what it did. -/
def attempt {α} (action : AttemptM α) : AttemptM α := .mk do
  let saved ← Term.saveState
  let result ← try action.run catch _ => pure none
  if result.isNone then saved.restore
  return result

/-- A budget inside a budget: it does not start once the outer one is spent. -/
def spending {α} (what : String) (steps : Nat) (action : AttemptM α) : AttemptM α := do
  Core.checkMaxHeartbeats what
  within what steps action

/-- The goals that `tactic` leaves. -/
def runTactic (goal : MVarId) (tactic : TSyntax `tactic) : AttemptM (List MVarId) := attempt do
  let remaining ← Term.withSynthesize <| Tactic.run goal <|
    Tactic.withoutRecover (Tactic.evalTactic tactic)
  Read.throwLoggedError
  return remaining

def closeBy (goal : MVarId) (tactic : TSyntax `tactic) : AttemptM Unit := attempt do
  guard (← runTactic goal tactic).isEmpty

/-- A proof of `proposition`, in the current local context, by a method that closes goals. -/
def proveWith (proposition : Expr) (method : MVarId → AttemptM Unit) : AttemptM Expr := attempt do
  let proof ← mkFreshExprSyntheticOpaqueMVar proposition
  method proof.mvarId!
  instantiateMVars proof

def typeOf (e : Expr) : MetaM Expr := return (← instantiateMVars (← inferType e)).cleanupAnnotations

def targetOf (goal : MVarId) : MetaM Expr :=
  return (← instantiateMVars (← goal.getType)).cleanupAnnotations

/-- The types of the hypotheses, and last the target. -/
def statementsOf (goal : MVarId) : MetaM (Array Expr) := goal.withContext do
  return (← (← getPropHyps).mapM (typeOf <| .fvar ·)).push (← targetOf goal)

/-- The hypotheses, each with its statement. -/
def hypothesesOf (goal : MVarId) : MetaM (Array (Expr × Expr)) := goal.withContext do
  (← getPropHyps).mapM fun h => return (.fvar h, ← typeOf (.fvar h))

/-- The variables that are not hypotheses, each with its type. -/
def variablesOf (goal : MVarId) : MetaM (Array (Expr × Expr)) := goal.withContext do
  (← getLCtx).getFVars.filterMapM fun x => do
    if ← isProof x then return none else return (x, ← typeOf x)

def constantsIn (goal : MVarId) : MetaM NameSet :=
  return (← statementsOf goal).foldl (· ++ ·.getUsedConstantsAsSet) {}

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

def addFacts (goal : MVarId) (proofs : Array Expr) : MetaM MVarId := goal.withContext do
  let facts ← proofs.mapM fun value =>
    return { userName := ← mkFreshUserName `fact, type := ← typeOf value, value : Hypothesis }
  return (← goal.assertHypotheses facts).2

/-- The lemma at these explicit arguments, unless it does not apply to their type. -/
def instance? (lemma : Name) (arguments : Array Expr) : MetaM (Option Expr) :=
  observing? (mkAppM lemma arguments)

/-- The name of a lemma in `Lemmas/Algebra`. -/
def algebraLemma (name : Name) : Name := certificateName (`Algebra ++ name)

/-- The name of a lemma in `Lemmas/Sequences`, `Lemmas/Sums` or `Lemmas/Binomial`. -/
def sequenceLemma (name : Name) : Name := certificateName (`Sequence ++ name)

/-- Rewrite rules from theorems, and from definitions to unfold. -/
def rulesFrom (names : Array Name) : MetaM SimpTheorems :=
  names.foldlM (init := {}) fun rules name => do
    match (← getEnv).find? name with
    | some (.defnInfo _) => rules.addDeclToUnfold name
    | some _ => rules.addConst name
    | none => return rules

/-- Rewrites the hypotheses and the target, each by itself. `none` if that closes the goal. -/
def rewriteAll (goal : MVarId) (rewrite : Expr → MetaM Simp.Result) : MetaM (Option MVarId) := do
  let mut goal := goal
  for hypothesis in ← goal.withContext getPropHyps do
    let current := goal
    let next ← current.withContext do
      let type ← typeOf (.fvar hypothesis)
      let result ← rewrite type
      if result.expr == type then return some current
      return (← applySimpResultToLocalDecl current hypothesis result true).map (·.2)
    let some next := next | return none
    goal := next
  let last := goal
  last.withContext do
    let target ← targetOf last
    let result ← rewrite target
    let goal ← applySimpResultToTarget last target result
    unless result.expr.isTrue do return goal
    goal.assign (mkConst ``True.intro)
    return none

end ReiChecker.Strategy.Algebra
