import ReiChecker.Trusted.Read.Claim
import ReiChecker.Trusted.Read.Steps.Line

/-! Writes a claim from parts of several fields, and checks that each part is still what it was. -/

namespace ReiChecker.Read.Steps
open Lean

/-- What all steps share. -/
structure Frame where
  base : Base
  context : Context
  assumptions : Option Field

abbrev StepM := ReaderT Frame CoreM

/-- A text, and the trees of the users' parts of it. -/
structure Draft where
  text : String
  parts : Array Syntax := #[]
  /-- A part of it asked for Lean's reading. -/
  hasHeader : Bool := false

instance : Coe String Draft := ⟨({ text := · })⟩

instance : Append Draft where
  append a b := {
    text := a.text ++ b.text, parts := a.parts ++ b.parts, hasHeader := a.hasHeader || b.hasHeader }

def Draft.join (drafts : List Draft) : Draft := drafts.foldl (· ++ ·) ""

def Field.part (field : Field) (stx : Syntax) : Draft :=
  { text := source stx, parts := #[stx], hasHeader := field.hasHeader }

/-- A part that no neighbour can extend. -/
def Field.operand (field : Field) (stx : Syntax) : Draft :=
  let isClosed := stx.isIdent || [`num, `scientific, ``Parser.Term.paren].contains stx.getKind
  if isClosed then field.part stx else .join ["(", field.part stx, ")"]

/-- `∀`, the binders of the quantifier that `field` is, and a comma. -/
private def Field.quantifier (field : Field) : Draft :=
  let binders := mkNullNode #[field.tree[1], field.tree[2]]
  { text := s!"∀ {source binders}, ", parts := binders.getArgs }

/-- All of a field. A theorem's header was parsed to a `∀` that has no text. -/
def Field.whole (field : Field) : Draft :=
  if field.tree.isOfKind ``Parser.Term.forall && field.tree[0].getPos?.isNone
  then field.quantifier ++ field.part field.tree[4] else field.part field.tree

/-- The claim that `draft` holds under the assumptions. -/
def Draft.claim (draft : Draft) : StepM String := do
  let draft := (← read).assumptions.elim draft (·.quantifier ++ draft)
  let text := if draft.hasHeader then s!"example : {draft.text}" else draft.text
  let { claim, .. } ← parseClaim text
  unless draft.parts.all fun part => (claim.find? (·.structEq part)).isSome do
    refuse .parseFailure "the step would be parsed otherwise beside the assumptions or the line before"
  return text

/-- The result, or why there is none. Each attempt has its own budget, and leaves nothing behind. -/
def attempt {α} (action : StepM α) : StepM (Except (Reason × String) α) := fun frame => do
  let saved ← Core.saveState
  let result ← tryCatchRuntimeEx (.ok <$> withCurrHeartbeats (action frame)) fun error =>
    .error <$> classify error.toMessageData
  saved.restore
  return result

/-- What `verify` will read. -/
def Draft.proposition (draft : Draft) : StepM Expr := do
  let { base, context, .. } ← read
  return (← readClaim base context (← draft.claim)).statement.proposition

def Draft.proposition? (draft : Draft) : StepM (Option Expr) :=
  return (← attempt draft.proposition).toOption

end ReiChecker.Read.Steps
