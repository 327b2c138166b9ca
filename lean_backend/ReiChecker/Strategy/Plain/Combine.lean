import ReiChecker.Strategy.Nonlinear.Simplex
import ReiChecker.Strategy.Plain.Read

/-! A contradiction that is a weighted sum of facts. Each monomial counts as a variable. -/

namespace ReiChecker.Strategy.Plain
open Lean Nonlinear
open Algebra hiding Fact

private def withOpposites (facts : Array Fact) : Array Fact :=
  facts ++ (facts.filter (·.sign == .zero)).map (Fact.any (-1) * ·)

private def weightedSum (facts : Array Fact) : PlainM Expr := do
  let columns := facts.push (.positive 1)
  let allowance := ⟨(← IO.getNumHeartbeats) + 500000, (← readThe Core.Context).cancelTk?⟩
  let some weights ← (Simplex.cancel (columns.map (·.poly)) (columns.map (·.sign == .pos)) allowance).run
    | failure
  let common := weights.foldl (·.lcm ·.2.den) 1
  let first :: rest := weights.toList.filterMap fun (index, weight) =>
    facts[index]?.map (Fact.positive (weight * (common : Nat)).num.natAbs * ·) | failure
  let some proof := (rest.foldl (· + ·) first).absurdity? | failure
  return proof

/-- Uses up each equation that has a term with coefficient 1 or -1, to take that term out of the rest. -/
private partial def substituted (facts : Array Fact) : Array Fact := Id.run do
  for equation in facts, index in 0...* do
    unless equation.sign == .zero do continue
    let some (monomial, unit) := equation.poly.terms.find? fun (m, c) => m != 0 && c.abs == 1 | continue
    return substituted <| (facts.eraseIdx! index).map fun fact =>
      (fact.poly.terms.lookup monomial).elim fact fun c => fact + .any (.term (-c * unit)) * equation
  return facts

/-- `0 ≤ 4 * x - 6` gives `0 ≤ x - 2`. -/
private def rounded (integral : Expr) (fact : Fact) : Fact := Id.run do
  let constant := fact.poly.constantTerm
  let divisor := (fact.poly - .term constant).content
  let remainder := constant.num % divisor.num
  if remainder == 0 then return fact
  -- The lemma wants an inequality.
  let fact := if fact.sign == .zero then fact + (Fact.any 0).square else fact
  let poly := (fact.poly - .term remainder).scale divisor⁻¹
  let numeral (k : Int) := node `num #[intLiteral k]
  let whole := node `add #[node `mul #[numeral divisor.num, poly.reflect], numeral remainder]
  let proof := mkAppN (mirrorLemma `round) #[scene, integral, fact.term, poly.reflect,
    mkRawNatLit divisor.num.toNat, mkRawNatLit remainder.toNat, fact.proof, reflBoolTrue,
    vanishes (node `sub #[fact.term, whole])]
  return ⟨.nonneg, poly, poly.reflect, proof⟩

/-- A proof of `False`. -/
def combine (facts : Array Fact) : PlainM Expr := weightedSum (withOpposites facts) <|> do
  let some integral := (← read).integral?.map (·.at #[values]) | failure
  weightedSum ((withOpposites (substituted facts)).map (rounded integral))

end ReiChecker.Strategy.Plain
