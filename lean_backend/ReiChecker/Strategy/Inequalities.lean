import ReiChecker.Strategy.Nonlinear.Close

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

def Surd.toTerm (x : Surd) (type : Expr) : AttemptM Expr := do
  guard (type == realType || x.rational?.any fun q =>
    type == ratType || q.isInt && (type.isConstOf ``Int || type.isConstOf ``Nat && 0 ≤ q))
  let part (r : Nat) (c : Rat) : MetaM Expr := do
    let mut term ← mkNumeral type c.num.natAbs
    if r != 1 then term ← mkMul term (.app (mkConst (preludeName `Real.sqrt)) (← mkNumeral type r))
    if c.den != 1 then term ← mkAppM ``HDiv.hDiv #[term, ← mkNumeral type c.den]
    if c < 0 then mkAppM ``Neg.neg #[term] else pure term
  let (r, c) :: rest := x.parts.terms | mkNumeral type 0
  rest.foldlM (fun sum (r, c) => do mkAdd sum (← part r c)) (← part r c)

/-- Reaches `aim` by using universals at the values that a solution of `solved` gives its witnesses. -/
private def atSolution (claim : Expr) (aim : Judge.Aim) (solved : Problem) (point : Point) :
    AttemptM Found := do
  guard !solved.witnesses.isEmpty
  let values := solved.witnesses.zipIdx.toList.map fun (binder, i) =>
    (binder, (solved.variables.findIdx? fun (v : Variable) => v.atom == witness i).elim 0 (point[·]!))
  let problem ← readContrary claim aim (← values.mapM fun (binder, x) => x.toTerm binder.type)
  let .refuted proof ← problem.decide 3000 (thorough := true) | failure
  let shown := values.map fun (binder, x) => s!"{binder.name.eraseMacroScopes} = {x.toString}"
  return { ← submitRefutation claim aim problem proof with detail := ", ".intercalate shown }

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
  steps := 60000
  run claim := do
    requireLemmas
    guard ((claim.find? isNonlinear).isSome || !(← contextDefinitions).isEmpty)
    let against ← refutation
    let sides ← [(Judge.Aim.claim, against), (against, .claim)].mapM fun (aim, opposite) =>
      return (aim, opposite, ← readContrary claim aim)
    let mut undecided := sides
    for (steps, thorough) in [(3000, false), (25000, true)] do
      let pending := undecided
      undecided := []
      for side@(aim, opposite, problem) in pending do
        match ← optional (problem.decide steps thorough) with
        | some (.refuted proof) => return ← submitRefutation claim aim problem proof
        | some (.satisfied point) =>
          if let some found ← optional (attempt (atSolution claim opposite problem point)) then return found
        | none => undecided := undecided ++ [side]
    failure

end ReiChecker.Strategy
