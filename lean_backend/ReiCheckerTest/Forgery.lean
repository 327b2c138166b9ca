import ReiChecker.Strategy.Schedule

/-! Strategies that lie about what the judge accepted. None gets a verdict. -/

open Lean ReiChecker ReiChecker.Strategy

def verdictOn (proposition : Expr) (run : Expr → AttemptM Found) : CoreM (Option Bool) := do
  let base ← Judge.Base.new (← getEnv).toKernelEnv
  let statement := { proposition, definitions := #[], levelParams := [] }
  return (← search base statement fun _ => [{ name := "forger", steps := 1000, run }]).toOption.map (·.holds)

def trivially : AttemptM Found := submit .claim (mkConst ``True.intro)

/-- info: some true -/
#guard_msgs in #eval verdictOn (mkConst ``True) fun _ => trivially

-- It has another statement accepted, and hands that on as its own.
/-- info: none -/
#guard_msgs in #eval verdictOn (mkConst ``False) fun _ => withClaim (mkConst ``True) trivially

-- It never asks the judge.
/-- info: none -/
#guard_msgs in #eval verdictOn (mkConst ``False) fun _ =>
  return { proof := { aim := .claim, lemmas := #[], term := mkConst ``True.intro } }

-- It has the negation accepted, and reports the claim.
/-- info: some false -/
#guard_msgs in #eval verdictOn (mkConst ``False) fun _ => do
  let found ← submit (.negation []) (mkConst ``not_false)
  return { found with proof.aim := .claim }
