import ReiChecker.Algebra.Modular
import ReiChecker.Strategy.Real.Form

/-!
Inverses and square roots of normal forms. A root becomes an atom only if the earlier roots cannot
express it, so equal radical expressions get the same form.
-/

namespace ReiChecker.Strategy.Real
open Lean Algebra

private def plus (x y : Form) : FormM Form := (·.1) <$> x.add y
private def times (x y : Form) : FormM Form := (·.1) <$> x.mul y
private def minus (x y : Form) : FormM Form := do plus x (← times (.rational (-1)) y)

/-- Multiplies by conjugates until the denominator is rational. Fails on an atom that is no root. -/
private partial def reciprocal : Form → FormM Form
  | .rational q => return .rational q⁻¹
  | .unexpanded _ => failure
  | x@(.adjoin a b level r) => do
    guard (← atomAt level).square?.isSome
    let conjugate := Form.adjoin a (← times (.rational (-1)) b) level r
    times conjugate (← reciprocal (← times x conjugate))

def Form.inv (x : Form) : FormM Result := do
  if let .rational q := x then
    return (.rational q⁻¹, rule `Step.inv_cast #[ratLiteral q, ratLiteral q⁻¹, evaluates])
  let exactly : FormM Result := do
    let z ← reciprocal x
    let (product, h) ← z.mul x
    guard (product == 1)
    return (z, rule `Step.inv #[x.term, z.term, h])
  exactly <|> atom (inverseOf x.term)

private def Form.leading : Form → Form
  | adjoin _ b _ _ => b.leading
  | x => x

/-- `x / y` where that is rational, whatever their atoms. -/
def Form.ratio (x y : Form) : FormM Result := do
  guard (y.level > 0)
  let (.rational p, .rational q) := (x.leading, y.leading) | failure
  let z := Form.rational (p / q)
  let (product, h) ← z.mul y
  guard (product == x)
  return (z, rule `Step.div #[x.term, y.term, z.term, ← y.nonzero, h])

private def rationalRoot? (q : Rat) : Option Rat :=
  let root := mkRat q.num.toNat.sqrt q.den.sqrt
  if root * root == q then some root else none

/-- `|q|` as a product of powers: of small primes, and of what trial division leaves. -/
def factors (q : Rat) : List (Nat × Int) :=
  ofNatural q.num.natAbs ++ (ofNatural q.den).map fun (p, k) => (p, -k)
where
  ofNatural (n : Nat) : List (Nat × Int) := Id.run do
    let mut (rest, found) := (n, #[])
    for p in 2...2000 do
      if rest < p * p then break
      let k := multiplicity p rest
      if k > 0 then (rest, found) := (rest / p ^ k, found.push (p, (k : Int)))
    let last := if rest.sqrt ^ 2 == rest then (rest.sqrt, 2) else (rest, 1)
    return (if rest > 1 then found.push last else found).toList

/-- Whether a root of `x` can do without the atom at `level`: a prime's root, with no nested one before. -/
private def isNeedless (x : Form) (level : Nat) : FormM Bool := do
  let (.rational q, some (.rational p, _)) := (x, (← atomAt level).square?) | return false
  let flat := ((← get).atoms.extract 0 level).all fun atom => atom.square?.all (·.1.level == 0)
  return flat && p.num.gcd (q.num * q.den) == 1

/-- A square root of `x`, of either sign, in the first `level` atoms. -/
private partial def rootWithin (x : Form) (level : Nat) : FormM Form := do
  if level == 0 then
    let .rational q := x | failure
    let some root := rationalRoot? q | failure
    return .rational root
  let lower (y : Form) := rootWithin y (level - 1)
  let some (d, _) := (← atomAt level).square? | guard (x.level < level); lower x
  let timesRoot (y : Form) := (·.1) <$> y.timesAtom level
  if let (Form.adjoin a b _ _, true) := (x, x.level == level) then
    -- `(u + v * √d) ^ 2 = a + b * √d` gives `2 * u ^ 2 = a ± √(a ^ 2 - b ^ 2 * d)`.
    let norm ← lower (← minus (← times a a) (← times (← times b b) d))
    [plus, minus].firstM fun combine => do
      let u ← lower (← times (.rational (1 / 2)) (← combine a norm))
      guard (u != 0)
      plus u (← timesRoot (← times b (← reciprocal (← times 2 u))))
  else if ← isNeedless x level then lower x
  else lower x <|> do timesRoot (← lower (← times x (← reciprocal d)))

private def knownRoot (x : Form) : FormM Form := do rootWithin x (← get).atoms.size

private def rootAtom (x : Form) : FormM Result := do
  atom (Function.sqrt.of x.term) (x, rule `Step.square #[x.term, ← x.positive])

def Form.sqrt (x : Form) : FormM Result := do
  unless x matches .unexpanded _ do
    let (sign, signed) ← x.sign
    if sign.isLE then return (0, rule `Step.sqrt_nonpos #[ordering sign, x.term, signed, evaluates])
  unless (← read).expand || x matches .rational _ do return ← atom (Function.sqrt.of x.term)
  if let (Form.rational q, true) := (x, (← read).expand) then
    for (p, k) in factors q do
      if k % 2 != 0 then discard (knownRoot (.rational p)) <|> discard (rootAtom (.rational p))
  let some root ← optional (knownRoot x) | rootAtom x
  let z ← if (← root.sign).1.isLT then times (.rational (-1)) root else pure root
  let (square, h) ← z.mul z
  guard (square == x)
  return (z, rule `Step.sqrt #[x.term, z.term, ← z.positive, h])

end ReiChecker.Strategy.Real
