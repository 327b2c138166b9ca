import ReiChecker.Strategy.Deduction.Normalize

/-! Sums along a row of Pascal's triangle, which no induction on the last term reaches. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

private def isBinomialAt (k e : Expr) : Bool :=
  e.isAppOfArity (preludeName `Nat.choose) 2 && k.occurs e.appArg! && !k.occurs e.appFn!

/--
The sum of `term`, if that is a binomial coefficient times a polynomial in `k`. Taking multiples of
`k * f k + (k - n) * f (k + 1)` from the polynomial leaves a constant, and those cancel along the row.
-/
private def weightedRow (term k last : Expr) : MetaM (Option Expr) := observing? do
  let #[binomial] := subterms #[term] (isBinomialAt k) | failure
  guard (isSmallPolynomial term && isSmallPolynomial last)
  let atoms := atomsOf last (atomsOf term #[k, binomial])
  let (x, n, weight) := (Poly.var 0, polyOf atoms last, (polyOf atoms term).coefficient 1 1)
  let (f, rest) := (weight.degreeIn 0).foldRev (init := ((0 : Poly), weight)) fun j _ (f, rest) =>
    let c := (rest.coefficient 0 (j + 1)).scale (1 / 2)
    (f + c * x ^ j, rest - c * (x ^ (j + 1) + (x - n) * (x + 1) ^ j))
  guard !f.isZero
  let d := f.denominator.lcm rest.denominator
  let f ← withLocalDeclD `z intType fun z => do
    mkLambdaFVars #[z] (← termOf intType ((atoms.map castToInt).set! 0 z) (f.scale d))
  let natural (p : Poly) := termOf natType atoms (p.scale d).positivePart
  return cite `Sequence.weighted_row #[last, f, ← mkLambdaFVars #[k] (← termOf natType atoms weight),
    mkNatLit d, ← natural rest, ← natural (-rest)]

/-- The known sums that `term`, at the index `k` up to `last`, might be an instance of. -/
private def knownSums (term k last : Expr) : MetaM (Array Expr) := do
  let type ← typeOf term
  let rows := (subterms #[term] (isBinomialAt k)).map (·.appFn!.appArg!)
  let powers := (subterms #[term] (symbolicPower? · |>.isSome)).filterMap symbolicPower?
  let base (rising : Bool) : MetaM Expr :=
    (powers.find? fun (_, _, n) => k.occurs n && (n == k) == rising).elim (mkNumeral type 1)
      (pure ·.2.1)
  let binomial := sequenceLemma (if isNatural type then `nat_binomial else `binomial)
  let mut sums := #[← instance? binomial #[← base true, ← base false, last]]
  if isNatural type && powers.isEmpty && !rows.isEmpty then
    sums := sums.push (← weightedRow term k last)
    sums := sums.push (← instance? (sequenceLemma `vandermonde) #[rows[0]!, rows.back!, last])
  return if rows.isEmpty then #[] else sums.reduceOption

/-- Facts that give the value of each such sum. `prove` compares the terms. -/
def rowFacts (goal : MVarId) (prove : MVarId → AttemptM Unit) : AttemptM (Array Expr) :=
  goal.withContext do
    let mut facts := #[]
    for sum in subterms (← statementsOf goal) isBigOperator do
      let (set, term) := (sum.appFn!.appArg!, sum.appArg!)
      unless isNatural (sum.getArg! 0) do continue
      let (t, offset) := splitOffset set.appArg!
      let last := if set.isAppOf (preludeName `Finset.Icc) then set.appArg! else addOffset t (offset - 1)
      let candidates ← withLocalDeclD `k natType fun k => knownSums (term.beta #[k]) k last
      for known in candidates do
        let known ← discharged known prove
        let some other := (← Core.betaReduce (← typeOf known)).find? isBigOperator | continue
        let congruence ← mkAppM (sequenceLemma `sum_range_congr)
          #[term, other.appArg!, mkNatAdd last (mkNatLit 1)]
        let sameTerms ← Core.betaReduce (← typeOf congruence).bindingDomain!
        let some same ← optional (proveWith sameTerms prove) | continue
        facts := facts ++ #[known, .app congruence same, ← mkAppM (sequenceLemma `sum_Icc_one) #[term, last]]
        break
    return facts

end ReiChecker.Strategy.Deduction
