import ReiChecker.Prelude.Lemmas.Real.Field

/-! Casts from ℚ, ℤ and ℕ keep arithmetic and order. These lemmas drive `push_cast` and `norm_cast`. -/

namespace ReiChecker.Prelude
open Lean.Grind

@[grind =] theorem Real.min_def (x y : ℝ) : min x y = if x ≤ y then x else y := rfl
@[grind =] theorem Real.max_def (x y : ℝ) : max x y = if x ≤ y then y else x := rfl

@[grind =] theorem Real.abs_def (x : ℝ) : |x| = if 0 ≤ x then x else -x := by
  show max x (-x) = _
  grind

namespace Rat

@[simp, norm_cast] theorem cast_lt {p q : ℚ} : (p : ℝ) < q ↔ p < q := by
  have := @cast_le q p
  grind

@[simp, norm_cast] theorem cast_sub (p q : ℚ) : ((p - q : ℚ) : ℝ) = p - q := by
  rw [Rat.sub_eq_add_neg, cast_add, cast_neg, Ring.sub_eq_add_neg]

@[simp, norm_cast] theorem cast_inv (q : ℚ) : ((q⁻¹ : ℚ) : ℝ) = (q : ℝ)⁻¹ := by
  by_cases h : q = 0
  · rw [h, Rat.inv_zero, cast_ofNat, Field.inv_zero]
  · exact Field.eq_inv_of_mul_eq_one (by rw [← cast_mul, Rat.inv_mul_cancel _ h, cast_ofNat])

@[simp, norm_cast] theorem cast_div (p q : ℚ) : ((p / q : ℚ) : ℝ) = p / q := by
  rw [Rat.div_def, cast_mul, cast_inv, Field.div_eq_mul_inv]

@[simp, norm_cast] theorem cast_pow (q : ℚ) (n : ℕ) : ((q ^ n : ℚ) : ℝ) = (q : ℝ) ^ n := by
  induction n with
  | zero => rw [Rat.pow_zero, Semiring.pow_zero, cast_ofNat]
  | succ n ih => rw [Rat.pow_succ, Semiring.pow_succ, cast_mul, ih]

@[simp, norm_cast] theorem cast_zpow (q : ℚ) (i : ℤ) : ((q ^ i : ℚ) : ℝ) = (q : ℝ) ^ i := by
  obtain ⟨n, rfl | rfl⟩ := i.eq_nat_or_neg
  all_goals simp only [Field.zpow_neg, Field.zpow_natCast, cast_inv, cast_pow]

@[simp, norm_cast] theorem cast_min (p q : ℚ) : ((min p q : ℚ) : ℝ) = min (p : ℝ) q := by
  simp only [Real.min_def, cast_le]
  exact apply_ite cast ..

@[simp, norm_cast] theorem cast_max (p q : ℚ) : ((max p q : ℚ) : ℝ) = max (p : ℝ) q := by
  simp only [Real.max_def, cast_le]
  exact apply_ite cast ..

@[simp, norm_cast] theorem cast_abs (q : ℚ) : ((|q| : ℚ) : ℝ) = |(q : ℝ)| :=
  (cast_max q (-q)).trans (congrArg _ (cast_neg q))

end Rat

namespace Real

@[simp, norm_cast] theorem intCast_natCast (n : ℕ) : ((n : ℤ) : ℝ) = n := rfl
@[simp, norm_cast] theorem intCast_ofNat (n : ℕ) : ((no_index (OfNat.ofNat n) : ℤ) : ℝ) = OfNat.ofNat n := rfl
@[simp, norm_cast] theorem natCast_ofNat (n : ℕ) : ((no_index (OfNat.ofNat n) : ℕ) : ℝ) = OfNat.ofNat n := rfl

@[simp, norm_cast] theorem intCast_add (a b : ℤ) : ((a + b : ℤ) : ℝ) = a + b := Ring.intCast_add a b
@[simp, norm_cast] theorem intCast_sub (a b : ℤ) : ((a - b : ℤ) : ℝ) = a - b := Ring.intCast_sub a b
@[simp, norm_cast] theorem intCast_mul (a b : ℤ) : ((a * b : ℤ) : ℝ) = a * b := Ring.intCast_mul a b
@[simp, norm_cast] theorem intCast_neg (a : ℤ) : ((-a : ℤ) : ℝ) = -a := Ring.intCast_neg a
@[simp, norm_cast] theorem intCast_pow (a : ℤ) (n : ℕ) : ((a ^ n : ℤ) : ℝ) = (a : ℝ) ^ n := Ring.intCast_pow a n
@[simp, norm_cast] theorem intCast_inj {a b : ℤ} : (a : ℝ) = b ↔ a = b := Rat.cast_inj.trans Rat.intCast_inj
@[simp, norm_cast] theorem intCast_le {a b : ℤ} : (a : ℝ) ≤ b ↔ a ≤ b := Rat.cast_le.trans Rat.intCast_le_intCast
@[simp, norm_cast] theorem intCast_lt {a b : ℤ} : (a : ℝ) < b ↔ a < b := Rat.cast_lt.trans Rat.intCast_lt_intCast

@[simp, norm_cast] theorem natCast_add (a b : ℕ) : ((a + b : ℕ) : ℝ) = a + b := Semiring.natCast_add a b
@[simp, norm_cast] theorem natCast_mul (a b : ℕ) : ((a * b : ℕ) : ℝ) = a * b := Semiring.natCast_mul a b
@[simp, norm_cast] theorem natCast_pow (a n : ℕ) : ((a ^ n : ℕ) : ℝ) = (a : ℝ) ^ n := Semiring.natCast_pow a n
@[simp, norm_cast] theorem natCast_inj {a b : ℕ} : (a : ℝ) = b ↔ a = b := Rat.cast_inj.trans Rat.natCast_inj
@[simp, norm_cast] theorem natCast_le {a b : ℕ} : (a : ℝ) ≤ b ↔ a ≤ b := Rat.cast_le.trans Rat.natCast_le_natCast
@[simp, norm_cast] theorem natCast_lt {a b : ℕ} : (a : ℝ) < b ↔ a < b := Rat.cast_lt.trans Rat.natCast_lt_natCast

@[simp, norm_cast] theorem natCast_sub {a b : ℕ} (h : b ≤ a) : ((a - b : ℕ) : ℝ) = a - b := by
  rw [← intCast_natCast, Int.natCast_sub h, intCast_sub, intCast_natCast, intCast_natCast]

@[simp] theorem natCast_nonneg (n : ℕ) : (0 : ℝ) ≤ n := natCast_le.mpr n.zero_le

grind_pattern natCast_nonneg => (n : ℝ)

instance : LawfulOfScientific ℝ where
  ofScientific_def {m s e} := by
    rw [← Rat.cast_ofScientific, LawfulOfScientific.ofScientific_def]
    split <;> simp only [Rat.cast_div, Rat.cast_mul, Rat.cast_pow] <;> rfl

end Real
end ReiChecker.Prelude
