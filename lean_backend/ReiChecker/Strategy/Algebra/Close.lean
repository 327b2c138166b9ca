import ReiChecker.Strategy.Algebra.Equations
import ReiChecker.Strategy.Algebra.Hypotheses
import ReiChecker.Strategy.Algebra.Specialize
import ReiChecker.Strategy.Ground

/-! Closes an arithmetic goal that needs no induction and no witness. -/

namespace ReiChecker.Strategy.Algebra
open Lean Meta

/-- Goes on with the goal that `step` leaves, if it leaves one. -/
def after (step : AttemptM (Option MVarId)) (method : MVarId → AttemptM Unit) : AttemptM Unit :=
  attempt do (← step).forM method

private def byLinear (goal : MVarId) : AttemptM Unit :=
  spending "omega" 600 (do byOmega (← addFacts goal (← atomFacts goal)))
    <|> spending "grind" 1500 (byGrind goal)

/-- The innermost truncated subtraction that stands in a product, a cast or an index. -/
private def hiddenSubtraction? (statements : Array Expr) : Option Expr :=
  let conceals (e : Expr) := match operation e with
    | .add .. => false
    | .mul a _ => a.nat?.isNone
    | _ => (truncated? e).isNone && (compared? e).isNone
  (subterms statements fun e => e.isApp && conceals e).findSome? fun e =>
    (subterms #[e] fun e => e.hasFVar && (truncated? e).isSome)[0]?.filter fun found =>
      e.getAppArgs.contains found

/-- `a - b` becomes a variable `d`, with `a = b + d` or else `d = 0`. -/
private def splitSubtraction (goal : MVarId) : AttemptM (Array MVarId) := goal.withContext do
  let some difference := hiddenSubtraction? (← statementsOf goal) | failure
  let some (a, b) := truncated? difference | failure
  let (cases, goal) ← goal.note `cases (← mkAppM (algebraLemma `sub_cases) #[a, b])
  let (renamed, _, goal) ← goal.generalizeHyp #[{ expr := difference }] (← goal.withContext getPropHyps)
  return (← goal.cases (renamed.get cases).fvarId!).map (·.mvarId)

private def mostSubtractions : Nat := 3

private partial def closeInstances (goal : MVarId) (splits : Nat := mostSubtractions) : AttemptM Unit :=
  after (normalize goal) fun goal => do
    let goal ← dischargePremises goal
    let bySubtraction := attempt do
      guard (splits > 0)
      for case in ← splitSubtraction goal do after (prepare case) (closeInstances · (splits - 1))
    let byEquations := spending "equations" 3000 <| after (solveEquations goal) byLinear
    spending "equations" 1000 (byQuotient goal) <|> byLinear goal <|> bySubtraction <|> byEquations

/-- For a goal that `prepare` has taken apart. -/
def close (goal : MVarId) : AttemptM Unit := do
  unless (← hypothesesOf goal).any (isUniversal ·.2) do return ← closeInstances goal
  after (tidy goal) fun goal => do
    let withInstances (rounds : Nat) := attempt do closeInstances (← specialize goal rounds)
    let overFields := (← hypothesesOf goal).any fun (_, h) =>
      isUniversal h && !isNatural h.bindingDomain!
    withInstances 1 <|> (guard overFields *> withInstances 2) <|> byLinear goal

end ReiChecker.Strategy.Algebra
