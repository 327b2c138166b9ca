import ReiChecker.Strategy.Goal

/-! The tactics of a pinned library, where it has them. The judge trusts them no more than ours. -/

namespace ReiChecker.Strategy
open Lean

/-- A script that does not parse names a tactic which the library lacks. -/
private def script (name : String) (steps : Nat) (text : String) : Strategy where
  name
  steps := 3 * steps
  run _ := do
    let .ok tactic := Parser.runParserCategory (← getEnv) `tactic s!"({text})" | failure
    provingEither fun goal => within name steps (proveWith goal (closeBy · ⟨tactic⟩))

/-- Brings in the hypotheses, with the witnesses of a negated `∃`, and splits `∧` and `↔`. -/
private def opened (closer : String) : String :=
  s!"(try simp only [not_exists, not_and]); \
    (repeat' first | intro _ | refine And.intro ?_ ?_ | refine Iff.intro ?_ ?_) <;> {closer}"

/-- `factor` multiplies each budget. -/
def libraryTactics (factor : Nat := 1) : List Strategy :=
  let script name steps := script name (factor * steps); [
  script "norm_num" 3000 "norm_num",
  script "ring" 3000 "intros; ring",
  script "linarith" 3000 (opened "linarith"),
  script "positivity" 3000 "intros; positivity",
  script "nlinarith" 6000 (opened "nlinarith"),
  script "aesop" 6000 "aesop"]

end ReiChecker.Strategy
