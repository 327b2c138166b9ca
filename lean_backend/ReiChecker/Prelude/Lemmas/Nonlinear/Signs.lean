import ReiChecker.Prelude.Lemmas.Nonlinear.Vanishes

/-! The signs of polynomials at a point of an ordered field, and how one follows from others. -/

namespace ReiChecker.Certificate.Nonlinear
open Lean Grind Std
open CommRing (Expr)

/-- An ordered field, and a value in it for each variable. -/
structure Scene where
  R : Type
  [field : Field R]
  [le : LE R]
  [lt : LT R]
  [lawful : LawfulOrderLT R]
  [linear : IsLinearOrder R]
  [ordered : OrderedRing R]
  values : RArray R

attribute [scoped instance] Scene.field Scene.le Scene.lt Scene.lawful Scene.linear Scene.ordered
attribute [local instance] Ring.intCast

inductive Sign | zero | nonneg | pos | nonzero | any

namespace Sign

def Of {S : Scene} (x : S.R) : Sign → Prop
  | zero => x = 0
  | nonneg => 0 ≤ x
  | pos => 0 < x
  | nonzero => x ≠ 0
  | any => True

def add : Sign → Sign → Sign
  | zero, s | s, zero => s
  | nonneg, nonneg => nonneg
  | pos, nonneg | nonneg, pos | pos, pos => pos
  | _, _ => any

def mul : Sign → Sign → Sign
  | zero, _ | _, zero => zero
  | pos, s | s, pos => s
  | nonneg, nonneg => nonneg
  | nonzero, nonzero => nonzero
  | _, _ => any

/-- The sign of a quotient, from those of the product and of the divisor. -/
def div : Sign → Sign → Sign
  | s, pos => s
  | zero, nonzero => zero
  | nonzero, _ => nonzero
  | _, _ => any

def square : Sign → Sign
  | pos | nonzero => pos
  | _ => nonneg

def strict : Sign → Bool
  | pos | nonzero => true
  | _ => false

end Sign

structure Holds (S : Scene) (sign : Sign) (e : Expr) : Prop where
  out : sign.Of (e.denote S.values)

variable (S : Scene) (s t : Sign) (a b : Expr)

theorem denote_num (k : Int) : (Expr.num k).denote S.values = (k : S.R) := CommRing.denoteInt_eq k

private theorem eq_of_vanishes (h : Vanishes (.sub a b)) :
    a.denote S.values = b.denote S.values :=
  AddCommGroup.sub_eq_zero_iff.mp (h.out S.R S.values)

private theorem of_add {x y : S.R} (hx : s.Of x) (hy : t.Of y) : (s.add t).Of (x + y) := by
  cases s <;> cases t <;> simp only [Sign.Of, Sign.add] at * <;> grind

private theorem of_mul {x y : S.R} (hx : s.Of x) (hy : t.Of y) : (s.mul t).Of (x * y) := by
  have product := @Field.of_mul_eq_zero _ _ x y
  cases s <;> cases t <;> simp only [Sign.Of, Sign.mul] at * <;> first
    | rw [hx, Semiring.zero_mul]
    | rw [hy, Semiring.mul_zero]
    | exact OrderedRing.mul_pos hx hy
    | exact OrderedRing.mul_nonneg (by grind) (by grind)
    | grind

private theorem of_div {x y : S.R} (h : s.Of (x * y)) (hy : t.Of y) : (s.div t).Of x := by
  have cancel (nonzero : y ≠ 0) : x * y * y⁻¹ = x := by grind
  cases t with
  | pos =>
    have := of_mul S s .pos h (Field.IsOrdered.inv_pos_iff.mpr hy)
    rw [cancel (Preorder.ne_of_gt hy)] at this
    cases s <;> exact this
  | _ => cases s <;> simp only [Sign.Of, Sign.div] at * <;> grind

namespace Holds

theorem any : Holds S .any a := ⟨trivial⟩

theorem numeral (k : Int) (h : Int.blt' 0 k = true) : Holds S .pos (.num k) :=
  ⟨denote_num S k ▸ OrderedRing.pos_intCast_of_pos k (by simpa using h)⟩

theorem add (ha : Holds S s a) (hb : Holds S t b) : Holds S (s.add t) (.add a b) :=
  ⟨of_add S s t ha.out hb.out⟩

theorem mul (ha : Holds S s a) (hb : Holds S t b) : Holds S (s.mul t) (.mul a b) :=
  ⟨of_mul S s t ha.out hb.out⟩

theorem square (h : Holds S s a) : Holds S s.square (.pow a 2) := by
  cases s with
  | pos => exact ⟨OrderedRing.sq_pos (Preorder.ne_of_gt h.out)⟩
  | nonzero => exact ⟨OrderedRing.sq_pos h.out⟩
  | _ => exact ⟨OrderedRing.sq_nonneg⟩

theorem div (ha : Holds S s a) (hb : Holds S t b) (q : Expr)
    (h : Vanishes (.sub a (.mul q b))) : Holds S (s.div t) q :=
  ⟨of_div S s t (x := q.denote S.values) (cast (congrArg s.Of (eq_of_vanishes S _ _ h)) ha.out) hb.out⟩

theorem sharpen (ha : Holds S .nonneg a) (hb : Holds S .nonzero b) (h : Vanishes (.sub a b)) :
    Holds S .pos a :=
  ⟨Std.lt_of_le_of_ne ha.out (eq_of_vanishes S a b h ▸ Ne.symm hb.out)⟩

theorem neg (ha : Holds S .nonzero a) : Holds S .nonzero (.neg a) :=
  ⟨mt (AddCommGroup.neg_eq_zero _).mp ha.out⟩

theorem absurd (ha : Holds S s a) (strict : s.strict = true) (h : Vanishes a) : False := by
  have zero := h.out S.R S.values ▸ ha.out
  cases s with
  | pos => exact Preorder.lt_irrefl _ zero
  | nonzero => exact zero rfl
  | _ => cases strict

theorem zero_or_not : Holds S .zero a ∨ Holds S .nonzero a :=
  (Classical.em _).imp (⟨·⟩) (⟨·⟩)

theorem pos_or_not : Holds S .pos a ∨ Holds S .nonneg (.neg a) :=
  (show ∀ x : S.R, 0 < x ∨ 0 ≤ -x by grind) _ |>.imp (⟨·⟩) (⟨·⟩)

end Holds
end ReiChecker.Certificate.Nonlinear
