import ReiChecker.Strategy.Instances

/-! A claim with finitely many cases, or none: the kernel runs a test that decides it. -/

namespace ReiChecker.Strategy
open Lean Meta Algebra Numbers

private def testSteps : Nat := 3200

private def evaluator (setting : Setting) : Explain.Evaluator where
  holds p := do OptionT.mk (reduceBool? (← translate setting (decides p)).output)
  quick e := do
    let quick := (← translate setting (← mkEq e e).appFn! <|> do
      guard (← isDefEq (← inferType e) intType)
      evaluateInt (translate setting) e).output
    if Closed.hasHugePower e then return quick
    if (← optional (Explain.showValue quick)).isSome then return quick
    return (← Tactic.Cbv.cbvEntry e).getResultExpr e
  reason p := OptionT.mk (return (← setting.tally.get).details[p]?)

/-- Takes the claims that `admits`, if they have more than `least` cases and at most `most`. -/
private def evaluation (name : String) (admits : Expr → Bool) (least most : Nat) : Strategy where
  name
  steps := 12000
  run claim := do
    guard (admits claim)
    let setting := { ← Setting.new most with explains := !hasQuantifier claim }
    let test ← testFor setting claim <|> do
      if let some search := (← setting.tally.get).tooLarge then noteExhausted search
      failure
    let { cases, details, .. } ← setting.tally.get
    guard (least < cases && cases ≤ most)
    let search := instances []
    let byInstance := within name search.steps (search.run claim)
    -- One case that settles the claim is found natively far sooner than by a long loop.
    if least > 0 then if let some found ← optional byInstance then return found
    let conclude (holds : Bool) (proof : Expr) : SearchM (Except Judge.Rejection Found) := do
      let ruling ← consultJudge (← if holds then pure .claim else refutation) proof testSteps
      let .ok found := ruling | return ruling
      if !holds && least == 0 && claim.isForall && !claim.isArrow then
        -- A loop does not tell which case failed.
        return .ok ((← byInstance.run).getD found)
      let detail ← if holds then pure (claim.not?.bind (details[·]?)) else Explain.sides claim (evaluator setting)
      return .ok { found with detail }
    for holds in [true, false] do
      match ← conclude holds (byTest claim test holds) with
      | .ok found => return found
      | .error rejection => guard !ranOut rejection
    let (holds, proof) ← byEquations claim
    .mk ((·.toOption) <$> conclude holds proof)

/-- So few that no other strategy would be much quicker. -/
private def fewCases : Nat := 3000

def closedClaims : Strategy := evaluation "closed claims" (!hasQuantifier ·) 0 mostCases

def fewCasesOnly : Strategy := evaluation "few cases" hasQuantifier 0 fewCases

def manyCases : Strategy := evaluation "many cases" hasQuantifier fewCases mostCases

end ReiChecker.Strategy
