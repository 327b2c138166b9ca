import ReiChecker.Algebra.Surd
import ReiChecker.Strategy.Nonlinear.Problem

/-!
Terms at which to use a universal whose body has other variables or further quantifiers: where its
comparisons turn, beside and between those places, and simple functions of the other variables.
-/

namespace ReiChecker.Strategy.Nonlinear
open Lean Meta Algebra

open Builder (fraction sqrt)

/-- `none` if `x` is not of that type. -/
def surdTerm? (x : Surd) (type : Expr) : MetaM (Option Expr) := do
  let fits := type == realType || x.rational?.any fun q => (NumberType.of? type).any fun kind => kind != .real && kind.admits q
  let parts := x.parts.terms.map fun (r, c) => if r == 1 then fraction c else fraction c * sqrt (.natural r)
  if fits then some <$> Builder.sum parts type else return none

/-- The coefficients of `a - b` as a polynomial in the free variable `x`, the constant one first. -/
private def coefficients (field x a b : Expr) : SearchM (List Builder) := do
  let difference : TermsM Poly := return (← readTerm field a).poly - (← readTerm field b).poly
  let (p, { variables, .. }) ← difference.run { field, unfoldable := ← contextDefinitions }
  let #[v] := (Array.range variables.size).filter (variables[·]!.atom.containsFVar x.fvarId!) | return []
  unless variables[v]!.atom == x do return []
  let atom (v : Nat) : Builder := do return (← embedding (← read) variables[v]!.type).beta #[variables[v]!.atom]
  return (p.coefficients v).toList.map (Builder.ofPoly atom)

structure Guess where
  term : Expr
  /-- If the term is a constant. -/
  value : Option Rat := none

def Binder.guesses (binder : Binder) : SearchM (List Guess) := do
  let x := Expr.fvar ⟨`unknown⟩
  let body ← Core.betaReduce (binder.body.beta #[x])
  let field := if isField binder.type then binder.type
    else if mentionsReals body then realType else ratType
  let comparisons := (subterms #[body] (compared? · |>.isSome)).toList.filterMap compared?
  let polys ← (comparisons.filter (·.type == field)).mapM fun ⟨_, _, a, b⟩ => coefficients field x a b
  let turns := polys.flatMap fun p => Builder.roots p ++ if let [_, b, a] := p then [-b / (2 * a)] else []
  let others := (collectFVars {} binder.body).fvarIds.toList.map Expr.fvar
  let parameters : List Builder := (binder.scope.filter fun (w, type) => others.contains w && type == field).map (pure ·.1)
  let pairs (xs : List Builder) := xs.zipIdx.flatMap fun (a, i) => (xs.eraseIdx i).map (a, ·)
  let beside (a : Builder) := [a + 1, a - 1, a / 2]
  let simple (a : Builder) := [a, Builder.abs a + 1, -(Builder.abs a) - 1, Builder.abs a / 2, -a, 1 / a, 2 * a, a * a, sqrt a]
  let terms := turns ++ (pairs turns).map (fun (a, b) => (a + b) / 2) ++ (turns ++ parameters).flatMap beside ++
    parameters.map (fun a => min (1 / 100) (a / 1000)) ++ parameters.flatMap simple ++
    (pairs parameters).flatMap fun (a, b) => [min 1 (a / (1000 * (Builder.abs b + 1))), (a - b) / 2]
  let inType (a : Builder) : Builder := do
    if isField binder.type then return ← a
    let bound ← Builder.abs a + 1
    let above ← if field == ratType then pure (Function.ratCeil.of bound)
      else (·.proof) <$> specialize (preludeName `Int.ceil) [field, bound]
    return if binder.type.isConstOf ``Int then above else Function.toNat.of above
  let derived ← terms.filterMapM fun a => (observing? ((inType a).run field) : MetaM _)
  let constants ← [0, 1, -1, 2, 1/2, 1000, -1000, 1/1000].filterMapM fun (q : Rat) =>
    return (← surdTerm? (.ofRat q) binder.type).map (⟨·, q⟩)
  let derived := derived.eraseDups.map ({ term := · })
  return if others.isEmpty then constants ++ derived else derived ++ constants

end ReiChecker.Strategy.Nonlinear
