import ReiChecker.Strategy.Deduction.Close

/-! Induction on a natural: from the bound that the hypotheses give, over one or more steps. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

/-- The places where a natural drives a recursion: exponents, and arguments that are no operands. -/
private def indicesIn (statements : Array Expr) (recursive : Array Name) : Array Expr :=
  let driven := recursive ++ preludeSequences ++ #[``List.range, ``List.range', ``List.replicate] ++
    (preludeNames [`Finset.range, `Finset.Icc, `Finset.Ico]).toArray
  (subterms statements (·.isApp)).flatMap fun e =>
    if let some (_, _, n) := symbolicPower? e then #[n]
    else if e.getAppFn.isFVar || driven.any e.isAppOf then e.getAppArgs else #[]

def inductionVariables (goal : MVarId) : SearchM (Array Expr) := do
  let known ← definitions
  let indices := indicesIn (← statementsOf goal) (known.byPatterns ++ known.predicates)
  return (← variablesOf goal).filterMap fun (x, type) =>
    if isNatural type && indices.any x.occurs then some x else none

/-- The least value that a hypothesis such as `4 ≤ n` or `n ≠ 0` leaves to `n`. -/
private def lowerBound (n statement : Expr) : Nat := Id.run do
  let some ⟨relation, _, a, b⟩ := compared? statement | return 0
  if relation == .ne then return if a == n && b.nat? == some 0 then 1 else 0
  let some bound := a.nat?.filter fun _ => b == n | return 0
  return if relation == .lt then bound + 1 else bound

/-- How far back a recurrence reaches: the greatest `k` in an argument `n + k` or `n - k`. -/
private partial def reach (recurrence : Expr) (isCall : Expr → Bool) : MetaM Nat :=
  forallTelescope recurrence fun _ body => do
    let offset (index : Expr) := match truncated? index with
      | some (_, k) => k.nat?.getD 0
      | none => if let some inner := index.app1? ``Nat.succ
        then (if inner.isAppOf ``Nat.succ then 2 + (inner.appArg!.isAppOf ``Nat.succ).toNat else 1)
        else if index.hasFVar then (splitOffset index).2 else 0
    return ((subterms #[body] isCall).flatMap (·.getAppArgs.map offset)).foldl max 0

private def highestOrder : Nat := 4

private def orderOf (goal : MVarId) : SearchM Nat := goal.withContext do
  let used ← constantsIn goal
  let functions := ((← definitions).byPatterns.push (preludeName `Nat.fib)).filter used.contains
  let equations ← (← functions.flatMapM (equationsOf ·)).mapM fun name => return (← getConstInfo name).type
  let recurrences := equations ++ (← statementsOf goal).filter isUniversal
  let isCall (e : Expr) := e.isApp && (e.getAppFn.isFVar || functions.any e.isAppOf)
  -- Functions that call each other in turn come round after as many steps as there are of them.
  let rounds ← functions.mapM fun name => return (← getConstInfo name).all.length
  return min highestOrder ((rounds ++ (← recurrences.mapM (reach · isCall))).foldl max 1)

/-- The variables that an induction may vary: those that no recurrence among the hypotheses names. -/
def freeParameters (goal : MVarId) (subject : Expr) : MetaM (Array FVarId) := goal.withContext do
  let fixed := ((← statementsOf goal).pop.filter (·.isForall)).push (← typeOf subject)
  let variables ← (← variablesOf goal).filterM fun (x, type) =>
    return x != subject && !type.isSort && !type.isForall && !fixed.any x.occurs
      && (← isClass? type).isNone
  return variables.map (·.1.fvarId!)

/-- `∀ n < start + count, P n`: below `start` a hypothesis fails, and the rest are cases. -/
private def baseCases (motive : Expr) (start count : Nat) (prove : MVarId → AttemptM Unit) :
    AttemptM Expr := do
  let excluded ← withLocalDeclD `n natType fun n => do
    mkForallFVars #[n] (← mkArrow (mkNatBelow n (mkNatLit start)) (motive.beta #[n]))
  let mut proof ← proveWith excluded fun goal => do
    byOmega (← (← goal.intros).2.exfalso)
  for k in [start:start + count] do
    let case ← proveWith (motive.beta #[mkNatLit k]) prove
    proof := mkApp4 (mkConst (algebraLemma `below_succ)) motive (mkNatLit k) proof case
  return proof

/-- `∀ n, (∀ j < order, P (n + start + j)) → P (n + start + order)`. -/
private def stepCase (motive : Expr) (start order : Nat) (prove : MVarId → AttemptM Unit) :
    AttemptM Expr := withLocalDeclD `n natType fun n => do
  let claimAt (j : Nat) := motive.beta #[addOffset n (start + j)]
  let step ← proveWith (← mkArrowN ((Array.range order).map claimAt) (claimAt order)) prove
  let earlier ← withLocalDeclD `j natType fun j => do
    mkForallFVars #[j] (← mkArrow (mkNatBelow j (mkNatLit order))
      (motive.beta #[mkNatAdd (mkNatAdd n (mkNatLit start)) j]))
  withLocalDeclD `earlier earlier fun earlier => do
    let premises ← (Array.range order).mapM fun j =>
      return mkApp2 earlier (mkNatLit j) (← mkDecideProof (mkNatBelow (mkNatLit j) (mkNatLit order)))
    mkLambdaFVars #[n, earlier] (mkAppN step premises)

/-- How many more base cases to try, for a bound whose step only holds from some point on. -/
private def lateStart : Nat := 4

/-- `prove` closes the cases. The step comes first: it is what fails. -/
def inductOnNatural (goal : MVarId) (n : Expr) (prove : MVarId → AttemptM Unit) : AttemptM Unit :=
  goal.withContext do
    let start := ((← hypothesesOf goal).map (lowerBound n ·.2)).foldl max 0
    let order ← orderOf goal
    let used ← constantsIn goal
    let varying ← if (← definitions).recursive.any used.contains || used.contains (preludeName `Nat.choose)
      then freeParameters goal n else pure #[]
    let induct (order delay : Nat) := attempt do
      let (_, goal) ← goal.revert (#[n.fvarId!] ++ varying) (preserveOrder := true)
      goal.withContext do
        let .forallE name type body _ ← targetOf goal | failure
        let motive := Expr.lam name type body .default
        let step ← stepCase motive (start + delay) order prove
        let base ← baseCases motive start (delay + order) prove
        goal.assign <| mkApp5 (mkConst (algebraLemma `induction)) motive (mkNatLit (start + delay))
          (mkNatLit order) base step
    let target ← targetOf goal
    let mayStartLate := !target.isEq || (subterms #[target] (truncated? · |>.isSome)).any n.occurs
    induct order 0 <|> (guard mayStartLate *> induct order lateStart)

/-- Replaces `n` by `m + d` where a hypothesis says `m ≤ n`, so that induction runs on the distance. -/
def byDistance (goal : MVarId) (subjects : Array Expr) : AttemptM MVarId := goal.withContext do
  let some bound := (← hypothesesOf goal).find? fun (_, statement) =>
      (compared? statement).any fun ⟨relation, _, m, n⟩ => (relation matches .lt | .le) && m.isFVar && subjects.contains n
    | failure
  let strict := (compared? bound.2).any (·.relation == .lt)
  let lemma := if strict then ``Nat.exists_eq_add_of_lt else ``Nat.exists_eq_add_of_le
  (← addFacts goal #[← mkAppM lemma #[bound.1]]).tryClear bound.1.fvarId!

end ReiChecker.Strategy.Deduction
