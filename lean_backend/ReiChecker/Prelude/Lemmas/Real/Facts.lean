import ReiChecker.Prelude.Lemmas.Real.Floor
import ReiChecker.Prelude.Lemmas.Real.Log

/-! Facts about `exp`, `log` and real powers, in the forms that polynomial arithmetic can use. -/

namespace ReiChecker.Certificate.Real.Fact
open Prelude Prelude.Real Lean.Grind OrderedRing

theorem exp_neg (a : ℝ) : exp (-a) * exp a = 1 := by rw [← exp_add, AddCommGroup.neg_add_cancel, exp_zero]
theorem exp_sub (a b : ℝ) : exp (a - b) * exp b = exp a := by rw [← exp_add, AddCommGroup.sub_add_cancel]

theorem exp_mul_left (k : ℕ) (c a : ℝ) (h : c = k) : exp (c * a) = exp a ^ k := h ▸ exp_nat_mul a k

theorem exp_mul_right (k : ℕ) (c a : ℝ) (h : c = k) : exp (a * c) = exp a ^ k :=
  CommSemiring.mul_comm c a ▸ exp_mul_left k c a h

theorem exp_div (k : ℕ) (c a : ℝ) (h : c = k) (nonzero : c ≠ 0) : exp (a / c) ^ k = exp a := by
  rw [← exp_mul_right k c _ h, Field.div_mul_cancel nonzero]

theorem exp_order (a b : ℝ) : a < b ∧ exp a < exp b ∨ a = b ∧ exp a = exp b ∨ b < a ∧ exp b < exp a := by
  simp only [exp_lt_exp, exp_eq_exp, and_self]
  grind only

theorem exp_tangent (a b : ℝ) : exp b * (1 + a - b) ≤ exp a := by
  have := mul_le_mul_of_nonneg_right (add_one_le_exp (a - b)) (Std.le_of_lt (exp_pos b))
  rw [exp_sub] at this
  generalize exp a = u, exp b = v at *
  grind only

/-- The tangents at 0 and at `a`, and more terms of the series where they help. -/
theorem exp_bounds (a : ℝ) : 1 + a ≤ exp a ∧ exp a * (1 - a) ≤ 1 ∧
    (a < 0 ∧ 1 + a < exp a ∧ exp a < 1 ∨ a = 0 ∧ exp a = 1 ∨ 0 < a ∧ 1 + a + a ^ 2 / 2 ≤ exp a ∧ 1 + a < exp a) := by
  have tangent := exp_tangent 0 a
  have order := exp_order a 0
  rw [exp_zero] at tangent order
  rw [Semiring.add_zero] at tangent
  have strict := Semiring.add_comm a 1 ▸ @add_one_lt_exp a
  exact ⟨Semiring.add_comm a 1 ▸ add_one_le_exp a, tangent,
    order.imp (fun h => ⟨h.1, strict (Std.ne_of_lt h.1), h.2⟩) <| .imp_right fun h =>
      ⟨h.1, quadratic_le_exp (Std.le_of_lt h.1), strict (Std.ne_of_lt h.1).symm⟩⟩

theorem log_order (x y : ℝ) (hx : 0 < x) (hy : 0 < y) :
    log x < log y ∧ x < y ∨ log x = log y ∧ x = y ∨ log y < log x ∧ y < x := by
  simpa only [exp_log hx, exp_log hy] using exp_order (log x) (log y)

theorem log_bounds (x : ℝ) (pos : 0 < x) : 1 + log x ≤ x ∧ x * (1 - log x) ≤ 1 ∧
    (log x < 0 ∧ 1 + log x < x ∧ x < 1 ∨ log x = 0 ∧ x = 1 ∨ 0 < log x ∧ 1 + log x < x) := by
  have := exp_bounds (log x)
  rw [exp_log pos] at this
  exact this.imp_right (.imp_right (.imp_right (.imp_right (.imp_right And.right))))

theorem log_tangent (x y : ℝ) (hx : 0 < x) (hy : 0 < y) : y * (1 + log x - log y) ≤ x := by
  simpa only [exp_log hx, exp_log hy] using exp_tangent (log x) (log y)

theorem log_one_div (x : ℝ) : log (1 / x) = -log x := by
  rw [Field.div_eq_mul_inv, Semiring.one_mul, log_inv]

theorem logb (b x : ℝ) : logb b x = log x / log b := rfl

theorem rpow (x a : ℝ) (pos : 0 < x) : x ^ a = exp (log x * a) := rpow_def_of_pos pos a
theorem log_rpow (x a : ℝ) (pos : 0 < x) : log (x ^ a) = a * log x := Real.log_rpow pos a

theorem rpow_add (x a b : ℝ) (pos : 0 < x) : x ^ (a + b) = x ^ a * x ^ b := by
  simp only [rpow_def_of_pos pos, Semiring.left_distrib, exp_add]

theorem mul_rpow (x y a : ℝ) (hx : 0 < x) (hy : 0 < y) : (x * y) ^ a = x ^ a * y ^ a := by
  rw [rpow_def_of_pos (mul_pos hx hy), log_mul (Std.ne_of_lt hx).symm (Std.ne_of_lt hy).symm,
    Semiring.right_distrib, exp_add, rpow_def_of_pos hx, rpow_def_of_pos hy]

/-- A power with the exponent `p / q` is a `q`-th root. -/
theorem rpow_root (p q : ℕ) (x a : ℝ) (h : 0 < a ∧ a * q = p ∧ (0 : ℝ) < q) (nonneg : 0 ≤ x) :
    0 ≤ x ^ a ∧ (x ^ a) ^ q = x ^ p := by
  by_cases zero : x = 0
  · have vanishes : ∀ n : ℕ, (0 : ℝ) < n → (0 : ℝ) ^ n = 0
      | 0, h => absurd h Std.lt_irrefl
      | n + 1, _ => by rw [Semiring.pow_succ, Semiring.mul_zero]
    rw [zero, zero_rpow (Std.ne_of_lt h.1).symm, vanishes q h.2.2, vanishes p (h.2.1 ▸ mul_pos h.1 h.2.2)]
    exact ⟨Std.le_refl _, rfl⟩
  have pos : 0 < x := by clear h; grind only
  rw [rpow_def_of_pos pos, ← exp_mul_right q q _ rfl, Semiring.mul_assoc, exp_mul_right p _ _ h.2.1, exp_log pos]
  exact ⟨Std.le_of_lt (exp_pos _), rfl⟩

theorem floor_rat (q : ℚ) : ⌊q⌋ = q.floor := rfl
theorem ceil_rat (q : ℚ) : ⌈q⌉ = q.ceil := rfl

theorem exists_eq (f g : ℝ → ℝ) (a b : ℝ) (continuous : Continuous fun x => f x - g x)
    (h : a ≤ b ∧ f a ≤ g a ∧ g b ≤ f b) : ∃ x, f x = g x :=
  (continuous.exists_root h.1 (by grind only) (OrderedAdd.sub_nonneg_iff.mpr h.2.2)).imp
    fun _ root => AddCommGroup.sub_eq_zero_iff.mp root.2

theorem exists_eq_falling (f g : ℝ → ℝ) (a b : ℝ) (continuous : Continuous fun x => g x - f x)
    (h : a ≤ b ∧ g a ≤ f a ∧ f b ≤ g b) : ∃ x, f x = g x :=
  (exists_eq g f a b continuous h).imp fun _ => Eq.symm

end ReiChecker.Certificate.Real.Fact
