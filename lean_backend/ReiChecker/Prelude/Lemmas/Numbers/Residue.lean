import ReiChecker.Prelude.Lemmas.Numbers.Decides

/-!
Rules that follow a term by its remainder, and by its size up to a cap. Both depend only on the same
facts about the term's variables, which leaves finitely many cases.
-/

namespace ReiChecker.Certificate
open ReiChecker.Prelude

def Residue (modulus : Nat) (e : Int) (r : Nat) : Prop := e % modulus = r % modulus

def Capped (cap e c : Nat) : Prop := min e cap = min c cap

/-- A closed term, and its value if that is a positive numeral. -/
def Modulus (e : Int) (m : Nat) : Prop := e = m ∧ 0 < m

/-- From the exponent `cycle.1` on, the powers of `base` repeat with the period `cycle.2`. -/
def Cycles (modulus base : Nat) (cycle : Nat × Nat) : Prop :=
  base ^ (cycle.1 + cycle.2) % modulus = base ^ cycle.1 % modulus

/-- Whatever divides both terms divides the numeral. -/
def CommonFactor (x y : Int) (numeral : Nat) : Prop := Int.gcd x y ∣ numeral

theorem CommonFactor.of (x y u v : Int) (d : Nat) (h : u * x + v * y = d) : CommonFactor x y d :=
  Int.ofNat_dvd.mp (h ▸ Int.dvd_add (Int.dvd_mul_of_dvd_right (Int.gcd_dvd_left x y))
    (Int.dvd_mul_of_dvd_right (Int.gcd_dvd_right x y)))

/-- The factorials from `start` on are multiples of the modulus. -/
def Vanishes (modulus start : Nat) : Prop := modulus ∣ Nat.factorial start

theorem Vanishes.of (m start : Nat) (check : Nat.beq (factorial start % m) 0 = true) :
    Vanishes m start :=
  Nat.dvd_of_mod_eq_zero (factorial_eq start ▸ Nat.eq_of_beq_eq_true check)

theorem CommonFactor.divisor (x y : Int) (d : Nat) (common : CommonFactor x y d) (h : x ∣ y) :
    x ∣ d :=
  Int.dvd_trans (Int.dvd_coe_gcd (Int.dvd_refl x) h) (Int.ofNat_dvd.mpr common)

theorem Modulus.of (e : Int) (m : Nat) (same : e = m) (check : Nat.blt 0 m = true) : Modulus e m :=
  ⟨same, Nat.blt_eq.mp check⟩

theorem Cycles.one (m base start period : Nat)
    (check : Nat.beq (powMod base (start + period) m) (powMod base start m) = true) :
    Cycles m base (start, period) := by simpa [Cycles, powMod_eq] using check

theorem Cycles.every (m base start period : Nat)
    (check : (Nat.blt 0 m && allBetween (fun b => Nat.beq (powMod b (start + period) m) (powMod b start m)) 0 m) = true) :
    Cycles m base (start, period) := by
  simp only [Bool.and_eq_true, Nat.blt_eq, allBetween_iff, Nat.beq_eq, powMod_eq] at check
  simpa [Cycles, ← Nat.pow_mod] using check.2 (base % m) (Nat.zero_le _) (Nat.mod_lt _ check.1)

/-- The least number that has the remainder of `x`, and its size up to `cap`. -/
def representative (cap modulus x : Nat) : Nat := if x < cap then x else cap + (x - cap) % modulus

theorem representative_lt (cap modulus x : Nat) (positive : Nat.blt 0 modulus = true) :
    representative cap modulus x < Nat.add cap modulus := by
  have := Nat.mod_lt (x - cap) (Nat.blt_eq.mp positive)
  simp only [representative, Nat.add_eq]; split <;> omega

def remainder (modulus : Nat) (x : Int) : Nat := (x % modulus).toNat

theorem remainder_lt (modulus : Nat) (x : Int) (positive : Nat.blt 0 modulus = true) :
    remainder modulus x < modulus := by
  have := Nat.blt_eq.mp positive
  have := Int.emod_lt_of_pos x (b := modulus) (by omega)
  simp only [remainder]; omega

namespace Capped
variable {s a b c d k k' : Nat}

theorem atom (s cap modulus x : Nat) (check : Nat.ble s cap = true) :
    Capped s x (representative cap modulus x) := by
  have := Nat.le_of_ble_eq_true check
  simp only [Capped, representative]; split <;> omega

theorem exact (s a c : Nat) (h : a = c) : Capped s a c := h ▸ rfl

theorem add (h : Capped s a c) (g : Capped s b d) : Capped s (a + b) (Nat.add c d) := by
  simp only [Capped, Nat.add_eq] at *; omega

theorem sub (m : Modulus k k') (h : Capped (s + k') a c) : Capped s (a - k) (Nat.sub c k') := by
  simp only [Capped, Modulus, Nat.sub_eq] at *; omega

private theorem map (f : Nat → Nat) (grows : (∀ a, s ≤ a → s ≤ f a) ∨ ∀ a, s ≤ a → f a = f s)
    (h : Capped s a c) : Capped s (f a) (f c) := by
  by_cases same : a = c
  · exact exact _ _ _ (congrArg f same)
  unfold Capped at *
  rcases grows with grows | grows <;> have := grows a <;> have := grows c <;> omega

private theorem scale (b : Nat) (h : Capped s a c) : Capped s (a * b) (c * b) :=
  map (· * b) (by cases b; simp; exact .inl fun a _ => by rw [Nat.mul_succ]; omega) h

theorem mul (h : Capped s a c) (g : Capped s b d) : Capped s (a * b) (Nat.mul c d) :=
  (scale b h).trans (by simpa [Nat.mul_comm, Capped] using scale c g)

theorem pow (h : Capped s a c) (g : Capped s b d) :
    Capped s (a ^ b) (Nat.pow (Nat.sub c (Nat.sub c s)) (Nat.sub d (Nat.sub d s))) := by
  obtain _ | s := s; simp [Capped]
  have base := map (· ^ b) (c := c - (c - (s + 1))) (by
    cases b; simp; exact .inl fun a h => Nat.le_trans h (Nat.le_self_pow (by omega) a))
    (h.trans (by omega))
  refine base.trans (map (s := s + 1) ((c - (c - (s + 1))) ^ ·) ?_ (g.trans (by simp only [Nat.sub_eq]; omega)))
  match c - (c - (s + 1)) with
  | 0 => exact .inr fun e _ => by rw [Nat.zero_pow (by omega), Nat.zero_pow (by omega)]
  | 1 => simp
  | _ + 2 => exact .inl fun e h => Nat.le_trans h (Nat.le_of_lt (Nat.lt_pow_self (by omega)))

end Capped

namespace Residue
variable {m a b r s c k k' start period : Nat} {x y z : Int}

theorem nat_iff : Residue m a r ↔ a % m = r % m := by rw [Residue]; omega

theorem natAtom (m cap modulus x : Nat) (check : Nat.beq (Nat.mod modulus m) 0 = true) :
    Residue m x (representative cap modulus x) := by
  rw [nat_iff, representative]; split; rfl
  rw [Nat.add_mod, Nat.mod_mod_of_dvd _ (Nat.dvd_of_mod_eq_zero (Nat.eq_of_beq_eq_true check)), ← Nat.add_mod]
  congr; omega

theorem intAtom (m modulus : Nat) (x : Int)
    (check : (Nat.blt 0 modulus && Nat.beq (modulus % m) 0) = true) :
    Residue m x (remainder modulus x) := by
  simp only [Bool.and_eq_true, Nat.blt_eq, Nat.beq_eq] at check
  rw [Residue, remainder, Int.toNat_of_nonneg (Int.emod_nonneg _ (by omega)),
    Int.emod_emod_of_dvd _ (Int.ofNat_dvd.mpr (Nat.dvd_of_mod_eq_zero check.2))]

theorem closed (m : Nat) (x y : Int) (r : Nat) (h : x = y) (check : decide (y % m = r % m) = true) :
    Residue m x r := h ▸ (of_decide_eq_true check :)

theorem exact (h : Splits x (a, b)) (positive : 0 < m) :
    Residue m x (Nat.add a (Nat.mul (Nat.sub m 1) b)) := by
  obtain _ | m := m; contradiction
  rw [Residue, show x = (a + (m + 1 - 1) * b : Nat) + (m + 1 : Nat) * -(b : Int) by simp_all [Splits]; grind,
    Int.add_mul_emod_self_left]; rfl

theorem add (h : Residue m x r) (g : Residue m y s) : Residue m (x + y) (Nat.add r s) := by
  rw [Residue, Int.add_emod, h, g, ← Int.add_emod]; rfl

theorem mul (h : Residue m x r) (g : Residue m y s) : Residue m (x * y) (Nat.mul r s) := by
  rw [Residue, Int.mul_emod, h, g, ← Int.mul_emod]; rfl

theorem neg (positive : 0 < m) (h : Residue m x r) : Residue m (-x) (Nat.mul (Nat.sub m 1) r) := by
  refine Int.neg_one_mul x ▸ mul (x := -1) (r := m - 1) ?_ h
  rw [Residue, show ((m - 1 : Nat) : Int) = -1 + m by omega, Int.add_emod_right]

theorem sub (h : Residue m (x + -y) r) : Residue m (x - y) r := h

theorem div (divisor : Modulus y k) (h : Residue (k * m) x r) : Residue m (x / y) (Nat.div r k) := by
  obtain ⟨rfl, _⟩ := divisor
  obtain ⟨q, multiple⟩ := Int.dvd_of_emod_eq_zero (Int.emod_eq_emod_iff_emod_sub_eq_zero.mp h)
  rw [Residue, show x = r + k * (m * q) by grind, Int.add_mul_ediv_left _ _ (by omega), Int.add_mul_emod_self_left]
  rfl

/-- An exponent that is evaluated as it stands. -/
def Plain (e value : Nat) : Prop := e = value

theorem pow (exponent : Plain k k') (h : Residue m x r) : Residue m (x ^ k) (powMod r k' m) := by
  subst exponent
  refine Eq.trans (b := ((r ^ k : Nat) : Int) % m) ?_ (nat_iff.mpr (by rw [powMod_eq, Nat.mod_mod]))
  induction k with
  | zero => simp
  | succ k ih => exact Int.pow_succ .. ▸ mul ih h

theorem periodic (h : Residue m x r) (cycle : Cycles m r (start, period)) (g : Residue period k s)
    (size : Capped start k c) :
    Residue m (x ^ k) (powMod r (Bool.rec c (Nat.add s (Nat.mul period start)) (Nat.ble start c)) m) := by
  have reduced := pow (k := k) rfl h
  suffices powMod r k m = powMod r (pick (Nat.ble start c) (s + period * start) c) m from this ▸ reduced
  have shift (j t : Nat) : r ^ (start + j + period * t) % m = r ^ (start + j) % m := by
    induction t with
    | zero => rfl
    | succ t ih =>
      rw [show start + j + period * (t + 1) = start + period + (j + period * t) by grind, Nat.pow_add,
        Nat.mul_mod, cycle, ← Nat.mul_mod, ← Nat.pow_add, ← Nat.add_assoc, ih]
  have alike {i j : Nat} (_ : start ≤ i) (le : i ≤ j) (same : j % period = i % period) : r ^ j % m = r ^ i % m := by
    obtain ⟨t, _⟩ := Nat.dvd_of_mod_eq_zero (Nat.sub_mod_eq_zero_of_mod_eq same)
    have := shift (i - start) t
    rwa [show start + (i - start) = i by omega, show i + period * t = j by omega] at this
  rw [nat_iff, ← Nat.add_mul_mod_self_left s period start] at g
  simp only [powMod_eq, pick_eq, Nat.ble_eq, Capped] at size ⊢
  split
  · obtain _ | period := period; simp_all
    exact (Nat.le_total ..).elim (alike (by grind) · g) fun le => (alike (by omega) le g.symm).symm
  · congr; omega

theorem factorial (vanishes : Vanishes m k) (size : Capped k a c) :
    Residue m ↑(Nat.factorial a) (Bool.rec (factorial c) 0 (Nat.ble k c)) := by
  show Residue m _ (pick _ _ _)
  simp only [pick_eq, Nat.ble_eq, Capped, nat_iff, ← factorial_eq] at size ⊢
  split
  · have le : k ≤ a := by omega
    refine Nat.mod_eq_zero_of_dvd ?_
    clear size
    induction le with
    | refl => exact vanishes
    | step _ ih => exact Nat.dvd_mul_left_of_dvd ih _
  · congr; omega

theorem addNat (h : Residue m (↑a + ↑b) r) : Residue m ↑(a + b) r := h
theorem mulNat (h : Residue m (↑a * ↑b) r) : Residue m ↑(a * b) r := h
theorem divNat (h : Residue m (↑a / ↑b) r) : Residue m ↑(a / b) r := h
theorem powNat (h : Residue m ((a : Int) ^ b) r) : Residue m ↑(a ^ b) r := Int.natCast_pow a b ▸ h
private theorem subNat (le : b ≤ a) (h : Residue m (↑a - ↑b) r) : Residue m ↑(a - b) r :=
  Int.ofNat_sub le ▸ h

theorem truncated (size : Capped 1 (a - b) c) (h : Residue m (↑a - ↑b) r) :
    Residue m ↑(a - b) (Bool.rec r 0 (Nat.beq c 0)) := by
  show Residue m _ (pick _ _ _)
  simp only [pick_eq, Nat.beq_eq, Capped] at size ⊢
  split
  · rw [show a - b = 0 by omega]; rfl
  · exact subNat (by omega) h

theorem modNat (modulus : Modulus b m) (h : Residue m a r) : a % b = Nat.mod r m := by
  rw [Int.ofNat_inj.mp modulus.1]; exact nat_iff.mp h

theorem modInt (modulus : Modulus y m) (h : Residue m x r) : Splits (x % y) (Nat.mod r m, 0) :=
  modulus.1 ▸ h

theorem gcdLeft (modulus : Modulus b m) (h : Residue m a r) : Nat.gcd b a = Nat.gcd m r := by
  rw [Int.ofNat_inj.mp modulus.1, Nat.gcd_rec, nat_iff.mp h, ← Nat.gcd_rec]

theorem gcdRight (modulus : Modulus b m) (h : Residue m a r) : Nat.gcd a b = Nat.gcd m r :=
  Nat.gcd_comm .. ▸ gcdLeft modulus h

theorem gcdInt (common : CommonFactor x y m) (h : Residue m x r) (g : Residue m y s) :
    Int.gcd x y = Nat.gcd (Nat.gcd m r) s := by
  have alike {d : Nat} {x r} (h : Residue m x r) (divides : d ∣ m) : (d : Int) ∣ x ↔ d ∣ r := by
    have divides := Int.ofNat_dvd.mpr divides
    rw [← Int.ofNat_dvd, Int.dvd_iff_emod_eq_zero, Int.dvd_iff_emod_eq_zero,
      ← Int.emod_emod_of_dvd x divides, h, Int.emod_emod_of_dvd _ divides]
  refine Nat.dvd_antisymm (Nat.dvd_gcd (Nat.dvd_gcd common ((alike h common).mp (Int.gcd_dvd_left ..)))
    ((alike g common).mp (Int.gcd_dvd_right ..))) ?_
  obtain ⟨first, right⟩ := Nat.gcd_dvd (Nat.gcd m r) s
  obtain ⟨divides, left⟩ := Nat.dvd_gcd_iff.mp first
  exact Int.dvd_gcd ((alike h divides).mpr left) ((alike g divides).mpr right)

theorem gcdNat (common : CommonFactor a b m) (h : Residue m a r) (g : Residue m b s) :
    Nat.gcd a b = Nat.gcd (Nat.gcd m r) s := gcdInt common h g

end Residue

/-- A numeral that is small enough to be a cap. -/
def Modest (e value : Nat) : Prop := e = value

namespace Decides
variable {a c k k' : Nat} {t : Bool}

theorem atMost (m : Modest k k') (h : Capped (k' + 1) a c) : Decides (a ≤ k) (Nat.ble c k') := by
  simp only [Decides, Modest, Capped, Nat.ble_eq] at *; omega
theorem atLeast (m : Modest k k') (h : Capped k' a c) : Decides (k ≤ a) (Nat.ble k' c) := by
  simp only [Decides, Modest, Capped, Nat.ble_eq] at *; omega
theorem less (h : Decides (¬k ≤ a) t) : Decides (a < k) t := h.trans Nat.not_le
theorem equal (m : Modest k k') (h : Capped (k' + 1) a c) : Decides (a = k) (Nat.beq c k') := by
  simp only [Decides, Modest, Capped, Nat.beq_eq] at *; omega

end Decides

end ReiChecker.Certificate
