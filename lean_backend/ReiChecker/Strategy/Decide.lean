import ReiChecker.Strategy.Basic
import ReiChecker.Strategy.Detail.Sides
import ReiChecker.Strategy.Numbers.Cases

/-! A decidable claim: the kernel evaluates it. -/

namespace ReiChecker.Strategy
open Lean Meta Algebra

/-- A proof of `claim`, or of its negation, that is right if `decidable` evaluates to `holds`. -/
def byEvaluation (claim decidable : Expr) (holds : Bool) : Expr :=
  let lemma := if holds then ``of_decide_eq_true else ``of_decide_eq_false
  mkApp3 (mkConst lemma) claim decidable (evaluates holds)

private def evaluationSteps : Nat := 2000

private def evaluate (claim decidable : Expr) (holds : Bool) :
    SearchM (Except Judge.Rejection Found) := do
  let aim ← if holds then pure .claim else refutation
  let ruling ← consultJudge aim (byEvaluation claim decidable holds) evaluationSteps
  let .ok found := ruling | return ruling
  if holds then return ruling
  return .ok { found with detail := ← Explain.sides claim }

def decidable (claim : Expr) : AttemptM Expr :=
  .mk (synthInstance? (mkApp (mkConst ``Decidable) claim))

/-- The commonest instance, which would take longer to search for than the kernel takes to run it. -/
private def decidableEquation (claim : Expr) : AttemptM Expr := do
  let some (type, a, b) := claim.eq? | failure
  let some decision := [(natType, ``Nat.decEq), (intType, ``Int.decEq), (ratType, ``instDecidableEqRat)].lookup type | failure
  return mkApp2 (mkConst decision) a b

/-- A comparison of closed arithmetic. Its answer is known, so the kernel runs only once. -/
def arithmetic : Strategy where
  name := "arithmetic"
  steps := 2000
  run claim := do
    let .ok holds := Closed.holds claim | failure
    .mk ((·.toOption) <$> evaluate claim (← decidableEquation claim <|> decidable claim) holds)

/-- For another library: with the prelude, the strategies of `Evaluation.lean` do this and more. -/
def decide : Strategy where
  name := "decide"
  steps := 5000
  run claim := do
    guard (!(← hasLemmas) && caseCount claim ≤ mostInstanceCases)
    let decidable ← decidable claim
    match ← evaluate claim decidable true with
    | .ok found => return found
    | .error rejection =>
      guard !ranOut rejection
      .mk ((·.toOption) <$> evaluate claim decidable false)

end ReiChecker.Strategy
