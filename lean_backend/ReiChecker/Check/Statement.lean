import ReiChecker.Check.Placeholders
import ReiChecker.Read.Header

/-! The statement of a submitted proof, in Lean's own reading. -/

namespace ReiChecker.Check
open Lean Elab Parser Read

/-- The name of the theorem that a statement and its proof make up. -/
def submissionName : Name := `submitted_theorem

structure Statement where
  input : InputContext
  signature : Syntax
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
    checkAllowed signature
    discard (checkNames base signature)
    let scope := { context.scope with
      varDecls := #[], varUIds := #[], includedVars := [], omittedVars := []
      levelNames := (universeNames signature ++ context.scope.levelNames).eraseDups }
    return { input, signature, context := { context with scopes := context.scopes.set 0 scope } }

private def declaration (signature value : Syntax) : Syntax :=
  let modifiers := mkNode ``Command.declModifiers (.replicate 7 mkNullNode)
  let name := declarationName (rootNamespace ++ submissionName)
  mkNode ``Command.declaration #[modifiers, theoremSyntax name signature value]

/-- Adds the theorem with a placeholder for its proof. -/
def Statement.declare (statement : Statement) : CoreM Unit :=
  discard <| elaborate statement.input statement.context (declaration statement.signature placeholder)

/-- Adds the theorem with the proof `value`, whose text is `input`. -/
def Statement.prove (statement : Statement) (input : InputContext) (value : Syntax) : CoreM Unit :=
  -- Places in the statement's text would be taken for places in the proof's.
  let signature := statement.signature.rewriteBottomUp (·.setInfo .none)
  discard <| elaborate input statement.context (declaration signature value)

end ReiChecker.Check
