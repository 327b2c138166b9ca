import ReiChecker.Trusted.Base
import ReiChecker.Trusted.Read.Elaborators

/-! `|z|` and `abs z` of a complex number are its modulus. Lean's `abs` would keep its argument's type. -/

namespace ReiChecker.Read
open Lean Meta Elab Term

private def modulusKind : SyntaxNodeKind := `ReiChecker.modulus

/-- The operand of an absolute value, and the same text around another. -/
private def absolute? (stx : Syntax) : Option (Syntax × (Syntax → Syntax)) :=
  if stx.isOfKind `ReiChecker.Prelude.bars then some (stx[1], stx.setArg 1)
  else if stx.isOfKind ``Parser.Term.app && stx[0].getId == `abs && stx[1].getNumArgs == 1 then
    some (stx[1][0], fun operand => stx.setArg 1 (mkNullNode #[operand]))
  else none

private def elabModulus : TermElab := fun stx expected? => do
  let some (operand, around) := absolute? stx[0] | throwUnsupportedSyntax
  let saved ← saveState
  let z ← elabTerm operand none
  let isComplex := (← whnfR (← inferType z)).isConstOf (preludeNamespace ++ `Complex)
  let isBound := stx[0][0].isIdent && (← resolveLocalName `abs).isSome
  if isComplex && !isBound then return .app (mkConst (preludeNamespace ++ `Complex.abs)) z
  if (← instantiateMVars (← inferType z)).hasMVar then
    saved.restore
    elabTerm stx[0] expected?
  else elabTerm (around (← exprToSyntax z)) expected?

/-- The claim with its absolute values marked. Their elaborator is added to the current environment. -/
def withModuli (claim : Syntax) : CoreM Syntax := do
  let isPreludes := (← resolveGlobalName `abs).all (preludeNamespace.isPrefixOf ·.1)
  unless isPreludes && (claim.find? (absolute? · |>.isSome)).isSome do return claim
  allowTerm modulusKind elabModulus
  return claim.rewriteBottomUp fun tree => if (absolute? tree).isSome then mkNode modulusKind #[tree] else tree

end ReiChecker.Read
