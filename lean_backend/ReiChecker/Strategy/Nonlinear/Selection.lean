import ReiChecker.Strategy.Nonlinear.Branch
import ReiChecker.Strategy.Nonlinear.Cone

/-! Which facts of a branch go into a sum that cancels, and the proof that such a sum gives. -/

namespace ReiChecker.Strategy.Nonlinear
open Lean Algebra

structure Selection where
  equations : Array Fact
  inequalities : Array Fact

def Branch.everything (branch : Branch) : Selection :=
  ⟨branch.facts.filter (·.sign == .zero), branch.facts.filter (·.sign.isInequality)⟩

namespace Selection

def polys (selection : Selection) : Array Poly :=
  (selection.equations ++ selection.inequalities).map (·.poly)

def system (selection : Selection) : System :=
  ⟨selection.equations.map (·.poly), selection.inequalities.map (·.poly),
    selection.inequalities.map (·.sign == .pos)⟩

/-- Whether `poly` is plainly a sum of products of `others`, and so adds nothing to them. -/
private def follows (others : Array Poly) (poly : Poly) : WorkM Bool := do
  let nonneg (m : Monomial) := m.powers.all fun (v, k) => k % 2 == 0 || others.contains (.var v)
  if poly.terms.all fun (m, c) => 0 < c && nonneg m then return true
  let linear := others.filter (·.degree == 1)
  if poly.degree > 1 || linear.isEmpty then return false
  let columns := #[-poly, 1] ++ linear
  let weights ← optional (Simplex.cancel columns (columns.mapIdx fun i _ => i == 0))
  return weights.any (·.any (·.1 == 0))

/-- Whether moving `v` far enough one way satisfies every fact that has it. -/
private def isFree (selection : Selection) (v : Nat) : Bool :=
  let slopes := (selection.inequalities.filter (·.poly.degreeIn v > 0)).map fun fact =>
    if fact.poly.degreeIn v == 1 then (fact.poly.coefficient v 1).constant?.getD 0 else 0
  selection.equations.all (·.poly.degreeIn v == 0) && (slopes.all (0 < ·) || slopes.all (· < 0))

/-- Leaves out the inequalities that cannot help: each one multiplies the number of products. -/
def trimmed (selection : Selection) : WorkM Selection := do
  let free := (variablesIn selection.polys).filter selection.isFree
  let mut kept := selection.inequalities.filter (!·.poly.variables.any free.contains)
  for i in (List.range kept.size).reverse do
    let others := kept.eraseIdx! i
    if ← follows (others.map (·.poly)) kept[i]!.poly then kept := others
  return { selection with inequalities := kept }

/-- The whole sum, which is 0. `first` takes the place of the summand at `index`, less its weight. -/
def total (selection : Selection) (sum : Cancellation) (index : Nat) (first : Fact) : Fact :=
  let denominators := sum.summands.map (·.weight.den) ++ sum.multipliers.map (·.content.den)
  let common : Rat := (denominators.foldl Nat.lcm 1 : Nat)
  let weight (summand : Summand) := Fact.positive (summand.weight * common).num.natAbs
  let square (summand : Summand) :=
    if summand.base == 1 then weight summand else weight summand * (Fact.any summand.base).square
  let groups := (sum.summands.eraseIdx! index).toList.splitBy (·.factors == ·.factors)
  let products := groups.map fun group =>
    let squares := group.tail.foldl (· + square ·) (square group.head!)
    group.head!.factors.foldl (· * selection.inequalities[·]!) squares
  let multiples := (sum.multipliers.zip selection.equations).toList.filterMap fun (p, equation) =>
    if p.isZero then none else some (Fact.any (p.scale (-common)) * equation)
  (products ++ multiples).foldl (· + ·) (weight sum.summands[index]! * first)

end Selection
end ReiChecker.Strategy.Nonlinear
