import ReiChecker.Trusted.Check.Placeholders
import ReiChecker.Trusted.Read.Comparison
import ReiChecker.Trusted.Read.Header

/-! The statement of a submitted proof, in Lean's own reading. -/

namespace ReiChecker.Check
open Lean Elab Parser Read

/-- The name of the theorem that a statement and its proof make up. -/
def submissionName : Name := `submitted_theorem

structure Statement where
  input : InputContext
  signature : Syntax
  /-- The name in its header, if it has one. -/
  name? : Option Name
  /-- Where the context ends, without its section variables: they would be hidden hypotheses. -/
  context : Context

def Statement.parse (base : Base) (context : Context) (text : String) : CoreM Statement :=
  context.within do
    let input := mkInputContext (plainText text) "statement"
    let asHeader ← runParser (andthenFn header.fn endOfField) input
    let asTerm ← runParser (andthenFn termParser.fn endOfField) input
    let isHeader := asTerm.hasError && (!asHeader.hasError || asTerm.pos < asHeader.pos)
    let stx ← treeOf input (if isHeader then asHeader else asTerm)
    let signature := if isHeader then stx[1] else
      mkNode ``Command.declSig #[mkNullNode, mkNode ``Term.typeSpec #[mkAtom ":", stx]]
    checkBoundWords base signature
    checkAllowed signature
    checkNames base signature
    let scope := { context.scope with
      varDecls := #[], varUIds := #[], includedVars := [], omittedVars := []
      levelNames := (universeNames signature ++ context.scope.levelNames).eraseDups }
    let name? := (stx[0].find? (isHeader && ·.isOfKind ``Command.declId)).map (·[0].getId)
    return { input, signature, name?, context := { context with scopes := context.scopes.set 0 scope } }

/-- Proofs of this are added to the environment unchecked. Only for a prover. -/
def Statement.unchecked (statement : Statement) : Statement :=
  { statement with context.scopes := statement.context.scopes.modifyHead fun scope =>
    { scope with opts := debug.skipKernelTC.set scope.opts true } }

private def declaration (base : Base) (signature value : Syntax) (name := submissionName) : CoreM Syntax := do
  addDirectComparisons base.library (if signature[0].getNumArgs == 0 then signature[1][1] else .missing)
  let modifiers := mkNode ``Command.declModifiers (.replicate 7 mkNullNode)
  let name := declarationName (rootNamespace ++ name)
  return mkNode ``Command.declaration #[modifiers, theoremSyntax name signature value]

/-- Adds the theorem with a placeholder for its proof. -/
def Statement.declare (base : Base) (statement : Statement) (name := submissionName) : CoreM Unit := do
  discard <| elaborate statement.input statement.context (← declaration base statement.signature placeholder name)
  (checkBridges base statement.context.crossings (← getConstInfo name).type).run'

/-- The header's name, if the proof calls itself by it. -/
private def Statement.recursiveName? (statement : Statement) (value : Syntax) : CoreM (Option Name) :=
  statement.name?.filterM fun name =>
    pure ((identifiers value).any (·.getId == name)) <&&> List.isEmpty <$> resolveGlobalName name

/-- Adds the theorem with the proof `value`, whose text is `input`. -/
def Statement.prove (base : Base) (statement : Statement) (input : InputContext) (value : Syntax) : CoreM Unit := do
  -- Places in the statement's text would be taken for places in the proof's.
  let signature := statement.signature.rewriteBottomUp (·.setInfo .none)
  let name := (← statement.recursiveName? value).getD submissionName
  discard <| elaborate input statement.context (← declaration base signature value name)
  unless name == submissionName do
    let proved ← getConstVal name
    addDecl <| .thmDecl { proved with
      name := submissionName, value := .const name (proved.levelParams.map .param) }

end ReiChecker.Check
