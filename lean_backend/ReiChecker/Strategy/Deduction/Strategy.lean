import Lean.Meta.Tactic.Constructor
import ReiChecker.Strategy.Deduction.Conjectures
import ReiChecker.Strategy.Deduction.Rows
import ReiChecker.Strategy.Deduction.Structures
import ReiChecker.Strategy.Deduction.Witness
import ReiChecker.Strategy.Tactics

/-! Deduction from the goal backwards: algebra where that is enough, and induction where it is not. -/

namespace ReiChecker.Strategy
open Lean Meta Algebra Deduction

variable (others : List Strategy)

private def closeAny (goal : MVarId) : AttemptM Unit := do
  unless ← concernsData goal do return ← close others goal
  let rules := (← definitions).predicates
  spending "rules" 1000 (byRules goal (finish · 200)) <|> attempt do
    let some goal ← simplifyData goal <|> pure (some goal) | return
    after (prepare goal) fun goal => do
      unless ← concernsData goal do return ← close others goal
      let arithmetical := (← statementsOf goal).any fun e =>
        (e.find? fun e => e.isAppOf ``HMul.hMul || e.isAppOf ``HPow.hPow).isSome
      spending "grind" 1000 (byGrind goal rules) <|> (guard arithmetical *> close others goal)

/-- Whether the target has a sum of variable length or a recursion on a variable. -/
private def recurses (target : Expr) : SearchM Bool := do
  let recursive := (← definitions).recursive
  return Option.isSome <| target.find? fun e =>
    isBigOperator e && e.appFn!.appArg!.hasFVar || e.hasFVar && recursive.any e.isAppOf

private def halves (goal : MVarId) : AttemptM (List MVarId) := do
  let target ← targetOf goal
  guard (target.isAppOfArity ``And 2 || target.isAppOfArity ``Iff 2)
  goal.constructor

private def firstOf {α} (choices : Array α) (method : α → AttemptM Unit) (most : Nat := 3) :
    AttemptM Unit :=
  (choices.take most).firstM fun choice => attempt do
    Core.checkMaxHeartbeats "induction"
    method choice

private def unlessRefuted (method : MVarId → AttemptM Unit) (goal : MVarId) : AttemptM Unit := do
  guard !(← hasCounterexample goal)
  method goal

/-- Adds those of the conjectures that an induction on their variable proves; at least one. -/
private def withLemmas (goal : MVarId) (conjectures : Array (Expr × Expr))
    (prove : MVarId → AttemptM Unit) : AttemptM MVarId := goal.withContext do
  let proofs ← conjectures.filterMapM fun (n, conjecture) =>
    optional do
      let general ← mkForallFVars #[n] conjecture
      let proof ← withLCtx {} {} <| proveWith general <| unlessRefuted fun goal => do
        let (n, goal) ← goal.intro1
        inductOnNatural goal (.fvar n) prove
      return .app proof n
  guard !proofs.isEmpty
  addFacts goal proofs

mutual

/-- `depth` is the number of inductions that may still be nested. -/
partial def deduce (depth : Nat) (goal : MVarId) : AttemptM Unit :=
  after (prepare goal) fun goal => byComputation goal <|> unlessRefuted (deducePrepared depth) goal

private partial def deducePrepared (depth : Nat) (goal : MVarId) : AttemptM Unit := do
  let byClosedForm := attempt <| goal.withContext do
    guard (depth > 0)
    let law ← proveWith (← guessClosedForm goal) fun law => after (prepare law) (byInduction 0)
    deduce 0 (← (← addFacts goal #[law]).tryClearMany (← recurrences goal))
  let byRows := attempt do
    let facts ← rowFacts goal (deduce 0)
    guard !facts.isEmpty
    close others (← addFacts goal facts)
  let byExactDivision := attempt do
    close others (← withLemmas goal (← exactDivisions goal) fun case => after (prepare case) (close []))
  let byHalves := attempt do (← halves goal).forM (deduce depth)
  let inductively := guard (depth > 0) *> byInduction (depth - 1) goal
  let quantified := byQuantifiers goal (deduce depth)
  let direct := closeAny others goal
  let target ← targetOf goal
  if target.isAppOf ``Exists then quantified <|> direct <|> inductively
  else if quantifies target then byHalves <|> direct <|> quantified <|> inductively
  else if depth > 0 && (← recurses target) then
    byClosedForm <|> byRows <|> inductively <|> direct <|> quantified <|> byHalves
  else byClosedForm <|> byRows <|> byExactDivision <|> direct <|> quantified <|> inductively <|> byHalves

/-- A case of a structural induction. If it is stuck, it is a lemma to prove in turn. -/
private partial def dataCase (depth : Nat) (goal : MVarId) : AttemptM Unit :=
  deduce 0 goal <|> do
    guard (depth > 0)
    after (prepare goal) fun goal => after (simplifyData goal) fun goal => do
      let goal ← attempt (generalizeCalls goal) <|> pure goal
      after (prepare goal) (unlessRefuted (byInduction (depth - 1)))

private partial def byInduction (depth : Nat) (goal : MVarId) : AttemptM Unit := do
  if (← constantsIn goal).contains ``ForIn.forIn then
    return ← after (simplifyData goal) fun goal => do
      guard !(← constantsIn goal).contains ``ForIn.forIn
      byInduction depth goal
  let naturals ← inductionVariables goal
  let byAccumulator := firstOf (← accumulatorLemmas goal) fun lemma => goal.withContext do
    let proof ← proveWith lemma (unlessRefuted fun goal => after (prepare goal) (byInduction depth))
    finish (← addFacts goal #[proof])
  let byPolynomials := attempt do deduce 0 (← withLemmas goal (← polynomialForms goal) (deduce 0))
  let byTail := firstOf (← tailBounds goal) (most := 6) fun stronger => goal.withContext do
    -- A sum that diverges slowly passes the usual test, and each attempt on it is dear.
    let farOut := stronger.replaceFVars naturals (naturals.map fun _ => mkNatLit 1000)
    guard (farOut.hasFVar || (← truthOfClosed farOut 1000000) != .no)
    let proof ← proveWith stronger <| unlessRefuted fun goal =>
      firstOf naturals (inductOnNatural goal · (deduce 0))
    goal.assign (← mkAppM ``And.left #[proof])
  let onDistance := attempt do
    after (prepare (← byDistance goal naturals)) fun goal => do
      firstOf (← inductionVariables goal).reverse (inductOnNatural goal · (deduce 0))
  let onCalls := firstOf (← guidingCalls goal) fun call => do
    (← functionalCases goal call).forM (deduce 0)
  let onStructure := firstOf (← structuralSubjects goal) fun subject => do
    (← structuralCases goal subject).forM (dataCase depth)
  let onNaturals := firstOf naturals (inductOnNatural goal · (deduce 0))
  byAccumulator <|> byTail <|> byPolynomials <|> onDistance <|> onStructure <|> onNaturals <|> onCalls

end

private def deductionSteps : Nat := 15000

/-- Three nested inductions sort a list: on the list, on the insertion, and on its tail. -/
private def nestedInductions : Nat := 3

/-- `others` get the subgoals that algebra does not close. -/
def deduction : Strategy where
  name := "deduction"
  steps := 2 * deductionSteps
  run claim := provingEither (mayRefute := mayRefute claim) fun goal =>
    within "deduction" deductionSteps (proveWith goal (deduce others nestedInductions))

end ReiChecker.Strategy
