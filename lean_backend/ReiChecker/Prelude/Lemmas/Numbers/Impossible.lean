import ReiChecker.Prelude.Lemmas.Numbers.Residue

/-! Rules that show facts to be impossible: no remainders allow them, or they lead to a descent. -/

namespace ReiChecker.Certificate
open ReiChecker.Prelude

/-- The test passes wherever the proposition holds. -/
def Allows (p : Prop) (test : Bool) : Prop := p → test = true

/-- The modulus by which equations and primes are tried. -/
def Trial (_modulus : Nat) : Prop := True

namespace Allows
variable {p q : Prop} {s t : Bool} {a b m r r' c : Nat} {x y : Int}

theorem anything : Allows p true := fun _ => rfl
theorem decided (h : Decides p t) : Allows p t := h.mpr
theorem and (h : Allows p s) (k : Allows q t) : Allows (p ∧ q) (Bool.rec false t s) := by
  cases s <;> simp_all [Allows]
theorem or (h : Allows p s) (k : Allows q t) : Allows (p ∨ q) (Bool.rec t true s) := by
  cases s <;> simp_all [Allows]
theorem restated (same : p ↔ q) (h : Allows q t) : Allows p t := fun holds => h (same.mp holds)

theorem eqInt (_ : Trial m) (h : Residue m x r) (k : Residue m y r') :
    Allows (x = y) (Nat.beq (Nat.mod r m) (Nat.mod r' m)) := fun same =>
  Nat.beq_eq.mpr (Residue.nat_iff.mp (h.symm.trans (same ▸ k)))

theorem eqNat (h : Allows ((a : Int) = b) t) : Allows (a = b) t := fun same => h (congrArg _ same)

theorem prime (_ : Trial m) (positive : 0 < m) (h : Residue m a r) (size : Capped (m + 2) a c) :
    Allows (Nat.Prime a) (Bool.rec (Nat.beq (Nat.gcd m r) 1) (isPrime c) (Nat.ble c (m + 1))) := fun prime => by
  show pick _ _ _ = true
  simp only [pick_eq, Nat.ble_eq, Capped] at size ⊢
  split
  · exact (isPrime_iff c).mpr (by rwa [show c = a by omega])
  · rw [Nat.beq_eq, ← Residue.gcdRight ⟨rfl, positive⟩ h, prime.coprime_iff_not_dvd]
    exact Nat.not_dvd_of_pos_of_lt positive (by omega)

theorem absurd (p : Prop) (t : Bool) (h : Allows p t) (holds : p) (fails : (!t) = true) : False := by
  rw [h holds] at fails; contradiction

end Allows

theorem not_dvd_parts (a b : Nat) (x : Int) (coprime : Nat.beq (Nat.gcd a b) 1 = true)
    (h : ¬(a * b : Nat) ∣ x.natAbs) :
    ¬(a : Int) ∣ x ∨ ¬(b : Int) ∣ x := Classical.not_and_iff_not_or_not.mp fun ⟨left, right⟩ =>
  h (Nat.Coprime.mul_dvd_of_dvd_of_dvd (Nat.eq_of_beq_eq_true coprime) (Int.ofNat_dvd_left.mp left)
    (Int.ofNat_dvd_left.mp right))

/-! Ways to say that a numeral does not divide a term. -/
namespace Indivisible
variable {m a : Nat} {x : Int}

theorem nat (h : ¬OfNat.ofNat m ∣ a) : ¬m ∣ (a : Int).natAbs := h
theorem int (h : ¬OfNat.ofNat m ∣ x) : ¬m ∣ x.natAbs := mt Int.ofNat_dvd_left.mpr h
theorem natMod (h : ¬a % OfNat.ofNat m = 0) : ¬m ∣ (a : Int).natAbs := mt Nat.mod_eq_zero_of_dvd h
theorem intMod (h : ¬x % OfNat.ofNat m = 0) : ¬m ∣ x.natAbs := int (mt Int.emod_eq_zero_of_dvd h)

end Indivisible

/-- Infinite descent: every solution is `p` times another, so the only one is zero. -/
theorem descent3 (P : Int → Int → Int → Prop) (p : Int) (large : 2 ≤ p)
    (divisible : ∀ x y z, P x y z → p ∣ x ∧ p ∣ y ∧ p ∣ z) (scales : ∀ x y z, P (p * x) (p * y) (p * z) → P x y z)
    (x y z : Int) (h : P x y z) : x = 0 ∧ y = 0 ∧ z = 0 := by
  generalize size : x.natAbs + y.natAbs + z.natAbs = n
  induction n using Nat.strongRecOn generalizing x y z with | _ n ih
  obtain ⟨⟨x, rfl⟩, ⟨y, rfl⟩, z, rfl⟩ := divisible x y z h
  have grows (w : Int) : 2 * w.natAbs ≤ (p * w).natAbs := Int.natAbs_mul p w ▸ Nat.mul_le_mul_right _ (by omega)
  by_cases zero : n = 0; omega
  have smaller : x.natAbs + y.natAbs + z.natAbs < n := by have := grows x; have := grows y; have := grows z; omega
  simp [ih _ smaller x y z (scales x y z h) rfl]

theorem descent2 (P : Int → Int → Prop) (p : Int) (large : 2 ≤ p)
    (divisible : ∀ x y, P x y → p ∣ x ∧ p ∣ y)
    (scales : ∀ x y, P (p * x) (p * y) → P x y) (x y : Int) (h : P x y) : x = 0 ∧ y = 0 :=
  (descent3 (fun x y z => P x y ∧ z = 0) p large (fun x y _ ⟨h, zero⟩ => by simp [divisible x y h, zero])
    (fun x y _ ⟨h, zero⟩ => ⟨scales x y h, (Int.mul_eq_zero.mp zero).resolve_left (by omega)⟩) x y 0 ⟨h, rfl⟩).imp_right (·.1)

theorem instance_of_all (f : Nat → Bool) (bound x : Nat) (less : x < bound)
    (all : allBetween f 0 bound = true) :
    f x = true := allBetween_iff.mp all x x.zero_le less

end ReiChecker.Certificate
