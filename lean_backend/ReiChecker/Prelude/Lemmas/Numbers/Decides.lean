import ReiChecker.Prelude.Abs
import ReiChecker.Prelude.Lemmas.Numbers.Primality

/-!
Rules that turn a proposition into a test on the operations that the kernel runs natively. They are
read as a logic program: the last argument of each conclusion and premise is its output.
-/

namespace ReiChecker.Certificate
open ReiChecker.Prelude

def Decides (p : Prop) (test : Bool) : Prop := test = true ↔ p

def DecidesEach {α : Type} (p : α → Prop) (test : α → Bool) : Prop := ∀ a, Decides (p a) (test a)

/-- A term over ℤ as a difference of two over ℕ. -/
def Splits (e : Int) (parts : Nat × Nat) : Prop := e = parts.1 - parts.2

namespace Decides
variable {p q : Prop} {s t : Bool} {a b a' b' : Nat} {x y : Int} {c d e f : Nat}

theorem proof (p : Prop) (t : Bool) (h : Decides p t) (evaluates : t = true) : p := h.mp evaluates

theorem disproof (p : Prop) (t : Bool) (h : Decides p t) (evaluates : (!t) = true) : ¬p :=
  fun holds => by rw [h.mpr holds] at evaluates; contradiction

/-- Under `id` the kernel compares a test with free variables as it stands, and does not run it. -/
theorem sealed (p : Prop) (t : Bool) (h : Decides p t) : Decides p (id t) := h

theorem byInstance (p : Prop) (inst : Decidable p) : Decides p (@decide p inst) := decide_eq_true_iff
theorem known (p : Prop) (h : p) : Decides p true := iff_of_true rfl h
theorem refuted (p : Prop) (h : ¬p) : Decides p false := iff_of_false Bool.noConfusion h
theorem rewritten (p q : Prop) (t : Bool) (same : p = q) (h : Decides q t) : Decides p t := same ▸ h
theorem restated (same : p ↔ q) (h : Decides q t) : Decides p t := h.trans same.symm

theorem not (h : Decides p s) : Decides (¬p) (Bool.rec true false s) := by
  cases s <;> simp_all [Decides]
theorem and (h : Decides p s) (k : p → Decides q t) : Decides (p ∧ q) (Bool.rec false t s) := by
  cases s <;> simp_all [Decides]
theorem imp (h : Decides p s) (k : p → Decides q t) : Decides (p → q) (Bool.rec true t s) := by
  cases s <;> simp_all [Decides]
theorem or (h : Decides p s) (k : Decides q t) : Decides (p ∨ q) (Bool.rec t true s) := by
  cases s <;> simp_all [Decides]
theorem iff (h : Decides p s) (k : Decides q t) :
    Decides (p ↔ q) (Bool.rec (Bool.rec true false t) t s) := by
  cases s <;> cases t <;> simp_all [Decides]
theorem isTrue (h : s = t) : Decides (s = true) t := h ▸ Iff.rfl

theorem eqNat (h : a = a') (k : b = b') : Decides (a = b) (Nat.beq a' b') := by simp [Decides, *]
theorem leNat (h : a = a') (k : b = b') : Decides (a ≤ b) (Nat.ble a' b') := by simp [Decides, *]
theorem ltNat (h : a = a') (k : b = b') : Decides (a < b) (Nat.ble (Nat.add a' 1) b') := by
  simp [Decides, *]; rfl
theorem dvdNat (h : Decides (b % a = 0) t) : Decides (a ∣ b) t := h.trans Nat.dvd_iff_mod_eq_zero.symm
theorem prime (h : a = a') : Decides (Nat.Prime a) (isPrime a') := h ▸ isPrime_iff a

theorem eqInt (h : Splits x (c, d)) (k : Splits y (e, f)) :
    Decides (x = y) (Nat.beq (Nat.add c f) (Nat.add e d)) := by simp_all [Decides, Splits]; omega
theorem leInt (h : Splits x (c, d)) (k : Splits y (e, f)) :
    Decides (x ≤ y) (Nat.ble (Nat.add c f) (Nat.add e d)) := by simp_all [Decides, Splits]; omega
theorem ltInt (h : Decides (¬y ≤ x) t) : Decides (x < y) t := h.trans Int.not_le
theorem dvdInt (h : Decides (y % x = 0) t) : Decides (x ∣ y) t :=
  h.trans Int.dvd_iff_emod_eq_zero.symm

end Decides

namespace Splits
variable {x y : Int} {a b c d n n' : Nat} {parts : Nat × Nat}

theorem numeral : Splits (OfNat.ofNat n) (n, 0) := rfl
theorem cast (h : n = n') : Splits n (n', 0) := h ▸ rfl
theorem neg (h : Splits x (a, b)) : Splits (-x) (b, a) := by simp_all [Splits]; omega
theorem add (h : Splits x (a, b)) (k : Splits y (c, d)) :
    Splits (x + y) (Nat.add a c, Nat.add b d) := by
  simp_all [Splits]; omega
theorem sub (h : Splits x (a, b)) (k : Splits y (c, d)) :
    Splits (x - y) (Nat.add a d, Nat.add b c) := by
  simp_all [Splits]; omega
theorem scale (k : Splits y (c, d)) : Splits (OfNat.ofNat n * y) (Nat.mul n c, Nat.mul n d) :=
  k ▸ Int.mul_sub ..
theorem mul (h : Splits x (a, b)) (k : Splits y (c, d)) :
    Splits (x * y) (Nat.add (Nat.mul a c) (Nat.mul b d), Nat.add (Nat.mul a d) (Nat.mul b c)) := by
  simp_all [Splits]; grind
theorem absolute (h : Splits x (a, b)) : Splits |x| (Nat.add (Nat.sub a b) (Nat.sub b a), 0) := by
  simp_all [Splits, abs]; omega

theorem pow (h : Splits x (a, b)) (k : n = n') : Splits (x ^ n)
    (Nat.mul (Nat.sub 1 (Nat.mul (Nat.mod n' 2) (Nat.sub b a))) (Nat.pow (Nat.add (Nat.sub a b) (Nat.sub b a)) n'),
      Nat.mul (Nat.mod n' 2) (Nat.pow (Nat.sub b a) n')) := by
  subst k
  show x ^ n = ((1 - n % 2 * (b - a)) * (a - b + (b - a)) ^ n : Nat) - (n % 2 * (b - a) ^ n : Nat)
  simp only [Splits] at h
  by_cases le : b ≤ a
  · rw [show x = (a - b : Nat) by omega, Nat.sub_eq_zero_of_le le]; cases n <;> simp
  · rw [show x = -(b - a : Nat) by omega, show a - b = 0 by omega, Int.neg_pow]
    rcases Nat.mod_two_eq_zero_or_one n with bit | bit <;> simp [bit, show 1 - (b - a) = 0 by omega]

theorem mod (h : Splits x (a, b)) (positive : 0 < n) :
    Splits (x % OfNat.ofNat n) (Nat.mod (Nat.add a (Nat.mul (Nat.sub n 1) b)) n, 0) := by
  show x % (n : Int) = ((a + (n - 1) * b) % n : Nat) - 0
  obtain _ | n := n; contradiction
  rw [show x = (a + (n + 1 - 1) * b : Nat) + (n + 1 : Nat) * -(b : Int) by simp_all [Splits]; grind,
    Int.add_mul_emod_self_left]; simp

theorem whole (h : x = y) :
    Splits x (Int.rec (fun n => n) (fun _ => 0) y, Int.rec (fun _ => 0) Nat.succ y) := by
  subst h; cases x <;> rfl

theorem value (x : Int) (a b : Nat) (y : Int) (h : Splits x (a, b))
    (check : decide ((a - b : Int) = y) = true) :
    x = y := h.trans (of_decide_eq_true check)

end Splits

/-! Rules for terms: each side equals the other, and the right is the quicker. -/
namespace Quick
variable {a b m a' b' m' : Nat} {p : Prop} {s t s' t' : Bool}

theorem add (h : a = a') (k : b = b') : a + b = Nat.add a' b' := h ▸ k ▸ rfl
theorem sub (h : a = a') (k : b = b') : a - b = Nat.sub a' b' := h ▸ k ▸ rfl
theorem mul (h : a = a') (k : b = b') : a * b = Nat.mul a' b' := h ▸ k ▸ rfl
theorem div (h : a = a') (k : b = b') : a / b = Nat.div a' b' := h ▸ k ▸ rfl
theorem mod (h : a = a') (k : b = b') : a % b = Nat.mod a' b' := h ▸ k ▸ rfl
theorem pow (h : a = a') (k : b = b') : a ^ b = Nat.pow a' b' := h ▸ k ▸ rfl
theorem powMod (h : a = a') (k : b = b') (l : m = m') : a ^ b % m = powMod a' b' m' :=
  h ▸ k ▸ l ▸ (powMod_eq a b m).symm
theorem gcd (h : a = a') (k : b = b') : Nat.gcd a b = Nat.gcd a' b' := h ▸ k ▸ rfl
theorem factorial (h : a = a') : Nat.factorial a = factorial a' := h ▸ factorial_eq a
theorem fib (h : a = a') : Nat.fib a = fib a' := h ▸ fib_eq a
theorem choose (h : a = a') (k : b = b') : Nat.choose a b = choose a' b' := h ▸ k ▸ choose_eq a b
theorem digits (h : a = a') (k : b = b') : Nat.digits a b = digits a' b' := h ▸ k ▸ digits_eq a b

theorem ite {α : Type} [Decidable p] {x y x' y' : α} (test : Decides p t) (h : x = x') (k : y = y') :
    (if p then x else y) = Bool.rec y' x' t := by cases t <;> simp_all [Decides]
theorem decide [Decidable p] (test : Decides p t) : decide p = t := by cases t <;> simp_all [Decides]
theorem beq (test : Decides (a = b) t) : (a == b) = t := by cases t <;> simp_all [Decides]
theorem bne (test : Decides (¬a = b) t) : (a != b) = t := by cases t <;> simp_all [Decides]
theorem and (h : s = s') (k : t = t') : (s && t) = Bool.rec false t' s' := by cases s' <;> simp_all
theorem or (h : s = s') (k : t = t') : (s || t) = Bool.rec t' true s' := by cases s' <;> simp_all

theorem natAbs {x : Int} (h : Splits x (a, b)) : x.natAbs = Nat.add (Nat.sub a b) (Nat.sub b a) := by
  simp_all [Splits]; omega

theorem addFin {i j : Fin m} (h : (i.val + j.val) % m = a) : (i + j).val = a := h ▸ Fin.val_add ..
theorem mulFin {i j : Fin m} (h : i.val * j.val % m = a) : (i * j).val = a := h ▸ Fin.val_mul ..
theorem subFin {i j : Fin m} (h : (m - j.val + i.val) % m = a) : (i - j).val = a := h ▸ Fin.val_sub ..

end Quick
end ReiChecker.Certificate
