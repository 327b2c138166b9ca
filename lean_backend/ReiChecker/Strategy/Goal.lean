import Lean.Elab.SyntheticMVars
import Lean.Elab.Tactic.FalseOrByContra
import Lean.Meta.Tactic.Assumption
import Lean.Meta.Tactic.Simp
import ReiChecker.Strategy.Basic

/-! Small steps on a goal with hypotheses. -/

namespace ReiChecker.Strategy
open Lean Meta Elab Algebra

/-- A budget inside a budget: it does not start once the outer one is spent. -/
def spending {α} (what : String) (steps : Nat) (action : AttemptM α) : AttemptM α := do
  Core.checkMaxHeartbeats what
  within what steps action

/-- The goals that `tactic` leaves. -/
def runTactic (goal : MVarId) (tactic : TSyntax `tactic) : AttemptM (List MVarId) := applying do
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

def addFacts (goal : MVarId) (proofs : Array Expr) : MetaM MVarId := goal.withContext do
  let facts ← proofs.mapM fun value =>
    return { userName := ← mkFreshUserName `fact, type := ← typeOf value, value : Hypothesis }
  return (← goal.assertHypotheses facts).2

/-- The lemma at these explicit arguments, unless it does not apply to their type. -/
def instance? (lemma : Name) (arguments : Array Expr) : MetaM (Option Expr) :=
  observing? (mkAppM lemma arguments)

def algebraLemma (lemma : Lemma `Algebra) : Name := lemma.name

def sequenceLemma (lemma : Lemma `Sequence) : Name := lemma.name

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

/-- Simplifies the hypotheses and the target by these rules alone, after `first`. -/
def rewriteBy (goal : MVarId) (names : Array Name) (first : Simp.Simproc := fun _ => pure .continue) :
    MetaM (Option MVarId) := do
  let context ← Simp.mkContext {} #[← rulesFrom names] (← getSimpCongrTheorems)
  let methods := Simp.mkDefaultMethodsCore #[]
  rewriteAll goal fun e => return (← Simp.main e context (methods := { methods with post := first >> methods.post })).1

/-- Assumes that the target fails. `none` if that closes the goal. -/
def deny (goal : MVarId) (useClassical : Option Bool := none) : MetaM (Option MVarId) :=
  goal.withContext (goal.falseOrByContra useClassical)

/-- Goes on with the goal that `step` leaves, if it leaves one. -/
def after (step : AttemptM (Option MVarId)) (method : MVarId → AttemptM Unit) : AttemptM Unit :=
  attempt do (← step).forM method

/-- The proof without those of its first premises that `method` or an assumption settles. -/
partial def discharged (proof : Expr) (method : MVarId → AttemptM Unit) : SearchM Expr := do
  let some (premise, _) := (← typeOf proof).arrow? | return proof
  unless ← isProp premise do return proof
  let some holds ← (proveWith premise fun side => applying side.assumption <|> method side).run | return proof
  discharged (.app proof holds) method

end ReiChecker.Strategy
