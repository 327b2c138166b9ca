import ReiChecker.Protocol.Explain.Print
import ReiChecker.Protocol.Question
import ReiChecker.Trusted.Check.Placeholders

/-!
A claim as a Lean file with an open proof. The statement is printed from the proposition, not copied
from the claim's text, and the file counts only if Lean's own reading of it gives that proposition.
-/

namespace ReiChecker.Export
open Lean Meta Explain Read

structure Challenge where
  file : String
  /-- If `file` imports Mathlib for the prelude's names: the same without, for this checker. -/
  withPrelude : Option String

private def paragraphs (parts : List (List String)) : String :=
  "\n\n".intercalate ((parts.filter (!·.isEmpty)).map "\n".intercalate) ++ "\n"

/-- The context in a section, so that its `variable`s and `open`s end before the statement. -/
private def enclosed (base : Base) (context : Read.Context) (text : String) : CoreM (List String) := do
  let text := plainText text
  let start ← readImports base (Parser.mkInputContext text "context")
  let commands := (String.Pos.Raw.extract text start text.rawEndPos).trimAsciiEnd.copy
  if commands.isEmpty then return []
  let ends := context.scopes.dropLast.map fun scope =>
    if scope.header.isEmpty then "end" else s!"end {Name.mkSimple scope.header}"
  return ["noncomputable section", commands] ++ ends ++ ["end"]

private def printed (context : Read.Context) (style : Options) (proposition : Expr) : CoreM String := do
  let openDecls := context.scope.openDecls.filter fun
    | .simple space _ => space == preludeNamespace
    | _ => false
  withReader ({ · with currNamespace := .anonymous, openDecls }) <| withOptions (fun _ => style) <|
    withCurrHeartbeats do return (← (ppExpr proposition).run').pretty (width := 96) (indent := 4) (column := 4)

/-- Whether `text`, read as `check` reads a challenge, has a theorem `name` of this proposition. -/
private def states (base : Base) (text : String) (name : Name) (proposition : Expr) : CoreM Bool :=
  withoutModifyingEnv <| withCurrHeartbeats do
    setEnv base.env
    Check.allowPlaceholders
    discard <| readContext base { Check.judgeRules "challenge" with keepMeanings := false } text
    isSame (← getConstInfo name).type proposition

/-- The prelude's notation for number types. A context may declare it too, hence the priority. -/
private def letters (body : String) : List String :=
  [("ℕ", "Nat"), ("ℤ", "Int"), ("ℚ", "Rat")].filterMap fun ((letter, type) : String × String) =>
    if body.contains letter then some s!"notation (priority := low) \"{letter}\" => {type}" else none

/-- Mathlib lacks these, or gives them further arguments. -/
private def unlikeMathlib : List Name := [`Approach.near, `IntervalIntegrable, `Complex.abs]

/-- Where Mathlib keeps the notation of a name. -/
private def scopes : List (Name × String) :=
  [(`Nat.factorial, "Nat"), (`π, "Real"), (`nhds, "Topology"), (`nhdsWithin, "Topology"), (`Matrix, "Matrix")]

private def withImports (base : Base) (used : NameSet) (hasContext : Bool) (body : String) : Challenge :=
  let uses (root : Name) := used.any fun constant => (base.moduleOf constant).getRoot == root
  let stock := if hasContext || uses `Std then ["import Std.Tactic.BVDecide"] else []
  let file (head : List (List String)) := paragraphs (head ++ [[body]])
  if !base.library.isEmpty then ⟨file [stock ++ base.library.toList.map (s!"import {·}")], none⟩
  else if !uses `ReiChecker then ⟨file [stock, letters body], none⟩
  else if unlikeMathlib.any (used.contains <| preludeNamespace ++ ·) then ⟨file [], none⟩
  else
    let notations := (scopes.filter (used.contains <| preludeNamespace ++ ·.1)).map (s!"open scoped {·.2}") |>.eraseDups
    ⟨file ["import Mathlib" :: stock, notations], file []⟩

/-- A proof of the file must settle the claim in each of its readings. -/
private def toProve (base : Base) (question : Question) : CoreM (Read.Context × String × Judge.Statement × List Expr) :=
  question.read base
    (fun context reading => return (context, question.context, reading.statement,
      [reading.statement.proposition, (← reading.ordinary true).proposition].eraseDups))
    fun context plan => do
      let some goal := plan.goal | do
        let ({ outcome := .undecided reason cause, .. }, _) ← plan.settle base (fun _ _ => pure (.error default)) context
          | throwError "a plan with no goal gave a verdict"
        refuse reason cause
      let statement ← Plan.read base context plan goal
      return (context, if plan.usesContext then question.context else "", statement, [statement.proposition])

def challenge (base : Base) (question : Question) : CoreM Challenge := do
  let (context, contextText, statement, readings) ← toProve base question
  let proposition ← printable (mkAndN readings)
  let definitions ← enclosed base context contextText
  let mut name := `claim
  while (← getEnv).contains name || (← getEnv).contains (mkPrivateName (← getEnv) name) do
    name := name.appendAfter "'"
  let universes := if statement.levelParams.isEmpty then "" else
    ".{" ++ ", ".intercalate (statement.levelParams.map toString) ++ "}"
  let deep := !definitions.isEmpty || proposition.approxDepth > 64
  let depth := if deep then [s!"set_option maxRecDepth {Limits.elaborationDepth}"] else []
  let used := (← ownConstants).foldl (· ++ ·.getUsedConstantsAsSet) proposition.getUsedConstantsAsSet
  for style in styles do
    let attempt : CoreM (Option Challenge) := do
      let header := [s!"theorem {name}{universes} :", s!"    {← printed context style proposition} := by", "  sorry"]
      let body := (paragraphs [depth, definitions, header]).trimAsciiEnd.copy
      let challenge := withImports base used (!definitions.isEmpty) body
      return if ← states base (challenge.withPrelude.getD challenge.file) name proposition then challenge else none
    if let some challenge ← tryCatchRuntimeEx attempt fun _ => pure none then return challenge
  refuse .outOfScope "no way to print the claim is read back by Lean as the same proposition"

end ReiChecker.Export
