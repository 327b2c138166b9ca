import ReiChecker.Read.Claim

/-! Says how a claim was read, wherever that may not be what its author thought. -/

namespace ReiChecker.Explain
open Lean Meta Read

private def caveats (claim : Expr) : List String :=
  (truncations.filter fun truncation => (claim.find? truncation.heads).isSome).map (·.caveat)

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
