import ReiChecker.Strategy.Decide

/-! Proofs of closed propositions, for strategies that reduce a claim to one instance. -/

namespace ReiChecker.Strategy
open Lean Meta

/--
A proof of a closed proposition that the caller believes to be true. The kernel has not seen it yet:
if the belief is wrong, the judge rejects it.
-/
def proveGround (proposition : Expr) : AttemptM Expr :=
  return byEvaluation proposition (← decidable proposition) true

end ReiChecker.Strategy
