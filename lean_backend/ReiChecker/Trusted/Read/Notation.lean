import Lean.Parser.Syntax
import ReiChecker.Spelling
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

/-- Whether the base's tokenizer can read all of `text`. -/
private partial def isSpellable (base : Base) (text : String) : Bool :=
  let input := mkInputContext text "token"
  let rec from_ (state : ParserState) : Bool :=
    let next := (tokenFn []).run input { env := base.env, options := {} } (getTokenTable base.env) state
    input.atEnd state.pos || (!next.hasError && state.pos < next.pos && from_ next)
  from_ (mkParserState text)

/-- A word that names nothing, and is no factorial. `checkConstructs` keeps it from taking a variable's place. -/
private def isUnusedWord (base : Base) (text : String) : Bool :=
  text.front?.any isIdFirst && text.all isIdRest && !text.endsWith "!" &&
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

def usesOwnNotation (base : Base) (env : Environment) (tree : Syntax) : Bool :=
  (tree.find? fun node => !node.isAtom && env.contains node.getKind && !base.env.contains node.getKind).isSome

/-- Each symbol of a tree, with the kind of the construct that it belongs to. -/
private partial def symbolsOf (stx : Syntax) (owner : SyntaxNodeKind := nullKind) : Array (Syntax × SyntaxNodeKind) :=
  if stx.isAtom then #[(stx, owner)]
  else stx.getArgs.flatMap (symbolsOf · (if stx.isOfKind nullKind then owner else stx.getKind))

/-- A notation may bring its own brackets, as in `C(n, k)`. -/
private def brackets : List SyntaxNodeKind :=
  [``Term.paren, ``Term.hygienicLParen, ``Term.tuple, ``Spelling.call, ``«term[_]»]

/--
A new word can also be a variable's name, and a new token can be cut from existing ones. So where the base
can `parse` the text of `tree` too, each of its symbols must belong to the same construct in both.
-/
def checkConstructs (base : Base) (tree : Syntax) (parse : CoreM Syntax) : CoreM Unit := do
  unless usesOwnNotation base (← getEnv) tree do return
  let some plain ← withEnv base.env (try some <$> parse catch _ => pure none) | return
  let place (symbol : Syntax) (owner : SyntaxNodeKind) := (symbol.getPos?.map (·.byteIdx), owner)
  let kept := Std.HashSet.ofArray ((symbolsOf tree).map place.uncurry)
  for (symbol, owner) in symbolsOf plain do
    unless brackets.contains owner || kept.contains (place symbol owner) do
      refuse .unsupportedSyntax m!"the context's notation changes what `{symbol.getAtomVal}` means here; choose another token"

end ReiChecker.Read
