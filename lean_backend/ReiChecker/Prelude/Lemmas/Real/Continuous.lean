import ReiChecker.Prelude.Lemmas.Real.Exp

/-! Continuous functions, and the intermediate value theorem. -/

namespace ReiChecker.Certificate.Real
open Prelude Prelude.Real Lean.Grind OrderedRing

variable {f g : ℝ → ℝ} {x : ℝ}

def Near (ε a : ℝ) : Prop := -ε ≤ a ∧ a ≤ ε

theorem Near.mul {δ ε a b : ℝ} (ha : Near δ a) (hb : Near ε b) : Near (δ * ε) (a * b) := by
  unfold Near at *
  have := mul_nonneg (a := δ - a) (b := ε - b) (by grind only) (by grind only)
  have := mul_nonneg (a := δ + a) (b := ε + b) (by grind only) (by grind only)
  have := mul_nonneg (a := δ - a) (b := ε + b) (by grind only) (by grind only)
  have := mul_nonneg (a := δ + a) (b := ε - b) (by grind only) (by grind only)
  grind only

/-- `f` tends to 0 at `x`. -/
def Vanishes (f : ℝ → ℝ) (x : ℝ) : Prop :=
  ∀ ε, 0 < ε → ∃ δ, 0 < δ ∧ ∀ y, Near δ (y - x) → Near ε (f y)

theorem Vanishes.congr (h : Vanishes f x) (same : ∀ y, f y = g y) : Vanishes g x := funext same ▸ h

private theorem Vanishes.both (hf : Vanishes f x) (hg : Vanishes g x) {ε η : ℝ} (hε : 0 < ε) (hη : 0 < η) :
    ∃ δ, 0 < δ ∧ ∀ y, Near δ (y - x) → Near ε (f y) ∧ Near η (g y) := by
  obtain ⟨a, pa, ha⟩ := hf ε hε
  obtain ⟨b, pb, hb⟩ := hg η hη
  rcases Std.le_total (a := a) (b := b) with le | le
  · exact ⟨a, pa, fun y h => ⟨ha y h, hb y (by clear ha hb; grind only [Near])⟩⟩
  · exact ⟨b, pb, fun y h => ⟨ha y (by clear ha hb; grind only [Near]), hb y h⟩⟩

theorem Vanishes.add (hf : Vanishes f x) (hg : Vanishes g x) : Vanishes (fun y => f y + g y) x :=
  fun ε _ =>
    have half : 0 < ε / 2 := by grind only
    (hf.both hg half half).imp fun _ => And.imp_right fun h y near => by
      replace h := h y near
      grind only [Near]

theorem Vanishes.mul (hf : Vanishes f x) (hg : Vanishes g x) : Vanishes (fun y => f y * g y) x :=
  fun ε pos => (hf.both hg pos zero_lt_one).imp fun _ => And.imp_right fun h y near =>
    Semiring.mul_one ε ▸ (h y near).1.mul (h y near).2

theorem Vanishes.scale (hf : Vanishes f x) (c : ℝ) : Vanishes (fun y => f y * c) x := fun ε pos => by
  obtain ⟨size, positive, near⟩ : ∃ size, 0 < size ∧ Near size c :=
    ⟨|c| + 1, by grind only [Near, abs_def]⟩
  refine (hf _ (div_pos pos positive)).imp fun _ => And.imp_right fun h y close => ?_
  exact Field.div_mul_cancel (x := ε) (Std.ne_of_lt positive).symm ▸ (h y close).mul near

def Continuous (f : ℝ → ℝ) : Prop := ∀ x, Vanishes (fun y => f y - f x) x

namespace Continuous

theorem const (c : ℝ) : Continuous fun _ => c :=
  fun _ ε pos => ⟨ε, pos, fun _ _ => by grind only [Near]⟩

theorem id : Continuous fun x => x := fun _ ε pos => ⟨ε, pos, fun _ h => h⟩

theorem add (hf : Continuous f) (hg : Continuous g) : Continuous fun x => f x + g x :=
  fun x => ((hf x).add (hg x)).congr fun _ => by grind only

theorem neg (hf : Continuous f) : Continuous fun x => -f x :=
  fun x => ((hf x).scale (-1)).congr fun _ => by grind only

theorem sub (hf : Continuous f) (hg : Continuous g) : Continuous fun x => f x - g x := by
  simpa only [Ring.sub_eq_add_neg] using hf.add hg.neg

theorem mul (hf : Continuous f) (hg : Continuous g) : Continuous fun x => f x * g x := fun x =>
  ((((hf x).mul (hg x)).add ((hf x).scale (g x))).add ((hg x).scale (f x))).congr fun _ => by grind only

theorem div (hf : Continuous f) (c : ℝ) : Continuous fun x => f x / c := by
  simpa only [Field.div_eq_mul_inv] using hf.mul (const c⁻¹)

theorem pow (hf : Continuous f) : ∀ n : ℕ, Continuous fun x => f x ^ n
  | 0 => by simpa only [Semiring.pow_zero] using const 1
  | n + 1 => by simpa only [Semiring.pow_succ] using (hf.pow n).mul hf

private theorem exp_near {ε : ℝ} (pos : 0 < ε) : ∃ δ, 0 < δ ∧ ∀ h, Near δ h → Near ε (exp h - 1) := by
  obtain ⟨δ, positive, small, _⟩ : ∃ δ : ℝ, 0 < δ ∧ δ ≤ 1 / 2 ∧ 2 * δ ≤ ε :=
    (Std.le_total (a := 1) (b := ε)).elim (fun _ => ⟨1 / 2, by grind only⟩) fun _ => ⟨ε / 2, by grind only⟩
  refine ⟨δ, positive, fun h ⟨_, _⟩ => ?_⟩
  have := add_one_le_exp h
  have above := mul_le_mul_of_nonneg_left
    (Std.le_trans (show 1 - δ ≤ -h + 1 by grind only) (add_one_le_exp (-h))) (Std.le_of_lt (exp_pos h))
  rw [← exp_add, AddCommGroup.add_neg_cancel, exp_zero] at above
  have := mul_le_mul_of_nonneg_left small (Std.le_of_lt (exp_pos h))
  have := mul_le_mul_of_nonneg_right (show exp h ≤ 2 by grind only) (Std.le_of_lt positive)
  unfold Near; grind only

theorem exp (hf : Continuous f) : Continuous fun x => exp (f x) := fun x => by
  have : Vanishes (fun y => Real.exp (f y - f x) - 1) x := fun ε pos =>
    have ⟨η, positive, outer⟩ := exp_near pos
    (hf x η positive).imp fun _ => And.imp_right fun inner y near => outer _ (inner y near)
  refine (this.scale (Real.exp (f x))).congr fun y => ?_
  have := exp_add (f y - f x) (f x)
  rw [AddCommGroup.sub_add_cancel] at this
  grind only

/-- The root is the least upper bound of the points in the interval where `f` is not positive. -/
theorem exists_root (hf : Continuous f) {a b : ℝ} (ab : a ≤ b) (ha : f a ≤ 0) (hb : 0 ≤ f b) :
    ∃ x, (a ≤ x ∧ x ≤ b) ∧ f x = 0 := by
  obtain ⟨x, least⟩ := exists_least_bound (fun y => y ≤ b ∧ f y ≤ 0) ⟨a, ab, ha⟩ ⟨b, fun _ => And.left⟩
  have bounds := (least x).mp (Std.le_refl x)
  have xb := (least b).mpr fun _ => And.left
  refine ⟨x, ⟨bounds a ⟨ab, ha⟩, xb⟩, Std.le_antisymm (Std.not_lt.mp fun sign => ?_) (Std.not_lt.mp fun sign => ?_)⟩
  · obtain ⟨δ, _, near⟩ := hf x (f x / 2) (by clear least bounds; grind only)
    have := (least (x - δ)).mpr fun y hy => by
      replace bounds := bounds y hy
      replace near := near y
      clear least; grind only [Near]
    clear least bounds near; grind only
  · obtain ⟨δ, _, near⟩ := hf x (-f x / 2) (by clear least bounds; grind only)
    have := near b
    replace near := near (x + δ)
    replace bounds := bounds (x + δ)
    clear least; grind only [Near]

end Continuous
end ReiChecker.Certificate.Real
