/-! Comparisons of naturals and integers, seen in an ordered ring. -/

namespace ReiChecker.Certificate
open Lean.Grind Std
attribute [local instance] Semiring.natCast Ring.intCast

variable (R : Type) [CommRing R] [LE R] [LT R] [LawfulOrderLT R] [IsLinearOrder R] [OrderedRing R]

theorem natCast_nonneg (n : Nat) : (0 : R) ≤ n := OrderedRing.natCast_nonneg

theorem natCast_le (a b : Nat) : a ≤ b → (a : R) ≤ b := OrderedRing.natCast_le_natCast_of_le a b

theorem natCast_lt (a b : Nat) (h : a < b) : (a : R) + 1 ≤ b :=
  Semiring.natCast_succ (α := R) a ▸ natCast_le R _ _ h

theorem intCast_le (a b : Int) (h : a ≤ b) : (a : R) ≤ b := by
  have := OrderedRing.nonneg_intCast_of_nonneg (R := R) (b - a) (by omega)
  rwa [Ring.intCast_sub, OrderedAdd.sub_nonneg_iff] at this

theorem intCast_lt (a b : Int) (h : a < b) : (a : R) + 1 ≤ b := by
  have := intCast_le R (a + 1) b h
  rwa [Ring.intCast_add, Ring.intCast_one] at this

theorem natCast_order (a b : Nat) :
    a < b ∧ (a : R) + 1 ≤ b ∨ a = b ∧ (a : R) = b ∨ b < a ∧ (b : R) + 1 ≤ a :=
  (Nat.lt_trichotomy a b).imp (fun h => ⟨h, natCast_lt R a b h⟩) <|
    .imp (fun h => ⟨h, h ▸ rfl⟩) fun h => ⟨h, natCast_lt R b a h⟩

theorem intCast_order (a b : Int) :
    a < b ∧ (a : R) + 1 ≤ b ∨ a = b ∧ (a : R) = b ∨ b < a ∧ (b : R) + 1 ≤ a :=
  (Int.lt_trichotomy a b).imp (fun h => ⟨h, intCast_lt R a b h⟩) <|
    .imp (fun h => ⟨h, h ▸ rfl⟩) fun h => ⟨h, intCast_lt R b a h⟩

theorem le_toNat (a : Int) : (a : R) ≤ (a.toNat : Nat) :=
  Ring.intCast_natCast (α := R) _ ▸ intCast_le R a a.toNat (by omega)

theorem floor_bounds (x : Rat) : (x.floor : Rat) ≤ x ∧ x < (x.floor : Rat) + 1 :=
  ⟨x.floor_le, by simpa using x.lt_floor_add_one⟩

theorem ceil_bounds (x : Rat) : x ≤ (x.ceil : Rat) ∧ (x.ceil : Rat) < x + 1 :=
  ⟨Rat.le_ceil, Rat.ceil_lt⟩

end ReiChecker.Certificate
