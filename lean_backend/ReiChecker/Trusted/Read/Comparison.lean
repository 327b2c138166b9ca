import ReiChecker.Trusted.Read.Carrier
import ReiChecker.Trusted.Read.Elaborators

/-!
A short cut through Lean's elaborator, for a comparison of arithmetic on numerals and on variables that are all
natural or all integers. Lean gives the numerals that type too, but first searches many times for their instances
in vain. Anything else is left to Lean. `ReiCheckerTest/Comparison.lean` holds the two to the same terms.
-/

namespace ReiChecker.Read
open Lean Meta Elab Term

private inductive Side
  | variable (x : Expr)
  | numeral (value : Nat)
  | binary (operator : Operator) (left right : Side)

private def Side.variables : Side → List Expr
  | .variable x => [x]
  | .numeral _ => []
  | .binary _ left right => right.variables ++ left.variables

private def Side.toExpr (carrier : Carrier) : Side → Expr
  | .variable x => x
  | .numeral value => carrier.numeral value
  | .binary operator left right => carrier.apply operator (left.toExpr carrier) (right.toExpr carrier)

/-- The constant that a macro's identifier stands for, unless a variable hides it. -/
private def constantOf (stx : Syntax) : OptionT TermElabM Name := do
  let .ident _ _ written (.decl name [] :: others) := stx | failure
  guard (others.all (· matches .namespace _) && (← resolveLocalName written).isNone)
  return name

private partial def Side.of (stx : Syntax) : OptionT TermElabM Side := do
  if let some value := stx.isNatLit? then return .numeral value
  if stx.isIdent then
    let some (x, []) ← resolveLocalName stx.getId | failure
    return .variable x
  if stx.isOfKind ``Parser.Term.paren then return ← of stx[1]
  let some operator := (Operator.ofKind? stx.getKind).filter (· != .pow) | failure
  -- The right operand first: on a long sum it is the short one.
  let right ← of stx[2]
  return .binary operator (← of stx[0]) right

/--
`stx` is a `binrel%`, to which Lean's signs of comparison expand. If it `isAlone`, nothing around it can
give its numerals a type, so that they are natural unless a variable is not.
-/
def directComparison? (stx : Syntax) (isAlone := false) : TermElabM (Option Expr) := OptionT.run do
  -- No context can change the operators of ℕ and ℤ, but a hypothesis can.
  guard (← getLocalInstances).isEmpty
  let (relation, left, right) := (← constantOf stx[1], ← Side.of stx[2], ← Side.of stx[3])
  let types ← (left.variables ++ right.variables).mapM fun x => do instantiateMVars (← inferType x)
  let some carrier := [Carrier.nat, .int].find? fun carrier => types.all (· == carrier.type) | failure
  guard (isAlone || !types.isEmpty)
  let compare ← match relation with
    | ``Eq | ``Ne => pure (.app (mkConst relation [1]) carrier.type)
    | ``LE.le | ``GE.ge => pure (mkApp2 (mkConst relation [0]) carrier.type carrier.atMost)
    | ``LT.lt | ``GT.gt => pure (mkApp2 (mkConst relation [0]) carrier.type carrier.less)
    | _ => failure
  return mkApp2 compare (left.toExpr carrier) (right.toExpr carrier)

def comparisonKinds : List SyntaxNodeKind := [
  ``«term_=_», ``«term_≠_», ``«term_<_», ``«term_>_», ``«term_≤_», ``«term_≥_», ``«term_<=_», ``«term_>=_»]

/--
Lets the current environment take the short cut, unless it has a `library`, whose operators may be its own.
`whole` is a statement that has no binders before it.
-/
def addDirectComparisons (library : Array Name) (whole : Syntax := .missing) : CoreM Unit := do
  let value : TermElab := fun stx _ => do
    let isAlone := comparisonKinds.contains whole.getKind && whole[0].eqWithInfo stx[2] && whole[2].eqWithInfo stx[3]
    (← directComparison? stx isAlone).getDM throwUnsupportedSyntax
  if library.isEmpty then allowTerm ``Parser.Term.binrel value

end ReiChecker.Read
