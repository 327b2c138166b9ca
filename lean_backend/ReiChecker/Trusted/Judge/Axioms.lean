import Lean.Util.FoldConsts
import ReiChecker.Trusted.Judge.Statement

/-!
The axiom audit. It runs before the kernel sees anything, because `Lean.reduceBool` and
`Lean.reduceNat` make the kernel run compiled code; their opaque values name `Lean.trustCompiler`.
-/

namespace ReiChecker.Judge
open Lean

def permittedAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- The pinned environment that every judgement starts from. -/
structure Base where
  env : Kernel.Environment
  /-- The axioms behind each constant of `env` met so far. `env` never changes. -/
  axioms : IO.Ref (NameMap (List Name))

def Base.new (env : Kernel.Environment) : BaseIO Base :=
  return { env, axioms := ← IO.mkRef {} }

abbrev JudgeM := ReaderT Base (EIO Rejection)

private def union (xs ys : List Name) : List Name := ys.foldl (·.insert ·) xs

/-- Every constant in a declaration's types and values, opaque ones too. -/
def constantsOf (declaration : Declaration) : Array Name := Id.run <|
  declaration.foldExprM (fun names e => pure (names ++ e.getUsedConstants)) #[]

/-- A family of inductive types and its constructors count as one node, so there are no cycles. -/
private def dependencies (env : Kernel.Environment) : ConstantInfo → Array Name
  | .inductInfo type =>
    let members := type.all.flatMap fun name =>
      if let some (.inductInfo member) := env.find? name then name :: member.ctors else []
    let types := members.filterMap fun name => (env.find? name).map (·.type)
    (types.toArray.flatMap (·.getUsedConstants)).filter (!members.contains ·)
  | info =>
    let inValue := (info.value? (allowOpaque := true)).map (·.getUsedConstants)
    info.type.getUsedConstants ++ inValue.getD #[]

/-- The axioms behind a constant of the base. Other names are audited where they are declared. -/
private partial def axiomsBehind (name : Name) : JudgeM (List Name) := do
  let base ← read
  if let some known := (← base.axioms.get).find? name then return known
  let some info := base.env.find? name | return []
  if info.isUnsafe || info.isPartial then throw (.unchecked name)
  let mut found := []
  if info matches .axiomInfo _ then
    unless permittedAxioms.contains name do throw (.forbiddenAxiom name)
    found := [name]
  for dependency in dependencies base.env info do
    found := union found (← axiomsBehind dependency)
  base.axioms.modify (·.insert name found)
  return found

private def requireCheckable (declaration : Declaration) : JudgeM Unit :=
  match declaration with
  | .thmDecl _ | .defnDecl { safety := .safe, .. } | .opaqueDecl { isUnsafe := false, .. }
  | .inductDecl (isUnsafe := false) .. => pure ()
  | .axiomDecl value => throw (.forbiddenAxiom value.name)
  | _ => throw (.unchecked (nameOf declaration))

/-- The axioms that new declarations rest on, all of them permitted. -/
def audit (declarations : Array Declaration) : JudgeM (List Name) := do
  let mut found := []
  for declaration in declarations do
    requireCheckable declaration
    for name in constantsOf declaration do
      found := union found (← axiomsBehind name)
  return permittedAxioms.filter found.contains

end ReiChecker.Judge
