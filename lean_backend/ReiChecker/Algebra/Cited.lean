import Lean.Elab.Term

/-!
Names in the prelude and its lemmas. Search code does not import those, so that it builds beside them
and a new lemma does not rebuild it. `Protocol/Citations.lean` checks each name when the harness compiles.
-/

namespace ReiChecker.Algebra
open Lean Elab

/-- A constant in the namespace `space`. Write it as a name literal, without the namespace. -/
structure Cited (space : Name) where
  name : Name
  deriving BEq, Inhabited

private partial def spaceOf? (e : Expr) : Option Name :=
  if e.isAppOfArity ``HAppend.hAppend 6 then return (← spaceOf? e.appFn!.appArg!) ++ (← spaceOf? e.appArg!)
  else e.consumeMData.name?

@[term_elab Lean.Parser.Term.quotedName]
def elaborateCited : Term.TermElab := fun stx expected? => do
  let some space := (← expected?.mapM (Meta.whnfR ·)).bind (·.app1? ``Cited) | throwUnsupportedSyntax
  let (some known, some name) := (spaceOf? (← instantiateMVars space), stx[0].isNameLit?)
    | throwError "the namespace of this name is not known here"
  return mkApp2 (mkConst ``Cited.mk) space (toExpr (known ++ name))

abbrev PreludeName := Cited `ReiChecker.Prelude

abbrev Lemma (space : Name) := Cited (`ReiChecker.Certificate ++ space)

/-- Applied to all its arguments. Only the judge sees whether they fit. -/
def Cited.at {space} (constant : Cited space) (arguments : Array Expr) : Expr :=
  mkAppN (mkConst constant.name) arguments

def preludeName (constant : PreludeName) : Name := constant.name

def preludeNames (constants : List PreludeName) : List Name := constants.map (·.name)

def lemmaName (lemma : Lemma .anonymous) : Name := lemma.name

def lemmaNames (space : Name) (lemmas : List (Lemma space)) : List Name := lemmas.map (·.name)

def cite (lemma : Lemma .anonymous) (arguments : Array Expr) : Expr := lemma.at arguments

/-- The name that Mathlib has for a constant of the prelude. -/
def plainName (name : Name) : Name := name.replacePrefix `ReiChecker.Prelude .anonymous

/-- Another library may stand in place of the prelude. -/
def hasLemmas {m} [Monad m] [MonadEnv m] : m Bool := return (← getEnv).contains (lemmaName `Decides)

end ReiChecker.Algebra
