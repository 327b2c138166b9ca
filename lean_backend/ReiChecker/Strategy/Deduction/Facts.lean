import ReiChecker.Strategy.Deduction.Casts
import ReiChecker.Strategy.Deduction.Expand

/-! What is known of the terms that linear and polynomial arithmetic take for unknowns. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

private abbrev FactsM := StateRefT (Array Expr) MetaM

private def note (lemma : Name) (arguments : Array Expr) : FactsM Unit := do
  if let some fact ← instance? lemma arguments then modify (·.push fact)

/-- Facts about two terms grow with the square of their number. -/
private def pairsOf {α} (items : Array α) : Array (α × α) :=
  if items.size > 4 then #[] else
    items.zipIdx.flatMap fun (a, i) => (items.eraseIdxIfInBounds i).map (a, ·)

/-- `6 ^ n = 2 ^ n * 3 ^ n`, where another base shares a factor. -/
private def sharedFactors (type exponent : Expr) (bases : Array Int) : FactsM Unit := do
  let mut (pending, seen) := (bases.toList, bases)
  for _ in [0:8] do
    let base :: rest := pending | return
    pending := rest
    let shared := (seen.map base.gcd).find? fun g => 1 < g && g < base.natAbs
    let some (factor : Int) := if base < -1 then some (-1) else shared.map Int.ofNat | continue
    let (a, b, c) := (← numeral type base, ← numeral type factor, ← numeral type (base / factor : Int))
    note (algebraLemma `pow_of_product) #[a, b, c, exponent]
    for part in [factor, base / factor] do
      unless seen.contains part do (pending, seen) := (part :: pending, seen.push part)

private def powerFacts (statements : Array Expr) : FactsM Unit := do
  let powers := (subterms statements fun e => e.hasFVar && (symbolicPower? e).isSome).filterMap
    symbolicPower?
  for (type, a, n) in powers do
    if a.nat? == some 0 then note (algebraLemma `zero_pow) #[a, n, ← mkEqRefl a]
    else if isNatural type then
      if let some (k + 1) := a.nat? then
        let bound ← mkAppM ``LE.le #[mkNatAdd (mkNatLit 1) (mkNatMul (mkNatLit k) n), ← mkPower a n]
        if let some fact ← instance? (algebraLemma `nat_bernoulli) #[mkNatLit k, n] then
          modify (·.push (mkExpectedPropHint fact bound))
      else note (algebraLemma `nat_pow_pos) #[a, n]
    else if a.int? == some (-1) then note (algebraLemma `sign_pow) #[a, n, ← mkEqRefl a]
    else
      note (algebraLemma `pow_sign) #[a, n]
      if isField type && a.hasFVar then note (algebraLemma `pow_ne_zero) #[a, n]
  for ((type, a, m), (_, b, n)) in pairsOf (powers.filter (isNatural ·.1)) do
    if a == b then note (algebraLemma `nat_pow_of_exponent) #[a, m, n]
    else if m == n && isNatural type then note (algebraLemma `nat_pow_le_of_base) #[a, b, n]
  for (type, n) in (powers.map fun (type, _, n) => (type, n)).toList.eraseDups do
    sharedFactors type n (powers.filterMap fun (t, a, m) => if t == type && m == n then a.int? else none)

private def sequenceFacts (statements : Array Expr) : FactsM Unit := do
  let calls (name : PreludeName) (arity : Nat) :=
    subterms statements fun e => e.hasFVar && e.isAppOfArity name.name arity
  let divisors := (subterms statements (·.isAppOfArity ``Dvd.dvd 4)).map (·.appFn!.appArg!)
  let factorials := (calls `Nat.factorial 1).map (·.appArg!)
  for n in factorials do
    note (sequenceLemma `factorial_pos) #[n]
    for d in divisors do note (sequenceLemma `dvd_factorial) #[d, n]
  for (m, n) in pairsOf factorials do note (sequenceLemma `factorial_mono) #[m, n]
  let indices := (calls `Nat.fib 1).map (·.appArg!)
  for n in indices do note (sequenceLemma `fib_pos) #[n]
  for (m, n) in pairsOf indices do
    note (sequenceLemma `fib_mono) #[m, n]
    if !divisors.isEmpty then note (sequenceLemma `fib_dvd) #[m, n]
  for gcd in subterms statements (·.isAppOfArity ``Nat.gcd 2) do
    if let #[m, n] := gcd.getAppArgs.filterMap (·.app1? (preludeName `Nat.fib)) then
      note (sequenceLemma `fib_gcd) #[m, n]
      for k in [m, n] do note (sequenceLemma `fib_coprime_succ) #[k]
  let binomials := (calls `Nat.choose 2).map fun e => (e.appFn!.appArg!, e.appArg!)
  for (n, k) in binomials do
    note (sequenceLemma `choose_bounds) #[n, k]
    if !factorials.isEmpty then note (sequenceLemma `choose_factorials) #[n, k]
    if let some small := k.nat?.filter (· ≤ 6) then
      for j in [0:small] do note (sequenceLemma `choose_succ_right) #[n, mkNatLit j]
    else if binomials.size > 1 then note (sequenceLemma `choose_succ_right) #[n, k]
  for ((n, j), (m, k)) in pairsOf binomials do
    if n == m && j.lt k then note (sequenceLemma `choose_symm) #[j, n, k]

private def operationFacts (statements : Array Expr) : FactsM Unit := do
  let isDivision (e : Expr) := (operation e matches .quotient .. | .remainder ..) && e.appArg!.hasFVar
  for e in subterms statements isDivision do
    note (algebraLemma (if isNatural (e.getArg! 0) then `nat_division else `int_division)) #[e.appFn!.appArg!, e.appArg!]
  for e in subterms statements (applies .sqrt) do
    note (preludeName `Real.sqrt_cases) #[e.appArg!]
  for e in subterms statements fun e => e.hasFVar && operation e matches .pow _ _ (some 2) do
    unless isNatural (e.getArg! 0) do note (algebraLemma `square_nonneg) #[e.appFn!.appArg!]

def atomFacts (goal : MVarId) : MetaM (Array Expr) := goal.withContext do
  let statements ← statementsOf goal
  let gather := do powerFacts statements; sequenceFacts statements; operationFacts statements
  return (← gather.run #[]).2

end ReiChecker.Strategy.Deduction
