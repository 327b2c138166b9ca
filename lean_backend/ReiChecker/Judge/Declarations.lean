import ReiChecker.Judge.Axioms

/-! Turns constants of an elaborated environment back into declarations that a kernel can replay. -/

namespace ReiChecker.Judge
open Lean

/-- The declaration that introduced a constant. Constructors and recursors come with their type. -/
private partial def declarationOf? (env : Kernel.Environment) (name : Name) : Option Declaration := do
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

/--
The declarations of `env` that `roots` need, each after its dependencies, leaving out those that
the base or `known` already holds.
-/
partial def declarationsBehind (base : Base) (env : Kernel.Environment) (roots : Array Name)
    (known : Array Declaration := #[]) : Array Declaration :=
  let seen := NameSet.ofArray (known.flatMap (·.getTopLevelNames.toArray))
  (roots.forM visit |>.run (seen, #[])).2.2
where
  visit (name : Name) : StateM (NameSet × Array Declaration) Unit := do
    if (base.env.find? name).isSome then return
    let some declaration := declarationOf? env name | return
    let key := declaration.getTopLevelNames.headD name
    if (← get).1.contains key then return
    modify fun (seen, ordered) => (seen.insert key, ordered)
    (constantsOf declaration).forM visit
    modify fun (seen, ordered) => (seen, ordered.push declaration)

end ReiChecker.Judge
