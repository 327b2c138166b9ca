/-! Native modular arithmetic. Nothing here is trusted: it only finds what a certificate needs. -/

namespace ReiChecker.Algebra

def powMod (base exponent modulus : Nat) : Nat :=
  let (base, top) := (base % modulus, exponent.log2)
  (top + 1).fold (init := 1 % modulus) fun i _ power =>
    let square := power * power % modulus
    if exponent.testBit (top - i) then square * base % modulus else square

/-- Which numbers up to `limit` are composite, as a byte each. -/
def sieve (limit : Nat) : ByteArray := Id.run do
  let mut composite := ByteArray.mk (.replicate (limit + 1) 0)
  for p in [2:limit.sqrt + 1] do
    if composite[p]! == 0 then
      for k in [p:limit / p + 1] do composite := composite.set! (k * p) 1
  return composite

def primesUpTo (limit : Nat) : Array Nat :=
  let composite := sieve limit
  (Array.range' 2 (limit - 1)).filter (composite[·]! == 0)

def smallPrimes : Array Nat := primesUpTo 1000

/-- How often `p` divides `n`. -/
partial def multiplicity (p n : Nat) : Nat :=
  if p > 1 && n > 0 && n % p == 0 then
    let pairs := multiplicity (p * p) n
    2 * pairs + if n / p ^ (2 * pairs) % p == 0 then 1 else 0
  else 0

/-- Miller and Rabin's test, with fewer bases where each costs much. -/
def probablyPrime (n : Nat) : Bool := Id.run do
  if n < 2 then return false
  if let some p := smallPrimes.find? (n % · == 0) then return n == p
  if n < 1000000 then return true
  let twos := multiplicity 2 (n - 1)
  return (smallPrimes.take (if n.log2 < 512 then 16 else 2)).all fun base => Id.run do
    let mut x := powMod base ((n - 1) >>> twos) n
    if x == 1 then return true
    for _ in [0:twos] do
      if x == n - 1 then return true
      x := x * x % n
    return false

/-- The greatest `r` with `r ^ index ≤ n`. -/
def floorRoot (n index : Nat) : Nat :=
  let top := n.log2 / index
  (top + 1).fold (init := 0) fun i _ root =>
    let larger := root + 2 ^ (top - i)
    if larger ^ index ≤ n then larger else root

/-- The integers that leave `residue` on division by `modulus`. -/
structure Progression where
  residue : Int := 0
  modulus : Int := 1

/-- `x` with `a * x ≡ gcd a b` modulo `b`. -/
private partial def bezout (a b : Int) (x : Int := 1) (next : Int := 0) : Int :=
  if b == 0 then x else bezout b (a % b) next (x - a / b * next)

/-- The members `x` for which `modulus` divides `a * x + b`. -/
def Progression.meet (known : Progression) (a b modulus : Int) : Option Progression := do
  let (a, b) := (a * known.modulus % modulus, a * known.residue + b)
  let common : Int := a.gcd modulus
  guard (b % common == 0)
  let period := modulus / common
  let steps := bezout a modulus * (-b / common) % period
  return ⟨known.residue + steps * known.modulus, known.modulus * period⟩

/-- Numerators and denominators of the best approximations to `√(a / b)`, which solve Pell's equation. -/
def convergents (a b : Nat) (count : Nat) : Array Nat := Id.run do
  let radicand := a * b
  let root := radicand.sqrt
  if root * root == radicand then return #[]
  let mut (offset, divisor) : Int × Int := (0, b)
  let mut (p, q, p', q') : Int × Int × Int × Int := (1, 0, 0, 1)
  let mut found := #[]
  for _ in [0:count] do
    let term := (offset + root) / divisor
    (p, q, p', q') := (term * p + p', term * q + q', p, q)
    found := found ++ #[p.natAbs, q.natAbs]
    offset := term * divisor - offset
    divisor := (radicand - offset * offset) / divisor
  return found

end ReiChecker.Algebra
