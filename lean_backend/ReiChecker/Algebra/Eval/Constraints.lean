import ReiChecker.Algebra.Eval.Types
import ReiChecker.Algebra.Expansion

/-! A block's conditions as polynomial constraints, with whatever is not arithmetic as an atom. -/

namespace ReiChecker.Algebra.Eval
open Lean Meta

structure Constraint where
  demand : Demand
  polynomial : Poly
  deriving BEq

/-- Reads how to compute a closed term. The state is the atoms, the block's variables first. -/
abbrev ReadM := ReaderT (Expr → CompileM (Option Rat)) (StateRefT (Array Expr) CompileM)

private def atom (e : Expr) : ReadM Poly := do
  unless e.hasFVar do
    if let some c ← (← read) e then return .term c
  let e := uncast e
  let e := if [``Fin.val, ``BitVec.toNat].any (e.isAppOfArity · 2) && e.appArg!.isFVar then e.appArg! else e
  unless (← get).contains e do modify (·.push e)
  return .var ((← get).idxOf e)

/-- Words count as integers. Unless `exact`, nothing rounds. -/
private def view (exact : Bool) (e : Expr) : Operation :=
  if !e.hasFVar then .atom else
  match operationBy (fun type => if exact then (NumberType.of? type).getD .int else some .rat) (uncast e) with
  | .pow a n degree => .pow a n (degree.filter (· ≤ 12))
  | other => other

/-- The numerator of `a - b`. Unless `exact`, it only changes sign where that does. -/
private def difference (exact : Bool) (a b : Expr) : ReadM Poly := do
  let read (divides : Bool) : ReadM (Option Poly) := do
    let part := expand (leaf := atom) (mostWork := 200) fun e => match view exact e with
      | .div a b => if !divides || b.hasFVar && (exact || !isField ((uncast e).getArg! 0)) then .atom else .div a b
      | .inv _ => .atom
      | other => other
    return (((← part a).add? 200 (← part b).neg).filter (!exact || ·.denominator == 1)).map (·.numerator)
  (← read true).getDM (return (← read false).getD 0)

private def numbersCompared? (e : Expr) : Option Comparison := (compared? e).filter (isNumberType ·.type)

private def congruence (modulus a b : Expr) : ReadM (Array Constraint) := do
  let some modulus := (← difference true modulus (mkNatLit 0)).constant?.filter (· != 0) | return #[]
  return #[⟨.multipleOf modulus.num.natAbs, ← difference true a b⟩]

/-- Where the comparisons inside a formula change. -/
private partial def boundaries (e : Expr) : ReadM (Array Constraint) := do
  if let some { left, right, .. } := numbersCompared? e then return #[⟨.boundary, ← difference false left right⟩]
  let parts := if e.isArrow then #[e.bindingDomain!, e.bindingBody!]
    else if [``And, ``Or, ``Not, ``Iff].any e.isAppOf then e.getAppArgs else #[]
  parts.flatMapM boundaries

private def demands (assertion : Assertion) : ReadM (Array Constraint) := do
  let e := assertion.proposition
  if let some ⟨relation, _, a, b⟩ := numbersCompared? e then
    match relation, assertion.holds with
    | .eq, true =>
      let congruences ← (#[(a, b), (b, a)]).flatMapM fun (a, b) => do
        let .remainder dividend modulus := operation a | return #[]
        congruence modulus dividend b
      return congruences.push ⟨.zero, ← difference true a b⟩
    | .ne, true => return #[⟨.boundary, ← difference true a b⟩]
    | .le, true => return #[⟨.nonpositive, ← difference true a b⟩]
    | .lt, true => return #[⟨.negative, ← difference true a b⟩]
    | .le, false => return #[⟨.negative, ← difference true b a⟩]
    | .lt, false => return #[⟨.nonpositive, ← difference true b a⟩]
    | _, _ => return #[]
  unless assertion.holds do return #[]
  match plainName e.getAppFn.constName, e.getAppArgs with
  | ``Dvd.dvd, #[type, _, modulus, a] => if isIntegral type then congruence modulus a (mkNatLit 0) else return #[]
  | `Nat.ModEq, #[modulus, a, b] | `Int.ModEq, #[modulus, a, b] => congruence modulus a b
  | _, _ => return #[]

/-- Arithmetic that wraps around is that of the integers, up to a multiple of the type's size. -/
private def wrapping (assertion : Assertion) : ReadM (Array Constraint) := do
  let some (type, a, b) := if assertion.holds then assertion.proposition.eq? else none | return #[]
  unless (sizeTerm? type).any (!·.hasFVar) || isFixedWidth type.constName do return #[]
  let .fin size ← domainOf type | return #[]
  return #[⟨.multipleOf (max size 1), ← difference true a b⟩]

/-- Consequences of a condition. -/
def constraintsOf (assertion : Assertion) : ReadM (Array Constraint) := do
  let demands := (← demands assertion) ++ (← wrapping assertion)
  let changes := (← boundaries assertion.proposition).filter fun c =>
    !demands.any fun d => d.polynomial == c.polynomial || d.polynomial == -c.polynomial
  return (demands ++ changes).filter (·.polynomial.constant?.isNone)

end ReiChecker.Algebra.Eval
