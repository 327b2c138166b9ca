import ReiChecker.Trusted.Limits

/-! Exact rational arithmetic that declines a result too large to hold. -/

namespace ReiChecker.Exact

/-- The binary length of a value, less one; zero for 0, 1 and -1. -/
def magnitude (value : Rat) : Nat := max value.num.natAbs.log2 value.den.log2

def fitting? (value : Rat) : Option Rat :=
  if magnitude value ≤ Limits.numberBits then some value else none

def power? (base : Rat) (exponent : Int) : Option Rat :=
  if magnitude base == 0 then
    -- Only the exponent's sign and parity matter.
    some (base ^ (exponent.sign * (2 - exponent % 2)))
  else if magnitude base * exponent.natAbs ≤ Limits.numberBits then fitting? (base ^ exponent)
  else none

/-- `mantissa` times ten to the `exponent`, or to its negative. -/
def decimal? (mantissa : Nat) (negative : Bool) (exponent : Nat) : Option Rat := do
  return mantissa * (← power? 10 (if negative then -exponent else exponent))

end ReiChecker.Exact
