import ReiChecker.Prelude.NumberTheory
import ReiChecker.Prelude.Lemmas.Numbers.Loop

/-! Fast versions of factorials, binomial coefficients, Fibonacci numbers and digits. -/

namespace ReiChecker.Certificate
open ReiChecker.Prelude
noncomputable section

def factorial (n : Nat) : Nat := foldBetween Nat.mul 1 (fun i => i) 1 (Nat.add n 1)

theorem factorial_eq (n : Nat) : Nat.factorial n = factorial n := by
  have (n rest : Nat) : (List.range' 1 n).foldr (fun i => Nat.mul i) rest = Nat.factorial n * rest := by
    induction n generalizing rest with
    | zero => simp [Nat.factorial]
    | succ n ih => rw [List.range'_concat, List.foldr_append, ih]; simp [Nat.factorial]; grind
  rw [factorial, foldBetween_eq (op := Nat.mul) Nat.mul_assoc Nat.one_mul, this]; simp

theorem factorial_positive (n : Nat) : 0 < Nat.factorial n := by
  induction n <;> simp [Nat.factorial, *]

theorem divides_factorial {d n : Nat} (positive : 0 < d) (le : d ≤ n) : d ∣ Nat.factorial n := by
  induction le with
  | refl => cases d; contradiction; exact Nat.dvd_mul_right ..
  | step _ ih => exact Nat.dvd_mul_left_of_dvd ih _

theorem choose_zero (n : Nat) : Nat.choose n 0 = 1 := by cases n <;> rfl

theorem choose_of_lt : ∀ {n k : Nat}, n < k → Nat.choose n k = 0
  | 0, _ + 1, _ => rfl
  | n + 1, k + 1, _ => by rw [Nat.choose, choose_of_lt (by omega), choose_of_lt (by omega)]

theorem succ_mul_choose : ∀ n k, (k + 1) * Nat.choose (n + 1) (k + 1) = (n + 1) * Nat.choose n k
  | 0, 0 => rfl
  | 0, _ + 1 => by simp [Nat.choose]
  | n + 1, 0 => by have := succ_mul_choose n 0; rw [Nat.choose.eq_3]; grind [choose_zero]
  | n + 1, k + 1 => by
    have := succ_mul_choose n k
    have := succ_mul_choose n (k + 1)
    have : Nat.choose (n + 1) (k + 1) = Nat.choose n k + Nat.choose n (k + 1) := rfl
    rw [Nat.choose]; grind

theorem choose_mul_factorials (k j : Nat) :
    Nat.choose (j + k) k * Nat.factorial k * Nat.factorial j = Nat.factorial (j + k) := by
  induction k with
  | zero => simp [choose_zero, Nat.factorial]
  | succ k ih =>
    have := succ_mul_choose (j + k) k
    rw [← Nat.add_assoc, Nat.factorial, Nat.factorial]; grind

private theorem choose_symmetric (k j : Nat) : Nat.choose (j + k) k = Nat.choose (k + j) j := by
  apply Nat.eq_of_mul_eq_mul_right (Nat.mul_pos (factorial_positive k) (factorial_positive j))
  have := choose_mul_factorials k j
  have := choose_mul_factorials j k
  rw [Nat.add_comm k j] at *; grind

/-- The ways to choose `k` things and leave `j`, in `k` turns. -/
private def splits (k j : Nat) : Nat :=
  Nat.rec 1 (fun i rest => Nat.div (Nat.mul (Nat.add (Nat.add j i) 1) rest) (Nat.add i 1)) k

private theorem splits_eq (k j : Nat) : splits k j = Nat.choose (j + k) k := by
  induction k with
  | zero => exact (choose_zero j).symm
  | succ k ih =>
    show (j + k + 1) * splits k j / (k + 1) = _
    rw [ih, ← succ_mul_choose, Nat.mul_div_cancel_left _ k.succ_pos]; rfl

def choose (n k : Nat) : Nat :=
  pick (Nat.ble k n) (pick (Nat.ble k (Nat.sub n k)) (splits k (Nat.sub n k)) (splits (Nat.sub n k) k)) 0

theorem choose_eq (n k : Nat) : Nat.choose n k = choose n k := by
  simp only [choose, pick_eq, Nat.ble_eq, Nat.sub_eq, splits_eq, ← choose_symmetric k, ite_self]
  split
  · rw [Nat.sub_add_cancel ‹_›]
  · exact choose_of_lt (by omega)

private theorem fib_sum (m n : Nat) :
    Nat.fib (m + n + 1) = Nat.fib m * Nat.fib n + Nat.fib (m + 1) * Nat.fib (n + 1) := by
  induction n generalizing m with
  | zero => simp [Nat.fib]
  | succ n ih => rw [show m + (n + 1) = m + 1 + n by omega, ih]; simp only [Nat.fib]; grind

/-- From the Fibonacci numbers at `n` and `n + 1`, those at `2 * n + bit` and the next. -/
private def doubled (bit a b : Nat) : Nat × Nat :=
  let even := Nat.mul a (Nat.sub (Nat.add b b) a)
  let odd := Nat.add (Nat.mul a a) (Nat.mul b b)
  Bool.rec (odd, Nat.add even odd) (even, odd) (Nat.beq bit 0)

private theorem doubled_eq (n : Nat) :
    doubled (n % 2) (Nat.fib (n / 2)) (Nat.fib (n / 2 + 1)) = (Nat.fib n, Nat.fib (n + 1)) := by
  have split := Nat.div_add_mod n 2
  generalize n / 2 = h at *
  have odd := fib_sum h h
  have even : Nat.fib h * (Nat.fib (h + 1) + Nat.fib (h + 1) - Nat.fib h) = Nat.fib (h + h) := by
    have := fib_sum h (h + 1)
    rw [← Nat.add_assoc, Nat.fib, Nat.fib] at this
    rw [Nat.mul_sub]; grind
  rcases Nat.mod_two_eq_zero_or_one n with bit | bit
  · rw [bit, show n = h + h by omega, odd, ← even]; rfl
  · rw [bit, show n = h + h + 1 by omega, Nat.fib, odd, ← even]; rfl

private def fibPair (fuel : Nat) : Nat → Nat × Nat :=
  Nat.rec (fun _ => (0, 1)) (fun _ rest n => Bool.rec
    (Prod.rec (doubled (Nat.mod n 2)) (rest (Nat.div n 2))) (0, 1) (Nat.beq n 0)) fuel

private theorem fibPair_eq {fuel n : Nat} (enough : n ≤ fuel) :
    fibPair fuel n = (Nat.fib n, Nat.fib (n + 1)) := by
  induction fuel generalizing n with
  | zero => cases enough; rfl
  | succ fuel ih =>
    cases n with
    | zero => rfl
    | succ n =>
      show Prod.rec (motive := fun _ => Nat × Nat) (doubled ((n + 1) % 2)) (fibPair fuel ((n + 1) / 2)) = _
      rw [ih (by omega)]; exact doubled_eq _

def fib (n : Nat) : Nat := (fibPair n n).1

theorem fib_eq (n : Nat) : Nat.fib n = fib n := by rw [fib, fibPair_eq n.le_refl]

private def digitsWithin (base fuel : Nat) : Nat → List Nat :=
  Nat.rec (fun _ => []) (fun _ rest n =>
    Nat.rec [] (fun m _ => Nat.mod m.succ base :: rest (Nat.div m.succ base)) n) fuel

def digits (base n : Nat) : List Nat :=
  pick (Nat.ble 2 base) (digitsWithin base n n) (Nat.digits base n)

theorem digits_eq (base n : Nat) : Nat.digits base n = digits base n := by
  simp only [digits, pick_eq, Nat.ble_eq, right_eq_ite_iff]
  intro large
  suffices ∀ fuel n, n ≤ fuel → Nat.digits base n = digitsWithin base fuel n from this n n n.le_refl
  intro fuel
  induction fuel with
  | zero => intro n h; cases h; rw [Nat.digits]; rfl
  | succ fuel ih =>
    rintro (_ | n) _ <;> rw [Nat.digits]
    · rfl
    · have := Nat.div_lt_self n.succ_pos large
      rw [if_neg (by omega), if_neg (by omega), if_neg (by omega), ih _ (by grind)]; rfl

end
end ReiChecker.Certificate
