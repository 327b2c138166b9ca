/-! The steps of a decision diagram, and each bit of a bit vector operation in terms of simpler bits. -/

namespace ReiChecker.Certificate.Bits

/-- A node of a decision diagram. -/
def node (test high low : Bool) : Bool := bif test then high else low

section
variable (op : Bool → Bool → Bool) (v : Bool)

theorem node_input : v = node v true false := by cases v <;> rfl

theorem node_both (f₁ f₀ g₁ g₀ r₁ r₀ : Bool) (high : op f₁ g₁ = r₁) (low : op f₀ g₀ = r₀) :
    op (node v f₁ f₀) (node v g₁ g₀) = node v r₁ r₀ := by cases v <;> assumption

theorem node_left (f₁ f₀ g r₁ r₀ : Bool) (high : op f₁ g = r₁) (low : op f₀ g = r₀) :
    op (node v f₁ f₀) g = node v r₁ r₀ := by cases v <;> assumption

theorem node_right (f g₁ g₀ r₁ r₀ : Bool) (high : op f g₁ = r₁) (low : op f g₀ = r₀) :
    op f (node v g₁ g₀) = node v r₁ r₀ := by cases v <;> assumption

theorem node_same {a r : Bool} (h : a = node v r r) : a = r := by cases v <;> exact h

theorem gate (a b f g r : Bool) (ha : a = f) (hb : b = g) (h : op f g = r) : op a b = r :=
  ha ▸ hb ▸ h

theorem constant (f : Bool → Bool) (r : Bool) (low : f false = r) (high : f true = r) : f v = r := by
  cases v <;> assumption

theorem identity (f : Bool → Bool) (low : f false = false) (high : f true = true) : f v = v := by
  cases v <;> assumption

theorem cond_true (a b : Bool) (h : v = true) : cond v a b = a := h ▸ rfl

theorem cond_false (a b : Bool) (h : v = false) : cond v a b = b := h ▸ rfl

theorem cond_gates (a b : Bool) : cond v a b = (v && a || !v && b) := by cases v <;> simp

theorem not_gates : (!v) = (v ^^ true) := by cases v <;> rfl

theorem conjoin {a b : Bool} (ha : a = true) (hb : b = true) : (a && b) = true := by rw [ha, hb]; rfl
end

variable {w v : Nat} (x y : BitVec w)

def carry (i : Nat) : Bool := BitVec.carry i x y false

def agreeBelow : Nat → Bool
  | 0 => true
  | k + 1 => agreeBelow k && x.getLsbD k == y.getLsbD k

def lessBelow (k : Nat) : Bool := !BitVec.carry k x (~~~y) true

/-- `x` shifted by the lowest `k` bits of `amount`. -/
def staged (shift : BitVec w → Nat → BitVec w) (x : BitVec w) (amount : BitVec v) (k : Nat) :=
  shift x (amount.toNat % 2 ^ k)

def ones (k : Nat) : BitVec w := .ofNat w (x.cpopNatRec k 0)

theorem beyond (i : Nat) (h : w.ble i = true) : x.getLsbD i = false :=
  x.getLsbD_of_ge i (Nat.le_of_ble_eq_true h)

theorem carry_bit (i : Nat) : carry x y i = bif i == 0 then false else
    x.getLsbD (i - 1) && y.getLsbD (i - 1) ||
      (x.getLsbD (i - 1) ^^ y.getLsbD (i - 1)) && carry x y (i - 1) := by
  cases i with
  | zero => exact BitVec.carry_zero
  | succ i =>
    simp only [carry, BitVec.carry_succ, Nat.add_sub_cancel]
    cases x.getLsbD i <;> cases y.getLsbD i <;> simp

theorem lessBelow_bit (i : Nat) (h : i.ble w = true) : lessBelow x y i = bif i == 0 then false else
    bif x.getLsbD (i - 1) ^^ y.getLsbD (i - 1) then y.getLsbD (i - 1) else lessBelow x y (i - 1) := by
  cases i with
  | zero => simp [lessBelow]
  | succ i =>
    have : i < w := Nat.le_of_ble_eq_true h
    simp only [lessBelow, BitVec.carry_succ, Nat.add_sub_cancel, BitVec.getLsbD_not, this]
    cases x.getLsbD i <;> cases y.getLsbD i <;> simp

theorem agreeBelow_bit (i : Nat) : agreeBelow x y i = bif i == 0 then true else
    agreeBelow x y (i - 1) && x.getLsbD (i - 1) == y.getLsbD (i - 1) := by cases i <;> rfl

theorem beq_bits : (x == y) = agreeBelow x y w := by
  have agree (k : Nat) : agreeBelow x y k ↔ ∀ i < k, x.getLsbD i = y.getLsbD i := by
    induction k with
    | zero => simp [agreeBelow]
    | succ k ih => simp only [agreeBelow, Bool.and_eq_true, ih, beq_iff_eq, Nat.forall_lt_succ_right]
  rw [Bool.eq_iff_iff, agree, beq_iff_eq, BitVec.eq_of_getLsbD_eq_iff]

theorem ult_bits : x.ult y = lessBelow x y w := BitVec.ult_eq_not_carry x y

section
variable (n i : Nat)

theorem and_bit : (x &&& y).getLsbD i = (x.getLsbD i && y.getLsbD i) := BitVec.getLsbD_and
theorem or_bit : (x ||| y).getLsbD i = (x.getLsbD i || y.getLsbD i) := BitVec.getLsbD_or
theorem xor_bit : (x ^^^ y).getLsbD i = (x.getLsbD i ^^ y.getLsbD i) := BitVec.getLsbD_xor

theorem not_bit (h : (i + 1).ble w = true) : (~~~x).getLsbD i = (x.getLsbD i ^^ true) := by
  simp [show i < w from Nat.le_of_ble_eq_true h]

theorem add_bit (h : (i + 1).ble w = true) :
    (x + y).getLsbD i = (x.getLsbD i ^^ y.getLsbD i ^^ carry x y i) := by
  rw [BitVec.getLsbD_add (Nat.le_of_ble_eq_true h), Bool.xor_assoc, carry]

theorem cond_bit (c : Bool) (i : Nat) :
    (bif c then x else y).getLsbD i = bif c then x.getLsbD i else y.getLsbD i := by cases c <;> rfl

theorem shiftLeft_bit (h : (i + 1).ble w = true) :
    (x <<< n).getLsbD i = bif i < n then false else x.getLsbD (i - n) := by
  by_cases low : i < n <;> simp [-BitVec.getLsbD_eq_getElem, low, show i < w from Nat.le_of_ble_eq_true h]

theorem shiftRight_bit : (x >>> n).getLsbD i = x.getLsbD (n + i) := BitVec.getLsbD_ushiftRight ..

theorem signedShift_bit (h : (i + 1).ble w = true) :
    (x.sshiftRight n).getLsbD i = x.getLsbD (bif n + i < w then n + i else w - 1) := by
  have : ¬w ≤ i := Nat.not_le.mpr (Nat.le_of_ble_eq_true h)
  by_cases inside : n + i < w <;> simp [-BitVec.getLsbD_eq_getElem, BitVec.getLsbD_sshiftRight,
    BitVec.msb_eq_getLsbD_last, inside, this]

theorem append_bit (y : BitVec v) (i : Nat) :
    (x ++ y).getLsbD i = bif i < v then y.getLsbD i else x.getLsbD (i - v) := by
  rw [BitVec.getLsbD_append, Bool.cond_decide]

theorem reverse_bit (h : (i + 1).ble w = true) : x.reverse.getLsbD i = x.getLsbD (w - 1 - i) := by
  simp only [BitVec.getLsbD_reverse, BitVec.getMsbD, show i < w from Nat.le_of_ble_eq_true h]; rfl

theorem rotateLeft_bit : (x.rotateLeft n).getLsbD i = bif i < n % w then x.getLsbD (w - n % w + i)
    else i < w && x.getLsbD (i - n % w) := BitVec.getLsbD_rotateLeft

theorem rotateRight_bit : (x.rotateRight n).getLsbD i = bif i < w - n % w then x.getLsbD (n % w + i)
    else i < w && x.getLsbD (i - (w - n % w)) := BitVec.getLsbD_rotateRight

theorem remainder_bit (h : (y.toNat == 2 ^ y.toNat.log2) = true) :
    (x % y).getLsbD i = bif i < y.toNat.log2 then x.getLsbD i else false := by
  generalize y.toNat.log2 = k at *
  rw [BitVec.getLsbD, BitVec.toNat_umod, eq_of_beq h, Nat.testBit_mod_two_pow]
  cases decide (i < k) <;> rfl
end

/-! Operations that are other operations, on whole words. -/

theorem same_bit {x y : BitVec w} (h : x = y) (i : Nat) : x.getLsbD i = y.getLsbD i := h ▸ rfl

theorem mul_word : x * y = x.mulRec y w := BitVec.eq_of_getLsbD_eq fun i _ => BitVec.getLsbD_mul x y i

theorem mulRec_word (k : Nat) : x.mulRec y k = bif k == 0 then (bif y.getLsbD 0 then x else 0#w) else
    bif y.getLsbD k then x.mulRec y (k - 1) + x <<< k else x.mulRec y (k - 1) := by
  cases k with
  | zero => rw [BitVec.mulRec_zero_eq]; cases y.getLsbD 0 <;> rfl
  | succ k => rw [BitVec.mulRec_succ_eq]; cases y.getLsbD (k + 1) <;> simp

theorem cpop_word : x.cpop = ones x w := rfl

theorem ones_word (k : Nat) : ones x k = bif k == 0 then 0#w else
    ones x (k - 1) + bif x.getLsbD (k - 1) then 1#w else 0#w := by
  cases k with
  | zero => rfl
  | succ k =>
    simp only [ones, Nat.add_sub_cancel]
    rw [BitVec.cpopNatRec_succ, BitVec.cpopNatRec_eq, BitVec.ofNat_add]
    cases x.getLsbD k <;> rfl

theorem clz_word : x.clz = x.clzAuxRec (w - 1) := rfl

theorem clzAuxRec_word (k : Nat) : x.clzAuxRec k = bif x.getLsbD k then .ofNat w (w - 1 - k) else
    bif k == 0 then .ofNat w w else x.clzAuxRec (k - 1) := by
  cases k <;> simp only [BitVec.clzAuxRec_zero, BitVec.clzAuxRec_succ, Bool.cond_eq_ite] <;> rfl

section
variable (amount : BitVec v) (k : Nat)

private theorem staged_all (shift : BitVec w → Nat → BitVec w) :
    shift x amount.toNat = staged shift x amount v := by rw [staged, Nat.mod_eq_of_lt amount.isLt]

private theorem staged_step (shift : BitVec w → Nat → BitVec w) (zero : shift x 0 = x)
    (add : ∀ a b, shift x (a + b) = shift (shift x a) b) :
    staged shift x amount k = bif k == 0 then x else bif amount.getLsbD (k - 1)
      then shift (staged shift x amount (k - 1)) (2 ^ (k - 1)) else staged shift x amount (k - 1) := by
  cases k with
  | zero => simpa [staged, Nat.mod_one] using zero
  | succ k =>
    simp only [staged, Nat.add_sub_cancel, Nat.mod_pow_succ, ← Nat.toNat_testBit, BitVec.getLsbD]
    cases amount.toNat.testBit k <;> simp [add]

theorem shiftLeft_word : x <<< amount = staged (· <<< ·) x amount v := staged_all x amount (· <<< ·)
theorem shiftRight_word : x >>> amount = staged (· >>> ·) x amount v := staged_all x amount (· >>> ·)
theorem signedShift_word : x.sshiftRight' amount = staged .sshiftRight x amount v := staged_all ..

theorem stagedLeft_word : staged (· <<< ·) x amount k = bif k == 0 then x else
    bif amount.getLsbD (k - 1) then staged (· <<< ·) x amount (k - 1) <<< (2 ^ (k - 1) : Nat)
    else staged (· <<< ·) x amount (k - 1) :=
  staged_step x amount k _ (BitVec.shiftLeft_zero x) (BitVec.shiftLeft_add x)

theorem stagedRight_word : staged (· >>> ·) x amount k = bif k == 0 then x else
    bif amount.getLsbD (k - 1) then staged (· >>> ·) x amount (k - 1) >>> (2 ^ (k - 1) : Nat)
    else staged (· >>> ·) x amount (k - 1) :=
  staged_step x amount k _ (BitVec.ushiftRight_zero x) (BitVec.shiftRight_add x)

theorem stagedSigned_word : staged .sshiftRight x amount k = bif k == 0 then x else
    bif amount.getLsbD (k - 1) then (staged .sshiftRight x amount (k - 1)).sshiftRight (2 ^ (k - 1))
    else staged .sshiftRight x amount (k - 1) :=
  staged_step x amount k _ BitVec.sshiftRight_zero fun _ _ => BitVec.sshiftRight_add
end

/-! Comparisons of a word's value with a numeral, as comparisons of words. -/

variable (n : Nat) (fits : n < 2 ^ w)
include fits

theorem toNat_lt : x.toNat < n ↔ x < .ofNat w n := by simp [BitVec.lt_def, Nat.mod_eq_of_lt fits]
theorem toNat_le : x.toNat ≤ n ↔ x ≤ .ofNat w n := by simp [BitVec.le_def, Nat.mod_eq_of_lt fits]
theorem lt_toNat : n < x.toNat ↔ .ofNat w n < x := by simp [BitVec.lt_def, Nat.mod_eq_of_lt fits]
theorem le_toNat : n ≤ x.toNat ↔ .ofNat w n ≤ x := by simp [BitVec.le_def, Nat.mod_eq_of_lt fits]
theorem toNat_eq : x.toNat = n ↔ x = .ofNat w n := by simp [BitVec.toNat_eq, Nat.mod_eq_of_lt fits]

end ReiChecker.Certificate.Bits
