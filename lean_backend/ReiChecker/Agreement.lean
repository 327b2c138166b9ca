import ReiChecker.Explain.Parting
import ReiChecker.Strategy.Schedule

/-!
A verdict on Lean's reading of a claim stands only if the judge also accepts that the other readings
agree: either no term is undefined and none rounds, or the ordinary reading gets the same verdict.
-/

namespace ReiChecker
open Lean Read Strategy

/-- A further statement that the judge ruled on. -/
structure Support (base : Base) where
  statement : Judge.Statement
  decided : Decided base.judge statement

inductive Agreement (base : Base)
  /-- Each condition was proved. -/
  | same (conditions : List (Support base))
  /-- The ordinary reading has the same verdict. -/
  | alike (ordinary : Support base)
  | unknown (parting : Explain.Parting)

variable (base : Base)

private def rule? (proposition : Expr) (adapt : List Strategy → List Strategy) : CoreM (Option (Support base)) := do
  let statement ← statementOf base proposition
  return (← search base.judge statement adapt).toOption.map ({ statement, decided := · })

/-- The conditions that were proved, those left open, and the first that fails. -/
private structure Progress where
  proved : List (Support base) := []
  unproved : List Ordinary.Condition := []
  failed? : Option Explain.Culprit := none

private def establish (proved : List (Support base)) (conditions : List Ordinary.Condition)
    (adapt : List Strategy → List Strategy) : CoreM (Progress base) :=
  conditions.foldlM (init := { proved }) fun progress condition => do
    if progress.failed?.isSome then return progress
    let some support ← rule? base condition.holds adapt
      | return { progress with unproved := progress.unproved ++ [condition] }
    if support.decided.holds then return { progress with proved := progress.proved ++ [support] }
    let values? := support.decided.detail.filter fun _ => condition.holds.isForall
    return { progress with failed? := some { condition, isRefuted := true, values? } }

private def Progress.isComplete {base} (progress : Progress base) : Bool :=
  progress.unproved.isEmpty && progress.failed?.isNone

/-- `holds` is the verdict on Lean's reading. -/
def agreement (reading : Reading) (holds : Bool) (adapt : List Strategy → List Strategy) :
    CoreM (Agreement base) := do
  let hasOtherTypes ← pure !reading.untyped.names.isEmpty <&&> return !(← reading.ordinary holds).retyped.isEmpty
  let mut progress : Progress base := {}
  unless hasOtherTypes do
    progress ← establish base [] (← reading.conditions) (·.filter isQuick)
    if progress.isComplete then return .same progress.proved
    if progress.failed?.any (·.isSlip) then return .unknown { holds, culprit? := progress.failed? }
  let ordinary? ← rule? base (← reading.ordinary holds).proposition adapt
  if let some ordinary := ordinary?.filter (·.decided.holds == holds) then return .alike ordinary
  if ordinary?.isNone && progress.failed?.isNone && !hasOtherTypes then
    progress ← establish base progress.proved progress.unproved adapt
    if progress.isComplete then return .same progress.proved
  let culprit? := progress.failed? <|> progress.unproved.head?.map ({ condition := · })
  return .unknown { holds, opposed := ordinary?.isSome, culprit? }

/-- The first of a false claim's rivals that was not shown to be false as well. -/
def openRival? (context : Read.Context) (reading : Reading) (adapt : List Strategy → List Strategy) :
    CoreM (Option Rival) := reading.rivals.findM? fun rival => do
  let some other ← try some <$> readClaim base context rival.text catch _ => pure none | return true
  let .ok decided ← search base.judge other.statement adapt | return true
  return decided.holds || (← agreement base other false adapt) matches .unknown _

end ReiChecker
