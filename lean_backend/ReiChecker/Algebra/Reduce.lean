import Lean.CoreM

/-! Asks the kernel for the value of a closed term, within a budget. No verdict rests on the answer. -/

namespace ReiChecker
open Lean

/-- The limit that `addDeclCore` sets for itself, and `Kernel.whnf` does not. It is per thread. -/
@[extern "lean_internal_set_max_heartbeat"]
private opaque setKernelLimit (heartbeats : USize) : BaseIO Unit

/-- The weak head normal form, unless the kernel runs out of steps or refuses a huge power. -/
def reduce? (e : Expr) (steps : Nat := 400) : CoreM (Option Expr) := do
  if e.hasFVar || e.hasMVar then return none
  let env ← getEnv
  -- Only a new task starts the kernel's count again.
  let task ← BaseIO.asTask do
    setKernelLimit (steps * 1000).toUSize
    let result ← IO.lazyPure (fun _ => Kernel.whnf env {} e) |>.toBaseIO
    setKernelLimit 0
    return result
  let result ← IO.wait task
  Core.checkInterrupted
  return result.toOption.bind (·.toOption)

def reduceNat? (e : Expr) (steps : Nat := 400) : CoreM (Option Nat) :=
  return (← reduce? (mkApp2 (mkConst ``Nat.add) e (mkRawNatLit 0)) steps).bind (·.rawNatLit?)

def reduceBool? (e : Expr) (steps : Nat := 400) : CoreM (Option Bool) :=
  return (← reduce? e steps).bind fun value =>
    if value.isConstOf ``true then true else if value.isConstOf ``false then false else none

end ReiChecker
