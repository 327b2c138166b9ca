import ReiChecker.Strategy.Finish

/-! Lean's own decision procedures, each tried on the claim and on its negation. -/

namespace ReiChecker.Strategy
open Lean Algebra

/-- Tries a way to close goals on the claim and then on its negation, with `steps` for each. -/
def eitherWay (name : String) (steps : Nat) (method : MVarId → AttemptM Unit) : Strategy where
  name
  steps := 3 * steps
  run _ := do
    let toward (aim : Judge.Aim) := do
      submit aim (← within name steps (do proveWith ((← read).statement.goal aim) method))
    toward .claim <|> toward (← refutation)

private def unfolded (method : MVarId → AttemptM Unit) (goal : MVarId) : AttemptM Unit := do
  if let some goal ← unfoldVocabulary (← goal.intros).2 then method goal

def omega : Strategy := eitherWay "omega" 3000 (unfolded byOmega)

def simp : Strategy := bothWays "simp" 3000 do
  let unfold ← (← contextDefinitions).mapM fun name => `(Parser.Tactic.simpLemma| $(mkCIdent name):term)
  `(tactic| (simp +contextual [$unfold,*] <;> (intros; omega)))

def grind : Strategy := eitherWay "grind" 4000 (unfolded byGrind)

end ReiChecker.Strategy
