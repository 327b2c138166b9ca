import Lean

/-! Reads decidable propositions, one a line, and prints the nanoseconds that the kernel takes on each. -/

open Lean Meta Elab

def kernelTime (line : String) : TermElabM Nat := do
  let env ← getEnv
  let stx ← ofExcept (Parser.runParserCategory env `term line)
  let type ← Term.elabTermAndSynthesize stx none
  let value := mkApp3 (mkConst ``of_decide_eq_true) type (← mkDecide type).appArg! reflBoolTrue
  let proof ← IO.mkRef (Declaration.thmDecl { name := `step, levelParams := [], type, value })
  let start ← IO.monoNanosNow
  -- Through the reference, so that the check cannot move out from between the two readings.
  discard <| ofExceptKernelException (Kernel.Environment.addDecl env.toKernelEnv {} (← proof.get))
  return (← IO.monoNanosNow) - start

unsafe def main : IO Unit := do
  enableInitializersExecution
  let env ← importModules #[{ module := `Init }] {} (loadExts := true)
  for line in ← (← IO.getStdin).lines do
    let context := { fileName := "", fileMap := default, initHeartbeats := ← IO.getNumHeartbeats }
    IO.println (← (kernelTime line).run'.run'.toIO context { env }).1
