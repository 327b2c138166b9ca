import ReiChecker.Prelude.Lemmas.Real.Sqrt

/-! What the search over polynomials needs to know of ℝ beyond its being an ordered field. -/

namespace ReiChecker.Certificate.Nonlinear
open Prelude Prelude.Real

theorem sqrt_meaning (x : ℝ) : 0 ≤ √x ∧ (√x ^ 2 = x ∨ x < 0 ∧ √x = 0) := by grind

end ReiChecker.Certificate.Nonlinear
