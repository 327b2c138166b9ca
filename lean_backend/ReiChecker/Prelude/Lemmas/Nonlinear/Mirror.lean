import ReiChecker.Prelude.Lemmas.Nonlinear.Reading
import ReiChecker.Prelude.Lemmas.Real.Field

/-!
Comparisons of plain polynomials, read in one step: the kernel sees by unfolding that a term is the
value of its syntax tree. That is several times quicker than the lemmas of `Reading`, one a node.
-/

namespace ReiChecker.Certificate.Nonlinear
open Lean Grind Std
open CommRing (Expr)
attribute [local instance] Semiring.natCast Ring.intCast

/-- Variables of a number type, and the same in an ordered field. -/
structure Mirror (A : Type) [LE A] [LT A] where
  scene : Scene
  value : Expr → A
  /-- Whether the type has the term's operations. -/
  fits : Expr → Bool
  /-- How far apart two different numbers are at least. -/
  step : Nat
  image : A → scene.R
  denotes x : fits x = true → x.denote scene.values = image (value x)
  le a b : image a ≤ image b ↔ a ≤ b
  lt (a b : A) : a < b ↔ ¬b ≤ a
  apart a b : a < b → image a + step ≤ image b
  antisymm (a b : A) : a ≤ b → b ≤ a → a = b

namespace Mirror

section Comparisons
variable (A : Type) [LE A] [LT A] (M : Mirror A) (x y : Expr) (hx : M.fits x = true) (hy : M.fits y = true)
include hx hy

private theorem difference : (Expr.sub y x).denote M.scene.values = M.image (M.value y) - M.image (M.value x) := by
  rw [← M.denotes x hx, ← M.denotes y hy]; rfl

theorem of_le (h : M.value x ≤ M.value y) : Holds M.scene .nonneg (.sub y x) :=
  ⟨difference A M x y hx hy ▸ OrderedAdd.sub_nonneg_iff.mpr ((M.le _ _).mpr h)⟩

theorem of_lt (h : M.value x < M.value y) : Holds M.scene .pos (.sub y x) :=
  ⟨difference A M x y hx hy ▸ OrderedAdd.sub_pos_iff.mpr (Std.not_le.mp (mt (M.le _ _).mp ((M.lt _ _).mp h)))⟩

theorem of_step (h : M.value x < M.value y) : Holds M.scene .nonneg (.sub (.sub y x) (.num M.step)) := by
  refine ⟨show 0 ≤ (Expr.sub y x).denote M.scene.values - (Expr.num M.step).denote M.scene.values from ?_⟩
  have := M.apart _ _ h
  rw [difference A M x y hx hy, denote_num, Ring.intCast_natCast]
  generalize (M.step : M.scene.R) = step at *
  grind

theorem of_eq (h : M.value x = M.value y) : Holds M.scene .zero (.sub y x) :=
  ⟨difference A M x y hx hy ▸ AddCommGroup.sub_eq_zero_iff.mpr (congrArg M.image h.symm)⟩

theorem eq_of_vanishes (h : Vanishes (.sub y x)) : M.value x = M.value y :=
  have same := AddCommGroup.sub_eq_zero_iff.mp (difference A M x y hx hy ▸ h.out _ M.scene.values)
  M.antisymm _ _ ((M.le _ _).mp (Std.le_of_eq same.symm)) ((M.le _ _).mp (Std.le_of_eq same))

end Comparisons

theorem either (p q : Prop) (h : ¬p → q) : p ∨ q := Classical.or_iff_not_imp_left.mpr h

section Goals
variable (A : Type) [LE A] [LT A] (M : Mirror A) (a b : A)
include M

theorem le_of_not_lt (h : ¬b < a) : a ≤ b := Classical.not_not.mp (mt (M.lt b a).mpr h)

theorem lt_of_not_le (h : ¬b ≤ a) : a < b := (M.lt a b).mpr h

theorem lt_or_gt (h : a ≠ b) : a < b ∨ b < a := Classical.or_iff_not_imp_left.mpr fun notLess =>
  lt_of_not_le A M b a fun le => h (M.antisymm a b le (le_of_not_lt A M b a notLess))

end Goals

/-- With the operations in the spelling that a claim has. Numerals are not negative. -/
noncomputable abbrev evaluate {A : Type} [∀ n, OfNat A n] [Add A] [Mul A] [Pow A Nat]
    (neg : A → A) (sub : A → A → A) (values : RArray A) (e : Expr) : A :=
  e.rec (fun k => k.rec (fun n => OfNat.ofNat n) fun _ => 0) (fun _ => 0) (fun _ => 0) values.get (fun _ => neg)
    (fun _ _ a b => a + b) (fun _ _ => sub) (fun _ _ a b => a * b) fun _ k a => a ^ k

noncomputable def isPlain (signed : Bool) (e : Expr) : Bool :=
  e.rec (fun k => k.rec (fun _ => true) fun _ => false) (fun _ => false) (fun _ => false) (fun _ => true)
    (fun _ a => signed.rec false a) (fun _ _ a b => a.rec false b)
    (fun _ _ a b => signed.rec false (a.rec false b)) (fun _ _ a b => a.rec false b) fun _ _ a => a

def mapped {A B : Type} (f : A → B) : RArray A → RArray B
  | .leaf a => .leaf (f a)
  | .branch pivot left right => .branch pivot (mapped f left) (mapped f right)

theorem get_mapped {A B : Type} (f : A → B) (values : RArray A) (i : Nat) :
    (mapped f values).get i = f (values.get i) := by
  rw [RArray.get_eq_getImpl]
  induction values with
  | leaf => rfl
  | branch pivot left right => simp only [mapped, RArray.getImpl]; split <;> assumption

private theorem both {a b : Bool} (h : (a.rec false b : Bool) = true) : a = true ∧ b = true := by
  cases a <;> simp_all

section Evaluation
attribute [local instance] Semiring.npow

theorem is_evaluate (S : Scene) {A : Type} [Semiring A] [LE A] {f : A → S.R} (embeds : Embeds S A f)
    {values : RArray A} (atoms : ∀ i, S.values.get i = f (values.get i)) {signed : Bool} {neg sub}
    (negates : signed = true → ∀ a x, Is S (f a) x → Is S (f (neg a)) (.neg x))
    (subtracts : signed = true → ∀ a b x y, Is S (f a) x → Is S (f b) y → Is S (f (sub a b)) (.sub x y))
    (e : Expr) (h : isPlain signed e = true) :
    Is S (f (@evaluate A _ _ _ ⟨(· ^ ·)⟩ neg sub values e)) e := by
  induction e with
  | num k => cases k with
    | ofNat n => exact .numeral S A f embeds n
    | negSucc => cases h
  | var i => exact ⟨atoms i⟩
  | neg a ih => exact negates (both h).1 _ _ (ih (both h).2)
  | add a b ha hb => exact .add S A f embeds _ _ _ _ (ha (both h).1) (hb (both h).2)
  | sub a b ha hb => exact subtracts (both h).1 _ _ _ _ (ha (both (both h).2).1) (hb (both (both h).2).2)
  | mul a b ha hb => exact .mul S A f embeds _ _ _ _ (ha (both h).1) (hb (both h).2)
  | pow a k ih => exact .pow S A f embeds _ _ (ih h) k
  | _ => cases h

theorem is_evaluate_signed (S : Scene) {A : Type} [Ring A] [LE A] {f : A → S.R} (embeds : Embeds S A f)
    {values : RArray A} (atoms : ∀ i, S.values.get i = f (values.get i)) (e : Expr) (h : isPlain true e = true) :
    Is S (f (@evaluate A _ _ _ ⟨(· ^ ·)⟩ (-·) (· - ·) values e)) e :=
  is_evaluate S embeds atoms (fun _ => Is.neg S A f embeds) (fun _ => Is.sub S A f embeds) e h

end Evaluation

noncomputable abbrev naturals (values : RArray Nat) : Mirror Nat where
  scene := ⟨Rat, mapped Nat.cast values⟩
  value := evaluate id (fun a _ => a) values
  fits := isPlain false
  step := 1
  image := Nat.cast
  denotes x h := (is_evaluate ⟨Rat, _⟩ (signed := false) (.nat _) (get_mapped _ values) (nomatch ·) (nomatch ·) x h).out
  le _ _ := Rat.natCast_le_natCast
  lt _ _ := Nat.not_le.symm
  apart a _ h := Rat.natCast_add a 1 ▸ Rat.natCast_le_natCast.mpr h
  antisymm _ _ := Nat.le_antisymm

theorem of_nat (values : RArray Nat) (i : Nat) : Holds (naturals values).scene .nonneg (.var i) :=
  ⟨show (0 : Rat) ≤ (mapped _ values).get i from get_mapped _ values i ▸ Rat.natCast_nonneg⟩

noncomputable abbrev integers (values : RArray Int) : Mirror Int where
  scene := ⟨Rat, mapped Int.cast values⟩
  value := evaluate (-·) (· - ·) values
  fits := isPlain true
  step := 1
  image := Int.cast
  denotes x h := (is_evaluate_signed ⟨Rat, _⟩ (.int _) (get_mapped _ values) x h).out
  le _ _ := Rat.intCast_le_intCast
  lt _ _ := Int.not_le.symm
  apart a b h := (Rat.intCast_add a 1 ▸ Rat.intCast_le_intCast.mpr h : (a : Rat) + ((1 : Int) : Rat) ≤ b)
  antisymm _ _ := Int.le_antisymm

noncomputable abbrev field (S : Scene) (value : Expr → S.R)
    (same : value = @evaluate S.R _ _ _ ⟨(· ^ ·)⟩ (-·) (· - ·) S.values) : Mirror S.R where
  scene := S
  value
  fits := isPlain true
  step := 0
  image x := x
  denotes x h := same ▸ (is_evaluate_signed S (.self S) (fun _ => rfl) x h).out
  le _ _ := .rfl
  lt _ _ := Std.not_le.symm
  apart _ _ h := by rw [Semiring.natCast_zero]; grind
  antisymm _ _ := Std.le_antisymm

noncomputable abbrev rationals (values : RArray Rat) : Mirror Rat :=
  field ⟨Rat, values⟩ (evaluate (A := Rat) (-·) (· - ·) values) rfl

noncomputable abbrev reals (values : RArray Prelude.Real) : Mirror Prelude.Real :=
  field ⟨Prelude.Real, values⟩ (evaluate (A := Prelude.Real) (-·) (· - ·) values) rfl

end Mirror
end ReiChecker.Certificate.Nonlinear
