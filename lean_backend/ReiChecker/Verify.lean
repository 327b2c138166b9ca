import ReiChecker.Agreement
import ReiChecker.Explain.AsRead
import ReiChecker.Export.Certificate
import ReiChecker.Strategy.Vacuity

/-! `verify`: read the claim, search, and report what the judge accepted. -/

namespace ReiChecker
open Lean

/-- The verdict's theorem, and after it those that show the readings to agree. -/
private def certificateOf (base : Base) (verdict : Support base) (others : List (Support base)) : CoreM Json := do
  let named := (verdict, Judge.verdictName) :: others.mapIdx fun index other =>
    (other, Name.appendIndexAfter `ReiChecker.agreement (index + 1))
  let declarations := named.flatMap fun (support, name) =>
    (Judge.declarations support.statement support.decided.accepted.proof name).toList
  Export.certificate base (declarations.eraseDupsBy (Judge.nameOf · == Judge.nameOf ·)).toArray (named.map (·.2)).toArray

/-- The outcome, and its certificate if one is wanted and there is a verdict. -/
def verify (base : Base) (expression context : String) (certify : Bool)
    (adapt : List Strategy → List Strategy := id) : CoreM (Outcome × Option Json) := do
  let context ← Read.readContext base { refuseRounding := true } context
  context.within do
    let reading ← Read.readClaim base context expression
    let result ← Strategy.search base.judge reading.statement adapt
    let asRead ← Explain.asRead reading
    let undecided (reason : Reason) (cause : String) := (Outcome.undecided reason ("; ".intercalate (cause :: asRead)), none)
    let decided ← match result with
      | .ok decided => pure decided
      | .error (reason, cause) => return undecided reason cause
    let verdict : Support base := { statement := reading.statement, decided }
    -- A counterexample should be one in the reading that its reader has in mind.
    let (shown, others) ← match ← agreement base reading decided.holds adapt with
      | .same conditions => pure (verdict, conditions)
      | .alike ordinary => pure (ordinary, [ordinary])
      | .unknown parting => return undecided .parseFailure (← Explain.parting base context reading parting)
    unless decided.holds do
      if let some rival ← openRival? base context reading adapt then return undecided .parseFailure rival.cause
    let isVacuous ← pure decided.holds <&&> Strategy.isVacuous base.judge shown.statement
    let vacuity := if isVacuous then ["the hypotheses contradict each other, so anything follows from them"] else []
    let parts := shown.decided.detail.toList ++ vacuity ++ asRead
    let detail := if parts.isEmpty then none else some ("; ".intercalate parts)
    let outcome := if decided.holds then Outcome.valid detail else .invalid detail
    return (outcome, ← if certify then some <$> certificateOf base verdict others else pure none)

end ReiChecker
