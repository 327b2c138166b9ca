import Lean.Meta.Tactic.LibrarySearch
import Lean.Meta.Tactic.Rewrites
import ReiChecker.Protocol.Prover.Lacks
import ReiChecker.Protocol.Prover.Proof
import ReiChecker.Trusted.Check.Ruling
import ReiChecker.Trusted.Check.StandIn
import ReiChecker.Trusted.Export.Encode

/-!
The prover's side of a proof check: elaborate the submission and export what it proved. Its word can
refuse a proof, never verify one.
-/

namespace ReiChecker.Check
open Lean Read

def exportBehind (base : Base) (roots : Array Name) : CheckM String := do
  if (← ownConstants).any fun info => (info.value? (allowOpaque := true)).any (·.hasSorry) then
    conclude (← Ruling.ofRejection (.forbiddenAxiom ``sorryAx))
  let declarations := Judge.declarationsBehind base.judge (← getEnv).toKernelEnv roots
  ruling do return (← ofExcept (Export.encode declarations)).compress

/-- `decide +kernel` fails only if the kernel runs, and the rest of a proof may count on that. -/
private def consultsKernel (proof : Syntax) : Bool := (identifiers proof).any (·.getId == `kernel)

/-- Tries each reading of the proof. If none works, the error is that of the likeliest. -/
private def elaborateProof (base : Base) (statement : Statement) (text : String) (leaveToJudge : Bool) : CoreM Unit := do
  let (parsed, unparsed) ← candidates text
  let readings ← parsed.mapM fun candidate => return (candidate.input, ← candidate.value)
  readings.forM (checkAllowed ·.2 admittedInProof)
  let statement := if leaveToJudge && !readings.any (consultsKernel ·.2) then statement.unchecked else statement
  let before ← getEnv
  let mut firstError := none
  for (input, value) in readings do
    try return ← statement.prove base input value
    catch error =>
      setEnv before
      firstError := firstError <|> some error
  let some error := firstError | return
  -- Where `ring` is no tactic, a proof that ends in it may still parse: as a term made of unknown names.
  unless (unknownNames (← error.toMessageData.toString)).isEmpty do unparsed.forM (·.refuseLacking)
  throw error

def Ruling.noProof : Ruling :=
  { status := .undetermined, reason := Reason.outOfScope, wellFormed := true, detail := "no proof was given" }

private def proveGiven (base : Base) (statement : String) (proof? : Option String) (context : String)
    (leaveToJudge : Bool) : CheckM String := do
  allowPlaceholders
  let (context, _) ← ruling (readProofContext base { prepare := fun _ _ => pure ∘ lemmaAsTheorem } context)
  let statement ← ruling (Statement.parse base context statement) (inStatement := true)
  let requireWellFormed := ruling (statement.declare base) (inStatement := true)
  let some proof := proof? | do
    requireWellFormed
    conclude .noProof
  let proving := ruling (context.within (elaborateProof base statement proof leaveToJudge)) (wellFormed := true)
  tryCatchThe Ruling proving fun failure => do
    -- Only now is it worth finding out whether the statement is at fault.
    requireWellFormed
    conclude failure
  exportBehind base #[submissionName]

/-- A text that imports what the base lacks may have failed for that reason alone. -/
def blamingImports {α} (base : Base) (head : Head) (action : CheckM α) : CheckM α :=
  tryCatchThe Ruling action fun failure => do
    unless failure.kernelError.isSome || failure.reason == some .missingLibrary do conclude failure
    if let some remark := standInRemark? base head then conclude { failure with
      status := .undetermined, reason := Reason.missingLibrary, wellFormed := failure.wellFormed.filter id
      detail := "; ".intercalate (failure.detail.toList ++ [remark]) }
    if failure.kernelError.isSome then
      (ruling (head.imports.forM (checkImport base {}))).adapt ({ · with kernelError := failure.kernelError })
    conclude failure

/-- An error that a library might cure refutes nothing, and says nothing of the statement's form. -/
def blamingLibrary {α} (fields : List (String × String)) (action : CheckM α) : CheckM α :=
  tryCatchThe Ruling action fun failure => do
    let some detail := failure.kernelError.bind (lack? (← getEnv) fields) | conclude failure
    conclude { failure with
      status := .undetermined, reason := Reason.missingLibrary, detail
      wellFormed := failure.wellFormed.filter id }

/-- With `leaveToJudge` the kernel does not see the proof here, so its errors go unreported. -/
def prove (base : Base) (statement : String) (proof? : Option String) (context : String)
    (leaveToJudge : Bool) : CheckM String := ExceptT.adapt (if proof?.isNone then Ruling.unrefuted else id) do
  let head ← ruling (Head.parse (Parser.mkInputContext (plainText context) "context"))
  blamingImports base head <|
    blamingLibrary [("statement", statement), ("proof", proof?.getD ""), ("context", context)] <|
    proveGiven base statement proof? context leaveToJudge

/-- Builds the indexes behind `exact?` and `rw?`, which take seconds, before any deadline runs. -/
def buildIndexes : CoreM Unit := Meta.MetaM.run' <| withTheReader Core.Context ({ · with maxHeartbeats := 0 }) do
  let goal ← Meta.mkEq (mkNatLit 0) (mkNatLit 0)
  discard (Meta.LibrarySearch.libSearchFindDecls goal)
  discard (Meta.Rewrites.rwFindDecls (← Meta.Rewrites.createModuleTreeRef) goal)

end ReiChecker.Check
