import Lean.Exception

/-! What the harness answers, and how the reader says why it will not. -/

namespace ReiChecker
open Lean

/-- Why there is no verdict. The parent adds timeouts, since it owns the clock. -/
inductive Reason
  | parseFailure | unsupportedSyntax | pastLimit | forbiddenAxiom | missingLibrary | depthLimit
  | outOfScope | unclassified
  deriving BEq, Inhabited

def Reason.all : List Reason := [.parseFailure, .unsupportedSyntax, .pastLimit, .forbiddenAxiom,
  .missingLibrary, .depthLimit, .outOfScope, .unclassified]

def Reason.code : Reason → String
  | .parseFailure => "PARSE_FAILURE"
  | .unsupportedSyntax | .pastLimit => "UNSUPPORTED_SYNTAX"
  | .forbiddenAxiom | .missingLibrary => "MISSING_AXIOM"
  | .depthLimit => "DEPTH_LIMIT"
  | .outOfScope => "OUT_OF_SCOPE"
  | .unclassified => "UNCLASSIFIED"

inductive Outcome
  | valid (detail : Option String)
  | invalid (detail : Option String)
  | undecided (reason : Reason) (detail : String)
  deriving Inhabited

private def Reason.tag (reason : Reason) : Name := .num `ReiChecker.Reason reason.ctorIdx

/-- Stops reading. The reason rides on the message, so that it survives Lean's own handlers. -/
def refuse {m α} [Monad m] [MonadError m] (reason : Reason) (cause : MessageData) : m α :=
  Lean.throwError (.tagged reason.tag cause)

/-- The reason that `refuse` put on a message. -/
def Reason.of? (message : MessageData) : Option Reason :=
  Reason.all.find? fun reason => message.hasTag (· == reason.tag)

end ReiChecker
