import ReiChecker.Prelude.Lemmas.Real.Order

/-! Square roots exist, and how they compare. -/

namespace ReiChecker.Prelude.Real
open Lean.Grind OrderedRing

variable {x y : ℝ}

theorem le_of_mul_self_le (hy : 0 ≤ y) (h : x * x ≤ y * y) : x ≤ y := Std.not_lt.mp fun less => by
  have := mul_pos (a := x - y) (b := x + y) (by grind) (by grind)
  grind

private theorem exists_root (hx : 0 ≤ x) : ∃ root, 0 ≤ root ∧ root * root = x := by
  obtain ⟨r, least⟩ := exists_least_bound (fun y => y * y ≤ x) ⟨0, by grind⟩
    ⟨x + 1, fun y _ => by have := sq_nonneg (a := y - 1 / 2); grind⟩
  have bounds := (least r).mp (Std.le_refl r)
  have nonneg : 0 ≤ r := bounds 0 (by clear least bounds; grind)
  refine ⟨r, nonneg, Std.le_antisymm ?_ ?_⟩
  · refine le_of_forall_small (2 * r) fun ε pos _ => Std.not_lt.mp fun _ => ?_
    have := sq_nonneg (a := ε)
    have : ε ≤ r := Std.not_lt.mp fun less => by
      have := mul_le_mul_of_nonneg_right (Std.le_of_lt less) nonneg
      have := sq_nonneg (a := r)
      clear least bounds; grind
    have := (least (r - ε)).mpr fun y _ => by
      clear least bounds; exact le_of_mul_self_le (by grind) (by grind)
    clear least bounds; grind
  · refine le_of_forall_small (2 * r + 1) fun ε pos small => Std.not_lt.mp fun _ => ?_
    have := mul_lt_mul_of_pos_left small pos
    have := bounds (r + ε) (by clear least bounds; grind)
    clear least bounds; grind

private theorem sqrt_spec (h : 0 ≤ x) : 0 ≤ √x ∧ √x * √x = x := by
  unfold sqrt
  exact theNumber_spec (exists_root h)

@[simp] theorem mul_self_sqrt (h : 0 ≤ x) : √x * √x = x := (sqrt_spec h).2

@[simp] theorem sq_sqrt (h : 0 ≤ x) : √x ^ 2 = x := by rw [Semiring.pow_two, mul_self_sqrt h]

theorem sqrt_eq_zero_of_nonpos (h : x ≤ 0) : √x = 0 := by
  by_cases zero : 0 ≤ x
  · exact (Field.of_mul_eq_zero ((mul_self_sqrt zero).trans (Std.le_antisymm h zero))).elim id id
  · unfold sqrt
    exact theNumber_eq_zero fun root ⟨nonneg, e⟩ => zero (e ▸ mul_nonneg nonneg nonneg)

@[simp] theorem sqrt_nonneg (x : ℝ) : 0 ≤ √x := by
  rcases Std.le_total (a := 0) (b := x) with h | h
  · exact (sqrt_spec h).1
  · rw [sqrt_eq_zero_of_nonpos h]; exact Std.le_refl _

theorem sqrt_le_of_le_mul_self (hy : 0 ≤ y) (h : x ≤ y * y) : √x ≤ y := by
  rcases Std.le_total (a := 0) (b := x) with sign | sign
  · exact le_of_mul_self_le hy (by rwa [mul_self_sqrt sign])
  · rwa [sqrt_eq_zero_of_nonpos sign]

theorem le_sqrt_of_mul_self_le (h : y * y ≤ x) : y ≤ √x :=
  le_of_mul_self_le (sqrt_nonneg x) <| by
    rwa [mul_self_sqrt (Std.le_trans (Semiring.pow_two y ▸ sq_nonneg) h)]

theorem sqrt_eq_of_mul_self (hy : 0 ≤ y) (h : x = y * y) : √x = y :=
  Std.le_antisymm (sqrt_le_of_le_mul_self hy (Std.le_of_eq h)) (le_sqrt_of_mul_self_le (Std.le_of_eq h.symm))

@[simp] theorem sqrt_mul_self (h : 0 ≤ x) : √(x * x) = x := sqrt_eq_of_mul_self h rfl
@[simp] theorem sqrt_sq (h : 0 ≤ x) : √(x ^ 2) = x := sqrt_eq_of_mul_self h (Semiring.pow_two x)
@[simp] theorem sqrt_zero : √0 = 0 := sqrt_eq_zero_of_nonpos (Std.le_refl _)
@[simp] theorem sqrt_one : √1 = 1 := sqrt_eq_of_mul_self (by grind) (by grind)

theorem sqrt_sq_eq_abs (x : ℝ) : √(x ^ 2) = |x| := sqrt_eq_of_mul_self (by grind) (by grind)

theorem sqrt_le_sqrt (h : x ≤ y) : √x ≤ √y := by
  rcases Std.le_total (a := 0) (b := x) with sign | sign
  · exact le_sqrt_of_mul_self_le (by rwa [mul_self_sqrt sign])
  · rw [sqrt_eq_zero_of_nonpos sign]; exact sqrt_nonneg y

@[simp] theorem sqrt_pos : 0 < √x ↔ 0 < x := by
  have := sqrt_nonneg x
  have := @sqrt_eq_zero_of_nonpos x
  have := @mul_self_sqrt x
  grind

theorem sqrt_mul (hx : 0 ≤ x) (y : ℝ) : √(x * y) = √x * √y := by
  rcases Std.le_total (a := 0) (b := y) with hy | hy
  · have := mul_self_sqrt hx
    have := mul_self_sqrt hy
    exact sqrt_eq_of_mul_self (mul_nonneg (sqrt_nonneg x) (sqrt_nonneg y)) (by grind)
  · rw [sqrt_eq_zero_of_nonpos hy, sqrt_eq_zero_of_nonpos (mul_nonpos_of_nonneg_of_nonpos hx hy),
      Semiring.mul_zero]

/-- All that defines a root, in the form that replaces it by a variable. -/
theorem sqrt_cases (x : ℝ) : 0 ≤ √x ∧ (0 ≤ x → √x ^ 2 = x) ∧ (x ≤ 0 → √x = 0) :=
  ⟨sqrt_nonneg x, sq_sqrt, sqrt_eq_zero_of_nonpos⟩

grind_pattern sqrt_cases => √x

end ReiChecker.Prelude.Real
