import Lean.Meta.Tactic.Cases
import ReiChecker.Strategy.Deduction.Normalize
import ReiChecker.Strategy.Finish

/-! Takes a goal apart, and eliminates the variables and functions that its hypotheses define. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

private def splitHypotheses (goal : MVarId) : MetaM (Option MVarId) := do
  let goals ← goal.casesRec fun hypothesis => do
    let type := (← instantiateMVars hypothesis.type).cleanupAnnotations
    return type.isAppOfArity ``And 2 || type.isAppOfArity ``Exists 2
  goals.head?.mapM (substVars ·)

/-- The function `f` of a statement `∀ x y, conditions → f x y = t` where `t` does not call `f`. -/
private def definedBy? (statement : Expr) : MetaM (Option Expr) :=
  forallTelescope statement fun bound body => do
    let some (_, call, value) := body.eq? | return none
    let (f, arguments) := (call.getAppFn, call.getAppArgs)
    let parameters ← bound.filterM fun x => not <$> isProof x
    let general := !arguments.isEmpty && arguments.size == parameters.size
      && parameters.all arguments.contains
    return if f.isFVar && !bound.contains f && general && !f.occurs value then some f else none

private def dischargeBy (search : Search) (term : Elab.Term.Context) : Simp.Discharge := fun e => do
  let proving := (proveWith e (finish · 300)).run.run search
  proving.run' term

/-- Rewrites with a hypothesis that defines a function, and drops it if nothing is left to say. -/
private def substituteFunction (goal : MVarId) (definition f : Expr) : SearchM (Option MVarId) :=
  goal.withContext do
    let rules ← ({} : SimpTheorems).add (.fvar definition.fvarId!) #[] definition
    let context ← Simp.mkContext { contextual := true } #[rules] (← getSimpCongrTheorems)
    let discharge := dischargeBy (← read) (← readThe Elab.Term.Context)
    let methods := Simp.mkMethods #[] discharge (wellBehavedDischarge := false)
    let own ← typeOf definition
    let rewritten ← rewriteAll goal fun e => do
      if e == own || !f.occurs e then return { expr := e }
      return (← Simp.main e context (methods := methods)).1
    let some goal := rewritten | return none
    if (← statementsOf goal).any fun e => e != own && f.occurs e then return goal
    goal.tryClearMany #[f.fvarId!, definition.fvarId!]

private def substituteFunctions (goal : MVarId) : SearchM (Option MVarId) := do
  let mut (goal, done) := (goal, #[])
  repeat
    let pending ← goal.withContext do
      (← hypothesesOf goal).findSomeM? fun (proof, statement) => do
        if done.contains statement || done.size > 8 then return none
        return (← definedBy? statement).map (proof, statement, ·)
    let some (proof, statement, f) := pending | break
    let some next ← substituteFunction goal proof f | return none
    (goal, done) := (next, done.push statement)
  return goal

/-- Replaces `p → q` by `q` where linear arithmetic proves `p`. -/
def dischargePremises (goal : MVarId) : SearchM MVarId := do
  let mut goal := goal
  for (hypothesis, _) in ← hypothesesOf goal do
    let current := goal
    goal ← current.withContext do
      let proof ← discharged hypothesis (spending "omega" 200 <| byOmega ·)
      if proof == hypothesis then return current
      (← addFacts current #[proof]).tryClear hypothesis.fvarId!
  return goal

private def unfoldPlain (goal : MVarId) : SearchM (Option MVarId) := do
  let plain := (← definitions).plain
  unless plain.any (← constantsIn goal).contains do return goal
  rewriteBy goal plain

/-- Introduces a negation's premise too. -/
private def introduce (goal : MVarId) : MetaM MVarId := do
  let (_, goal) ← goal.intros
  let some premise := (← targetOf goal).not? | return goal
  return (← (← goal.change (← mkArrow premise (mkConst ``False))).intros).2

/-- `none` if that closes the goal. -/
def prepare (goal : MVarId) : SearchM (Option MVarId) := OptionT.run do
  let goal ← OptionT.mk (unfoldPlain goal)
  let goal ← OptionT.mk (unfoldVocabulary goal : SearchM _)
  let goal ← dischargePremises (← introduce goal)
  let goal ← OptionT.mk (splitHypotheses goal : SearchM _)
  let goal ← OptionT.mk (substituteFunctions goal)
  OptionT.mk (splitHypotheses goal : SearchM _)

end ReiChecker.Strategy.Deduction
