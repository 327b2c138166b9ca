import ReiChecker.Prelude.Lemmas.Real.Normal

/-! How the truth values of parts give that of a proposition. -/

namespace ReiChecker.Certificate.Real.Settle
open Prelude

theorem holds (p : Prop) (h : p ↔ true) : p := h.mpr rfl
theorem fails (p : Prop) (h : p ↔ false) : ¬ p := fun hp => nomatch h.mp hp
theorem of_proof (p : Prop) (h : p) : p ↔ true := iff_of_true h rfl
theorem of_refutation (p : Prop) (h : ¬ p) : p ↔ false := iff_of_false h nofun
theorem not (p : Prop) (b : Bool) (h : p ↔ b) : ¬ p ↔ !b := by simp [h]
theorem and_left (p q : Prop) (h : p ↔ false) : p ∧ q ↔ false := by simp [h]
theorem and_right (p q : Prop) (h : q ↔ false) : p ∧ q ↔ false := by simp [h]
theorem and (p q : Prop) (hp : p ↔ true) (hq : q ↔ true) : p ∧ q ↔ true := by simp [hp, hq]
theorem iff (p q : Prop) (a b : Bool) (hp : p ↔ a) (hq : q ↔ b) : (p ↔ q) ↔ a == b := by simp [hp, hq]
theorem or (p q : Prop) : p ∨ q ↔ ¬ (¬ p ∧ ¬ q) := by simp [Classical.or_iff_not_imp_left]
theorem imp (p q : Prop) : (p → q) ↔ ¬ (p ∧ ¬ q) := by simp
theorem all (α : Type) (p : α → Prop) : (∀ x, p x) ↔ ¬ ∃ x, ¬ p x := by simp

/-- A root of `f` between `a` and `b`, where everything else that `p` asks holds. -/
theorem crossing (p : ℝ → Prop) (f : ℝ → ℝ) (a b : ℚ) (continuous : Continuous f)
    (changes : (a : ℝ) ≤ b ∧ (f a ≤ 0 ∧ 0 ≤ f b ∨ 0 ≤ f a ∧ f b ≤ 0))
    (rest : ∀ x, Within x a b → Signed .eq (f x) → p x) : ∃ x, p x := by
  obtain ⟨ordered, ⟨ha, hb⟩ | ⟨ha, hb⟩⟩ := changes
  · exact (continuous.exists_root ordered ha hb).imp fun x h => rest x h.1 h.2
  · refine (continuous.neg.exists_root ordered ?_ ?_).imp fun x ⟨inside, _⟩ => rest x inside ?_
    all_goals clear rest; grind only [Signed]

end ReiChecker.Certificate.Real.Settle
