import ReiChecker.Trusted.Check.Placeholders

/-!
A file that states its own theorems may give a meaning to what had none, as `instance : LE (List α)`
does. It may not change one: a declaration that Lean also reads without the file's notation, or without
its default instances and those on existing types, must then come out the same.
-/

namespace ReiChecker.Check
open Lean Meta Parser Read

/-- No statement's truth is meant to rest on which instance of these is taken. -/
private def arbitraryClasses : List Name := [``Inhabited, ``Repr, ``ToString, ``Hashable]

/-- What a file has made so far that may change a meaning. -/
structure Doubts where
  /-- Those that a claim's context could not have, or only with further checks. -/
  instances : Array Name := #[]
  hasDefaults : Bool := false
  hasSyntax : Bool := false

/-- Takes note of `command`, which has just added `declared`. -/
def Doubts.after (doubts : Doubts) (base : Base) (command : Syntax) (declared : Array ConstantInfo) : CoreM Doubts := do
  let named ← if command.isOfKind ``Command.attribute
    then command[4].getArgs.mapM (realizeGlobalConstNoOverload ·) else pure #[]
  if (command.find? removesInstance).isSome then
    if let some name := named.find? base.env.contains then
      refuse .unsupportedSyntax m!"removing the instance `{name}` is refused: it is not the file's own"
  let made := (instancesAmong (← getEnv) (named ++ declared.map (·.name))).filter (!isInstanceCore base.env ·)
  let doubtful ← made.filterM fun name => withoutModifyingEnv do
    if arbitraryClasses.any (← getConstInfo name).type.getForallBody.isAppOf then return false
    try Option.isSome <$> (checkInstance base name).run' catch _ => pure true
  return { doubts with
    instances := doubts.instances ++ doubtful
    hasDefaults := doubts.hasDefaults || (command.find? addsDefaultInstance).isSome }

private def meaning (info : ConstantInfo) : List Expr :=
  if info.isTheorem then (if info.name.isInternalDetail then [] else [info.type])
  else info.type :: info.value?.toList

/-- The first of `declared` that `other` makes differently on `before`. What `other` cannot read does not count. -/
private def changed? (before : Environment) (declared : Array ConstantInfo) (other : CoreM Read.Context) :
    CoreM (Option Name) := do
  let env ← withEnv before do
    -- An error need not be in the statement: `@[defeq]` fails on one that has become false.
    tryCatchRuntimeEx (discard other) fun _ => pure ()
    getEnv
  let differs (info : ConstantInfo) : CoreM Bool := do
    let some rival := (env.find? info.name).filter (fun rival => !(meaning rival).any Expr.hasSorry) | return false
    ((meaning info).zip (meaning rival)).anyM fun (ours, theirs) =>
      tryCatchRuntimeEx (not <$> (pure (ours == theirs) <||> (isDefEq ours theirs).run')) fun _ => pure true
  return (← declared.findM? differs).map (privateToUserName ·.name)

/-- `command` as the base's parser has it. Of a theorem only the statement is parsed again. -/
private def reparsed? (base : Base) (input : InputContext) (command : Syntax) : CoreM (Option Syntax) := do
  let isTheorem := command[1].isOfKind ``Command.theorem
  let (part, parser) := if isTheorem then (command[1][2], Command.declSig.fn) else (command, topLevelCommandParserFn)
  let some start := part.getPos? | return none
  let state ← withEnv base.env (runParser parser input start)
  if !state.allErrors.isEmpty || state.stxStack.back.getTailPos? != part.getTailPos? then return none
  let tree := state.stxStack.back
  let again := if isTheorem then command.setArg 1 (command[1].setArg 2 tree) else withoutProofs tree
  return if again.structEq command then none else some again

/-- `command`, which has no proofs, was elaborated in `context` on top of `before`, and added `declared`. -/
def Doubts.check (doubts : Doubts) (base : Base) (rules : Rules) (input : InputContext) (context : Read.Context)
    (before : Environment) (command : Syntax) (declared : Array ConstantInfo) : CoreM Unit := do
  let changedIn? (context : Read.Context) (command : Syntax) := changed? before declared do
    modifyEnv (eraseInstances doubts.instances)
    modifyEnv (defaultInstanceExtension.setState · (defaultInstanceExtension.getState base.env))
    checkAllowed command rules.admits
    elaborate input context command
  if doubts.hasDefaults || !doubts.instances.isEmpty then
    if let some name ← changedIn? context command then
      let foreign := "an instance that is not about a type that the file declares"
      let cause := if !doubts.hasDefaults then foreign
        else if doubts.instances.isEmpty then "a default instance" else s!"a default instance or {foreign}"
      refuse .unsupportedSyntax m!"{cause} changes what `{name}` says"
  let some again ← if doubts.hasSyntax then reparsed? base input command else pure none | return
  -- Otherwise a word that the file made a token would be read as a new variable.
  if let some name ← changedIn? (context.withOption `autoImplicit false) again then
    refuse .unsupportedSyntax m!"the file's notation changes what `{name}` says"

end ReiChecker.Check
