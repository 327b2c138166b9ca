import ReiChecker.Algebra.Closed
import ReiChecker.Algebra.Eval.Compile
import ReiChecker.Algebra.Eval.Search

/-! The evaluator's front door: the value of a closed term, and quick tests of a proposition. -/

namespace ReiChecker.Algebra
open Lean Meta Eval

def evaluated {α} (fuel : Nat) (action : EvalM α) : MetaM (Option α) :=
  metered fuel action <* Core.checkSystem "testing"

def truthOfClosed (proposition : Expr) (fuel : Nat) : MetaM Truth := do
  let (code, { program, .. }) ← (compile proposition).run [] |>.run {}
  return (← evaluated fuel (withMoreEffort (truth program code []))).getD .unknown

/-- The value of a closed term. -/
def valueOf (e : Expr) (fuel : Nat := 200000) : OptionT MetaM Value := do
  let (code, { program, .. }) ← (compile e).run [] |>.run {}
  .mk (evaluated fuel (Eval.run program code []))

/-- The value of a closed number. -/
def exactValue (e : Expr) (fuel : Nat := 200000) : OptionT MetaM Rat := do
  match Closed.value e with
  | .ok value => return value
  | .error .tooLarge => failure
  | .error .notArithmetic => (·.toRat) <$> valueOf e fuel

def hasCounterexample (goal : MVarId) : MetaM Bool := goal.withContext do
  let closed ← instantiateMVars (← mkForallFVars (← getLCtx).getFVars (← goal.getType))
  return (← truthOfClosed closed 10000) == .no

end ReiChecker.Algebra
