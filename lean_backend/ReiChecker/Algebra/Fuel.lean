/-! A count of work, for searches that have no meter of their own. -/

namespace ReiChecker.Algebra

/-- The state is the work that is left. -/
abbrev FuelM := StateT Nat Option

def FuelM.spend (amount : Nat) : FuelM Unit := do
  guard (amount ≤ (← get))
  modify (· - amount)

end ReiChecker.Algebra
