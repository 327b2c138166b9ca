import Lean.Meta.Transform
import ReiChecker.Trusted.Base

/-! Propositions as text that is meant to be read back. Whoever uses one checks that it is. -/

namespace ReiChecker.Explain
open Lean Meta

/-- Ways to print, from the most readable to the most explicit. -/
def styles : List Options :=
  let set (options : Options) (on : Bool) (names : List Name) := names.foldl (·.setBool · on) options
  let typed := set (baseOptions.set `pp.maxSteps (100000 : Nat)) true [`pp.numericTypes, `pp.funBinderTypes,
    `pp.piBinderTypes, `pp.letVarTypes, `pp.coercions.types, `pp.structureInstanceTypes, `pp.proofs, `pp.deepTerms]
  let typed := set typed false [`pp.fieldNotation.generalized]
  let analyzed := set typed true [`pp.analyze]
  [typed, analyzed, set typed false [`pp.notation], set analyzed false [`pp.notation], set typed true [`pp.all]]

/-- With names that can be typed, a type on each decimal, and `π` under Mathlib's name for it. -/
def printable (proposition : Expr) : CoreM Expr :=
  Core.transform proposition (post := fun e => return .done <| match e with
    | .lam name type body info => .lam name.eraseMacroScopes type body info
    | .forallE name type body info =>
      .forallE (if body.hasLooseBVar 0 then name.eraseMacroScopes else name) type body info
    | .mdata _ inner => inner
    | _ =>
      if e.isAppOfArity ``OfScientific.ofScientific 5 then .mdata (KVMap.empty.setBool `pp.analysis.needsType true) e
      else if e.isConstOf (preludeNamespace ++ `π) then .const (preludeNamespace ++ `Real.pi) [] else e)

def isSame (a b : Expr) : CoreM Bool := pure (a == b) <||> (withReducibleAndInstances (isDefEq a b)).run'

end ReiChecker.Explain
