import ReiChecker.Read.DefaultedNumerals
import ReiChecker.Read.Diagnostic
import ReiChecker.Read.Instances
import ReiChecker.Read.Names
import ReiChecker.Read.Notation
import ReiChecker.Read.Parse
import ReiChecker.Read.Text

/-! Reads a context one command at a time: parse, check the syntax, elaborate, check the result. -/

namespace ReiChecker.Read
open Lean Meta Elab Parser

/-- A context as far as it has been read. Its declarations are in the current environment. -/
structure Context where
  scopes : List Command.Scope
  checkedInstances : NameSet := {}
  crossings : List Crossing := []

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

private def elaborate (input : InputContext) (context : Context) (command : Syntax) :
    CoreM Context := do
  let state : Command.State := {
    env := ← getEnv, scopes := context.scopes, maxRecDepth := Limits.elaborationDepth
    ngen := ← getNGen, nextMacroScope := (← get).nextMacroScope, infoState := { enabled := false } }
  let reader : Command.Context := {
    fileName := input.fileName, fileMap := input.fileMap, ref := command, snap? := none
    cancelTk? := (← read).cancelTk? }
  let (_, state) ← (Command.elabCommand command).run reader |>.run state
  modify ({ · with
    env := state.env, ngen := state.ngen, nextMacroScope := state.nextMacroScope
    messages := state.messages })
  Core.checkInterrupted
  throwLoggedError
  return { context with scopes := state.scopes }

private def elaborateUnlessRounding (input : InputContext) (context : Context) (command : Syntax) :
    CoreM Context := do
  unless mayRound command do return ← elaborate input context command
  checkExponents command
  let before ← getEnv
  let defaults := defaultInstanceExtension.getState before
  setEnv (defaultInstanceExtension.setState before (telltaleDefaults defaults))
  let trial ← elaborate input context command
  let defaulted := (← ownConstants).filter fun info => !before.contains info.name && usesDefault info
  if defaulted.isEmpty then
    modifyEnv (defaultInstanceExtension.setState · defaults)
    return trial
  defaulted.forM checkDefaultedNumerals
  setEnv before
  elaborate input context command

private def checkNewInstances (base : Base) (context : Context) : CoreM Context := do
  let mut context := context
  for { name, .. } in (← ownConstants).map (·.toConstantVal) do
    if isInstanceCore (← getEnv) name && !context.checkedInstances.contains name then
      let crossing? ← (checkInstance base name).run'
      context := { context with
        checkedInstances := context.checkedInstances.insert name
        crossings := crossing?.toList ++ context.crossings }
  if context.crossings.contains .inward && context.crossings.contains .outward then
    refuse .unsupportedSyntax "coercions both into and out of the context's types are refused: \
      together they can replace a coercion between existing types"
  return context

/-- The context's declarations hide the prelude's, from the command that declares them on. -/
private def hideDeclared (context : Context) (command : Syntax) : Context :=
  let declared := (subtrees command).toList.filterMap fun tree =>
    if tree.isOfKind ``Command.declId then some (context.scope.currNamespace ++ tree[0].getId) else none
  { context with scopes := context.scopes.map fun scope =>
    { scope with openDecls := hidePreludeNames declared scope.openDecls } }

private def readCommand (base : Base) (input : InputContext) (context : Context) (command : Syntax) :
    CoreM Context := do
  if repeatsPrelude command then return context
  checkAllowed command
  for tree in command.topDown do
    if tree.isOfKind ``Command.notation || tree.isOfKind ``Command.mixfix then checkNotation base tree
    if tree.isOfKind ``Command.attribute then checkAttributeCommand base tree
  let context ← elaborateUnlessRounding input (hideDeclared context command) command
  context.within (checkNewInstances base context)

/-- Imports load nothing; they are fine if the base already holds them. Returns where they end. -/
private def readImports (base : Base) (input : InputContext) : CoreM String.Pos.Raw := do
  let (header, state, _) ← parseHeader input
  if header.raw.hasMissing then refuse .parseFailure "the context's imports do not parse"
  unless header.raw[0].isNone && header.raw[1].isNone do
    refuse .unsupportedSyntax m!"`{keyword header}` is refused"
  for { module, .. } in headerToImports header do
    unless (base.env.getModuleIdx? module).isSome do
      refuse .missingAxiom m!"this checker does not have the module `{module}`"
  return state.pos

/-- Adds the context's declarations to the current environment. -/
def readContext (base : Base) (text : String) : CoreM Context := do
  let mut context := Context.empty
  if text.isEmpty then return context
  let input := mkInputContext (plainText text) "context"
  let mut position ← readImports base input
  while !input.atEnd position do
    let state ← context.within (runParser topLevelCommandParserFn input position)
    context ← context.within (readCommand base input context (← treeOf input state))
    position := state.pos
  return context

end ReiChecker.Read
