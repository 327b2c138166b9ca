import ReiChecker.Prelude.Lemmas.Real.Order
import ReiChecker.Prelude.Real.Functions

/-! Finite sums, and series whose terms end up halving. -/

namespace ReiChecker.Certificate.Real
open Prelude Prelude.Real Lean.Grind OrderedRing

variable {f g : ℕ → ℝ} {m n : ℕ} {c total bound : ℝ}

theorem partialSum_le (h : ∀ k < n, f k ≤ g k) : partialSum f n ≤ partialSum g n := by
  induction n with
  | zero => exact Std.le_refl _
  | succ n ih => exact OrderedAdd.add_le_add (ih fun k _ => h k (by omega)) (h n n.lt_succ_self)

theorem partialSum_congr (h : ∀ k < n, f k = g k) : partialSum f n = partialSum g n :=
  Std.le_antisymm (partialSum_le fun k less => Std.le_of_eq (h k less))
    (partialSum_le fun k less => Std.le_of_eq (h k less).symm)

theorem partialSum_add : partialSum (fun k => f k + g k) n = partialSum f n + partialSum g n := by
  induction n <;> simp only [partialSum] <;> grind only

theorem partialSum_mul : partialSum (fun k => c * f k) n = c * partialSum f n := by
  induction n <;> simp only [partialSum] <;> grind only

theorem partialSum_shift : partialSum f (n + 1) = f 0 + partialSum (fun k => f (k + 1)) n := by
  induction n <;> simp only [partialSum] at * <;> grind only

theorem partialSum_mono (nonneg : ∀ k, 0 ≤ f k) (h : m ≤ n) : partialSum f m ≤ partialSum f n := by
  induction h with
  | refl => exact Std.le_refl _
  | @step n _ ih => have := nonneg n; simp only [partialSum]; clear nonneg; grind only

def Sums (term : ℕ → ℝ) (total : ℝ) : Prop :=
  ∀ bound, total ≤ bound ↔ ∀ n, partialSum term n ≤ bound

theorem Sums.above (h : Sums f total) (n : ℕ) : partialSum f n ≤ total :=
  (h total).mp (Std.le_refl _) n

theorem Sums.mul_le (h : Sums f total) (nonneg : 0 ≤ c) (all : ∀ n, c * partialSum f n ≤ bound) :
    c * total ≤ bound := by
  by_cases zero : c = 0
  · simpa only [zero, Semiring.zero_mul] using all 0
  have pos : 0 < c := by clear all; grind only
  simp only [CommSemiring.mul_comm c, ← Field.IsOrdered.le_mul_inv_iff_mul_le _ _ pos] at all ⊢
  exact (h _).mpr all

/-- From `start` on, each term is at most half of the one before. -/
structure Halves (term : ℕ → ℝ) (start : ℕ) : Prop where
  nonneg : ∀ k, 0 ≤ term k
  halves : ∀ k, start ≤ k → 2 * term (k + 1) ≤ term k

theorem Halves.partialSum_le (h : Halves f n) (m : ℕ) : partialSum f m ≤ partialSum f n + 2 * f n := by
  have late (k : ℕ) : partialSum f (n + k) + 2 * f (n + k) ≤ partialSum f n + 2 * f n := by
    induction k with
    | zero => exact Std.le_refl _
    | succ k ih =>
      have := h.halves (n + k) (by omega)
      simp only [← Nat.add_assoc, partialSum]
      grind only
  have := partialSum_mono h.nonneg (Nat.le_add_left m n)
  have := h.nonneg (n + m)
  replace late := late m
  grind only

theorem Halves.sums (h : Halves f n) : Sums f (seriesSum f) := by
  obtain ⟨least, spec⟩ := exists_least_bound (fun x => ∃ m, partialSum f m = x) ⟨_, 0, rfl⟩
    ⟨_, fun _ ⟨m, e⟩ => e ▸ h.partialSum_le m⟩
  exact theNumber_spec (p := Sums f) ⟨least, fun bound =>
    (spec bound).trans ⟨fun all m => all _ ⟨m, rfl⟩, fun all _ ⟨m, e⟩ => e ▸ all m⟩⟩

theorem natCast_succ (n : ℕ) : ((n + 1 : ℕ) : ℝ) = n + 1 := Real.natCast_add n 1

theorem factorial_succ (n : ℕ) : (Nat.factorial (n + 1) : ℝ) = (n + 1) * (Nat.factorial n : ℝ) := by
  rw [← natCast_succ, ← Real.natCast_mul]; rfl

theorem succ_pos (n : ℕ) : (0 : ℝ) < n + 1 := natCast_succ n ▸ natCast_lt.mpr n.succ_pos

theorem factorial_pos : ∀ n, (0 : ℝ) < (Nat.factorial n : ℝ)
  | 0 => natCast_lt.mpr Nat.one_pos
  | n + 1 => factorial_succ n ▸ mul_pos (succ_pos n) (factorial_pos n)

end ReiChecker.Certificate.Real
