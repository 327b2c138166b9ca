import Lean.Elab.Term

/-! The readers' own term elaborators, which no imported module declares. -/

namespace ReiChecker.Read
open Lean Elab

/-- Lets `value` elaborate terms of this kind in the current environment, ahead of any other elaborator. -/
def allowTerm (kind : SyntaxNodeKind) (value : Term.TermElab) : CoreM Unit :=
  modifyEnv (Term.termElabAttribute.ext.addEntry · { key := kind, declName := kind, value, isBuiltin := true })

end ReiChecker.Read
