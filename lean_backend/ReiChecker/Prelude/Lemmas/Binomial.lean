import ReiChecker.Prelude.Lemmas.Sequences
import ReiChecker.Prelude.Lemmas.Sums

/-! Sums along a row of Pascal's triangle. -/

namespace ReiChecker.Certificate.Sequence
open ReiChecker.Prelude ReiChecker.Prelude.Finset Lean.Grind
open ReiChecker.Prelude.Nat (choose)

section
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

end

theorem nat_binomial (x y n : Nat) :
    ∑ k ∈ range (n + 1), choose n k * (x ^ k * y ^ (n - k)) = (x + y) ^ n := binomial x y n

private theorem weighted_telescope (n : Nat) (f : Int → Int) (w : Nat → Nat) (d : Nat) (c : Int)
    (parts : ∀ k : Nat, (d : Int) * w k = c + k * f k + (k - n) * f (k + 1)) (m : Nat) :
    (d : Int) * ((∑ k ∈ range m, choose n k * w k : Nat) : Int) + choose n m * m * f m =
      c * ((∑ k ∈ range m, choose n k : Nat) : Int) := by
  induction m with
  | zero => simp [sum_range_zero]
  | succ m ih =>
    have step : (choose n (m + 1) : Int) * (m + 1) + choose n m * m = choose n m * n := by
      exact_mod_cast choose_succ_right n m
    rw [sum_range_succ, sum_range_succ, Int.natCast_add, Int.natCast_mul, Int.natCast_succ m, Int.natCast_add]
    have next : (choose n (m + 1) : Int) * (m + 1) = choose n m * n - choose n m * m := by omega
    rw [Int.mul_add (d : Int), Int.mul_left_comm (d : Int), parts m, next, Int.mul_add c, ← ih]
    clear parts ih step next
    grobner

/-- Any polynomial weight `w` has such an `f`, whose terms cancel in pairs along the row. -/
theorem weighted_row (n : Nat) (f : Int → Int) (w : Nat → Nat) (d added removed : Nat)
    (parts : ∀ k : Nat, (d : Int) * w k = (added - removed : Int) + k * f k + (k - n) * f (k + 1)) :
    d * ∑ k ∈ range (n + 1), choose n k * w k + removed * 2 ^ n = added * 2 ^ n := by
  have all := weighted_telescope n f w d _ parts (n + 1)
  have plain : ∑ k ∈ range (n + 1), choose n k = 2 ^ n := by simpa using nat_binomial 1 1 n
  rw [plain, (choose_eq_zero_iff n (n + 1)).mpr n.lt_succ_self, Int.sub_mul] at all
  simp only [Int.natCast_zero, Int.zero_mul, ← Int.natCast_mul] at all
  omega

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

end ReiChecker.Certificate.Sequence
