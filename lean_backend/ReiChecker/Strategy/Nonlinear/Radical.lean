import ReiChecker.Strategy.Nonlinear.Splits

/-! Removes a square root by squaring the inequalities that it occurs in. -/

namespace ReiChecker.Strategy.Nonlinear
open Algebra

/-- An equation `c * root ^ 2 + rest = 0`, and that `root` is not negative. -/
structure Radical where
  root : Nat
  equation : Fact
  nonneg : Fact

/-- A square root that occurs elsewhere only in inequalities, and there linearly. -/
def radical? (branch : Branch) : Option Radical :=
  branch.everything.inequalities.reverse.findSome? fun nonneg => do
    let [root] := nonneg.poly.variables | none
    let (#[equation], others) := (branch.facts.filter (·.poly.degreeIn root > 0)).partition (·.sign == .zero)
      | none
    guard (nonneg.poly == .var root && others.all fun f => f.sign.isInequality && f.poly.degreeIn root == 1)
    guard (equation.poly.degreeIn root == 2 && (equation.poly.coefficient root 1).isZero)
    discard (equation.poly.coefficient root 2).constant?
    return ⟨root, equation, nonneg⟩

/-- Replaces the square of the root in `fact`. -/
private def Radical.reduce (radical : Radical) (fact : Fact) : Fact :=
  let c := (radical.equation.poly.coefficient radical.root 2).constant?.getD 1
  let multiplier := (fact.poly.coefficient radical.root 2).scale (if c < 0 then 1 else -1)
  (Fact.positive c.num.natAbs * fact + .any multiplier * radical.equation).restate

/-- Squares each `a + b * root ≥ 0`, in cases on the signs of `a` and `b`. -/
def Radical.square (radical : Radical) (next : Branch → RefuteM Outcome) :
    List Fact → Branch → RefuteM Outcome
  | [], branch => proceed (branch.assume (radical.reduce radical.nonneg.square)) next
  | fact :: rest, branch =>
    let onward (facts : List Fact) := proceed (facts.foldlM Branch.assume branch) (radical.square next rest)
    positiveOrNot (fact.poly.coefficient radical.root 1)
      (fun b => positiveOrNot (-fact.poly.coefficient radical.root 0)
        (fun minusA => onward [b, minusA, radical.reduce (fact * (b * radical.nonneg + minusA))])
        fun a => onward [b, a])
      fun minusB =>
        let a := fact + minusB * radical.nonneg
        onward [minusB, a.restate, radical.reduce (fact * (a + minusB * radical.nonneg))]

end ReiChecker.Strategy.Nonlinear
