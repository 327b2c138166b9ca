import ReiChecker.Prelude.Lemmas.Real.Within

/-!
The steps that bring a closed real term to a normal form: a rational, or `a + b * r` with normal
forms `a` and `b` and an atom `r`. Arguments are explicit, since the search applies them by position.
-/

namespace ReiChecker.Certificate.Real
open Prelude Prelude.Real
open Lean.Grind hiding of_decide_eq_true

def Signed : Ordering → ℝ → Prop
  | .lt, x => x < 0
  | .eq, x => x = 0
  | .gt, x => 0 < x

theorem Signed.cast (o : Ordering) (q : ℚ) (h : decide (compareOfLessAndEq q 0 = o)) : Signed o q := by
  rw [← of_decide_eq_true h, compareOfLessAndEq]
  split
  · exact Rat.cast_lt.mpr ‹_›
  split
  · exact congrArg Rat.cast ‹_›
  · exact (@Rat.cast_lt 0 q).mpr (by grind only)

theorem Signed.of_eq (o : Ordering) (x a : ℝ) (h : x = a) (signed : Signed o a) : Signed o x := h ▸ signed

theorem Within.positive {x : ℝ} {a b : ℚ} (hx : Within x a b) (h : decide (0 < a)) : Signed .gt x :=
  Std.lt_of_lt_of_le (Rat.cast_lt.mpr (of_decide_eq_true h)) hx.1

theorem Within.negative {x : ℝ} {a b : ℚ} (hx : Within x a b) (h : decide (b < 0)) : Signed .lt x :=
  Std.lt_of_le_of_lt hx.2 (Rat.cast_lt.mpr (of_decide_eq_true h))

theorem Signed.ne_zero (o : Ordering) (x : ℝ) (signed : Signed o x) (h : o.isNe) : x ≠ 0 :=
  match o, signed with
  | .lt, less => Std.ne_of_lt less
  | .gt, more => (Std.ne_of_lt more).symm

namespace Step

theorem unary (f : ℝ → ℝ) (x a z : ℝ) (hx : x = a) (h : f a = z) : f x = z := hx ▸ h

theorem binary (f : ℝ → ℝ → ℝ) (x y a b z : ℝ) (hx : x = a) (hy : y = b) (h : f a b = z) : f x y = z :=
  hx ▸ hy ▸ h

theorem cast (p q : ℚ) (h : decide (p = q)) : (p : ℝ) = q := congrArg _ (of_decide_eq_true h)

/-- Cross-multiplying costs the kernel far less than the arithmetic of `Rat`. -/
noncomputable def sameFraction (a : ℤ) (b : ℕ) (c : ℤ) (d : ℕ) : Bool :=
  (Nat.ble 1 (b.mul d)).and' ((a.mul (.ofNat d)).beq' (c.mul (.ofNat b)))

private theorem cross {a c : ℤ} {b d : ℕ} (h : sameFraction a b c d) : b ≠ 0 ∧ mkRat a b = mkRat c d := by
  simp only [sameFraction, Bool.and'_eq_and, Bool.and_eq_true, Nat.ble_eq, Int.beq'_eq] at h
  have nonzero := Nat.mul_ne_zero_iff.mp (Nat.ne_of_gt h.1)
  exact ⟨nonzero.1, (Rat.mkRat_eq_iff nonzero.1 nonzero.2).mpr h.2⟩

theorem add_cast (a : ℤ) (b : ℕ) (c : ℤ) (d : ℕ) (e : ℤ) (f : ℕ)
    (h : sameFraction ((a.mul (.ofNat d)).add (c.mul (.ofNat b))) (b.mul d) e f) :
    ((mkRat a b : ℚ) : ℝ) + (mkRat c d : ℚ) = (mkRat e f : ℚ) := by
  have nonzero := Nat.mul_ne_zero_iff.mp (cross h).1
  rw [← Rat.cast_add, Rat.mkRat_add_mkRat _ _ nonzero.1 nonzero.2]
  exact congrArg _ (cross h).2

theorem mul_cast (a : ℤ) (b : ℕ) (c : ℤ) (d : ℕ) (e : ℤ) (f : ℕ) (h : sameFraction (a.mul c) (b.mul d) e f) :
    ((mkRat a b : ℚ) : ℝ) * (mkRat c d : ℚ) = (mkRat e f : ℚ) := by
  rw [← Rat.cast_mul, Rat.mkRat_mul_mkRat]
  exact congrArg _ (cross h).2

theorem natCast (n k : ℕ) (h : n.beq k) : (n : ℝ) = (mkRat (.ofNat k) 1 : ℚ) := by
  rw [Nat.eq_of_beq_eq_true h, Rat.mkRat_one]; rfl

theorem inv_cast (p q : ℚ) (h : decide (p⁻¹ = q)) : (p : ℝ)⁻¹ = q := Rat.cast_inv p ▸ cast _ _ h

private theorem zero : ((mkRat 0 1 : ℚ) : ℝ) = 0 := rfl
private theorem one : ((mkRat 1 1 : ℚ) : ℝ) = 1 := rfl

theorem atom (r : ℝ) : r = (mkRat 0 1 : ℚ) + (mkRat 1 1 : ℚ) * r := by rw [zero, one]; grind only
theorem drop (a r : ℝ) : a + (mkRat 0 1 : ℚ) * r = a := by rw [zero]; grind only
theorem add_swap (x y z : ℝ) (h : y + x = z) : x + y = z := Semiring.add_comm y x ▸ h
theorem mul_swap (x y z : ℝ) (h : y * x = z) : x * y = z := CommSemiring.mul_comm y x ▸ h
theorem add_lower (a b r y u : ℝ) : a + y = u → a + b * r + y = u + b * r := by grind only

theorem add_level (a b c d r u v z : ℝ) :
    a + c = u → b + d = v → u + v * r = z → a + b * r + (c + d * r) = z := by grind only

theorem mul_lower (a b r y u v z : ℝ) :
    a * y = u → b * y = v → u + v * r = z → (a + b * r) * y = z := by grind only

theorem mul_level (x c d r u v w z : ℝ) :
    x * c = u → x * d = v → v * r = w → u + w = z → x * (c + d * r) = z := by grind only

theorem mul_atom (v r z : ℝ) : (mkRat 0 1 : ℚ) + v * r = z → v * r = z := by rw [zero]; grind only

theorem mul_root (a b r d u z : ℝ) :
    r * r = d → b * d = u → u + a * r = z → (a + b * r) * r = z := by grind only

theorem inv (x z : ℝ) (h : z * x = (mkRat 1 1 : ℚ)) : x⁻¹ = z := (Field.eq_inv_of_mul_eq_one h).symm

theorem div (x y z : ℝ) (nonzero : y ≠ 0) (h : z * y = x) : x / y = z := by
  rw [← h, ← Field.mul_div, Field.div_eq_mul_inv, Field.mul_inv_cancel nonzero, Semiring.mul_one]

theorem square (x : ℝ) (pos : Signed .gt x) : √x * √x = x := mul_self_sqrt (Std.le_of_lt pos)

theorem sqrt (x z : ℝ) (pos : Signed .gt z) (h : z * z = x) : √x = z :=
  sqrt_eq_of_mul_self (Std.le_of_lt pos) h.symm

theorem sqrt_nonpos (o : Ordering) (x : ℝ) (signed : Signed o x) (h : o.isLE) : √x = (mkRat 0 1 : ℚ) :=
  sqrt_eq_zero_of_nonpos <| match o, signed with
    | .lt, less => Std.le_of_lt less
    | .eq, same => Std.le_of_eq same

end Step

/-! Each of these restates a term by simpler ones. -/
namespace Restate

-- The search recognises a fraction only in this form.
theorem neg (x : ℝ) : -x = (mkRat (.negSucc (nat_lit 0)) (nat_lit 1) : ℚ) * x := by
  show _ = ((-1 : ℚ) : ℝ) * x
  push_cast; grind only

theorem sub (x y : ℝ) : x - y = x + -y := Ring.sub_eq_add_neg x y
theorem div (x y : ℝ) : x / y = x * y⁻¹ := Field.div_eq_mul_inv x y
theorem pow_zero (x : ℝ) (n : ℕ) (h : n.beq 0) : x ^ n = 1 := Nat.eq_of_beq_eq_true h ▸ Semiring.pow_zero x
theorem pow_one (x : ℝ) (n : ℕ) (h : n.beq 1) : x ^ n = x := Nat.eq_of_beq_eq_true h ▸ Semiring.pow_one x

theorem pow_add (x : ℝ) (n j k : ℕ) (h : n.beq (j + k)) : x ^ n = x ^ j * x ^ k :=
  Nat.eq_of_beq_eq_true h ▸ Semiring.pow_add x j k

theorem zpow (x : ℝ) (i : ℤ) (n : ℕ) (h : decide (i = n)) : x ^ i = x ^ n :=
  of_decide_eq_true h ▸ Field.zpow_natCast x n

theorem zpow_neg (x : ℝ) (i : ℤ) (n : ℕ) (h : decide (i = -n)) : x ^ i = (x ^ n)⁻¹ := by
  rw [of_decide_eq_true h, Field.zpow_neg, Field.zpow_natCast]

theorem rpow (x y : ℝ) (pos : Signed .gt x) : x ^ y = exp (log x * y) := rpow_def_of_pos pos y

theorem zero_rpow (x y : ℝ) (zero : Signed .eq x) : x ^ y = if y = 0 then 1 else 0 := by
  rw [show x = 0 from zero]
  split
  · rw [‹y = 0›, zero_rpow_zero]
  · exact Real.zero_rpow ‹_›

theorem exp_zero : exp (mkRat 0 1 : ℚ) = 1 := Real.exp_zero
theorem log_zero : log (mkRat 0 1 : ℚ) = 0 := Real.log_zero
theorem log_one : log (mkRat 1 1 : ℚ) = 0 := Real.log_one
theorem log_neg (x : ℝ) : log x = log (-x) := (log_neg_eq_log x).symm

theorem exp_split (a b r : ℝ) : exp (a + b * r) = exp a * exp (b * r) := exp_add ..

private theorem log_zpow (x : ℝ) (i : ℤ) : log (x ^ i) = i * log x := by
  obtain ⟨n, rfl | rfl⟩ := i.eq_nat_or_neg
  all_goals simp only [Field.zpow_neg, Field.zpow_natCast, log_inv, log_pow, intCast_neg,
    intCast_natCast, Ring.neg_mul]

theorem exp_log (x : ℝ) (q : ℚ) (i : ℤ) (pos : Signed .gt x) (h : decide (q = i / 2)) :
    exp ((mkRat 0 1 : ℚ) + q * log x) = √x ^ i := by
  have root := sqrt_pos.mpr pos
  have : 0 < √x ^ i := by
    obtain ⟨n, rfl | rfl⟩ := i.eq_nat_or_neg
    all_goals simp only [Field.zpow_neg, Field.zpow_natCast, inv_pos, pow_pos root]
  rw [← Real.exp_log this, log_zpow, log_sqrt (Std.le_of_lt pos), of_decide_eq_true h, Rat.cast_div,
    Field.div_mul, Field.mul_div]
  exact congrArg exp (AddCommMonoid.zero_add _)

theorem log_factor (q p s : ℚ) (i : ℤ) (h : decide (q ≠ 0 ∧ q = p ^ i * s)) :
    log q = i * log p + log s := by
  obtain ⟨nonzero, rfl⟩ := of_decide_eq_true h
  rw [Ne, ← Rat.cast_inj, Rat.cast_mul, Rat.cast_ofNat] at nonzero
  rw [Rat.cast_mul, log_mul (fun e => nonzero (by rw [e, Semiring.zero_mul]))
    (fun e => nonzero (by rw [e, Semiring.mul_zero])), Rat.cast_zpow, log_zpow]

theorem log_split (b r : ℝ) (hb : b ≠ 0) (hr : r ≠ 0) : log ((mkRat 0 1 : ℚ) + b * r) = log b + log r :=
  (congrArg log (AddCommMonoid.zero_add _)).trans (log_mul hb hr)

theorem log_sqrt (x : ℝ) (pos : Signed .gt x) : log (√x) = log x / 2 := Real.log_sqrt (Std.le_of_lt pos)

theorem sum {α : Type} [Discrete α] [DecidableEq α] (s : Finset α) (f : α → ℝ) (members : List α)
    (h : decide (s.members = members)) : s.sum f = members.foldr (f · + ·) 0 :=
  of_decide_eq_true h ▸ rfl

theorem prod {α : Type} [Discrete α] [DecidableEq α] (s : Finset α) (f : α → ℝ) (members : List α)
    (h : decide (s.members = members)) : s.prod f = members.foldr (f · * ·) 1 :=
  of_decide_eq_true h ▸ rfl

end Restate

/-! Comparisons, from the sign of a difference. -/
namespace Compare
variable (o : Ordering) (a b : ℝ) (signed : Signed o (a - b))
include signed

private theorem order : (a < b ↔ o = .lt) ∧ (a = b ↔ o = .eq) ∧ (b < a ↔ o = .gt) := by
  cases o <;> simp only [Signed] at signed <;> simp only [reduceCtorEq] <;> grind only

theorem lt : a < b ↔ o.isLT := (order o a b signed).1.trans (by cases o <;> decide)
theorem gt : a > b ↔ o.isGT := (order o a b signed).2.2.trans (by cases o <;> decide)
theorem eq : a = b ↔ o.isEq := (order o a b signed).2.1.trans (by cases o <;> decide)
theorem ne : a ≠ b ↔ o.isNe := (not_congr (eq o a b signed)).trans (by cases o <;> decide)

theorem le : a ≤ b ↔ o.isLE :=
  Std.not_lt.symm.trans ((not_congr (gt o a b signed)).trans (by cases o <;> decide))

theorem ge : a ≥ b ↔ o.isGE :=
  Std.not_lt.symm.trans ((not_congr (lt o a b signed)).trans (by cases o <;> decide))

end Compare

theorem Signed.of_logs (a b : ℝ) (ha : Signed .gt a) (hb : Signed .gt b) (h : Signed .eq (log a - log b)) :
    Signed .eq (a - b) := by
  have := congrArg exp (AddCommGroup.sub_eq_zero_iff.mp h)
  rw [exp_log ha, exp_log hb] at this
  exact AddCommGroup.sub_eq_zero_iff.mpr this

end ReiChecker.Certificate.Real
