import ReiChecker.Strategy.Deduction.Normalize

/-! Instances of universal hypotheses: recurrences, functional equations and identities in `x`. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

def isUniversal (statement : Expr) : Bool :=
  statement.isForall && isNumberType statement.bindingDomain!.cleanupAnnotations

/-- A call of a function that arithmetic knows nothing of. -/
private def isUnknownCall (env : Environment) (e : Expr) : Bool :=
  e.isApp && match e.getAppFn with
    | .const name _ => preludeSequences.contains name || !env.isImportedConst name
    | head => head.isFVar

/-- The arguments of type `type` at which the statements call unknown functions. -/
private def callPoints (statements : Array Expr) (type : Expr) : MetaM (Array Expr) := do
  let arguments := (subterms statements (isUnknownCall (← getEnv))).flatMap (·.getAppArgs)
  (← arguments.filterM fun a => return (← typeOf a) == type).mapM fun a =>
    if isField type then (constantOf? a).elim (pure a) (numeral type) else pure a

/-- The farthest that a recurrence is followed index by index. -/
def mostIndices : Nat := 128

private def distinct (terms : Array Expr) : Array Expr := terms.toList.eraseDups.toArray

/-- A recurrence is wanted at each index that the goal has, and at those below it. -/
private def indicesUpTo (points : Array Expr) : Array Expr :=
  distinct <| points.flatMap fun point =>
    let (t, k) := splitOffset point
    if k > mostIndices then #[point] else (Array.range (k + 1)).map (addOffset t)

/-- Over ℤ, it is wanted from the least index to the greatest. -/
private def indicesBetween (points : Array Expr) : Array Expr := Id.run do
  let known : Array Int := points.filterMap (·.int?)
  let (some least, some greatest) := (known.min?, known.max?) | return #[]
  if (greatest - least).toNat > mostIndices then return #[]
  return (Array.range ((greatest - least).toNat + 1)).map fun (k : Nat) => toExpr (least + k)

/-- The values of `x` at which `argument`, if it is a ratio of linear terms, equals `point`. -/
private def solveFor (x argument point : Expr) : Option Rat := do
  guard (atomsOf point (atomsOf argument) == #[x])
  let #[constant, slope] := (gapOf #[x] argument point).integersIn 0 | none
  return Rat.divInt (-constant) slope

private def matching (statement type : Expr) (points : Array Expr) : MetaM (Array Expr) :=
  withLocalDeclD `x type fun x => do
    let arguments ← callPoints #[statement.bindingBody!.instantiate1 x] type
    let values := arguments.flatMap fun argument => points.filterMap (solveFor x argument)
    (values.filter fun v => (NumberType.of? type).any (·.admits v)).mapM (numeral type)

private partial def instancesOf (proof : Expr) (known : Array Expr) (room : Nat) : MetaM (Array Expr) := do
  let statement ← typeOf proof
  -- A premise between two quantifiers stays a premise.
  if let some (premise, rest) := statement.arrow? then
    unless isUniversal rest do return #[proof]
    return ← withLocalDeclD `h premise fun h => do
      (← instancesOf (.app proof h) known room).mapM (mkLambdaFVars #[h] ·)
  unless isUniversal statement do return #[proof]
  let type := statement.bindingDomain!.cleanupAnnotations
  let numerals (values : Array Rat) := (values.filter (· ≥ 0 || !isNatural type)).mapM (numeral type)
  let points ← callPoints known type
  let callsUnknown := (statement.find? (isUnknownCall (← getEnv))).isSome
  let variables ← (← getLCtx).getFVars.filterM fun x =>
    return (← typeOf x) == type && known.any x.occurs
  let values ← if !callsUnknown then pure ((← numerals #[0, 1, -1, 2, -2, 3, 4, 6]) ++ variables)
    else if isNatural type then pure (indicesUpTo points ++ (← matching statement type points))
    else pure (points ++ (← matching statement type points) ++ (← numerals #[0, 1, -1]) ++ variables
      ++ if isIntegral type then indicesBetween points else #[])
  let nested := isUniversal statement.bindingBody! || statement.bindingBody!.isArrow &&
    isUniversal statement.bindingBody!.bindingBody!
  let values := (distinct values).take (if nested then (room / 3).sqrt else room)
  values.flatMapM fun value => instancesOf (.app proof value) known (if nested then values.size + 1 else room)

/-- Replaces the universal hypotheses by instances. Each round also serves the terms of the last. -/
def specialize (goal : MVarId) (rounds : Nat) : AttemptM MVarId := goal.withContext do
  let universal := (← hypothesesOf goal).filter (isUniversal ·.2)
  guard !universal.isEmpty
  let given := (← statementsOf goal).filter (!isUniversal ·)
  let mut facts := #[]
  for _ in [0:rounds] do
    let known := given ++ (← facts.mapM (typeOf ·))
    facts ← universal.flatMapM fun (proof, _) => instancesOf proof known (mostIndices + 1)
  (← addFacts goal facts).tryClearMany (universal.map (·.1.fvarId!))

end ReiChecker.Strategy.Deduction
