import ReiChecker.Algebra.Build
import ReiChecker.Trusted.Judge.Decided
import ReiChecker.Trusted.Judge.Declarations
import ReiChecker.Trusted.Read.Diagnostic

/-!
What a strategy is. Strategies are untrusted: all that one can do is to hand a term to the judge.
-/

namespace ReiChecker.Strategy
open Lean Meta Elab Algebra

/-- What a strategy says that it found. The verdict comes from `Search.accepted`, not from this. -/
structure Found where
  proof : Judge.Proof
  detail : Option String := none

structure Search where
  judge : Judge.Base
  statement : Judge.Statement
  /-- The last proof of this statement that the judge accepted. -/
  accepted : IO.Ref (Option (Judge.Accepted judge statement))
  /-- The budgets that ran out, by what they were for. -/
  exhausted : IO.Ref (Array String)
  /-- The errors that strategies threw. Each is a bug: to give up, a strategy fails or declines. -/
  faults : IO.Ref (Array String)

abbrev SearchM := ReaderT Search TermElabM

/-- `failure` means that the strategy does not apply, or found nothing. -/
abbrev AttemptM := OptionT SearchM

structure _root_.ReiChecker.Strategy where
  name : String
  /-- The budget for searching. The kernel has its own. -/
  steps : Nat
  run : (claim : Expr) → AttemptM Found

def noteExhausted (what : String) : SearchM Unit := do
  (← read).exhausted.modify fun known => if known.contains what then known else known.push what

/-- Runs `action` with `goal` in the claim's place. What the judge accepts there is no verdict. -/
def withClaim {α} (goal : Expr) (action : AttemptM α) : AttemptM α := do
  let { judge, statement, exhausted, faults, .. } ← read
  let statement := { statement with proposition := goal }
  let inner : Search := { judge, statement, exhausted, faults, accepted := ← IO.mkRef none }
  withTheReader Search (fun _ => inner) action

/-- The negation of the claim in the universes in which it was read. -/
def refutation : SearchM Judge.Aim :=
  return .negation ((← read).statement.levelParams.map .param)

export Judge.Rejection (ranOut)

/-- Hands `term` to the judge, with the lemmas in the current environment that it needs. -/
def consultJudge (aim : Judge.Aim) (term : Expr) (steps : Nat := Limits.kernelSteps) :
    SearchM (Except Judge.Rejection Found) := do
  let { judge, statement, accepted, .. } ← read
  let term ← instantiateMVars term
  let lemmas := Judge.declarationsBehind judge (← getEnv).toKernelEnv term.getUsedConstants
    statement.definitions
  let proof := { aim, lemmas, term }
  let cancel := (← readThe Core.Context).cancelTk?
  let spent ← IO.getNumHeartbeats
  let ruling ← (Judge.judge judge statement proof steps cancel).toBaseIO
  -- What the audit costs depends on earlier requests, and a budget must not.
  IO.setNumHeartbeats spent
  Core.checkInterrupted
  match ruling with
  | .ok evidence => accepted.set evidence
  | .error rejection => if ranOut rejection then noteExhausted "the kernel"
  return ruling.map fun _ => { proof }

def submit (aim : Judge.Aim) (term : Expr) (steps : Nat := Limits.kernelSteps) : AttemptM Found :=
  .mk ((·.toOption) <$> consultJudge aim term steps)

private def noteError (what : String) (error : Exception) : SearchM Unit := do
  let message := error.toMessageData
  if Read.isBudgetMessage message then noteExhausted what
  else unless isDeclining message do
    let text ← message.toString
    (← read).faults.modify (·.push text)

/-- One of Lean's own tactics or procedures, which throw where they do not apply. -/
def applying {α} (action : TermElabM α) : AttemptM α := .mk do
  let saved ← Term.saveState
  try some <$> action catch _ => saved.restore; return none

/-- Runs `action` on the budget in force. A failure undoes what it did. -/
def attempt {α} (action : AttemptM α) : AttemptM α := .mk do
  let saved ← Term.saveState
  let result ← try action.run catch error => noteError "a tactic" error; pure none
  if result.isNone then saved.restore
  return result

/-- Runs `action` on a budget of its own. A failure undoes what it did. -/
def within {α} (what : String) (steps : Nat) (action : AttemptM α) : AttemptM α := .mk do
  let saved ← Term.saveState
  let limited : SearchM (Option α) :=
    withTheReader Core.Context ({ · with maxHeartbeats := steps * 1000 }) <|
      withOptions (·.set `maxHeartbeats steps) <| withCurrHeartbeats action.run
  let result ← tryCatchRuntimeEx limited fun error => noteError what error *> pure none
  Core.checkInterrupted
  if result.isNone then saved.restore
  return result

/-- Runs other strategies with `goal` for their claim, until one has a ruling. It fails unless that is a proof. -/
def delegate (goal : Expr) (others : List Strategy) (steps : Strategy → Nat := (·.steps)) : AttemptM Expr := do
  let found ← withClaim goal <| others.firstM fun other => do
    Core.checkMaxHeartbeats other.name
    within other.name (steps other) (other.run goal)
  guard (found.proof.aim matches .claim)
  return found.proof.term

/-- Submits what `prove` makes of the claim, or of its negation. -/
def toward (aim : Judge.Aim) (prove : Expr → AttemptM Expr) : AttemptM Found := attempt do
  submit aim (← prove ((← read).statement.goal aim))

/-- Tries `prove` on the claim, and then on its negation if that is worth it. -/
def provingEither (prove : Expr → AttemptM Expr) (mayRefute : MetaM Bool := pure true) : AttemptM Found :=
  toward .claim prove <|> do guard (← mayRefute); toward (← refutation) prove

/-- The definitions of the context that the claim names, for tactics to unfold. -/
def contextDefinitions : SearchM (Array Name) := do
  let names := (← read).statement.definitions.flatMap (·.getTopLevelNames.toArray)
  names.filterM fun name => do
    let some (.defnInfo _) := (← getEnv).find? name | return false
    let generated := (privateToUserName name).isInternalDetail || isAuxRecursor (← getEnv) name
      || isNoConfusion (← getEnv) name || (← isMatcher name) || (← isProjectionFn name)
    return !generated && (← findDeclarationRangesCore? name).isSome && !(← isInstance name)

end ReiChecker.Strategy
