import ReiChecker.Strategy.Numbers.Cases
import ReiChecker.Strategy.Numbers.FiniteTypes
import ReiChecker.Strategy.Numbers.Loops
import ReiChecker.Strategy.Numbers.Primality
import ReiChecker.Strategy.Numbers.Remainders

/-!
Translates a proposition into a Boolean test that the kernel runs quickly, with a proof that the test
decides it. The rules are the lemmas of `Prelude/Lemmas/Numbers`; this file says which to try when.
-/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

/-- Whether the kernel would do no better on any other form of the term. -/
private def isPlain (e : Expr) : CoreM Bool := do
  let env ← getEnv
  let slow (name : Name) := plainName name != name ||
    [``Nat.sqrt, ``List.range, ``List.range'].contains name || (env.getModuleIdxFor? name).isNone
  return !e.hasFVar && (e.find? fun part => part.isConst && slow part.constName!).isNone && !hasSteepPower e

private def unchanged (e : Expr) : MetaM Solved := return ⟨e, ← mkEqRefl e⟩

private def quick (solve : Solver) (e : Expr) : RuleM Solved := do
  solve (← mkEq e e).appFn!

/-- Translates the arguments on which no type depends. -/
private def inArguments (solve : Solver) (e : Expr) : RuleM Solved := do
  let (head, arguments) := (e.getAppFn, e.getAppArgs)
  let info ← getFunInfoNArgs head arguments.size
  let mut (before, after, proof?) := (head, head, none)
  for argument in arguments, parameter in info.paramInfo, i in [0:arguments.size] do
    let fixed := parameter.hasFwdDeps || info.resultDeps.contains i || parameter.isProp ||
      !parameter.isExplicit || argument.isFVar || (← isPlain argument) || (← isTypeFormer argument)
    let changed ← if fixed then pure none else some <$> quick solve argument
    match changed.filter (·.output != argument), proof? with
    | none, _ => (after, proof?) := (.app after argument, ← proof?.mapM (mkCongrFun · argument))
    | some new, none => (after, proof?) := (.app after new.output, some (← mkCongrArg before new.proof))
    | some new, some proof => (after, proof?) := (.app after new.output, some (← mkCongr proof new.proof))
    before := .app before argument
  let some proof := proof?.filter fun _ => before == e | unchanged e
  return ⟨after, proof⟩

private def underBinder (solve : Solver) (f domain : Expr) : RuleM Solved :=
  withLocalDeclD `x domain fun x => do
    let body ← quick solve (f.beta #[x])
    -- As in `Decides.sealed`.
    let body : Solved ← if !body.output.isAppOf ``Bool.rec then pure body else do
      let sealed ← mkEqSymm (← mkAppM ``id_eq #[body.output])
      pure ⟨← mkAppM ``id #[body.output], ← mkEqTrans body.proof sealed⟩
    let g ← mkLambdaFVars #[x] body.output
    let .forallE name _ range info ← whnf (← inferType f) | failure
    let levels := [← getLevel domain, ← getLevel (range.instantiate1 x)]
    return ⟨g, mkApp5 (mkConst ``funext levels) domain (.lam name domain range info) f g
      (← mkLambdaFVars #[x] body.proof)⟩

private def term (solve : Solver) (setting : Setting) (goal type e : Expr) : RuleM Solved := do
  if let (true, some n) := (type == natType, e.nat?) then return ← unchanged (mkRawNatLit n)
  if ← isPlain e then return ← unchanged e
  let unknown := setting.unknowns && e.hasFVar
  (do guard (unknown || hasSteepPower e); backward setting.rules.remainders solve goal) <|> do
  guard !(Closed.isHuge e)
  backward setting.rules.quick solve goal <|> (do quick solve (← unfoldPlain e)) <|> do
    guard !unknown
    if e.isLet then return ← quick solve (e.letBody!.instantiate1 e.letValue!)
    match ← whnfR type with
    | .forallE _ domain .. => if e.isFVar then unchanged e else underBinder solve e domain
    | _ =>
      let solved ← inArguments solve e
      guard !(Closed.hasHugePower solved.output)
      return solved

private def closedPrime (solve : Solver) (setting : Setting) (p : Expr) : RuleM Solved := do
  let (n, same) ← evaluateNat solve p.appArg!
  let some { prime, proof, detail } := primality n setting.explains
    | setting.tally.modify ({ · with tooLarge := "the search for a primality certificate" }); failure
  if let some detail := detail then
    setting.tally.modify fun tally => { tally with details := tally.details.insert p detail }
  let literal := Expr.app p.appFn! (mkRawNatLit n)
  return ⟨toExpr prime, cite `Decides.rewritten #[p, literal, toExpr prime, ← mkCongrArg p.appFn! same,
    cite (if prime then `Decides.known else `Decides.refuted) #[literal, proof]]⟩

private def byInstance (solve : Solver) (setting : Setting) (p : Expr) : RuleM Solved := do
  guard (!(setting.unknowns && p.hasFVar) && (!hasQuantifier p || p.isApp && !p.isAppOf ``Exists ||
    setting.repeats * caseCount p ≤ mostInstanceCases))
  let ⟨q, same⟩ ← inArguments solve p
  guard !(Closed.hasHugePower q)
  let decision ← OptionT.mk (synthInstance? (.app (mkConst ``Decidable) q))
  let test := mkApp2 (mkConst ``Decidable.decide) q decision
  return ⟨test, cite `Decides.rewritten #[p, q, test, same, cite `Decides.byInstance #[q, decision]]⟩

private def assumption (p : Expr) : RuleM Expr := .mk do
  return (← getLCtx).findDeclRev? fun decl =>
    if decl.type == p && decl.userName != `exception then some decl.toExpr else none

private def proposition (translate : Translator) (setting : Setting) (p : Expr) : RuleM Solved := do
  let (solve, goal) := (translate setting, decides p)
  if !setting.unknowns then if let some proof ← optional (assumption p) then
    return ⟨toExpr true, cite `Decides.known #[p, proof]⟩
  if p.isAppOfArity (preludeName `Nat.Prime) 1 && !p.hasFVar then return ← closedPrime solve setting p
  if p.isLet then return ← solve (decides (p.letBody!.instantiate1 p.letValue!))
  if let .forallE name type body info := p then
    let sort ← whnf (← inferType type)
    if sort.isProp && p.isArrow then return ← backward setting.rules.decides solve goal
    let p' := Expr.lam name type body info
    let loop := boundedLoop translate setting p' <|> finiteLoop translate setting p'
    if type == natType || type == intType then guard !setting.unknowns; return ← loop
    return ← (do guard (sort.isType0 && !setting.unknowns); loop) <|> byInstance solve setting p
  if [``And, ``Or, ``Not, ``Iff].any p.isAppOf then return ← backward setting.rules.decides solve goal
  let restated := do
    let ⟨q, same⟩ ← restate setting.rules.meanings (.app (mkConst ``Iff) p)
    let test ← solve (decides q)
    return ⟨test.output, cite `Decides.restated #[p, q, test.output, same, test.proof]⟩
  if p.isAppOf ``Exists then
    let seek := translate { setting with seeking := setting.repeats > 1 }
    return ← restated <|> do backward (← rulesIn `Decides [`exists]) seek goal
  backward setting.rules.decides solve goal <|> backward setting.rules.sizes solve goal <|> restated <|>
    byInstance solve setting p

private def span (solve : Solver) (setting : Setting) (goal : Expr) : RuleM Solved := do
  let solved ← backward setting.rules.spans solve goal
  let (low, high) := (solved.output.getArg! 2, solved.output.appArg!.getArg! 2)
  if let some turns ← reduceNat? (mkApp2 (mkConst ``Nat.sub) high low) then
    setting.tally.modify fun tally => { tally with cases := max tally.cases (setting.repeats * turns) }
  return solved

partial def translate : Translator := fun setting goal => do
  let solve := translate setting
  let e := goal.appArg!.cleanupAnnotations.headBeta
  let goal := Expr.app goal.appFn! e
  guard !((← setting.tally.get).failed.contains goal)
  let attempt : RuleM Solved :=
    match goal.getAppFn.constName.replacePrefix `ReiChecker.Certificate .anonymous with
    | ``Iff => restate setting.rules.meanings goal
    | ``Eq => term solve setting goal goal.appFn!.appArg! e
    | `Decides => proposition translate setting e
    | `DecidesEach => withLocalDeclD `x goal.appFn!.appArg! fun x => do
      abstractTest x #[] (e.beta #[x]) (← solve (decides (e.beta #[x])))
    | `Splits => (do guard (setting.unknowns || hasSteepPower e); backward setting.rules.intRemainders solve goal)
      <|> do guard !(Closed.isHuge e); backward setting.rules.splits solve goal
    | `Spans => span solve setting goal
    | judgment => solveRemainder solve setting judgment goal
  attempt <|> do
    setting.tally.modify fun tally => { tally with failed := tally.failed.insert goal }
    failure

/-- A proof of `p`, or of its negation, that is right if `test` evaluates to `holds`. -/
def byTest (p : Expr) (test : Solved) (holds : Bool) : Expr :=
  cite (if holds then `Decides.proof else `Decides.disproof) #[p, test.output, test.proof, evaluates]

end ReiChecker.Strategy.Numbers
