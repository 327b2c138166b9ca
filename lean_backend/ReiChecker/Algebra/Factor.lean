import ReiChecker.Algebra.Modular

/-! Finds factors: by trial, by Pollard's rho, and in groups of smooth order (p ± 1 and curves). -/

namespace ReiChecker.Algebra

/-- The work that is left, in multiplications of numbers of a few words. -/
abbrev FactorM := StateM Nat

private def afford (n multiplications : Nat) : FactorM Bool := do
  let cost := multiplications * (1 + (n.log2 / 400) ^ 2 + n.log2 / 400)
  if (← get) < cost then return false
  modify (· - cost)
  return true

private def proper (n multiple : Nat) : Option Nat :=
  let d := n.gcd multiple
  if 1 < d && d < n then d else none

private def rho (n shift turns : Nat) : Option Nat := Id.run do
  let mut (x, anchor, product) := (2, 2, 1)
  for turn in [1:turns] do
    x := (x * x + shift) % n
    product := product * (x + n - anchor) % n
    -- Small factors show early, and would all fall into one long batch.
    if turn < 256 || turn % 32 == 0 then
      if n.gcd product != 1 then return proper n product
    if turn &&& (turn - 1) == 0 then anchor := x
  return none

/-- An element up to its inverse, as a fraction. -/
private structure Point where
  (x z : Nat)
  deriving Inhabited

private structure Group where
  double : Point → Point
  /-- The sum of two points, given their difference. -/
  add : Point → Point → Point → Point
  start : Point

/-- Lucas sequences: a group of order `p - 1` or `p + 1`, and always the first for this start. -/
private def lucas (n : Nat) (start : Nat) : Group where
  double a := ⟨(a.x * a.x + n - 2) % n, 1⟩
  add a b difference := ⟨(a.x * b.x + n - difference.x) % n, 1⟩
  start := ⟨start % n, 1⟩

/-- A Montgomery curve from Suyama's family, whose orders are multiples of 12. -/
private def curve (n seed : Nat) : Group :=
  let (u, v) := (seed * seed - 5, 4 * seed)
  let (top, bottom) := ((v + u * (n - 1)) ^ 3 * (3 * u + v) % n, 16 * u ^ 3 * v)
  { double a :=
      let (sum, gap) := ((a.x + a.z) ^ 2 % n, (a.x + n - a.z) ^ 2 % n)
      let (cross, scaled) := (sum + n - gap, gap * bottom)
      ⟨sum * scaled % n, cross * (scaled + top * cross) % n⟩
    add a b difference :=
      let (s, t) := ((a.x + n - a.z) * (b.x + b.z) % n, (a.x + a.z) * (b.x + n - b.z) % n)
      ⟨(s + t) ^ 2 * difference.z % n, (s + n - t) ^ 2 * difference.x % n⟩
    start := ⟨u ^ 3 % n, v ^ 3 % n⟩ }

private def Group.times (group : Group) (k : Nat) (p : Point) : Point :=
  (k.log2.fold (init := (p, group.double p)) fun i _ (low, high) =>
    let middle := group.add low high p
    if k.testBit (k.log2 - 1 - i) then (middle, group.double high) else (group.double low, middle)).1

/-- A factor modulo which the group's order has primes up to `bound`, and one that is not `composite`. -/
private def Group.factor (group : Group) (n bound : Nat) (composite : ByteArray) : Option Nat := Id.run do
  let mut p := group.start
  for prime in primesUpTo bound do
    p := group.times (prime ^ max 1 (bound.log2 / prime.log2)) p
  let stride := 630
  let babies := (Array.range (stride / 2)).filter (stride.gcd · == 1) |>.map fun j => (j, group.times j p)
  let giant := group.times stride p
  let mut (previous, current, product) := (giant, group.double giant, 1)
  for middle in [2 * stride:composite.size - stride:stride] do
    for (j, baby) in babies do
      if composite[middle + j]! == 0 || composite[middle - j]! == 0 then
        product := product * (current.x * baby.z + (n - baby.x) * current.z) % n
    if n.gcd product != 1 then break
    (previous, current) := (current, group.add current giant previous)
  return proper n product

/-- A proper factor of a composite number. -/
def findFactor (n : Nat) : FactorM (Option Nat) := do
  if let some p := smallPrimes.find? (n % · == 0) then return p
  for index in [2, 3, 5] do
    if n.log2 < 1024 then if let some root := proper n (floorRoot n index) then return root
  for shift in [1:if n.log2 < 56 then 5 else 2] do
    unless ← afford n 20000 do return none
    if let some d := rho n shift (if n.log2 < 56 then 40000 else 10000) then return d
  unless ← afford n 150000 do return none
  -- The start is 3 + 1/3.
  let third := if n % 3 == 1 then (2 * n + 1) / 3 else (n + 1) / 3
  if let some d := (lucas n (3 + third)).factor n 10000 (sieve 1000000) then return d
  let composite := sieve 120000
  for seed in [6:200] do
    unless ← afford n 60000 do return none
    if let some d := (curve n seed).factor n 1500 composite then return d
  return none

/-- Distinct primes of `n`, until they are `enough` or the work is spent. The cheapest come first. -/
partial def primeFactors (n : Nat) (enough : Array Nat → Bool := fun _ => false) : FactorM (Array Nat) :=
  let small := smallPrimes.filter (n % · == 0)
  split small [small.foldl (fun rest p => rest / p ^ multiplicity p rest) n]
where
  split (found : Array Nat) : List Nat → FactorM (Array Nat)
    | [] => return found
    | part :: parts => do
      if enough found then return found
      if part ≤ 1 || found.contains part then return ← split found parts
      if probablyPrime part then return ← split (found.push part) parts
      let some d ← findFactor part | split found parts
      split found ((d :: part / d :: parts).mergeSort)

/-- `(start, period)`: from the exponent `start` on, all powers modulo `n` repeat with `period`. -/
def powerCycle (n : Nat) : Nat × Nat :=
  ((primeFactors n).run' 300000).run.foldl (init := (0, 1)) fun (start, period) p =>
    let k := multiplicity p n
    (max start k, period.lcm (if p == 2 && k ≥ 3 then 2 ^ (k - 2) else p ^ (k - 1) * (p - 1)))

/-- The same for the powers of one base, with the least period. -/
def baseCycle (n base : Nat) : Nat × Nat :=
  let (start, period) := powerCycle n
  let start := if n.gcd base == 1 then 0 else start
  let repeats (period : Nat) := powMod base (start + period) n == powMod base start n
  (start, ((primeFactors period).run' 300000).run.foldl (init := period) fun period p =>
    (multiplicity p period).repeat (fun period => if repeats (period / p) then period / p else period) period)

end ReiChecker.Algebra
