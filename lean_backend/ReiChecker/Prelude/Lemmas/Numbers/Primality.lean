import ReiChecker.Prelude.Lemmas.Numbers.Prime

/-! Certificates that a number is prime or composite, and a quick test for small numbers. -/

namespace ReiChecker.Certificate
open ReiChecker.Prelude
noncomputable section
variable {n : Nat}

theorem composite_of_small (n : Nat) (check : Nat.ble n 1 = true) : ¬Nat.Prime n := fun prime => by
  have := prime.1; have := Nat.le_of_ble_eq_true check; omega

theorem composite_of_factor (n d : Nat)
    (check : (Nat.blt 1 d && Nat.blt d n && Nat.beq (n % d) 0) = true) :
    ¬Nat.Prime n := fun prime => by
  simp at check
  have := prime.2 d (Nat.dvd_of_mod_eq_zero check.2); omega

theorem composite_of_fermat (n a : Nat) (check : (!Nat.beq (powMod a n n) (a % n)) = true) :
    ¬Nat.Prime n := fun prime => by
  simp [powMod_eq, pow_prime_mod prime] at check

/-- No factor up to `k`: one `gcd`, since the kernel remembers the factorial. -/
private def sieved (k n : Nat) : Bool := Nat.beq (Nat.gcd n (factorial k)) 1

private theorem sieved_of_prime {k : Nat} (prime : Nat.Prime n) (large : k < n) :
    sieved k n = true := by
  rw [sieved, Nat.beq_eq, ← factorial_eq, prime.coprime_iff_not_dvd, prime.dvd_factorial]; omega

private theorem lt_of_sieved {k p : Nat} (clear : sieved k n = true) (prime : Nat.Prime p)
    (divides : p ∣ n) : k < p := by
  rw [sieved, Nat.beq_eq, ← factorial_eq] at clear
  exact Nat.lt_of_not_le fun small =>
    prime.not_dvd_one (clear ▸ Nat.dvd_gcd divides (prime.dvd_factorial.mpr small))

private theorem sieved_iff {k : Nat} (_ : 0 < k) (large : k < n) (small : n < (k + 1) * (k + 1)) :
    sieved k n = true ↔ Nat.Prime n := by
  refine ⟨fun clear => Classical.byContradiction fun composite => ?_, (sieved_of_prime · large)⟩
  obtain ⟨p, prime, divides, _⟩ := exists_small_factor (by omega) composite
  have : k + 1 ≤ p := lt_of_sieved clear prime divides
  have := Nat.mul_le_mul this this
  omega

/-- Sieves with bounds that double from `k`, until one passes the square root. -/
private def sieveFrom (n fuel : Nat) : Nat → Bool :=
  Nat.rec (fun _ => false) (fun _ rest k => Nat.rec false (fun j _ =>
    Bool.rec false (Bool.rec (rest (Nat.mul 2 j.succ)) true (Nat.ble n (Nat.mul j.succ j.succ)))
      (sieved j.succ n)) k) fuel

private theorem sieveFrom_iff {fuel k : Nat} (_ : 2 ≤ k) (large : k < n) (_ : n ≤ fuel + k) :
    sieveFrom n fuel k = true ↔ Nat.Prime n := by
  induction fuel generalizing k with
  | zero => omega
  | succ fuel ih =>
    have : sieveFrom n (fuel + 1) k =
        pick (sieved k n) (pick (Nat.ble n (k * k)) true (sieveFrom n fuel (2 * k))) false := by
      cases k; contradiction; rfl
    have : 2 * k ≤ k * k := Nat.mul_le_mul_right k ‹_›
    have := sieved_of_prime (k := k) (n := n)
    have := sieved_iff (by omega) large
    have := @ih (2 * k)
    simp only [pick_eq, Nat.ble_eq] at *; grind

def isPrime (n : Nat) : Bool :=
  Bool.rec (Bool.rec (sieveFrom n n 512) (sieved 256 n) (Nat.ble n 65536))
    (Bool.rec (sieved 16 n) (Bool.rec (sieved 4 n) (Nat.beq (Nat.div n 2) 1) (Nat.ble n 4)) (Nat.ble n 16))
    (Nat.ble n 256)

theorem isPrime_iff (n : Nat) : isPrime n = true ↔ Nat.Prime n := by
  show pick _ (pick _ (pick _ _ _) _) (pick _ _ _) = true ↔ _
  simp only [pick_eq, Nat.ble_eq]
  repeat' split
  · match n with
    | 0 | 1 => exact iff_of_false (by decide) (composite_of_small _ rfl)
    | 2 | 3 => exact iff_of_true rfl ((sieved_iff (k := 1) (by omega) (by omega) (by omega)).mp (by decide))
    | 4 => exact iff_of_false (by decide) (composite_of_factor 4 2 rfl)
  iterate 3 exact sieved_iff (by omega) (by omega) (by omega)
  exact sieveFrom_iff (by omega) (by omega) (by omega)

theorem prime_of_sieve (n : Nat) (check : isPrime n = true) : Nat.Prime n := (isPrime_iff n).mp check

/-- Every prime factor of `n` is one more than a multiple of `step`. -/
def FactorsInStep (n step : Nat) : Prop := ∀ p, Nat.Prime p → p ∣ n → step ∣ p - 1

theorem FactorsInStep.one (n : Nat) : FactorsInStep n 1 := fun _ _ _ => Nat.one_dvd _

private theorem pow_mod_of_dvd {a p d e : Nat} (one : a ^ d % p = 1) (divides : d ∣ e) :
    a ^ e % p = 1 := by
  obtain ⟨c, rfl⟩ := divides
  rw [Nat.pow_mul, Nat.pow_mod, one, Nat.one_pow, ← one, Nat.mod_mod]

private theorem pow_gcd_mod {a p d e : Nat} :
    a ^ d % p = 1 → a ^ e % p = 1 → a ^ Nat.gcd d e % p = 1 := by
  induction d, e using Nat.gcd.induction with
  | H0 => simp
  | H1 d e _ ih =>
    intro first second
    rw [← Nat.div_add_mod e d, Nat.pow_add, Nat.mul_mod, pow_mod_of_dvd first (Nat.dvd_mul_right ..),
      Nat.one_mul, Nat.mod_mod] at second
    exact Nat.gcd_rec d e ▸ ih second first

private theorem pow_dvd_of_not_dvd {q g : Nat} (prime : Nat.Prime q) :
    ∀ {k c : Nat}, q ^ k ∣ g * c → ¬q ∣ c → q ^ k ∣ g := fun divides coprime =>
  (Nat.Coprime.pow_left _ (prime.coprime_iff_not_dvd.mpr coprime)).dvd_of_dvd_mul_right divides

/-- Pocklington's criterion for the power `q ^ k` in `n - 1`, with `a` as the witness. -/
theorem FactorsInStep.extend (n step q k a : Nat) (known : FactorsInStep n step) (prime : Nat.Prime q)
    (check : (Nat.blt 1 n && Nat.beq ((n - 1) % q ^ k) 0 && Nat.beq (Nat.gcd step (q ^ k)) 1 &&
      Nat.beq (powMod a (n - 1) n) 1 &&
      Nat.beq (Nat.gcd (powMod a ((n - 1) / q) n - 1) n) 1) = true) :
    FactorsInStep n (Nat.mul step (Nat.pow q k)) := by
  simp only [Bool.and_eq_true, Nat.beq_eq, Nat.blt_eq, powMod_eq] at check
  obtain ⟨⟨⟨⟨large, power⟩, coprime⟩, fermat⟩, primitive⟩ := check
  intro p factor divides
  refine Nat.Coprime.mul_dvd_of_dvd_of_dvd coprime (known p factor divides) ?_
  have whole : a ^ (n - 1) % p = 1 := by
    rw [← Nat.mod_mod_of_dvd _ divides, fermat, Nat.mod_eq_of_lt factor.1]
  have unit : ¬p ∣ a := fun h => by
    rw [Nat.pow_mod, Nat.mod_eq_zero_of_dvd h, Nat.zero_pow (by omega)] at whole; simp at whole
  have order := pow_gcd_mod whole (pow_pred_mod factor unit)
  refine Nat.dvd_trans ?_ (Nat.gcd_dvd_right (n - 1) (p - 1))
  obtain ⟨c, product⟩ := Nat.gcd_dvd_left (n - 1) (p - 1)
  generalize Nat.gcd (n - 1) (p - 1) = g at *
  refine pow_dvd_of_not_dvd prime (product ▸ Nat.dvd_of_mod_eq_zero power) fun multiple => ?_
  have := pow_mod_of_dvd order (e := (n - 1) / q) ⟨_, product ▸ Nat.mul_div_assoc g multiple⟩
  rw [← Nat.mod_mod_of_dvd _ divides] at this
  have common := Nat.dvd_gcd (Nat.dvd_sub_mod (n := p) (a ^ ((n - 1) / q) % n)) divides
  rw [this, primitive] at common
  exact factor.not_dvd_one common

private theorem FactorsInStep.divisor {step d : Nat} (known : FactorsInStep n step) (_ : 0 < d)
    (divides : d ∣ n) : ∃ x, d = step * x + 1 := by
  induction d using Nat.strongRecOn with | _ d ih
  by_cases one : d = 1
  · exact ⟨0, one⟩
  obtain ⟨p, prime, e, rfl⟩ := Nat.exists_prime_and_dvd one
  have positive : 0 < e := Nat.pos_of_mul_pos_left ‹_›
  have := Nat.mul_le_mul_right e prime.1
  obtain ⟨x, _⟩ := known p prime (Nat.dvd_trans (Nat.dvd_mul_right ..) divides)
  obtain ⟨y, rfl⟩ := ih e (by omega) positive (Nat.dvd_trans (Nat.dvd_mul_left ..) divides)
  obtain rfl : p = step * x + 1 := by have := prime.1; omega
  exact ⟨step * x * y + x + y, by grind⟩

/--
The cube-root test of Brillhart, Lehmer and Selfridge. If `n = (step * x + 1) * (step * y + 1)`, then
`x + y` and `x * y` are digits of `n` in base `step`, and their discriminant is a square. It is not,
if it is negative or lies between the squares of `root` and `root + 1`.
-/
theorem FactorsInStep.prime (n step root : Nat) (known : FactorsInStep n step)
    (check : (let (sum, product) := ((n - 1) / step % step, (n - 1) / step / step)
      Nat.blt 1 n && (Nat.ble n (step * step) || Nat.ble n (step * step * step) &&
        (Nat.blt (sum * sum) (4 * product) || Nat.blt (root * root + 4 * product) (sum * sum) &&
          Nat.blt (sum * sum) ((root + 1) * (root + 1) + 4 * product)))) = true) : Nat.Prime n := by
  simp only [Bool.and_eq_true, Bool.or_eq_true, Nat.ble_eq, Nat.blt_eq] at check
  obtain ⟨large, check⟩ := check
  refine Classical.byContradiction fun composite => ?_
  obtain ⟨d, ⟨e, product⟩, _, less⟩ := Nat.exists_dvd_of_not_prime2 large composite
  have : 1 < e := Nat.lt_of_mul_lt_mul_left (a := d) (by omega)
  obtain ⟨x, rfl⟩ := known.divisor (d := d) (by omega) ⟨e, product⟩
  obtain ⟨y, rfl⟩ := known.divisor (d := e) (by omega) ⟨_, product.trans (Nat.mul_comm ..)⟩
  have positive : 0 < step := Nat.pos_of_mul_pos_right (b := x) (by omega)
  have : 0 < x := Nat.pos_of_mul_pos_left (a := step) (by omega)
  have : 0 < y := Nat.pos_of_mul_pos_left (a := step) (by omega)
  have expanded : n = step * step * (x * y) + step * (x + y) + 1 := by rw [product]; grind
  have : step * step ≤ step * step * (x * y) := Nat.le_mul_of_pos_right _ (Nat.mul_pos ‹_› ‹_›)
  obtain ⟨cube, check⟩ := check.resolve_left (by omega)
  have : x * y < step := Nat.lt_of_mul_lt_mul_left (a := step * step) (by omega)
  have : x + y ≤ x * y + 1 := by
    obtain _ | x := x; contradiction
    obtain _ | y := y; contradiction
    grind
  have digit : x + y < step := Nat.lt_of_not_le fun le => by
    obtain rfl : step = x * y + 1 := by omega
    rw [show x + y = x * y + 1 by omega] at expanded; grind
  have : n - 1 = step * (step * (x * y) + (x + y)) := by rw [Nat.mul_add, ← Nat.mul_assoc]; omega
  rw [this, Nat.mul_div_cancel_left _ positive, Nat.mul_add_mod, Nat.mul_add_div positive,
    Nat.mod_eq_of_lt digit, Nat.div_eq_of_lt digit] at check
  obtain ⟨gap, square⟩ : ∃ gap, (x + y) * (x + y) = gap * gap + 4 * (x * y) := by
    clear check this expanded product cube less
    rcases Nat.le_total x y with le | le <;> obtain ⟨gap, rfl⟩ := Nat.exists_eq_add_of_le le <;>
      exact ⟨gap, by simp only [Nat.mul_add, Nat.mul_comm]; omega⟩
  have := @Nat.mul_self_lt_mul_self_iff root gap
  have := @Nat.mul_self_lt_mul_self_iff gap (root + 1)
  omega

end
end ReiChecker.Certificate
