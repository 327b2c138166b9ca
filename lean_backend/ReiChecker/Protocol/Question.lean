import ReiChecker.Trusted.Plan

/-! A claim as the parent sends it: Lean text, a plan for written mathematics, or both. -/

namespace ReiChecker
open Lean

private partial def Plan.Need.parse (json : Json) : Except String Need :=
  let parts (field : String) := do (← json.getObjValAs? (List Json) field).mapM parse
  .proved <$> json.getObjValAs? Nat "proved" <|> .refuted <$> json.getObjValAs? Nat "refuted"
    <|> .all <$> parts "all" <|> .any <$> parts "any" <|> .already <$> (json.getObjVal? "already" >>= parse)

private def Plan.Rule.parse (json : Json) : Except String Rule := do
  let (answer, remark) := (← json.getObjValAs? String "answer", ← json.getObjValAs? (Option String) "remark")
  let outcome ← match answer, Reason.all.find? (·.code == answer) with
    | "VALID", _ => pure (.valid remark)
    | "INVALID", _ => pure (.invalid remark)
    | _, some reason => pure (.undecided reason (remark.getD ""))
    | _, none => throw s!"unknown answer {answer.quote}"
  return { need := ← Need.parse (← json.getObjVal? "need"), outcome, explains := ← json.getObjValAs? _ "explains" }

private def Plan.parse (json : Json) : Except String Plan := return {
  statements := ← json.getObjValAs? _ "statements"
  rules := ← (← json.getObjValAs? (List Json) "rules").mapM Rule.parse
  reading := ← json.getObjValAs? _ "reading"
  goal := ← json.getObjValAs? _ "goal"
  otherwise := ← json.getObjValAs? _ "otherwise"
  defined := ← json.getObjValAs? _ "defined" }

structure Question where
  expression? : Option String
  /-- It serves only if there is no Lean text, or Lean cannot read it. -/
  plan? : Option Plan
  context : String

def Question.parse (json : Json) : Except String Question := return {
  expression? := ← json.getObjValAs? _ "expression"
  plan? := ← (json.getObjVal? "plan").toOption.mapM Plan.parse
  context := (← json.getObjValAs? (Option String) "context").getD "" }

/-- The text is Lean, and was refused in our own words. Those say more than that it is not written mathematics. -/
private def isRefusalOfLean (text : String) (error : Exception) : CoreM Bool := do
  unless (Reason.of? error.toMessageData).any (![Reason.outOfScope, .missingLibrary].contains ·) do return false
  try discard (Read.parseClaim text); return true catch _ => return false

/-- Runs one of the two in the question's context. A plan that names nothing of the context runs without it. -/
def Question.read {α} (base : Base) (question : Question) (ofLean : Read.Context → Read.Reading → CoreM α)
    (ofPlan : Read.Context → Plan → CoreM α) : CoreM α := do
  let bare ← Core.saveState
  let context ← Read.readContext base { refuseRounding := true } question.context
  let asLean := context.within (Read.readClaim base context (question.expression?.getD ""))
  let some plan := question.plan? | context.within (ofLean context (← asLean))
  let saved ← Core.saveState
  if let some text := question.expression? then
    let reading? ← try some <$> asLean catch error =>
      if ← pure plan.goal.isNone <&&> context.within (isRefusalOfLean text error) then throw error else pure none
    if let some reading := reading? then return ← context.within (ofLean context reading)
  (if plan.usesContext then saved else bare).restore
  let context := if plan.usesContext then context else .empty
  context.within (ofPlan context plan)

end ReiChecker
