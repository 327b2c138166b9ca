import ReiChecker.Explain.AsRead
import ReiChecker.Export.Certificate
import ReiChecker.Strategy.Schedule

/-! `verify`: read the claim, search, and report what the judge accepted. -/

namespace ReiChecker
open Lean

/-- The outcome, and its certificate if one is wanted and there is a verdict. -/
def verify (base : Base) (expression context : String) (certify : Bool)
    (adapt : List Strategy → List Strategy := id) : CoreM (Outcome × Option Json) := do
  let context ← Read.readContext base { refuseRounding := true } context
  context.within do
    let reading ← Read.readClaim base context expression
    let result ← Strategy.search base.judge reading.statement adapt
    let asRead ← Explain.asRead reading
    match result with
    | .error (reason, cause) => return (.undecided reason ("; ".intercalate (cause :: asRead)), none)
    | .ok { accepted, proof, detail } =>
      let parts := detail.toList ++ asRead
      let detail := if parts.isEmpty then none else some ("; ".intercalate parts)
      let outcome := if accepted.aim matches .claim then Outcome.valid detail else .invalid detail
      unless certify do return (outcome, none)
      let declarations := Judge.declarations reading.statement proof
      return (outcome, ← Export.certificate base declarations #[Judge.verdictName])

end ReiChecker
