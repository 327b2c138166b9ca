import ReiChecker.Strategy.Goal

/-! What the context declares, sorted by how a proof may use it. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

structure Definitions where
  /-- Functions that do not call themselves. -/
  plain : Array Name := #[]
  /-- Recursive functions by cases on their arguments: unfolding them comes to an end. -/
  byPatterns : Array Name := #[]
  /-- Recursive functions whose one equation would unfold for ever. -/
  byConditions : Array Name := #[]
  types : Array Name := #[]
  predicates : Array Name := #[]

def Definitions.recursive (known : Definitions) : Array Name := known.byPatterns ++ known.byConditions

def equationsOf (name : Name) : MetaM (Array Name) := return (← getEqnsFor? name).getD #[]

private def unfoldsForEver (name : Name) : MetaM Bool := do
  (← equationsOf name).anyM fun equation => do
    forallTelescope (← getConstInfo equation).type fun _ statement => do
      let some (_, call, body) := statement.eq? | return false
      return call.getAppArgs.all (·.isFVar) && body.getUsedConstants.contains name

def definitions : SearchM Definitions := do
  let mut known : Definitions := {}
  for name in ← contextDefinitions do
    if !(← isRecursiveDefinition name) then known := { known with plain := known.plain.push name }
    else if ← unfoldsForEver name then
      known := { known with byConditions := known.byConditions.push name }
    else known := { known with byPatterns := known.byPatterns.push name }
  for declaration in (← read).statement.definitions do
    let .inductDecl _ _ types _ := declaration | continue
    for type in types do
      if type.type.getForallBody.isProp
      then known := { known with predicates := known.predicates.push type.name }
      else known := { known with types := known.types.push type.name }
  return known

end ReiChecker.Strategy.Deduction
