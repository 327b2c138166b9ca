import Lean.Syntax

/-! Small questions about syntax trees. -/

namespace ReiChecker.Read
open Lean

/-- Every node and leaf, parents first. -/
partial def subtrees (stx : Syntax) (found : Array Syntax := #[]) : Array Syntax :=
  stx.getArgs.foldl (fun found child => subtrees child found) (found.push stx)

/-- The identifiers as written, without the invisible ones that the parser adds for hygiene. -/
def identifiers (stx : Syntax) : Array Syntax :=
  (subtrees stx).filter fun tree => tree.isIdent && !tree.getId.isAnonymous

def containsKind (stx : Syntax) (kinds : List SyntaxNodeKind) : Bool :=
  (stx.find? fun tree => kinds.contains tree.getKind).isSome

partial def withoutParentheses (stx : Syntax) : Syntax :=
  if stx.isOfKind `Lean.Parser.Term.paren then withoutParentheses stx[1] else stx

/-- The first keyword or symbol, which names the construct in a message. -/
def keyword (stx : Syntax) : String :=
  ((stx.find? (·.isAtom)).map (·.getAtomVal)).getD (toString stx.getKind)

/-- The user's own text for a tree, cut short if it is long. -/
def quoted (stx : Syntax) : String :=
  let text := ((stx.getSubstring? false false).map (·.toString)).getD "…"
  if text.length ≤ 80 then s!"`{text}`" else s!"`{text.take 77}…`"

/-- Universe names need no declaration: the claim is about all of them. -/
def universeNames (stx : Syntax) : List Name :=
  let sorts := (subtrees stx).filter fun tree =>
    tree.isOfKind `Lean.Parser.Term.type || tree.isOfKind `Lean.Parser.Term.sort
  ((sorts.flatMap identifiers).map (·.getId)).toList.eraseDups

partial def deeperThan (limit : Nat) (stx : Syntax) : Bool :=
  limit == 0 || stx.getArgs.any (deeperThan (limit - 1))

end ReiChecker.Read
