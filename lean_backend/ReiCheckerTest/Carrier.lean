import Lean.Elab.SyntheticMVars
import ReiChecker.Trusted.Read.Carrier
import ReiChecker.Trusted.Read.Everyday

/-! The direct path builds the very terms that Lean's elaborator would. -/

open Lean Elab ReiChecker.Read

def check (carrier : Carrier) (texts : List String) : TermElabM Unit := texts.forM fun text => do
  let stx := (← parseClaim text).claim
  let some direct := (Arithmetic.ofSyntax? stx).bind fun term => (term.toExpr carrier).toOption
    | throwError "{text} is not exact in {carrier.symbol}"
  let elaborated ← Term.elabTermAndSynthesize stx carrier.type
  unless direct == elaborated do throwError "{text}: {repr direct} against {repr elaborated}"

#eval check .nat ["7", "1 + 2", "3 - 2", "2 * 3", "6 / 3", "7 % 2", "2 ^ 3"]
#eval check .int ["7", "-7", "1 + 2", "2 - 3", "2 * 3", "6 / 3", "7 % 2", "2 ^ 3"]
#eval check .rat ["7", "-7", "1 + 2", "2 - 3", "2 * 3", "7 / 2", "2 ^ 3", "2 ^ (-3)", "1.25", "2e3"]
