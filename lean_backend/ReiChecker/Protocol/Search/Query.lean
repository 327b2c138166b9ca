import Lean.Elab.SyntheticMVars
import ReiChecker.Protocol.Search.Pattern
import ReiChecker.Protocol.Search.Usable
import ReiChecker.Trusted.Read.Diagnostic
import ReiChecker.Trusted.Read.Text

/-! Reads a query: constants, parts of names and patterns, separated by commas. -/

namespace ReiChecker.Search
open Lean Meta Elab Term Parser Read

structure Query where
  constants : Array Name := #[]
  /-- Quoted text, and names that mean nothing, are looked for within names. -/
  fragments : Array String := #[]
  shapes : Array Shape := #[]

private def turnstile : Parser :=
  symbol "⊢" <|> atomic (group (symbol "|" >> checkNoWsBefore >> symbol "-" >> checkWsBefore))

private def filters : Parser := sepBy1NoAntiquot (group (optional turnstile >> termParser)) (symbol ",")

private def binderInfos : Expr → List BinderInfo
  | .forallE _ _ body info => info :: binderInfos body
  | _ => []

/-- `locals` are the variables of the binders above `term` within the pattern, outermost first. -/
private partial def compile (term : Expr) (locals : Array Expr := #[]) : TermElabM Pattern := do
  let term := canonical (← instantiateMVars term)
  let ofBinder (isForall : Bool) (type body : Expr) : TermElabM Pattern := do
    let binding := Expr.fvar (← mkFreshFVarId)
    return .binder isForall (← compile type locals) (← compile (body.instantiate1 binding) (locals.push binding))
  match term.getAppFn, term with
  | .mvar hole, _ =>
    if let some { fvars, mvarIdPending } ← getDelayedMVarAssignment? hole then
      let pending ← instantiateMVars (.mvar mvarIdPending)
      return ← compile (pending.replaceFVars fvars (term.getAppArgs.take fvars.size)) locals
    match ← getSyntheticMVarDecl? hole with
    | some { kind := .coe _ _ inner _ _, .. } => compile inner locals
    | some { kind := .postponed _, .. } =>
      refuse .parseFailure "a part of the pattern needs its type, as in `(_ : List _).length`"
    | _ =>
      let { userName, kind, .. } ← hole.getDecl
      return if kind.isSyntheticOpaque && !userName.isAnonymous then .named userName else .anything
  | head, .app .. =>
    let infos ← if let .const name _ := head then pure (binderInfos (← getConstInfo name).type) else pure []
    let arguments ← term.getAppArgs.mapIdxM fun index argument =>
      if infos[index]?.any (·.isInstImplicit) then pure .anything else compile argument locals
    return .app (← compile head locals) arguments
  | _, .fvar id =>
    return (locals.reverse.idxOf? term).elim (.named id.name) (.leaf <| .bvar ·)
  | _, .forallE _ type body _ => ofBinder true type body
  | _, .lam _ type body _ => ofBinder false type body
  | _, .sort _ => return .sort
  | _, .const .. | _, .lit _ => return .leaf term
  | _, _ => refuse .unsupportedSyntax "a pattern cannot hold `let` or a bare projection"

/-- The variables of leading `∀`s become named holes, so that a whole statement is a pattern too. -/
private def shapeOf (term : Expr) (isConclusion : Bool) : TermElabM Shape :=
  forallTelescope term fun binders conclusion => do
    if binders.isEmpty && !isConclusion then return .anywhere (← compile term)
    let types ← binders.toList.mapM (inferType ·)
    -- An arrow from a type is a function's type, whose arguments are no hypotheses to be left out.
    if term.isArrow && !isConclusion && !term.bindingDomain!.isMVar && !(← isProp term) && !conclusion.isMVar then
      return .anywhere (← compile term)
    return .implication (← (← types.filterM (isProp ·)).mapM (compile ·)) (← compile conclusion)

/-- No default gives a numeral or a hole its type, and a letter that means nothing is a named hole. -/
private def readShape (stx : Syntax) (isConclusion : Bool) : CoreM Shape :=
  let letters (options : Options) := (options.setBool `autoImplicit true).setBool `relaxedAutoImplicit false
  withOptions letters <| MetaM.run' <| TermElabM.run' (ctx := { errToSorry := false, ignoreTCFailures := true }) <|
    withAutoBoundImplicit do
      let term ← elabTerm stx none
      synthesizeSyntheticMVars (postpone := .yes)
      throwLoggedError
      shapeOf (← instantiateMVars term) isConclusion

def Query.read (text : String) : CoreM Query := do
  let stx ← parseField filters.fn (mkInputContext (plainText text) "query")
  checkAllowed stx
  stx.getSepArgs.foldlM (init := {}) fun query filter => do
    let (isConclusion, term) := (!filter[0].isNone, filter[1])
    if let some fragment := term.isStrLit? then return { query with fragments := query.fragments.push fragment }
    if isConclusion || !term.isIdent then
      return { query with shapes := query.shapes.push (← readShape term isConclusion) }
    match ← resolve? term.getId with
    | some constant => return { query with constants := query.constants.push constant }
    | none => return { query with fragments := query.fragments.push term.getId.toString }

def Query.accepts (query : Query) (statement : Expr) : Bool :=
  let mentions (constant : Name) := (statement.find? (·.isConstOf constant)).isSome
  query.constants.all mentions && query.shapes.all (·.fits statement)

end ReiChecker.Search
