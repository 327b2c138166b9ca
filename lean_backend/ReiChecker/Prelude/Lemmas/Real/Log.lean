import ReiChecker.Prelude.Lemmas.Real.Continuous
import ReiChecker.Prelude.Lemmas.Real.Sqrt

/-! Logarithms and real powers. -/

namespace ReiChecker.Prelude.Real
open Certificate.Real Lean.Grind OrderedRing

variable {x y : ℝ}

private theorem exists_log (pos : 0 < x) : ∃ y, exp y = x := by
  have := inv_pos.mpr pos
  have low := inv_le_inv this (Std.le_trans (by grind only) (add_one_le_exp x⁻¹))
  rw [Field.inv_inv, ← exp_neg] at low
  have := add_one_le_exp x
  generalize x⁻¹ = u at *
  obtain ⟨y, _, h⟩ := (Continuous.id.exp.sub (.const x)).exists_root (a := -u) (b := x)
    (by grind only) (by grind only) (by grind only)
  exact ⟨y, AddCommGroup.sub_eq_zero_iff.mp h⟩

theorem exp_log_eq_abs (h : x ≠ 0) : exp (log x) = |x| := by
  unfold log
  exact theNumber_spec (exists_log (x := |x|) (by grind only [abs_def]))

theorem exp_log (h : 0 < x) : exp (log x) = x := by
  rw [exp_log_eq_abs (Std.ne_of_lt h).symm, abs_def, if_pos (Std.le_of_lt h)]

@[simp] theorem log_exp (x : ℝ) : log (exp x) = x := exp_eq_exp.mp (exp_log (exp_pos x))
@[simp] theorem log_one : log 1 = 0 := by rw [← exp_zero, log_exp]

@[simp] theorem log_zero : log 0 = 0 := by
  unfold log
  exact theNumber_eq_zero fun y => by rw [abs_def, if_pos (Std.le_refl _)]; exact exp_ne_zero y

@[simp] theorem log_neg_eq_log (x : ℝ) : log (-x) = log x := by
  rw [log, log, show |-x| = |x| by grind only [abs_def]]

@[simp] theorem log_abs (x : ℝ) : log |x| = log x := by
  rw [abs_def]; split <;> simp only [log_neg_eq_log]

theorem log_mul (hx : x ≠ 0) (hy : y ≠ 0) : log (x * y) = log x + log y := by
  rw [← log_exp (log x + log y), exp_add, exp_log_eq_abs hx, exp_log_eq_abs hy, abs_def, abs_def]
  split <;> split <;> simp only [Ring.neg_mul, Ring.mul_neg, log_neg_eq_log]

@[simp] theorem log_inv (x : ℝ) : log x⁻¹ = -log x := by
  by_cases zero : x = 0
  · rw [zero, Field.inv_zero, log_zero, AddCommGroup.neg_zero]
  have := log_mul zero (mt Field.inv_eq_zero_iff.mp zero)
  rw [Field.mul_inv_cancel zero, log_one] at this
  generalize log x⁻¹ = u at *
  grind only

theorem log_div (hx : x ≠ 0) (hy : y ≠ 0) : log (x / y) = log x - log y := by
  rw [Field.div_eq_mul_inv, log_mul hx (mt Field.inv_eq_zero_iff.mp hy), log_inv, Ring.sub_eq_add_neg]

@[simp] theorem log_pow (x : ℝ) (n : ℕ) : log (x ^ n) = n * log x := by
  induction n with
  | zero => rw [Semiring.pow_zero, log_one, natCast_ofNat, Semiring.zero_mul]
  | succ n ih =>
    by_cases zero : x = 0
    · simp only [Semiring.pow_succ, zero, Semiring.mul_zero, log_zero]
    rw [Semiring.pow_succ, log_mul (mt (Field.of_pow_eq_zero x n) zero) zero, ih, natCast_succ,
      Semiring.right_distrib, Semiring.one_mul]

theorem log_sqrt (h : 0 ≤ x) : log (√x) = log x / 2 := by
  have := log_pow (√x) 2
  rw [sq_sqrt h, natCast_ofNat] at this
  grind only

theorem log_lt_log_iff (hx : 0 < x) (hy : 0 < y) : log x < log y ↔ x < y := by
  rw [← exp_lt_exp, exp_log hx, exp_log hy]

theorem log_le_log_iff (hx : 0 < x) (hy : 0 < y) : log x ≤ log y ↔ x ≤ y := by
  rw [← exp_le_exp, exp_log hx, exp_log hy]

private theorem rpow_eq (x y : ℝ) : x ^ y = rpow x y := rfl

theorem rpow_def_of_pos (h : 0 < x) (y : ℝ) : x ^ y = exp (log x * y) := by
  rw [rpow_eq, rpow, if_pos h]

theorem zero_rpow (h : y ≠ 0) : (0 : ℝ) ^ y = 0 := by
  rw [rpow_eq, rpow, if_neg Std.lt_irrefl, if_neg Std.lt_irrefl, if_neg h]

theorem zero_rpow_zero : (0 : ℝ) ^ (0 : ℝ) = 1 := by
  rw [rpow_eq, rpow, if_neg Std.lt_irrefl, if_neg Std.lt_irrefl, if_pos rfl]

theorem log_rpow (h : 0 < x) (y : ℝ) : log (x ^ y) = y * log x := by
  rw [rpow_def_of_pos h, log_exp, CommSemiring.mul_comm]

end ReiChecker.Prelude.Real
