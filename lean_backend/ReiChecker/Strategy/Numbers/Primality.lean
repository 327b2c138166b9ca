import ReiChecker.Algebra.Factor
import ReiChecker.Strategy.Detail.Value
import ReiChecker.Strategy.Numbers.Rules

/-! Proofs that a numeral is prime, or that it is not. -/

namespace ReiChecker.Strategy.Numbers
open Lean Algebra

/-- Below this, the kernel's own sieve is as quick as a certificate. -/
def sieveLimit : Nat := 2 ^ 16

/-- Larger numbers are only tried for small factors. -/
private def mostBits : Nat := 12000

private def primeWork : Nat := 3000000

/-- A factor is only for the detail: a Fermat witness almost always does without. -/
private def compositeWork : Nat := 450000

private def numerals (values : Array Nat) : Array Expr := values.map mkRawNatLit

/-- Pocklington's criterion, on prime powers of `n - 1` whose product passes the cube root. -/
private partial def certify (n : Nat) : OptionT FactorM Expr := do
  if n < sieveLimit then return cite `prime_of_sieve #[mkRawNatLit n, evaluates]
  let power (q : Nat) := q ^ multiplicity q (n - 1)
  let enough (step : Nat) := n ≤ step ^ 3
  let primes ← primeFactors (n - 1) fun found => enough (found.foldl (· * power ·) 1)
  guard (enough (primes.foldl (· * power ·) 1))
  let mut (step, known) := (1, cite `FactorsInStep.one #[mkRawNatLit n])
  for q in primes.qsort (· < ·) do
    if enough step then break
    let some witness := smallPrimes.find? (powMod · ((n - 1) / q) n != 1) | failure
    known := cite `FactorsInStep.extend <|
      numerals #[n, step, q, multiplicity q (n - 1), witness] ++ #[known, ← certify q, evaluates]
    step := step * power q
  let (sum, product) := ((n - 1) / step % step, (n - 1) / step / step)
  return cite `FactorsInStep.prime (numerals #[n, step, (sum * sum - 4 * product).sqrt] ++ #[known, evaluates])

structure Primality where
  prime : Bool
  proof : Expr
  detail : Option String := none

/-- With `explains`, a factor is preferred to a Fermat witness. -/
def primality (n : Nat) (explains : Bool) : Option Primality := do
  if n < 2 then return { prime := false, proof := cite `composite_of_small #[mkRawNatLit n, evaluates] }
  let byFactor (d : Nat) : Primality := {
    prime := false
    proof := cite `composite_of_factor (numerals #[n, d] |>.push evaluates)
    detail := s!"{Explain.showInt n} = {Explain.showInt (min d (n / d))} * {Explain.showInt (max d (n / d))}" }
  if let some d := smallPrimes.find? (fun p => n % p == 0 && p < n) then return byFactor d
  guard (n.log2 < mostBits)
  if probablyPrime n then return { prime := true, proof := ← ((certify n).run.run' primeWork).run }
  if let some d := ((findFactor n).run' (if explains then compositeWork else 0)).run then return byFactor d
  match (smallPrimes.take 4).find? fun a => powMod a n n != a with
  | some a => return {
      prime := false
      proof := cite `composite_of_fermat (numerals #[n, a] |>.push evaluates)
      detail := s!"{Explain.showInt n} fails Fermat's test to base {a}" }
  | none => byFactor <$> (splitByUnity <|> ((findFactor n).run' primeWork).run)
where
  /-- A number that passes Fermat's test but not Miller's has a square root of 1 that splits it. -/
  splitByUnity : Option Nat := (smallPrimes.take 30).findSome? fun a =>
    (List.range' 1 (min 8 (multiplicity 2 (n - 1)))).findSome? fun halvings =>
      some (n.gcd (powMod a ((n - 1) >>> halvings) n + n - 1)) |>.filter fun d => 1 < d && d < n

end ReiChecker.Strategy.Numbers
