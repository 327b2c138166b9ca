import ReiChecker.Trusted.Check.Ruling
import ReiChecker.Trusted.Check.Statement
import ReiChecker.Trusted.Export.Certificate
import ReiChecker.Trusted.Judge.Decode

/-!
The judge's side of a proof check, in a process of its own. It reads the statement and the
definitions itself, with a placeholder for each theorem's proof, and takes proofs only as data.
-/

namespace ReiChecker.Check
open Lean Read

private def rule (base : Base) (theorems : Array Name) (submitted : String) (certify : Bool) :
    CheckM Ruling := do
  let sent ← match Json.parse submitted >>= Judge.decode with
    | .ok declarations => pure declarations
    | .error cause => conclude {
        status := .undetermined, reason := Reason.unclassified
        detail := s!"the prover's declarations cannot be read: {cause}" }
  let own := (← getEnv).toKernelEnv
  let cancel := (← read).cancelTk?
  let judgement : Judge.JudgeM _ := do
    let declarations ← MonadExcept.ofExcept (Judge.assemble base.judge own theorems sent)
    return (declarations, ← Judge.check declarations Limits.proofKernelSteps cancel)
  match ← (judgement.run base.judge).toBaseIO with
  | .error rejection => conclude (← Ruling.ofRejection rejection)
  | .ok (declarations, axioms) =>
    let certificate ← if certify then ruling (some <$> Export.certificate base declarations theorems)
      else pure none
    return { status := .verified, axioms, certificate }

def judgeProof (base : Base) (statement context submitted : String) (certify : Bool) :
    CheckM Ruling := do
  allowPlaceholders
  let context ← ruling (readContext base (judgeRules "context") context)
  ruling (inStatement := true) do (← Statement.parse base context statement).declare base
  let hidden := hiddenNames base (← getConstInfo submissionName).type
  let detail := if hidden.isEmpty then none else some ("; ".intercalate hidden)
  return { ← rule base #[submissionName] submitted certify with wellFormed := true, detail }

/-- Every theorem of `source` must be proved. A challenge's own proofs, `sorry` or not, are ignored. -/
def judgeFile (base : Base) (source : String) (isChallenge : Bool) (submitted : String)
    (certify : Bool) : CheckM Ruling := do
  allowPlaceholders
  let field := if isChallenge then "challenge" else "solution"
  -- A challenge is the question, so it may give notation and instances any meaning.
  let rules := { judgeRules field with keepMeanings := !isChallenge }
  discard <| (ruling (readContext base rules source) (inStatement := true)).adapt fun failure =>
    { failure with status := .undetermined, detail := failure.detail.map (s!"{field}: {·}") }
  let placeholders := (← ownConstants).filter fun
    | .thmInfo value => Judge.isPlaceholder (.thmDecl value)
    | _ => false
  if placeholders.isEmpty then conclude {
    status := .undetermined, reason := Reason.outOfScope, detail := s!"the {field} states no theorem" }
  let theorems := (placeholders.map (·.name)).qsort Name.lt
  let shown := (theorems.map privateToUserName).qsort (·.toString < ·.toString)
  return { ← rule base theorems submitted certify with theorems := shown }

end ReiChecker.Check
