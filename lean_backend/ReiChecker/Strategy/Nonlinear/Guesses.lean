import ReiChecker.Strategy.Nonlinear.Problem
import ReiChecker.Strategy.Nonlinear.Surd

/-!
Terms at which to use a universal whose body has other variables or further quantifiers: where its
comparisons turn, beside and between those places, and simple functions of the other variables.
-/

namespace ReiChecker.Strategy.Nonlinear
open Lean Meta Algebra

/-- Builds a term of the type in scope. Witnesses are in no local context, so no type is inferred. -/
private abbrev Builder := ReaderT Expr MetaM Expr

private def operator (name : Name) (types : Nat) (arguments : List Builder) : Builder := do
  return (← specialize name (.replicate types (← read) ++ (← arguments.mapM id))).proof

private def numeral (n : Nat) : Builder := do mkNumeral (← read) n

private instance (n : Nat) : OfNat Builder n := ⟨numeral n⟩
private instance : Add Builder := ⟨fun a b => operator ``HAdd.hAdd 3 [a, b]⟩
private instance : Sub Builder := ⟨fun a b => operator ``HSub.hSub 3 [a, b]⟩
private instance : Mul Builder := ⟨fun a b => operator ``HMul.hMul 3 [a, b]⟩
private instance : Div Builder := ⟨fun a b => operator ``HDiv.hDiv 3 [a, b]⟩
private instance : Neg Builder := ⟨fun a => operator ``Neg.neg 1 [a]⟩
private instance : Min Builder := ⟨fun a b => operator ``Min.min 1 [a, b]⟩

private def size (a : Builder) : Builder := operator (preludeName `Abs.abs) 1 [a]

private def root (a : Builder) : Builder := do
  unless (← read) == realType do throwError "only ℝ has roots"
  operator (preludeName `Real.sqrt) 0 [a]

private def fraction (q : Rat) : Builder :=
  let positive := if q.isInt then numeral q.num.natAbs else numeral q.num.natAbs / numeral q.den
  if q < 0 then -positive else positive

/-- `none` if `x` is not of that type. -/
def Surd.toTerm? (x : Surd) (type : Expr) : MetaM (Option Expr) := do
  let fits := type == realType || x.rational?.any fun q =>
    type == ratType || q.isInt && (type.isConstOf ``Int || type.isConstOf ``Nat && 0 ≤ q)
  let parts := x.parts.terms.map fun (r, c) => if r == 1 then fraction c else fraction c * root (numeral r)
  if fits then some <$> (parts.tail.foldl (· + ·) (parts.headD 0)).run type else return none

private def ofPoly (variables : Array Variable) (p : Poly) : Builder :=
  let atom (v : Nat) : Builder := do return (← embedding (← read) variables[v]!.type).beta #[variables[v]!.atom]
  let terms := p.terms.map fun (m, c) =>
    m.powers.foldl (fun product (v, k) => k.repeat (· * atom v) product) (fraction c)
  terms.tail.foldl (· + ·) (terms.headD 0)

/-- The coefficients of `a - b` as a polynomial in the free variable `x`, the constant one first. -/
private def coefficients (field x a b : Expr) : SearchM (List Builder) := do
  let difference : TermsM Poly := return (← readTerm field a).poly - (← readTerm field b).poly
  let (p, { variables, .. }) ← difference.run { field, unfoldable := ← contextDefinitions }
  let #[v] := (Array.range variables.size).filter (variables[·]!.atom.containsFVar x.fvarId!) | return []
  unless variables[v]!.atom == x do return []
  return (List.range (p.degreeIn v + 1)).map fun k => ofPoly variables (p.coefficient v k)

/-- Roots, and the vertex of a parabola. -/
private def turningPoints : List Builder → List Builder
  | [b, a] => [-b / a]
  | [c, b, a] =>
    let spread := root (b * b - 4 * a * c)
    [(spread - b) / (2 * a), (-spread - b) / (2 * a), -b / (2 * a)]
  | _ => []

structure Guess where
  term : Expr
  /-- If the term is a constant. -/
  value : Option Rat := none

def Binder.guesses (binder : Binder) : SearchM (List Guess) := do
  let x := Expr.fvar ⟨`unknown⟩
  let body ← Core.betaReduce (binder.body.beta #[x])
  let field := if isField binder.type then binder.type
    else if (body.find? (· == realType)).isSome then realType else ratType
  let comparisons := (subterms #[body] (compared? · |>.isSome)).toList.filterMap compared?
  let polys ← (comparisons.filter (·.1 == field)).mapM fun (_, a, b) => coefficients field x a b
  let turns := polys.flatMap turningPoints
  let others := (collectFVars {} binder.body).fvarIds.toList.map Expr.fvar
  let parameters : List Builder := (binder.scope.filter fun (w, type) => others.contains w && type == field).map (pure ·.1)
  let pairs (xs : List Builder) := xs.zipIdx.flatMap fun (a, i) => (xs.eraseIdx i).map (a, ·)
  let beside (a : Builder) := [a + 1, a - 1, a / 2]
  let simple (a : Builder) := [a, size a + 1, -size a - 1, size a / 2, -a, 1 / a, 2 * a, a * a, root a]
  let terms := turns ++ (pairs turns).map (fun (a, b) => (a + b) / 2) ++ (turns ++ parameters).flatMap beside ++
    parameters.map (fun a => min (1 / 100) (a / 1000)) ++ parameters.flatMap simple ++
    (pairs parameters).flatMap fun (a, b) => [min 1 (a / (1000 * (size b + 1))), (a - b) / 2]
  let inType (a : Builder) : Builder := do
    if isField binder.type then return ← a
    let bound ← size a + 1
    let above ← if field == ratType then pure (.app (mkConst ``Rat.ceil) bound)
      else (·.proof) <$> specialize (preludeName `Int.ceil) [field, bound]
    return if binder.type.isConstOf ``Int then above else .app (mkConst ``Int.toNat) above
  let derived ← terms.filterMapM fun a => (observing? ((inType a).run field) : MetaM _)
  let constants ← [0, 1, -1, 2, 1/2, 1000, -1000, 1/1000].filterMapM fun (q : Rat) =>
    return (← (Surd.ofRat q).toTerm? binder.type).map (⟨·, q⟩)
  let derived := derived.eraseDups.map ({ term := · })
  return if others.isEmpty then constants ++ derived else derived ++ constants

end ReiChecker.Strategy.Nonlinear
