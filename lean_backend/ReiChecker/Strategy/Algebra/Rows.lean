import ReiChecker.Strategy.Algebra.Normalize

/-! Sums along a row of Pascal's triangle, which no induction on the last term reaches. -/

namespace ReiChecker.Strategy.Algebra
open Lean Meta

private def isBinomialAt (k e : Expr) : Bool :=
  e.isAppOfArity (preludeName `Nat.choose) 2 && k.occurs e.appArg! && !k.occurs e.appFn!

/-- The known sums that `term`, at the index `k` up to `last`, might be an instance of. -/
private def knownSums (term k last : Expr) : MetaM (Array Expr) := do
  let type ← typeOf term
  let rows := (subterms #[term] (isBinomialAt k)).map (·.appFn!.appArg!)
  let powers := (subterms #[term] (symbolicPower? · |>.isSome)).filterMap symbolicPower?
  let base (rising : Bool) : MetaM Expr :=
    (powers.find? fun (_, _, n) => k.occurs n && (n == k) == rising).elim (mkNumeral type 1)
      (pure ·.2.1)
  let binomial := if isNatural type then `nat_binomial else `binomial
  let mut sums := #[← instance? (sequenceLemma binomial) #[← base true, ← base false, last]]
  if isNatural type && powers.isEmpty && !rows.isEmpty then
    for name in [`row_sum_mul, `row_sum_mul_sq, `row_sum_squares] do
      sums := sums.push (← instance? (sequenceLemma name) #[last])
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
      let candidates ← withLocalDeclD `k Nat.mkType fun k => knownSums (term.beta #[k]) k last
      for known in candidates do
        let some other := (← typeOf known).find? isBigOperator | continue
        let congruence ← mkAppM (sequenceLemma `sum_range_congr)
          #[term, other.appArg!, mkNatAdd last (mkNatLit 1)]
        let sameTerms ← Core.betaReduce (← typeOf congruence).bindingDomain!
        let some same ← optional (proveWith sameTerms prove) | continue
        facts := facts ++ #[known, .app congruence same, ← mkAppM (sequenceLemma `sum_Icc_one) #[term, last]]
        break
    return facts

end ReiChecker.Strategy.Algebra
