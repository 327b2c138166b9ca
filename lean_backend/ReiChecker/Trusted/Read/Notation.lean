import Lean.Parser.Syntax
import ReiChecker.Trusted.Base
import ReiChecker.Trusted.Outcome
import ReiChecker.Trusted.Read.Tree

/-! A context's notation must bring a token of its own, so that no existing text changes meaning. -/

namespace ReiChecker.Read
open Lean Parser

/-- The tokens that a `notation` or `infix` command spells out, before its `=>`. -/
private def tokensOf (stx : Syntax) : Array String :=
  (stx.getArgs.pop.extract 3).flatMap fun part =>
    (subtrees part).filterMap (·.isStrLit?.map (·.trimAscii.copy))

/-- Whether the base's tokenizer can read all of `text`, or some of it and then the start of a token, as in `x⁻`. -/
private partial def isSpellable (base : Base) (text : String) : Bool :=
  let input := mkInputContext text "token"
  let rec from_ (state : ParserState) : Bool :=
    let next := (tokenFn []).run input { env := base.env, options := {} } (getTokenTable base.env) state
    let rest := state.pos.extract text text.rawEndPos
    input.atEnd state.pos || (state.pos != 0 && !((getTokenTable base.env).findPrefix rest).isEmpty) ||
      (!next.hasError && state.pos < next.pos && from_ next)
  from_ (mkParserState text)

private def isWord (text : String) : Bool := text.front?.any isIdFirst && text.all isIdRest

/-- A word that names nothing, and is no factorial. Making it a keyword takes only a variable's name away. -/
private def isUnusedWord (base : Base) (text : String) : Bool :=
  isWord text && !text.endsWith "!" &&
    (ResolveName.resolveGlobalName base.env {} .anonymous [.simple preludeNamespace []]
      (.mkSimple text)).isEmpty

/-- `notation "ℕ" => Nat` and the like, which users of plain Lean write and the prelude has. -/
def repeatsPrelude (stx : Syntax) : Bool :=
  stx.isOfKind ``Command.notation && (stx[7].getNumArgs == 1) &&
    [(#["ℕ"], ``Nat), (#["ℤ"], ``Int), (#["ℚ"], ``Rat)].contains (tokensOf stx, stx[9].getId)

def checkNotation (base : Base) (stx : Syntax) : CoreM Unit := do
  -- The prelude's `≡` needs its `[MOD n]`, and that longer text still wins.
  if tokensOf stx == #["≡"] && stx.isOfKind ``Command.mixfix && base.library.isEmpty then return
  let fresh := (tokensOf stx).filter fun token => ((getTokenTable base.env).find? token).isNone
  if fresh.isEmpty then
    refuse .unsupportedSyntax
      m!"notation made only of existing tokens is refused: {" ".intercalate (tokensOf stx).toList}"
  for token in fresh do
    let opensLiteral := ["\"", "'", "«", "`", "/-", "--"].any fun (mark : String) => token.contains mark
    if opensLiteral || (isSpellable base token && !isUnusedWord base token) then
      refuse .unsupportedSyntax m!"the token `{token}` can be spelled from existing ones"
  -- Either could imitate a binder: `"∀" "n" "," p`, or `"n" "|" p` between braces.
  if let some word := fresh.find? isWord then
    let opening? := (tokensOf stx)[0]?.filter fun token => stx[7][0].isStrLit?.isSome && !["(", "["].contains token && !fresh.contains token
    if let some sign := opening? <|> (tokensOf stx).find? [":", "|", "//"].contains then
      refuse .unsupportedSyntax m!"notation with both `{sign}` and the word `{word}` is refused: it could pass for a binder"

private def isOwnNotation (base : Base) (env : Environment) (node : Syntax) : Bool :=
  !node.isAtom && env.contains node.getKind && !base.env.contains node.getKind

def usesOwnNotation (base : Base) (env : Environment) (tree : Syntax) : Bool :=
  (tree.find? (isOwnNotation base env)).isSome

/-- A pattern without the types that are written in it. -/
private def withoutTypes (pattern : Syntax) : Syntax := pattern.rewriteBottomUp fun node =>
  if node.isOfKind ``Term.typeAscription then node[1] else node

/-- The part of a node that looks as if it bound variables, though Lean parses any term there. -/
private def pattern? (node : Syntax) : Option Syntax :=
  if node.isOfKind ``Term.basicFun || node.isOfKind ``Term.letPatDecl then node[0]
  -- Among several cases, a word may well stand for a constructor.
  else if node.isOfKind ``Term.matchAlts && node[0].getNumArgs == 1 then node[0][0][1]
  else guard (node.isOfKind ``Term.arrow && node[0].isOfKind ``Term.typeAscription) *> some node[0]

/-- After `notation "x" => 0`, Lean would read `fun x => x + 1` as a constant function. -/
def checkBoundWords (base : Base) (tree : Syntax) : CoreM Unit := do
  let env ← getEnv
  unless usesOwnNotation base env tree do return
  for pattern in (subtrees tree).filterMap pattern? do
    if let some word := (withoutTypes pattern).find? fun node => isOwnNotation base env node && isWord (keyword node) then
      refuse .unsupportedSyntax m!"`{keyword word}` is the context's notation, so it cannot be a variable; rename one"

end ReiChecker.Read
