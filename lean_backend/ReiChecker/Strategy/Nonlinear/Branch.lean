import ReiChecker.Algebra.Surd
import ReiChecker.Strategy.Nonlinear.Fact
import ReiChecker.Strategy.Nonlinear.Work

/-!
The facts of one case, kept small: variables that an equation determines are eliminated, and factors
of known sign are cancelled. A denominator is cleared by eliminating the variable for its inverse.
-/

namespace ReiChecker.Strategy.Nonlinear
open Lean Algebra

/-- An equation that is linear in `unknown`, with a coefficient that is a multiple of `lead`. -/
structure Solution where
  unknown : Nat
  equation : Fact
  /-- Positive, or at least not 0. -/
  lead : Fact

namespace Solution

/-- Multiplies by the leading coefficient and subtracts a multiple of the equation, power by power. -/
partial def eliminate (solution : Solution) (fact : Fact) : WorkM Fact := do
  let { unknown := v, equation, lead } := solution
  if fact.poly.degreeIn v == 0 then return fact
  let coefficient := equation.poly.coefficient v 1
  let some unit := coefficient.divide? lead.poly >>= (·.constant?) | failure
  let step := Fact.positive unit.num.natAbs * lead
  let mut scaled := fact
  let mut multiplier : Poly := 0
  let mut rest := fact.poly
  for k in (List.range (fact.poly.degreeIn v)).reverse do
    tick
    let top := rest.coefficient v (k + 1)
    let mut quotient := (top.divide? coefficient).filter (·.terms.all (·.2.isInt))
    if quotient.isNone then
      let factor := if step.sign == .pos || !fact.sign.isInequality then step else step.square
      (scaled, multiplier, rest) := (factor * scaled, multiplier * factor.poly, rest * factor.poly)
      quotient := (top * factor.poly).divide? coefficient
    let shifted := (quotient.getD 0).scale (-1) (.power v k)
    (multiplier, rest) := (multiplier + shifted, rest + shifted * equation.poly)
    guard (rest.degree ≤ Poly.mostDegree)
  return (scaled + .any multiplier * equation).restate

def extend (solution : Solution) (point : Array Surd) : Option (Array Surd) := do
  let value (k : Nat) := (solution.equation.poly.coefficient solution.unknown k).eval (point[·]!)
  return point.set! solution.unknown (-value 0 * (← (value 1).inverse?))

end Solution

structure Branch where
  /-- No polynomial is constant, or has a variable that is solved for. -/
  facts : Array Fact := #[]
  solved : Array Solution := #[]
  /-- The variables that range over integers. -/
  integral : Nat → Bool

/-- Throws a proof of `False`. -/
abbrev AssumeM := ExceptT Expr WorkM

namespace Branch

/-- What `fact` can be divided by on account of `known`, and the quotient. -/
private def quotient? (fact known : Fact) : Option (Fact × Poly) := do
  guard (known.sign.isStrict && fact.poly.constant?.isNone)
  let quotient ← fact.poly.divide? known.poly
  if known.sign == .pos || !fact.sign.isInequality then return (known, quotient)
  return (known.square, ← quotient.divide? known.poly)

partial def cancel (branch : Branch) (fact : Fact) : Fact :=
  match branch.facts.findSome? (quotient? fact) with
  | some (divisor, quotient) => branch.cancel (fact.divide divisor quotient)
  | none => fact

/-- Whether `poly` is a product of polynomials that are known not to be 0. -/
partial def excludesZero (branch : Branch) (poly : Poly) : Bool :=
  poly.constant?.any (· != 0) || !poly.isZero && branch.facts.any fun known =>
    known.sign.isStrict && (poly.divide? known.poly).any branch.excludesZero

/-- An integer is solved for last, and then rather with a unit coefficient: it stays an integer. -/
private def solution? (branch : Branch) (equation : Fact) : Option Solution := do
  guard (equation.sign == .zero)
  let linear := equation.poly.variables.reverse.filterMap fun v => do
    guard (equation.poly.degreeIn v == 1)
    return (v, ← (equation.poly.coefficient v 1).constant?)
  let (v, _) ← linear.find? (!branch.integral ·.1) <|> linear.find? (·.2.abs == 1) <|> linear.head?
  return ⟨v, equation, .positive 1⟩

mutual

partial def assume (branch : Branch) (fact : Fact) : AssumeM Branch := do
  tick
  let fact ← branch.solved.foldlM (fun fact solution => solution.eliminate fact) fact
  let fact := branch.cancel (if fact.poly.content == 1 then fact else fact.restate)
  if let some proof := fact.absurdity? then throw proof
  if fact.poly.constant?.isSome then return branch
  let opposite := -fact.poly
  for known in branch.facts, i in 0...branch.facts.size do
    unless known.poly == fact.poly || known.poly == opposite do continue
    let others := { branch with facts := branch.facts.eraseIdx! i }
    match known.sign, fact.sign with
    | .nonneg, .nonzero => return ← others.assume (known.sharpen fact)
    | .nonzero, .nonneg => return ← others.assume (fact.sharpen known)
    | .nonzero, .pos => return ← others.assume fact
    | .zero, .zero | .zero, .nonneg => return branch
    | .nonneg, .nonneg => if known.poly == fact.poly then return branch
    | _, _ => pure ()
  if let some solution := branch.solution? fact then return ← branch.solve solution
  let (divisible, kept) := branch.facts.partition (quotient? · fact |>.isSome)
  divisible.foldlM assume { branch with facts := kept.push fact }

partial def solve (branch : Branch) (solution : Solution) : AssumeM Branch :=
  let (affected, kept) := branch.facts.partition (·.poly.degreeIn solution.unknown > 0)
  affected.foldlM assume { branch with facts := kept, solved := branch.solved.push solution }

end

end Branch
end ReiChecker.Strategy.Nonlinear
