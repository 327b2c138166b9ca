import ReiChecker.Protocol.Search.Declarations
import ReiChecker.Trusted.Check.Statement

/-! A theorem taken apart: what its binders demand, and what it concludes. -/

namespace ReiChecker.Search
open Lean Meta Parser Read

structure Theorem where
  statement : Expr
  levelParams : List Name
  /-- Where it was given by its name. -/
  constant? : Option Name := none

/-- A theorem is often pasted with its proof, which plays no part here. -/
private def withoutProof (text : String) : CoreM String := do
  let state ← runParser (headerKeyword >> Command.declSig >> symbol ":=").fn (mkInputContext text "")
  return if state.hasError then text else String.Pos.Raw.extract text 0 state.pos

/-- Unfolds each `let` that stands before a binder, which it would otherwise hide. -/
partial def exposeBinders : Expr → Expr
  | .forallE name type body info => .forallE name type (exposeBinders body) info
  | whole@(.letE _ _ value body _) =>
    let unfolded := exposeBinders (body.instantiate1 value)
    if unfolded.isForall then unfolded else whole
  | .mdata _ inner => exposeBinders inner
  | other => other

/-- Where no variable tells the type, numerals do: `2 - 3 < 0` holds in ℤ and not in ℕ. -/
def shownWithTypes (term : Expr) : MetaM String := do
  let isTypedNumeral (part : Expr) := part.isAppOfArity ``OfNat.ofNat 3 && !part.getAppArgs[0]!.isConstOf ``Nat
  if term.hasFVar || term.hasMVar || term.isForall || (term.find? isTypedNumeral).isNone then shown term
  else withOptions (pp.numericTypes.set · true) (shown term)

/-- A theorem's name, or else a statement as `verify_formal` reads it, declared under `name`. -/
def Theorem.read (base : Base) (context : Read.Context) (text : String) (name : Name) : CoreM Theorem := do
  let statement ← Check.Statement.parse base context (← withoutProof (plainText text))
  let (binders, term) := (statement.signature[0], statement.signature[1][1])
  -- `#check` prints a name with `@`, so it is often pasted that way.
  let term := if term.isOfKind ``Term.explicit then term[1] else term
  if binders.getNumArgs == 0 && term.isIdent then
    if let some constant ← resolve? term.getId then
      let { type, levelParams, .. } ← getConstVal constant
      if ← (isProp type).run' then return { statement := type, levelParams, constant? := constant }
      unless type.isProp do
        refuse .parseFailure m!"`{term.getId}` is not a theorem: its type is `{← (shown type).run'}`"
  statement.declare base name
  let { type, levelParams, .. } ← getConstVal name
  return { statement := type, levelParams }

partial def conjuncts (proposition : Expr) : List Expr :=
  match proposition.cleanupAnnotations.and? with
  | some (left, right) => conjuncts left ++ conjuncts right
  | none => [proposition.cleanupAnnotations]

inductive Role
  | variable | instance | hypothesis
  deriving ToJson, BEq

/-- One atomic demand of a binder. -/
structure Demand where
  role : Role
  binder : Expr
  type : Expr

def demandsOf (binder : Expr) (info : BinderInfo) : MetaM (List Demand) := do
  let type := (← instantiateMVars (← inferType binder)).cleanupAnnotations
  if info.isInstImplicit then return [{ role := .instance, binder, type }]
  unless ← isProp type do return [{ role := .variable, binder, type }]
  return (conjuncts type).map ({ role := .hypothesis, binder, type := · })

/-- The demands of the variables that `forallTelescope` gives. -/
def demandsOfLocals (binders : Array Expr) : MetaM (List Demand) :=
  binders.toList.flatMapM fun binder => do demandsOf binder (← binder.fvarId!.getBinderInfo)

def Demand.text (demand : Demand) : MetaM String := do
  if demand.role == .variable then return s!"{← shown demand.binder} : {← shown demand.type}"
  shownWithTypes demand.type

private def Demand.describe (demand : Demand) : MetaM Json := do
  let name ← demand.binder.fvarId!.getUserName
  return .mkObj <| [("role", toJson demand.role), ("text", toJson (← demand.text))]
    ++ Json.opt "binder" (if name.hasMacroScopes then none else some name)

def Theorem.outline (base : Base) (thm : Theorem) : MetaM Json :=
  forallTelescope (exposeBinders thm.statement) fun binders conclusion => do
    let sides ← conclusion.cleanupAnnotations.iff?.mapM fun (left, right) => [left, right].mapM fun side =>
      return json% { text: $(← shownWithTypes side), conjuncts: $(← (conjuncts side).mapM shownWithTypes) }
    return json% {
      statement: $(← shownWithTypes thm.statement),
      demands: $(← (← demandsOfLocals binders).mapM (·.describe)),
      conclusion: $(← shownWithTypes conclusion),
      sides: $sides,
      usable: $(← thm.constant?.toList.allM (passesAudit base ·)) }

end ReiChecker.Search
