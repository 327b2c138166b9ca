import Lean.Elab.Import
import ReiChecker.Trusted.Read.Declared
import ReiChecker.Trusted.Read.DefaultedNumerals
import ReiChecker.Trusted.Read.Names
import ReiChecker.Trusted.Read.Notation
import ReiChecker.Trusted.Read.Parse
import ReiChecker.Trusted.Read.Scope
import ReiChecker.Trusted.Read.Text
import ReiChecker.Trusted.Read.Usual

/-! Reads a context one command at a time: parse, check the syntax, elaborate, check the result. -/

namespace ReiChecker.Read
open Lean Meta Elab Parser

/-- How one kind of text is read. -/
structure Rules where
  /-- What messages call the text. -/
  field : String := "context"
  /-- Whether to abstain where a default type decides what a numeral means. -/
  refuseRounding : Bool := false
  /-- Off for a whole file, which `Check/File.lean` has rules of its own for. -/
  keepMeanings : Bool := true
  /-- Whether to read on past an import of Lean's own modules, which is often there from habit. -/
  overlookStockImports : Bool := false
  /-- Whether to read on past an import of Mathlib where no library is pinned. -/
  overlookMathlib : Bool := false
  /-- What the text may have beyond the lists of `Allowed.lean`. -/
  admits : Syntax → Bool := fun _ => false
  /-- Rewrites each command before it is checked. -/
  prepare : InputContext → Context → Syntax → CoreM Syntax := fun _ _ => pure

def constantsSince (before : Environment) : CoreM (Array ConstantInfo) :=
  return (← ownConstants).filter (!before.contains ·.name)

private def elaborateAfterTrial (input : InputContext) (context : Context) (command : Syntax) :
    CoreM Context := do
  let before ← getEnv
  let defaults := defaultInstanceExtension.getState before
  setEnv (defaultInstanceExtension.setState before (telltaleDefaults defaults))
  let trial ← elaborate input context command
  let defaulted := (← constantsSince before).filter usesDefault
  if defaulted.isEmpty then
    modifyEnv (defaultInstanceExtension.setState · defaults)
    return trial
  defaulted.forM checkDefaultedNumerals
  setEnv before
  let names := (defaulted.filter hasDefaultType).foldl (·.insert ·.name) context.defaulted
  elaborate input { context with defaulted := names } command

private def elaborateUnlessRounding (base : Base) (input : InputContext) (context : Context) (command : Syntax) :
    CoreM Context := do
  let before ← getEnv
  -- Notation and section variables can bring in what a definition does not show.
  let isSuspect := mayRestOnDefault command || lacksType command ||
    !containsKind command [``Command.theorem] && (usesOwnNotation base before command || !context.scope.varDecls.isEmpty)
  if isSuspect then checkExponents command
  let mut context ← (if isSuspect then elaborateAfterTrial else elaborate) input context command
  for info in ← constantsSince before do
    let some value := info.value?.filter fun _ => !info.isTheorem | continue
    checkDefaultedUses context.defaulted value (isTyped := !lacksType command)
    if lacksType command && isUntyped (← getEnv) context.defaulted value && value.getUsedConstants.any context.defaulted.contains then
      context := { context with defaulted := context.defaulted.insert info.name }
  return context

private def checkNewInstances (base : Base) (context : Context) : CoreM Context := do
  let mut context := context
  for name in instancesAmong (← getEnv) ((← ownConstants).map (·.name)) do
    unless context.checkedInstances.contains name do
      let crossing? ← (checkInstance base name).run'
      context := { context with
        checkedInstances := context.checkedInstances.insert name
        crossings := crossing?.toList ++ context.crossings }
  if context.crossings.contains .inward && context.crossings.contains .outward then
    refuse .unsupportedSyntax "coercions both into and out of the context's types are refused: \
      together they can replace a coercion between existing types"
  return context

def Context.withOption (context : Context) (name : Name) (value : Bool) : Context :=
  { context with scopes := context.scopes.map fun scope => { scope with opts := scope.opts.setBool name value } }

private def hide (context : Context) (names : List Name) : Context :=
  { context with scopes := context.scopes.map fun scope =>
    { scope with openDecls := hidePreludeNames names scope.openDecls } }

/-- The context's declarations hide the prelude's, from the command that declares them on. -/
private def hideDeclared (context : Context) (command : Syntax) : Context :=
  hide context <| (subtrees command).toList.filterMap fun tree =>
    if tree.isOfKind ``Command.declId then some (context.scope.currNamespace ++ tree[0].getId) else none

private def runCommand (base : Base) (rules : Rules) (input : InputContext) (context : Context)
    (command : Syntax) : CoreM Context := do
  -- A proof that opens these counts on a library's lemmas, and is better told so.
  if rules.refuseRounding && base.library.isEmpty && containsKind command [``Command.open] then
    for space in notationSpaces do modifyEnv (·.registerNamespace (preludeNamespace ++ space))
  if command.isOfKind ``Command.open then
    let declared := (← ownConstants).toList.map (privateToUserName ·.name)
    return hide (← elaborate input context command) declared
  unless rules.keepMeanings do return ← elaborate input context command
  checkBoundWords base command
  for tree in command.topDown do
    if tree.isOfKind ``Command.notation || tree.isOfKind ``Command.mixfix then checkNotation base tree
    if tree.isOfKind ``Command.attribute then checkAttributeCommand base tree
  let before ← getEnv
  let context ← (if rules.refuseRounding then elaborateUnlessRounding base else elaborate) input context command
  let context ← context.within (checkNewInstances base context)
  unless context.crossings.isEmpty do
    for info in ← constantsSince before do
      ((meaningOf info).forM (checkBridges base context.crossings)).run'
  return context

def readCommand (base : Base) (rules : Rules) (input : InputContext) (context : Context)
    (command : Syntax) : CoreM Context := do
  let isRepeated := repeatsPrelude command && ((getTokenTable base.env).find? "ℕ").isSome
  if isRepeated || queries.contains command.getKind then return context
  let context := hideDeclared context command
  let command ← rules.prepare input context command
  checkAllowed command rules.admits
  let before ← getEnv
  let context ← runCommand base rules input context command
  checkDeclared base command (← constantsSince before)
  return context

/-- Whether the prelude may stand in for this module. -/
def isStoodInFor (base : Base) (module : Name) : Bool :=
  base.library.isEmpty && [`Mathlib, `Aesop, `Batteries].contains module.getRoot

def checkImport (base : Base) (rules : Rules) (module : Name) : CoreM Unit := do
  let isOverlooked : IO Bool := pure (rules.overlookStockImports && [`Std, `Lean].contains module.getRoot) <&&>
    do (← findOLean module).pathExists
  unless (base.env.getModuleIdx? module).isSome || (rules.overlookMathlib && isStoodInFor base module)
      || (← isOverlooked) do
    refuse .missingLibrary m!"this checker does not have the module `{module}`; \
      `--library` and `--import` load one"

/-- The lines with which a text starts. -/
structure Head where
  isModule : Bool
  imports : Array Name
  stop : String.Pos.Raw

def Head.parse (input : InputContext) : CoreM Head := do
  -- Lean makes an environment to parse a header, and most proofs have no context.
  if input.inputString.isEmpty then return { isModule := false, imports := #[], stop := 0 }
  let (header, state, messages) ← parseHeader input
  if let some message := messages.toList.head? then
    refuse .parseFailure (← message.toString).trimAscii.copy
  unless header.raw[1].isNone do refuse .unsupportedSyntax "`prelude` is refused"
  return { isModule := !header.raw[0].isNone, imports := (headerToImports header).map (·.module), stop := state.pos }

/-- Imports load nothing; they are fine if the base already holds them. Returns where they end. -/
def readImports (base : Base) (input : InputContext) (rules : Rules := {}) : CoreM String.Pos.Raw := do
  let head ← Head.parse input
  if head.isModule then refuse .unsupportedSyntax "`module` is refused"
  head.imports.forM (checkImport base rules)
  return head.stop

/-- Reads the `open` and `set_option` lines with which a claim starts. Returns where they end. -/
def readOpenings (base : Base) (context : Context) (text : String) : CoreM (Context × String.Pos.Raw) := do
  let input := mkInputContext text "claim"
  let line := (Command.open <|> Command.set_option) >> optional (symbol "in")
  let mut (context, position) := (context, (0 : String.Pos.Raw))
  repeat
    let state ← context.within (runParser (node nullKind line).fn input position)
    if state.hasError then break
    let command := (← treeOf input state)[0]
    context ← context.within (readCommand base { field := "claim", refuseRounding := true } input context command)
    position := state.pos
  return (context, position)

/-- Adds the context's declarations to the current environment. -/
def readContext (base : Base) (rules : Rules) (text : String) : CoreM Context := do
  let mut context := Context.empty
  if text.isEmpty then return context
  let input := mkInputContext (plainText text) rules.field
  let mut position ← readImports base input rules
  while !input.atEnd position do
    let state ← context.within (runParser topLevelCommandParserFn input position)
    context ← context.within (readCommand base rules input context (← treeOf input state))
    position := state.pos
  return context

end ReiChecker.Read
