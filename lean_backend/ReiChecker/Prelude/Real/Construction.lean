import ReiChecker.Prelude.Real.Cauchy
import ReiChecker.Prelude.Real.CompleteField

/-! A complete ordered field exists: Cauchy sequences, with those that end up together made equal. -/

namespace ReiChecker.Construction
open Cauchy

def sameLimit : Setoid Cauchy where
  r := Same
  iseqv := ⟨fun f => ⟨.refl f, .refl f⟩, And.symm, fun a b => ⟨a.1.trans b.1, b.2.trans a.2⟩⟩

def Limit := Quotient sameLimit

namespace Limit

def of (f : Cauchy) : Limit := Quotient.mk _ f

def add : Limit → Limit → Limit := Quotient.lift₂ (fun f g => of (f.add g))
  fun _ _ _ _ hf hg => Quotient.sound ⟨hf.1.add hg.1, hf.2.add hg.2⟩

def mul : Limit → Limit → Limit := Quotient.lift₂ (fun f g => of (f.mul g))
  fun _ _ _ _ hf hg => Quotient.sound ⟨Same.mul hf hg, Same.mul (And.symm hf) (And.symm hg)⟩

def Le : Limit → Limit → Prop := Quotient.lift₂ Cauchy.Le fun _ _ _ _ hf hg =>
  propext ⟨fun h => (hf.2.trans h).trans hg.1, fun h => (hf.1.trans h).trans hg.2⟩

theorem ext {f g : Cauchy} (h : ∀ n, f.term n = g.term n) : of f = of g :=
  Quotient.sound (Same.of_terms (.always h))

theorem exists_inverse (x : Limit) :
    ∃ y, (x = of (const 0) → y = x) ∧ (x ≠ of (const 0) → mul x y = of (const 1)) := by
  by_cases zero : x = of (const 0)
  · exact ⟨x, fun _ => rfl, absurd zero⟩
  · obtain ⟨f⟩ := x
    obtain ⟨g, h⟩ := Cauchy.exists_inverse (f := f) fun h => zero (Quotient.sound h)
    exact ⟨of g, (absurd · zero), fun _ => Quotient.sound h⟩

end Limit

open Limit in
theorem exists_completeField : Nonempty Prelude.Real.CompleteField := .intro {
  Carrier := Limit
  ofRat q := of (const q)
  add := Limit.add
  mul := Limit.mul
  neg := Limit.mul (of (const (-1)))
  inv x := x.exists_inverse.choose
  pow x n := n.repeat (Limit.mul · x) (of (const 1))
  le := Limit.Le
  lt x y := ¬ Limit.Le y x
  ofRat_add _ _ := rfl
  ofRat_mul _ _ := rfl
  ofRat_le _ _ := const_le
  add_comm := by rintro ⟨_⟩ ⟨_⟩; exact ext fun _ => Rat.add_comm ..
  add_assoc := by rintro ⟨_⟩ ⟨_⟩ ⟨_⟩; exact ext fun _ => Rat.add_assoc ..
  add_zero := by rintro ⟨_⟩; exact ext fun _ => Rat.add_zero _
  neg_add_cancel := by rintro ⟨f⟩; exact ext fun n => show -1 * f.term n + f.term n = 0 by grind
  mul_comm := by rintro ⟨_⟩ ⟨_⟩; exact ext fun _ => Rat.mul_comm ..
  mul_assoc := by rintro ⟨_⟩ ⟨_⟩ ⟨_⟩; exact ext fun _ => Rat.mul_assoc ..
  mul_one := by rintro ⟨_⟩; exact ext fun _ => Rat.mul_one _
  mul_add := by rintro ⟨_⟩ ⟨_⟩ ⟨_⟩; exact ext fun _ => Rat.mul_add ..
  mul_inv_cancel x := x.exists_inverse.choose_spec.2
  inv_zero := (Limit.exists_inverse _).choose_spec.1 rfl
  pow_zero _ := rfl
  pow_succ _ _ := rfl
  le_trans := by rintro ⟨_⟩ ⟨_⟩ ⟨_⟩; exact Le.trans
  le_antisymm := by rintro ⟨_⟩ ⟨_⟩ above below; exact Quotient.sound ⟨above, below⟩
  le_total := by rintro ⟨f⟩ ⟨g⟩; exact Le.total f g
  lt_iff _ _ := .rfl
  add_le_add := by rintro ⟨_⟩ ⟨_⟩ ⟨h⟩ le; exact Le.add le (.refl h)
  mul_pos := by
    rintro ⟨f⟩ ⟨g⟩ hf hg
    obtain ⟨a, _, ha⟩ := not_le.mp hf
    obtain ⟨b, _, hb⟩ := not_le.mp hg
    refine not_le.mpr ⟨a * b, Rat.mul_pos ‹_› ‹_›, (ha.and hb).imp fun n => ?_⟩
    simp only [const, Cauchy.mul, Rat.zero_add]
    exact fun ⟨ha, hb⟩ => Rat.le_trans (Rat.mul_le_mul_of_nonneg_right ha (Rat.le_of_lt ‹_›))
      (Rat.mul_le_mul_of_nonneg_left hb (by grind))
  complete := by
    rintro p ⟨⟨f⟩, member⟩ ⟨⟨top⟩, isTop⟩
    obtain ⟨least, h⟩ := complete (p <| of ·) ⟨f, member⟩ ⟨top, fun g => isTop (of g)⟩
    refine ⟨of least, ?_⟩
    rintro ⟨bound⟩
    exact (h bound).trans ⟨by rintro all ⟨g⟩; exact all g, fun all g => all (of g)⟩ }

end ReiChecker.Construction
