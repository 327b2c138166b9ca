import ReiChecker.Search.Outline

/-! Instantiates a theorem for a problem, as `apply` and `assumption` would. It proves nothing. -/

namespace ReiChecker.Search
open Lean Meta

private def unifies (a b : Expr) : MetaM Bool := withReducibleAndInstances (isDefEqGuarded a b)

private def mirrored? (proposition : Expr) : Option Expr :=
  match proposition.cleanupAnnotations with
  | mkApp2 relation a b =>
    if [``Eq, ``Ne, ``Iff].any relation.isAppOf then mkApp2 relation b a else none
  | _ => none

/-- Equations count in either direction. -/
private def agrees (wanted stated : Expr) : MetaM Bool :=
  (stated :: (mirrored? stated).toList).anyM (unifies wanted)

private def findInstance (demand : Demand) : MetaM Bool := do
  let .some found ← trySynthInstance (← instantiateMVars demand.type) | return false
  unifies demand.binder found

/-- What in the problem meets a demand, if anything does. -/
private def supply? (givens : List Demand) (demand : Demand) : MetaM (Option String) := do
  match demand.role with
  | .variable =>
    let value ← instantiateMVars demand.binder
    if value.isMVar then return none else shown value
  | .instance => if ← findInstance demand then shown (← instantiateMVars demand.type) else return none
  | .hypothesis =>
    let given? ← givens.findM? fun given => pure (given.role != .variable) <&&> agrees demand.type given.type
    given?.mapM (·.text)

/-- One pair for each demand of the theorem's outline, in the same order. -/
def Theorem.align (thm problem : Theorem) : MetaM Json :=
  forallTelescope problem.statement fun locals goal => do
    let givens ← demandsOfLocals locals
    let levels ← mkFreshLevelMVars thm.levelParams.length
    let (holes, infos, conclusion) ← forallMetaTelescope (thm.statement.instantiateLevelParams thm.levelParams levels)
    -- Before any hole is filled, so that a hypothesis splits as it does in the outline.
    let demands ← (holes.zip infos).toList.flatMapM fun (hole, info) => demandsOf hole info
    let reachesGoal ← agrees conclusion goal
    -- Hypotheses go first, because they may be what fixes a variable.
    let stated ← demands.mapM fun demand => if demand.role == .hypothesis then supply? givens demand else pure none
    let pairs ← (demands.zip stated).mapM fun (demand, stated?) => do
      let supplied? ← if demand.role == .hypothesis then pure stated? else supply? givens demand
      return json% { instantiated: $(← shown (← instantiateMVars demand.type)), supplied: $supplied? }
    return json% {
      pairs: $pairs,
      conclusion: $(← shown (← instantiateMVars conclusion)),
      reaches_goal: $reachesGoal }

end ReiChecker.Search
