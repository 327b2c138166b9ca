import ReiChecker.Protocol.Explain.Parting
import ReiChecker.Strategy.Schedule
import ReiChecker.Trusted.Check.Statement

/-! Whether a submitted proof, which has Lean's own reading, settles its statement as a claim too. -/

namespace ReiChecker
open Lean Read

private def asForProofs (base : Base) (text : String) : CoreM Expr := withoutModifyingEnv do
  Check.allowPlaceholders
  (← Check.Statement.parse base .empty text).declare base
  return (← getConstInfo Check.submissionName).type

/-- Refuses unless every reading of `text` follows from Lean's own. -/
def concur (base : Base) (text : String) : CoreM Unit := do
  let reading ← readClaim base .empty text
  unless ← Explain.isSame reading.statement.proposition (← asForProofs base text) do
    refuse .parseFailure "Lean gives numerals in the statement a type in which they may round; write their types"
  if let .unknown parting ← agreement base (Strategy.searcher base) reading (holds := true) then
    refuse .parseFailure (← Explain.parting base .empty reading parting)

end ReiChecker
