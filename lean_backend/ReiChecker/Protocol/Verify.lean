import ReiChecker.Protocol.Explain.AsRead
import ReiChecker.Protocol.Explain.Parting
import ReiChecker.Protocol.Trace
import ReiChecker.Strategy.Vacuity
import ReiChecker.Trusted.Export.Certificate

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

structure Verified where
  outcome : Outcome
  certificate? : Option Json := none
  trace? : Option Json := none

private def verifyReading (base : Base) (context : Read.Context) (reading : Read.Reading) (certify : Bool)
    (watch : Strategy → Strategy) (further : List Strategy) : CoreM Verified := do
  let settlement ← settle base (Strategy.searcher base watch further) context reading
  let asRead ← Explain.asRead reading
  let undecided (reason : Reason) (cause : String) : Verified :=
    { outcome := .undecided reason ("; ".intercalate (cause :: asRead)) }
  match settlement with
  | .undecided reason cause => return undecided reason cause
  | .parted parting => return undecided .parseFailure (← Explain.parting base context reading parting)
  | .verdict holds own shown others =>
    let isVacuous ← pure holds <&&> Strategy.isVacuous base.judge shown.statement watch
    let vacuity := if isVacuous then ["the hypotheses contradict each other, so anything follows from them"] else []
    let parts := shown.decided.detail.toList ++ vacuity ++ asRead
    let detail := if parts.isEmpty then none else some ("; ".intercalate parts)
    return {
      outcome := if holds then .valid detail else .invalid detail
      certificate? := ← if certify then some <$> certificateOf base own others else pure none }

/-- With a `trace`, the search is recorded in it. `further` strategies follow the usual ones. -/
def verify (base : Base) (expression context : String) (certify : Bool) (trace? : Option Trace := none)
    (further : List Strategy := []) : CoreM Verified := do
  let context ← Read.readContext base { refuseRounding := true } context
  context.within do
    let reading ← Read.readClaim base context expression
    let verified ← verifyReading base context reading certify (trace?.elim id (·.record 1)) further
    return { verified with trace? := ← trace?.mapM (·.toJson) }

end ReiChecker
