import ReiChecker.Prelude.Real.Basic

/-! ℝ is a complete ordered field, in the classes that `grind` reads. -/

namespace ReiChecker.Prelude
open Lean.Grind Std

unseal Real Rat.cast Real.add Real.mul Real.neg Real.inv Real.pow Real.le Real.lt Real.sub Real.div
  Real.zpow

@[simp, norm_cast] theorem Rat.cast_add (p q : ℚ) : ((p + q : ℚ) : ℝ) = p + q := Real.field.ofRat_add p q
@[simp, norm_cast] theorem Rat.cast_mul (p q : ℚ) : ((p * q : ℚ) : ℝ) = p * q := Real.field.ofRat_mul p q
@[simp, norm_cast] theorem Rat.cast_le {p q : ℚ} : (p : ℝ) ≤ q ↔ p ≤ q := Real.field.ofRat_le p q
@[simp, norm_cast] theorem Rat.cast_natCast (n : ℕ) : ((n : ℚ) : ℝ) = n := rfl
@[simp, norm_cast] theorem Rat.cast_intCast (i : ℤ) : ((i : ℚ) : ℝ) = i := rfl

@[simp, norm_cast] theorem Rat.cast_ofNat (n : ℕ) :
    ((no_index (OfNat.ofNat n) : ℚ) : ℝ) = OfNat.ofNat n := rfl

@[simp, norm_cast] theorem Rat.cast_ofScientific (m : ℕ) (s : Bool) (e : ℕ) :
    ((OfScientific.ofScientific m s e : ℚ) : ℝ) = OfScientific.ofScientific m s e := rfl

@[simp, norm_cast] theorem Rat.cast_inj {p q : ℚ} : (p : ℝ) = q ↔ p = q := by
  refine ⟨fun h => Rat.le_antisymm (cast_le.mp ?_) (cast_le.mp ?_), congrArg _⟩
  all_goals rw [h]; exact cast_le.mpr Rat.le_refl

namespace Real

private theorem add_comm' (x y : ℝ) : x + y = y + x := field.add_comm x y
private theorem add_assoc' (x y z : ℝ) : x + y + z = x + (y + z) := field.add_assoc x y z
private theorem add_zero' (x : ℝ) : x + 0 = x := field.add_zero x
private theorem neg_add' (x : ℝ) : -x + x = 0 := field.neg_add_cancel x
private theorem mul_comm' (x y : ℝ) : x * y = y * x := field.mul_comm x y
private theorem mul_one' (x : ℝ) : x * 1 = x := field.mul_one x
private theorem mul_add' (x y z : ℝ) : x * (y + z) = x * y + x * z := field.mul_add x y z
private theorem mul_inv' {x : ℝ} : x ≠ 0 → x * x⁻¹ = 1 := field.mul_inv_cancel x
private theorem zero_ne_one' : (0 : ℝ) ≠ 1 := mt (@Rat.cast_inj 0 1).mp (by decide)

private theorem eq_neg {x y : ℝ} (h : x + y = 0) : x = -y := by
  rw [← add_zero' x, ← neg_add' y, add_comm' _ y, ← add_assoc', h, add_comm', add_zero']

private theorem mul_zero' (x : ℝ) : x * 0 = 0 := by
  have h : -(x * 0) + (x * 0 + x * 0) = 0 := by rw [← mul_add', add_zero', neg_add']
  rwa [← add_assoc', neg_add', add_comm', add_zero'] at h

private theorem cast_neg' (q : ℚ) : ((-q : ℚ) : ℝ) = -q :=
  eq_neg (by rw [← Rat.cast_add, Rat.neg_add_cancel]; rfl)

noncomputable instance instCommRing : CommRing ℝ where
  nsmul := ⟨fun n x => n * x⟩
  zsmul := ⟨fun i x => i * x⟩
  add_zero := add_zero'
  add_comm := add_comm'
  add_assoc := add_assoc'
  mul_assoc := field.mul_assoc
  mul_comm := mul_comm'
  mul_one := mul_one'
  one_mul x := by rw [mul_comm', mul_one']
  left_distrib := mul_add'
  right_distrib x y z := by simp only [mul_comm' _ z, mul_add']
  zero_mul x := by rw [mul_comm', mul_zero']
  mul_zero := mul_zero'
  pow_zero := field.pow_zero
  pow_succ := field.pow_succ
  ofNat_succ n := (congrArg Rat.cast (Rat.natCast_add n 1)).trans (Rat.cast_add ..)
  neg_add_cancel := neg_add'
  sub_eq_add_neg _ _ := rfl
  neg_zsmul i x := eq_neg <| by
    show ((-(i : ℚ) : ℚ) : ℝ) * x + ((i : ℚ) : ℝ) * x = 0
    rw [mul_comm', mul_comm' _ x, ← mul_add', cast_neg', neg_add', mul_zero']
  intCast_neg i := cast_neg' i

private theorem inv_inv' (x : ℝ) : x⁻¹⁻¹ = x := by
  have zero : (0 : ℝ)⁻¹ = 0 := field.inv_zero
  by_cases h : x = 0
  · rw [h, zero, zero]
  · have h := mul_inv' h
    have := @mul_inv' x⁻¹ fun e => zero_ne_one' (by rw [← h, e, mul_zero'])
    grind

noncomputable instance instField : Field ℝ where
  div_eq_mul_inv _ _ := rfl
  zero_ne_one := zero_ne_one'
  inv_zero := field.inv_zero
  mul_inv_cancel := mul_inv'
  zpow_zero := field.pow_zero
  zpow_succ := field.pow_succ
  zpow_neg x
    | 0 => by
      show x ^ (0 : ℕ) = (x ^ (0 : ℕ))⁻¹
      rw [show x ^ (0 : ℕ) = 1 from field.pow_zero x, ← Semiring.one_mul (1 : ℝ)⁻¹, mul_inv' zero_ne_one'.symm]
    | .ofNat (_ + 1) => rfl
    | .negSucc _ => (inv_inv' _).symm

instance : IsLinearOrder ℝ where
  le_refl x := (field.le_total x x).elim id id
  le_trans := field.le_trans
  le_antisymm := field.le_antisymm
  le_total := field.le_total

instance : LawfulOrderLT ℝ where
  lt_iff x y := (field.lt_iff x y).trans ⟨fun h => ⟨(field.le_total x y).resolve_right h, h⟩, And.right⟩

instance : OrderedAdd ℝ where
  add_le_left_iff {x y} z := by
    have add (x y z : ℝ) : x ≤ y → x + z ≤ y + z := field.add_le_add x y z
    refine ⟨add x y z, fun h => ?_⟩
    simpa only [add_assoc', add_comm' z, neg_add', add_zero'] using add _ _ (-z) h

private theorem mul_lt_mul' {x y z : ℝ} (h : x < y) (pos : 0 < z) : z * x < z * y := by
  have : 0 < z * (y - x) := field.mul_pos z (y - x) pos (OrderedAdd.sub_pos_iff.mpr h)
  rw [show z * (y - x) = z * y - z * x by grind] at this
  exact OrderedAdd.sub_pos_iff.mp this

instance : OrderedRing ℝ where
  zero_lt_one := (field.lt_iff _ _).mpr (mt (@Rat.cast_le 1 0).mp (by decide))
  mul_lt_mul_of_pos_left := mul_lt_mul'
  mul_lt_mul_of_pos_right {x y z} h pos := by simpa only [mul_comm' z] using mul_lt_mul' h pos

instance : IsCharP ℝ 0 := IsCharP.mk' _ _ fun n =>
  (@Rat.cast_inj n 0).trans (by simp)

instance : NoNatZeroDivisors ℝ := .mk' fun n x nonzero (h : (n : ℝ) * x = 0) =>
  (Field.of_mul_eq_zero h).resolve_left (Field.natCast_ne_zero nonzero)

/-- Completeness: a nonempty set with an upper bound has a least one. -/
theorem exists_least_bound (p : ℝ → Prop) : (∃ x, p x) → (∃ bound, ∀ x, p x → x ≤ bound) →
    ∃ least : ℝ, ∀ bound, least ≤ bound ↔ ∀ x, p x → x ≤ bound := field.complete p

end Real

@[simp, norm_cast] theorem Rat.cast_neg (q : ℚ) : ((-q : ℚ) : ℝ) = -q := Real.cast_neg' q

end ReiChecker.Prelude
