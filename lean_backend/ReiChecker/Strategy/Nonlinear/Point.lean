import ReiChecker.Algebra.Surd
import ReiChecker.Strategy.Nonlinear.Descent

/-!
Looks for an exact solution of sign conditions. Variables get simple values, or values rounded from
a descent, one at a time. An equation with one variable left is solved, and so is the last variable.
-/

namespace ReiChecker.Strategy.Nonlinear
open Algebra

/-- A value for each variable. -/
abbrev Point := Array Surd

namespace Point

private structure Condition where
  sign : Sign
  poly : Poly
  /-- Its variables that have no value yet. -/
  unset : List Nat

private def simpleValues : List Rat :=
  [0, 1, 2, -1, 1/2, 3, -2, -1/2, 1/4, 4, 10, 1/10, -3, 3/5, 5, -10, 100, 1/100, -100, 1000000]

/-- A value from each stretch of the line on which no sign changes, and from its ends. -/
private def samples (conditions : Array (Sign × Univariate)) : List Surd :=
  let points := withinReach (samplePoints · (conditions.flatMap (·.2.intervals)))
  let ends := conditions.toList.flatMap fun (sign, p) => if sign == .nonneg then p.roots else []
  let (rational, irrational) := ends.partition (·.rational?.isSome)
  (points.toList.mergeSort (·.den ≤ ·.den)).map .ofRat ++ rational ++ irrational

/-- How to give a value to a variable that is neither determined nor the last. -/
private inductive Guide
  /-- One of the first `variety` simple values. -/
  | simple (seed variety : Nat)
  | near (x : FloatArray) (tolerance : Float)

private def Guide.suggest (guide : Guide) (v : Nat) (last : Bool) : List Surd :=
  match guide with
  | .simple seed variety =>
    let first := if last then 0 else scatter (seed * 64 + v) variety
    ((simpleValues.rotateLeft first).take 6).map .ofRat
  | .near x tolerance => [.ofRat (simplestNear (x.get! v) (tolerance * min 1 (x.get! v).abs + tolerance ^ 2))]

private partial def complete (integral : Nat → Bool) (guide : Guide) (conditions : Array Condition)
    (unset : List Nat) (point : Point) : WorkM Point := do
  tick
  let next :: _ := unset | return point
  let determined := conditions.find? fun c => c.sign == .zero && c.unset.length == 1
  let v := determined.elim next (·.unset.head!)
  let (due, later) := conditions.partition (·.unset == [v])
  let due := due.map fun c => (c.sign, c.poly.along v (point[·]!))
  let fits (x : Surd) := due.all fun (sign, p) => sign.admits (p.eval x).approximate
  let values := match due.find? fun (sign, p) => sign == .zero && !p.isEmpty with
    | some (_, equation) => (equation.roots.mergeSort (·.approximate ≥ ·.approximate)).filter fits
    | none =>
      let suggested := guide.suggest v (unset.length == 1)
      let whole (x : Surd) := (!integral v || x.isInteger) && fits x
      Option.toList <| suggested.find? whole <|>
        let others := samples due
        others.find? whole <|> (suggested ++ others).find? fits
  let later := later.map fun c => { c with unset := c.unset.erase v }
  values.firstM fun x => complete integral guide later (unset.erase v) (point.set! v x)

private def start (size seed : Nat) : FloatArray :=
  let spread : Float := #[2, 1, 5, 0.3, 2, 100][seed % 6]!
  tabulate size fun v =>
    let x := (scatter (seed * 64 + v) 1000 + 1).toFloat / 1000 * spread
    if seed % 2 == 1 && scatter (seed * 64 + v + 32) 2 == 0 then -x else x

/-- A number of the form `√q` or `(a + b √d) / c`, with small parts, that `x` seems to be. -/
private def recognise? (x : Float) : Option Surd :=
  let simple (y : Float) (most : Nat) := Option.guard (·.den ≤ most) (simplestNear y 2e-5)
  let root := (simple (x * x) 30 >>= Surd.sqrt?).map fun root => if x < 0 then -root else root
  (simple x 30).map .ofRat <|> root <|> (List.range' 1 6).findSome? fun c =>
    [2, 3, 5, 6, 7, 13].findSome? fun (d : Nat) => [1, -1, 2, -2, 3, -3, 4, -4].findSome? fun (b : Int) =>
      let part := mkRat b c
      (simple (x - toFloat part * d.toUInt64.toFloat.sqrt) c).map (.ofRat · + ⟨.term part d⟩)

/-- Irrational points at which the conditions would hold if no inequality were strict. -/
def tight (size : Nat) (conditions : Array (Sign × Poly)) : WorkM (List Point) := do
  let landscape := Descent.Landscape.of conditions
  let variables := variablesIn (conditions.map (·.2))
  let found ← (List.range 4).filterMapM fun round => optional do
    let x ← landscape.descend 0 (start size round)
    let unit := if conditions.all (·.2.isHomogeneous) then variables.foldl (fun m v => max m (x.get! v).abs) 0 else 1
    let value? (v : Nat) := if variables.contains v then recognise? (x.get! v / unit) else some 0
    let some point := (Array.range size).mapM value? | failure
    guard (point.any (·.rational?.isNone))
    guard <| conditions.all fun (sign, p) =>
      sign == .nonzero || (sign.mul .nonneg).admits (p.eval (point[·]!)).approximate
    return point
  return found.eraseDups

structure Query where
  size : Nat
  conditions : Array (Sign × Poly)
  integral : Nat → Bool
  /-- Gives values to the variables that the conditions no longer mention. -/
  extend : Point → Option Point

/-- Fractions for integers count most, then irrational values. -/
private def Query.flaws (query : Query) (point : Point) : Nat :=
  point.zipIdx.foldl (init := 0) fun flaws (x, v) =>
    flaws + if query.integral v && !x.isInteger then 100 else if x.rational?.isNone then 1 else 0

/-- The least flawed solution that turns up in `rounds` rounds. -/
def search (query : Query) (rounds : Nat) : WorkM Point := do
  let conditions : Array Condition := query.conditions.map fun (sign, p) => ⟨sign, p, p.variables⟩
  let variables := variablesIn (query.conditions.map (·.2))
  let landscape := Descent.Landscape.of query.conditions
  let mut best : Option Point := none
  for round in 0...(if variables.length ≤ 1 then 1 else rounds) do
    let simple := (List.range (if variables.length ≤ 1 then 1 else 6)).map fun k =>
      Guide.simple (6 * round + k) (min (1 + k + 3 * round) simpleValues.length)
    let margin : Float := #[1e-2, 1e-4, 1e-7, 1e-10][round % 4]!
    let descended ← optional do
      guard (variables.length > 1)
      landscape.descend margin (start query.size round)
    let near := descended.toList.flatMap fun x => [0.5, 0.1, 1e-2, 1e-3, 1e-5, 1e-8].map (Guide.near x)
    for (guide, k) in (simple ++ near).zipIdx do
      let order := variables.rotateLeft (if round == 0 && k < 3 then 0 else round + k)
      let found ← optional (complete query.integral guide conditions order (.replicate query.size 0))
      let some point := found.bind query.extend | continue
      if query.flaws point == 0 then return point
      if best.all (query.flaws point < query.flaws ·) then best := point
    if (← remaining) == 0 || best.any (query.flaws · ≥ 100) then break
  best.elim failure pure

end Point
end ReiChecker.Strategy.Nonlinear
