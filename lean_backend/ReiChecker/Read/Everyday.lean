import ReiChecker.Read.Parse
import ReiChecker.Read.Text
import ReiChecker.Spelling

/-! Parses a claim in `verify`'s grammar: Lean's terms, and the spellings that people type. -/

namespace ReiChecker.Read
open Lean Parser

-- In `6/-2` Lean sees the start of a comment that never ends.
private def separateDivisionFromSign (text : String) : String :=
  if text.contains "-/" then text else
  match text.splitOn "/-" with
  | first :: rest => if text.contains '"' then text else "/ -".intercalate (first :: rest)
  | [] => text

/-- `8 = 5--3` is `8 = 5` to Lean. A comment that could be a subtraction is refused. -/
private def checkComments (stx : Syntax) (text : String) : CoreM Unit := do
  let gaps := (subtrees stx).filterMap fun leaf =>
    if leaf.isAtom || leaf.isIdent then leaf.getTrailing?.map (·.toString) else none
  let leading := String.Pos.Raw.extract text 0 (stx.getPos?.getD 0)
  for gap in gaps.push leading do
    for line in gap.splitOn "\n" do
      let some comment := line.trimAscii.dropPrefix? "--" | continue
      let words := comment.trimAscii.copy
      let startsWithWord := words.length > 1 && (words.take 2).all Char.isAlpha
      let isProse := words.isEmpty || (comment.startsWith " " &&
        (startsWithWord || words.all fun c => c.isAlpha || c == ' ') && words.length > 1)
      unless isProse do
        refuse .parseFailure m!"`--{comment}` could be a comment or a double minus; write `-(-…)`"

private def asLean (node : Syntax) : Syntax :=
  match node.getKind with
  | ``Spelling.negativePower =>
    mkNode ``«term_^_» #[node[0], node[1], mkNode ``«term-_» #[node[2], node[3]]]
  | _ => node

def parseClaim (text : String) : CoreM Syntax := withoutModifyingEnv do
  let text := separateDivisionFromSign (plainText text)
  if text.trimAscii.isEmpty then refuse .parseFailure "the claim is empty"
  modifyEnv (parserExtension.activateScoped · `ReiChecker.Spelling)
  let stx ← parseField termParser.fn (mkInputContext text "claim")
  if text.contains "--" then checkComments stx text
  return stx.rewriteBottomUp asLean

end ReiChecker.Read
