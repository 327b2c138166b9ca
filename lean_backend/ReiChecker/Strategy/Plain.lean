import ReiChecker.Strategy.Nonlinear.Simplex
import ReiChecker.Strategy.Nonlinear.Terms

/-!
The commonest claims with variables, at the least cost to the kernel: polynomial identities, and
comparisons that are a weighted sum of the hypotheses. All variables have one number type.
-/

namespace ReiChecker.Strategy.Plain
open Lean Meta Nonlinear
open Algebra (isField preludeName)

private structure Setting where
  type : Expr
  variables : Array Expr
  values : Expr
  /-- The first arguments of each lemma: the type, its order and its `Mirror`. -/
  leading : Array Expr

private abbrev PlainM := ReaderT Setting (OptionT MetaM)

private def mirrorName (name : Name) : Name := lemmaName (`Mirror ++ name)

/-- For each type: its mirror, and its `LE` and `LT` instances. -/
private def mirrors : List (Name × Name × Name × Name) := [
  (``Nat, `naturals, ``instLENat, ``instLTNat), (``Int, `integers, ``Int.instLEInt, ``Int.instLTInt),
  (``Rat, `rationals, ``Rat.instLE, ``Rat.instLT),
  (preludeName `Real, `reals, preludeName `Real.instLE, preludeName `Real.instLT)]

private def applied (lemma : Name) (arguments : Array Expr) : PlainM Expr :=
  return mkAppN (mkConst (mirrorName lemma)) ((← read).leading ++ arguments)

private structure Term where
  poly : Poly
  tree : Expr

private partial def readTerm (e : Expr) : PlainM Term := do
  let binary (name : Name) (a b : Expr) (combine : Poly → Poly → MetaM Poly) : PlainM Term := do
    let (x, y) := (← readTerm a, ← readTerm b)
    return ⟨← combine x.poly y.poly, node name #[x.tree, y.tree]⟩
  if let some n := e.nat? then return ⟨.term n, node `num #[intLiteral n]⟩
  match_expr e with
  | HAdd.hAdd _ _ _ _ a b => binary `add a b (pure <| · + ·)
  | HMul.hMul _ _ _ _ a b => binary `mul a b boundedProduct
  | HSub.hSub type _ _ _ a b => guard (!type.isConstOf ``Nat); binary `sub a b (pure <| · - ·)
  | Neg.neg _ _ a => let x ← readTerm a; return ⟨-x.poly, node `neg #[x.tree]⟩
  | HPow.hPow _ exponentType _ _ a n =>
    let some k := n.nat?.filter fun k => exponentType.isConstOf ``Nat && k ≤ Poly.mostDegree | failure
    let x ← readTerm a
    return ⟨← k.foldM (fun _ _ power => boundedProduct power x.poly) 1, node `pow #[x.tree, mkRawNatLit k]⟩
  | _ =>
    let some index := (← read).variables.idxOf? e | failure
    return ⟨.var index, node `var #[mkRawNatLit index]⟩

/-- `b - a`, and the arguments that a lemma about the two takes first. -/
private def difference (a b : Expr) : PlainM (Term × Array Expr) := do
  let (x, y) := (← readTerm a, ← readTerm b)
  return (⟨y.poly - x.poly, node `sub #[y.tree, x.tree]⟩, #[x.tree, y.tree, reflBoolTrue, reflBoolTrue])

private inductive Relation | le | lt | eq

private def comparison (p : Expr) : PlainM (Relation × Expr × Expr) := do
  guard (p.isApp && p.getArg! 0 == (← read).type)
  match_expr p with
  | LE.le _ _ a b => return (.le, a, b)
  | GE.ge _ _ a b => return (.le, b, a)
  | LT.lt _ _ a b => return (.lt, a, b)
  | GT.gt _ _ a b => return (.lt, b, a)
  | Eq _ a b => return (.eq, a, b)
  | _ => failure

private def factOf (relation : Relation) (a b proof : Expr) : PlainM Fact := do
  let ({ poly, tree }, sides) ← difference a b
  let by_ (lemma : Name) := applied lemma (sides.push proof)
  match relation with
  | .le => return ⟨.nonneg, poly, tree, ← by_ `of_le⟩
  | .eq => return ⟨.zero, poly, tree, ← by_ `of_eq⟩
  | .lt =>
    if isField (← read).type then return ⟨.pos, poly, tree, ← by_ `of_lt⟩
    return ⟨.nonneg, poly - 1, node `sub #[tree, node `num #[intLiteral 1]], ← by_ `of_step⟩

/-- What is not a comparison is left out, which can only lose a proof. -/
private partial def factsOf (p proof : Expr) : PlainM (Array Fact) := do
  if let some (q, r) := p.and? then
    return (← factsOf q (.proj ``And 0 proof)) ++ (← factsOf r (.proj ``And 1 proof))
  return (← optional do let (relation, a, b) ← comparison p; factOf relation a b proof).toArray

private def naturalsAreNonneg : PlainM (Array Fact) := do
  let { type, variables, values, .. } ← read
  unless type.isConstOf ``Nat do return #[]
  return variables.mapIdx fun index _ =>
    let i := mkRawNatLit index
    ⟨.nonneg, .var index, node `var #[i], mkApp2 (mkConst (mirrorName `of_nat)) values i⟩

/-- A proof of `False` from a weighted sum of the facts. -/
private def refute (facts : Array Fact) : PlainM Expr := do
  let negated := (facts.filter (·.sign == .zero)).map (Fact.any (-1) * ·)
  let facts := facts ++ negated ++ (← naturalsAreNonneg)
  let columns := facts.push (.positive 1)
  let allowance := ⟨(← IO.getNumHeartbeats) + 500000, (← readThe Core.Context).cancelTk?⟩
  let some weights ← (Simplex.cancel (columns.map (·.poly)) (columns.map (·.sign == .pos)) allowance).run
    | failure
  let common := weights.foldl (·.lcm ·.2.den) 1
  let first :: rest := weights.toList.filterMap fun (index, weight) =>
    facts[index]?.map (Fact.positive (weight * (common : Nat)).num.natAbs * ·) | failure
  let some proof := (rest.foldl (· + ·) first).absurdity? | failure
  return proof

private partial def prove (facts : Array Fact) (goal : Expr) : PlainM Expr := do
  let assuming (p : Expr) (rest : Array Fact → PlainM Expr) : PlainM Expr :=
    withLocalDeclD `h p fun h => do mkLambdaFVars #[h] (← rest (facts ++ (← factsOf p h)))
  let { type, leading, .. } ← read
  let atMost a b := mkApp4 (mkConst ``LE.le [0]) type leading[1]! a b
  let less a b := mkApp4 (mkConst ``LT.lt [0]) type leading[2]! a b
  if goal.isArrow then return ← assuming goal.bindingDomain! (prove · goal.bindingBody!)
  match_expr goal with
  | False => refute facts
  | Not p => assuming p refute
  | Ne _ a b => assuming (mkApp3 (mkConst ``Eq [1]) type a b) refute
  | And p q => return mkApp4 (mkConst ``And.intro) p q (← prove facts p) (← prove facts q)
  | Iff p q => return mkApp4 (mkConst ``Iff.intro) p q (← assuming p (prove · q)) (← assuming q (prove · p))
  | _ => match ← comparison goal with
    | (.le, a, b) => applied `le_of_not_lt #[a, b, ← assuming (less b a) refute]
    | (.lt, a, b) => applied `lt_of_not_le #[a, b, ← assuming (atMost b a) refute]
    | (.eq, a, b) =>
      let ({ poly, tree }, sides) ← difference a b
      if poly.isZero then applied `eq_of_vanishes (sides.push (vanishes tree))
      else applied `antisymm #[a, b, ← prove facts (atMost a b), ← prove facts (atMost b a)]

private def proveClaim (claim : Expr) : OptionT MetaM Expr := forallTelescope claim fun binders goal => do
  let type := claim.bindingDomain!
  let some (mirror, le, lt) := mirrors.lookup type.constName | failure
  let typed ← binders.mapM fun x => return (x, ← x.fvarId!.getType)
  let (numbers, hypotheses) := typed.partition (·.2 == type)
  let variables := numbers.map (·.1)
  guard (variables.size ≤ mostVariables)
  let values ← (RArray.ofFn (n := variables.size - 1 + 1) (variables[·]!) (Nat.succ_pos _)).toExpr type id
  let leading := #[type, mkConst le, mkConst lt, .app (mkConst (mirrorName mirror)) values]
  let proving : PlainM Expr := do prove (← hypotheses.flatMapM fun (h, p) => factsOf p h) goal
  let proof ← proving.run { type, variables, values, leading }
  mkLambdaFVars binders (proof.replaceFVar scene (mkAppN (mkConst (mirrorName `scene)) leading))

end Plain

def plainPolynomials : Strategy where
  name := "plain polynomials"
  steps := 4000
  run claim := do
    guard (claim.isForall && (← Lean.getEnv).contains (Nonlinear.lemmaName `Mirror))
    Algebra.attempt do submit .claim (← .mk (Plain.proveClaim claim).run)

end ReiChecker.Strategy
