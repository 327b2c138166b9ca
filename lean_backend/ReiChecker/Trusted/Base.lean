import Lean.CoreM
import ReiChecker.Trusted.Judge.Axioms
import ReiChecker.Trusted.Limits

/-! The immutable environment that every request starts from. -/

namespace ReiChecker
open Lean

/-- Where the prelude's names live. Claims and contexts have it open. -/
def preludeNamespace : Name := `ReiChecker.Prelude

structure Base where
  env : Environment
  judge : Judge.Base
  /-- The modules that stand in place of the prelude, if any. A certificate imports them. -/
  library : Array Name

/-- The module that declares `constant`, or the anonymous name if the base lacks it. -/
def Base.moduleOf (base : Base) (constant : Name) : Name :=
  ((base.env.getModuleIdxFor? constant).bind (base.env.header.modules[·.toNat]?)).elim .anonymous (·.module)

/-- The part of the base that comes with Lean. -/
def stockModules : Array Name := #[`Init, `Std.Tactic.BVDecide]

/-- Unknown names never become implicit variables, and nothing runs on other threads. -/
def baseOptions : Options :=
  ({} : Options)
    |>.setBool `autoImplicit false
    |>.setBool `Elab.async false
    |>.setBool `linter.all false
    |>.set `maxHeartbeats Limits.readingSteps
    |>.set `maxRecDepth Limits.elaborationDepth

/-- Those of the library's lakefile. They are set once, before any request. -/
initialize projectOptions : IO.Ref Options ← IO.mkRef {}

def withProjectOptions (options : Options) : BaseIO Options :=
  return (← projectOptions.get).mergeBy (fun _ _ own => own) options

/-- Runs one request. Whatever it adds to the environment is dropped with the result. -/
def Base.run {α} (base : Base) (cancel : IO.CancelToken) (action : CoreM α) : EIO Exception α := do
  let context : Core.Context := {
    fileName := "claim"
    fileMap := default
    options := ← withProjectOptions baseOptions
    maxRecDepth := Limits.elaborationDepth
    openDecls := [.simple preludeNamespace []]
    initHeartbeats := ← IO.getNumHeartbeats
    cancelTk? := cancel }
  action.run' context { env := base.env }

end ReiChecker
