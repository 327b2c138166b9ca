import ReiChecker.Prelude.NumberTheory

/-! Textbook facts about factorials, Fibonacci numbers and binomial coefficients. -/

namespace ReiChecker.Certificate.Sequence
open ReiChecker.Prelude
open ReiChecker.Prelude.Nat (factorial fib choose)

variable (m n k : Nat)

theorem factorial_succ : factorial (n + 1) = (n + 1) * factorial n := rfl

theorem factorial_pos : 0 < factorial n := by
  induction n <;> simp_all [factorial]

theorem factorial_mono (le : m ≤ n) : factorial m ≤ factorial n ∧ factorial m ∣ factorial n := by
  suffices divides : factorial m ∣ factorial n from ⟨Nat.le_of_dvd (factorial_pos n) divides, divides⟩
  induction le with
  | refl => exact Nat.dvd_refl _
  | step _ ih => exact Nat.dvd_trans ih (Nat.dvd_mul_left ..)

theorem dvd_factorial : 0 < m → m ≤ n → m ∣ factorial n := by
  cases m with
  | zero => nofun
  | succ m => exact fun _ le => Nat.dvd_trans (Nat.dvd_mul_right ..) (factorial_mono _ _ le).2

theorem fib_add_two : fib (n + 2) = fib n + fib (n + 1) := rfl

theorem fib_pos : 0 < n → 0 < fib n := by
  fun_induction fib n <;> grind

theorem fib_mono (le : m ≤ n) : fib m ≤ fib n := by
  induction le with
  | refl => exact Nat.le_refl _
  | @step n _ ih => cases n <;> grind [fib]

theorem fib_add : fib (m + n + 1) = fib m * fib n + fib (m + 1) * fib (n + 1) := by
  induction n generalizing m with
  | zero => simp [fib]
  | succ n ih => rw [show m + (n + 1) = m + 1 + n by omega, ih, fib_add_two, fib_add_two]; grind

theorem fib_coprime_succ : Nat.gcd (fib n) (fib (n + 1)) = 1 := by
  induction n with
  | zero => rfl
  | succ n ih => rwa [fib_add_two, Nat.gcd_add_self_right, Nat.gcd_comm]

private theorem gcd_fib_add_mul : Nat.gcd (fib m) (fib (n + m * k)) = Nat.gcd (fib m) (fib n) := by
  induction k with
  | zero => rfl
  | succ k ih =>
    cases m with
    | zero => simp
    | succ m =>
      rw [show n + (m + 1) * (k + 1) = n + (m + 1) * k + m + 1 by grind, fib_add _ m,
        Nat.gcd_add_mul_right_right, Nat.Coprime.gcd_mul_right_cancel_right _ (fib_coprime_succ m), ih]

theorem fib_gcd : Nat.gcd (fib m) (fib n) = fib (Nat.gcd m n) := by
  induction m, n using Nat.gcd.induction with
  | H0 n => simp [fib]
  | H1 m n _ ih =>
    rw [Nat.gcd_rec m, ← ih, Nat.gcd_comm (fib (n % m)), ← gcd_fib_add_mul m (n % m) (n / m),
      Nat.mod_add_div]

theorem fib_dvd (divides : m ∣ n) : fib m ∣ fib n := by
  rw [← Nat.gcd_eq_left divides, ← fib_gcd]; exact Nat.gcd_dvd_right ..

theorem choose_zero_right : choose n 0 = 1 := by cases n <;> rfl

theorem choose_succ_succ : choose (n + 1) (k + 1) = choose n k + choose n (k + 1) := rfl

theorem choose_eq_zero_iff : choose n k = 0 ↔ n < k := by
  fun_induction choose n k <;> grind

theorem choose_self : choose n n = 1 := by
  induction n with
  | zero => rfl
  | succ n ih => rw [choose_succ_succ, ih, (choose_eq_zero_iff ..).mpr n.lt_succ_self]

theorem choose_one_right : choose n 1 = n := by
  induction n <;> simp_all [choose, choose_zero_right, Nat.add_comm]

theorem choose_succ_right : choose n (k + 1) * (k + 1) + choose n k * k = choose n k * n := by
  induction n generalizing k with
  | zero => cases k <;> simp [choose]
  | succ n ih =>
    cases k with
    | zero => simp [choose_one_right, choose_zero_right]
    | succ k => have := ih k; have := ih (k + 1); simp only [choose_succ_succ]; grind

theorem choose_mul_factorials : choose (m + k) k * factorial k * factorial m = factorial (m + k) := by
  induction k generalizing m with
  | zero => simp [choose_zero_right, factorial]
  | succ k ih =>
    have := ih (m + 1)
    have := choose_succ_right (m + 1 + k) k
    rw [show m + (k + 1) = m + 1 + k by omega]
    simp only [factorial_succ] at *
    grind

theorem choose_factorials (le : k ≤ n) :
    choose n k * factorial k * factorial (n - k) = factorial n := by
  simpa [Nat.sub_add_cancel le] using choose_mul_factorials (n - k) k

theorem choose_eq_div (le : k ≤ n) : choose n k = factorial n / (factorial k * factorial (n - k)) := by
  rw [← choose_factorials n k le, Nat.mul_assoc,
    Nat.mul_div_cancel _ (Nat.mul_pos (factorial_pos _) (factorial_pos _))]

theorem choose_symm (sum : m + k = n) : choose n m = choose n k := by
  rw [choose_eq_div n m (by omega), choose_eq_div n k (by omega), show n - m = k by omega,
    show n - k = m by omega, Nat.mul_comm]

theorem choose_bounds : (choose n k = 0 ↔ n < k) ∧ choose n k ≤ 2 ^ n := by
  refine ⟨choose_eq_zero_iff n k, ?_⟩
  fun_induction choose n k <;> grind [Nat.one_le_two_pow]

end ReiChecker.Certificate.Sequence
