import ReiChecker.Protocol.Search.Outline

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

private structure Pair where
  instantiated : String
  supplied : Option String
  deriving ToJson

private structure Alignment where
  /-- One for each demand of the theorem's outline, and then for each conjunct of the case. -/
  pairs : List Pair
  conclusion : String
  reaches_goal : Bool
  /-- The direction of an equivalence that is used: 1 from left to right, or 2. -/
  case : Option Nat
  deriving ToJson

private def Alignment.unmet (alignment : Alignment) : Nat := alignment.pairs.countP (·.supplied.isNone)

/-- It leaves every hole as it found it. -/
private def attempt (givens demands : List Demand) (conclusion goal : Expr) (case : Option Nat) : MetaM Alignment :=
  withoutModifyingState do
    let reachesGoal ← agrees conclusion goal
    -- Hypotheses go first, because they may be what fixes a variable.
    let stated ← demands.mapM fun demand => if demand.role == .hypothesis then supply? givens demand else pure none
    let pairs ← (demands.zip stated).mapM fun (demand, stated?) => do
      let supplied ← if demand.role == .hypothesis then pure stated? else supply? givens demand
      return { instantiated := ← shownWithTypes (← instantiateMVars demand.type), supplied }
    return { pairs, conclusion := ← shownWithTypes (← instantiateMVars conclusion), reaches_goal := reachesGoal, case }

/-- The whole conclusion if it is the goal, or else the direction of it that leaves least to show. -/
def Theorem.align (thm problem : Theorem) : MetaM Json :=
  forallTelescope (exposeBinders problem.statement) fun locals goal => do
    let givens ← demandsOfLocals locals
    let levels ← mkFreshLevelMVars thm.levelParams.length
    let statement := (exposeBinders thm.statement).instantiateLevelParams thm.levelParams levels
    let (holes, infos, conclusion) ← forallMetaTelescope statement
    -- Before any hole is filled, so that a hypothesis splits as it does in the outline.
    let demands ← (holes.zip infos).toList.flatMapM fun (hole, info) => demandsOf hole info
    let whole ← attempt givens demands conclusion goal none
    let (false, some (left, right)) := (whole.reaches_goal, conclusion.cleanupAnnotations.iff?) | return toJson whole
    let directions ← [(1, left, right), (2, right, left)].mapM fun (case, premise, result) =>
      let further := (conjuncts premise).map fun type => { role := .hypothesis, binder := type, type }
      attempt givens (demands ++ further) result goal (some case)
    return toJson <| ((directions.filter (·.reaches_goal)).mergeSort (·.unmet ≤ ·.unmet)).headD whole

end ReiChecker.Search
