import Lean.Meta.Tactic.Cases
import ReiChecker.Algebra.Ideal
import ReiChecker.Algebra.Roots
import ReiChecker.Strategy.Deduction.Normalize
import ReiChecker.Strategy.Finish

/-! Solves the equations among the hypotheses: linear consequences, roots and exact quotients. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

def idealFuel : Nat := 200000

/-- Restates the equations between naturals over ℤ, where they can be solved. -/
private def overIntegers (goal : MVarId) : AttemptM (Option MVarId) := goal.withContext do
  let natural := (← hypothesesOf goal).filter (·.2.eq?.any (isNatural ·.1))
  if natural.isEmpty then return goal
  let cast ← embedding intType natType
  tidy (← addFacts goal (← natural.mapM (mkCongrArg cast ·.1)))

structure System where
  atoms : Array Expr
  equations : Array Poly

private def sidesOver (type : Expr) (relations : Array (Option (Expr × Expr × Expr))) :=
  relations.reduceOption.filterMap fun (t, a, b) =>
    if t == type && isSmallPolynomial a && isSmallPolynomial b then some (a, b) else none

/-- What cannot be zero gets an inverse, as a further variable. -/
def systemOver (type : Expr) (hypotheses : Array Expr) (terms : Array Expr := #[]) :
    MetaM System := do
  let squares ← (subterms hypotheses (applies .sqrt)).mapM fun root =>
    return some (← typeOf root, ← mkMul root root, root.appArg!)
  let equal := sidesOver type (hypotheses.map (·.eq?) ++ squares)
  let sides := equal.flatMap fun (a, b) => #[a, b]
  let atoms := (sides ++ terms).foldl (fun known e => atomsOf e known) #[]
  let unequal := if !isField type then #[] else
    (sidesOver type (hypotheses.map fun h => h.ne? <|> h.not?.bind (·.eq?))).filter fun (a, b) =>
      atomsOf b (atomsOf a atoms) == atoms
  let nonzero := unequal.map (fun (a, b) => gapOf atoms a b) ++
    sides.map (fractionOf atoms · |>.denominator.whole)
  let inverses := (nonzero.filter (·.degree > 0)).toList.eraseDups.toArray.mapIdx fun i p =>
    p * .var (atoms.size + i) - 1
  return { atoms, equations := equal.map (fun (a, b) => gapOf atoms a b) ++ inverses }

private def vanishes (goal : MVarId) (term : Expr) : AttemptM Expr := goal.withContext do
  let statement ← mkEq term (← mkNumeral (← typeOf term) 0)
  spending "grind" 1500 (proveWith statement byArithmetic)

/-- From `a * (b * c) = 0`, that `a = 0 ∨ b = 0 ∨ c = 0`. -/
private def eachFactor (proof : Expr) : List Expr → MetaM Expr
  | first :: rest@(_ :: _) => do
    let product := (← typeOf proof).appFn!.appArg!
    let cases ← mkAppM (algebraLemma `zero_product) #[first, product.appArg!, proof]
    let further ← withLocalDeclD `h (← typeOf cases).appArg! fun h => do
      mkLambdaFVars #[h] (← eachFactor h rest)
    mkAppM ``Or.imp_right #[further, cases]
  | _ => return proof

private def rootFacts (goal : MVarId) (type : Expr) (atoms : Array Expr) (p : Poly) (x : Nat) :
    AttemptM (Array Expr) := do
  let term (p : Poly) := termOf type atoms p
  let (linear, rest) := linearFactors p x
  let factors ← (linear ++ [rest].filter (·.degree > 0)).mapM (term ·)
  let last :: others := factors.reverse | failure
  let product ← others.foldlM (fun product factor => mkMul factor product) last
  let mut facts := #[← eachFactor (← vanishes goal product) factors]
  -- Completing the square shows when a quadratic has no root.
  if rest.degree == 2 then
    let vertex ← term (2 * rest.coefficient x 2 * .var x + rest.coefficient x 1)
    facts := facts.push (← mkAppM (algebraLemma `square_nonneg) #[vertex])
  return facts

/-- A linear relation between casts, as the same relation between the integers. -/
private def amongIntegers (goal : MVarId) (atoms : Array Expr) (p : Poly) : AttemptM Expr := do
  let integers ← atoms.mapIdxM fun i atom => do
    if p.degreeIn i == 0 then return atom
    guard (operation atom matches .cast .nat _ | .cast .int _)
    castTo intType atom.appArg!
  vanishes goal (← termOf intType integers p)

private def consequences (goal : MVarId) (type : Expr) : AttemptM (Array Expr) := do
  let { atoms, equations } ← systemOver type (← statementsOf goal).pop
  guard (equations.any (·.degree > 1))
  let some basis := (groebnerBasis (equations.map ({ value := · }))).run' idealFuel | failure
  let named (p : Poly) := (List.range equations.size).all fun i => p.degreeIn (atoms.size + i) == 0
  let linear := (basis.map (·.value)).filter fun p => p.degree == 1 && named p
  let mut facts ← linear.filterMapM fun p => do
    optional (vanishes goal (← termOf type atoms p))
  if isField type then
    for p in linear do
      if let some fact ← optional (attempt (amongIntegers goal atoms p)) then facts := facts.push fact
  let eliminants := (Array.range atoms.size).filterMap fun x =>
    ((eliminant basis x).run' idealFuel).map fun p => (p, x, (linearFactors p x).2.degree)
  let ranked := (eliminants.filter (·.1.degree > 1)).insertionSort (·.2.2 < ·.2.2)
  for (p, x, _) in ranked.take 3 do
    facts := facts ++ (← rootFacts goal type atoms p x <|> pure #[])
  return facts

/-- Denies the target, and adds what the equations then come to. `none` if that closes the goal. -/
def solveEquations (goal : MVarId) : AttemptM (Option MVarId) := do
  let some goal ← deny goal | return none
  let some goal ← overIntegers goal | return none
  goal.withContext do
    let types := ((← statementsOf goal).filterMap (·.eq?.map (·.1))).toList.eraseDups
    let facts ← (types.filter fun type => isNumberType type && !isNatural type).mapM fun type =>
      consequences goal type <|> pure #[]
    guard (facts.any (!·.isEmpty))
    addFacts goal facts.toArray.flatten

private def divisibility? (e : Expr) : Option (Expr × Expr × Expr) :=
  match_expr e with
  | Dvd.dvd type _ d a => if isIntegral type then some (type, d, a) else none
  | _ => none

/-- Proves `d ∣ a` by dividing polynomials, modulo the equations and the known multiples. -/
def byQuotient (goal : MVarId) : AttemptM Unit := do
  let some (type, d, _) := divisibility? (← targetOf goal) | failure
  guard d.hasFVar
  let goal ← if isNatural type then
      let [goal] ← runTactic goal (← `(tactic| apply Int.natCast_dvd_natCast.mp)) | failure
      pure goal
    else pure goal
  let [goal] ← goal.casesRec (fun h => return (divisibility? (← typeOf h.toExpr)).isSome) | failure
  let some goal ← overIntegers goal | return
  let some goal ← tidy goal | return
  goal.withContext do
    let some (type, d, a) := divisibility? (← targetOf goal) | failure
    guard (isSmallPolynomial a && isSmallPolynomial d)
    let { atoms, equations } ← systemOver type (← statementsOf goal).pop #[a, d]
    let generators := equations.map ({ value := · }) |>.push { value := polyOf atoms d, trace := 1 }
    let some basis := (groebnerBasis generators).run' idealFuel | failure
    let some quotient := exactQuotient basis (polyOf atoms a) | failure
    let quotient ← termOf type atoms quotient
    let product ← proveWith (← mkEq a (← mkMul d quotient)) byArithmetic
    let property ← withLocalDeclD `q type fun q => do mkLambdaFVars #[q] (← mkEq a (← mkMul d q))
    goal.assign (mkApp4 (mkConst ``Exists.intro [1]) type property quotient product)

end ReiChecker.Strategy.Deduction
