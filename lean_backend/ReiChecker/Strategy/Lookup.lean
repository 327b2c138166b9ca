import ReiChecker.Strategy.Finish

/-! A claim that is an instance of a theorem in Lean's own library. -/

namespace ReiChecker.Strategy.Lookup
open Lean Meta Algebra

/-- Names that a theorem may use whether or not the claim does. -/
private def connectives : List Name :=
  [``Eq, ``Ne, ``Not, ``Iff, ``LE.le, ``LT.lt, ``GE.ge, ``GT.gt, ``Bool, ``true]

private def usesOnly (allowed : NameHashSet) : Expr → Bool
  | .const name _ => allowed.contains name
  | .app a b | .lam _ a b _ | .forallE _ a b _ => usesOnly allowed a && usesOnly allowed b
  | .mdata _ a | .proj _ _ a => usesOnly allowed a
  | .letE .. => false
  | _ => true

/-- The folders under `Init.Data` that speak of the claim's types. -/
private def isRelevant (used : Array Name) (module : Name) : Bool :=
  match module.components with
  | `Init :: `Data :: topic :: _ =>
    used.contains topic || topic == `UInt && used.any (·.toString.startsWith "UInt")
  | _ => false

/-- Theorems whose conclusion has no name that the claim lacks; those that share most come first. -/
private def candidates (claim : Expr) : CoreM (Array Name) := do
  let used := claim.getUsedConstants
  let allowed := (used.toList ++ connectives).foldl NameHashSet.insert {}
  let header := (← getEnv).header
  let mut found := #[]
  for module in header.moduleNames, data in header.moduleData do
    unless isRelevant used module do continue
    for info in data.constants do
      let .thmInfo { name, type, .. } := info | continue
      let conclusion := type.getForallBody
      unless conclusion.getAppFn.isConst && usesOnly allowed conclusion do continue
      if name.isInternalDetail then continue
      let names := type.getUsedConstants
      found := found.push (name, 2 * (names.countP allowed.contains : Int) - names.size)
  return (found.insertionSort (·.2 > ·.2)).map (·.1)

/-- The theorem, and what follows from it by reading an equation or an equivalence either way. -/
private def readings (name : Name) : MetaM (List Expr) := do
  let proof ← mkConstWithFreshMVarLevels name
  forallTelescope (← inferType proof) fun binders conclusion => do
    let turns := if conclusion.isEq then [``Eq.symm]
      else if conclusion.isAppOf ``Iff then [``Iff.symm, ``Iff.mp, ``Iff.mpr] else []
    return proof :: (← turns.mapM fun turn => do
      mkLambdaFVars binders (← mkAppM turn #[mkAppN proof binders]))

private def byTheorem (goal : MVarId) (proof : Expr) : AttemptM Unit := attempt do
  Core.checkMaxHeartbeats "theorems"
  let premises ← applying (withReducible (goal.apply proof { allowSynthFailures := false }))
  for premise in premises do
    unless (← premise.isAssigned) || !(← premise.withContext do isProp (← premise.getType)) do
      unless ← withReducible premise.assumptionCore do
        guard !(← targetOf premise).hasMVar
        spending "omega" 100 (byOmega premise)
  guard (← premises.allM (·.isAssigned))

end Lookup

def knownTheorem : Strategy where
  name := "known theorems"
  steps := 2500
  run claim := do
    guard claim.isForall
    let proof ← proveWith claim fun goal => do
      let (_, goal) ← goal.intros
      goal.withContext do
        ((← Lookup.candidates claim).take 25).firstM fun name => do
          (← Lookup.readings name).firstM (Lookup.byTheorem goal)
    submit .claim proof

end ReiChecker.Strategy
