import ReiChecker.Protocol
import ReiChecker.Strategy.Larger
import ReiChecker.Verify

/-! `escalate`: the search of `verify`, then a larger round, with a record of what was tried. -/

namespace ReiChecker
open Lean Strategy

private structure Attempt where
  strategy : String
  budget_factor : Nat
  outcome : String
  deriving ToJson

/-- One that leaves within this many heartbeats found that the claim is not of its shape. -/
private def glance : Nat := 1000

private def isAbsentTactic (env : Environment) (strategy : Strategy) : Bool :=
  (libraryTactics.any (·.name == strategy.name)) && !(Parser.runParserCategory env `tactic strategy.name).isOk

private def recorded (log : IO.Ref (Array Attempt)) (factor : Nat) (strategy : Strategy) : Strategy :=
  { strategy with run claim := do
      guard !(isAbsentTactic (← getEnv) strategy)
      let note (outcome : String) : Attempt := { strategy := strategy.name, budget_factor := factor, outcome }
      -- This is what the record says if time runs out meanwhile.
      log.modify (·.push (note "interrupted"))
      let (exhausted, start) := (← IO.mkRef #[], ← IO.getNumHeartbeats)
      let found? ← withReader (fun search : Search => { search with exhausted }) <|
        optional (within strategy.name strategy.steps (strategy.run claim))
      let budgets ← exhausted.get
      budgets.forM (noteExhausted ·)
      let worked := (← IO.getNumHeartbeats) - start > glance
      log.modify fun log =>
        if !budgets.isEmpty then log.pop.push (note "out_of_steps")
        else if worked then log.pop.push (note "gave_up") else log.pop
      .mk (pure found?) }

/-- The result of `action`, unless it takes longer than `milliseconds`. It then runs on. -/
private def waitingAtMost {α} (milliseconds : Nat) (action : BaseIO α) : BaseIO (Option α) := do
  let deadline := (← IO.monoMsNow) + milliseconds
  let task ← BaseIO.asTask (prio := .dedicated) (IO.withStdout (← IO.getStdout) action)
  let watch : BaseIO (Option α) := do
    while (← IO.monoMsNow) < deadline do
      if ← IO.hasFinished task then return task.get
      IO.sleep 2
    return none
  -- Sleeping here would hold the pool's only thread, which the kernel needs. Waiting gives it up.
  IO.wait (← BaseIO.asTask (prio := .dedicated) watch)

/--
If time runs out, the reply has the record and no answer, and is this worker's last. The parent's own
deadline would lose the record, and a kernel that is interrupted takes seconds to free its memory.
-/
def escalate (base : Base) (id : Nat) (expression context : String) (stopAfterMs : Nat)
    (cancel : IO.CancelToken) : BaseIO Json := do
  let log ← IO.mkRef #[]
  let adapt (usual : List Strategy) := usual.map (recorded log 1) ++ largerRound.map (recorded log).uncurry
  let answer? ← waitingAtMost stopAfterMs do
    match ← (base.run cancel (verify base expression context (certify := false) adapt)).toBaseIO with
    | .ok (outcome, _) => pure outcome
    | .error error => Outcome.undecided.uncurry <$> Read.classify error.toMessageData
  let ending := answer?.elim ("last", toJson true) ("answer", Protocol.verdict id ·)
  return Protocol.reply "escalated" id [("tried", toJson (← log.get)), ending]

end ReiChecker
