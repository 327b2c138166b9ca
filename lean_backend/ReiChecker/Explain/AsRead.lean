import ReiChecker.Read.Claim

/-! Says how a claim was read, wherever that may not be what its author thought. -/

namespace ReiChecker.Explain
open Lean Meta Read

private partial def withoutDoubts (e : Expr) : Expr := e.replace fun e =>
  (Mark.doubtful.under? e).map fun operation => mkAppN (mkConst .anonymous) (operation.getAppArgs.map withoutDoubts)

/-- The conventions that the author asked for. The others do not bear on a verdict. -/
private def caveats (claim : Expr) : List String :=
  let asked := withoutDoubts claim
  (truncations.filter fun truncation => (asked.find? truncation.heads).isSome).map (·.caveat)

def showClaim (claim : Expr) : MetaM String := withCurrHeartbeats do
  let closed := (claim.find? (·.isBinding)).isNone
  let configure (options : Options) := options
    |>.setBool `pp.funBinderTypes true |>.setBool `pp.piBinderTypes true
    |>.setBool `pp.foralls true |>.setBool `pp.numericTypes closed
  return (← withOptions configure (ppExpr claim)).pretty (width := 1000000)

def asRead (reading : Reading) : CoreM (List String) := do
  let claim := reading.statement.proposition
  let caveats := caveats (reading.doubtful?.getD claim)
  if caveats.isEmpty then return reading.remarks
  return s!"read as {← (showClaim claim).run'} ({", ".intercalate caveats})" :: reading.remarks

end ReiChecker.Explain
