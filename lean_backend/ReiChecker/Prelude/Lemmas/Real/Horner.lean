/-! Series in fixed-point arithmetic. The search runs this natively, and the kernel again. -/

namespace ReiChecker.Certificate.Real

/--
`1 + r 0 * (1 + r 1 * (… * tail))` with `r k = above k / below k`, in multiples of `1 / unit`.
A `carry` of 0 rounds each step down, and 1 rounds it up.
-/
def horner (above below : Nat → Nat) (unit carry : Nat) : (steps tail : Nat) → Nat
  | 0, tail => tail
  | k + 1, tail => horner above below unit carry k
      (Nat.add (Nat.add unit (Nat.div (Nat.mul (above k) tail) (below k))) carry)

/-- Bounds on a series that starts at 1, and whose terms halve from `steps` on. -/
def seriesBounds (above below : Nat → Nat) (unit steps : Nat) : Rat × Rat :=
  (mkRat (horner above below unit 0 steps unit) unit,
   mkRat (horner above below unit 1 steps (2 * unit)) unit)

def halfPiBounds : (unit steps : Nat) → Rat × Rat := seriesBounds (· + 1) (2 * · + 3)

def expBounds (numerator denominator : Nat) : (unit steps : Nat) → Rat × Rat :=
  seriesBounds (fun _ => numerator) fun k => denominator * (k + 1)

end ReiChecker.Certificate.Real
