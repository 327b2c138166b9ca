import ReiChecker.Judge.Declarations
import ReiChecker.Read.Context
import ReiChecker.Read.Conventions
import ReiChecker.Read.Defaults
import ReiChecker.Read.Everyday
import ReiChecker.Read.Booleans
import ReiChecker.Read.Translate

/-! From a claim's text to a closed proposition. -/

namespace ReiChecker.Read
open Lean Meta Elab Term

structure Reading where
  statement : Judge.Statement
  /-- Variables that nothing typed, and that became naturals. -/
  defaulted : Array Name := #[]
  /-- What else its author may not expect. -/
  remarks : List String := []

/-- Finishes elaboration. Universe holes become parameters; any other hole is refused. -/
private def closeProposition (term : Expr) : TermElabM Expr := do
  synthesizeSyntheticMVarsNoPostponing
  throwLoggedError
  let term ← levelMVarToParam (← instantiateMVars term)
  if term.hasMVar || term.hasSorry then refuse .unsupportedSyntax "the claim has a hole"
  let type ← whnf (← inferType term)
  if type.isConstOf ``Bool then return ← mkEq term (toExpr true)
  unless type.isProp do refuse .parseFailure m!"this is not a proposition: its type is `{type}`"
  return term

private def statementOf (base : Base) (proposition : Expr) : CoreM Judge.Statement := return {
  proposition
  levelParams := (collectLevelParams {} proposition).params.toList
  definitions := Judge.declarationsBehind base.judge (← getEnv).toKernelEnv proposition.getUsedConstants }

/-- Runs the term elaborator on a claim. Errors are thrown, never turned into `sorry`. -/
private def elaborating {α} (context : Context) (stx : Syntax) (action : TermElabM α) : CoreM α :=
  let levelNames := (universeNames stx ++ context.scope.levelNames).eraseDups
  withCurrHeartbeats <| MetaM.run' <|
    action.run' { errToSorry := false, declName? := `claim } { levelNames }

private def elaborateClaim (written stx : Syntax) : TermElabM (Expr × Array Name) := do
  if containsKind stx [``Parser.Term.letrec] then
    refuse .unsupportedSyntax "`let rec` is refused in a claim; put the function in the context"
  let defaults := defaultInstanceExtension.getState (← getEnv)
  dropNumericDefaults
  addNumeralElaborators
  -- With `Prop` as the expected type, `∀ α : Sort _, α → α` would be about propositions only.
  let term ← elabTerm (markMiddleTerms written (markNumerals stx)) none
  let defaulted ← chooseTypes term
  let proposition ← closeProposition term
  modifyEnv (defaultInstanceExtension.setState · defaults)
  return (proposition, defaulted)

def readClaim (base : Base) (context : Context) (text : String) : CoreM Reading := do
  let { claim := written, hasProof } ← parseClaim text
  let stx ← translate base written
  let remarks := if hasProof then ["the proof that came with the claim was not checked"] else []
  if let some proposition ← closedComparison? stx then
    return { statement := { proposition, levelParams := [], definitions := #[] }, remarks }
  checkAllowed stx
  checkNames base stx
  let (proposition, defaulted) ← elaborating context stx (elaborateClaim written stx)
  checkTruthValues written proposition
  checkConventions stx proposition (hasContext := !(← ownConstants).isEmpty)
  checkDefaultedUses context.defaulted proposition
  (checkBridges base context.crossings proposition).run'
  let byDefault := (proposition.getUsedConstants.filter context.defaulted.contains).toList.map fun name =>
    s!"only a default gives `{privateToUserName name}` its type"
  let remarks := hiddenNames base proposition ++ byDefault ++ remarks
  let spelledAsTest := containsKind written [``«term_==_», ``«term_!=_», ``Spelling.chain]
  let proposition := if spelledAsTest then withoutTests proposition else proposition
  return { statement := ← statementOf base proposition, defaulted, remarks }

end ReiChecker.Read
