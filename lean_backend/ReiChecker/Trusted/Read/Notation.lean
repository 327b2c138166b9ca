import Lean.Parser.Extension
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

/-- A word that names nothing: making it a keyword takes nothing away. -/
private def isUnusedWord (base : Base) (text : String) : Bool :=
  text.front?.any isIdFirst && text.all isIdRest &&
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

end ReiChecker.Read
