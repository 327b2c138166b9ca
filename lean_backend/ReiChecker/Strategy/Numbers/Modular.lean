/-! Native modular arithmetic. Nothing here is trusted: it only finds what a certificate needs. -/

namespace ReiChecker.Strategy.Numbers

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
def multiplicity (p n : Nat) : Nat := Id.run do
  let mut n := n
  for count in [0:n.log2 + 1] do
    if n % p != 0 then return count
    n := n / p
  return 0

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

end ReiChecker.Strategy.Numbers
