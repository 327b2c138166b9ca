import ReiChecker.Explain.Print
import ReiChecker.Read.Claim

/-! Says where the readings of a claim part, and how to ask for each. -/

namespace ReiChecker.Explain
open Lean Meta Read

/-- Why a verdict on Lean's reading could not be shown to hold of the others. -/
structure Parting where
  /-- Lean's reading. -/
  holds : Bool
  /-- The ordinary reading got the other verdict, as opposed to none. -/
  opposed : Bool
  /-- A condition that fails or was not proved, and the values at which it fails. -/
  culprit? : Option (Ordinary.Condition × Option String)

/-- A claim that `verify` reads as this proposition and no other. -/
private def asClaim? (base : Base) (context : Read.Context) (proposition : Expr) : CoreM (Option String) := do
  let shown ← printable proposition
  let brief := styles.head!.setBool `pp.numericTypes false
  [brief.setBool `pp.coercions.types false, brief, styles.head!].findSomeM? fun style => withoutModifyingEnv do
    let attempt : CoreM (Option String) := withCurrHeartbeats do
      let text := s!"example : {(← withOptions (fun _ => style) (ppExpr shown).run').pretty 1000000}"
      unless text.length ≤ Limits.detailLength / 2 do return none
      let reading ← readClaim base context text
      return if ← isSame reading.statement.proposition proposition then text else none
    tryCatchRuntimeEx attempt fun _ => pure none

private def aboutTypes (names : List Name) : String :=
  let first := names.headD .anonymous
  let listed := ", ".intercalate (names.map (s!"`{·}`"))
  s!"no type is written for {listed}, and the answer may depend on it; \
    write one, as in `{first} : ℕ`, `{first} : ℤ` or `{first} : ℝ`"

def parting (base : Base) (context : Read.Context) (reading : Reading) (parting : Parting) : CoreM String := do
  let (strong, weak) := (← reading.ordinary true, ← reading.ordinary false)
  let retyped := (if parting.holds then strong else weak).retyped
  unless retyped.isEmpty do return aboutTypes retyped
  let isDefinite := strong.proposition == weak.proposition
  let place ← parting.culprit?.mapM fun (condition, values?) => do
    let complaint := (← condition.complaint.format).pretty 1000000
    return complaint ++ values?.elim "" (s!" ({·})") ++ ": "
  let truth (holds : Bool) := if holds then "true" else "false"
  let ordinarily := if isDefinite && parting.opposed then s!"{truth !parting.holds} in ordinary mathematics"
    else "was not shown to be so in ordinary mathematics"
  let exactly? ← if isDefinite then asClaim? base context strong.proposition else pure none
  let otherwise := exactly?.elim "restate it so that this cannot happen" (s!"ask `{·}`")
  return s!"{place.getD ""}the claim is {truth parting.holds} by Lean's conventions, but {ordinarily}. \
    For Lean's reading, start the claim with `example :`; for the ordinary one, {otherwise}"

end ReiChecker.Explain
