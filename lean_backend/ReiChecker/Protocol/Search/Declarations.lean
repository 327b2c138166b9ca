import ReiChecker.Protocol.Search.Query

/-!
The environment's declarations. Printing a type and auditing a proof each take milliseconds, so the
list does neither: the parent indexes it once, and both are left for the few that a search returns.
-/

namespace ReiChecker.Search
open Lean Meta

private def pageSize : Nat := 5000
private def docLength : Nat := 1000

def shown (term : Expr) : MetaM String := withCurrHeartbeats do
  return (← ppExpr term).pretty (width := 1000000)

private def kindOf (env : Environment) (info : ConstantInfo) : String :=
  if isInstanceCore env info.name then "instance" else
  match info with
  | .thmInfo _ => "theorem"
  | .axiomInfo _ => "axiom"
  | .ctorInfo _ => "constructor"
  | .inductInfo _ =>
    if isClass env info.name then "class" else if isStructure env info.name then "structure" else "inductive"
  | _ => "definition"

/-- The terms under which the parent indexes these constants. Instances would only add bulk. -/
def mentions (env : Environment) (constants : List Name) : List String :=
  let kept := (constants.filter (!isInstanceCore env ·)).flatMap canonicalConstants
  kept.eraseDups.map (withoutPrelude · |>.toString)

private def fields (name : String) (module : Name) (info : ConstantInfo) : CoreM (List (String × Json)) := do
  let env ← getEnv
  let doc := (← findSimpleDocString? env info.name).map fun doc =>
    let doc := doc.trimAscii.copy
    if doc.length ≤ docLength then doc else s!"{doc.take docLength}…"
  return [("name", toJson name), ("kind", toJson (kindOf env info)), ("module", toJson module),
    ("deprecated", toJson (Linter.isDeprecated env info.name))] ++ Json.opt "doc" doc

/-- Whole modules from `start` on, and the index of the next one if any is left. -/
def listFrom (start : Nat) : CoreM (Array Json × Option Nat) := do
  let env ← getEnv
  let modules := env.header.moduleNames
  let mut entries := #[]
  for index in start...modules.size do
    if entries.size ≥ pageSize then return (entries, index)
    Core.checkInterrupted
    let module := modules[index]!
    for info in env.header.moduleData[index]!.constants do
      -- Two modules may both hold a theorem that Lean derives on demand.
      unless (env.getModuleIdxFor? info.name).any (·.toNat == index) && (← isListed module info) do continue
      let some name ← spelling? info.name | continue
      entries := entries.push <| .mkObj <| ("size", toJson (← info.type.numObjs))
        :: ("mentions", toJson (mentions env info.type.getUsedConstants.toList)) :: (← fields name module info)
  return (entries, none)

def select (base : Base) (names : Array String) (query : Query) (limit : Nat) : CoreM (Array Json) := do
  let mut found := #[]
  for name in names do
    if found.size ≥ limit then break
    Core.checkInterrupted
    let some constant ← resolve? name.toName | continue
    let info ← getConstInfo constant
    unless query.accepts info.type do continue
    let some module ← findModuleOf? constant | continue
    unless ← isListed module info <&&> passesReader name <&&> passesAudit base constant do continue
    found := found.push <| .mkObj <| ("type", toJson (← (shown info.type).run')) :: (← fields name module info)
  return found

end ReiChecker.Search
