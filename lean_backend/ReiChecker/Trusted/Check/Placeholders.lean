import ReiChecker.Trusted.Check.Admitted
import ReiChecker.Trusted.Read.Context
import ReiChecker.Trusted.Read.Elaborators

/-! Reading a text without its proofs, as the judge does. -/

namespace ReiChecker.Check
open Lean Elab Parser Read

private def placeholderKind : SyntaxNodeKind := `ReiChecker.placeholder

/-- `:= term`, with no termination hints. `extra` is the optional `where` clause. -/
def valueSyntax (term : Syntax) (suffix : Syntax := mkNode ``Termination.suffix #[mkNullNode, mkNullNode])
    (extra : Syntax := mkNullNode) : Syntax :=
  mkNode ``Command.declValSimple #[mkAtom ":=", term, suffix, extra]

def placeholder : Syntax := valueSyntax (mkNode placeholderKind #[])

/-- No text parses as a placeholder. -/
def allowPlaceholders : CoreM Unit := Read.allowTerm placeholderKind fun _ expected? => do
  Meta.mkSorry (← expected?.getDM Meta.mkFreshTypeMVar) (synthetic := false)

def theoremSyntax (name : Syntax) (signature value : Syntax) : Syntax :=
  mkNode ``Command.theorem #[mkAtom "theorem", name, signature, value]

def declarationName (name : Name) : Syntax := mkNode ``Command.declId #[mkIdent name, mkNullNode]

/-- Mathlib's `lemma` is a `theorem` under another keyword. -/
def lemmaAsTheorem (command : Syntax) : Syntax := command.rewriteBottomUp fun node =>
  if node.isOfKind `lemma then
    mkNode ``Command.declaration #[node[0], theoremSyntax node[1][1] node[1][2] node[1][3]]
  else node

/-- Lean gives `@[defeq]` to a theorem proved by `rfl`, and a later definition may count on that. -/
private def markedIfRfl (declaration : Syntax) : Syntax :=
  if declaration[1][3][1].getId != `rfl then declaration else
  let defeq := Unhygienic.run `(Term.attrInstance| $(mkIdent `defeq):ident)
  let all := Syntax.mkSep (#[defeq.raw] ++ declaration[0][1][0][1].getSepArgs) (mkAtom ",")
  let attributes := mkNode ``Term.attributes #[mkAtom "@[", all, mkAtom "]"]
  declaration.setArg 0 (declaration[0].setArg 1 (mkNullNode #[attributes]))

def withoutProofs (command : Syntax) : Syntax := (lemmaAsTheorem command).rewriteBottomUp fun node =>
  if node.isOfKind ``Command.declaration && node[1].isOfKind ``Command.theorem then
    (markedIfRfl node).setArg 1 (node[1].setArg 3 placeholder)
  else node

/-- An `example` declares nothing, so a context means the same without it. -/
private partial def withoutExample (command : Syntax) : Syntax :=
  if command.isOfKind ``Command.in then command.setArg 2 (withoutExample command[2])
  else if command[1].isOfKind ``Command.example then mkNullNode else command

/-- The rules by which the judge reads a context. -/
def judgeRules (field : String) : Rules where
  field
  overlookStockImports := true
  prepare _ _ command := pure (withoutProofs (withoutExample command))

end ReiChecker.Check
