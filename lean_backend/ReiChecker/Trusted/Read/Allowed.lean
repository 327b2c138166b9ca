import Lean.Meta.Tactic.Grind.Parser
import Lean.Parser.Syntax
import Std.Tactic.BVDecide.Syntax
import ReiChecker.Trusted.Outcome
import ReiChecker.Trusted.Read.Tree

/-!
What a syntax tree may contain, checked before it is elaborated. Commands, attributes and options
are allowed by name. Terms and tactics are those of the base, less the ones that leave a hole or
run code; a context cannot add any, because `syntax`, `macro` and `elab` are not allowed. A submitted
proof or file may have more, by `Check/Admitted.lean`.
-/

namespace ReiChecker.Read
open Lean Parser

private def allowedCommands : List SyntaxNodeKind := [
  ``Command.declaration, ``Command.mutual, ``Command.deriving, ``Command.classAbbrev,
  ``Command.namespace, ``Command.section, ``Command.end, ``Command.open, ``Command.in,
  ``Command.variable, ``Command.universe, ``Command.include, ``Command.omit,
  ``Command.notation, ``Command.mixfix, ``Command.attribute, ``Command.set_option,
  ``Command.moduleDoc, ``Command.grindPattern, ``«commandSeal__», ``«commandUnseal__», `lemma]

/-- Commands whose effect `… in` may confine to one declaration, where no later check sees it. -/
private def allowedBeforeIn : List SyntaxNodeKind :=
  [``Command.open, ``Command.set_option, ``Command.variable, ``Command.include, ``Command.omit,
    ``«commandSeal__», ``«commandUnseal__»]

/-- These only print, and nothing shows what they print. So they are passed over. -/
def queries : List SyntaxNodeKind :=
  [``Command.check, ``Command.print, ``Command.printAxioms, ``Command.printSig, ``Command.printEqns]

/-- Attributes that only guide tactics, so they may be put on anything. -/
def tacticAttributes : List String := [
  "simp", "grind", "grind!", "ext", "congr", "refl", "symm", "norm_cast", "push_cast",
  "induction_eliminator", "cases_eliminator", "aesop", "gcongr", "trans", "mono", "bound", "fun_prop"]

private def allowedAttributes : List String := tacticAttributes ++ [
  "instance", "reducible", "irreducible", "semireducible", "implicit_reducible",
  "instance_reducible", "inline", "noinline", "always_inline", "macro_inline", "specialize",
  "match_pattern", "elab_as_elim", "coe", "expose", "inherit_doc", "deprecated", "pp_nodot",
  "defeq"]

/-- Options, and families of options, that change only budgets or messages. -/
private def allowedOptions : List Name := [
  `maxHeartbeats, `maxRecDepth, `synthInstance.maxHeartbeats, `synthInstance.maxSize,
  `maxSynthPendingDepth, `exponentiation.threshold, `linter, `pp, `tactic.hygienic, `grind.warning]

/-- These may be switched off, as they already are. -/
private def optionsThatStayOff : List Name := [`autoImplicit, `relaxedAutoImplicit]

private def holes : List SyntaxNodeKind := [
  ``Term.sorry, ``Tactic.tacticSorry, ``Tactic.tacticAdmit, ``Tactic.tacticStop_,
  ``Tactic.Grind.sorry, ``Tactic.Grind.grindAdmit, ``Term.omission, ``Tactic.impossible]

private def nativeEvaluation : List SyntaxNodeKind := [
  ``Tactic.nativeDecide, ``Tactic.bvDecide, ``Tactic.bvDecideMacro, ``Tactic.bvCheck,
  ``Tactic.bvTrace, ``Tactic.bvTraceMacro]

private def runsCode : List SyntaxNodeKind := [
  ``Term.unsafe, ``Command.unsafe, ``Command.meta, ``Lean.byElab,
  ``Lean.includeStr, ``Tactic.runTac, ``Tactic.sleep, ``Tactic.dbgTrace, ``Term.dbgTrace,
  ``Term.doDbgTrace, ``Term.idbg, ``Term.doIdbg, ``Tactic.Grind.setConfig,
  `Mathlib.Meta.eval_expr]

/-- A second name for a thing can take the place of an existing name. -/
private def aliasing : List SyntaxNodeKind := [``Command.openRenaming]

private def nativeNames : List String := ["reduceBool", "reduceNat", "ofReduceBool", "ofReduceNat", "trustCompiler"]

/-- `decide +native`, in any spelling of the option, or options that are not written out in place. -/
private def asksForNative (stx : Syntax) : Bool :=
  stx.isOfKind ``Tactic.decide && (stx[1][0].getArgs.any fun item =>
    let mentions (word : String) := (identifiers item).any (·.getId.anyS (· == word))
    let value := item[0][3]
    let isWrittenOut := value.isOfKind ``Term.structInst && value[1].isNone && !containsKind value [fieldIdxKind]
    !item[0].isOfKind ``Tactic.negConfigItem && (mentions "native" || mentions "config" && !isWrittenOut))

/-- Lean stores the tactic of `(x : α := by …)` under such a name, and runs what it finds there. -/
private def defaultTacticPrefix : String := "_auto"

def namesDefaultTactic (name : Name) : Bool :=
  if let .str _ last := name.eraseMacroScopes then last.startsWith defaultTacticPrefix else false

/-- The word that names a command, which may come after its comment, attributes and modifiers. -/
def commandKeyword (stx : Syntax) : String :=
  let leading := [``Command.docComment, ``Term.attributes, ``Term.attrKind, ``Command.declModifiers,
    ``Command.private, ``Command.public]
  let isLeading (part : Syntax) := leading.contains part.getKind ||
    part.isOfKind nullKind && part.getArgs.all (leading.contains ·.getKind)
  keyword (if stx.isOfKind ``Command.declaration then stx[1] else (stx.getArgs.find? (!isLeading ·)).getD stx)

def attributeName (stx : Syntax) : String :=
  if stx.isOfKind ``Attr.simple then toString stx[0].getId else keyword stx

def isSetOption (stx : Syntax) : Bool :=
  stx.getKind matches .str _ "set_option" || stx.isOfKind ``Tactic.Grind.setOption

def notationCommands : List SyntaxNodeKind := [``Command.notation, ``Command.mixfix]

/-- A notation's variable takes the place of any identifier, so it may expand to nothing that is allowed by its name. -/
private def checkExpansion (command : Syntax) : CoreM Unit := do
  if (command.find? (·.isAnyAntiquot)).isSome then refuse .unsupportedSyntax "`$` in a notation is refused: it runs code"
  let goesByName (part : Syntax) := part.isOfKind ``Term.attributes || isSetOption part ||
    part.isOfKind ``Tactic.decide && !(identifiers part).isEmpty
  if let some part := command.getArgs.back!.find? goesByName then
    refuse .unsupportedSyntax m!"{quoted part} in a notation is refused: its variables could name any attribute or option"

private def checkOption (stx : Syntax) : CoreM Unit := do
  let name := stx[1].getId
  let switchedOff := optionsThatStayOff.contains name && stx[3].getAtomVal == "false"
  unless switchedOff || allowedOptions.any (·.isPrefixOf name) do
    refuse .unsupportedSyntax m!"the option `{name}` is refused"

/-- Every part counts, since `f.g` may be a constant `f` with a field `g`. -/
private def checkIdentifier (name : Name) : CoreM Unit := do
  if name.anyS (· == "sorryAx") then refuse .unsupportedSyntax "`sorryAx` is a hole"
  if name.anyS nativeNames.contains then
    refuse .unsupportedSyntax m!"`{name}` trusts the compiler, not only the kernel"
  if name.anyS (·.startsWith defaultTacticPrefix) then
    refuse .unsupportedSyntax m!"the name `{name}` is refused: Lean keeps it for tactics that it runs"
  -- Lean reads `native.«_@»._hyg` as `native`. The marks that it makes itself end in a number.
  if name.isStr && name.anyS ["_@", "_hyg"].contains then
    refuse .unsupportedSyntax "a name with the part `_@` or `_hyg` is refused: Lean takes it for another name"

private def checkNode (isCommand : SyntaxNodeKind → Bool) (stx : Syntax) : CoreM Unit := do
  let kind := stx.getKind
  if stx.isIdent then
    checkIdentifier stx.getId
  else if holes.contains kind then
    refuse .unsupportedSyntax m!"`{keyword stx}` is a hole"
  else if nativeEvaluation.contains kind || asksForNative stx then
    refuse .unsupportedSyntax m!"{quoted stx} trusts the compiler, not only the kernel"
  else if kind == ``Term.dynamicQuot then
    refuse .unsupportedSyntax m!"the quotation {quoted stx} is refused: it runs a parser by name"
  else if kind == ``Command.computedFields then
    refuse .unsupportedSyntax "computed fields are refused: they replace compiled code"
  else if notationCommands.contains kind then
    checkExpansion stx
  else if runsCode.contains kind then
    refuse .unsupportedSyntax m!"`{keyword stx}` is refused: it runs code"
  else if aliasing.contains kind then
    refuse .unsupportedSyntax "`open … renaming` is refused: it can change what a name means"
  else if kind == ``Command.axiom then
    refuse .forbiddenAxiom m!"the axiom {quoted stx[1]} is not permitted"
  else if isCommand kind && !allowedCommands.contains kind then
    refuse .unsupportedSyntax m!"the command `{commandKeyword stx}` is refused"
  else if kind == ``Command.in && !allowedBeforeIn.contains stx[0].getKind then
    refuse .unsupportedSyntax m!"`{commandKeyword stx[0]} … in` is refused"
  else if kind == ``Command.eraseAttr && !tacticAttributes.contains (toString stx[1].getId) then
    refuse .unsupportedSyntax m!"removing the attribute `{stx[1].getId}` is refused"
  else if kind == ``Term.attrInstance && !allowedAttributes.contains (attributeName stx[1]) then
    refuse .unsupportedSyntax m!"the attribute `{attributeName stx[1]}` is refused"
  else if isSetOption stx then
    checkOption stx

/-- A node that `admits` takes is passed, and its children are still checked. -/
def checkAllowed (stx : Syntax) (admits : Syntax → Bool := fun _ => false) : CoreM Unit := do
  let categories := (parserExtension.getState (← getEnv)).categories
  let isCommand kind := (categories.find? `command).any (·.kinds.contains kind)
  for tree in stx.topDown do
    unless tree.isAtom || admits tree do checkNode isCommand tree

end ReiChecker.Read
