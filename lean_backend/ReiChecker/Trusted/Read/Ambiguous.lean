import Lean.CoreM
import ReiChecker.Spelling
import ReiChecker.Trusted.Outcome
import ReiChecker.Trusted.Read.Tree

/-! Spellings that have two readings. Each is refused with its cause. -/

namespace ReiChecker.Read
open Lean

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
        && !(words.dropWhile Char.isAlpha).startsWith "("
      let isProse := words.isEmpty || (comment.startsWith " " &&
        (startsWithWord || words.all fun c => c.isAlpha || c == ' ') && words.length > 1)
      unless isProse do
        refuse .parseFailure m!"`--{comment}` could be a comment or a double minus; write `-(-…)`"

private def isRaised (stx : Syntax) : Bool :=
  [``Spelling.superscript, ``Spelling.nthPower, ``«term_⁻¹»].contains stx.getKind

/-- The `000` of `[1,000]`. -/
private def isDigitGroup (text : String) (numeral : Syntax) : Bool := numeral.getPos?.any fun start =>
  let (digits, comma) := (keyword numeral, start.prev text)
  digits.length == 3 && digits.startsWith "0" && digits.all Char.isDigit
    && comma.get text == ',' && ((comma.prev text).get text).isDigit

private def checkNode (text : String) (stx : Syntax) : CoreM Unit := do
  let ambiguous (cause : String) := refuse .parseFailure m!"{quoted stx} {cause}"
  let touches (next : String) (part : Syntax) := part.getTailPos?.any fun stop =>
    String.Pos.Raw.extract text stop ⟨stop.byteIdx + next.utf8ByteSize⟩ == next
  let endsInValue (part : Syntax) := part.getTailPos?.any fun stop =>
    let last := (stop.prev text).get text
    last.isDigit || last == ')'
  if stx.isOfKind ``«term_!=_» && touches "!=" stx[0] && endsInValue stx[0]
      || stx.isIdent && stx.getId.isAtomic && stx.getId.toString.endsWith "!" && touches "=" stx then
    ambiguous "could be a factorial or `≠`; write `! =` or `≠`"
  else if stx.isOfKind ``Spelling.factorial && stx[0].isOfKind ``Spelling.factorial then
    ambiguous "could be a double factorial or the factorial of one"
  else if stx.isOfKind ``Spelling.call && !stx[0].isIdent && !stx[0].isOfKind `Lean.Parser.Term.proj then
    ambiguous "has no operator before the parenthesis; write `*` for a product"
  else if stx.isOfKind ``«term_/_» && stx[0].isOfKind ``Obelus.division then
    ambiguous "could divide by a fraction, or twice; use parentheses"
  else if stx.isOfKind ``«term_%_» && keyword stx[2] == "+" then
    ambiguous "looks like a percentage, but `%` is the remainder; write `/ 100`"
  else if isRaised stx && (isRaised stx[0] && !(stx.isOfKind ``«term_⁻¹» && stx[0].isOfKind ``«term_⁻¹»)) then
    ambiguous "has more than a number in its superscript; write `^(…)`"
  else if stx.isOfKind ``Spelling.chain && (quoted stx[0][2]).contains '\n' then
    ambiguous "could be a chain or two claims; join claims with `∧`"
  else if stx.isOfKind `num && isDigitGroup text stx then
    ambiguous "follows a comma that could group digits or separate two numbers"

def checkSpellings (stx : Syntax) (text : String) : CoreM Unit := do
  if text.contains "--" then checkComments stx text
  if text.trimAsciiStart.startsWith "- " then
    refuse .parseFailure "the leading `- ` could be a minus or a bullet; remove it, or the space"
  for tree in stx.topDown do checkNode text tree

/-- In a claim that does not parse, says so if a comma stands between digits. -/
def checkCommas (text : String) : CoreM Unit := do
  let pieces := text.splitOn ","
  for before in pieces, after in pieces.tail do
    let (whole, part) := (before.takeEndWhile Char.isDigit, after.takeWhile Char.isDigit)
    unless whole.isEmpty || part.isEmpty || before.contains '[' || before.contains '(' do
      refuse .parseFailure m!"the comma in `{whole},{part}` could group digits, mark decimals or \
        separate two numbers"

/--
Between truth values, Lean reads `!a == b == c` as `(!a == b) == c` and not as a chain, and
`a && b = c` as `a && (b = c)`.
-/
def checkTruthValues (stx : Syntax) (claim : Expr) : CoreM Unit := do
  let isSuspect (tree : Syntax) := tree.isOfKind ``Spelling.chain ||
    [``«term_&&_», ``«term_||_»].contains tree.getKind && tree.getArgs.any (·.isOfKind ``«term_=_»)
  let some suspect := stx.find? isSuspect | return
  let comparesTruths (e : Expr) :=
    ([``LT.lt, ``LE.le, ``GT.gt, ``GE.ge, ``BEq.beq].any (e.isAppOfArity · 4)
      || e.isAppOfArity ``Eq 3 && !e.appArg!.isConstOf ``true)
    && ((e.getArg! 0).isProp || (e.getArg! 0).isConstOf ``Bool)
  if (claim.find? comparesTruths).isSome then
    refuse .parseFailure m!"{quoted suspect} may compare truth values; use parentheses"

end ReiChecker.Read
