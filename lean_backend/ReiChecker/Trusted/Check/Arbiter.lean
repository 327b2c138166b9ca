import ReiChecker.Trusted.Check.Answers
import ReiChecker.Trusted.Check.Grounds
import ReiChecker.Trusted.Check.Statement
import ReiChecker.Trusted.Export.Certificate
import ReiChecker.Trusted.Judge.Decode

/-!
The judge's side of a proof check, in a process of its own. It reads the statement and the
definitions itself, with a placeholder for each theorem's proof, and takes proofs only as data.
-/

namespace ReiChecker.Check
open Lean Read

private def decoded (submitted : String) : CheckM (Array Declaration) :=
  match Json.parse submitted >>= Judge.decode with
  | .ok declarations => pure declarations
  | .error cause => conclude {
      status := .undetermined, reason := Reason.unclassified
      detail := s!"the prover's declarations cannot be read: {cause}" }

/-- The declarations that the kernel accepted for `theorems`, and their axioms. -/
private def replay (base : Base) (theorems : Array Name) (sent : Array Declaration) (holes : Array Name := #[]) :
    CoreM (Except Judge.Rejection (Array Declaration × List Name)) := do
  let own := (← getEnv).toKernelEnv
  let cancel := (← read).cancelTk?
  let judgement : Judge.JudgeM _ := do
    let declarations ← MonadExcept.ofExcept (Judge.assemble base.judge own theorems sent holes)
    return (declarations, ← Judge.check declarations Limits.proofKernelSteps cancel)
  (judgement.run base.judge).toBaseIO

private def verified (base : Base) (theorems : Array Name) (accepted : Array Declaration × List Name)
    (remarks : List String) (certify : Bool) : CheckM Ruling := do
  let (declarations, axioms) := accepted
  let certificate ← if certify then ruling (some <$> Export.certificate base declarations theorems)
    else pure none
  let detail := if remarks.isEmpty then none else some ("; ".intercalate remarks)
  return { status := .verified, axioms, certificate, detail }

/-- What the judge makes of a statement and its context, for which it needs no proof. -/
structure Stated where
  private mk ::
  (statement context : String)
  env : Environment
  remarks : List String

def state (base : Base) (statement context : String) : CheckM Stated := do
  allowPlaceholders
  let (read, remark?) ← ruling (readProofContext base (judgeRules "context") context)
  ruling (inStatement := true) do (← Statement.parse base read statement).declare base
  let remarks := remark?.toList ++ (← ruling (read.within (hiddenNames base (← getConstInfo submissionName).type)))
  return { statement, context, env := ← getEnv, remarks }

/-- `ahead?` was read while the prover worked. It counts only if it is a reading of these very texts. -/
def judgeProof (base : Base) (statement context submitted : String) (certify : Bool) (ahead? : Option Stated) :
    CheckM Ruling := do
  let fitting? := ahead?.filter fun ahead => ahead.statement == statement && ahead.context == context
  let { env, remarks, .. } ← fitting?.getDM (state base statement context)
  setEnv env
  match ← replay base #[submissionName] (← decoded submitted) with
  | .error rejection => conclude (← Ruling.ofRejection rejection)
  | .ok accepted => return { ← verified base #[submissionName] accepted remarks certify with wellFormed := true }

private def shown (names : Array Name) : Array Name := (names.map privateToUserName).qsort (·.toString < ·.toString)

/-- States the negation of `goal`, and looks for its proof among the theorems that were sent. -/
private def disproof? (base : Base) (sent : Array Declaration) (goal : ConstantVal) : CoreM (Option (Name × Declaration)) := do
  let (name, type) := (`ReiChecker.disproof ++ privateToUserName goal.name, mkNot goal.type)
  addDecl (.thmDecl { goal with name, type, value := ← (Meta.mkSorry type false).run' })
  sent.findSomeM? fun declaration => do
    let .thmDecl proof := declaration | return none
    let (claim, disproof) := (proof.type.consumeMData, Declaration.thmDecl { proof with name })
    unless claim.isAppOf ``Not || claim.isAppOf ``Ne || claim.isArrow && claim.bindingBody!.isFalse do return none
    return if (← replay base #[name] (sent.push disproof)).isOk then some (goal.name, disproof) else none

private def certifyDisproofs (base : Base) (sent disproofs : Array Declaration) : CheckM Json := do
  let theorems := (disproofs.map Judge.nameOf).qsort Name.lt
  match ← replay base theorems (sent ++ disproofs) with
  | .ok (declarations, _) => ruling (Export.certificate base declarations theorems)
  | .error rejection => conclude (← Ruling.ofRejection rejection)

/-- Refuses what is no answer, and otherwise says what was answered. -/
private def checkAnswers (base : Base) (goals : Array ConstantInfo) (holes : Array Name)
    (accepted : Array Declaration) : CheckM (List String) :=
  accepted.toList.filterMapM fun declaration => do
    let .defnDecl answer := declaration | return none
    unless holes.contains answer.name do return none
    let name := privateToUserName answer.name
    if let some cause := notAnAnswer? base (← getEnv) accepted (goals.map (·.type)) answer then conclude {
      status := .rejected, reason := Reason.unsupportedSyntax, detail := s!"the answer `{name}` does not count: {cause}" }
    let value ← ruling (withCurrHeartbeats (Meta.ppExpr answer.value).run')
    return s!"the answer `{name}` is `{value.pretty (width := Limits.detailLength)}`"

/--
Every theorem of `source` must be proved. A challenge's own proofs, `sorry` or not, are ignored.
`ground` is where the prover read the solution. It has no say in how a challenge is read.
-/
def judgeFile (bases : Bases) (source : String) (isChallenge : Bool) (ground : Ground) (submitted : String)
    (certify : Bool) : CheckM Ruling := do
  let field := if isChallenge then "challenge" else "solution"
  let file ← asQuestion field (ruling (File.open field source))
  let (_, readOn, holes) ← if isChallenge then readChallenge bases file else
    file.readOnFirst bases ((file.grounds bases).filter (· == ground)) fun base =>
      (ruling (file.readAsWritten bases base .judge) (inStatement := true)).adapt Ruling.unrefuted
  let goals := (← ownConstants).filter fun
    | .thmInfo value => Judge.isPlaceholder (.thmDecl value)
    | _ => false
  if goals.isEmpty then conclude {
    status := .undetermined, reason := Reason.outOfScope, detail := s!"the {field} states no theorem" }
  let (theorems, sent) := ((goals.map (·.name)).qsort Name.lt, ← decoded submitted)
  let standIn := (standInRemark? readOn file.head).toList
  let base := replayBase readOn (← ownConstants) (← ruling (ground.base bases))
  match ← replay base theorems sent holes with
  | .ok accepted =>
    if let some hole := holes.find? fun hole => !accepted.1.any (Judge.nameOf · == hole) then conclude {
      status := .undetermined, reason := Reason.unsupportedSyntax
      detail := s!"challenge: `{privateToUserName hole}` is a hole on which no theorem depends" }
    let remarks := standIn ++ (← checkAnswers base goals holes accepted.1)
    return { ← verified base theorems accepted remarks certify with theorems := shown theorems }
  | .error rejection =>
    match rejection with
    | .unproved name | .kernel name (.declTypeMismatch ..) =>
      if holes.contains name then conclude {
        status := .rejected, reason := Reason.unsupportedSyntax
        detail := s!"no theorem of the solution uses an answer `{privateToUserName name}` of the challenge's type" }
    | _ => pure ()
    let failure ← Ruling.ofRejection rejection
    -- With an answer hole, the negation only shows that one answer is wrong.
    unless isChallenge && holes.isEmpty && failure.status == .rejected do conclude failure
    let (refuted, disproofs) := (← ruling (goals.filterMapM (disproof? base sent ·.toConstantVal))).unzip
    if disproofs.isEmpty then conclude failure
    let disproved := shown refuted
    let certificate ← if certify then some <$> certifyDisproofs base sent disproofs else pure none
    let remarks := disproved.toList.map (s!"`{·}` is false: the solution proves its negation")
    conclude { failure with disproved, certificate, kernelError := none, detail := "; ".intercalate (remarks ++ standIn) }

end ReiChecker.Check
