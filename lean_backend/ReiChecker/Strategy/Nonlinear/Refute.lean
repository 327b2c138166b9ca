import ReiChecker.Strategy.Nonlinear.Point
import ReiChecker.Strategy.Nonlinear.Radical
import ReiChecker.Strategy.Nonlinear.Squares

/-! Splits a formula into cases, and in each finds a contradiction, or else a solution. -/

namespace ReiChecker.Strategy.Nonlinear
open Lean Algebra

/-- An equation that is linear in a wanted variable, with the simplest coefficient that is on offer. -/
private def solvable? (branch : Branch) (wanted : Nat → Bool) : Option (Fact × Nat) :=
  let offers := branch.everything.equations.toList.flatMap fun equation =>
    (equation.poly.variables.filter fun v => wanted v && equation.poly.degreeIn v == 1).map (equation, ·)
  offers.minOn? fun (equation, v) =>
    let lead := equation.poly.coefficient v 1
    (if branch.excludesZero lead then 0 else 1000) + 10 * lead.degree + equation.poly.size

/-- A proper factor of an equation: a variable, or a root of an equation in one variable. -/
private def factor? (branch : Branch) : Option Poly :=
  branch.everything.equations.findSome? fun { poly, .. } =>
    (poly.variables.map Poly.var).find? (poly.divide? · |>.isSome) <|> do
      let [v] := poly.variables | none
      (linearFactors poly v).1.head?

private def findPoint (branch : Branch) : RefuteM Point := do
  let { variables, thorough, .. } ← read
  let (heartbeats, rounds) := if thorough then (200000, 2) else (1500000, 24)
  withAtMost heartbeats <| Point.search (rounds := rounds) {
    size := variables.size, integral := branch.integral
    conditions := branch.facts.map fun fact => (fact.sign, fact.poly)
    extend := fun point => branch.solved.foldrM Solution.extend point }

mutual

private partial def assuming (branch : Branch) (fact : Fact) : RefuteM Outcome :=
  proceed (branch.assume fact) (linearly settle)

/-- Eliminates `v` by `equation`, in cases on the sign of its coefficient as far as that matters. -/
private partial def solveFor (branch : Branch) (equation : Fact) (v : Nat) : RefuteM Outcome := do
  let lead := (equation.poly.coefficient v 1).primitive
  let solve (lead : Fact) := proceed (do (← branch.assume lead).solve ⟨v, equation, lead⟩) (linearly settle)
  let nearby := { branch with facts := branch.facts.filter (·.poly.variables.all lead.variables.contains) }
  let unlikely (fact : Fact) (otherwise : RefuteM Outcome) := do
    let refuted := proceed (branch.assume fact) (linearly fun _ => failure) <|>
      atMost 600000 (withReader ({ · with thorough := true }) (assuming nearby fact))
    let some outcome@(.refuted _) ← optional refuted | otherwise
    return outcome
  zeroOrNot lead (fun zero => unlikely zero (assuming branch zero)) fun nonzero => do
    if branch.everything.inequalities.all (·.poly.degreeIn v % 2 == 0) then return ← solve nonzero
    positiveOrNot lead (fun pos => unlikely pos (solve pos)) fun nonpos =>
      let neg := nonpos.sharpen nonzero
      unlikely neg (solve neg)

/-- Cases on the order of each pair. Then products of differences often do what squares cannot. -/
private partial def inOrder (branch : Branch) : List (Nat × Nat) → RefuteM Outcome
  | [] => withReader ({ · with ordered := true }) (settle branch)
  | (u, v) :: pairs =>
    let next (fact : Fact) := proceed (branch.assume fact) (linearly (inOrder · pairs))
    positiveOrNot (.var u - .var v) next next

/-- A branch with no disjunction left. The attempts rise in cost. -/
private partial def settle (branch : Branch) : RefuteM Outcome := do
  let { variables, thorough, ordered, .. } ← read
  if let some (equation, v) := solvable? branch (variables[·]!.atom.isAppOf ``Inv.inv) then
    return ← solveFor branch equation v
  if let some factor := factor? branch then
    return ← zeroOrNot factor (assuming branch) (assuming branch)
  let selection ← branch.everything.trimmed
  let degrees := (selection.polys.toList.map (max 2 ·.degree)).eraseDups.mergeSort
  let top := degrees.getLastD 2
  let attempt (method : Cone → WorkM Cancellation) (parts degree : Nat) : RefuteM Outcome := do
    let sum ← withShare parts do method (← Cone.ofSystem selection.system degree)
    conclude branch selection settle sum
  if let some outcome ← optional (degrees.firstM (attempt byProducts 6)) then return outcome
  if let some point ← optional (findPoint branch) then
    let fractional := (List.range point.size).find? fun v => branch.integral v && !point[v]!.isInteger
    let some v := fractional | return .satisfied point
    return ← belowOrAbove v point[v]!.approximate.floor (assuming branch)
  let conditions := branch.facts.map fun fact => (fact.sign, fact.poly)
  let tight ← if thorough then withAtMost 200000 (Point.tight variables.size conditions) else pure []
  let squares (parts degree : Nat) := do guard thorough; attempt (bySquares tight) parts degree
  let both (parts degree : Nat) := attempt byProducts (2 * parts) degree <|> squares parts degree
  let eliminating : RefuteM Outcome := do
    let some (equation, v) := solvable? branch fun _ => true | failure
    solveFor branch equation v
  let squaring : RefuteM Outcome := do
    let some radical := (radical? branch).filter fun _ => thorough | failure
    let (rooted, facts) := branch.facts.partition (·.poly.degreeIn radical.root > 0)
    let inequalities := rooted.toList.filter fun f => f.sign != .zero && f.poly != .var radical.root
    let outcome@(.refuted _) ← radical.square (linearly settle) inequalities { branch with facts }
      | failure
    return outcome
  let ordering : RefuteM Outcome := do
    let live := variablesIn selection.polys
    guard (thorough && !ordered && 2 ≤ live.length && live.length ≤ 4)
    inOrder branch (live.flatMap fun u => (live.filter (u < ·)).map (u, ·))
  let bySign : RefuteM Outcome := do
    let some fact := branch.facts.findRev? (·.sign == .nonzero) | failure
    positiveOrNot fact.poly (assuming branch) (assuming branch)
  degrees.firstM (squares 2) <|> share 2 squaring <|> share 2 eliminating <|> bySign <|>
    both 3 (top + 1) <|> both 3 (top + 2) <|> ordering <|> both 2 (top + 3) <|> both 1 (top + 4)

end

/-- How many disjunctions to test for a side that is plainly false. Such a one goes first. -/
private def lookahead : Nat := 12

private partial def explore (pending : List Choice) (formula : Formula) (branch : Branch) :
    RefuteM Outcome :=
  proceed (formula.facts.foldlM Branch.assume branch) (linearly (go (formula.choices ++ pending)))
where
  go (pending : List Choice) (branch : Branch) : RefuteM Outcome := do
    let closes (case : Case) : WorkM Bool :=
      return !(← (case.formula.facts.foldlM Branch.assume branch).run).toBool
    let forced ← (pending.take lookahead).toArray.findIdxM? fun c => closes c.left <||> closes c.right
    let some choice := pending[forced.getD 0]? | settle branch
    let rest := pending.eraseIdx (forced.getD 0)
    byCases choice (explore rest choice.left.formula branch) (explore rest choice.right.formula branch)

def Formula.decide (formula : Formula) (variables : Array Variable) (thorough : Bool) : WorkM Outcome :=
  explore [] formula { integral := (variables[·]!.split.isSome) } { variables, thorough }

end ReiChecker.Strategy.Nonlinear
