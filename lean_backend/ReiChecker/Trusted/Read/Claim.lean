import ReiChecker.Trusted.Judge.Declarations
import ReiChecker.Trusted.Read.Booleans
import ReiChecker.Trusted.Read.Context
import ReiChecker.Trusted.Read.Defaults
import ReiChecker.Trusted.Read.Everyday
import ReiChecker.Trusted.Read.Modulus
import ReiChecker.Trusted.Read.Narrow
import ReiChecker.Trusted.Read.Ordinary.Binders
import ReiChecker.Trusted.Read.Ordinary.Restate
import ReiChecker.Trusted.Read.Ordinary.Wrapping
import ReiChecker.Trusted.Read.Translate

/-! From a claim's text to a closed proposition. -/

namespace ReiChecker.Read
open Lean Meta Elab Term

structure Reading where
  /-- The claim by Lean's conventions. -/
  statement : Judge.Statement
  /-- Its proposition with a mark on each operation that has a second reading, if there is one. -/
  doubtful? : Option Expr := none
  /-- Quantified variables with no written type. -/
  untyped : Ordinary.Untyped := {}
  /-- What else its author may not expect. -/
  remarks : List String := []
  rivals : Array Rival := #[]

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

def statementOf (base : Base) (proposition : Expr) : CoreM Judge.Statement := return {
  proposition
  levelParams := (collectLevelParams {} proposition).params.toList
  definitions := Judge.declarationsBehind base.judge (← getEnv).toKernelEnv proposition.getUsedConstants }

/-- Runs the term elaborator on a claim. Errors are thrown, never turned into `sorry`. -/
private def elaborating {α} (context : Context) (stx : Syntax) (action : TermElabM α) : CoreM α :=
  let levelNames := (universeNames stx ++ context.scope.levelNames).eraseDups
  withCurrHeartbeats <| MetaM.run' <|
    action.run' { errToSorry := false, declName? := `claim } { levelNames }

private def elaborateClaim (written stx : Syntax) (untyped : List Name) : TermElabM (Expr × Array Name) := do
  if containsKind stx [``Parser.Term.letrec] then
    refuse .unsupportedSyntax "`let rec` is refused in a claim; put the function in the context"
  let defaults := defaultInstanceExtension.getState (← getEnv)
  dropNumericDefaults
  addNumeralElaborators
  -- With `Prop` as the expected type, `∀ α : Sort _, α → α` would be about propositions only.
  let stx := markMiddleTerms written (markNumerals stx)
  let term ← elabTerm (← if mentionsComplex written then withModuli stx else pure stx) none
  let defaulted ← chooseTypes term untyped
  let proposition ← closeProposition term
  modifyEnv (defaultInstanceExtension.setState · defaults)
  return (proposition, defaulted)

private def readParsed (base : Base) (context : Context) (parsed : Parsed) (asks : Name → Bool) : CoreM Reading := do
  let { claim := written, hasProof, hasHeader, rivals } := parsed
  let stx ← translate base written asks
  let remarks := if hasProof then ["the proof that came with the claim was not checked"] else []
  if let some proposition ← closedComparison? stx then
    return { statement := { proposition, levelParams := [], definitions := #[] }, remarks, rivals }
  checkAllowed stx
  checkNames base stx
  addDirectComparisons base.library
  let untyped := Ordinary.untypedNames written
  let (marked, defaulted) ← withPlainErrors written (elaborating context stx (elaborateClaim written stx untyped))
  let spelledAsTest := containsKind written [``«term_==_», ``«term_!=_», ``Spelling.chain]
  let marked ← if hasHeader then pure (unmarked marked) else (Ordinary.markDoubts marked).run'
  let proposition := unmarked marked
  checkTruthValues written proposition
  unless hasHeader do
    checkOpenedInstances base proposition
    (Ordinary.checkWrapping proposition).run'
    (Ordinary.checkBinders written marked { everyday := everydayCalls written, defaulted := context.defaulted }).run'
  checkDefaultedUses context.defaulted proposition
  (checkBridges base context.crossings proposition).run'
  let byDefault := (proposition.getUsedConstants.filter context.defaulted.contains).toList.map fun name =>
    s!"only a default gives `{privateToUserName name}` its type"
  let remarks := (← hiddenNames base proposition) ++ byDefault ++ remarks
  let plain := if spelledAsTest then withoutTests else id
  return {
    statement := ← statementOf base (plain proposition), remarks, rivals
    doubtful? := if Ordinary.hasDoubt marked then plain marked else none
    -- Under a header, the type that Lean infers is the one that was asked for.
    untyped := {
      names := if hasHeader then untyped.filter defaulted.contains else untyped
      everyday := if untyped.isEmpty then [] else everydayCalls written
      defaulted := context.defaulted } }

private def readBody (base : Base) (context : Context) (text : String) : CoreM Reading := do
  let parsed ← parseClaim text
  checkBoundWords base parsed.claim
  let (env, space, opened) := (← getEnv, ← getCurrNamespace, ← getOpenDecls)
  let asks (name : Name) := parsed.hasHeader || !(ResolveName.resolveGlobalName env {} space opened name).isEmpty
  let read (ofComplex : Bool) := do
    let usual ← usualOpenings base parsed.claim parsed.hasHeader ofComplex
    withReader ({ · with openDecls := usual ++ opened }) (readParsed base context parsed asks)
  unless (identifiers parsed.claim).any ([`exp, `sin, `cos].contains ·.getId) && mentionsComplex parsed.claim do
    return ← read false
  -- A bare `exp` is the real one where that fits.
  let saved ← Core.saveState
  try read false catch _ => saved.restore; read true

def readClaim (base : Base) (context : Context) (text : String) : CoreM Reading := do
  unless text.contains "open " || text.contains "set_option " do return ← readBody base context text
  let whole := unwrapped (plainText text)
  let (context, start) ← readOpenings base context whole
  if start == 0 then return ← readBody base context text
  let openings := String.Pos.Raw.extract whole 0 start
  let blank := openings.map fun c => if c == '\n' then c else ' '
  let reading ← context.within (readBody base context (blank ++ start.extract whole whole.rawEndPos))
  return { reading with rivals := reading.rivals.map fun rival => { rival with text := s!"{openings}\n{rival.text}" } }

/-- What must be proved, besides the statement, to show that the ordinary reading `holds` or fails. -/
def Reading.ordinary (reading : Reading) (holds : Bool) : CoreM Ordinary.Restated := withCurrHeartbeats <|
  (Ordinary.restated holds (reading.doubtful?.getD reading.statement.proposition) reading.untyped).run'

/-- Closed propositions that together make the ordinary reading the same as Lean's, at Lean's types. -/
def Reading.conditions (reading : Reading) : CoreM (List Ordinary.Condition) := withCurrHeartbeats do
  let some claim := reading.doubtful? | return []
  let conditions ← ((Ordinary.conditionsOf claim).run []).run'
  let plain := conditions.toList.map fun condition => { condition with holds := unmarked condition.holds }
  return plain.eraseDupsBy (·.holds == ·.holds)

end ReiChecker.Read
