import ReiChecker.Protocol
import ReiChecker.Verify

/-! The request loop. It keeps listening while a request runs, so that it hears a cancellation. -/

namespace ReiChecker.Server
open Lean Protocol

private def answer (base : Base) (id : Nat) (job : Job) (cancel : IO.CancelToken) : BaseIO Json := do
  let reply ← match job with
    | .verify expression context => verdict id <$> verify base cancel expression context
  -- A cancelled search may have skipped strategies, so its answer is not the reproducible one.
  return if ← cancel.isSet then cancelled id else reply

/-- Answers requests until the input ends. -/
def serve (base : Base) : IO Unit := do
  let (input, output, log) := (← IO.getStdin, ← IO.getStdout, ← IO.getStderr)
  let send (message : Json) : IO Unit := do
    output.putStr (message.compress.push '\n')
    output.flush
  send ready
  let mut latest : Option (Nat × IO.CancelToken) := none
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    match Request.parse line with
    | .error message => send (error message)
    | .ok (.cancel id) => if let some (_, cancel) := latest.filter (·.1 == id) then cancel.set
    | .ok (.run id job) =>
      let cancel ← IO.CancelToken.new
      latest := (id, cancel)
      -- Whatever Lean prints goes to the log, where it cannot pass for a reply.
      discard <| IO.asTask do send (← IO.withStdout log (answer base id job cancel))

end ReiChecker.Server
