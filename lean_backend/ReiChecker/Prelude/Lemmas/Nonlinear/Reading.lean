import ReiChecker.Prelude.Lemmas.Casts
import ReiChecker.Prelude.Lemmas.Nonlinear.Signs

/-! From terms and comparisons in a number type to polynomials and their signs in a larger field. -/

namespace ReiChecker.Certificate.Nonlinear
open Lean Grind Std
open CommRing (Expr)
attribute [local instance] Semiring.natCast Ring.intCast

structure Is (S : Scene) (x : S.R) (e : Expr) : Prop where
  out : e.denote S.values = x

structure Embeds (S : Scene) (A : Type) [Semiring A] [LE A] (f : A → S.R) : Prop where
  add a b : f (a + b) = f a + f b
  mul a b : f (a * b) = f a * f b
  ofNat n : f (OfNat.ofNat n) = OfNat.ofNat n
  le a b : f a ≤ f b ↔ a ≤ b

variable (S : Scene)

theorem Embeds.self : Embeds S S.R fun x => x := ⟨fun _ _ => rfl, fun _ _ => rfl, fun _ => rfl, fun _ _ => .rfl⟩

theorem Embeds.nat : Embeds S Nat Nat.cast :=
  ⟨Semiring.natCast_add, Semiring.natCast_mul, fun n => (Semiring.ofNat_eq_natCast n).symm,
    fun a b => ⟨OrderedRing.le_of_natCast_le_natCast a b, natCast_le _ a b⟩⟩

theorem Embeds.int : Embeds S Int Int.cast :=
  ⟨Ring.intCast_add, Ring.intCast_mul, Ring.intCast_ofNat,
    fun a b => ⟨OrderedRing.le_of_intCast_le_intCast a b, intCast_le _ a b⟩⟩

theorem Is.atom (i : Nat) : Is S (S.values.get i) (.var i) := ⟨rfl⟩

section Semiring
-- Every lemma here takes the same first arguments, needed or not.
set_option linter.unusedSectionVars false
variable (A : Type) [Semiring A] [LE A] (f : A → S.R) (embeds : Embeds S A f) (a b : A) (x y : Expr)
include embeds

theorem Is.numeral (n : Nat) : Is S (f (OfNat.ofNat n)) (.num (.ofNat n)) :=
  ⟨by rw [denote_num, embeds.ofNat]; exact Ring.intCast_ofNat n⟩

theorem Is.add (ha : Is S (f a) x) (hb : Is S (f b) y) : Is S (f (a + b)) (.add x y) :=
  ⟨by rw [embeds.add, ← ha.out, ← hb.out]; rfl⟩

theorem Is.mul (ha : Is S (f a) x) (hb : Is S (f b) y) : Is S (f (a * b)) (.mul x y) :=
  ⟨by rw [embeds.mul, ← ha.out, ← hb.out]; rfl⟩

theorem Is.pow (ha : Is S (f a) x) (n : Nat) : Is S (f (a ^ n)) (.pow x n) := by
  refine ⟨show x.denote S.values ^ n = _ from ?_⟩
  induction n with
  | zero => rw [Semiring.pow_zero, Semiring.pow_zero, embeds.ofNat]
  | succ n ih => rw [Semiring.pow_succ, Semiring.pow_succ, embeds.mul, ih, ha.out]

theorem Is.natCast (n : Nat) (h : Is S n x) : Is S (f n) x :=
  ⟨by rw [← Semiring.ofNat_eq_natCast, embeds.ofNat, Semiring.ofNat_eq_natCast, h.out]⟩

theorem Is.rewrite (same : a = b) (h : Is S (f b) x) : Is S (f a) x := same ▸ h

variable (ha : Is S (f a) x) (hb : Is S (f b) y)
include ha hb

theorem Holds.of_le (h : a ≤ b) : Holds S .nonneg (.sub y x) :=
  ⟨OrderedAdd.sub_nonneg_iff.mpr (hb.out ▸ ha.out ▸ (embeds.le a b).mpr h :
    x.denote S.values ≤ y.denote S.values)⟩

theorem Holds.of_not_le (h : ¬ b ≤ a) : Holds S .pos (.sub y x) :=
  ⟨OrderedAdd.sub_pos_iff.mpr (hb.out ▸ ha.out ▸ Std.not_le.mp (mt (embeds.le b a).mp h) :
    x.denote S.values < y.denote S.values)⟩

theorem Holds.of_eq (h : a = b) : Holds S .zero (.sub y x) :=
  ⟨AddCommGroup.sub_eq_zero_iff.mpr (hb.out.trans (h ▸ ha.out.symm))⟩

theorem Holds.of_ne [IsLinearOrder A] (h : a ≠ b) : Holds S .nonzero (.sub y x) := ⟨fun zero => by
  have same : f b = f a := ha.out ▸ hb.out ▸ AddCommGroup.sub_eq_zero_iff.mp zero
  exact h (Std.le_antisymm ((embeds.le a b).mp (Std.le_of_eq same.symm))
    ((embeds.le b a).mp (Std.le_of_eq same)))⟩

end Semiring

section Ring
variable (A : Type) [Ring A] [LE A] (f : A → S.R) (embeds : Embeds S A f) (a b : A) (x y : Expr)
include embeds

private theorem map_neg : f (-a) = -f a := by
  have := embeds.add (-a) a
  rw [AddCommGroup.neg_add_cancel, embeds.ofNat] at this
  grind

theorem Is.neg (ha : Is S (f a) x) : Is S (f (-a)) (.neg x) :=
  ⟨by rw [map_neg S A f embeds, ← ha.out]; rfl⟩

theorem Is.sub (ha : Is S (f a) x) (hb : Is S (f b) y) : Is S (f (a - b)) (.sub x y) :=
  ⟨by rw [Ring.sub_eq_add_neg, embeds.add, map_neg S A f embeds, ← Ring.sub_eq_add_neg, ← ha.out,
    ← hb.out]; rfl⟩

theorem Is.intCast (i : Int) (h : Is S i x) : Is S (f i) x := by
  refine ⟨h.out.trans ?_⟩
  obtain ⟨n, rfl | rfl⟩ := i.eq_nat_or_neg
  all_goals simp only [Ring.intCast_neg, map_neg S A f embeds, Ring.intCast_natCast,
    ← Semiring.ofNat_eq_natCast (α := A), ← Semiring.ofNat_eq_natCast (α := S.R), embeds.ofNat]

end Ring

theorem Holds.int_split (x : Expr) (i : Int) (h : Is S i x) (k : Int) :
    Holds S .nonneg (.sub (.num k) x) ∨ Holds S .nonneg (.sub x (.num (k + 1))) :=
  have numeral (k : Int) : Is S k (.num k) := ⟨denote_num S k⟩
  (show i ≤ k ∨ k + 1 ≤ i by omega).imp
    (of_le S Int _ (.int S) _ _ _ _ h (numeral _)) (of_le S Int _ (.int S) _ _ _ _ (numeral _) h)

theorem Holds.nat_split (x : Expr) (n : Nat) (h : Is S n x) (k : Int) :
    Holds S .nonneg (.sub (.num k) x) ∨ Holds S .nonneg (.sub x (.num (k + 1))) :=
  int_split S x n ⟨h.out.trans (Ring.intCast_natCast n).symm⟩ k

end ReiChecker.Certificate.Nonlinear
