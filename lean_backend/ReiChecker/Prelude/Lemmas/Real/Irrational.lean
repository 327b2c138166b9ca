import ReiChecker.Prelude.Lemmas.Real.Cast

/-! A rational root of a monic polynomial over ℤ is an integer. -/

namespace ReiChecker.Certificate.Real
open Prelude Lean.Grind

/-- `c₀ + c₁ * x + … + x ^ n`, from the coefficients below the leading one. -/
noncomputable def monic (x : ℝ) : List ℤ → ℝ
  | [] => 1
  | c :: rest => c + x * monic x rest

theorem eq_num_of_root {q : ℚ} {coefficients : List ℤ} (root : monic q coefficients = 0) : q = q.num := by
  have clears : (q : ℝ) * (q.den : ℤ) = q.num := by
    have : q * q.den = q.num := by
      have := Rat.mkRat_eq_div q.num q.den
      rw [Rat.mkRat_self] at this
      exact (congrArg (· * (q.den : ℚ)) this).trans (Rat.div_mul_cancel (by simp [q.den_nz]))
    exact (Rat.cast_mul ..).symm.trans (congrArg Rat.cast this)
  have cleared (list : List ℤ) : ∃ m : ℤ,
      monic q list * (((q.den : ℤ) ^ list.length : ℤ) : ℝ) = (q.num ^ list.length + q.den * m : ℤ) := by
    clear root
    generalize (q.den : ℤ) = d, q.num = n, (q : ℝ) = x at clears
    induction list with
    | nil => exact ⟨0, by simp only [monic, List.length_nil, Int.pow_zero, Int.mul_zero]; exact Semiring.mul_one _⟩
    | cons c rest ih =>
      obtain ⟨m, ih⟩ := ih
      refine ⟨c * d ^ rest.length + n * m, ?_⟩
      simp only [monic, List.length_cons, Int.pow_succ, Real.intCast_add, Real.intCast_mul] at ih ⊢
      generalize ((d ^ rest.length : ℤ) : ℝ) = u, ((n ^ rest.length : ℤ) : ℝ) = v at *
      grind only
  obtain ⟨m, h⟩ := cleared coefficients
  rw [root, Semiring.zero_mul] at h
  have := (@Real.intCast_inj 0 _).mp h
  have divides : (q.den : ℤ) ∣ q.num ^ coefficients.length := ⟨-m, by rw [Int.mul_neg]; omega⟩
  rw [Int.ofNat_dvd_left, Int.natAbs_pow] at divides
  exact Rat.ext rfl ((q.reduced.pow_left _).symm.eq_one_of_dvd divides)

/-- A multiple of `x` is a root, and lies strictly between two consecutive integers. -/
theorem irrational_of_root (x : ℝ) (scale : ℚ) (coefficients : List ℤ) (k : ℤ)
    (h : (k < scale * x ∧ scale * x < (k + 1 : ℤ)) ∧ monic (scale * x) coefficients = 0) : Irrational x := by
  rintro q rfl
  rw [← Rat.cast_mul] at h
  have between := h.1
  rw [eq_num_of_root h.2, Rat.cast_intCast, Real.intCast_lt, Real.intCast_lt] at between
  omega

theorem irrational_of_pow (x : ℝ) (n : ℕ) (c k : ℤ)
    (h : (k < x ∧ x < (k + 1 : ℤ)) ∧ x ^ (n + 1) = c) : Irrational x := by
  have zeros (n : ℕ) : monic x (.replicate n 0) = x ^ n := by
    induction n with
    | zero => exact (Semiring.pow_zero x).symm
    | succ n ih =>
      rw [List.replicate, monic, ih, Semiring.pow_succ, CommSemiring.mul_comm]
      exact AddCommMonoid.zero_add _
  refine irrational_of_root x 1 (-c :: .replicate n 0) k ?_
  rw [Rat.cast_ofNat, Semiring.one_mul, monic, zeros, CommSemiring.mul_comm, ← Semiring.pow_succ, h.2,
    Real.intCast_neg]
  exact ⟨h.1, AddCommGroup.neg_add_cancel _⟩

/-- `monic`, over ℤ or ℚ. -/
def monicOver {α : Type} [Add α] [Mul α] [OfNat α 1] (x : α) : List α → α
  | [] => 1
  | c :: rest => c + x * monicOver x rest

/-- A monic polynomial with no root modulo `m` has none in ℚ. -/
theorem no_rational_root (q : ℚ) (integers : List ℤ) (coefficients : List ℚ) (m : ℕ)
    (h : decide (0 < m ∧ integers.map Int.cast = coefficients ∧ ∀ r < m, monicOver (r : ℤ) integers % m ≠ 0)) :
    monicOver q coefficients ≠ 0 := fun root => by
  obtain ⟨pos, rfl, none⟩ := _root_.of_decide_eq_true h
  have real (list : List ℤ) : monic q list = (monicOver q (list.map Int.cast) : ℚ) := by
    induction list with
    | nil => rfl
    | cons c rest ih => rw [monic, ih, List.map, monicOver, Rat.cast_add, Rat.cast_mul]; rfl
  have whole (z : ℤ) (list : List ℤ) : monicOver (z : ℚ) (list.map Int.cast) = (monicOver z list : ℤ) := by
    induction list with
    | nil => rfl
    | cons c rest ih => rw [List.map, monicOver, ih, monicOver, Rat.intCast_add, Rat.intCast_mul]
  have residue (z : ℤ) (list : List ℤ) : monicOver (z % m) list % m = monicOver z list % m := by
    induction list with
    | nil => rfl
    | cons c rest ih =>
      rw [monicOver, monicOver, Int.add_emod, Int.mul_emod, ih, Int.emod_emod, ← Int.mul_emod, ← Int.add_emod]
  rw [eq_num_of_root ((real integers).trans (congrArg Rat.cast root)), whole] at root
  have nonneg := Int.emod_nonneg q.num (b := m) (by omega)
  have small := Int.emod_lt_of_pos q.num (b := m) (by omega)
  refine none (q.num % m).toNat (by omega) ?_
  rw [Int.toNat_of_nonneg nonneg, residue, (@Rat.intCast_inj _ 0).mp root, Int.zero_emod]

theorem not_irrational (x : ℝ) (q : ℚ) (h : x = q) : ¬ Irrational x := fun all => all q h.symm

theorem forall_cast_left (x : ℝ) : (∀ q : ℚ, q ≠ x) ↔ Irrational x := .rfl

theorem forall_cast_right (x : ℝ) : (∀ q : ℚ, x ≠ q) ↔ Irrational x := forall_congr' fun _ => ne_comm

theorem exists_cast_left (x : ℝ) : (∃ q : ℚ, q = x) ↔ ¬ Irrational x := by
  simp only [Irrational, Classical.not_forall, Classical.not_not]

theorem exists_cast_right (x : ℝ) : (∃ q : ℚ, x = q) ↔ ¬ Irrational x := by
  simp only [← exists_cast_left, eq_comm]

end ReiChecker.Certificate.Real
