import ReiChecker.Strategy.Finish

/-! Lean's own decision procedures, each tried on the claim and on its negation. -/

namespace ReiChecker.Strategy
open Lean Algebra Deduction

/-- Refuting a universal claim takes a counterexample, which is another strategy's work. -/
def mayRefute (claim : Expr) : MetaM Bool :=
  pure !claim.isForall <||> Meta.isProp claim.bindingDomain!

/-- Tries a way to close goals on the claim and then on its negation, with `steps` for each. -/
def eitherWay (name : String) (steps : Nat) (method : MVarId → AttemptM Unit) : Strategy where
  name
  steps := 3 * steps
  run claim := provingEither (mayRefute := mayRefute claim) fun goal => within name steps (proveWith goal method)

private def unfolded (method : MVarId → AttemptM Unit) (goal : MVarId) : AttemptM Unit := do
  if let some goal ← unfoldVocabulary (← goal.intros).2 then method goal

def omega : Strategy := eitherWay "omega" 3000 (unfolded byOmega)

def simp : Strategy := eitherWay "simp" 3000 fun goal => do
  let unfold ← (← contextDefinitions).mapM fun name => `(Parser.Tactic.simpLemma| $(mkCIdent name):term)
  closeBy goal (← `(tactic| (simp +contextual [$unfold,*] <;> (intros; omega))))

def grind : Strategy := eitherWay "grind" 4000 (unfolded byGrind)

end ReiChecker.Strategy
