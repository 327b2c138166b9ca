import ReiChecker.Prelude.Lemmas.Nonlinear.Quick

/-!
Two ways for the kernel to see that a polynomial is 0: it multiplies it out, or it evaluates it at
one point. For the latter, each variable in turn gets a value above the sum of all the coefficients
that it then has, so that these can be read off as digits. That is a few products of large numbers.
-/

namespace ReiChecker.Certificate.Nonlinear
open Lean Grind
open CommRing (Expr)
attribute [local instance] Ring.intCast

structure Vanishes (e : Expr) : Prop where
  out (R : Type) [CommRing R] (values : RArray R) : e.denote values = 0

theorem Vanishes.of_expansion (e : Expr) (h : e.toPoly_k.beq' (.num 0) = true) : Vanishes e := by
  simp only [Expr.toPoly_k_eq_toPoly, CommRing.Poly.beq'_eq] at h
  exact ⟨fun R _ values => by rw [← Expr.denote_toPoly, h]; exact Ring.intCast_zero⟩

namespace Digits

section Series
variable {R : Type} [CommRing R] (number : Int → R) (point : Nat → R) (t : R)

/-- With absolute values for `number`, this bounds the sum of the absolute values of the terms. -/
def eval : Expr → R
  | .num k | .intCast k => number k
  | .natCast k => number k
  | .var i => point i
  | .neg a => number (-1) * eval a
  | .add a b => eval a + eval b
  | .sub a b => eval a + number (-1) * eval b
  | .mul a b => eval a * eval b
  | .pow a k => eval a ^ k

def series : List Expr → R
  | [] => 0
  | c :: rest => eval number point c + t * series rest

def plus : List Expr → List Expr → List Expr
  | a :: as, b :: bs => .add a b :: plus as bs
  | [], rest | rest, [] => rest

def times (q : List Expr) : List Expr → List Expr
  | [] => []
  | c :: rest => plus (q.map (.mul c)) (.num 0 :: times q rest)

def coefficients (v : Nat) : Expr → List Expr
  | .var i => if i = v then [.num 0, .num 1] else [.var i]
  | .neg a => times (coefficients v a) [.num (-1)]
  | .add a b => plus (coefficients v a) (coefficients v b)
  | .sub a b => plus (coefficients v a) (times (coefficients v b) [.num (-1)])
  | .mul a b => times (coefficients v b) (coefficients v a)
  | .pow a k => k.repeat (times (coefficients v a)) [.num 1]
  | e => [e]

theorem series_plus (p q : List Expr) :
    series number point t (plus p q) = series number point t p + series number point t q := by
  fun_induction plus p q <;> simp only [series, eval] <;> grind

theorem series_times (zero : number 0 = 0) (q p : List Expr) :
    series number point t (times q p) = series number point t p * series number point t q := by
  have scaled (c : Expr) :
      series number point t (q.map (.mul c)) = eval number point c * series number point t q := by
    induction q <;> simp only [List.map, series, eval] <;> grind
  induction p <;> simp only [times, series_plus, scaled, series, eval] <;> grind only

theorem series_coefficients (zero : number 0 = 0) (one : number 1 = 1) (v : Nat) (e : Expr) :
    series number point t (coefficients v e) = eval number (fun i => if i = v then t else point i) e := by
  have times := series_times number point t zero
  induction e with
  | var i => simp only [coefficients, eval]; split <;> simp only [series, eval] <;> grind only
  | pow a k ih =>
    simp only [coefficients, eval]
    induction k with
    | zero => simp only [Nat.repeat, series, eval]; grind only
    | succ k step => rw [Nat.repeat, times, step, ih, Semiring.pow_succ]
  | _ => simp only [coefficients, series_plus, times, series, eval] <;> grind only

end Series

abbrev size (k : Int) : Int := k.natAbs

theorem eval_le {point : Nat → Int} (large : ∀ i, 1 ≤ point i) (e : Expr) :
    size (eval id point e) ≤ eval size point e := by
  have product {a b x y : Int} (ha : size a ≤ x) (hb : size b ≤ y) : size (a * b) ≤ x * y := by
    rw [size, Int.natAbs_mul, Int.natCast_mul]
    exact Int.mul_le_mul ha hb (Int.natCast_nonneg _) (Int.le_trans (Int.natCast_nonneg _) ha)
  induction e with
  | var i => have := large i; simp only [eval, size]; omega
  | mul a b ha hb => exact product ha hb
  | pow a k ha =>
    induction k with
    | zero => simp [eval, size]
    | succ k ih => simpa only [eval, Int.pow_succ] using product ih ha
  | _ => simp only [eval, size, id, Int.reduceNeg, Int.reduceAbs] at * <;> omega

section Large
variable {point : Nat → Int} (large : ∀ i, 1 ≤ point i) {t : Int} (ht : 1 ≤ t)
include large ht

theorem series_bounds (p : List Expr) :
    0 ≤ series size point t p ∧ ∀ c ∈ p, eval size point c ≤ series size point t p := by
  induction p with
  | nil => simp [series]
  | cons c rest ih =>
    have := Int.mul_le_mul_of_nonneg_right ht ih.1
    have : 0 ≤ eval size point c := Int.le_trans (Int.natCast_nonneg _) (eval_le large c)
    simp only [series, List.mem_cons, forall_eq_or_imp]
    exact ⟨by omega, by omega, fun d member => by have := ih.2 d member; omega⟩

theorem digits_zero {base : Int} (p : List Expr) (small : series size point t p < base)
    (root : series id point base p = 0) : ∀ c ∈ p, eval id point c = 0 := by
  induction p with
  | nil => simp
  | cons c rest ih =>
    simp only [series] at small root
    have nonneg := (series_bounds large ht rest).1
    have := Int.mul_le_mul_of_nonneg_right ht nonneg
    have bound : ((eval id point c).natAbs : Int) ≤ _ := eval_le large c
    have zero : eval id point c = 0 := Int.eq_zero_of_dvd_of_natAbs_lt_natAbs (d := base)
      ⟨-series id point base rest, by rw [Int.mul_neg]; omega⟩ (by omega)
    rw [zero, Int.zero_add, Int.mul_eq_zero] at root
    exact List.forall_mem_cons.mpr ⟨zero, ih (by omega) (by omega)⟩

end Large

/-- Each variable with the number of bits of its value, the largest first. -/
abbrev Places := List (Nat × Nat)

noncomputable def valueOf (places : Places) (i : Nat) : Nat :=
  places.rec 1 fun place _ rest => (Nat.beq i place.1).rec rest (Nat.pow 2 place.2)

noncomputable def listed (places : Places) (i : Nat) : Bool :=
  places.rec false fun place _ rest => (Nat.beq i place.1).rec rest true

noncomputable def covered (places : Places) (e : Expr) : Bool :=
  e.rec (fun _ => true) (fun _ => false) (fun _ => false) (listed places) (fun _ a => a)
    (fun _ _ a b => a.rec false b) (fun _ _ a b => a.rec false b) (fun _ _ a b => a.rec false b)
    fun _ _ a => a

noncomputable def bound (point : Nat → Nat) (e : Expr) : Nat :=
  e.rec (fun k => k.rec (fun n => n) Nat.succ) (fun n => n) Int.natAbs point (fun _ a => a)
    (fun _ _ => Nat.add) (fun _ _ => Nat.add) (fun _ _ => Nat.mul) fun _ k a => Nat.pow a k

noncomputable def value (point : Nat → Nat) (e : Expr) : Int :=
  e.rec (fun k => k) Int.ofNat (fun k => k) (fun i => .ofNat (point i)) (fun _ => Quick.sub (.ofNat 0))
    (fun _ _ => Quick.add) (fun _ _ => Quick.sub) (fun _ _ => Quick.mul) fun _ k a => Int.pow a k

noncomputable def spaced (e : Expr) (places : Places) : Bool :=
  places.rec true fun place rest others =>
    (Nat.ble (Nat.pow 2 place.2) (bound (valueOf rest) e)).rec others false

theorem bound_eq (point : Nat → Nat) (e : Expr) : bound point e = eval size (point ·) e := by
  induction e with
  | num k => cases k <;> rfl
  | neg a ih => exact ih.trans (Int.one_mul _).symm
  | add a b ha hb => rw [eval, ← ha, ← hb]; rfl
  | sub a b ha hb => rw [eval, ← ha, ← hb, show size (-1) = 1 from rfl, Int.one_mul]; rfl
  | mul a b ha hb => rw [eval, ← ha, ← hb]; rfl
  | pow a k ih => rw [eval, ← ih]; exact Int.natCast_pow _ k
  | _ => rfl

theorem value_eq (point : Nat → Nat) (e : Expr) : value point e = eval id (point ·) e := by
  induction e with
  | neg a ih => rw [eval, ← ih, id, ← Int.neg_eq_neg_one_mul, ← Int.zero_sub]; exact Quick.sub_eq 0 _
  | add a b ha hb => rw [eval, ← ha, ← hb]; exact Quick.add_eq ..
  | sub a b ha hb => rw [eval, ← ha, ← hb, id, ← Int.neg_eq_neg_one_mul]; exact Quick.sub_eq ..
  | mul a b ha hb => rw [eval, ← ha, ← hb]; exact Quick.mul_eq ..
  | pow a k ih => rw [eval, ← ih]; rfl
  | _ => rfl

theorem select_eq {α : Type} (i v : Nat) (a b : α) : ((Nat.beq i v).rec b a : α) = if i = v then a else b := by
  cases h : Nat.beq i v
  · exact (if_neg (Nat.ne_of_beq_eq_false h)).symm
  · exact (if_pos (Nat.eq_of_beq_eq_true h)).symm

theorem valueOf_cons (v k : Nat) (rest : Places) (i : Nat) :
    (valueOf ((v, k) :: rest) i : Int) = if i = v then ((2 ^ k : Nat) : Int) else valueOf rest i :=
  (congrArg Nat.cast (select_eq ..)).trans (apply_ite ..)

theorem one_le_valueOf (places : Places) (i : Nat) : (1 : Int) ≤ valueOf places i := by
  induction places with
  | nil => exact Int.le_refl _
  | cons place rest ih => have := Nat.two_pow_pos place.2; rw [valueOf_cons]; split <;> omega

variable {R : Type} [CommRing R]

theorem eval_cast (e : Expr) : eval Int.cast (fun _ => (1 : R)) e = ((eval id (fun _ => 1) e : Int) : R) := by
  induction e <;>
    simp only [eval, id, Ring.intCast_add, Ring.intCast_mul, Ring.intCast_pow, Ring.intCast_one, *]

/-- `c` is a coefficient of a coefficient of `e`, and so on. Variables that are not listed are 1. -/
theorem eval_zero (values : Nat → R) (e : Expr) (places : Places) (apart : spaced e places = true) (c : Expr)
    (below : ∀ point : Nat → Int, (∀ i, 1 ≤ point i) → eval size point c ≤ eval size point e)
    (root : eval id (valueOf places ·) c = 0) :
    eval Int.cast (fun i => if listed places i then values i else 1) c = 0 := by
  induction places generalizing c with
  | nil => exact (eval_cast c).trans ((congrArg _ root).trans Ring.intCast_zero)
  | cons place rest ih =>
    obtain ⟨v, k⟩ := place
    have ⟨small, apart⟩ : bound (valueOf rest) e < 2 ^ k ∧ spaced e rest = true := by
      change (Nat.ble (2 ^ k) (bound (valueOf rest) e)).rec (spaced e rest) false = true at apart
      cases h : Nat.ble (2 ^ k) (bound (valueOf rest) e) <;> rw [h] at apart
      · exact ⟨Nat.lt_of_not_le fun le => by simp [Nat.ble_eq_true_of_le le] at h, apart⟩
      · cases apart
    have whole (point : Nat → Int) : series size point (point v) (coefficients v c) = eval size point c := by
      rw [series_coefficients _ _ _ rfl rfl]; congr 1; funext i; split <;> simp [*]
    have large := one_le_valueOf rest
    have digits := digits_zero large (large v) (base := (2 ^ k : Nat)) (coefficients v c)
      (by have := below _ large; rw [← bound_eq _ e] at this; rw [whole (valueOf rest ·)]; omega)
      (by rw [series_coefficients _ _ _ rfl rfl]; simpa only [valueOf_cons] using root)
    have each (d) (member : d ∈ coefficients v c) := ih apart d (fun point large =>
      Int.le_trans (whole point ▸ (series_bounds large (large v) _).2 d member) (below point large))
      (digits d member)
    have same (i : Nat) : (if listed ((v, k) :: rest) i then values i else 1) =
        if i = v then values v else if listed rest i then values i else 1 := by
      rw [show listed ((v, k) :: rest) i = _ from select_eq i v true (listed rest i)]
      by_cases h : i = v <;> simp [h]
    rw [funext same, ← series_coefficients _ _ _ Ring.intCast_zero Ring.intCast_one]
    generalize coefficients v c = p at each
    induction p with
    | nil => rfl
    | cons d p step =>
      rw [List.forall_mem_cons] at each
      rw [series, each.1, step each.2, Semiring.mul_zero, Semiring.add_zero]

theorem denote_eq (values : RArray R) (places : Places) (e : Expr) (h : covered places e = true) :
    e.denote values = eval Int.cast (fun i => if listed places i then values.get i else 1) e := by
  have both {a b : Bool} (h : (a.rec false b : Bool) = true) : a = true ∧ b = true := by
    cases a <;> simp_all
  have minus (x : R) : -x = ((-1 : Int) : R) * x := by
    rw [Ring.intCast_neg, Ring.intCast_one, Ring.neg_mul, Semiring.one_mul]
  induction e with
  | num k => exact CommRing.denoteInt_eq k
  | var i => exact (if_pos h).symm
  | neg a ih => rw [eval, ← ih h]; exact minus _
  | add a b ha hb => rw [eval, ← ha (both h).1, ← hb (both h).2]; rfl
  | sub a b ha hb => rw [eval, ← ha (both h).1, ← hb (both h).2, ← minus]; exact Ring.sub_eq_add_neg ..
  | mul a b ha hb => rw [eval, ← ha (both h).1, ← hb (both h).2]; rfl
  | pow a k ih => rw [eval, ← ih h]; rfl
  | _ => cases h

end Digits

open Digits in
theorem Vanishes.of_digits (e : Expr) (places : Places)
    (h : (covered places e && spaced e places && (value (valueOf places) e).beq' 0) = true) : Vanishes e := by
  simp only [Bool.and_eq_true, Int.beq'_eq, value_eq] at h
  exact ⟨fun _ _ values => (denote_eq values places e h.1.1).trans
    (eval_zero values.get e places h.1.2 e (fun _ _ => Int.le_refl _) h.2)⟩

end ReiChecker.Certificate.Nonlinear
