import ReiChecker.Trusted.Read.Everyday

/-! Parses the assumptions and each step of a derivation, each on its own, in `verify`'s grammar. -/

namespace ReiChecker.Read.Steps
open Lean Parser

/-- The text that a tree was parsed from, without the comments around it. -/
def source (stx : Syntax) : String := ((stx.getSubstring? false false).map (·.toString)).getD ""

/-- The relations of a calculation. -/
def comparisons : List String :=
  ["=", "==", "≠", "!=", "<", "≤", "<=", ">", "≥", ">=", "∣", "≡", "⊆", "⊂"]

/-- The relations between the lines of an argument. -/
def arrows : List String := ["↔", "<->", "→", "->"]

/-- The symbol of an infix operator. -/
def symbolOf (stx : Syntax) : String :=
  if stx.isOfKind ``Spelling.chain then keyword stx[1] else stx[1].getAtomVal

def isRelation (symbols : List String) (stx : Syntax) : Bool :=
  stx.getNumArgs ≥ 3 && !stx[0].isAtom && symbols.contains (symbolOf stx)

/-- A relation without its left side. -/
structure Link where
  symbol : String
  right : Syntax
  /-- As in `[MOD 7]`. -/
  suffix : String

/-- `a = b ≤ c` as `a` and two links. -/
partial def linksOf (stx : Syntax) : Syntax × Array Link :=
  let (first, earlier) := if stx.isOfKind ``Spelling.chain && isRelation comparisons stx[0]
    then linksOf stx[0] else (stx[0], #[])
  let suffix := source (mkNullNode (stx.getArgs.extract 3))
  (first, earlier.push { symbol := symbolOf stx, right := stx[2], suffix })

structure Field where
  tree : Syntax
  hasHeader : Bool := false

/-- Arrows with which people start a line, and which Lean's tokens would split or have another use for. -/
private def withLeansArrow (text : String) : String :=
  let spellings := [("<=>", "↔"), ("<==>", "↔"), ("⇔", "↔"), ("=>", "→"), ("==>", "→"), ("⇒", "→")]
  let respelled := spellings.findSome? fun ((written, arrow) : String × String) =>
    (text.trimAsciiStart.dropPrefix? written).map (arrow ++ ·.copy)
  respelled.getD text

/-- The text inside whatever wraps it. -/
private def bare (text : String) : CoreM String :=
  return withLeansArrow (unwrapped (← plainSymbols (plainText text)))

/-- Parses a text that we have added to, where Lean's line and column would mislead. -/
private def parseCompleted (text what : String) : CoreM Field := do
  try return { tree := (← parseClaim text).claim }
  catch error =>
    let message ← error.toMessageData.toString
    let cause := if message.startsWith "claim:" then (message.splitOn ": error: ").getLastD message else message
    refuse ((Reason.of? error.toMessageData).getD .parseFailure) m!"{what}: {cause}"

/-- The first token of a line, or the second after `_`. -/
private def leadingSymbol (text : String) : CoreM (String × Bool) := do
  let input := mkInputContext text "step"
  let tokenAt (start : String.Pos.Raw) : CoreM (String × String.Pos.Raw) := do
    let state ← runParser (tokenFn []) input start
    return (if state.hasError then "" else state.stxStack.back.getAtomVal, state.pos)
  let (first, next) ← tokenAt 0
  if first == "_" then return ((← tokenAt next).1, true) else return (first, false)

/-- The relation with which a line continues the one before, if it does. -/
def continuesBy? (text : String) : CoreM (Option String) := do
  let (symbol, _) ← leadingSymbol (← bare text)
  return if (comparisons ++ arrows).contains symbol then symbol else none

/-- A line that continues another, with `_` for its left side. -/
def parseContinuation (text : String) : CoreM Field := do
  let text ← bare text
  let (symbol, hasHole) ← leadingSymbol text
  let field ← parseCompleted (if hasHole then text else "_ " ++ text) s!"after `{symbol}`"
  unless isRelation (comparisons ++ arrows) field.tree && (linksOf field.tree).1.isOfKind ``Term.hole do
    refuse .parseFailure m!"a line that starts with `{symbol}` must be a relation and nothing more"
  return field

def parseStep (text : String) : CoreM Field := do
  let { claim, hasHeader, .. } ← parseClaim text
  return { tree := claim, hasHeader }

/-- The assumptions as `∀ …, True`. Each variable has its type here, and so the same in every step. -/
def parseAssumptions (text : String) : CoreM (Option Field) := do
  let text ← bare text
  if (← runParser endOfField (mkInputContext text "assumptions")).hasError then
    let wanted := "expected binders with types, such as `(x : ℝ) (h : 0 < x)`"
    let field ← parseCompleted s!"∀ {text}\n, True" wanted
    let tree := field.tree
    let isTyped (binder : Syntax) := binder.isOfKind ``Term.instBinder || binder[2].getNumArgs > 0
    unless tree.isOfKind ``Term.forall && tree[4].getId == `True
        && (!tree[2].isNone || tree[1].getArgs.all isTyped) do
      refuse .parseFailure wanted
    if tree[1].getArgs.any (fun (binder : Syntax) => binder.isOfKind ``Term.explicitBinder && !binder[3].isNone) then
      refuse .parseFailure "`:=` in a binder assumes nothing; write `(x : ℝ) (h : x = 2)`"
    return field
  else return none

end ReiChecker.Read.Steps
