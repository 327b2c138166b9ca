import Lean.Meta.Tactic.Constructor
import ReiChecker.Strategy.Deduction.Close
import ReiChecker.Strategy.Identity.Strategy
import ReiChecker.Strategy.Nonlinear.Close
import ReiChecker.Strategy.Trig.Goals

/-! Goals with variables: polynomial arithmetic on the facts about `exp` and `log`, and witnesses. -/

namespace ReiChecker.Strategy.Real
open Lean Meta Algebra Deduction

private def byArithmetic (goal : MVarId) : AttemptM Unit := do
  Core.checkMaxHeartbeats "real facts"
  nonlinear goal 1200 <|> finish goal 500

/-- Adds `facts`, each without the premises that can be proved. -/
private def assume (goal : MVarId) (facts : List Expr) : AttemptM MVarId :=
  facts.foldlM (init := goal) fun goal proof => goal.withContext do
    Core.checkMaxHeartbeats "real facts"
    addFacts goal #[← discharged proof (nonlinear · 150)]

/-- Tries more facts only when fewer were not enough: each order fact triples the cases. -/
private def byLaws (goal : MVarId) : AttemptM Unit := goal.withContext do
  let statements ← statementsOf goal
  let (terms, laws) ← lawsFor statements
  let roots ← statements.filterMapM fun e => (noRationalRoot? e).run
  unless roots.isEmpty do return ← finish (← addFacts goal roots) 500
  let (plain, conditional) ← laws.toList.partitionM fun proof => return !(← typeOf proof).isArrow
  let goal ← assume goal (plain ++ conditional)
  let (order, bounds, tangents) := (orderFacts terms, boundFacts terms, tangentFacts terms)
  [[], bounds, order, tangents, order ++ bounds].eraseDups.firstM fun facts =>
    attempt do byArithmetic (← assume goal facts)

private def byExponentials (goal : MVarId) : AttemptM Unit := attempt <| goal.withContext do
  let powers ← (← hypothesesOf goal).filterMapM fun (proof, type) => optional (Identity.withoutLogarithms proof type)
  guard !powers.isEmpty
  let goal ← addFacts goal powers
  attempt (byArithmetic goal) <|> byLaws goal

private def byFacts (goal : MVarId) : AttemptM Unit := byExponentials goal <|> attempt (byLaws goal) <|> goal.withContext do
  let logarithms ← (← hypothesesOf goal).filterMapM fun (proof, type) => (logarithmsOf? proof type).run
  guard !logarithms.isEmpty
  byLaws (← addFacts goal logarithms)

/-- The ends of an interval that holds a root of any monic polynomial in the goal's variables. -/
private def farEnds (goal : MVarId) (equation : Expr) : MetaM (Expr × Expr) := do
  let reals := (← variablesOf goal).filter fun (x, type) => type == realType && equation.containsFVar x.fvarId!
  let far ← reals.foldlM (init := plainly 2) fun sum (x, _) =>
    return sumOf sum (← mkAppM (preludeName `Abs.abs) #[x])
  return (negativeOf far, far)

mutual

private partial def byWitness (goal : MVarId) (property : Expr) : AttemptM Unit := do
  let guesses ← withLocalDeclD `x realType fun x => do
    let body := property.beta #[x]
    let equations := (comparisonsOn x.fvarId! body).take 2
    let solved ← equations.flatMapM fun (relation, left, right) =>
      return (← solutions x.fvarId! left right).flatMap fun value =>
        if relation == .eq then [value] else [sumOf value (plainly 1), differenceOf value (plainly 1)]
    return solved ++ if (body.find? (·.isForall)).isSome then [0, 1, -1].map plainly else []
  guesses.firstM fun value => attempt do
    let proof ← proveWith (property.beta #[value]) establish
    goal.assign (mkApp4 (mkConst ``Exists.intro [1]) realType property value proof)

private partial def bySignChange (goal : MVarId) (property : Expr) : AttemptM Unit := do
  let (low, high) ← farEnds goal property
  [false, true].firstM fun falling => attempt do
    let partly ← withLocalDeclD `x realType fun x => do
      let some (_, left, right) := (property.beta #[x]).eq? | failure
      let (name, gap) : Rule × Expr := if falling then (`Fact.exists_eq_falling, differenceOf right left)
        else (`Fact.exists_eq, differenceOf left right)
      let some continuous ← (continuity x gap).run | failure
      return rule name #[← mkLambdaFVars #[x] left, ← mkLambdaFVars #[x] right, low, high, continuous]
    goal.assign (.app partly (← proveWith (← Core.betaReduce (← inferType partly).bindingDomain!) establish))

partial def establish (goal : MVarId) : AttemptM Unit :=
  after (prepare goal) fun goal => goal.withContext do
    let target ← targetOf goal
    if let some (type, property) := target.app2? ``Exists then
      if type != realType then return ← Trig.byAngles (fun _ => failure) goal
      byWitness goal property <|> bySignChange goal property
    else if target.isAppOfArity ``And 2 || target.isAppOfArity ``Iff 2 then
      (← goal.constructor).forM establish
    else if let some (_, a, b) := target.ne? then
      establish (← goal.change (← mkArrow (← mkEq a b) (mkConst ``False)))
    else Trig.byAngles byFacts goal

end

/-- Refutes `∀ y : ℝ, ∃ x, …` at a plain value of `y`. -/
def refuteAtValue (claim : Expr) : AttemptM (Expr × String) := do
  let .forallE name type body _ := claim | failure
  guard (type == realType && (body.find? (·.isConstOf ``Exists)).isSome)
  [0, 1, -1].firstM fun (q : Rat) => do
    let refutation ← proveWith (mkNot (body.instantiate1 (plainly q))) establish
    return (.lam `all claim (.app refutation (.app (.bvar 0) (plainly q))) .default, s!"{name} = {q}")

end ReiChecker.Strategy.Real
