import Lean.Elab.Tactic.Basic
import ReiChecker.Trusted.Base
import ReiChecker.Trusted.Read.Allowed

/-!
What a command may not declare. Lean evaluates some constants and takes the result for syntax or for
a parser, and it knows them only by the name of their type. No allow-list would see that syntax.
Others it finds by their own names: it takes `f._sunfold` for what `f` unfolds to.
-/

namespace ReiChecker.Read
open Lean Parser

def isParserDescription (info : ConstantInfo) : Bool :=
  info.type.isConstOf ``ParserDescr || info.type.isConstOf ``TrailingParserDescr

/-- One that is only quoted in a definition does not count. -/
private partial def isNotation (command : Syntax) : Bool :=
  if command.isOfKind ``Command.in then isNotation command[2] else notationCommands.contains command.getKind

private def tacticTypes : List Name := [``Elab.Tactic.TacticM, `Aesop.RuleTac, `Aesop.SingleRuleTac, `Aesop.TacGen]

/-- Whether `command` itself names a helper of an existing constant, or what a definition unfolds to. -/
private def namesHelper (base : Base) (command : Syntax) (name : Name) : Bool :=
  match privateToUserName name with
  | .str owner last =>
    (last == "_sunfold" || last.startsWith "_" && base.env.contains owner) && (identifiers command).any (·.getId.anyS (· == last))
  | _ => false

def checkDeclared (base : Base) (command : Syntax) (declared : Array ConstantInfo) : CoreM Unit := do
  let addsSyntax := isNotation command
  for info in declared do
    let name := info.name
    if (info.type.isConstOf ``Syntax && !namesDefaultTactic name) || (isParserDescription info && !addsSyntax) then
      refuse .unsupportedSyntax m!"`{privateToUserName name}` is refused: Lean can run a `{info.type}`"
    if !info.isTheorem && namesHelper base command name then
      refuse .unsupportedSyntax m!"`{privateToUserName name}` is refused: Lean keeps such a name for a helper of its own"
    -- It could not run, since it is not compiled, but the error would not say why.
    if info.type.getUsedConstants.any tacticTypes.contains then
      refuse .unsupportedSyntax m!"`{privateToUserName name}` is refused: a tactic could run it"
    -- Lean knows the parts of a quotation by the names of their kinds.
    let isTaken := isValidSyntaxNodeKind base.env name || name.getRoot == `ReiChecker ||
      isParserDescription info && name.anyS (·.contains "antiquot")
    if addsSyntax && isTaken then
      refuse .unsupportedSyntax m!"syntax with the name `{name}` is refused: the name is taken"
    -- Lean's own modules are not imported, so the names of their types are free.
    if name.getRoot == `Lean && !info.isTheorem && !name.isInternalDetail then
      refuse .unsupportedSyntax m!"`{name}` is refused: the namespace `Lean` is Lean's own"

end ReiChecker.Read
