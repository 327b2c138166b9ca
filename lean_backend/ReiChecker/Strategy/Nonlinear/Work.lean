/-! The budget of the searches over polynomials. It is counted in heartbeats, as Lean's own is. -/

namespace ReiChecker.Strategy.Nonlinear

structure Allowance where
  /-- The heartbeat at which to give up. -/
  limit : Nat
  cancel : Option IO.CancelToken

/-- `failure` means that nothing was found, or that the budget ran out. -/
abbrev WorkM := ReaderT Allowance (OptionT BaseIO)

def remaining : WorkM Nat := return (← read).limit - (← IO.getNumHeartbeats)

/-- Fails once the budget is spent. `unseen` is for work that allocates nothing, so beats no heart. -/
def tick (unseen : Nat := 0) : WorkM Unit := do
  IO.addHeartbeats unseen
  guard (0 < (← remaining))
  if let some token := (← read).cancel then guard !(← token.isSet)

def withAtMost {α} (heartbeats : Nat) (action : WorkM α) : WorkM α := do
  let limit := (← IO.getNumHeartbeats) + heartbeats
  withReader (fun allowance => { allowance with limit := min limit allowance.limit }) action

/-- Runs `action` on one of `parts` equal parts of what is left. -/
def withShare {α} (parts : Nat) (action : WorkM α) : WorkM α := do
  withAtMost ((← remaining) / parts) action

/-- A number below `bound` that depends on `seed` without a pattern. -/
def scatter (seed bound : Nat) : Nat := (mixHash (hash seed) 0x9E3779B97F4A7C15 >>> 17).toNat % bound

end ReiChecker.Strategy.Nonlinear
