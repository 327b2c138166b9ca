import ReiChecker.Strategy.Basic

/-! Lean's own decision procedures, each tried on the claim and on its negation. -/

namespace ReiChecker.Strategy
open Lean

def omega : Strategy := bothWays "omega" 3000 `(tactic| (intros; omega))

def simp : Strategy := bothWays "simp" 3000 do
  let unfold ← (← contextDefinitions).mapM fun name => `(Parser.Tactic.simpLemma| $(mkCIdent name):term)
  `(tactic| (simp +contextual [$unfold,*] <;> (intros; omega)))

def grind : Strategy := bothWays "grind" 8000 do
  let unfold ← (← contextDefinitions).mapM fun name => `(Parser.Tactic.grindParam| $(mkCIdent name):ident)
  `(tactic| grind [$unfold,*])

end ReiChecker.Strategy
