import Lean.Data.Json
import ReiChecker.Limits
import ReiChecker.Outcome

/-! The wire format: one JSON object a line, tagged by `type`. -/

namespace ReiChecker.Protocol
open Lean

/-- Raised whenever a parent of the previous version could misread a message. -/
def version : Nat := 1

inductive Job
  | verify (expression : String) (context : String)

inductive Request
  | run (id : Nat) (job : Job)
  | cancel (id : Nat)

def Request.parse (line : String) : Except String Request := do
  let json ← Json.parse line
  let id ← json.getObjValAs? Nat "id"
  let optionalText (field : String) := (·.getD "") <$> json.getObjValAs? (Option String) field
  match ← json.getObjValAs? String "type" with
  | "verify" =>
    return .run id (.verify (← json.getObjValAs? String "expression") (← optionalText "context"))
  | "cancel" => return .cancel id
  | other => throw s!"unknown request type {other.quote}"

def ready : Json :=
  json% { type: "ready", protocol: $version, lean_version: $Lean.versionString }

def cancelled (id : Nat) : Json := json% { type: "cancelled", id: $id }

def error (message : String) : Json := json% { type: "error", message: $message }

private def shortened (text : String) : String :=
  if text.length ≤ Limits.detailLength then text else s!"{text.take Limits.detailLength}…"

def verdict (id : Nat) (outcome : Outcome) : Json :=
  let (verdict, reason, detail) := match outcome with
    | .valid detail => ("VALID", none, detail)
    | .invalid detail => ("INVALID", none, detail)
    | .undecided reason detail => ("UNDECIDED", some reason.code, some detail)
  .mkObj <| [("type", toJson "verdict"), ("id", toJson id), ("verdict", toJson verdict)]
    ++ Json.opt "reason_code" reason ++ Json.opt "detail" (detail.map shortened)

end ReiChecker.Protocol
