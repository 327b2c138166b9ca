import ReiChecker.Read.Claim

/-! Says how a claim was read, wherever that may not be what its author thought. -/

namespace ReiChecker.Explain
open Lean Meta Read

private def occurs (claim : Expr) (operation : Name) (carrier : Carrier) : Bool :=
  (claim.find? fun e => e.isAppOfArity operation 6 && e.getArg! 0 == carrier.type).isSome

private def caveats (claim : Expr) : List String :=
  [(``HSub.hSub, Carrier.nat, "`-` on ℕ stops at 0"),
   (``HDiv.hDiv, .nat, "`/` on ℕ rounds down"),
   (``HDiv.hDiv, .int, "`/` on ℤ rounds")].filterMap fun (operation, carrier, caveat) =>
    if occurs claim operation carrier then some caveat else none

def showClaim (claim : Expr) : MetaM String := withCurrHeartbeats do
  let closed := (claim.find? (·.isBinding)).isNone
  let configure (options : Options) := options
    |>.setBool `pp.funBinderTypes true |>.setBool `pp.piBinderTypes true
    |>.setBool `pp.foralls true |>.setBool `pp.numericTypes closed
  return (← withOptions configure (ppExpr claim)).pretty (width := 1000000)

def asRead (reading : Reading) : CoreM (List String) := do
  let claim := reading.statement.proposition
  let caveats := caveats claim
  if reading.defaulted.isEmpty && caveats.isEmpty then return reading.remarks
  let notes := if caveats.isEmpty then "" else s!" ({", ".intercalate caveats})"
  return s!"read as {← (showClaim claim).run'}{notes}" :: reading.remarks

end ReiChecker.Explain
