import ReiChecker.Prelude.Logic
import ReiChecker.Prelude.Lemmas.Decidable
import ReiChecker.Prelude.Lemmas.Membership

/-! Rules that restate a proposition in plainer terms, and that move a negation inward. -/

namespace ReiChecker.Certificate.Means
open ReiChecker.Prelude
variable {p q : Prop} {α : Type} {a b m r : Nat} {x y z w : Int}

theorem notNot : ¬¬p ↔ p := Classical.not_not
theorem notAnd : ¬(p ∧ q) ↔ ¬p ∨ ¬q := Classical.not_and_iff_not_or_not
theorem notOr : ¬(p ∨ q) ↔ ¬p ∧ ¬q := not_or
theorem notImp : ¬(p → q) ↔ p ∧ ¬q := Classical.not_imp
theorem notIff : ¬(p ↔ q) ↔ p ∧ ¬q ∨ q ∧ ¬p := by grind
theorem notAll {p : α → Prop} : (¬∀ x, p x) ↔ ∃ x, ¬p x := Classical.not_forall
theorem notLeNat : ¬a ≤ b ↔ b < a := Nat.not_le
theorem notLtNat : ¬a < b ↔ b ≤ a := Nat.not_lt
theorem notLeInt : ¬x ≤ y ↔ y < x := Int.not_le
theorem notLtInt : ¬x < y ↔ y ≤ x := Int.not_lt
theorem not (h : p ↔ q) : ¬p ↔ ¬q := not_congr h
theorem imp : (p → q) ↔ ¬p ∨ q := by grind
theorem iff : (p ↔ q) ↔ p ∧ q ∨ ¬p ∧ ¬q := by grind

theorem ne {a b : α} : a ≠ b ↔ ¬a = b := .rfl
theorem gt [LT α] {a b : α} : a > b ↔ b < a := .rfl
theorem ge [LE α] {a b : α} : a ≥ b ↔ b ≤ a := .rfl
theorem unique {p : α → Prop} : ExistsUnique p ↔ ∃ x, p x ∧ ∀ y, p y → y = x := .rfl
theorem modNat : a ≡ b [MOD m] ↔ a % m = b % m := .rfl
theorem modInt : x ≡ y [ZMOD z] ↔ x % z = y % z := .rfl
theorem coprime : Nat.Coprime a b ↔ Nat.gcd a b = 1 := .rfl
theorem eqFin {i j : Fin m} : i = j ↔ i.val = j.val := Fin.val_inj.symm
theorem leFin {i j : Fin m} : i ≤ j ↔ i.val ≤ j.val := .rfl
theorem ltFin {i j : Fin m} : i < j ↔ i.val < j.val := .rfl
theorem memRange : a ∈ List.range b ↔ a < b := List.mem_range
theorem memRun : a ∈ List.range' b m ↔ b ≤ a ∧ a < b + m := List.mem_range'_1

theorem memCons {a b : α} {l : List α} : a ∈ b :: l ↔ a = b ∨ a ∈ l := List.mem_cons
theorem memNil {a : α} : a ∈ ([] : List α) ↔ False := List.mem_nil_iff a

theorem powerRat {s t : Rat} : s ^ m = t ↔ s.num ^ m = t.num ∧ s.den ^ m = t.den :=
  ⟨fun h => h ▸ ⟨rfl, rfl⟩, fun h => Rat.ext h.1 h.2⟩
theorem squareRat {s t : Rat} : s * s = t ↔ s ^ 2 = t := by rw [Rat.pow_succ, Rat.pow_one]

theorem multipleNat : (∃ k, a = m * k) ↔ m ∣ a := .rfl
theorem multipleInt : (∃ k, x = z * k) ↔ z ∣ x := .rfl

theorem offsetNat : (∃ k, a = m * k + r) ↔ r ≤ a ∧ a % m = r % m := by
  refine ⟨fun ⟨k, h⟩ => ⟨by omega, h ▸ Nat.mul_add_mod ..⟩, fun ⟨_, h⟩ => ?_⟩
  obtain ⟨k, _⟩ := Nat.dvd_of_mod_eq_zero (Nat.sub_mod_eq_zero_of_mod_eq h)
  exact ⟨k, by omega⟩

theorem offsetInt : (∃ k, x = z * k + w) ↔ z ∣ x - w := exists_congr fun _ => by omega

end ReiChecker.Certificate.Means
