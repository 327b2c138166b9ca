/-!
Other names for the types that Lean gives a numeral when nothing else does. The reader makes these
the defaults in a trial run of a context, to see where a default decided the meaning.
-/

namespace ReiChecker.Defaulted

abbrev Natural := Nat
abbrev Integer := Int
abbrev Decimal := Float

abbrev numeral (n : Nat) : OfNat Natural n := instOfNatNat n
abbrev negation : Neg Integer := inferInstanceAs (Neg Int)
abbrev decimal : OfScientific Decimal := inferInstanceAs (OfScientific Float)

end ReiChecker.Defaulted
