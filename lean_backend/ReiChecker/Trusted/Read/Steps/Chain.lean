import ReiChecker.Trusted.Read.Steps.Draft

/-!
Types along a chain. A side that is carried to the next link must keep the value that it had: `7 / 2`
is 3 after `n / 2 =`, and `n / 2` does not round after `x =`. A type that only the reader's default
chose does not bind the numerals that follow, so `1 + 2 = 3` may go on with `= 7/2 - 1/2`.
-/

namespace ReiChecker.Read.Steps
open Lean Meta

/-- The type at which a link compares its sides. -/
structure SideType where
  text : String
  /-- ℚ or ℝ, where numerals are exact. -/
  isField : Bool
  /-- Not a field, and fixed by the author. -/
  binds : Bool
  /-- The last side has a `-` or `/` that rounds. -/
  rounds : Bool

/-- The last side of a chain so far. -/
structure Side where
  draft : Draft
  type? : Option SideType := none

/-- Whether a side has a type of its own that is not a field. Only then can it not meet a decimal. -/
private def isNarrow (side : Draft) : StepM Bool := do
  let base := (← read).base
  let isNumerals ← attempt <| side.parts.allM fun part => (Arithmetic.ofSyntax? · |>.isSome) <$> translate base part
  if isNumerals matches .ok true then return false
  return (← (side ++ " = 0.5").proposition?).isNone

private def typeOfLink (link : Draft) (fixed : Bool) : StepM (Option SideType) := do
  let inspect : StepM SideType := do
    let proposition ← link.proposition
    MetaM.run' <| forallTelescope proposition fun _ relation => do
      unless relation.isApp do refuse .parseFailure "this is not a relation"
      let type ← inferType relation.appArg!
      let isField := [``Rat, `Real, preludeNamespace ++ `Real].any (← whnfR type).isConstOf
      return {
        text := (← ppExpr type).pretty (width := 1000000), isField, binds := fixed && !isField
        rounds := (relation.appArg!.find? truncates).isSome }
  return (← attempt inspect).toOption

def Link.after (link : Link) (field : Field) (left : Draft) : Draft :=
  .join [left, s!" {link.symbol} ", field.operand link.right, if link.suffix.isEmpty then "" else s!" {link.suffix}"]

/-- One link from `left`: its statement, the type that it needed, and the side that it ends in. -/
def Link.from (link : Link) (field : Field) (left : Side) :
    StepM (Draft × Option SideType × Side) := do
  let (written, right) := (link.after field left.draft, field.operand link.right)
  let isFixed ← pure (left.type?.any (·.binds)) <||> isNarrow left.draft <||> isNarrow right
  if let some type := left.type?.filter fun _ => isFixed then
    let typed := link.after field (.join ["(", left.draft, s!" : {type.text})"])
    let type? ← typeOfLink typed isFixed
    -- A side that does not round has the same value in a wider type, as `= 16 * 0.5` may need.
    if type?.isSome || type.rounds then return (typed, type, { draft := right, type? := type? <|> type })
  let type? ← typeOfLink written isFixed
  -- A link of numerals alone does not take a chain out of its field.
  let type? := type?.filter (·.isField) <|> left.type?.filter (·.isField) <|> type? <|> left.type?
  return (written, none, { draft := right, type? })

end ReiChecker.Read.Steps
