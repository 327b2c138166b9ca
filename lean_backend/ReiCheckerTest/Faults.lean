import ReiChecker.Protocol.Trace

/-! The trace tells a strategy that gives up from one that throws. -/

open Lean ReiChecker ReiChecker.Strategy

def faultsOf (run : Expr → AttemptM Found) : CoreM (Array (String × Array String)) := do
  let base ← Judge.Base.new (← getEnv).toKernelEnv
  let trace : Trace ← IO.mkRef #[]
  let statement := { proposition := mkConst ``True, definitions := #[], levelParams := [] }
  discard <| search base statement fun _ => [trace.record 1 { name := "trial", steps := 1000, run }]
  return (← trace.get).map fun attempt => (attempt.strategy, attempt.faults)

/-- info: #[("trial", #["broken"])] -/
#guard_msgs in #eval faultsOf fun _ => throwError "broken"

-- A later success does not hide it.
/-- info: #[("trial", #["broken"])] -/
#guard_msgs in #eval faultsOf fun _ => attempt (throwError "broken") <|> submit .claim (mkConst ``True.intro)

/-- info: #[("trial", #[])] -/
#guard_msgs in #eval faultsOf fun _ => attempt (Algebra.decline "too large") <|> applying (throwError "a tactic failed")
