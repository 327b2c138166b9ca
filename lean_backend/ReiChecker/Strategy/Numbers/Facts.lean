import ReiChecker.Strategy.Numbers.Rules

/-! Breaks an assumption into plain facts. -/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

def meaningRules : CoreM (Array Rule) := do
  return (← rulesIn `Means [`notNot, `notAnd, `notOr, `notImp, `notIff, `notAll,
      `notLeNat, `notLtNat, `notLeInt, `notLtInt, `not, `imp, `iff, `ne, `gt, `ge, `unique, `modNat,
      `modInt, `coprime, `eqFin, `leFin, `ltFin, `memRange, `memRun, `multipleNat, `multipleInt,
      `offsetNat, `offsetInt]) ++
    (← rulesOf <| preludeNames [`Nat.even_iff, `Nat.odd_iff, `Int.even_iff, `Int.odd_iff,
      `Finset.mem_range, `Nat.mem_Ico, `Nat.mem_Icc, `Nat.mem_Ioc, `Nat.mem_Ioo, `Int.mem_Ico,
      `Int.mem_Icc, `Int.mem_Ioc, `Int.mem_Ioo, `Nat.mem_divisors, `Nat.mem_properDivisors,
      `Finset.mem_filter, `Finset.mem_insert, `Finset.mem_singleton, `Finset.subset_iff])

/-- The body of a definition of the context that does not call itself. -/
def unfoldPlain (e : Expr) : RuleM Expr := do
  let .const name levels := e.getAppFn | failure
  guard ((← getEnv).getModuleIdxFor? name).isNone
  let some info@(.defnInfo _) := (← getEnv).find? name | failure
  guard !((← isRecursiveDefinition name) || (← isMatcher name) || (← isInstance name) ||
    isAuxRecursor (← getEnv) name)
  let body := (info.instantiateValueLevelParams! levels).beta e.getAppArgs
  guard !(body.isLambda || body.isProj)
  return body

/-- Solves `p ↔ ?`. -/
partial def restate (meanings : Array Rule) : Solver := fun goal =>
  backward meanings (restate meanings) goal <|> do
    return ⟨← unfoldPlain goal.appArg!, .app (mkConst ``Iff.refl) goal.appArg!⟩

/-- A witness of an existential fact stands in the result as `Classical.choose`. -/
partial def plainFacts (meanings : Array Rule) (fact : Fact) (keep : Expr → Bool := fun _ => false) :
    MetaM (Array Fact) := do
  let statement := fact.statement.cleanupAnnotations.headBeta
  if keep statement then return #[{ fact with statement }]
  if statement.isAppOfArity ``And 2 then
    return ← (conjuncts { fact with statement }).flatMapM (plainFacts meanings · keep)
  if let some plainer ← (restate meanings (.app (mkConst ``Iff) statement)).run then
    return ← plainFacts meanings (keep := keep)
      ⟨plainer.output, mkApp4 (mkConst ``Iff.mp) statement plainer.output plainer.proof fact.proof⟩
  let .app (.app (.const ``Exists levels) type) predicate := statement | return #[{ fact with statement }]
  let chosen (name : Name) := mkApp3 (mkConst name levels) type predicate fact.proof
  plainFacts meanings ⟨predicate.beta #[chosen ``Classical.choose], chosen ``Classical.choose_spec⟩ keep

/--
Proves `goal` by contradiction. `refute` gets the plain facts of its negation, as hypotheses about
variables, and returns a proof of `False`.
-/
partial def byContradiction (goal : Expr) (refute : Array Fact → AttemptM Expr) : AttemptM Expr :=
  withLocalDeclD `exception (mkNot goal) fun assumed => do
    let facts ← plainFacts (← meaningRules) ⟨mkNot goal, assumed⟩
    let rec generalize (statement : Expr) : MetaM (Expr × Array Expr) := do
      let some witness := statement.find? fun e => e.isAppOfArity ``Classical.choose 3 && !e.hasLooseBVars
        | return (statement, #[])
      withLocalDeclD (← mkFreshUserName `x) (witness.getArg! 0) fun x => do
        let (body, later) ← generalize (statement.replace fun e => if e == witness then x else none)
        return (← mkForallFVars #[x] body, #[witness] ++ later.map (·.replaceFVar x witness))
    let (statement, witnesses) ←
      generalize (facts.foldr (.forallE `h ·.statement · .default) (mkConst ``False))
    let proof ← withLCtx {} {} <| forallTelescope statement fun locals _ => do
      let facts ← (locals.extract witnesses.size).mapM fun h => return ⟨← inferType h, h⟩
      mkLambdaFVars locals (← refute facts)
    return mkApp2 (mkConst ``Classical.byContradiction) goal <|
      ← mkLambdaFVars #[assumed] (mkAppN proof (witnesses ++ facts.map (·.proof)))

def hasQuantifier (e : Expr) : Bool :=
  (e.find? fun part => part.isAppOf ``Exists || part.isAppOf (preludeName `ExistsUnique) ||
    part.isForall && !part.isArrow).isSome

end ReiChecker.Strategy.Numbers
