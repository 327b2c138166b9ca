import ReiChecker.Prelude.Lemmas.Real.Field

/-!
The powers of 0, 1 and -1, whose exponents the kernel must not see in full. Each is stated for its
own type, so that it matches a claim without any unfolding.
-/

namespace ReiChecker.Certificate.Huge
open ReiChecker.Prelude Lean.Grind

private theorem pow {A : Type} [Semiring A] (b : A) (n : Nat) (unit : b ^ 3 = b) :
    b ^ n = b ^ (if n = 0 then 0 else 2 - n % 2) := by
  induction n using Nat.strongRecOn with | _ n smaller
  match n with
  | 0 | 1 | 2 => rfl
  | n + 3 =>
    have step : b ^ (n + 3) = b ^ (n + 1) := by rw [Semiring.pow_add, unit, Semiring.pow_succ]
    rw [step, smaller (n + 1) (by omega), if_neg (by omega), if_neg (by omega)]
    congr 1; omega

private theorem zpow {A : Type} [Field A] (b : A) (z : Int) (unit : b ^ 3 = b) : b ^ z = b ^ z.natAbs := by
  have inverse : b⁻¹ = b := by
    by_cases zero : b = 0
    · rw [zero, Field.inv_zero]
    · have := Field.mul_inv_cancel zero; grind
  obtain ⟨n, rfl | rfl⟩ := Int.eq_nat_or_neg z
  · exact Field.zpow_natCast b n
  · rw [Field.zpow_neg, Field.zpow_natCast, Int.natAbs_neg, Int.natAbs_natCast]
    induction n with
    | zero => rw [Semiring.pow_zero, Field.inv_one]
    | succ n ih => rw [Semiring.pow_succ, Field.inv_mul, ih, inverse]

theorem pow.Nat (b n : ℕ) (unit : b ^ 3 = b) : b ^ n = b ^ (if n = 0 then 0 else 2 - n % 2) := pow b n unit
theorem pow.Int (b : ℤ) (n : ℕ) (unit : b ^ 3 = b) : b ^ n = b ^ (if n = 0 then 0 else 2 - n % 2) := pow b n unit
theorem pow.Rat (b : ℚ) (n : ℕ) (unit : b ^ 3 = b) : b ^ n = b ^ (if n = 0 then 0 else 2 - n % 2) := pow b n unit
theorem pow.Real (b : ℝ) (n : ℕ) (unit : b ^ 3 = b) : b ^ n = b ^ (if n = 0 then 0 else 2 - n % 2) := pow b n unit

theorem zpow.Rat (b : ℚ) (z : ℤ) (unit : b ^ 3 = b) : b ^ z = b ^ z.natAbs := zpow b z unit
theorem zpow.Real (b : ℝ) (z : ℤ) (unit : b ^ 3 = b) : b ^ z = b ^ z.natAbs := zpow b z unit

/-! Other spellings of a power. -/

theorem Nat.pow (b n : ℕ) : _root_.Nat.pow b n = b ^ n := rfl
theorem Int.pow (b : ℤ) (n : ℕ) : _root_.Int.pow b n = b ^ n := rfl
theorem Rat.pow (b : ℚ) (n : ℕ) : _root_.Rat.pow b n = b ^ n := rfl
theorem Nat.shiftLeft (a n : ℕ) : _root_.Nat.shiftLeft a n = a * 2 ^ n := _root_.Nat.shiftLeft_eq a n
theorem Int.shiftLeft (a : ℤ) (n : ℕ) : _root_.Int.shiftLeft a n = a * 2 ^ n := _root_.Int.shiftLeft_eq a n
theorem shift.Nat (a n : ℕ) : a <<< n = a * 2 ^ n := _root_.Nat.shiftLeft_eq a n
theorem shift.Int (a : ℤ) (n : ℕ) : a <<< n = a * 2 ^ n := _root_.Int.shiftLeft_eq a n

end ReiChecker.Certificate.Huge
