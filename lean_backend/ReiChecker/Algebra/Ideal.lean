import ReiChecker.Algebra.Fuel
import ReiChecker.Algebra.Poly

/-! Gröbner bases, to find what follows from equations with integer coefficients. Lean's ring solver then proves it. -/

namespace ReiChecker.Algebra
open FuelM (spend)

/-- A polynomial, and a second one that takes part in each linear combination of the first. -/
structure Tracked where
  value : Poly
  trace : Poly := 0
  top : Monomial := value.leading.1
  lead : Rat := value.leading.2
  deriving Inhabited

/-- The combination of `m * p` and `q` without the term that `p` has as `c` times `n`. -/
private def cancel (p : Tracked) (m n : Monomial) (c : Rat) (q : Tracked) : FuelM Tracked := do
  spend ((p.value.size + q.value.size) * (1 + (c.num.natAbs.log2 + q.lead.num.natAbs.log2) / 32))
  guard (m.degree + n.degree < 127)
  let combine (x y : Poly) := x.scale q.lead m + y.scale (-c) (m + n - q.top)
  let (value, trace) := (combine p.value q.value, combine p.trace q.trace)
  let common := (Poly.mk (value.terms ++ trace.terms)).content⁻¹
  return { value := value.scale common, trace := trace.scale common }

/-- A multiple of `p`, less multiples of the basis, with no term that the basis can lower. -/
partial def reduce (basis : Array Tracked) (p : Tracked) : FuelM Tracked := do
  let some (m, c, q) := p.value.graded.findSome? fun (m, c) => (basis.find? (·.top.divides m)).map (m, c, ·)
    | return p
  reduce basis (← cancel p 0 m c q)

def groebnerBasis (generators : Array Tracked) : FuelM (Array Tracked) := do
  let mut basis : Array Tracked := #[]
  let mut pending := generators
  repeat
    spend (pending.size + 1)
    let some lowest := (pending.map (·.top.degree)).min? | break
    let index := pending.findIdx (·.top.degree == lowest)
    let p ← reduce basis pending[index]!
    pending := pending.eraseIdxIfInBounds index
    if p.value.isZero then continue
    let (outdated, kept) := basis.partition (p.top.divides ·.top)
    pending := pending ++ outdated
    for q in kept do
      let common := p.top.lcm q.top
      if common != p.top + q.top then pending := pending.push (← cancel p (common - p.top) p.top p.lead q)
    basis := kept.push p
  return basis

/--
Where each member of the basis has for its trace the multiple of some `d` that it equals: the
quotient of `p` by `d`, if it has whole coefficients.
-/
def exactQuotient (basis : Array Tracked) (p : Poly) : Option Poly := do
  let mut (rest, quotient) := (p, (0 : Poly))
  for _ in [0:2000] do
    if rest.isZero then return quotient
    let (top, lead) := rest.leading
    let q ← basis.find? fun q => q.top.divides top && (lead / q.lead).isInt
    let (c, m) := (lead / q.lead, top - q.top)
    (rest, quotient) := (rest - q.value.scale c m, quotient + q.trace.scale c m)
  none

private def highestDegree : Nat := 8

/-- The polynomial of least degree in `x` alone that the basis makes zero. -/
def eliminant (basis : Array Tracked) (x : Nat) : FuelM Poly := do
  let mut rows : Array Tracked := #[]
  let mut power : Tracked := { value := 1, trace := 1 }
  for _ in [0:highestDegree + 1] do
    power ← reduce basis power
    let mut row := power
    while !row.value.isZero do
      let some other := rows.find? (·.top == row.top) | break
      row ← cancel row 0 row.top row.lead other
    if row.value.isZero then return row.trace
    rows := rows.push row
    power := { value := power.value * .var x, trace := power.trace * .var x }
  failure

end ReiChecker.Algebra
