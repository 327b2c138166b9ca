import ReiChecker.Protocol.Audit.Request
import ReiChecker.Trusted.Check.Grounds
import ReiChecker.Trusted.Check.Statement

/-! The theorems to audit, read without their proofs as the judge of a proof check reads them. -/

namespace ReiChecker.Audit
open Lean Read Check

structure Theorems where
  base : Base
  env : Environment
  /-- Each statement, with the name that its author gave it. -/
  stated : Array (Option Name × Expr)
  remarks : List String

private def ofStatement (base : Base) (text context : String) : CheckM Theorems := ruling (inStatement := true) do
  allowPlaceholders
  let (context, remark?) ← readProofContext base (judgeRules "context") context
  let statement ← Check.Statement.parse base context text
  statement.declare base
  let type := (← getConstInfo submissionName).type
  let remarks := remark?.toList ++ (← context.within (hiddenNames base type))
  return { base, env := ← getEnv, stated := #[(statement.name?, type)], remarks }

/-- The pinned base, if the file declares the same there as it just has. Most strategies need its lemmas. -/
private def pinnedIfSame (pinned stock : Base) (file : File) : CoreM Base := do
  let (declared, saved) := (← ownConstants, ← Core.saveState)
  let isSame : CoreM Bool := withCurrHeartbeats do
    discard (file.read pinned .challenge)
    let env ← getEnv
    return declared.all fun old => (env.find? old.name).any fun new => new.type == old.type && new.value? == old.value?
  if ← tryCatchRuntimeEx isSame fun _ => pure false then return pinned
  saved.restore
  return stock

private def ofFile (bases : Bases) (source : String) : CheckM Theorems := do
  let file ← ruling (File.open "file" source)
  let (ground, base, _) ← file.readOnFirst bases (file.grounds bases) fun base =>
    ruling (file.read base .challenge) (inStatement := true)
  let base ← if ground.isNone then pure base else ruling (pinnedIfSame bases.pinned base file)
  let goals := (← ownConstants).filterMap fun
    | .thmInfo goal => if Judge.isPlaceholder (.thmDecl goal) then some (privateToUserName goal.name, goal.type) else none
    | _ => none
  if goals.isEmpty then conclude { status := .undetermined, reason := Reason.outOfScope, detail := "the file states no theorem" }
  let stated := (goals.qsort (·.1.toString < ·.1.toString)).map fun (name, type) => (some name, type)
  return { base, env := ← getEnv, stated, remarks := (standInRemark? base file.head).toList }

/-- An audit asks several questions about each theorem, and a long file must not be read again for each. -/
private initialize lastRead : IO.Ref (Option (Subject × Theorems)) ← IO.mkRef none

def Theorems.read (bases : Bases) (subject : Subject) : CheckM Theorems := do
  if let some (_, theorems) := (← lastRead.get).filter (·.1 == subject) then return theorems
  let theorems ← match subject with
    | .file source => ofFile bases source
    | .statement text context => ofStatement bases.pinned text context
  unless ← (← readThe Core.Context).cancelTk?.elim (pure false) (·.isSet) do lastRead.set (some (subject, theorems))
  return theorems

end ReiChecker.Audit
