import ReiChecker.Strategy.Nonlinear.Close
import ReiChecker.Strategy.Nonlinear.Guesses

/-!
Claims of polynomial arithmetic. The claim and its negation are each read as a problem. Refuting one
proves the other. A solution of one gives the terms at which to use the universals of the other.
-/

namespace ReiChecker.Strategy.Nonlinear
open Lean Meta Algebra

/-- What to assume in order to reach `aim` by contradiction. -/
private def contrary (claim : Expr) : Judge.Aim → Expr
  | .claim => mkNot claim
  | .negation _ => claim

private def assumption : Expr := .fvar ⟨`assumption⟩

private def readContrary (claim : Expr) (aim : Judge.Aim) (instances : List Expr := []) : SearchM Problem :=
  Problem.read #[⟨contrary claim aim, assumption⟩] instances

private def submitRefutation (claim : Expr) (aim : Judge.Aim) (problem : Problem) (proof : Expr) :
    AttemptM Found := do
  let body := (← problem.close proof).abstract #[assumption]
  let function := Expr.lam `contrary (contrary claim aim) body .default
  submit aim <| match aim with
    | .claim => mkApp2 (mkConst ``Classical.byContradiction) claim function
    | .negation _ => function

private def Binder.show (binder : Binder) (x : Surd) : String :=
  s!"{binder.name.eraseMacroScopes} = {x.toString}"

/-- Reaches `aim` by using universals at the values that a solution of `solved` gives its witnesses. -/
private def atSolution (claim : Expr) (aim : Judge.Aim) (solved : Problem) (point : Point) :
    AttemptM Found := do
  guard !solved.witnesses.isEmpty
  let values := solved.witnesses.zipIdx.toList.map fun (binder, i) =>
    (binder, (solved.variables.findIdx? fun (v : Variable) => v.atom == witness i).elim 0 (point[·]!))
  let problem ← readContrary claim aim (← values.mapM fun (binder, x) => .mk (surdTerm? x binder.type : MetaM _))
  let .refuted proof ← problem.decide 3000 (thorough := true) | failure
  let shown := values.map fun (binder, x) => binder.show x
  return { ← submitRefutation claim aim problem proof with detail := ", ".intercalate shown }

/-- Tries guesses for the universals in turn. `shown` has the outermost ones, while they are constants. -/
private partial def byGuessing (claim : Expr) (aim : Judge.Aim) (instances : List Expr := [])
    (shown : List String := []) : AttemptM Found := attempt do
  Core.checkMaxHeartbeats "guessing"
  let problem ← readContrary claim aim instances
  let some binder := problem.unused[0]? | do
    guard !instances.isEmpty
    let .refuted proof ← problem.decide 400 (thorough := true) | failure
    let detail := if shown.isEmpty then none else some (", ".intercalate shown)
    return { ← submitRefutation claim aim problem proof with detail }
  guard (instances.length + problem.unused.size ≤ 3)
  (← binder.guesses).firstM fun { term, value } =>
    let constant := value.filter fun _ => binder.scope.isEmpty && shown.length == instances.length
    byGuessing claim aim (instances ++ [term]) (shown ++ (constant.map (binder.show <| .ofRat ·)).toList)

/-- Integers that differ do so by 1 or more, which no split on a single variable shows. -/
private def inEachOrder (claim : Expr) (aim : Judge.Aim) : AttemptM Found := do
  let problem ← Problem.read #[⟨contrary claim aim, assumption⟩] (ordered := true)
  guard (1 < problem.variables.size && problem.variables.size ≤ 3)
  let .refuted proof ← problem.decide 1000 (thorough := true) | failure
  submitRefutation claim aim problem proof

private def isNonlinear (e : Expr) : Bool := Id.run do
  match_expr (meta := false) e with
  | HMul.hMul _ _ _ _ a b => return a.hasLooseBVars && b.hasLooseBVars
  | HPow.hPow _ _ _ _ a _ => return a.hasLooseBVars
  | HDiv.hDiv _ _ _ _ _ b => return b.hasLooseBVars
  | _ => return isField e

end Nonlinear
open Nonlinear Algebra

def inequalities : Strategy where
  name := "nonlinear"
  steps := 50000
  run claim := do
    guard (← hasLemmas)
    guard ((claim.find? isNonlinear).isSome || !(← contextDefinitions).isEmpty)
    let discrete := (claim.find? isField).isNone
    let against ← refutation
    let sides ← [(Judge.Aim.claim, against), (against, .claim)].mapM fun (aim, opposite) =>
      return (aim, opposite, ← readContrary claim aim)
    let mut undecided := sides
    for (steps, thorough) in [(if discrete then 1500 else 2500, false), (if discrete then 4000 else 12000, true)] do
      let pending := undecided
      undecided := []
      for side@(aim, opposite, problem) in pending do
        match ← optional (problem.decide steps thorough) with
        | some (.refuted proof) => return ← submitRefutation claim aim problem proof
        | some (.satisfied point) =>
          if let some found ← optional (attempt (atSolution claim opposite problem point)) then return found
        | none => undecided := undecided ++ [side]
    if discrete then return ← undecided.firstM (inEachOrder claim ·.1)
    guard (sides.any fun (_, _, problem) => !problem.unused.isEmpty && !problem.witnesses.isEmpty)
    let parametric := sides.mergeSort fun a _ => !a.2.2.witnesses.isEmpty
    parametric.firstM fun (aim, _) => within "guessing" 3000 (byGuessing claim aim)

end ReiChecker.Strategy
