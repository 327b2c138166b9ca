import ReiChecker.Strategy.Eval.Compile
import ReiChecker.Strategy.Eval.Search

/-! Quick runs of the evaluator, to keep the search for a proof off goals that are false. -/

namespace ReiChecker.Strategy.Algebra
open Lean Meta Eval

def evaluated {α} (fuel : Nat) (action : EvalM α) : MetaM (Option α) :=
  metered fuel action <* Core.checkSystem "testing"

def truthOfClosed (proposition : Expr) (fuel : Nat) : MetaM Truth := do
  let (code, { program, .. }) ← (compile proposition).run [] |>.run {}
  return (← evaluated fuel (withMoreEffort (truth program code []))).getD .unknown

def valueOfClosed? (number : Expr) : MetaM (Option Rat) := do
  let (code, { program, .. }) ← (compile number).run [] |>.run {}
  return (← evaluated 10000 (Eval.run program code [])).map (·.toRat)

def hasCounterexample (goal : MVarId) : MetaM Bool := goal.withContext do
  let closed ← instantiateMVars (← mkForallFVars (← getLCtx).getFVars (← goal.getType))
  return (← truthOfClosed closed 10000) == .no

end ReiChecker.Strategy.Algebra
