/-! Arithmetic on ℤ that takes the kernel half as long as Lean's own, which goes through instances. -/

namespace ReiChecker.Certificate.Nonlinear.Quick
noncomputable section

def diff (m n : Nat) : Int := (Nat.ble n m).rec (.negSucc (Nat.sub n (Nat.succ m))) (.ofNat (Nat.sub m n))

def add (a b : Int) : Int := a.rec
  (fun m => b.rec (fun n => .ofNat (Nat.add m n)) fun n => diff m (Nat.succ n))
  fun m => b.rec (fun n => diff n (Nat.succ m)) fun n => .negSucc (Nat.succ (Nat.add m n))

def sub (a b : Int) : Int := a.rec
  (fun m => b.rec (fun n => diff m n) fun n => .ofNat (Nat.succ (Nat.add m n)))
  fun m => b.rec (fun n => .negSucc (Nat.add m n)) fun n => diff n m

def mul (a b : Int) : Int := a.rec
  (fun m => b.rec (fun n => .ofNat (Nat.mul m n)) fun n => diff 0 (Nat.mul m (Nat.succ n)))
  fun m => b.rec (fun n => diff 0 (Nat.mul (Nat.succ m) n)) fun n => .ofNat (Nat.mul (Nat.succ m) (Nat.succ n))

theorem diff_eq (m n : Nat) : diff m n = (m : Int) - n := by
  unfold diff
  cases h : Nat.ble n m
  · have : ¬n ≤ m := fun le => by simp [Nat.ble_eq_true_of_le le] at h
    show Int.negSucc (n - (m + 1)) = _
    omega
  · exact Int.ofNat_sub (Nat.le_of_ble_eq_true h)

theorem add_eq (a b : Int) : add a b = a + b := by
  cases a <;> cases b <;> first | rfl | exact (diff_eq ..).trans (by simp only [Int.ofNat_eq_natCast]; omega)

theorem sub_eq (a b : Int) : sub a b = a - b := by
  cases a <;> cases b <;> simp only [sub, diff_eq, Int.ofNat_eq_natCast, Nat.add_eq] <;> omega

theorem mul_eq (a b : Int) : mul a b = a * b := by
  cases a <;> cases b <;> first | rfl | exact (diff_eq ..).trans ((Int.zero_sub _).trans Int.negOfNat_eq.symm)

end
end ReiChecker.Certificate.Nonlinear.Quick
