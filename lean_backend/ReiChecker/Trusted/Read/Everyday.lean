import ReiChecker.Trusted.Read.Ambiguous
import ReiChecker.Trusted.Read.Header
import ReiChecker.Trusted.Read.Parse
import ReiChecker.Trusted.Read.Pasted
import ReiChecker.Trusted.Read.Rivals

/-! Parses a claim in `verify`'s grammar: Lean's terms, and the spellings that people type. -/

namespace ReiChecker.Read
open Lean Parser

-- In `6/-2` Lean sees the start of a comment that never ends.
private def separateDivisionFromSign (text : String) : String :=
  if text.contains "-/" then text else
  match text.splitOn "/-" with
  | first :: rest => if text.contains '"' then text else "/ -".intercalate (first :: rest)
  | [] => text

/-- The rest of the text as one atom. It is never read, so it may use tactics that we lack. -/
private def anyProof : Parser := symbol ":=" >> { fn := rawFn (takeWhileFn fun _ => true) }

private def claimParser : ParserFn := ((lookahead headerKeyword >> header anyProof) <|> termParser).fn

/-- The places of each `×` that stands before a number, where Lean would pair two types. -/
private def productsOfNumbers (stx : Syntax) : CoreM (Array String.Pos.Raw) := do
  let bindsTypes := containsKind stx [``Term.type, ``Term.sort]
  (subtrees stx).filterMapM fun tree => do
    unless tree.isOfKind ``«term_×_» do return none
    let some first := tree[2].find? fun leaf =>
      leaf.isAtom && leaf.getAtomVal != "(" || leaf.isIdent && !leaf.getId.isAnonymous | return none
    let isNumber ← if first.isAtom then
        pure (first.getAtomVal.startsWith fun (c : Char) => c.isDigit || "-+.|√∑∏π".contains c)
      else match ← resolveGlobalName first.getId with
        | (name, _) :: _ => pure !(← getConstInfo name).type.getForallBody.isSort
        | [] => pure !bindsTypes
    return if isNumber then tree[1].getPos? else none

/-- The places of each `!` in the likes of `n ! - 1`, where Lean would apply `n` to a negation. -/
private def factorialsBeforeSigns (stx : Syntax) (text : String) : Array String.Pos.Raw :=
  (subtrees stx).filterMap fun tree => do
    guard (tree.isOfKind ``Term.app)
    let last := tree[1].getArgs.back?.getD .missing
    guard (last.isOfKind ``«term!_» && ["-", "+"].contains (keyword last[1]))
    let place ← last.getPos?
    let sign ← last[1].getPos?
    guard ("-+".contains (sign.get text) && (place.prev text).get text == ' ' && place.next text < sign)
    return place

/-- Where precedence makes Lean's tree nonsense, the text that gives the intended one. -/
private def reworded (stx : Syntax) (text : String) : CoreM String := do
  let products := (← productsOfNumbers stx).qsort (· > ·)
  let text := (factorialsBeforeSigns stx text).foldl (init := text) fun text place =>
    (place.prev text).set (place.set text ' ') '!'
  return products.foldl (fun text place => place.set text '*') text

private def parseText (text : String) : CoreM Syntax := do
  try parseField claimParser (mkInputContext text "claim")
  catch error =>
    if text.trimAsciiStart.startsWith "import " then
      refuse .parseFailure "`import` lines belong in the context, not in the claim"
    checkCommas text
    throw error

structure Parsed where
  /-- A term, with everyday spellings in it. -/
  claim : Syntax
  /-- Whether it is a theorem's statement, which asks for Lean's conventions. -/
  hasHeader : Bool := false
  /-- Whether a proof came with the claim. -/
  hasProof : Bool := false
  rivals : Array Rival := #[]

/-- A theorem's header claims its statement, for all values of its binders. -/
private def ofHeader (stx : Syntax) : CoreM Parsed := do
  let (binders, statement) := (stx[1][0], stx[1][1][1])
  let proof := (stx[2][1].getAtomVal.split Char.isWhitespace).toStringList.filter (· != "")
  if ["\ntheorem ", "\nlemma ", "\nexample "].any fun (start : String) => stx[2][1].getAtomVal.contains start then
    refuse .parseFailure "the claim holds more than one theorem"
  let claim := if binders.getArgs.isEmpty then statement else
    (mkNode ``Term.forall #[mkAtom "∀", binders, mkNullNode, mkAtom ",", statement]).raw
  return { claim, hasHeader := true, hasProof := !proof.all ["by", "sorry"].contains }

def parseClaim (text : String) : CoreM Parsed := withoutModifyingEnv do
  let hasStepArrow := text.contains '⟹' || text.contains '⇒'
  let text := unwrapped (← plainSymbols (plainText (separateDivisionFromSign text)))
  let mut text := separateDivisionFromSign text
  if text.trimAscii.isEmpty then refuse .parseFailure "the claim is empty"
  modifyEnv (parserExtension.activateScoped · `ReiChecker.Spelling)
  if text.contains '÷' && ((getTokenTable (← getEnv)).find? "÷").isNone then
    modifyEnv (parserExtension.activateScoped · `ReiChecker.Obelus)
  let mut stx ← parseText text
  if text.contains '×' || text.contains " ! " then
    text ← reworded stx text
    stx ← parseText text
  checkSpellings stx text
  if stx.isOfKind `ReiChecker.header then return ← ofHeader stx
  let written : Written := { text, tree := stx, hasStepArrow }
  checkMisreadings written
  return { claim := stx, rivals := rivalsOf written }

end ReiChecker.Read
