import ReiChecker.Strategy.Goal

/-! Restates the prelude's predicates in the arithmetic that Lean's decision procedures know. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

/-- The rules that each of the prelude's names calls for. -/
private def meanings : List (PreludeName × List PreludeName) := [
  (`Even, [`Nat.even_iff, `Int.even_iff]),
  (`Odd, [`Nat.odd_iff, `Int.odd_iff]),
  (`Nat.ModEq, [`Nat.ModEq]),
  (`Int.ModEq, [`Int.ModEq]),
  (`ExistsUnique, [`ExistsUnique]),
  (`Abs.abs, []),
  (`Finset, [`Finset.subset_iff, `Finset.notMem_empty, `Finset.mem_singleton, `Finset.mem_insert,
    `Finset.mem_filter, `Finset.mem_range, `Nat.mem_Ico, `Nat.mem_Icc, `Nat.mem_Ioc, `Nat.mem_Ioo,
    `Int.mem_Ico, `Int.mem_Icc, `Int.mem_Ioc, `Int.mem_Ioo, `Nat.mem_divisors,
    `Nat.mem_properDivisors]),
  (`Finset.card, [`Finset.card_range, `Nat.card_Ico, `Nat.card_Icc])]

/-- `|a|` is `max a (-a)` by the definition of each instance. -/
private def unfoldAbs : Simp.Simproc := fun e => do
  unless e.isAppOfArity (preludeName `Abs.abs) 3 do return .continue
  let some unfolded ← unfoldProjInst? e | return .continue
  return .visit { expr := unfolded.headBeta }

/-- `none` if that closes the goal. -/
def unfoldVocabulary (goal : MVarId) : MetaM (Option MVarId) := do
  let used ← constantsIn goal
  let needed := meanings.filter (used.contains ·.1.name)
  if needed.isEmpty then return goal
  rewriteBy goal (preludeNames (needed.flatMap (·.2))).toArray unfoldAbs

end ReiChecker.Strategy.Deduction
