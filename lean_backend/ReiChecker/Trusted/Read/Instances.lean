import Lean.Meta.SynthInstance
import ReiChecker.Trusted.Base
import ReiChecker.Trusted.Outcome
import ReiChecker.Trusted.Read.Allowed

/-! A context's instances may not change what numerals and operators mean on existing types. -/

namespace ReiChecker.Read
open Lean Meta

/-- Whether `type`, fully unfolded, is one that the context declares. -/
private def isOwnType (base : Base) (type : Expr) : MetaM Bool := do
  unless ← isTypeFormer type do return false
  lambdaTelescope (← etaExpand type) fun _ applied => do
    let some name := (← withTransparency .all (whnf applied)).getAppFn.constName? | return false
    return !base.env.contains name && (← isInductive name)

private def coercions : List Name :=
  [``Coe, ``CoeOut, ``CoeHead, ``CoeTail, ``CoeDep, ``CoeTC, ``CoeOTC, ``CoeHTC, ``CoeHTCT, ``CoeT]

/-- The classes whose instances cannot change a meaning. `Trans` only chains the steps of `calc`. -/
private def isHarmless (target : Expr) : MetaM Bool := do
  return target.isAppOf ``Decidable || target.isAppOf ``Trans || (← isProp target)

/-- How an instance joins the context's declarations to existing ones. -/
inductive Crossing
  /-- A coercion into the context's types, or out of them. -/
  | inward | outward
  /-- It derives an existing class from one of the context's, for any type. -/
  | bridge (name : Name)
  deriving BEq

private def crossing? (base : Base) (target : Expr) : MetaM (Option Crossing) := do
  unless coercions.contains target.getAppFn.constName do return none
  match ← isOwnType base (target.getArg! 0), ← isOwnType base target.appArg! with
  | false, true =>
    -- Lean goes on from these with any function or sort that the context's type stands for.
    if target.isAppOf ``CoeOut || target.isAppOf ``CoeHead then
      refuse .unsupportedSyntax m!"the instance of `{target}` can replace a coercion between existing types; use `Coe`"
    return some .inward
  | true, false => return some .outward
  | _, _ => return none

/-- An output parameter does not select the instance: `HAdd Nat Nat Mine` would capture `2 + 2`. -/
private def selectors (target : Expr) : MetaM (Array Expr) := do
  let outputs := (getOutParamPositions? (← getEnv) target.getAppFn.constName).getD #[]
  return (target.getAppArgs.zipIdx.filter (!outputs.contains ·.2)).map (·.1)

/-- Keeps an `open`, or a name such as `A.t`, from bringing these instances back. -/
private def dropScopedInstances (names : Array Name) (env : Environment) : Environment :=
  instanceExtension.ext.modifyState env fun state =>
    let spaces := state.scopedEntries.map.toList.map fun (space, entries) =>
      (space, entries.filter (!·.globalName?.any names.contains))
    { state with scopedEntries.map := spaces.toSMap }

def eraseInstances (names : Array Name) (env : Environment) : Environment :=
  dropScopedInstances names (instanceExtension.modifyState env (names.foldl Instances.eraseCore))

/--
Checks one instance of the context. One that derives an existing class from the context's own, as
`class Magma α extends Mul α` does, is put last in line, so that existing instances still win.
-/
def checkInstance (base : Base) (name : Name) : MetaM (Option Crossing) := do
  forallTelescopeReducing (← getConstInfo name).type (whnfType := true) fun parameters target => do
    let className := target.getAppFn.constName
    if !base.env.contains className || (← isHarmless target) then return none
    if ← (← selectors target).anyM (isOwnType base) then return ← crossing? base target
    let needsOwnClass ← parameters.anyM fun parameter => do
      let some required ← isClass? (← inferType parameter) | return false
      return (← parameter.fvarId!.getBinderInfo).isInstImplicit && !base.env.contains required
    -- A coercion is unfolded, so `checkBridges` would not see it.
    unless needsOwnClass && !(``CoeFun :: ``CoeSort :: coercions).contains className do
      refuse .unsupportedSyntax
        m!"the instance of `{target}` is not about a type that the context declares"
    modifyEnv (dropScopedInstances #[name])
    addInstance name .global 0
    return some (.bridge name)

/-- Being last in line for `Pow` does not keep a bridge from coming before a ring's own `HPow`. -/
private def checkDisplaced (base : Base) (bridges : Array Name) (e : Expr) : MetaM Unit := do
  let hasBridge (e : Expr) := (e.find? (bridges.contains ·.constName)).isSome
  unless hasBridge e do return
  let target ← inferType e
  unless (← isClass? target).any base.env.contains && !hasBridge target && !(← isHarmless target) do return
  let usual? ← withoutModifyingEnv do modifyEnv (eraseInstances bridges); synthInstance? target
  if ← usual?.toList.anyM (not <$> isDefEq e ·) then
    refuse .unsupportedSyntax m!"the context supplies `{target}`, which has a meaning without it"

/-- Refuses a term in which a bridge gave an operator its meaning on existing types, or changed it on a variable one. -/
def checkBridges (base : Base) (crossings : List Crossing) (term : Expr) : MetaM Unit := do
  let bridges := crossings.toArray.filterMap fun | .bridge name => some name | _ => none
  if bridges.isEmpty || (term.find? (bridges.contains ·.constName)).isNone then return
  forEachExpr term fun e => do
    checkDisplaced base bridges e
    unless bridges.contains e.getAppFn.constName do return
    let target ← whnfR (← inferType e)
    let isVariable (type : Expr) := isTypeFormer type <&&> return (← whnf type).getAppFn.isFVar
    unless target.isForall || (← (← selectors target).anyM fun type => isOwnType base type <||> isVariable type) do
      refuse .unsupportedSyntax m!"the context supplies `{target}`, which is not about a type that it declares"

/-- Those of `names` that are instances, or become so with an `open`, as `scoped instance A.b` does. -/
def instancesAmong (env : Environment) (names : Array Name) : Array Name :=
  if names.isEmpty then #[] else
  let waiting := (instanceExtension.ext.getState env).scopedEntries.map.fold (init := NameSet.empty) fun found _ entries =>
    entries.foldl (init := found) fun found entry => entry.globalName?.elim found found.insert
  names.filter fun name => isInstanceCore env name || waiting.contains name

/-- Lean keeps some instances scoped because they change a meaning, as `Fin.NatCast` makes `n` wrap around. -/
def checkOpenedInstances (base : Base) (term : Expr) : CoreM Unit := do
  let isStock (name : Name) := [`Init, `Std].contains (base.moduleOf name).getRoot
  let inactive := term.getUsedConstants.filter fun name => !isInstanceCore base.env name &&
    (base.env.find? name).any (isClass base.env ·.type.getForallBody.getAppFn.constName) && isStock name
  for name in instancesAmong base.env inactive do
    unless ← (forallTelescopeReducing (← getConstInfo name).type fun _ => isHarmless).run' do
      refuse .unsupportedSyntax m!"an `open` brings in `{name}`, which can change what the claim's signs mean; \
        leave it out, or start the claim with `example :` for Lean's reading"

/-- `attribute [a] x` on an existing `x` may only guide tactics, or decide classically. -/
def checkAttributeCommand (base : Base) (stx : Syntax) : CoreM Unit := do
  let attributes := (subtrees stx[2]).filter (·.isOfKind ``Parser.Term.attrInstance)
  let others := attributes.filter fun item => !tacticAttributes.contains (attributeName item[1])
  let env ← getEnv
  for target in stx[4].getArgs do
    let name ← realizeGlobalConstNoOverload target
    for item in others do
      let isInstance := attributeName item[1] == "instance"
      -- A second `instance` could raise the priority of one that was put last.
      let refused := if base.env.contains name then !(isInstance && name == ``Classical.propDecidable)
        else isInstance && isInstanceCore env name
      if refused then
        refuse .unsupportedSyntax m!"the attribute `{attributeName item[1]}` on `{name}` is refused"

end ReiChecker.Read
