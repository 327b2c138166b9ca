/-! Cauchy sequences of rationals, compared by where they end up. -/

namespace ReiChecker.Construction
open Lean.Grind.OrderedRing

def Eventually (p : Nat → Prop) : Prop := ∃ start, ∀ n, start ≤ n → p n

theorem Eventually.and {p q : Nat → Prop} : Eventually p → Eventually q → Eventually fun n => p n ∧ q n
  | ⟨a, hp⟩, ⟨b, hq⟩ => ⟨a + b, fun n _ => ⟨hp n (by omega), hq n (by omega)⟩⟩

theorem Eventually.imp {p q : Nat → Prop} : Eventually p → (∀ n, p n → q n) → Eventually q
  | ⟨a, hp⟩, h => ⟨a, fun n late => h n (hp n late)⟩

theorem Eventually.always {p : Nat → Prop} (h : ∀ n, p n) : Eventually p := ⟨0, fun n _ => h n⟩

theorem Eventually.exists {p : Nat → Prop} : Eventually p → ∃ n, p n
  | ⟨a, hp⟩ => ⟨a, hp a (Nat.le_refl a)⟩

def Near (ε a b : Rat) : Prop := a - b ≤ ε ∧ b - a ≤ ε

theorem Near.mul {δ ε a b : Rat} (ha : Near δ a 0) (hb : Near ε b 0) : Near (δ * ε) (a * b) 0 := by
  unfold Near at *
  have := @Rat.mul_nonneg (δ - a) (ε - b) (by grind) (by grind)
  have := @Rat.mul_nonneg (δ + a) (ε + b) (by grind) (by grind)
  have := @Rat.mul_nonneg (δ - a) (ε + b) (by grind) (by grind)
  have := @Rat.mul_nonneg (δ + a) (ε - b) (by grind) (by grind)
  grind

theorem Near.sub {ε a b : Rat} (h : Near ε a b) : Near ε (a - b) 0 := by grind [Near]

theorem exists_factor {ε c : Rat} (hε : 0 < ε) (hc : 0 < c) : ∃ δ, 0 < δ ∧ δ * c = ε :=
  ⟨ε * c⁻¹, Rat.mul_pos hε (Rat.inv_pos.mpr hc), by grind⟩

/-- However small `ε` is, the terms end up within `ε` of one point. -/
structure Cauchy where
  term : Nat → Rat
  settles (ε : Rat) : 0 < ε → ∃ centre, Eventually fun n => Near ε (term n) centre

namespace Cauchy

theorem bounded (f : Cauchy) : ∃ bound, 0 < bound ∧ Eventually fun n => Near bound (f.term n) 0 := by
  obtain ⟨c, h⟩ := f.settles 1 (by decide)
  exact ⟨if 0 ≤ c then c + 1 else 1 - c, by grind, h.imp fun _ => by grind [Near]⟩

def const (q : Rat) : Cauchy := ⟨fun _ => q, fun _ _ => ⟨q, .always fun _ => by grind [Near]⟩⟩

def add (f g : Cauchy) : Cauchy where
  term n := f.term n + g.term n
  settles ε _ := by
    obtain ⟨a, ha⟩ := f.settles (ε / 2) (by grind)
    obtain ⟨b, hb⟩ := g.settles (ε / 2) (by grind)
    exact ⟨a + b, (ha.and hb).imp fun _ => by grind [Near]⟩

def mul (f g : Cauchy) : Cauchy where
  term n := f.term n * g.term n
  settles ε hε := by
    obtain ⟨A, _, hA⟩ := f.bounded
    obtain ⟨B, _, hB⟩ := g.bounded
    obtain ⟨δ, _, hδ⟩ := exists_factor hε (c := 2 * (A + B)) (by grind)
    obtain ⟨a, ha⟩ := f.settles δ ‹_›
    obtain ⟨b, hb⟩ := g.settles δ ‹_›
    have late := (ha.and hb).and (hA.and hB)
    obtain ⟨m, ⟨_, _⟩, fm, _⟩ := late.exists
    refine ⟨f.term m * g.term m, late.imp fun n ⟨⟨_, _⟩, _, gn⟩ => ?_⟩
    have first := Near.mul (δ := 2 * δ) (a := f.term n - f.term m) (by grind [Near]) gn
    have second := Near.mul (δ := 2 * δ) (a := g.term n - g.term m) (by grind [Near]) fm
    unfold Near at first second ⊢
    subst hδ
    grind

def Le (f g : Cauchy) : Prop := ∀ ε : Rat, 0 < ε → Eventually fun n => f.term n - g.term n ≤ ε

theorem Le.of_terms {f g : Cauchy} (h : Eventually fun n => f.term n ≤ g.term n) : Le f g :=
  fun _ _ => h.imp fun _ => by grind

theorem Le.refl (f : Cauchy) : Le f f := .of_terms (.always fun _ => Rat.le_refl)

theorem Le.trans {f g h : Cauchy} (fg : Le f g) (gh : Le g h) : Le f h := fun ε _ =>
  ((fg (ε / 2) (by grind)).and (gh (ε / 2) (by grind))).imp fun _ => by grind

theorem Le.add {f g f' g' : Cauchy} (hf : Le f f') (hg : Le g g') : Le (f.add g) (f'.add g') :=
  fun ε _ => ((hf (ε / 2) (by grind)).and (hg (ε / 2) (by grind))).imp fun _ => by
    simp only [Cauchy.add]; grind

theorem not_le {f g : Cauchy} :
    ¬ Le f g ↔ ∃ gap : Rat, 0 < gap ∧ Eventually fun n => g.term n + gap ≤ f.term n := by
  constructor
  · intro h
    obtain ⟨ε, h⟩ := Classical.not_forall.mp h
    obtain ⟨_, h⟩ := Classical.not_imp.mp h
    obtain ⟨a, ha⟩ := f.settles (ε / 8) (by grind)
    obtain ⟨b, hb⟩ := g.settles (ε / 8) (by grind)
    have : ¬ a - b ≤ ε / 2 := fun _ => h ((ha.and hb).imp fun _ => by grind [Near])
    exact ⟨ε / 4, by grind, (ha.and hb).imp fun _ => by grind [Near]⟩
  · intro ⟨gap, _, apart⟩ h
    obtain ⟨n, _⟩ := (apart.and (h (gap / 2) (by grind))).exists
    grind

theorem Le.total (f g : Cauchy) : Le f g ∨ Le g f := Classical.or_iff_not_imp_left.mpr fun h =>
  have ⟨_, _, apart⟩ := not_le.mp h
  .of_terms (apart.imp fun _ => by grind)

theorem const_le {p q : Rat} : Le (const p) (const q) ↔ p ≤ q := by
  refine ⟨fun h => Classical.byContradiction fun _ => ?_, fun h => .of_terms (.always fun _ => h)⟩
  exact not_le.mpr ⟨p - q, by grind, .always fun _ => by simp only [const]; grind⟩ h

def Same (f g : Cauchy) : Prop := Le f g ∧ Le g f

theorem Same.of_terms {f g : Cauchy} (h : Eventually fun n => f.term n = g.term n) : Same f g :=
  ⟨.of_terms (h.imp fun _ => by grind), .of_terms (h.imp fun _ => by grind)⟩

theorem Same.mul {f g f' g' : Cauchy} (hf : Same f f') (hg : Same g g') :
    Le (f.mul g) (f'.mul g') := fun ε hε => by
  obtain ⟨A, _, hA⟩ := f'.bounded
  obtain ⟨B, _, hB⟩ := g.bounded
  obtain ⟨δ, pos, rfl⟩ := exists_factor hε (c := A + B) (by grind)
  refine ((((hf.1 δ pos).and (hf.2 δ pos)).and ((hg.1 δ pos).and (hg.2 δ pos))).and (hA.and hB)).imp ?_
  intro n ⟨⟨nearF, nearG⟩, smallF, smallG⟩
  have := ((Near.sub nearF).mul smallG).1
  have := ((Near.sub nearG).mul smallF).1
  simp only [Cauchy.mul]
  grind

theorem exists_inverse {f : Cauchy} (h : ¬ Same f (const 0)) : ∃ g, Same (f.mul g) (const 1) := by
  obtain ⟨gap, pos, apart⟩ :
      ∃ gap : Rat, 0 < gap ∧ Eventually fun n => gap ≤ f.term n ∨ f.term n ≤ -gap := by
    rcases Classical.not_and_iff_not_or_not.mp h with h | h
    all_goals
      obtain ⟨gap, pos, apart⟩ := not_le.mp h
      exact ⟨gap, pos, apart.imp fun _ => by simp only [const]; grind⟩
  have small {a : Rat} (h : gap ≤ a ∨ a ≤ -gap) : Near gap⁻¹ a⁻¹ 0 := by
    have key {b : Rat} (h : gap ≤ b) : 0 < b⁻¹ ∧ b⁻¹ ≤ gap⁻¹ := by
      have positive : 0 < b⁻¹ := Rat.inv_pos.mpr (by grind)
      have := mul_le_mul_of_nonneg_left h (Rat.le_of_lt (Rat.mul_pos positive (Rat.inv_pos.mpr pos)))
      rw [show b⁻¹ * gap⁻¹ * gap = b⁻¹ by grind, show b⁻¹ * gap⁻¹ * b = gap⁻¹ by grind] at this
      exact ⟨positive, this⟩
    have := @key a
    have := Lean.Grind.Field.inv_neg a ▸ @key (-a)
    generalize a⁻¹ = u, gap⁻¹ = v at *
    grind [Near]
  refine ⟨⟨fun n => (f.term n)⁻¹, fun ε hε => ?_⟩,
    .of_terms (apart.imp fun n _ => Rat.mul_inv_cancel _ (by grind))⟩
  have := Rat.mul_pos (Rat.inv_pos.mpr pos) (Rat.inv_pos.mpr pos)
  obtain ⟨δ, _, rfl⟩ := exists_factor hε this
  obtain ⟨a, ha⟩ := f.settles (δ / 2) (by grind)
  obtain ⟨m, _, hm⟩ := (ha.and apart).exists
  refine ⟨(f.term m)⁻¹, (ha.and apart).imp fun n ⟨_, hn⟩ => ?_⟩
  have close := Near.mul (δ := δ) (a := f.term m - f.term n) (by grind [Near]) ((small hn).mul (small hm))
  have : (f.term m - f.term n) * ((f.term n)⁻¹ * (f.term m)⁻¹) = (f.term n)⁻¹ - (f.term m)⁻¹ := by
    have : f.term m ≠ 0 ∧ f.term n ≠ 0 := by clear close; grind
    clear close; grind
  rw [this] at close
  generalize (f.term n)⁻¹ = u, (f.term m)⁻¹ = v, δ * (gap⁻¹ * gap⁻¹) = w at close
  unfold Near at close ⊢
  grind

theorem exists_nat_ge (q : Rat) : ∃ n : Nat, q ≤ n :=
  ⟨q.ceil.toNat, Rat.le_trans Rat.le_ceil (Rat.intCast_le_intCast.mpr (Int.self_le_toNat _))⟩

/-- Walking from a point without a property to one with it, some step gains it. -/
theorem exists_step {p : Rat → Prop} (upward : ∀ a b, a ≤ b → p a → p b) {low high step : Rat}
    (hlow : ¬ p low) (hhigh : p high) (pos : 0 < step) : ∃ q, p q ∧ ¬ p (q - step) := by
  refine Classical.byContradiction fun none => ?_
  have never (n : Nat) : ¬ p (low + n * step) := by
    induction n with
    | zero => simpa [Rat.add_zero]
    | succ n ih =>
      refine fun h => none ⟨_, h, ?_⟩
      rwa [show low + (n + 1 : Nat) * step - step = low + n * step by push_cast; grind]
  obtain ⟨n, hn⟩ := exists_nat_ge ((high - low) / step)
  have := mul_le_mul_of_nonneg_right hn (Rat.le_of_lt pos)
  rw [Rat.div_mul_cancel (by grind)] at this
  exact never n (upward _ _ (by grind) hhigh)

theorem exists_vanishing : ∃ step : Nat → Rat,
    (∀ n, 0 < step n) ∧ ∀ ε : Rat, 0 < ε → Eventually fun n => step n ≤ ε := by
  have pos (n : Nat) : (0 : Rat) < (n + 1 : Nat) := Rat.natCast_pos.mpr n.succ_pos
  refine ⟨fun n => ((n + 1 : Nat) : Rat)⁻¹, fun n => Rat.inv_pos.mpr (pos n), fun ε hε => ?_⟩
  obtain ⟨start, h⟩ := exists_nat_ge (1 / ε)
  refine ⟨start, fun n late => Rat.le_of_mul_le_mul_right ?_ (pos n)⟩
  have := Rat.le_trans h (Rat.natCast_le_natCast.mpr (Nat.le_succ_of_le late))
  have := mul_le_mul_of_nonneg_left this (Rat.le_of_lt hε)
  rwa [Rat.inv_mul_cancel _ (Rat.ne_of_gt (pos n)), ← show ε * (1 / ε) = 1 by grind]

theorem exists_const_between {f g : Cauchy} (h : ¬ Le f g) :
    ∃ p q, p < q ∧ Le g (const p) ∧ Le (const q) f := by
  obtain ⟨gap, _, apart⟩ := not_le.mp h
  obtain ⟨c, hc⟩ := g.settles (gap / 4) (by grind)
  refine ⟨c + gap / 4, c + gap / 2, by grind, ?_, ?_⟩
  all_goals exact .of_terms ((hc.and apart).imp fun _ => by simp only [const, Near]; grind)

/-- The least upper bound is a sequence of rational bounds, each within a step of failing. -/
theorem complete (p : Cauchy → Prop) : (∃ f, p f) → (∃ bound, ∀ f, p f → Le f bound) →
    ∃ least, ∀ bound, Le least bound ↔ ∀ f, p f → Le f bound := by
  intro ⟨member, isMember⟩ ⟨top, isTop⟩
  let Bounds (q : Rat) := ∀ f, p f → Le f (const q)
  have upward (a b : Rat) (h : a ≤ b) (ha : Bounds a) : Bounds b :=
    fun f hf => (ha f hf).trans (const_le.mpr h)
  obtain ⟨A, _, hA⟩ := member.bounded
  obtain ⟨B, _, hB⟩ := top.bounded
  have low : ¬ Bounds (-A - 1) := fun h =>
    not_le.mpr ⟨1, by decide, hA.imp fun _ => by simp only [const, Near]; grind⟩ (h _ isMember)
  have high : Bounds B := fun f hf =>
    (isTop f hf).trans (.of_terms (hB.imp fun _ => by simp only [const, Near]; grind))
  obtain ⟨step, pos, vanishes⟩ := exists_vanishing
  obtain ⟨term, spec⟩ := Classical.axiomOfChoice fun n => exists_step upward low high (pos n)
  have below {q : Rat} (h : Bounds q) (n : Nat) : term n - step n ≤ q :=
    Rat.le_total.resolve_right fun above => (spec n).2 (upward _ _ above h)
  let least : Cauchy := ⟨term, fun ε hε =>
    have ⟨m, _⟩ := (vanishes ε hε).exists
    ⟨term m, (vanishes ε hε).imp fun n _ => by
      have := below (spec n).1 m
      have := below (spec m).1 n
      unfold Near; grind only⟩⟩
  refine ⟨least, fun bound => ⟨fun h f hf => .trans ?_ h, fun h => ?_⟩⟩
  all_goals
    refine Classical.byContradiction fun fails => ?_
    obtain ⟨a, b, less, ha, hb⟩ := exists_const_between fails
    refine Rat.not_le.mpr less (const_le.mp (hb.trans ?_))
  · exact absurd ha fun ha => Rat.not_le.mpr less <| const_le.mp <| .trans (g := least)
      (.of_terms (.always fun n => const_le.mp (hb.trans ((spec n).1 f hf)))) ha
  · refine fun ε hε => (vanishes ε hε).imp fun n _ => ?_
    have := below (fun f hf => (h f hf).trans ha) n
    show term n - a ≤ ε
    grind only

end Cauchy
end ReiChecker.Construction
