import ReiChecker.Prelude.Lemmas.Sequences
import ReiChecker.Prelude.Lemmas.Sums

/-! Sums along a row of Pascal's triangle. -/

namespace ReiChecker.Certificate.Sequence
open ReiChecker.Prelude ReiChecker.Prelude.Finset Lean.Grind
open ReiChecker.Prelude.Nat (choose)
attribute [local instance] Semiring.natCast

variable {R : Type} [CommSemiring R]

private theorem next_row (f : Nat → R) (n : Nat) :
    ∑ k ∈ range (n + 1 + 1), (choose (n + 1) k : R) * f k =
      ∑ k ∈ range (n + 1), (choose n k : R) * f k + ∑ k ∈ range (n + 1), (choose n k : R) * f (k + 1) := by
  have padded := sum_range_succ' (fun k => (choose n k : R) * f k) (n + 1)
  rw [sum_range_succ, (choose_eq_zero_iff n (n + 1)).mpr n.lt_succ_self] at padded
  rw [sum_range_succ' _ (n + 1)]
  simp only [choose_succ_succ, Semiring.natCast_add, Semiring.right_distrib, sum_add_distrib,
    choose_zero_right, Semiring.natCast_zero, Semiring.zero_mul, Semiring.add_zero] at *
  rw [padded]; grind

theorem binomial (x y : R) (n : Nat) :
    ∑ k ∈ range (n + 1), (choose n k : R) * (x ^ k * y ^ (n - k)) = (x + y) ^ n := by
  induction n with
  | zero => simp only [sum_range_succ, sum_range_zero, choose, Semiring.natCast_one]; grind
  | succ n ih =>
    rw [next_row, ← sum_add_distrib, Semiring.pow_succ, CommSemiring.mul_comm, ← ih, mul_sum]
    refine sum_range_congr _ _ _ fun k _ => ?_
    rw [Nat.add_sub_add_right, show n + 1 - k = n - k + 1 by omega]
    simp only [Semiring.pow_succ]; grind

theorem nat_binomial (x y n : Nat) :
    ∑ k ∈ range (n + 1), choose n k * (x ^ k * y ^ (n - k)) = (x + y) ^ n := binomial x y n

private theorem row_moments (n : Nat) : ∑ k ∈ range (n + 1), choose n k = 2 ^ n ∧
    2 * ∑ k ∈ range (n + 1), choose n k * k = n * 2 ^ n ∧
    4 * ∑ k ∈ range (n + 1), choose n k * (k * k) = n * (n + 1) * 2 ^ n := by
  induction n with
  | zero => decide
  | succ n ih =>
    have next (f : Nat → Nat) : ∑ k ∈ range (n + 1 + 1), choose (n + 1) k * f k =
      ∑ k ∈ range (n + 1), choose n k * f k + ∑ k ∈ range (n + 1), choose n k * f (k + 1) := next_row f n
    have zeroth := next fun _ => 1
    rw [next fun k => k, next fun k => k * k]
    simp only [Nat.mul_add, Nat.add_mul, Nat.mul_one, Nat.one_mul, sum_add_distrib] at zeroth ⊢
    simp only [Nat.pow_succ, Nat.mul_add, Nat.add_mul, Nat.mul_one, ← Nat.mul_assoc] at ih ⊢
    omega

theorem row_sum_mul (n : Nat) : 2 * ∑ k ∈ range (n + 1), choose n k * k = n * 2 ^ n :=
  (row_moments n).2.1

theorem row_sum_mul_sq (n : Nat) :
    4 * ∑ k ∈ range (n + 1), choose n k * (k * k) = n * (n + 1) * 2 ^ n := (row_moments n).2.2

theorem vandermonde (m n r : Nat) :
    ∑ k ∈ range (r + 1), choose m k * choose n (r - k) = choose (m + n) r := by
  induction m generalizing r with
  | zero =>
    have zero := mul_sum (fun _ => 0) r 0
    simp only [Nat.zero_mul] at zero
    simp [sum_range_succ', choose, ← zero]
  | succ m ih =>
    cases r with
    | zero => simp [sum_range_succ, sum_range_zero, choose_zero_right]
    | succ r =>
      rw [Nat.add_right_comm m, choose_succ_succ, ← ih, ← ih, sum_range_succ' _ (r + 1),
        sum_range_succ' _ (r + 1)]
      simp only [choose_succ_succ, Nat.add_mul, sum_add_distrib, Nat.add_sub_add_right,
        choose_zero_right, Nat.add_assoc]

theorem row_sum_squares (n : Nat) : ∑ k ∈ range (n + 1), choose n k * choose n k = choose (2 * n) n := by
  rw [Nat.two_mul, ← vandermonde]
  exact sum_range_congr _ _ _ fun k _ => by rw [choose_symm (n - k) n k (by omega)]

end ReiChecker.Certificate.Sequence
