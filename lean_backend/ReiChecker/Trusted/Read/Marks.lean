import Lean.Elab.Term

/-!
What the text says and its elaborated term would not: which operations the author gave Lean's
meaning. A mark is put on syntax, and comes out as an annotation on the term.
-/

namespace ReiChecker.Read
open Lean Elab Term

inductive Mark
  /-- A term with a type ascription. -/
  | ascribed
  /-- Arithmetic on numerals that is exact, or that stands under an ascription. -/
  | settled
  /-- The argument of `sqrt`, `√`, `ln` or `exp`, as opposed to one of Lean's own names. -/
  | everyday
  /-- The `x` of `√x^2`, where the root may be meant of the power. -/
  | unbracketed
  /-- An operation that has two readings. -/
  | doubtful
  deriving BEq

namespace Mark

def kind (mark : Mark) : Name := .num `ReiChecker.Mark mark.ctorIdx

def onSyntax (mark : Mark) (stx : Syntax) : Syntax := mkNode mark.kind #[stx]

def on (mark : Mark) (e : Expr) : Expr := mkAnnotation mark.kind e

def under? (mark : Mark) (e : Expr) : Option Expr := annotation? mark.kind e

def elaborator (mark : Mark) : TermElab := fun stx expected? => do
  let term ← elabTerm stx[0] expected?
  -- An ascription stands among operands, whose types Lean reconciles afterwards.
  mark.on <$> if mark == .ascribed then pure term else ensureHasType expected? term

end Mark

partial def unmarked (e : Expr) : Expr := e.replace fun
  | .mdata _ inner => some (unmarked inner)
  | _ => none

end ReiChecker.Read
