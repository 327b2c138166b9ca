import Lean.Elab.Command
import ReiChecker.Trusted.Read.Diagnostic
import ReiChecker.Trusted.Read.Instances

/-! The state that a context's commands build up, and running one more command in it. -/

namespace ReiChecker.Read
open Lean Elab Parser

/-- A context as far as it has been read. Its declarations are in the current environment. -/
structure Context where
  scopes : List Command.Scope
  checkedInstances : NameSet := {}
  crossings : List Crossing := []
  /-- Definitions whose number type only a default chose. -/
  defaulted : NameSet := {}

def Context.empty : Context := { scopes := [{
  header := "", opts := baseOptions, openDecls := [.simple preludeNamespace []]
  isNoncomputable := true }] }

def Context.scope (context : Context) : Command.Scope := context.scopes.headD default

/--
Runs `action` where the context ends, with its namespaces open. Its section variables are not in
scope, so they cannot become hypotheses behind the claim's back.
-/
def Context.within {α} (context : Context) (action : CoreM α) : CoreM α :=
  withReader (fun reader => { reader with
    currNamespace := context.scope.currNamespace, openDecls := context.scope.openDecls }) action

/-- The constants that the base does not have. -/
def ownConstants : CoreM (Array ConstantInfo) :=
  return (← getEnv).constants.foldStage2 (fun found _ info => found.push info) #[]

/-- Elaborates one command, whose syntax has been checked. -/
def elaborate (input : InputContext) (context : Context) (command : Syntax) :
    CoreM Context := do
  let scopes ← context.scopes.mapM fun scope => return { scope with opts := ← withProjectOptions scope.opts }
  let state : Command.State := {
    env := ← getEnv, scopes, maxRecDepth := Limits.elaborationDepth
    ngen := ← getNGen, nextMacroScope := (← get).nextMacroScope, infoState := { enabled := false } }
  let reader : Command.Context := {
    fileName := input.fileName, fileMap := input.fileMap, ref := command, snap? := none
    cancelTk? := (← read).cancelTk? }
  let (_, state) ← (withLogging (Command.elabCommand command)).run reader |>.run state
  modify ({ · with
    env := state.env, ngen := state.ngen, nextMacroScope := state.nextMacroScope
    messages := state.messages })
  Core.checkInterrupted
  throwLoggedError (located := true)
  return { context with scopes := state.scopes }

end ReiChecker.Read
