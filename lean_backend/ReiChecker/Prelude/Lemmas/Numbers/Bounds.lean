import ReiChecker.Prelude.Lemmas.Numbers.Spans

/-!
Rules that find bounds on variables. Each is set off by a fact that matches its first premise. A
premise that is a plain comparison is a check on numerals.
-/

namespace ReiChecker.Certificate
open ReiChecker.Prelude

/-- The term occurs in some fact. -/
def Mentions (_term : Int) : Prop := True

def AtMost (term numeral : Int) : Prop := term ≤ numeral
def AtLeast (term numeral : Int) : Prop := numeral ≤ term

/-- These two ask the search for a number, which the rule then checks. -/
def Root (_radicand : Int) (_index : Nat) (_root : Int) : Prop := True
def Logarithm (_base _power : Int) (_exponent : Nat) : Prop := True

/-! Facts about integers that follow from one fact, or that hold of a term. -/
namespace Follows
variable {a b c : Nat} {x y z : Int}

theorem le (h : a ≤ b) : (a : Int) ≤ b := by omega
theorem lt (h : a < b) : (a : Int) < b := by omega
theorem eq (h : a = b) : (a : Int) = b := by omega
theorem difference (h : a - b = c) (_ : 0 < c) : (a : Int) - b = c := by omega
theorem ne (h : ¬a = b) : ¬(a : Int) = b := by omega
theorem dvd (h : a ∣ b) : (a : Int) ∣ b := Int.ofNat_dvd.mpr h
theorem both (h : x = y) : x ≤ y ∧ y ≤ x := by omega
theorem apart (h : ¬x = y) : ¬y = x := by omega
theorem prime (h : Nat.Prime a) : 2 ≤ a := h.1
theorem listed {l : List Nat} (h : a ∈ l) : a ≤ l.foldr max 0 := by
  induction h <;> simp only [List.foldr_cons] <;> omega
theorem listedInt {l : List Int} (h : x ∈ l) : x.natAbs ≤ (l.map Int.natAbs).foldr max 0 :=
  listed (List.mem_map_of_mem h)

theorem natural (_ : Mentions a) : (0 : Int) ≤ a := by omega
theorem castAdd (_ : Mentions ↑(a + b)) : (↑(a + b) : Int) = a + b := rfl
theorem castMul (_ : Mentions ↑(a * b)) : (↑(a * b) : Int) = a * b := rfl
theorem castPow (_ : Mentions ↑(a ^ b)) : (↑(a ^ b) : Int) = (a : Int) ^ b := Int.natCast_pow a b
theorem castSub (_ : Mentions ↑(a - b)) : a ≤ a - b + b ∧ a - b ≤ a := by omega
theorem castDiv (_ : Mentions ↑(a / b)) : a / b * b + a % b = a ∧ a / b ≤ a :=
  ⟨Nat.div_add_mod' a b, Nat.div_le_self a b⟩
theorem castMod (_ : Mentions ↑(a % b)) : (↑(a % b) : Int) = a % b ∧ a % b ≤ a :=
  ⟨rfl, Nat.mod_le a b⟩
theorem gcd (_ : Mentions ↑(Nat.gcd a b)) : Nat.gcd a b ∣ a ∧ Nat.gcd a b ∣ b := Nat.gcd_dvd a b
theorem lcm (_ : Mentions ↑(Nat.lcm a b)) :
    a ∣ Nat.lcm a b ∧ b ∣ Nat.lcm a b ∧ Nat.gcd a b * Nat.lcm a b = a * b :=
  ⟨Nat.dvd_lcm_left a b, Nat.dvd_lcm_right a b, Nat.gcd_mul_lcm a b⟩
theorem sqrt (_ : Mentions ↑(Nat.sqrt a)) : Nat.sqrt a ^ 2 ≤ a ∧ a < (Nat.sqrt a + 1) ^ 2 := by
  simpa [Nat.pow_two] using And.intro (Nat.sqrt_le a) (Nat.lt_succ_sqrt a)
theorem fin {i : Fin a} (_ : Mentions i.val) : i.val < a := i.isLt
theorem natAbs (_ : Mentions x.natAbs) : x ≤ x.natAbs ∧ -x ≤ x.natAbs := by omega
theorem absolute (_ : Mentions |x|) : |x| = x.natAbs := by simp only [abs]; omega

theorem factorial (_ : Mentions ↑(Nat.factorial a)) : 2 ^ a ≤ 2 * Nat.factorial a := by
  induction a with
  | zero => decide
  | succ a ih =>
    obtain _ | a := a; decide
    have := ih trivial
    have := Nat.mul_le_mul_right (Nat.factorial (a + 1)) (Nat.le_add_left 2 a)
    rw [Nat.factorial, Nat.pow_succ, show a + 1 + 1 = a + 2 from rfl]; omega

theorem fib (_ : Mentions ↑(Nat.fib a)) : a ≤ Nat.fib a + 1 := by
  suffices ∀ a, a ≤ Nat.fib a + 1 ∧ a ≤ Nat.fib (a + 1) ∧ 0 < Nat.fib (a + 1) from (this a).1
  intro a
  induction a with
  | zero => decide
  | succ a ih => obtain _ | _ | a := a; decide; decide; simp only [Nat.fib] at *; omega

theorem sub (_ : Mentions (x - y)) : x - y = x + -y := rfl
theorem mul (_ : Mentions (x * y)) : x * y ≤ y * x ∧ x ∣ x * y :=
  ⟨Int.le_of_eq (Int.mul_comm x y), y, rfl⟩
theorem square (_ : Mentions (x * x)) : x * x = x ^ 2 := by grind
theorem pow (_ : Mentions (x ^ a)) (_ : 0 < a) : x ∣ x ^ a := by
  obtain _ | a := a; contradiction; exact ⟨_, Int.pow_succ' x a⟩

end Follows

namespace Narrows
variable {x y u v w l : Int} {n k : Nat}

theorem leHigh (h : x ≤ y) (k : AtMost y u) : AtMost x u := Int.le_trans h k
theorem leLow (h : x ≤ y) (k : AtLeast x u) : AtLeast y u := Int.le_trans k h

local macro "linear" : tactic => `(tactic| (simp only [AtMost, AtLeast] at *; omega))

theorem ltHigh (_ : x < y) (_ : AtMost y u) : AtMost x (u - 1) := by linear
theorem ltLow (_ : x < y) (_ : AtLeast x u) : AtLeast y (u + 1) := by linear
theorem neLow (_ : ¬x = y) (_ : AtMost y u) (_ : AtLeast y v) (_ : AtLeast x l) (_ : u ≤ l)
    (_ : l ≤ v) :
    AtLeast x (l + 1) := by linear

theorem negHigh (_ : Mentions (-x)) (_ : AtLeast x u) : AtMost (-x) (-u) := by linear
theorem negLow (_ : Mentions (-x)) (_ : AtMost x u) : AtLeast (-x) (-u) := by linear
theorem negatedHigh (_ : Mentions (-x)) (_ : AtLeast (-x) u) : AtMost x (-u) := by linear
theorem negatedLow (_ : Mentions (-x)) (_ : AtMost (-x) u) : AtLeast x (-u) := by linear

theorem addHigh (_ : Mentions (x + y)) (_ : AtMost x u) (_ : AtMost y v) : AtMost (x + y) (u + v) := by
  linear
theorem addLow (_ : Mentions (x + y)) (_ : AtLeast x u) (_ : AtLeast y v) :
    AtLeast (x + y) (u + v) := by linear
theorem leftHigh (_ : Mentions (x + y)) (_ : AtMost (x + y) u) (_ : AtLeast y v) :
    AtMost x (u - v) := by linear
theorem leftLow (_ : Mentions (x + y)) (_ : AtMost y v) (_ : AtLeast (x + y) u) :
    AtLeast x (u - v) := by linear
theorem rightHigh (_ : Mentions (x + y)) (_ : AtMost (x + y) u) (_ : AtLeast x v) :
    AtMost y (u - v) := by linear
theorem rightLow (_ : Mentions (x + y)) (_ : AtMost x v) (_ : AtLeast (x + y) u) :
    AtLeast y (u - v) := by linear

theorem modHigh (_ : Mentions (x % y)) (_ : AtMost y u) (_ : AtLeast y l) (_ : 0 < l) :
    AtMost (x % y) (u - 1) := by
  have := Int.emod_lt_of_pos x (b := y) (by linear); linear
theorem modLow (_ : Mentions (x % y)) (_ : AtLeast y l) (_ : 0 < l) : AtLeast (x % y) 0 :=
  Int.emod_nonneg x (by linear)

private theorem size (h : x ∣ y) (nonzero : y ≠ 0) : x.natAbs ≤ y.natAbs ∧ x ≠ 0 :=
  ⟨Nat.le_of_dvd (by omega) (Int.natAbs_dvd_natAbs.mpr h),
    fun zero => nonzero (Int.zero_dvd.mp (zero ▸ h))⟩

theorem divisor (h : x ∣ y) (_ : AtMost y u) (_ : AtLeast y l) (_ : 0 < l) :
    AtMost x u ∧ AtLeast x (-u) := by
  have := size h; linear
theorem negativeDivisor (h : x ∣ y) (_ : AtMost y u) (_ : u < 0) (_ : AtLeast y l) :
    AtMost x (-l) ∧ AtLeast x l := by have := size h; linear
theorem multiple (h : x ∣ y) (_ : AtLeast y l) (_ : 0 < l) (_ : AtLeast x u) (_ : 0 ≤ u) :
    AtLeast x 1 ∧ AtLeast y u := by have := size h; linear

theorem mulLow (_ : Mentions (x * y)) (h : AtLeast x u) (_ : 0 ≤ u) (k : AtLeast y v) (_ : 0 ≤ v) :
    AtLeast (x * y) (u * v) := Int.mul_le_mul h k ‹_› (by linear)
theorem mulHigh (_ : Mentions (x * y)) (h : AtMost x u) (k : AtMost y v) (_ : 0 ≤ v)
    (_ : AtLeast x l) (_ : 0 ≤ l) :
    AtMost (x * y) (u * v) :=
  Int.le_trans (Int.mul_le_mul_of_nonneg_left k (by linear)) (Int.mul_le_mul_of_nonneg_right h ‹_›)
theorem mulNegative (_ : Mentions (x * y)) (h : AtMost x u) (k : AtLeast y v) (_ : v ≤ 0)
    (_ : AtLeast x l)
    (_ : 0 ≤ l) : AtLeast (x * y) (u * v) :=
  Int.le_trans (Int.mul_le_mul_of_nonpos_right h ‹_›) (Int.mul_le_mul_of_nonneg_left k (by linear))

theorem factorHigh (_ : Mentions (x * y)) (h : AtMost (x * y) w) (_ : 0 ≤ w) (k : AtLeast y v)
    (positive : 0 < v) :
    AtMost x (w / v) := by
  refine Int.le_ediv_of_mul_le positive ((Int.le_total 0 x).elim (fun up => ?_) fun down => ?_)
  · exact Int.le_trans (Int.mul_le_mul_of_nonneg_left k up) h
  · exact Int.le_trans (Int.mul_nonpos_of_nonpos_of_nonneg down (by omega)) ‹_›
theorem factorLow (_ : Mentions (x * y)) (_ : AtLeast (x * y) w) (_ : w ≤ 0) (k : AtLeast y v)
    (positive : 0 < v) :
    AtLeast x (-(-w / v)) := by
  have := factorHigh (x := -x) (w := -w) trivial (by rw [Int.neg_mul]; linear) (by omega) k positive
  linear
theorem factorNegative (_ : Mentions (x * y)) (_ : AtMost (x * y) w) (_ : w < 0) (_ : AtLeast y l)
    (_ : 0 ≤ l) :
    AtMost x (-1) := by have := @Int.mul_nonneg x y; linear
theorem factorPositive (_ : Mentions (x * y)) (_ : AtLeast (x * y) w) (_ : 0 < w) (_ : AtLeast y l)
    (_ : 0 ≤ l) :
    AtLeast x 1 := by have := @Int.mul_nonpos_of_nonpos_of_nonneg x y; linear

private theorem pow_le (nonneg : 0 ≤ x) (le : x ≤ y) (n : Nat) : x ^ n ≤ y ^ n := by
  induction n with
  | zero => simp
  | succ n ih => simp only [Int.pow_succ]; exact Int.mul_le_mul ih le nonneg (Int.pow_nonneg (by omega))

private theorem pow_grows (large : 1 ≤ x) (le : k ≤ n) : x ^ k ≤ x ^ n := by
  obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le (a := x) (by omega)
  exact_mod_cast Nat.pow_le_pow_right (by omega) le

private theorem even_pow (_ : n % 2 < 1) : (-x) ^ n = x ^ n := by
  rw [Int.neg_pow, show n % 2 = 0 by omega]; simp

theorem evenPower (_ : Mentions (x ^ n)) (even : n % 2 < 1) : AtLeast (x ^ n) 0 :=
  (Int.le_total 0 x).elim Int.pow_nonneg fun _ => even_pow even ▸ Int.pow_nonneg (by omega)
theorem powLow (_ : Mentions (x ^ n)) (h : AtLeast x u) (_ : 0 ≤ u) : AtLeast (x ^ n) (u ^ n) :=
  pow_le ‹_› h n
theorem powHigh (_ : Mentions (x ^ n)) (h : AtMost x u) (_ : AtLeast x l) (_ : 0 ≤ l) :
    AtMost (x ^ n) (u ^ n) :=
  pow_le (by linear) h n
theorem powSign (_ : Mentions (x ^ n)) (_ : AtLeast x u) (_ : 0 ≤ u) : AtLeast (x ^ n) 0 :=
  Int.pow_nonneg (by linear)
theorem powPositive (_ : Mentions (x ^ n)) (_ : AtLeast x u) (_ : 0 < u) : AtLeast (x ^ n) 1 :=
  Int.pow_pos (by linear)

theorem root (_ : Mentions (x ^ n)) (_ : AtMost (x ^ n) u) (_ : Root u n w) (_ : 0 ≤ w)
    (_ : u < (w + 1) ^ n) :
    AtMost x w := by have := @pow_le (w + 1) x (by omega) (n := n); linear
theorem evenRoot (_ : Mentions (x ^ n)) (h : AtMost (x ^ n) u) (even : n % 2 < 1) (_ : Root u n w)
    (nonneg : 0 ≤ w)
    (above : u < (w + 1) ^ n) : AtLeast x (-w) := by
  have := root (x := -x) trivial (by rwa [even_pow even]) trivial nonneg above; linear
theorem oddRoot (_ : Mentions (x ^ n)) (_ : 0 < n % 2) (_ : AtLeast (x ^ n) u) (_ : Root (-u) n w)
    (nonneg : 0 ≤ w)
    (above : -u < (w + 1) ^ n) : AtLeast x (-w) := by
  have := root (x := -x) trivial (by rw [Int.neg_pow, show n % 2 = 1 by omega]; linear) trivial nonneg above
  linear
theorem exponent (_ : Mentions (x ^ n)) (_ : AtMost (x ^ n) u) (h : AtLeast x l) (_ : 1 < l)
    (_ : Logarithm l u k)
    (_ : u < l ^ (k + 1)) : AtMost n k := by
  have := pow_le (by omega) h (k + 1)
  have := @pow_grows x n (k + 1)
  linear

end Narrows

namespace Bound

/-- A prime is a product only if one factor is a unit. -/
theorem unitFactor (p : Nat) (u v : Int) (prime : Nat.Prime p) (h : p = u * v) :
    u.natAbs ≤ 1 ∨ v.natAbs ≤ 1 := by
  have product : p = u.natAbs * v.natAbs := by rw [← Int.natAbs_mul, ← h]; rfl
  have := prime.1
  have := prime.2 _ ⟨_, product⟩
  have := Nat.mul_le_mul_left u.natAbs (n := 2) (m := v.natAbs)
  omega

theorem unitFactorSub (a b : Nat) (u v : Int) (prime : Nat.Prime (a - b)) (h : a - b = u * v) :
    u.natAbs ≤ 1 ∨ v.natAbs ≤ 1 := unitFactor _ u v prime (by have := prime.1; omega)

theorem gapEq (x y : Int) (h : x = y) : x - y = 0 := by omega
theorem gapLe (x y : Int) (h : x ≤ y) : x - y ≤ 0 := by omega
theorem gapLt (x y : Int) (h : x < y) : x - y < 0 := by omega

theorem high (term e numeral : Int) (h : AtMost term e) (check : e ≤ numeral) : AtMost term numeral :=
  Int.le_trans h check
theorem low (term e numeral : Int) (h : AtLeast term e) (check : numeral ≤ e) :
    AtLeast term numeral :=
  Int.le_trans check h
theorem crossed (term l u : Int) (h : AtLeast term l) (k : AtMost term u) (check : u < l) : False :=
  Int.not_le.mpr check (Int.le_trans h k)
theorem exact (term numeral : Int) (h : term = numeral) :
    AtMost term numeral ∧ AtLeast term numeral :=
  Follows.both h

theorem lowInt (x l : Int) (h : AtLeast x l) : l ≤ x := h
theorem highInt (x u bound : Int) (h : AtMost x u) (check : u < bound) : x < bound :=
  Int.lt_of_le_of_lt h check
theorem lowNat (x : Nat) (l : Int) (bound : Nat) (h : AtLeast x l) (check : (bound : Int) ≤ l) :
    bound ≤ x := by
  unfold AtLeast at h; omega
theorem highNat (x : Nat) (u : Int) (bound : Nat) (h : AtMost x u) (check : u < bound) :
    x < bound := by
  unfold AtMost at h; omega

theorem aboveNat (x a b : Nat) (h : a ≤ x) (k : b ≤ x) : a + (b - a) ≤ x := by omega
theorem belowNat (x a b : Nat) (h : x < a) (k : x < b) : x < a - (a - b) := by omega
theorem aboveInt (x a b : Int) (h : a ≤ x) (k : b ≤ x) : max a b ≤ x := by omega
theorem belowInt (x a b : Int) (h : x < a) (k : x < b) : x < min a b := by omega

end Bound

/-! Rules that leave one part of a fact alone on its left, bounded by the rest. -/
namespace Isolates
variable {a b c n : Nat} {x y z : Int}

theorem symm {α : Type} {a b : α} (h : a = b) : b = a := h.symm
theorem left (h : a + b = c) : a = c - b := by omega
theorem right (h : a + b = c) : b = c - a := by omega
theorem scaled (h : a * b = c) (positive : 0 < a) : b = c / a :=
  h ▸ (Nat.mul_div_cancel_left b positive).symm
theorem squared (h : a * a = c) : a = Nat.sqrt c := by
  have := @Nat.mul_self_le_mul_self_iff (Nat.sqrt c) a
  have := @Nat.mul_self_lt_mul_self_iff a (Nat.sqrt c + 1)
  have := Nat.sqrt_le c
  have := Nat.lt_succ_sqrt c
  simp only [Nat.succ_eq_add_one] at *; omega
theorem square (h : a ^ 2 = c) : a * a = c := Nat.pow_two a ▸ h
theorem leftInt (h : x + y = z) : x = z - y := by omega
theorem rightInt (h : x + y = z) : y = z - x := by omega
theorem minuend (h : x - y = z) : x = z + y := by omega
theorem subtrahend (h : x - y = z) : y = x - z := by omega
theorem scaledInt (h : x * y = z) (_ : 0 < x) : y = z / x :=
  h ▸ (Int.mul_ediv_cancel_left y (by omega)).symm

theorem pinned (h : a = b) : b ≤ a ∧ a < b + 1 := by omega
theorem pinnedInt (h : x = y) : y ≤ x ∧ x < y + 1 := by omega
theorem atMost (h : a ≤ b) : a < b + 1 := by omega
theorem above (h : a < b) : a + 1 ≤ b := h
theorem aboveInt (h : x < y) : x + 1 ≤ y := h
theorem atMostInt (h : x ≤ y) : x < y + 1 := by omega

theorem product (h : a * b = c) : a * b ∣ c := h ▸ Nat.dvd_refl _
theorem factors (h : a * b ∣ c) : a ∣ c ∧ b ∣ c :=
  ⟨Nat.dvd_trans (Nat.dvd_mul_right a b) h, Nat.dvd_trans (Nat.dvd_mul_left b a) h⟩
theorem lcm (h : Nat.lcm a b = c) : a ∣ c ∧ b ∣ c := h ▸ ⟨Nat.dvd_lcm_left a b, Nat.dvd_lcm_right a b⟩
theorem remainder (h : c % a = 0) : a ∣ c := Nat.dvd_of_mod_eq_zero h
theorem divisor (h : a ∣ c) (_ : 0 < c) : a ∈ (Nat.divisors c).members :=
  Nat.mem_divisors.mpr ⟨h, by omega⟩

end Isolates
end ReiChecker.Certificate
