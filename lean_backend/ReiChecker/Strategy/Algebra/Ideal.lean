import ReiChecker.Strategy.Algebra.Polynomial

/-! Gröbner bases, to find what follows from equations. Lean's ring solver then proves it. -/

namespace ReiChecker.Strategy.Algebra

/-- A polynomial, and a second one that takes part in each linear combination of the first. -/
structure Tracked where
  value : Poly
  trace : Poly := .num 0
  deriving Inhabited

/-- The state is the fuel, in terms handled. -/
abbrev IdealM := StateT Nat Option

private def spend (amount : Nat) : IdealM Unit := do
  guard (amount ≤ (← get))
  modify (· - amount)

private def combination (a : Int) (m : Mon) (p : Tracked) (b : Int) (n : Mon) (q : Tracked) :
    IdealM Tracked := do
  spend ((p.value.length + q.value.length + 2) * (1 + (a.natAbs.log2 + b.natAbs.log2) / 32))
  let value := (p.value.mulMon a m).combine (q.value.mulMon b n)
  let trace := (p.trace.mulMon a m).combine (q.trace.mulMon b n)
  let common := (termsOf value ++ termsOf trace).foldl (Nat.gcd · ·.1.natAbs) 0
  return if common ≤ 1 then ⟨value, trace⟩ else ⟨value.divConst common, trace.divConst common⟩

/-- A multiple of `p`, less multiples of the basis, with no term that the basis can lower. -/
partial def reduce (basis : Array Tracked) (p : Tracked) : IdealM Tracked := do
  let step := (termsOf p.value).findSome? fun (k, m) =>
    (basis.find? (·.value.lm.divides m)).map (k, m, ·)
  let some (k, m, q) := step | return p
  reduce basis (← combination q.value.lc .unit p (-k) (m.div q.value.lm) q)

def groebnerBasis (generators : Array Tracked) : IdealM (Array Tracked) := do
  let mut basis : Array Tracked := #[]
  let mut pending := generators
  repeat
    spend (pending.size + 1)
    let some lowest := (pending.map (·.value.degree)).min? | break
    let index := pending.findIdx (·.value.degree == lowest)
    let p ← reduce basis pending[index]!
    pending := pending.eraseIdxIfInBounds index
    if p.value.isZero then continue
    let (outdated, kept) := basis.partition (p.value.lm.divides ·.value.lm)
    pending := pending ++ outdated
    for q in kept.filter (·.value.lm.sharesVar p.value.lm) do
      let m := p.value.lm.lcm q.value.lm
      pending := pending.push
        (← combination q.value.lc (m.div p.value.lm) p (-p.value.lc) (m.div q.value.lm) q)
    basis := kept.push p
  return basis

/--
Where each member of the basis has for its trace the multiple of some `d` that it equals: the
quotient of `p` by `d`, if it has whole coefficients.
-/
def exactQuotient (basis : Array Tracked) (p : Poly) : Option Poly := do
  let mut (rest, quotient) := (p, (.num 0 : Poly))
  for _ in [0:2000] do
    if rest.isZero then return quotient
    let q ← basis.find? fun q => q.value.lm.divides rest.lm && rest.lc % q.value.lc == 0
    let (k, m) := (rest.lc / q.value.lc, rest.lm.div q.value.lm)
    (rest, quotient) := (rest.combine (q.value.mulMon (-k) m), quotient.combine (q.trace.mulMon k m))
  none

private def highestDegree : Nat := 8

/-- The polynomial of least degree in `x` alone that the basis makes zero. -/
def eliminant (basis : Array Tracked) (x : Nat) : IdealM Poly := do
  let mut rows : Array Tracked := #[]
  let mut power : Tracked := ⟨.num 1, .num 1⟩
  for _ in [0:highestDegree + 1] do
    power ← reduce basis power
    let mut row := power
    repeat
      let some other := rows.find? (·.value.lm == row.value.lm) | break
      if row.value.isZero then break
      row ← combination other.value.lc .unit row (-row.value.lc) .unit other
    if row.value.isZero then return row.trace
    rows := rows.push row
    power := ⟨power.value.mulMon 1 (.ofVar x), power.trace.mulMon 1 (.ofVar x)⟩
  failure

private def divisorsOf (n : Nat) : List Nat :=
  let small := (List.range' 1 (min n.sqrt 3000)).filter (n % · == 0)
  (small ++ small.map (n / ·)).eraseDups

/-- The linear factors of a polynomial in the variable `x`, each as often as it divides, and the rest. -/
def linearFactors (p : Poly) (x : Nat) : List Poly × Poly := Id.run do
  let terms := termsOf p
  let (some (leading, top), some (lowest, _)) := (terms.head?, terms.getLast?) | return ([], p)
  let numerators := (divisorsOf lowest.natAbs).take 400 |>.flatMap fun (n : Nat) => [(n : Int), -n]
  let mut (factors, rest) := ([], p)
  for a in (divisorsOf leading.natAbs).take 60 do
    for b in 0 :: numerators do
      let value := terms.foldl (init := (0 : Int)) fun sum (k, m) =>
        sum + k * b ^ m.degree * (a : Int) ^ (top.degree - m.degree)
      if value != 0 || b.gcd a != 1 then continue
      let factor : Poly := .add a (.ofVar x) (.num (-b))
      repeat
        let some quotient := exactQuotient #[⟨factor, .num 1⟩] rest | break
        (factors, rest) := (factor :: factors, quotient)
  return (factors, rest)

end ReiChecker.Strategy.Algebra
