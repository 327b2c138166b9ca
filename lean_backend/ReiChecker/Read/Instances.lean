import ReiChecker.Base
import ReiChecker.Outcome
import ReiChecker.Read.Allowed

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

/-- Which way a coercion crosses between the context's types and existing ones. -/
inductive Crossing | inward | outward
  deriving BEq

private def crossing? (base : Base) (target : Expr) : MetaM (Option Crossing) := do
  unless coercions.contains target.getAppFn.constName do return none
  match ← isOwnType base (target.getArg! 0), ← isOwnType base target.appArg! with
  | false, true => return some .inward
  | true, false => return some .outward
  | _, _ => return none

/--
Checks one instance of the context. One that derives an existing class from the context's own, as
`class Magma α extends Mul α` does, is put last in line, so that existing instances still win.
-/
def checkInstance (base : Base) (name : Name) : MetaM (Option Crossing) := do
  forallTelescopeReducing (← getConstInfo name).type (whnfType := true) fun parameters target => do
    let className := target.getAppFn.constName
    if !base.env.contains className || (← isHarmless target) then return none
    -- An output parameter does not select the instance: `HAdd Nat Nat Mine` would capture `2 + 2`.
    let outputs := (getOutParamPositions? (← getEnv) className).getD #[]
    let inputs := target.getAppArgs.zipIdx.filter (!outputs.contains ·.2)
    if ← inputs.anyM (isOwnType base ·.1) then return ← crossing? base target
    let needsOwnClass ← parameters.anyM fun parameter => do
      let some required ← isClass? (← inferType parameter) | return false
      return (← parameter.fvarId!.getBinderInfo).isInstImplicit && !base.env.contains required
    unless needsOwnClass && !coercions.contains className do
      refuse .unsupportedSyntax
        m!"the instance of `{target}` is not about a type that the context declares"
    addInstance name .global 0
    return none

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
