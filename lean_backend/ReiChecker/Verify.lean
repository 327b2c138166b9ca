import ReiChecker.Explain.AsRead
import ReiChecker.Strategy.Schedule

/-! `verify`: read the claim, search, and report what the judge accepted. -/

namespace ReiChecker
open Lean

private def decideClaim (base : Base) (expression context : String) : CoreM Outcome := do
  let context ← Read.readContext base context
  context.within do
    let reading ← Read.readClaim base context expression
    let result ← Strategy.search base.judge reading.statement
    let asRead ← Explain.asRead reading
    match result with
    | .error (reason, cause) => return .undecided reason ("; ".intercalate (cause :: asRead))
    | .ok { accepted, detail, .. } =>
      let parts := detail.toList ++ asRead
      let detail := if parts.isEmpty then none else some ("; ".intercalate parts)
      return match accepted.aim with
        | .claim => .valid detail
        | .negation _ => .invalid detail

def verify (base : Base) (cancel : IO.CancelToken) (expression context : String) : BaseIO Outcome := do
  match ← (base.run cancel (decideClaim base expression context)).toBaseIO with
  | .ok outcome => return outcome
  | .error error =>
    let (reason, detail) ← Read.classify error.toMessageData
    return .undecided reason detail

end ReiChecker
