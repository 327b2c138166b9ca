import ReiChecker.Trusted.Judge.Axioms

/-! Turns constants of an elaborated environment back into declarations that a kernel can replay. -/

namespace ReiChecker.Judge
open Lean

/-- The declaration that introduced a constant. Constructors and recursors come with their type. -/
partial def declarationOf? (env : Kernel.Environment) (name : Name) : Option Declaration := do
  match ← env.find? name with
  | .axiomInfo value => return .axiomDecl value
  | .defnInfo value => return .defnDecl value
  | .thmInfo value => return .thmDecl value
  | .opaqueInfo value => return .opaqueDecl value
  | .quotInfo _ => return .quotDecl
  | .ctorInfo value => declarationOf? env value.induct
  | .recInfo value => declarationOf? env (← value.all.head?)
  | .inductInfo value =>
    let types ← value.all.mapM fun name => do
      let .inductInfo type ← env.find? name | none
      let ctors ← type.ctors.mapM fun name => return { name, type := (← env.find? name).type }
      return { name, type := type.type, ctors }
    return .inductDecl value.levelParams value.numParams types value.isUnsafe

/-- The declarations that `roots` need, each after its dependencies. `find?` says what is new. -/
partial def inDependencyOrder (find? : Name → Option Declaration) (roots : Array Name) :
    Array Declaration :=
  (roots.forM visit |>.run ({}, #[])).2.2
where
  visit (name : Name) : StateM (NameSet × Array Declaration) Unit := do
    let some declaration := find? name | return
    if (← get).1.contains (nameOf declaration) then return
    modify fun (seen, ordered) => (seen.insert (nameOf declaration), ordered)
    (constantsOf declaration).forM visit
    modify fun (seen, ordered) => (seen, ordered.push declaration)

/-- The declarations of `env` that `roots` need, but for those that the base or `known` holds. -/
def declarationsBehind (base : Base) (env : Kernel.Environment) (roots : Array Name)
    (known : Array Declaration := #[]) : Array Declaration :=
  let known := NameSet.ofArray (known.map nameOf)
  inDependencyOrder (roots := roots) fun name => do
    guard (base.env.find? name).isNone
    (declarationOf? env name).filter fun declaration => !known.contains (nameOf declaration)

end ReiChecker.Judge
