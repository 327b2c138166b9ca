import ReiChecker.Algebra.Eval.Candidates

/-! The interpreter, and the backtracking search that gives a quantifier its truth. -/

namespace ReiChecker.Algebra.Eval

/-- One pass over a block's variables. -/
structure Pass where
  /-- How many of its candidates each variable takes, in order. -/
  width : Nat
  /-- How many the last variable takes. -/
  lastWidth : Nat := width
  /-- Further values for the variable at a position. -/
  extra : Nat → Candidates → EvalM (Array Value) := fun _ candidates => candidates.landmarks
  /-- The most fuel that the test of one value may take. -/
  share : Nat
  /-- Whether to stop at a solution that is at least likely. -/
  accept : Environment → Truth → EvalM Bool := fun _ _ => pure true

structure Progress where
  solution : Option Environment := none
  best : Truth := .no
  /-- Whether some candidates were left untried. -/
  cut : Bool := false
  /-- Whether they were too many for any pass. -/
  endless : Bool := false
  deriving Inhabited

private def mostRemembered : Nat := 100000

private def numbers? (arguments : Environment) : Option (List Int) :=
  arguments.mapM fun | .int n => some n | _ => none

variable (program : @& Program)

mutual

partial def run (code : @& Code) (environment : @& Environment) : EvalM Value := do
  match code with
  | .constant value => return value
  | .local index => return environment.getD index .erased
  | .unary f a => f (← run a environment)
  | .binary f a b => f (← run a environment) (← run b environment)
  | .native f arguments => f (← arguments.mapM (run · environment))
  | .closure function => return .closure function program.functions[function]!.arity environment
  | .call function arguments =>
    call function (← arguments.foldlM (fun rest a => (· :: rest) <$> run a environment) [])
  | .apply function arguments =>
    arguments.foldlM (init := ← run function environment) fun f a => do apply f (← run a environment)
  | .bind value body => run body ((← run value environment) :: environment)
  | .cases major alternatives =>
    let .data constructor fields ← run major environment | throw .stuck
    spend 1
    run (alternatives.getD constructor .stuck) (fields.foldl (flip .cons) environment)
  | .and a b =>
    let first ← truth a environment
    if first ≤ .unlikely then return .truth first
    return .truth (min first (← truth b environment))
  | .not a => return .truth (← run a environment).toTruth.not
  | .exists block => .truth <$> solvable program.blocks[block]! environment
  | .stuck => throw .stuck

partial def truth (code : @& Code) (environment : @& Environment) : EvalM Truth :=
  tryCatch (Value.toTruth <$> run code environment) fun
    | .stuck => spend 50 *> pure .unknown
    | stop => throw stop

partial def call (index : Nat) (arguments : Environment) : EvalM Value := do
  let function := program.functions[index]!
  spend (2 + function.arity / 2)
  if (← read).depth == 0 then throw .stuck
  let body :=
    withReader (fun meter => { meter with depth := meter.depth - 1 }) (run function.body arguments)
  let some numbers := if function.remembers then numbers? arguments else none | body
  let memory := (← read).memory
  if let some value := (← memory.get)[(index, numbers)]? then return value
  let value ← body
  spend 6
  -- More effort may change a guess.
  unless value matches .truth .likely | .truth .unlikely | .truth .unknown do
    memory.modify fun known =>
      if known.size < mostRemembered then known.insert (index, numbers) value else known
  return value

partial def apply (function argument : Value) : EvalM Value := do
  spend 1
  match function with
  | .closure index 1 environment => run program.functions[index]!.body (argument :: environment)
  | .closure index missing environment => return .closure index (missing - 1) (argument :: environment)
  | .table keys results otherwise => return (keys.idxOf? argument).elim otherwise (results[·]!)
  | .formula index earlier =>
    let formula := formulas[index]!
    if earlier.length + 1 < formula.arity then return .formula index [argument]
    formula.value (earlier.headD argument) argument
  | .erased => return .erased
  | _ => throw .stuck

/-- The truth of the conditions that wait for the innermost variable. -/
partial def test (x : @& Variable) (environment : @& Environment) : EvalM Truth := do
  let mut all := Truth.yes
  for condition in x.conditions do
    all := min all (← truth condition environment)
    if all ≤ .unlikely then break
  return all

/-- Gives values to the variables from `position` on. `sofar` is the truth of the earlier conditions. -/
partial def descend (block : @& Block) (pass : @& Pass) (position : Nat) (environment : Environment)
    (sofar : Truth) (progress : Progress) : EvalM Progress := do
  let some x := block.variables[position]? | do
    let accepted ← pure sofar.plausible <&&> pass.accept environment sofar
    return { progress with
      best := max progress.best sofar, solution := if accepted then environment else none }
  checkCancelled
  spend 4
  let skipped := { progress with best := max progress.best .unknown }
  let some candidates ← limited pass.share (x.candidates program.types (run · environment))
    | return skipped
  let width := if position + 1 == block.variables.size then pass.lastWidth else pass.width
  let complete := candidates.count.any (· ≤ max width 2)
  let listed := if complete then candidates.count.getD 0 else width
  let mut progress := progress
  let mut extra := #[]
  unless complete do
    progress := { progress with
      cut := true, endless := progress.endless || candidates.count.all (· > 5000) }
    extra := (← limited pass.share (pass.extra position candidates)).getD #[]
  for i in [0:listed + extra.size] do
    spend 3
    if i % 64 == 63 then checkCancelled
    let environment := (← if i < listed then candidates.nth i else pure extra[i - listed]!) :: environment
    let here := min sofar ((← limited pass.share (test x environment)).getD .unknown)
    if here ≤ .unlikely then
      if here != .no then progress := { progress with best := max progress.best here }
    else
      progress ← descend block pass (position + 1) environment here progress
      if progress.solution.isSome then break
  return progress

/-- An inner quantifier: widens the search until it is complete, or has had its effort. -/
partial def solvable (block : @& Block) (environment : @& Environment) : EvalM Truth := do
  let { effort, .. } ← read
  let start ← fuelLeft
  let count := block.variables.size
  let mut width := if count > 3 then 2 else 4
  let mut rounds := 0
  repeat
    let pass : Pass := { width, share := start }
    let pass := if rounds == 0 then pass else { pass with extra := fun _ _ => pure #[] }
    let progress ← withReader ({ · with effort := effort / 8 }) (descend block pass 0 environment .yes {})
    spend 1
    if progress.solution.isSome || !progress.cut then return progress.best
    if progress.endless && start - (← fuelLeft) > effort then return max progress.best .unlikely
    width := width * if count == 1 then 4 else 2
    rounds := rounds + 1
  return .unknown

end

end ReiChecker.Algebra.Eval
