import ReiChecker.Algebra.Eval.Run

/-! The search for a solution of a claim's outermost block: small values, suggested ones, random ones. -/

namespace ReiChecker.Algebra.Eval
open Domain

variable (program : Program) (block : Block)

/-- The truth of all the conditions at these values, which are in the order of the variables. -/
private def truthAt (values : Array Value) : EvalM Truth := do
  let mut environment := []
  let mut all := Truth.yes
  for x in block.variables, value in values do
    environment := value :: environment
    all := min all (← test program x environment)
    unless all.plausible do break
  return all

def withMoreEffort {α} : EvalM α → EvalM α :=
  withReader fun meter => { meter with effort := meter.effort * 24 }

private def shrink (values : Array Value) (share : Nat) : EvalM (Array Value) := do
  let best ← IO.mkRef values
  discard <| limited share do
    let wanted ← truthAt program block values
    let mut improved := true
    while improved do
      improved := false
      for x in block.variables, i in 0...* do
        checkCancelled
        let values ← best.get
        for value in x.domain.smaller program.types values[i]! do
          spend 10
          let values := values.set! i value
          if (max wanted .likely) ≤ (← truthAt program block values) then
            best.set values
            improved := true
            break
  best.get

private def admits : Domain → Rat → Bool
  | .numbers type, q => type.admits q
  | .fin size, q => q.isInt && 0 ≤ q.num && q.num < size
  | _, _ => false

/-- Ever wider passes. True if there is nothing more to try, or a solution. -/
private def widening (attempt : Nat → EvalM Progress) : EvalM Bool := do
  let mut width := 2
  repeat
    let progress ← attempt width
    if progress.solution.isSome || !progress.cut then break
    width := if block.variables.size == 1 then width * 4 else width + (width + 1) / 2
  return true

/-- Values for the variables that make the conditions true, or likely. `rejected` ones are passed over. -/
def solve (seed : UInt64) (rejected : Array (Array Value)) : EvalM (Option (Array Value)) := do
  let fuel ← fuelLeft
  let found ← IO.mkRef (none : Option (Array Value))
  let accept (environment : Environment) (truth : Truth) : EvalM Bool := do
    let values := environment.reverse.toArray
    if rejected.contains values then return false
    unless truth == .yes do
      let confirmed ← limited (fuel / 8) (withMoreEffort (truthAt program block values))
      unless confirmed.all (·.plausible) do return false
    found.set values
    return true
  let attempt (pass : Pass) := descend program block { pass with accept } 0 [] .yes {}
  let last := block.variables.size - 1
  let small := widening block fun width => attempt { width, share := fuel / 16 }
  let suggested := block.variables.map fun x =>
    (block.suggestions.filter (admits x.domain)).map Value.ofRat
  let special := (·.solution.isSome) <$> attempt {
    width := 2, share := fuel / 200
    extra := fun i candidates => return (← candidates.landmarks) ++ suggested[i]! }
  let generator ← IO.mkRef seed
  let sample (scale position : Nat) (candidates : Candidates) : RandomM (Array Value) := do
    let value ← if candidates.narrowed && (← draw 4) != 0 then
        let reach := 2 ^ (1 + (← draw scale))
        let count := candidates.count.getD reach
        candidates.nth (← draw (if (← draw 2) == 0 then count else min reach count))
      else random program.types block.suggestions block.variables[position]!.domain scale
    if position != last && (← draw 3) != 0 then return #[value]
    let landmarks ← candidates.landmarks
    if position == last || landmarks.isEmpty then return landmarks.push value
    return #[← pick landmarks]
  let atRandom : EvalM Bool := do
    for round in [0:fuel] do
      let scale := #[2, 3, 4, 6, 3, 8, 12, 5, 20, 40][round % 10]!
      let progress ← attempt { width := 0, share := fuel / 200, extra := (sample scale · · generator) }
      if progress.solution.isSome then return true
    return false
  let sweep := widening block fun width =>
    attempt { width, share := fuel / 16, extra := fun _ _ => pure #[] }
  for (percent, phase) in [(12, small), (8, special), (20, atRandom), (60, sweep)] do
    if (← limited (fuel * percent / 100) phase) == some true then break
  let some values ← found.get | return none
  unless rejected.isEmpty do return values
  (← read).fuel.modify (· + fuel / 4)
  withMoreEffort (shrink program block values (fuel / 4))

end ReiChecker.Algebra.Eval
