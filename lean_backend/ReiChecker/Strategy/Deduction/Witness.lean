import ReiChecker.Strategy.Deduction.Close
import ReiChecker.Strategy.Deduction.Cover
import ReiChecker.Strategy.Deduction.TestPoints

/-! Existential goals and universal hypotheses over numbers, by terms in the other variables. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

private def negationRules : Array Name :=
  #[``Classical.not_forall, ``not_exists, ``not_and, ``not_or, ``Classical.not_not, ``exists_prop]

private def pushNegations (goal : MVarId) : MetaM (Option MVarId) := rewriteBy goal negationRules

private def isExistential (e : Expr) : Bool := e.isAppOfArity ``Exists 2 && isNumberType (e.getArg! 0)

def quantifies (e : Expr) : Bool := (e.find? fun e => isExistential e || isUniversal e).isSome

private partial def openUnknowns {α} (formula : Expr) (k : Array Expr → Expr → MetaM α)
    (unknowns : Array Expr := #[]) : MetaM α :=
  if isExistential formula && unknowns.size < 4 then
    withLocalDeclD `x (formula.getArg! 0) fun x =>
      openUnknowns (formula.appArg!.beta #[x]) k (unknowns.push x)
  else k unknowns formula

/-- Values for `pending` in turn: a few for each but the last, which the others then determine. -/
private def assignments (variables : Array Expr) (formula : Expr) :
    (pending : List Expr) → MetaM (Array (List Expr))
  | [] => return #[[]]
  | x :: later => do
    let type ← typeOf x
    let { solved, templates } ← testPoints x formula later.toArray variables
    let numerals ← (Array.range (if later.length > 1 then 3 else 5)).mapM (mkNumeral type)
    let own ← variables.filterM fun v => return (← typeOf v) == type
    let successors ← (own.take 1).mapM (mkAdd · numerals[1]!)
    let values := if later.isEmpty then solved ++ numerals ++ templates
      else numerals ++ solved.take 2 ++ own.take 2 ++ successors
    values.flatMapM fun value => do
      let rest ← assignments variables (formula.replaceFVar x value) later
      return (if later.length == 1 then rest.take 3 else rest).map (value :: ·)

private def candidatesFor (need : Need) : MetaM (Array (Array Expr)) :=
  (Array.range need.unknowns.size).flatMapM fun turn => do
    let order := need.unknowns.toList.rotateLeft turn
    return (← assignments need.variables need.formula order).map (·.rotateRight turn |>.toArray)

private partial def introduceWitness (claim : Expr) (witness : List Expr) (proof : Expr) : MetaM Expr :=
  match witness with
  | [] => return proof
  | value :: rest => mkApp4 (mkConst ``Exists.intro [1]) (claim.getArg! 0) claim.appArg! value <$>
      introduceWitness (claim.appArg!.beta #[value]) rest proof

private def byWitnesses (goal : MVarId) (prove : MVarId → AttemptM Unit) : AttemptM Unit := goal.withContext do
  let target ← targetOf goal
  let statements ← statementsOf goal
  let variables := (← variablesOf goal).filterMap fun (x, type) =>
    if isNumberType type && statements.any x.occurs then some x else none
  let hypotheses := statements.pop.filter fun h => !h.hasAnyFVar fun x => !variables.contains (.fvar x)
  let chosen ← openUnknowns target fun unknowns formula => do
    let need : Need := { variables, hypotheses, unknowns, formula }
    let chosen ← chooseWitnesses need (← candidatesFor need)
    return chosen.map (·.map fun witness => (witness.toList, need.met witness))
  let some chosen := chosen | failure
  if let #[(witness, statement)] := chosen then
    return ← goal.assign (← introduceWitness target witness (← proveWith statement prove))
  let refuted ← withLocalDeclD `denial (mkNot target) fun denial => do
    let failures ← chosen.mapM fun (witness, statement) => withLocalDeclD `h statement fun h => do
      mkLambdaFVars #[h] (.app denial (← introduceWitness target witness h))
    let absurd ← mkArrowN (chosen.map (mkNot ·.2)) (mkConst ``False)
    let proof ← proveWith absurd fun goal => do
      after (pushNegations (← (← goal.clear denial.fvarId!).intros).2) prove
    mkLambdaFVars #[denial] (mkAppN proof failures)
  goal.assign (mkApp2 (mkConst ``Classical.byContradiction) target refuted)

/-- Turns a universal hypothesis into the target that it fails somewhere. -/
private def denyHypothesis (goal : MVarId) (hypothesis : Expr) : AttemptM (Option MVarId) := goal.withContext do
  let denied ← mkFreshExprSyntheticOpaqueMVar (mkNot (← typeOf hypothesis))
  goal.assign (.app denied hypothesis)
  pushNegations (← denied.mvarId!.clear hypothesis.fvarId!)

/-- Removes one block of quantifiers, and leaves the rest to `prove`. -/
def byQuantifiers (goal : MVarId) (prove : MVarId → AttemptM Unit) : AttemptM Unit := attempt do
  if isExistential (← targetOf goal) then return ← byWitnesses goal prove
  let plain (e : Expr) := quantifies e && (e.find? fun e => e.isApp && e.getAppFn.isFVar).isNone
  guard ((← statementsOf goal).any plain)
  after (deny goal) fun goal => after (pushNegations goal) fun goal => after (prepare goal) fun goal => do
    let quantified := (← hypothesesOf goal).filter (plain ·.2)
    let onHypothesis := quantified.reverse.firstM fun (proof, statement) => attempt do
      if isUniversal statement then
        after (denyHypothesis goal proof) fun goal => do
          guard (isExistential (← targetOf goal))
          byWitnesses goal prove
      else if statement.isAppOfArity ``Or 2 then (← goal.cases proof.fvarId!).forM (prove ·.mvarId)
      else
        let some (premise, _) := statement.arrow? | failure
        let (holds, fails) ← goal.byCases premise
        prove holds.mvarId
        prove (← fails.mvarId.clear proof.fvarId!)
    if quantified.isEmpty then prove goal else onHypothesis

end ReiChecker.Strategy.Deduction
