import ReiChecker.Read.Steps.Chain

/-! From the steps of a derivation to one ordinary claim for each. Nothing here judges a step. -/

namespace ReiChecker.Read.Steps
open Lean

structure Step where
  claim : String
  /-- The line without the chain's type, if that type is not a field and makes it another proposition. -/
  untyped : Option String := none
  /-- The line only opens a chain, and `claim` says no more than that it equals itself. -/
  opens : Bool := false
  deriving ToJson

structure Derivation where
  steps : Array (Except (Reason × String) Step)
  /-- The claim that the assumptions contradict each other. -/
  absurdity : Option String

/-- What a line leaves for the next to continue from. -/
private structure End where
  side? : Option Side := none
  statement? : Option Draft := none

/-- A step that may yet be refused, though the next line can go on from it. -/
private abbrev Line := StepM Step × End

private def plainly (draft : Draft) : StepM Step := return { claim := ← draft.claim }

private def nothingBefore (what : String) : StepM Step :=
  refuse .parseFailure m!"the line continues a chain, but no {what} comes before it"

/-- The links of a line in turn. `written` is the line with no type added. -/
private def calculation (field : Field) (start : Side) (links : Array Link) (written : Draft) :
    StepM Line := do
  let (statements, types, last) ← links.foldlM (init := ([], [], start)) fun (done, types, side) link => do
    let (statement, added?, next) ← link.from field side
    return (done ++ [statement], added?.toList ++ types, next)
  let step : StepM Step := do
    if types.isEmpty then return ← plainly written
    let joined := Draft.join (statements.intersperse " ∧ ")
    let some asWritten ← written.proposition? | plainly (if links.size == 1 && !types.any (·.rounds) then joined else written)
    let inChain ← joined.proposition
    if inChain == asWritten then return ← plainly written
    if types.all (·.isField) then return ← plainly joined
    return { claim := ← joined.claim, untyped := ← written.claim }
  return (step, { side? := last })

/-- People mean two steps by `p ⟹ q ⟹ r`. Lean reads `p → (q → r)`, which holds if `q` is wrong. -/
private def refuseChainOfArrows (tree : Syntax) : StepM Unit := do
  if isRelation arrows tree && (isRelation arrows tree[0] || isRelation arrows tree[2]) then
    refuse .parseFailure "two arrows could be a chain or one statement; write a line for each, or use parentheses"

private def continuation (before : End) (field : Field) : StepM Line := do
  refuseChainOfArrows field.tree
  let right := field.operand field.tree[2]
  if isRelation arrows field.tree then
    let step := before.statement?.elim (nothingBefore "statement") fun left =>
      plainly (.join [left, s!" {symbolOf field.tree} ", right])
    return (step, { statement? := right })
  let links := (linksOf field.tree).2
  let some side := before.side?
    | return (nothingBefore "relation or expression", { side? := some { draft := right } })
  calculation field side links (links.foldl (fun left link => link.after field left) side.draft)

private def opening (draft : Draft) (symbol : String) : StepM Step :=
  return { claim := ← (Draft.join [draft, symbol, draft]).claim, opens := true }

/-- Whether it is a proposition, as opposed to a number, a Boolean or something unreadable. -/
private def isStatement (draft : Draft) : StepM Bool :=
  return (← (Draft.join [draft, " = ", draft]).proposition?).any (·.getForallBody.eq?.any (·.1.isProp))

/-- A line that does not continue another. `next?` is the symbol with which the next continues it. -/
private def start (text : String) (next? : Option String) : StepM Line := do
  let field ← parseStep text
  let tree := withoutParentheses field.tree
  unless field.hasHeader do refuseChainOfArrows tree
  let whole := Draft.join ["(", field.whole, ")"]
  if next?.any arrows.contains then
    if isRelation arrows tree then return (plainly field.whole, { statement? := field.operand tree[2] })
    return (opening whole " ↔ ", { statement? := whole })
  if isRelation comparisons tree then
    let (first, links) := linksOf tree
    if next?.isSome || links.size > 1 then
      return ← calculation field { draft := field.operand first } links field.whole
  else if next?.isSome && !(← isStatement whole) then
    return (opening whole " = ", { side? := some { draft := field.operand tree } })
  return (plainly field.whole, {})

private def stepsOf (texts : Array String) : StepM (Array (Except (Reason × String) Step)) := do
  let symbols ← texts.mapM fun text => return (← attempt (continuesBy? text)).toOption.join
  let mut (steps, before) := (#[], ({} : End))
  for text in texts, symbol? in symbols, index in 0...* do
    let line : StepM Line := if symbol?.isSome then do continuation before (← parseContinuation text)
      else start text symbols[index + 1]?.join
    match ← attempt line with
    | .ok (step, next) => (steps, before) := (steps.push (← attempt step), next)
    | .error why => (steps, before) := (steps.push (.error why), {})
  return steps

/-- Fails as a whole if the context or the assumptions cannot be read. -/
def read (base : Base) (steps : Array String) (assumptions context : String) : CoreM Derivation := do
  let context ← readContext base { refuseRounding := true } context
  context.within do
    let framing : StepM (Frame × Option String) := do
      let frame : Frame := { base, context, assumptions := ← parseAssumptions assumptions }
      if frame.assumptions.isNone then return (frame, none)
      let absurdity : Draft := "False"
      discard (absurdity.proposition frame)
      return (frame, ← absurdity.claim frame)
    match ← attempt framing { base, context, assumptions := none } with
    | .ok (frame, absurdity) => return { steps := ← stepsOf steps frame, absurdity }
    | .error (reason, cause) => refuse reason m!"assumptions: {cause}"

end ReiChecker.Read.Steps
