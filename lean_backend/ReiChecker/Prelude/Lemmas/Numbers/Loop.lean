/-! Loops that the kernel runs in a few reductions a turn, and without deep recursion. -/

namespace ReiChecker.Certificate
noncomputable section
variable {β : Type}

/-- `cond`, without a matcher to unfold. -/
def pick (test : Bool) (yes no : β) : β := Bool.rec no yes test

@[simp] theorem pick_eq (test : Bool) (yes no : β) : pick test yes no = if test then yes else no := by
  cases test <;> rfl

/-- Folds over the `count` numbers that end at `last`, from the left. -/
def foldRun (op : β → β → β) (unit : β) (f : Nat → β) (last count : Nat) : β :=
  Nat.rec unit (fun i rest => op (f (Nat.sub last i)) rest) count

/-- Folds over `low ≤ i < high`, in blocks of 256. -/
def foldBetween (op : β → β → β) (unit : β) (f : Nat → β) (low high : Nat) : β :=
  Nat.rec (motive := fun _ => Nat → β)
    (fun start => foldRun op unit f (Nat.sub high 1) (Nat.sub high start))
    (fun _ rest start => op (foldRun op unit f (Nat.add start 255) 256) (rest (Nat.add start 256)))
    (Nat.div (Nat.sub high low) 256) low

private theorem foldRun_eq (op : β → β → β) (unit : β) (f : Nat → β) {last count start : Nat}
    (ends : count = 0 ∨ start + count = last + 1) :
    foldRun op unit f last count = (List.range' start count).foldr (fun i => op (f i)) unit := by
  induction count generalizing start with
  | zero => rfl
  | succ count ih =>
    show op (f (last - count)) (foldRun op unit f last count) = _
    rw [ih (start := start + 1) (by omega), show last - count = start by omega]; rfl

theorem foldBetween_eq {op : β → β → β} {unit : β} (assoc : ∀ a b c, op (op a b) c = op a (op b c))
    (neutral : ∀ a, op unit a = a) (f : Nat → β) (low high : Nat) :
    foldBetween op unit f low high = (List.range' low (high - low)).foldr (fun i => op (f i)) unit := by
  have merge (l : List Nat) (rest : β) :
      op (l.foldr (fun i => op (f i)) unit) rest = l.foldr (fun i => op (f i)) rest := by
    induction l <;> simp [*]
  unfold foldBetween
  generalize blocks : Nat.div (Nat.sub high low) 256 = count
  replace blocks : (high - low) / 256 = count := blocks
  induction count generalizing low with
  | zero => exact foldRun_eq op unit f (last := high - 1) (count := high - low) (by omega)
  | succ count ih =>
    rw [show high - low = 256 + (high - (low + 256)) by omega, ← List.range'_append_1,
      List.foldr_append, ← merge, ← ih (low + 256) (by omega),
      ← foldRun_eq op unit f (last := low + 255) (by omega)]

def allBetween (f : Nat → Bool) (low high : Nat) : Bool :=
  foldBetween (fun a b => Bool.rec false b a) true f low high

theorem allBetween_iff {f : Nat → Bool} {low high : Nat} :
    allBetween f low high = true ↔ ∀ i, low ≤ i → i < high → f i = true := by
  have (l : List Nat) : l.foldr (fun i b => Bool.rec false b (f i)) true = l.all f := by
    induction l with
    | nil => rfl
    | cons i l ih => rw [List.foldr_cons, ih, List.all_cons]; cases f i <;> rfl
  rw [allBetween, foldBetween_eq (by intro a b c; cases a <;> rfl) (fun _ => rfl), this]
  simp only [List.all_eq_true, List.mem_range'_1]
  exact forall_congr' fun i => ⟨fun h _ _ => h (by omega), fun h _ => h (by omega) (by omega)⟩

/-- `base ^ exponent % modulus`, four bits of the exponent at a time. -/
def powMod (base exponent modulus : Nat) : Nat :=
  Nat.rec (motive := fun _ => Nat → Nat) (fun e => Nat.mod (Nat.pow base e) modulus)
    (fun _ rest e => Bool.rec
      (Nat.mod (Nat.mul (Nat.pow (rest (Nat.div e 16)) 16) (Nat.pow base (Nat.mod e 16))) modulus)
      (Nat.mod (Nat.pow base e) modulus) (Nat.ble e 16))
    exponent exponent

theorem powMod_eq (base exponent modulus : Nat) :
    powMod base exponent modulus = base ^ exponent % modulus := by
  unfold powMod
  conv => lhs; arg 3; rw [← id_eq exponent]
  generalize id exponent = fuel
  induction fuel generalizing exponent with
  | zero => rfl
  | succ fuel ih =>
    dsimp only
    cases Nat.ble exponent 16
    · rw [ih]
      show (base ^ (exponent / 16) % modulus) ^ 16 * base ^ (exponent % 16) % modulus = _
      rw [Nat.mul_mod, ← Nat.pow_mod, ← Nat.mul_mod, ← Nat.pow_mul, ← Nat.pow_add, Nat.div_add_mod']
    · rfl

/-- Newton's iteration. Those who use it check that it found the root. -/
def rootGuess (n : Nat) : Nat :=
  Nat.rec (motive := fun _ => Nat → Nat) id
    (fun _ rest x => Bool.rec (rest (Nat.div (Nat.add x (Nat.div n x)) 2)) x (Nat.ble (Nat.mul x x) n))
    n (Nat.pow 2 (Nat.add (Nat.div (Nat.log2 n) 2) 1))

end
end ReiChecker.Certificate
