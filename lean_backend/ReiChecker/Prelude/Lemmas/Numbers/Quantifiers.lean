import ReiChecker.Prelude.Lemmas.Numbers.Spans

/-! Rules that turn a quantifier with finitely many cases into a loop. -/

namespace ReiChecker.Certificate
open ReiChecker.Prelude

/-- `all` tries a test on every member of the type. -/
def Exhausts (α : Type) (all : (α → Bool) → Bool) : Prop := ∀ f, Decides (∀ a, f a = true) (all f)

theorem mem_between (low high x : Nat) (h : low ≤ x) (k : x < high) :
    x ∈ List.range' low (high - low) := List.mem_range'_1.mpr (by omega)

namespace Decides

theorem forallNat (p : Nat → Prop) (f : Nat → Bool) (low high low' high' : Nat) (h : low = low')
    (k : high = high')
    (bounded : ∀ x, ¬p x → low ≤ x ∧ x < high)
    (inside : ∀ x, low ≤ x → x < high → Decides (p x) (f x)) :
    Decides (∀ x, p x) (allBetween f low' high') := by
  subst h k; unfold Decides at *; rw [allBetween_iff]; grind

theorem forallInt (p : Int → Prop) (f : Int → Bool) (low high low' high' : Int) (h : low = low')
    (k : high = high')
    (bounded : ∀ x, ¬p x → low ≤ x ∧ x < high)
    (inside : ∀ x, low ≤ x → x < high → Decides (p x) (f x)) :
    Decides (∀ x, p x) (allBetween (fun i => f (Int.ofNat i)) low'.toNat high'.toNat &&
      allBetween (fun i => f (Int.negSucc i)) (-high').toNat (-low').toNat) := by
  subst h k; unfold Decides at *; rw [Bool.and_eq_true, allBetween_iff, allBetween_iff]
  simp only [Int.ofNat_eq_natCast]
  refine ⟨fun ⟨up, down⟩ x => Classical.byContradiction fun no => ?_,
    fun all => ⟨fun i _ _ => ?_, fun i _ _ => ?_⟩⟩
  · obtain ⟨above, below⟩ := bounded x no
    refine no ((inside x above below).mp ?_)
    match x with
    | (i : Nat) => exact up i (by omega) (by omega)
    | .negSucc i => exact down i (by omega) (by omega)
  all_goals exact (inside _ (by omega) (by omega)).mpr (all _)

theorem forallList (α : Type) (p : α → Prop) (f : α → Bool) (l l' : List α) (same : l = l')
    (inside : ∀ x, x ∈ l → Decides (p x) (f x)) :
    Decides (∀ x ∈ l, p x) (List.rec true (fun a _ rest => Bool.rec false rest (f a)) l') := by
  subst same
  induction l with
  | nil => simp [Decides]
  | cons a l ih =>
    exact (Decides.and (inside a (.head _)) fun _ => ih fun x h => inside x (.tail _ h)).trans
      List.forall_mem_cons.symm

theorem forallNil (p : Nat → Prop) : Decides (∀ x ∈ ([] : List Nat), p x) true := by simp [Decides]

theorem forallCons (p : Nat → Prop) (a : Nat) (l : List Nat) (s t : Bool) (h : Decides (p a) s)
    (k : Decides (∀ x ∈ l, p x) t) : Decides (∀ x ∈ a :: l, p x) (Bool.rec false t s) :=
  (Decides.and h fun _ => k).trans List.forall_mem_cons.symm

theorem forallType (α : Type) (p : α → Prop) (f : α → Bool) (all : (α → Bool) → Bool)
    (h : Exhausts α all)
    (inside : DecidesEach p f) : Decides (∀ x, p x) (all f) := (h f).trans (forall_congr' inside)

variable {α : Type} {p : α → Prop} {t : Bool}

/-- Tests first something that every exception satisfies. -/
theorem guarded (p guard : Prop) (t : Bool) (needed : ¬p → guard) (h : Decides (guard → p) t) :
    Decides p t := h.trans (by grind)

theorem among (α : Type) (p guard : α → Prop) (t : Bool) (needed : ∀ x, ¬p x → guard x)
    (h : Decides (∀ x, guard x → p x) t) : Decides (∀ x, p x) t := h.trans (by grind)

theorem «exists» (h : Decides (¬∀ x, ¬p x) t) : Decides (∃ x, p x) t := h.trans (by simp)

end Decides

namespace Exhausts
variable {α β : Type} {all : (α → Bool) → Bool} {each : (β → Bool) → Bool} {n : Nat}

theorem ofCases (α : Type) (all : (α → Bool) → Bool) (cases : (α → Bool) → Prop)
    (h : DecidesEach cases all) (sound : ∀ f, (∀ a, f a = true) → cases f)
    (complete : ∀ f, cases f → ∀ a, f a = true) : Exhausts α all :=
  fun f => (h f).trans ⟨complete f, sound f⟩

theorem bool : Exhausts Bool fun f => Bool.rec false (f true) (f false) := fun f => by
  rw [Decides, Bool.forall_bool]; dsimp only; cases f false <;> simp

theorem fin (positive : 0 < n) :
    Exhausts (Fin n) fun f => allBetween (fun i => f ⟨Nat.mod i n, Nat.mod_lt i positive⟩) 0 n :=
  fun f => allBetween_iff.trans ⟨fun every i =>
    (congrArg f (Fin.ext (Nat.mod_eq_of_lt i.isLt).symm)).trans (every i.val i.val.zero_le i.isLt),
    fun every _ _ _ => every _⟩

theorem fromBool (β : Type) (each : (β → Bool) → Bool) (h : Exhausts β each) :
    Exhausts (Bool → β) fun f => each fun no => each fun yes => f fun b => Bool.rec no yes b := fun f => by
  refine ((h _).trans (forall_congr' fun _ => h _)).trans ⟨fun every g => ?_, fun every _ _ => every _⟩
  exact (congrArg f (funext fun b => by cases b <;> rfl)).trans (every (g false) (g true))

theorem fromEmpty (β : Type) : Exhausts (Fin 0 → β) fun f => f Fin.elim0 := fun f =>
  ⟨fun h _ => (congrArg f (funext (·.elim0))).trans h, (· _)⟩

theorem fromFin (β : Type) (n : Nat) (each : (β → Bool) → Bool) (rest : ((Fin n → β) → Bool) → Bool)
    (h : Exhausts β each) (k : Exhausts (Fin n → β) rest) :
    Exhausts (Fin (n + 1) → β) fun f => each fun first => rest fun others => f fun i =>
      Nat.rec (motive := fun i => i < n + 1 → β) (fun _ => first)
        (fun j _ less => others ⟨j, Nat.lt_of_succ_lt_succ less⟩) i.val i.isLt := fun f => by
  refine ((h _).trans (forall_congr' fun _ => k _)).trans ⟨fun every g => ?_, fun every _ _ => every _⟩
  refine Eq.trans (congrArg f (funext ?_)) (every (g 0) (g ·.succ))
  rintro ⟨_ | _, _⟩ <;> rfl

end Exhausts
end ReiChecker.Certificate
