import ReiChecker.Strategy.Numbers.Setting

/-! Turns a quantifier over a finite type into a loop over all its members. -/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

/-- A proof of `Exhausts`, and the number of members. -/
private structure Members where
  proof : Expr
  count : Nat

private def Members.loop (members : Members) : MetaM Expr := return (← inferType members.proof).appArg!

/-- A test on every member is a test on every constructor, at all values of its fields. -/
private def byConstructors (translate : Translator) (setting : Setting) (type : Expr) : RuleM Members := do
  let .const name levels := type.getAppFn | failure
  let some (.inductInfo info) := (← getEnv).find? name | failure
  guard (!info.isRec && info.numIndices == 0 && name != ``Int)
  withLocalDeclD `f (← mkArrow type (mkConst ``Bool)) fun f => do
    let passes (member : Expr) := mkApp3 (mkConst ``Eq [1]) (mkConst ``Bool) (.app f member) (toExpr true)
    let eachConstructor (make : Array Expr → Expr → MetaM Expr) := info.ctors.mapM fun constructor => do
      let member := mkAppN (mkConst constructor levels) type.getAppArgs
      forallTelescopeReducing (← inferType member) fun fields _ => make fields (mkAppN member fields)
    let clauses ← eachConstructor fun fields member => mkForallFVars fields (passes member)
    let cases := clauses.foldr mkAnd (mkConst ``True)
    let tally ← IO.mkRef ({} : Tally)
    let test ← abstractTest f #[] cases (← translate { setting with tally, repeats := 1 } (decides cases))
    let motive ← withLocalDeclD `a type fun a => mkLambdaFVars #[a] (passes a)
    let sound ← withLocalDeclD `all (.forallE `a type motive.bindingBody! .default) fun all => do
      let parts ← eachConstructor fun fields member => mkLambdaFVars fields (.app all member)
      mkLambdaFVars #[f, all] (← parts.foldrM (mkAppM ``And.intro #[·, ·]) (mkConst ``True.intro))
    let complete ← withLocalDeclD `h cases fun h => do
      let parts := (List.range clauses.length).map fun i => Expr.proj ``And 0 (i.repeat (.proj ``And 1) h)
      let recursor := mkAppN (mkConst (mkRecName name) (.zero :: levels)) type.getAppArgs
      mkLambdaFVars #[f, h] (mkAppN (.app recursor motive) parts.toArray)
    return ⟨cite `Exhausts.ofCases #[type, test.output, ← mkLambdaFVars #[f] cases, test.proof, sound, complete],
      (← tally.get).cases + clauses.length - 1⟩

private partial def membersOf (translate : Translator) (setting : Setting) (type : Expr) : RuleM Members := do
  let size (e : Expr) : RuleM Nat := OptionT.mk (reduceNat? e 20)
  let type ← whnf type
  if type.isConstOf ``Bool then return ⟨cite `Exhausts.bool #[], 2⟩
  if let some n := type.app1? ``Fin then
    let count ← size n
    guard (0 < count)
    return ⟨cite `Exhausts.fin #[n, compared (mkNatBelow (mkNatLit 0) n)], count⟩
  let some (source, target) := type.arrow? | byConstructors translate setting type
  let values ← membersOf translate setting target
  if source.isConstOf ``Bool then
    return ⟨cite `Exhausts.fromBool #[target, ← values.loop, values.proof], values.count ^ 2⟩
  let some n := source.app1? ``Fin | failure
  let arguments ← size n
  guard (arguments ≤ 20)
  arguments.foldM (init := ⟨cite `Exhausts.fromEmpty #[target], 1⟩) fun i _ rest =>
    return ⟨cite `Exhausts.fromFin #[target, mkNatLit i, ← values.loop, ← rest.loop, values.proof, rest.proof],
      values.count * rest.count⟩

/-- The test of `∀ x, p x`. -/
def finiteLoop (translate : Translator) (setting : Setting) (p : Expr) : RuleM Solved := do
  let type := p.bindingDomain!
  let members ← membersOf translate setting type
  let case ← translate (← setting.inLoop members.count) (cite `DecidesEach #[type, p])
  let loop ← members.loop
  return ⟨.app loop case.output, cite `Decides.forallType #[type, p, case.output, loop, members.proof, case.proof]⟩

end ReiChecker.Strategy.Numbers
