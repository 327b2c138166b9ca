import ReiChecker.Prelude.Lemmas.Real.Cast

/-! Products and powers in order, and the Archimedean property. -/

namespace ReiChecker.Prelude.Real
open Lean.Grind OrderedRing

variable {a b c d x y : ℝ}

theorem theNumber_spec {p : ℝ → Prop} (h : ∃ x, p x) : p (theNumber p) := by
  rw [theNumber, dif_pos h]
  exact h.choose_spec

theorem theNumber_eq_zero {p : ℝ → Prop} (h : ∀ x, ¬ p x) : theNumber p = 0 :=
  dif_neg fun ⟨x, hx⟩ => h x hx

theorem inv_pos : 0 < x⁻¹ ↔ 0 < x := Field.IsOrdered.inv_pos_iff

theorem div_pos (hx : 0 < x) (hy : 0 < y) : 0 < x / y :=
  Field.div_eq_mul_inv x y ▸ mul_pos hx (inv_pos.mpr hy)

theorem div_nonneg (hx : 0 ≤ x) (hy : 0 ≤ y) : 0 ≤ x / y :=
  Field.div_eq_mul_inv x y ▸ mul_nonneg hx (Field.IsOrdered.inv_nonneg_iff.mpr hy)

theorem mul_le_mul (ab : a ≤ b) (cd : c ≤ d) (hc : 0 ≤ c) (hb : 0 ≤ b) : a * c ≤ b * d :=
  Std.le_trans (mul_le_mul_of_nonneg_right ab hc) (mul_le_mul_of_nonneg_left cd hb)

theorem le_of_mul_le_mul_right (h : a * c ≤ b * c) (pos : 0 < c) : a ≤ b :=
  (Field.IsOrdered.mul_le_mul_iff_of_pos_right pos).mp h

theorem inv_le_inv (pos : 0 < x) (h : x ≤ y) : y⁻¹ ≤ x⁻¹ := by
  refine le_of_mul_le_mul_right (c := x * y) ?_ (mul_pos pos (by grind))
  rwa [show y⁻¹ * (x * y) = x by grind, show x⁻¹ * (x * y) = y by grind]

theorem pow_nonneg (h : 0 ≤ x) : ∀ n : ℕ, 0 ≤ x ^ n
  | 0 => by grind
  | n + 1 => Semiring.pow_succ x n ▸ mul_nonneg (pow_nonneg h n) h

theorem pow_pos (h : 0 < x) : ∀ n : ℕ, 0 < x ^ n
  | 0 => by grind
  | n + 1 => Semiring.pow_succ x n ▸ mul_pos (pow_pos h n) h

theorem pow_le_pow_left (hx : 0 ≤ x) (h : x ≤ y) : ∀ n : ℕ, x ^ n ≤ y ^ n
  | 0 => by grind
  | n + 1 => by
    rw [Semiring.pow_succ, Semiring.pow_succ]
    exact mul_le_mul (pow_le_pow_left hx h n) h hx (pow_nonneg (Std.le_trans hx h) n)

/-- Bernoulli's inequality. -/
theorem one_add_mul_le_pow (h : -1 ≤ x) : ∀ n : ℕ, 1 + n * x ≤ (1 + x) ^ n
  | 0 => by grind
  | n + 1 => by
    have := mul_le_mul_of_nonneg_right (one_add_mul_le_pow h n) (show 0 ≤ 1 + x by grind)
    have := mul_nonneg (natCast_nonneg n) (sq_nonneg (a := x))
    rw [Semiring.pow_succ, natCast_add]
    grind

/-- The Archimedean property. -/
theorem exists_nat_gt (x : ℝ) : ∃ n : ℕ, x < n := Classical.byContradiction fun none => by
  obtain ⟨least, h⟩ := exists_least_bound (fun y => ∃ n : ℕ, y = n) ⟨_, 0, rfl⟩
    ⟨x, fun _ ⟨n, e⟩ => e ▸ Std.not_lt.mp fun less => none ⟨n, less⟩⟩
  have : least ≤ least - 1 := (h _).mpr fun _ ⟨n, e⟩ => by
    have := (h least).mp (Std.le_refl _) _ ⟨n + 1, rfl⟩
    rw [natCast_add, natCast_ofNat, ← e] at this
    clear h none; grind
  clear h none; grind

/-- What exceeds `b` by less than every small multiple of `c` does not exceed it. -/
theorem le_of_forall_small (c : ℝ) (h : ∀ ε : ℝ, 0 < ε → ε < 1 → a ≤ b + ε * c) : a ≤ b := by
  refine Std.not_lt.mp fun less => ?_
  have : 0 < c := by have := h (1 / 2) (by grind) (by grind); clear h; grind
  have sum : 0 < a - b + c := by clear h; grind
  have pos := div_pos (show 0 < a - b by clear h; grind) sum
  have cancel : (a - b) / (a - b + c) * (a - b + c) = a - b := Field.div_mul_cancel (by clear h; grind)
  generalize (a - b) / (a - b + c) = ε at pos cancel
  have := mul_pos pos (show 0 < a - b by clear h; grind)
  have := h ε pos ((Field.IsOrdered.mul_lt_mul_iff_of_pos_right sum).mp (by clear h; grind))
  clear h; grind

end ReiChecker.Prelude.Real
