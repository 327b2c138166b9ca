/-!
What logic and the operations that are not polynomial mean, in comparisons of polynomials. A lemma
about an operation takes its result as a variable `t`, so that the caller's spelling is kept.
-/

namespace ReiChecker.Certificate.Nonlinear
open Lean.Grind Std

section Logic
variable (p q : Prop) (A : Type) (body : A → Prop)

theorem not_not (h : ¬¬p) : p := Classical.not_not.mp h
theorem not_and (h : ¬(p ∧ q)) : ¬p ∨ ¬q := Classical.not_and_iff_not_or_not.mp h
theorem not_or (h : ¬(p ∨ q)) : ¬p ∧ ¬q := _root_.not_or.mp h
theorem implies (h : p → q) : ¬p ∨ q := (Classical.em p).symm.imp_right h
theorem not_implies (h : ¬(p → q)) : p ∧ ¬q := Classical.not_imp.mp h
theorem iff (h : p ↔ q) : p ∧ q ∨ ¬p ∧ ¬q := by grind
theorem not_iff (h : ¬(p ↔ q)) : p ∧ ¬q ∨ ¬p ∧ q := by grind
theorem not_forall (h : ¬∀ x, body x) : ∃ x, ¬body x := Classical.not_forall.mp h
theorem not_exists (h : ¬∃ x, body x) : ∀ x, ¬body x := _root_.not_exists.mp h

/-- A witness can be named before it is known that there is one. -/
theorem name_witness [Inhabited A] (h : ∀ w, ((∃ x, body x) → body w) → False) : False :=
  h (Classical.epsilon body) Classical.epsilon_spec

theorem ite_meaning (_ : Decidable p) (a b t : A) (h : t = if p then a else b) :
    p ∧ t = a ∨ ¬p ∧ t = b := by grind

end Logic

section Order
variable (A : Type) [LE A] [IsLinearOrder A]

theorem not_lt [LT A] [LawfulOrderLT A] (a b : A) (h : ¬a < b) : b ≤ a := Std.not_lt.mp h
theorem lt [LT A] [LawfulOrderLT A] (a b : A) (h : a < b) : ¬b ≤ a := Std.not_le.mpr h

theorem max_meaning [DecidableLE A] (a b t : A) (h : t = if a ≤ b then b else a) :
    (a ≤ t ∧ b ≤ t) ∧ (t = a ∨ t = b) := by grind

theorem min_meaning [DecidableLE A] (a b t : A) (h : t = if a ≤ b then a else b) :
    (t ≤ a ∧ t ≤ b) ∧ (t = a ∨ t = b) := by grind

end Order

section Powers
variable (A : Type) [Semiring A] (a : A) (m n : Nat)

theorem pow_add : a ^ (m + n) = a ^ m * a ^ n := Semiring.pow_add a m n

theorem pow_mul : a ^ (m * n) = (a ^ m) ^ n := by
  induction n with
  | zero => rw [Nat.mul_zero, Semiring.pow_zero, Semiring.pow_zero]
  | succ n ih => rw [Nat.mul_succ, Semiring.pow_add, ih, Semiring.pow_succ]

theorem pow_mul_left : a ^ (m * n) = (a ^ n) ^ m := Nat.mul_comm n m ▸ pow_mul A a n m

end Powers

theorem pow_meaning (A : Type) [CommRing A] [LE A] [LT A] [LawfulOrderLT A] [IsLinearOrder A]
    [OrderedRing A] (a : A) (n : Nat) (t : A) (h : t = a ^ n) :
    1 ≤ a ∧ 1 ≤ t ∨ (0 < a ∧ a < 1) ∧ 0 < t ∧ t ≤ 1 ∨ a = 0 ∧ 0 ≤ t ∧ t ≤ 1 ∨ a < 0 := by
  subst h
  induction n with
  | zero => rw [Semiring.pow_zero]; grind
  | succ n ih =>
    rw [Semiring.pow_succ]
    generalize a ^ n = t at ih
    rcases ih with ⟨ha, ht⟩ | ⟨ha, ht⟩ | ⟨ha, ht⟩ | ha
    · have := OrderedRing.mul_le_mul_of_nonneg_left ha (c := t) (by grind)
      exact .inl (by grind)
    · have := OrderedRing.mul_lt_mul_of_pos_left ha.2 ht.1
      exact .inr (.inl ⟨ha, OrderedRing.mul_pos ht.1 ha.1, by grind⟩)
    · exact .inr (.inr (.inl (by rw [ha, Semiring.mul_zero]; grind)))
    · exact .inr (.inr (.inr ha))

section Field
variable (A : Type) [Field A]

theorem div_eq (a b : A) : a / b = a * b⁻¹ := Field.div_eq_mul_inv a b
theorem zpow_natCast (a : A) (n : Nat) : a ^ (n : Int) = a ^ n := Field.zpow_natCast a n

theorem zpow_neg (a : A) (n : Nat) : a ^ (-(n : Int)) = (a ^ n)⁻¹ := by
  rw [Field.zpow_neg, Field.zpow_natCast]

theorem inv_meaning (a t : A) (h : t = a⁻¹) : a ≠ 0 ∧ a * t = 1 ∨ a = 0 ∧ t = 0 := by grind

attribute [local instance] Semiring.natCast
variable [OfScientific A] [LawfulOfScientific A] (m e : Nat)

theorem decimal_down : (OfScientific.ofScientific m true e : A) = (m : A) / 10 ^ e := by
  rw [LawfulOfScientific.ofScientific_def, if_pos rfl]

theorem decimal_up : (OfScientific.ofScientific m false e : A) = (m : A) * 10 ^ e := by
  rw [LawfulOfScientific.ofScientific_def, if_neg Bool.false_ne_true]

end Field

namespace Nat
variable (a b t : Nat)

theorem not_le (h : ¬a ≤ b) : b + 1 ≤ a := by omega
theorem ne (h : a ≠ b) : a + 1 ≤ b ∨ b + 1 ≤ a := by omega
theorem sub_meaning (h : t = a - b) : a ≤ t + b ∧ (t + b = a ∨ t = 0) := by omega

theorem div_meaning (h : t = a / b) : b = 0 ∧ t = 0 ∨ 0 < b ∧ b * t ≤ a ∧ a < b * t + b := by
  subst h
  exact b.eq_zero_or_pos.imp (fun h => by simp [h])
    fun h => ⟨h, Nat.mul_div_le a b, Nat.lt_mul_div_succ a h⟩

theorem mod_meaning (h : t = a % b) : t + b * (a / b) = a := h ▸ Nat.mod_add_div a b

theorem pow_meaning (h : t = a ^ b) : a = 0 ∧ t ≤ 1 ∨ 1 ≤ a ∧ 1 ≤ t :=
  h ▸ a.eq_zero_or_pos.imp (fun zero => by cases b <;> simp [zero]) fun h => ⟨h, Nat.pow_pos h⟩

theorem natAbs_meaning (i : Int) (t : Nat) (h : t = i.natAbs) : (t : Int) = i ∨ (t : Int) = -i := by
  omega

theorem toNat_meaning (i : Int) : i ≤ i.toNat ∧ ((i.toNat : Int) = i ∨ i.toNat = 0) := by omega

theorem sqrt_meaning : a.sqrt * a.sqrt ≤ a ∧ a < (a.sqrt + 1) * (a.sqrt + 1) :=
  ⟨Nat.sqrt_le a, Nat.lt_succ_sqrt a⟩

end Nat

namespace Int
variable (a b t : Int)

theorem not_le (h : ¬a ≤ b) : b + 1 ≤ a := by omega
theorem ne (h : a ≠ b) : a + 1 ≤ b ∨ b + 1 ≤ a := by omega

theorem div_meaning (h : t = a / b) :
    b = 0 ∧ t = 0 ∨ b * t ≤ a ∧ (0 < b ∧ a < b * t + b ∨ b < 0 ∧ a < b * t - b) := by
  subst h
  by_cases zero : b = 0
  · simp [zero]
  · have := Int.emod_add_mul_ediv a b
    have := Int.emod_nonneg a zero
    have := Int.emod_lt a zero
    omega

theorem mod_meaning (h : t = a % b) : t + b * (a / b) = a := h ▸ Int.emod_add_mul_ediv a b

end Int
end ReiChecker.Certificate.Nonlinear
