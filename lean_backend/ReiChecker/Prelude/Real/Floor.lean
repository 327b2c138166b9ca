import ReiChecker.Prelude.Real.Basic

/-! Rounding to an integer. -/

namespace ReiChecker.Prelude

/-- Only for ℚ and ℝ: on ℤ, `⌈n / 2⌉` would already have been rounded down. -/
class FloorRing (α : Type) where
  floor : α → ℤ
  ceil : α → ℤ

@[irreducible] noncomputable def Real.floor (x : ℝ) : ℤ := Classical.epsilon fun n : ℤ => n ≤ x ∧ x < n + 1

instance : FloorRing ℚ := ⟨Rat.floor, Rat.ceil⟩
noncomputable instance Real.instFloorRing : FloorRing ℝ := ⟨Real.floor, fun x => -Real.floor (-x)⟩

variable {α : Type} [FloorRing α]

def Int.floor (x : α) : ℤ := FloorRing.floor x
def Int.ceil (x : α) : ℤ := FloorRing.ceil x
def Nat.floor (x : α) : ℕ := (Int.floor x).toNat
def Nat.ceil (x : α) : ℕ := (Int.ceil x).toNat

notation "⌊" x "⌋" => Int.floor x
notation "⌈" x "⌉" => Int.ceil x
notation "⌊" x "⌋₊" => Nat.floor x
notation "⌈" x "⌉₊" => Nat.ceil x

end ReiChecker.Prelude
