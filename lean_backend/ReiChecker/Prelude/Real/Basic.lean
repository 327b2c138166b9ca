import ReiChecker.Prelude.Abs
import ReiChecker.Prelude.NumberTypes
import ReiChecker.Prelude.Real.Construction

/-!
The real numbers and their arithmetic. The field is opaque: its laws are all that a tactic or the
kernel can know of it, so its construction need not be trusted, and is never unfolded.
-/

namespace ReiChecker.Prelude
noncomputable section

opaque Real.field : Real.CompleteField := Classical.choice Construction.exists_completeField

/-- The real numbers. -/
def Real : Type := Real.field.Carrier

@[inherit_doc] notation "ℝ" => Real

@[coe] def Rat.cast : ℚ → ℝ := Real.field.ofRat

namespace Real

protected def add : ℝ → ℝ → ℝ := field.add
protected def mul : ℝ → ℝ → ℝ := field.mul
protected def neg : ℝ → ℝ := field.neg
protected def inv : ℝ → ℝ := field.inv
protected def pow : ℝ → ℕ → ℝ := field.pow
protected def le : ℝ → ℝ → Prop := field.le
protected def lt : ℝ → ℝ → Prop := field.lt

instance : CoeTail ℚ ℝ := ⟨Rat.cast⟩
instance : CoeHTCT ℚ ℝ := ⟨Rat.cast⟩
instance instNatCast : NatCast ℝ := ⟨fun n => Rat.cast n⟩
instance instIntCast : IntCast ℝ := ⟨fun i => Rat.cast i⟩
instance instOfNat (n : ℕ) : OfNat ℝ n := ⟨n⟩
instance instOfScientific : OfScientific ℝ := ⟨fun m s e => Rat.cast (OfScientific.ofScientific m s e)⟩
instance : Inhabited ℝ := ⟨0⟩

instance instAdd : Add ℝ := ⟨Real.add⟩
instance instMul : Mul ℝ := ⟨Real.mul⟩
instance instNeg : Neg ℝ := ⟨Real.neg⟩
instance instInv : Inv ℝ := ⟨Real.inv⟩
instance instPowNat : Pow ℝ ℕ := ⟨Real.pow⟩
instance instLE : LE ℝ := ⟨Real.le⟩
instance instLT : LT ℝ := ⟨Real.lt⟩

instance : DecidableEq ℝ := fun _ _ => Classical.propDecidable _
instance : DecidableLE ℝ := fun _ _ => Classical.propDecidable _
instance : DecidableLT ℝ := fun _ _ => Classical.propDecidable _

protected def sub (x y : ℝ) : ℝ := x + -y

/-- `0⁻¹` is 0, and so is `x / 0`. -/
protected def div (x y : ℝ) : ℝ := x * y⁻¹

protected def zpow (x : ℝ) : ℤ → ℝ
  | .ofNat n => x ^ n
  | .negSucc n => (x ^ (n + 1))⁻¹

instance instSub : Sub ℝ := ⟨Real.sub⟩
instance instDiv : Div ℝ := ⟨Real.div⟩
instance instPowInt : Pow ℝ ℤ := ⟨Real.zpow⟩
instance instMin : Min ℝ := minOfLe
instance instMax : Max ℝ := maxOfLe
instance instAbs : Abs ℝ := ⟨fun x => max x (-x)⟩

open Classical in
/-- The number with a property, or 0 if there is none. -/
def theNumber (p : ℝ → Prop) : ℝ := if h : ∃ x, p x then h.choose else 0

/-- A negative number has no root, and gets 0. -/
@[irreducible] def sqrt (x : ℝ) : ℝ := theNumber fun root => 0 ≤ root ∧ root * root = x

@[inherit_doc] prefix:max "√" => Real.sqrt

end Real

def Irrational (x : ℝ) : Prop := ∀ q : ℚ, (q : ℝ) ≠ x

attribute [irreducible] Real Rat.cast Real.add Real.mul Real.neg Real.inv Real.pow Real.le Real.lt
  Real.sub Real.div Real.zpow

end
end ReiChecker.Prelude
