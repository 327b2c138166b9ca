import ReiChecker.Prelude.Lemmas.Numbers.Counting

/-! The first facts about primes, up to Fermat's little theorem. -/

namespace ReiChecker.Prelude
open ReiChecker.Prelude ReiChecker.Certificate
variable {p q n a b : Nat}

theorem Nat.Prime.two_le (prime : Nat.Prime p) : 2 ≤ p := prime.1

theorem Nat.Prime.eq_one_or_self_of_dvd (prime : Nat.Prime p) (d : Nat) (divides : d ∣ p) :
    d = 1 ∨ d = p := prime.2 d divides

theorem Nat.Prime.not_dvd_one (prime : Nat.Prime p) : ¬p ∣ 1 := by
  have := prime.1; rw [Nat.dvd_one]; omega

theorem Nat.Prime.coprime_iff_not_dvd (prime : Nat.Prime p) : Nat.gcd p n = 1 ↔ ¬p ∣ n := by
  have := prime.1
  have := prime.2 _ (Nat.gcd_dvd_left p n)
  rw [← Nat.gcd_eq_left_iff_dvd]; omega

theorem Nat.prime_dvd_prime_iff_eq (first : Nat.Prime p) (second : Nat.Prime q) : p ∣ q ↔ p = q :=
  ⟨fun h => (second.2 p h).resolve_left (by have := first.1; omega), (· ▸ Nat.dvd_refl _)⟩

theorem Nat.Prime.dvd_mul (prime : Nat.Prime p) : p ∣ a * b ↔ p ∣ a ∨ p ∣ b := by
  refine ⟨fun h => Decidable.or_iff_not_imp_left.mpr fun other => ?_,
    (·.elim (Nat.dvd_mul_right_of_dvd · _) (Nat.dvd_mul_left_of_dvd · _))⟩
  exact Nat.Coprime.dvd_of_dvd_mul_left (prime.coprime_iff_not_dvd.mpr other) h

theorem Nat.Prime.dvd_of_dvd_pow (prime : Nat.Prime p) (divides : p ∣ a ^ n) : p ∣ a := by
  induction n with
  | zero => exact (prime.not_dvd_one divides).elim
  | succ n ih => exact (prime.dvd_mul.mp divides).elim ih id

theorem Nat.Prime.dvd_factorial (prime : Nat.Prime p) : p ∣ Nat.factorial n ↔ p ≤ n := by
  refine ⟨fun divides => ?_, divides_factorial (by have := prime.1; omega)⟩
  induction n with
  | zero => exact (prime.not_dvd_one divides).elim
  | succ n ih => exact (prime.dvd_mul.mp divides).elim (Nat.le_of_dvd n.succ_pos) (Nat.le_succ_of_le ∘ ih)

theorem Nat.exists_dvd_of_not_prime2 (large : 2 ≤ n) (composite : ¬Nat.Prime n) :
    ∃ d, d ∣ n ∧ 2 ≤ d ∧ d < n := by
  refine Classical.byContradiction fun none => composite ⟨large, fun d divides => ?_⟩
  have := Nat.le_of_dvd (by omega) divides
  have := Nat.pos_of_dvd_of_pos divides (by omega)
  have : ¬(2 ≤ d ∧ d < n) := fun h => none ⟨d, divides, h⟩
  omega

theorem Nat.exists_prime_and_dvd (other : n ≠ 1) : ∃ p, Nat.Prime p ∧ p ∣ n := by
  induction n using Nat.strongRecOn with | _ n ih
  by_cases zero : n = 0
  · refine ⟨2, ⟨by omega, fun d h => ?_⟩, by omega⟩
    have := Nat.le_of_dvd (by omega) h
    have := Nat.pos_of_dvd_of_pos h (by omega)
    omega
  by_cases prime : Nat.Prime n
  · exact ⟨n, prime, Nat.dvd_refl n⟩
  obtain ⟨d, divides, _, less⟩ := Nat.exists_dvd_of_not_prime2 (by omega) prime
  obtain ⟨p, prime, h⟩ := ih d less (by omega)
  exact ⟨p, prime, Nat.dvd_trans h divides⟩

theorem Nat.exists_infinite_primes (n : Nat) : ∃ p, n ≤ p ∧ Nat.Prime p := by
  obtain ⟨p, prime, divides⟩ := Nat.exists_prime_and_dvd (n := Nat.factorial n + 1)
    (by have := factorial_positive n; omega)
  refine ⟨p, Nat.le_of_not_le fun small => prime.not_dvd_one ?_, prime⟩
  exact (Nat.dvd_add_right (prime.dvd_factorial.mpr small)).mp divides

theorem Nat.Prime.dvd_choose_self {k : Nat} (prime : Nat.Prime p) (positive : k ≠ 0) (less : k < p) :
    p ∣ Nat.choose p k := by
  obtain _ | k := k; contradiction
  obtain _ | n := p; contradiction
  exact (prime.dvd_mul.mp ⟨_, succ_mul_choose n k⟩).resolve_left (Nat.not_dvd_of_pos_of_lt k.succ_pos less)

end ReiChecker.Prelude

namespace ReiChecker.Certificate
open ReiChecker.Prelude
variable {p n a : Nat}

theorem exists_small_factor (large : 2 ≤ n) (composite : ¬Nat.Prime n) :
    ∃ p, Nat.Prime p ∧ p ∣ n ∧ p * p ≤ n := by
  obtain ⟨d, ⟨e, rfl⟩, _, less⟩ := Nat.exists_dvd_of_not_prime2 large composite
  have small {d e : Nat} (_ : 2 ≤ d) (_ : d ≤ e) : ∃ p, Nat.Prime p ∧ p ∣ d * e ∧ p * p ≤ d * e := by
    obtain ⟨p, prime, divides⟩ := Nat.exists_prime_and_dvd (n := d) (by omega)
    have := Nat.le_of_dvd (by omega) divides
    exact ⟨p, prime, Nat.dvd_mul_right_of_dvd divides _, Nat.mul_le_mul this (by omega)⟩
  rcases Nat.le_total d e with le | le
  · exact small ‹_› le
  · exact Nat.mul_comm d e ▸ small (Nat.lt_of_mul_lt_mul_left (a := d) (by omega)) le

/-- The first `k` terms of the expansion of `(x + 1) ^ n`. -/
private def expansion (x n : Nat) : Nat → Nat
  | 0 => 0
  | k + 1 => expansion x n k + Nat.choose n k * x ^ k

private theorem expansion_eq (x : Nat) {n k : Nat} (all : n < k) : expansion x n k = (x + 1) ^ n := by
  have pascal (n k) : expansion x (n + 1) (k + 1) = expansion x n (k + 1) + x * expansion x n k := by
    induction k with
    | zero => simp [expansion, choose_zero]
    | succ k ih => rw [expansion, ih]; simp only [expansion, Nat.choose]; grind
  induction n generalizing k with
  | zero => induction all with
    | refl => rfl
    | step h ih => simp [expansion, ih, choose_of_lt h]
  | succ n ih =>
    obtain _ | k := k; contradiction
    rw [pascal, ih (by omega), ih (by omega)]; grind

theorem pow_prime_mod (prime : Nat.Prime p) (a : Nat) : a ^ p % p = a % p := by
  have positive : 0 < p := by have := prime.1; omega
  induction a with
  | zero => rw [Nat.zero_pow positive]
  | succ a ih =>
    have middle (k) (less : k < p) : expansion a p (k + 1) % p = 1 % p := by
      induction k with
      | zero => simp [expansion, choose_zero]
      | succ k ih =>
        obtain ⟨c, multiple⟩ := prime.dvd_choose_self k.succ_ne_zero less
        rw [expansion, multiple, Nat.mul_assoc, Nat.add_mul_mod_self_left, ih (by omega)]
    have last (n) : Nat.choose n n = 1 := by
      induction n <;> simp [Nat.choose, choose_of_lt, *]
    have := middle (p - 1) (by omega)
    rw [Nat.sub_add_cancel positive] at this
    rw [← expansion_eq a p.lt_succ_self, expansion, last, Nat.one_mul, Nat.add_mod, this, ih,
      ← Nat.add_mod, Nat.add_comm]

theorem pow_pred_mod (prime : Nat.Prime p) (coprime : ¬p ∣ a) : a ^ (p - 1) % p = 1 := by
  have := prime.1
  have positive : 0 < a ^ (p - 1) := Nat.pow_pos (Nat.pos_of_ne_zero (by rintro rfl; simp at coprime))
  have : p ∣ a * (a ^ (p - 1) - 1) := by
    rw [Nat.mul_sub, ← Nat.pow_add_one', Nat.sub_add_cancel (by omega), Nat.mul_one]
    exact Nat.dvd_of_mod_eq_zero (Nat.sub_mod_eq_zero_of_mod_eq (pow_prime_mod prime a))
  obtain ⟨c, multiple⟩ := (prime.dvd_mul.mp this).resolve_left coprime
  rw [show a ^ (p - 1) = p * c + 1 by omega, Nat.mul_add_mod, Nat.mod_eq_of_lt ‹_›]

end ReiChecker.Certificate
