import ReiChecker.Prelude.Lemmas.Numbers.Prime

/-! What is worth knowing about a term in a goal about primes, divisors or congruences. -/

namespace ReiChecker.Certificate
open ReiChecker.Prelude

/-- The term occurs in a goal that speaks of `Nat.Prime p`. -/
def Beside {α : Type} (_p : Nat) (_term : α) : Prop := True

/-- The term occurs in a goal that quantifies over primes. -/
def Sought (_term : Nat) : Prop := True

/-- The term occurs in a goal about divisors or congruences. -/
def Occurs {α : Type} (_term : α) : Prop := True

namespace DivisorFact
variable {a b c n : Nat} {x y z : Int}

theorem euclid (_ : Occurs (a ∣ b * c)) :
    a ∣ b * c → (Nat.gcd a b = 1 → a ∣ c) ∧ (Nat.gcd a c = 1 → a ∣ b) := fun h =>
  ⟨(Nat.Coprime.dvd_of_dvd_mul_left · h), (Nat.Coprime.dvd_of_dvd_mul_right · h)⟩
theorem product (_ : Occurs (a * b ∣ c)) : Nat.gcd a b = 1 → a ∣ c → b ∣ c → a * b ∣ c :=
  Nat.Coprime.mul_dvd_of_dvd_of_dvd
theorem gcd (_ : Occurs (Nat.gcd a b)) : Nat.gcd a b = Nat.gcd b a := Nat.gcd_comm a b
theorem gcdMul (_ : Occurs (Nat.gcd a (b * c))) :
    Nat.gcd a (b * c) = 1 ↔ Nat.gcd a b = 1 ∧ Nat.gcd a c = 1 :=
  Nat.coprime_mul_iff_right
theorem gcdPow (_ : Occurs (Nat.gcd (a ^ n) (b ^ c))) :
    Nat.gcd a b = 1 → Nat.gcd (a ^ n) (b ^ c) = 1 :=
  Nat.Coprime.pow n c
theorem lcm (_ : Occurs (Nat.lcm a b)) : Nat.gcd a b * Nat.lcm a b = a * b := Nat.gcd_mul_lcm a b

theorem add (_ : Occurs ((a + b) % n)) : (a + b) % n = (a % n + b % n) % n := Nat.add_mod ..
theorem mul (_ : Occurs (a * b % n)) : a * b % n = a % n * (b % n) % n := Nat.mul_mod ..
theorem pow (_ : Occurs (a ^ b % n)) : a ^ b % n = (a % n) ^ b % n := Nat.pow_mod ..
theorem addInt (_ : Occurs ((x + y) % z)) : (x + y) % z = (x % z + y % z) % z := Int.add_emod ..
theorem subInt (_ : Occurs ((x - y) % z)) : (x - y) % z = (x % z - y % z) % z := Int.sub_emod ..
theorem mulInt (_ : Occurs (x * y % z)) : x * y % z = x % z * (y % z) % z := Int.mul_emod ..
theorem powInt (_ : Occurs (x ^ n % z)) : x ^ n % z = (x % z) ^ n % z := by
  induction n with
  | zero => simp
  | succ n ih =>
    rw [Int.pow_succ, Int.pow_succ, Int.mul_emod, ih trivial, Int.mul_emod ((x % z) ^ n), Int.emod_emod]
theorem congruent (_ : Occurs (x % z = y % z)) : x % z = y % z ↔ z ∣ x - y :=
  Int.emod_eq_emod_iff_emod_sub_eq_zero.trans Int.dvd_iff_emod_eq_zero.symm

end DivisorFact

namespace PrimeFact
variable {p a b n : Nat} {x y : Int}

theorem itself (_ : Beside p p) (prime : Nat.Prime p) : 2 ≤ p ∧ (p = 2 ∨ p % 2 = 1) := by
  have := prime.1; have := prime.2 2; omega
theorem divisor (_ : Beside p (a ∣ p)) (prime : Nat.Prime p) : a ∣ p → a = 1 ∨ a = p := prime.2 a
theorem remainder (_ : Beside p (a % b)) : a % b = 0 ↔ b ∣ a := Nat.dvd_iff_mod_eq_zero.symm
theorem product (_ : Beside p (a * b)) (prime : Nat.Prime p) :
    (p ∣ a * b ↔ p ∣ a ∨ p ∣ b) ∧ (p = a * b → a = 1 ∨ b = 1) :=
  ⟨prime.dvd_mul, fun h => (prime.2 a ⟨b, h⟩).imp_right fun same =>
    Nat.eq_of_mul_eq_mul_left (n := a) (by have := prime.1; omega) (by omega)⟩
theorem power (_ : Beside p (a ^ n)) (prime : Nat.Prime p) :
    (p ∣ a ^ n ↔ p ∣ a ∧ n ≠ 0) ∧ (p = a ^ n → n = 1) := by
  have := prime.1
  obtain _ | n := n
  · exact ⟨by simp; omega, by simp; omega⟩
  refine ⟨⟨fun h => ⟨prime.dvd_of_dvd_pow h, by omega⟩, fun h => Nat.dvd_mul_left_of_dvd h.1 _⟩, fun h => ?_⟩
  have := (product trivial prime).2 (h.trans (Nat.pow_succ a n))
  have : a ≠ 1 := by rintro rfl; rw [Nat.one_pow] at h; omega
  simp_all
theorem factorial (_ : Beside p (Nat.factorial n)) (prime : Nat.Prime p) :
    p ∣ Nat.factorial n ↔ p ≤ n :=
  prime.dvd_factorial
theorem binomial (_ : Beside p (Nat.choose p n)) (prime : Nat.Prime p) :
    n ≠ 0 → n < p → p ∣ Nat.choose p n :=
  prime.dvd_choose_self
theorem gcd (_ : Beside p (Nat.gcd a b)) :
    Nat.gcd a b = Nat.gcd b a ∧ (p ∣ Nat.gcd a b ↔ p ∣ a ∧ p ∣ b) :=
  ⟨Nat.gcd_comm a b, Nat.dvd_gcd_iff⟩
theorem coprime (_ : Beside p (Nat.gcd p n)) (prime : Nat.Prime p) :
    (Nat.gcd p n = 1 ↔ ¬p ∣ n) ∧ (Nat.gcd p n = p ↔ p ∣ n) ∧ (0 < n → p ∣ n → p ≤ n) :=
  ⟨prime.coprime_iff_not_dvd, Nat.gcd_eq_left_iff_dvd, Nat.le_of_dvd⟩
theorem fermat (_ : Beside p (a ^ p)) (prime : Nat.Prime p) : a ^ p % p = a % p ∧ p ∣ a ^ p - a :=
  ⟨pow_prime_mod prime a, Nat.dvd_of_mod_eq_zero (Nat.sub_mod_eq_zero_of_mod_eq (pow_prime_mod prime a))⟩
theorem fermatUnit (_ : Beside p (a ^ (p - 1))) (prime : Nat.Prime p) :
    1 % p = 1 ∧ (0 < a → p ∣ a → p ≤ a) ∧ (¬p ∣ a → a ^ (p - 1) % p = 1 ∧ p ∣ a ^ (p - 1) - 1) :=
  ⟨Nat.mod_eq_of_lt prime.1, Nat.le_of_dvd, fun h => ⟨pow_pred_mod prime h,
    by simpa [pow_pred_mod prime h] using Nat.dvd_sub_mod (n := p) (a ^ (p - 1))⟩⟩
theorem totient (_ : Beside p (Nat.totient p)) (prime : Nat.Prime p) : Nat.totient p = p - 1 := by
  obtain _ | n := p; cases prime.1
  have : n ≠ 0 := by have := prime.1; omega
  show ((List.range' 0 (n + 1)).filter fun a => Nat.gcd (n + 1) a = 1).length = n
  rw [List.range'_succ, List.filter_cons_of_neg (by simpa), List.filter_eq_self.mpr, List.length_range']
  intro a member
  have := List.mem_range'_1.mp member
  exact decide_eq_true (prime.coprime_iff_not_dvd.mpr (Nat.not_dvd_of_pos_of_lt (by omega) (by omega)))

theorem remainderInt (_ : Beside p (x % y)) : x % y = 0 ↔ y ∣ x := Int.dvd_iff_emod_eq_zero.symm
theorem productInt (_ : Beside p (x * y)) (prime : Nat.Prime p) : ↑p ∣ x * y ↔ ↑p ∣ x ∨ ↑p ∣ y := by
  simp only [Int.ofNat_dvd_left, Int.natAbs_mul, prime.dvd_mul]
theorem powerInt (_ : Beside p (x ^ n)) (prime : Nat.Prime p) : ↑p ∣ x ^ n ↔ ↑p ∣ x ∧ n ≠ 0 := by
  simp only [Int.ofNat_dvd_left, Int.natAbs_pow, (power trivial prime).1]

theorem larger (_ : Sought n) : ∃ p, n < p ∧ Nat.Prime p := Nat.exists_infinite_primes (n + 1)
theorem composite (_ : Sought n) : ∃ a, n + 3 < a ∧ ¬Nat.Prime a :=
  ⟨2 * n + 4, by omega, fun prime => by have := prime.2 2; omega⟩
theorem factor (_ : Sought n) : n ≠ 1 → ∃ p, Nat.Prime p ∧ p ∣ n ∧ (n ≠ 0 → p ≤ n) := fun other =>
  (Nat.exists_prime_and_dvd other).imp fun _ ⟨prime, h⟩ => ⟨prime, h, fun _ => Nat.le_of_dvd (by omega) h⟩
theorem smallFactor (_ : Sought n) :
    2 ≤ n → ¬Nat.Prime n → ∃ p, Nat.Prime p ∧ p ∣ n ∧ p * p ≤ n ∧ 2 ≤ p ∧ p < n :=
  fun large composite => (exists_small_factor large composite).imp fun p ⟨prime, h, small⟩ =>
    ⟨prime, h, small, prime.1, by have := prime.1; have := Nat.mul_le_mul_right p this; omega⟩

end PrimeFact
end ReiChecker.Certificate
