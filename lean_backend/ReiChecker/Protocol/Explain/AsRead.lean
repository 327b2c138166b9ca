import ReiChecker.Trusted.Read.Claim

/-! Says how a claim was read, wherever that may not be what its author thought. -/

namespace ReiChecker.Explain
open Lean Meta Read

private partial def asksFor (truncation : Truncation) (e : Expr) : Bool :=
  if let some operation := Mark.doubtful.under? e then operation.getAppArgs.any (asksFor truncation) else
  truncation.heads e || match e with
    | .app a b | .lam _ a b _ | .forallE _ a b _ | .letE _ _ a b _ => asksFor truncation a || asksFor truncation b
    | _ => false

/-- The conventions that the author asked for. The others do not bear on a verdict. -/
private def caveats (reading : Reading) : List String :=
  (truncations.filter fun truncation => asksFor truncation (reading.doubtful?.getD reading.statement.proposition)).map (·.caveat)

def showClaim (claim : Expr) : MetaM String := withCurrHeartbeats do
  let closed := (claim.find? (·.isBinding)).isNone
  let configure (options : Options) := options
    |>.setBool `pp.funBinderTypes true |>.setBool `pp.piBinderTypes true
    |>.setBool `pp.foralls true |>.setBool `pp.numericTypes closed
  return (← withOptions configure (ppExpr claim)).pretty (width := 1000000)

def asRead (reading : Reading) : CoreM (List String) := do
  let claim := reading.statement.proposition
  let caveats := caveats reading
  if caveats.isEmpty then return reading.remarks
  return s!"read as {← (showClaim claim).run'} ({", ".intercalate caveats})" :: reading.remarks

end ReiChecker.Explain
