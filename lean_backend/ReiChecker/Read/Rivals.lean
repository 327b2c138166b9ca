import ReiChecker.Read.Misread

/-!
Text that convention reads one way, though its writer may have meant another. If it is true as convention
reads it, nobody objects. It is called false only if it is false the other way too.
-/

namespace ReiChecker.Read
open Lean

/-- The claim as its writer may have meant it. -/
structure Rival where
  text : String
  cause : String

private def spliced (text : String) (first last : Syntax) (change : String → String) : Option String := do
  let (start, stop) := (← first.getPos?, ← last.getTailPos?)
  let part := String.Pos.Raw.extract text
  return part 0 start ++ change (part start stop) ++ part stop text.rawEndPos

private def isBigOperator (stx : Syntax) : Bool := ["∑", "∏"].contains stx[0].getAtomVal

/-- `∑ k ∈ s, 2*k - 1`. -/
private def longerSum? (text : String) (stx : Syntax) : Option Rival := do
  guard (["+", "-"].contains stx[1].getAtomVal && isBigOperator stx[0] && (stx[2].find? isBigOperator).isNone)
  let body ← stx[0].getArgs.back?
  guard (!body.isOfKind ``Parser.Term.paren)
  return ⟨← spliced text body stx[2] (s!"({·})"),
    s!"{quoted stx} does not say whether {quoted stx[2]} is inside the `{stx[0][0].getAtomVal}`; use parentheses"⟩

/-- `2 + 2 = 4!`. -/
private def exclamation? (text : String) (stx : Syntax) : Option Rival := do
  guard (stx.isOfKind ``Spelling.factorial && stx[0].isOfKind `num)
  let [rest, ""] := text.trimAsciiEnd.copy.splitOn "!" | none
  return ⟨rest, s!"{quoted stx} could be a factorial or an exclamation; write `factorial({stx[0][0].getAtomVal})`, or drop the `!`"⟩

/-- `2e-1`. -/
private def multipleOfE? (text : String) (stx : Syntax) : Option Rival := do
  guard (stx.isOfKind `scientific)
  let [factor, 'e', '-', term] := stx[0].getAtomVal.toList | none
  guard (factor != '1')
  return ⟨← spliced text stx stx fun _ => s!"{factor} * exp(1) - {term}",
    s!"{quoted stx} could be a multiple of `e` or a power of ten; write `{factor} * exp(1)` or `{factor} * 10^(-{term})`"⟩

def rivalsOf (written : Written) : Array Rival :=
  if written.isLatex then #[] else (subtrees written.tree).filterMap fun stx =>
    longerSum? written.text stx <|> exclamation? written.text stx <|> multipleOfE? written.text stx

end ReiChecker.Read
