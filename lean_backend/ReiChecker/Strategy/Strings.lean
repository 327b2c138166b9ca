import ReiChecker.Strategy.Ground

/-! Closed claims that split a string. -/

namespace ReiChecker.Strategy
open Lean Meta Algebra

def stringSplitting : Strategy where
  name := "string splitting"
  steps := 4000
  run claim := do
    guard (claim.find? (·.isConstOf ``String.splitOn)).isSome
    let rules ← rulesFrom #[lemmaName `splitOn_steps]
    let (restated, _) ← Meta.simp claim (← Simp.mkContext {} #[rules] (← getSimpCongrTheorems))
    let same ← restated.getProof
    let (holds, proof) ← settleGround restated.expr
    if holds then submit .claim (← mkEqMPR same proof)
    else submit (← refutation) (← mkEqMPR (← mkCongrArg (mkConst ``Not) same) proof)

end ReiChecker.Strategy
