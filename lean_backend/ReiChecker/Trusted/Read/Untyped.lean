import Lean.Meta.Tactic.Util
import ReiChecker.Trusted.Read.Numerals
import ReiChecker.Trusted.Read.Ordinary.Partial

/-!
What is still untyped in a half-elaborated claim. An unknown type is a metavariable; the terms that
share one must get the same type, so everything here is keyed by it.
-/

namespace ReiChecker.Read
open Lean Meta Elab Term

/-- The metavariable that a type still is. Under binders it is applied to them. -/
def unknownType? (type : Expr) : MetaM (Option MVarId) := do
  let .mvar id := (← instantiateMVars type).cleanupAnnotations.getAppFn | return none
  return id

/-- Something that Lean cannot finish until it knows more types. -/
structure Pending where
  id : MVarId
  source : Syntax
  kind : SyntheticMVarKind
  /-- The instance that is needed, or the type of the postponed term. -/
  type : Expr

def pendings : TermElabM (Array Pending) := do
  (← get).pendingMVars.reverse.toArray.filterMapM fun id => do
    let some { stx, kind } ← getSyntheticMVarDecl? id | return none
    return some { id, source := stx, kind, type := ← instantiateMVars (← id.getType) }

def Pending.className (pending : Pending) : Name :=
  if pending.kind matches .typeClass _ then pending.type.getAppFn.constName else .anonymous

structure Variable where
  name : Name
  /-- The variable's type, if nothing at all is known of it. -/
  unknown? : Option MVarId
  /-- Bound by a function that is applied to given values, as in `[1, 2].map (· + 1)`. -/
  overData : Bool

private def appliesToData (head : Expr) : Bool :=
  head.isLambda ||
    [``List, ``Array, ``Option, ``Vector, ``GetElem, ``GetElem?].contains head.constName.getRoot

/-- A set such as an interval, whose members depend on their type, while that is unknown. -/
structure Span where
  unknown : MVarId
  /-- It stands after `∈`, which holds of a given number or not whatever the type. -/
  isAsked : Bool

/-- The bound variables whose types are not fully known, and the spans. -/
partial def untypedParts (claim : Expr) : TermElabM (Array Variable × Array Span) := do
  let coerced := (← pendings).filterMap fun pending =>
    if let .coe _ _ term .. := pending.kind then some (pending.id, term) else none
  let search := do
    visit claim false
    for (id, term) in coerced do id.withContext (visit term false)
  return (← search.run (#[], #[])).2
where
  visit (e : Expr) (overData : Bool) (isAsked := false) : StateRefT (Array Variable × Array Span) MetaM Unit :=
      withIncRecDepth do
    let e ← instantiateMVars e
    unless e.hasExprMVar do return
    match e with
    | .forallE name type body _ => bind name type body false
    | .lam name type body _ => bind name type body overData
    | .letE name type value body _ =>
      visit value false
      withLetDecl name type value fun x => visit (body.instantiate1 x) false
    | .app .. =>
      visit e.getAppFn true
      if Ordinary.isSpan e then
        if let some unknown := (e.getArg! 0).findMVar? fun _ => true then modify (Prod.map id (·.push { unknown, isAsked }))
      for argument in e.getAppArgs do visit argument (appliesToData e.getAppFn) (e.isAppOf ``Membership.mem)
    | .mdata _ inner | .proj _ _ inner => visit inner overData
    | .mvar id =>
      if let some { mvarIdPending := body, .. } ← getDelayedMVarAssignment? id then
        body.withContext (visit (.mvar body) overData)
    | _ => pure ()
  bind (name : Name) (type body : Expr) (overData : Bool) := do
    visit type false
    if ← isUntyped type then
      let unknown? ← unknownType? type
      modify (Prod.map (·.push { name, unknown?, overData }) id)
    withLocalDeclD name type fun x => visit (body.instantiate1 x) overData
  /-- Whether a type has an unknown type in it, as `List ?α` has and `?a < ?b` has not. -/
  isUntyped (type : Expr) : MetaM Bool := do
    if ← isProp type then return false
    (type.collectMVars {}).result.anyM fun id => do
      return !(← id.getKind).isSyntheticOpaque && (← isTypeFormerType (← id.getType))

/-- How an unknown type is used. -/
structure Uses where
  /-- Classes that it needs an instance of, each with the text that needs it. -/
  classes : Array (Name × Syntax) := #[]
  /-- Arithmetic on numerals that has this type. -/
  terms : Array Marked := #[]
  /-- It is an exponent, an index, a shift or a pattern of bits. -/
  mustBeNatural : Bool := false
  /-- Powers of it with an integer exponent. -/
  integerPowers : Array Syntax := #[]
  variables : Array Variable := #[]
  /-- Some instance needs it together with another unknown, so a choice for that one may settle it. -/
  isLinked : Bool := false
  /-- Matrices or vectors of it meet an operation. -/
  isEntry : Bool := false

private def bitClasses : List Name := [``HAnd, ``HOr, ``HXor, ``HShiftLeft, ``HShiftRight]

private def Uses.addClass (uses : Uses) (pending : Pending) (position : Nat) : Uses :=
  let name := pending.className
  let counts := position == 1 && [``HPow, ``GetElem, ``GetElem?].contains name
  if counts || bitClasses.contains name then { uses with mustBeNatural := true }
  else if name == ``HPow && (pending.type.getArg! 1).isConstOf ``Int then
    { uses with integerPowers := uses.integerPowers.push pending.source }
  else { uses with classes := uses.classes.push (name, pending.source) }

/-- Every unknown type with its uses, in the order met. -/
def unknownTypes (variables : Array Variable) : TermElabM (Array (MVarId × Uses)) := do
  let mut found : Array (MVarId × Uses) := #[]
  let note (found : Array (MVarId × Uses)) (id : MVarId) (update : Uses → Uses) :=
    match found.findIdx? (·.1 == id) with
    | some index => found.modify index (Prod.map _root_.id update)
    | none => found.push (id, update {})
  for item in variables do
    if let some id := item.unknown? then
      found := note found id fun uses => { uses with variables := uses.variables.push item }
  for pending in ← pendings do
    if let some marked := Marked.of? pending.source |>.filter fun _ => pending.className.isAnonymous then
      if let some id ← unknownType? pending.type then
        found := note found id fun uses => { uses with terms := uses.terms.push marked }
    else unless pending.className.isAnonymous do
      for argument in pending.type.getAppArgs, position in 0...* do
        if let some id ← (Ordinary.entryType? (← getEnv) argument).bindM (unknownType? ·) then
          found := note found id ({ · with isEntry := true, isLinked := true })
        let some id ← unknownType? argument | continue
        if ← pending.id.withContext (isType argument) then
          let isLinked := (pending.type.findMVar? (· != id)).isSome
          found := note found id fun uses => { uses.addClass pending position with isLinked := uses.isLinked || isLinked }
  return found

end ReiChecker.Read
