import ReiChecker.Protocol.Search.Align
import ReiChecker.Protocol.Search.Request

/-! Answers a question about the environment. -/

namespace ReiChecker.Search
open Lean Read

private def inContext {α} (base : Base) (text? : Option String) (action : Context → CoreM α) : CoreM α := do
  Check.allowPlaceholders
  let context ← readContext base { overlookStockImports := true } (text?.getD "")
  context.within (action context)

def answer (base : Base) : Request → CoreM Json
  | .list start => do
    let (entries, next) ← withTheReader Core.Context ({ · with maxHeartbeats := 0 }) (listFrom start)
    return json% { entries: $entries, next: $next }
  | .readQuery text => do
    let { constants, fragments, shapes } ← Query.read text
    return json% {
      constants: $(← constants.filterMapM spelling?),
      fragments: $fragments,
      has_pattern: $(!shapes.isEmpty),
      mentions: $(mentions (← getEnv) (constants.toList ++ shapes.toList.flatMap (·.constants))) }
  | .select names query? limit => do
    return toJson (← select base names ((← query?.mapM Query.read).getD {}) limit)
  | .outline statement context? => inContext base context? fun context => do
    ((← Theorem.read base context statement `candidate_statement).outline base).run'
  | .align statement problem context? => inContext base context? fun context => do
    let thm ← Theorem.read base context statement `candidate_statement
    (thm.align (← Theorem.read base context problem `problem_statement)).run'

end ReiChecker.Search
