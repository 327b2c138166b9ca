import ReiChecker.Strategy.Algebra.Rows
import ReiChecker.Strategy.Algebra.Structures

/-! Deduction from the goal backwards: algebra where that is enough, and induction where it is not. -/

namespace ReiChecker.Strategy
open Lean Meta Algebra

private def closeAny (goal : MVarId) : AttemptM Unit := do
  unless ← concernsData goal do return ← close goal
  let rules := (← definitions).predicates
  spending "rules" 1000 (byRules goal (finish · 200)) <|> attempt do
    let some goal ← simplifyData goal <|> pure (some goal) | return
    after (prepare goal) fun goal => do
      if ← concernsData goal then spending "grind" 1000 (byGrind goal rules) else close goal

private def halves (goal : MVarId) : AttemptM (List MVarId) := do
  let target ← targetOf goal
  guard (target.isAppOfArity ``And 2 || target.isAppOfArity ``Iff 2)
  goal.constructor

mutual

/-- `depth` is the number of inductions that may still be nested. -/
partial def deduce (depth : Nat) (goal : MVarId) : AttemptM Unit :=
  after (prepare goal) fun goal => do
    let byRows := attempt do
      let facts ← rowFacts goal (deduce 0)
      guard !facts.isEmpty
      close (← addFacts goal facts)
    let byHalves := attempt do (← halves goal).forM (deduce depth)
    byRows <|> closeAny goal <|> (guard (depth > 0) *> byInduction (depth - 1) goal) <|> byHalves

/-- A case of a structural induction. If it is stuck, it is a lemma to prove in turn. -/
private partial def dataCase (depth : Nat) (goal : MVarId) : AttemptM Unit :=
  deduce 0 goal <|> do
    guard (depth > 0)
    after (prepare goal) fun goal => after (simplifyData goal) fun goal => do
      let goal ← attempt (generalizeCalls goal) <|> pure goal
      after (prepare goal) (byInduction (depth - 1))

private partial def byInduction (depth : Nat) (goal : MVarId) : AttemptM Unit := do
  let firstOf {α} (choices : Array α) (method : α → AttemptM Unit) : AttemptM Unit :=
    (choices.take 3).firstM fun choice => attempt (Core.checkMaxHeartbeats "induction" *> method choice)
  let naturals ← inductionVariables goal
  let byAccumulator := firstOf (← accumulatorLemmas goal) fun lemma => goal.withContext do
    finish (← addFacts goal #[← proveWith lemma fun goal => after (prepare goal) (byInduction depth)])
  let onDistance := attempt do
    after (prepare (← byDistance goal naturals)) fun goal => do
      firstOf (← inductionVariables goal).reverse (inductOnNatural goal · (deduce 0))
  let onCalls := firstOf (← guidingCalls goal) fun call => do
    (← functionalCases goal call).forM (deduce 0)
  let onStructure := firstOf (← structuralSubjects goal) fun subject => do
    (← structuralCases goal subject).forM (dataCase depth)
  let onNaturals := firstOf naturals (inductOnNatural goal · (deduce 0))
  byAccumulator <|> onDistance <|> onStructure <|> onNaturals <|> onCalls

end

/-- Three nested inductions sort a list: on the list, on the insertion, and on its tail. -/
def deduction : Strategy where
  name := "deduction"
  steps := 20000
  run claim := do submit .claim (← proveWith claim (deduce 3))

end ReiChecker.Strategy
