import ReiChecker.Prelude.Lemmas.Real.Order
import ReiChecker.Prelude.Real.Floor

/-! Every real number has a floor and a ceiling. -/

namespace ReiChecker.Certificate.Real
open Prelude Prelude.Real

private theorem exists_floor (x : ℝ) : ∃ n : ℤ, n ≤ x ∧ x < n + 1 := by
  have walk (start : ℤ) (low : start ≤ x) (k : ℕ) : x < (start + k : ℤ) → ∃ n : ℤ, n ≤ x ∧ x < n + 1 := by
    induction k with
    | zero => exact fun high => absurd low (Std.not_le.mpr (by simpa using high))
    | succ k ih =>
      refine fun high => Classical.byCases ih fun reached => ⟨_, Std.not_lt.mp reached, ?_⟩
      rwa [Int.natCast_add, ← Int.add_assoc, intCast_add] at high
  obtain ⟨m, low⟩ := exists_nat_gt (-x)
  obtain ⟨n, high⟩ := exists_nat_gt x
  refine walk (-m) ?_ (m + n) (by rwa [show (-m + (m + n : ℕ) : ℤ) = n by omega])
  rw [intCast_neg]
  exact Lean.Grind.OrderedAdd.neg_le_iff.mp (Std.le_of_lt low)

theorem floor_bounds (x : ℝ) : ⌊x⌋ ≤ x ∧ x < ⌊x⌋ + 1 := by
  rw [show ⌊x⌋ = Real.floor x from rfl, Real.floor]
  exact Classical.epsilon_spec (exists_floor x)

theorem ceil_bounds (x : ℝ) : x ≤ ⌈x⌉ ∧ ⌈x⌉ < x + 1 := by
  have := floor_bounds (-x)
  rw [show ⌈x⌉ = -⌊-x⌋ from rfl, intCast_neg]
  generalize (⌊-x⌋ : ℝ) = y at *
  grind only

private theorem eq_of_close {m n : ℤ} (h : (m : ℝ) < n + 1 ∧ (n : ℝ) < m + 1) : m = n := by
  simp only [show (1 : ℝ) = (1 : ℤ) from rfl, ← intCast_add, intCast_lt] at h
  omega

theorem floor_eq (x : ℝ) (n : ℤ) (h : n ≤ x ∧ x < n + 1) : ⌊x⌋ = n :=
  eq_of_close ⟨Std.lt_of_le_of_lt (floor_bounds x).1 h.2, Std.lt_of_le_of_lt h.1 (floor_bounds x).2⟩

theorem ceil_eq (x : ℝ) (n : ℤ) (h : x ≤ n ∧ n < x + 1) : ⌈x⌉ = n := by
  have := ceil_bounds x
  refine eq_of_close ?_
  generalize (⌈x⌉ : ℝ) = y, (n : ℝ) = z at *
  grind only

end ReiChecker.Certificate.Real
