import ReiChecker.Prelude.NumberTheory
import ReiChecker.Prelude.Real.Basic

/-! π, the exponential, logarithms and real powers, with Mathlib's values everywhere. -/

namespace ReiChecker.Prelude
noncomputable section
namespace Real

def partialSum (term : ℕ → ℝ) : ℕ → ℝ
  | 0 => 0
  | n + 1 => partialSum term n + term n

/-- The sum of a series with no negative term: the least upper bound of its partial sums. -/
def seriesSum (term : ℕ → ℝ) : ℝ :=
  theNumber fun total => ∀ bound, total ≤ bound ↔ ∀ n, partialSum term n ≤ bound

/-- Euler's series, `2 * (1 + 1/3 + (1*2)/(3*5) + (1*2*3)/(3*5*7) + …)`. -/
@[irreducible] def pi : ℝ :=
  seriesSum fun k => 2 ^ (k + 1) * (Nat.factorial k : ℝ) ^ 2 / (Nat.factorial (2 * k + 1) : ℝ)

def expTerm (x : ℝ) (k : ℕ) : ℝ := x ^ k / (Nat.factorial k : ℝ)

@[irreducible] def exp (x : ℝ) : ℝ :=
  if 0 ≤ x then seriesSum (expTerm x) else (seriesSum (expTerm (-x)))⁻¹

/-- The natural logarithm. `log 0` is 0, and `log (-x)` is `log x`. -/
@[irreducible] def log (x : ℝ) : ℝ := theNumber fun y => exp y = |x|

def logb (base x : ℝ) : ℝ := log x / log base

/-- The cosine: the positive terms of its series, less the negative ones. -/
private def cosine (x : ℝ) : ℝ :=
  seriesSum (fun k => expTerm x (4 * k)) - seriesSum fun k => expTerm x (4 * k + 2)

/-- For a negative base this is the real part of the principal complex power. -/
@[irreducible] def rpow (x y : ℝ) : ℝ :=
  if 0 < x then exp (log x * y)
  else if x < 0 then exp (log x * y) * cosine (y * pi)
  else if y = 0 then 1 else 0

instance instPow : Pow ℝ ℝ := ⟨rpow⟩

end Real

/-- A name and not a token, so that a variable may still be called `π`. -/
abbrev π : ℝ := Real.pi

end
end ReiChecker.Prelude
