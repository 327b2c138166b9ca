/-! Induction principles, and the steps that reduce arithmetic to its linear and polynomial parts. -/

namespace ReiChecker.Certificate.Algebra
open Lean.Grind Std

theorem induction (P : Nat → Prop) (start order : Nat) (base : ∀ n, n < start + order → P n)
    (step : ∀ n, (∀ j, j < order → P (n + start + j)) → P (n + start + order)) (n : Nat) : P n := by
  induction n using Nat.strongRecOn with | _ n earlier =>
  by_cases small : n < start + order
  · exact base n small
  · rw [show n = n - start - order + start + order by omega]
    exact step _ fun j _ => earlier _ (by omega)

theorem below_succ (P : Nat → Prop) (k : Nat) (below : ∀ n, n < k → P n) (last : P k) :
    ∀ n, n < k + 1 → P n := Nat.forall_lt_succ_right.mpr ⟨below, last⟩

theorem sub_cases (a b : Nat) : a = b + (a - b) ∨ a - b = 0 ∧ ∃ gap, b = a + gap + 1 :=
  if _ : b ≤ a then .inl (by omega) else .inr ⟨by omega, b - a - 1, by omega⟩

theorem sub_cancel {a b : Nat} (a' b' c : Nat) (first : a = a' + c) (second : b = b' + c) :
    a - b = a' - b' := by omega

theorem nat_division (a d : Nat) : d * (a / d) + a % d = a ∧ (0 < d → a % d < d) :=
  ⟨Nat.div_add_mod a d, Nat.mod_lt a⟩

theorem int_division (a d : Int) : d * (a / d) + a % d = a ∧ (0 < d → 0 ≤ a % d ∧ a % d < d) :=
  ⟨Int.mul_ediv_add_emod a d, fun h => ⟨Int.emod_nonneg a (by omega), Int.emod_lt_of_pos a h⟩⟩

theorem nat_pow_pos (a n : Nat) : 0 < a → 0 < a ^ n := Nat.pow_pos

theorem nat_bernoulli (a n : Nat) : 1 + a * n ≤ (a + 1) ^ n := by
  induction n with
  | zero => simp
  | succ n ih =>
    have := Nat.le_mul_of_pos_left a (Nat.pow_pos (n := n) a.succ_pos)
    simp only [Nat.pow_succ, Nat.mul_succ, Nat.succ_eq_add_one] at *; omega

theorem nat_pow_le_of_base (a b n : Nat) : a ≤ b → a ^ n ≤ b ^ n := (Nat.pow_le_pow_left · n)

theorem nat_pow_of_exponent (a m n : Nat) :
    (m ≤ n → a ^ m ∣ a ^ n) ∧ (0 < a → m < n → a * a ^ m ≤ a ^ n) :=
  ⟨Nat.pow_dvd_pow a, fun positive less => Nat.pow_succ' ▸ Nat.pow_le_pow_right positive less⟩

section
variable {R : Type} [CommSemiring R]

theorem pow_mul (a : R) (c n : Nat) : a ^ (c * n) = (a ^ c) ^ n := by
  induction n with
  | zero => simp [Semiring.pow_zero]
  | succ n ih => rw [Nat.mul_succ, Semiring.pow_add, ih, Semiring.pow_succ]

theorem pow_mul' (a : R) (c n : Nat) : a ^ (c * n) = (a ^ n) ^ c :=
  Nat.mul_comm n c ▸ pow_mul a n c

theorem pow_comm (a : R) (c n : Nat) : (a ^ c) ^ n = (a ^ n) ^ c := pow_mul a c n ▸ pow_mul' a c n

theorem zero_pow (a : R) (n : Nat) (zero : a = 0) : 0 < n → a ^ n = 0 := by
  cases n <;> simp [zero, Semiring.pow_succ, Semiring.mul_zero]

theorem pow_of_product (a b c : R) (n : Nat) : a = b * c → a ^ n = b ^ n * c ^ n :=
  fun product => product ▸ CommSemiring.mul_pow ..
end

section
variable {R : Type} [Field R]

theorem div_pow (a b : R) (n : Nat) : (a / b) ^ n = a ^ n / b ^ n := by
  induction n with
  | zero => simp only [Semiring.pow_zero, Field.div_eq_mul_inv, Field.inv_one, Semiring.mul_one]
  | succ n ih =>
    simp only [Semiring.pow_succ, ih]
    simp only [Field.div_eq_mul_inv, Field.inv_mul, Semiring.mul_assoc, CommSemiring.mul_left_comm]

theorem pow_ne_zero (a : R) (n : Nat) : a ^ n = 0 → a = 0 := Field.of_pow_eq_zero a n

theorem zpow_negative (a : R) (n : Nat) : a ^ (-(n : Int)) = (a ^ n)⁻¹ := by
  rw [Field.zpow_neg, Field.zpow_natCast]
end

theorem sign_pow {R : Type} [CommRing R] (a : R) (n : Nat) (sign : a = -1) :
    n % 2 = 0 ∧ a ^ n = 1 ∨ n % 2 = 1 ∧ a ^ n = -1 := by
  induction n <;> grind [Semiring.pow_succ]

variable {R : Type} [CommRing R] [LE R] [LT R] [LawfulOrderLT R] [IsLinearOrder R] [OrderedRing R]

theorem square_nonneg (a : R) : 0 ≤ a ^ 2 := OrderedRing.sq_nonneg

theorem zero_product (a b : R) (zero : a * b = 0) : a = 0 ∨ b = 0 := by
  have := @OrderedRing.mul_pos R _ _ _ _ _ a b
  have := @OrderedRing.mul_pos R _ _ _ _ _ (-a) b
  have := @OrderedRing.mul_pos R _ _ _ _ _ a (-b)
  have := @OrderedRing.mul_pos R _ _ _ _ _ (-a) (-b)
  grind

theorem pow_sign (a : R) (n : Nat) : (0 < a → 0 < a ^ n) ∧ (0 ≤ a → 0 ≤ a ^ n) := by
  induction n with
  | zero => grind
  | succ n ih =>
    rw [Semiring.pow_succ]
    exact ⟨fun h => OrderedRing.mul_pos (ih.1 h) h, fun h => OrderedRing.mul_nonneg (ih.2 h) h⟩

end ReiChecker.Certificate.Algebra
