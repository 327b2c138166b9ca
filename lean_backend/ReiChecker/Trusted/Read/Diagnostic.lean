import Lean.CoreM
import ReiChecker.Trusted.Outcome
import ReiChecker.Trusted.Read.Missing

/-! Gives Lean's error messages a reason code. What is not recognised stays unclassified. -/

namespace ReiChecker.Read
open Lean

/--
Throws the errors that were logged instead of thrown, and clears the log. With `located`, each
starts with its place, as Lean prints it.
-/
def throwLoggedError (located : Bool := false) : CoreM Unit := do
  let errors := (← Core.getAndEmptyMessageLog).toList.filter (·.severity == .error)
  let render (error : Message) := if !located then error.data else
    m!"{error.fileName}:{toString error.pos.line}:{toString error.pos.column}: error: {error.data}"
  unless errors.isEmpty do throw (.error .missing (.joinSep (errors.map render) "\n"))

def isBudgetMessage (message : MessageData) : Bool :=
  message.hasTag fun tag => tag == `runtime.maxHeartbeats || tag == `runtime.maxRecDepth

private def budgetPhrases : List String := [
  "(deterministic) timeout", "maximum recursion depth has been reached",
  "(kernel) deterministic timeout",
  "(kernel) deep recursion", "(kernel) excessive memory"]

private def typeErrorPhrases : List String := [
  "ype mismatch", "failed to synthesize", "unction expected", "ype expected", "typeclass instance",
  "Invalid field", "Invalid projection", "nvalid dotted identifier", "Invalid `⟨...⟩`",
  "don't know how to synthesize", "ailed to infer type", "ailed to infer binder",
  "Missing cases", "Fields missing",
  "nvalid coercion", "nvalid match", "Invalid pattern", "failed to prove index is valid",
  "has already been declared", "Ambiguous term", "overloaded, errors", "is not a proposition",
  "nvalid universe level", "Invalid argument name", "nvalid {...} notation"]

/-- What follows each `opening` in a message, up to `closing`. -/
def quotedAfter (text opening : String) (closing := "`") : List String :=
  (text.splitOn opening).tail.filterMap fun after => (after.splitOn closing).head?

def unknownNames (text : String) : List String :=
  ["nknown identifier `", "nknown constant `", "nknown namespace `",
    "environment does not contain `"].flatMap (quotedAfter text)

/-- Lean's message without the hints and notes that follow it. -/
private def withoutAdvice (text : String) : String :=
  ["\n\nHint:", "\n\nNote:"].foldl (init := text) fun text mark => (text.splitOn mark).headD text

def classify (message : MessageData) : BaseIO (Reason × String) := do
  let text := (withoutAdvice (← message.toString)).replace "ReiChecker.Prelude." ""
  if let some reason := Reason.of? message then return (reason, text)
  if isBudgetMessage message || budgetPhrases.any (text.contains ·) then
    return (.depthLimit, (text.splitOn "\n").headD text)
  if let some name := (unknownNames text).head? then
    if isLibraryName name.toName then
      return (.missingLibrary, s!"`{name}` is Mathlib's; {needsLibrary}")
    return (.outOfScope, s!"unknown name `{name}`")
  return (if typeErrorPhrases.any (text.contains ·) then .parseFailure else .unclassified, text)

end ReiChecker.Read
