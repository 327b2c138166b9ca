import ReiChecker.Strategy.Deduction.Facts
import ReiChecker.Strategy.Deduction.Vocabulary

/-! The quick ways to close a goal with hypotheses, for strategies that split a claim into goals. -/

namespace ReiChecker.Strategy
open Lean Meta Algebra Deduction

def byOmega (goal : MVarId) : AttemptM Unit := do closeBy goal (← `(tactic| omega))

private def withFacts (goal : MVarId) : MetaM MVarId := do
  addFacts goal ((← castFacts goal) ++ (← atomFacts goal))

/-- `grind`, with `lemmas` and the context's definitions, and with room to split many cases. -/
def byGrind (goal : MVarId) (lemmas : Array Name := #[]) : AttemptM Unit := do
  let hints ← ((← contextDefinitions) ++ lemmas).mapM fun name =>
    `(Parser.Tactic.grindParam| $(mkCIdent name):ident)
  closeBy (← withFacts goal) (← `(tactic| grind -verbose (splits := 40) [$hints,*]))

/-- `grind` without its guesses at which terms are equal, which make a failure slow. -/
def byArithmetic (goal : MVarId) : AttemptM Unit := do
  closeBy (← withFacts goal) (← `(tactic| grind -verbose -mbtc -funext (splits := 40)))

/-- Closes `goal`, or fails and leaves it as it was. -/
def finish (goal : MVarId) (steps : Nat := 2000) : AttemptM Unit := attempt do
  let some goal ← within "unfolding" steps (do unfoldVocabulary (← goal.intros).2) | return
  within "omega" steps (byOmega goal) <|> within "grind" steps (byGrind goal)

end ReiChecker.Strategy
