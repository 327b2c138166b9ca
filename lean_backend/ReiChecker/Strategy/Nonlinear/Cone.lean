import ReiChecker.Strategy.Nonlinear.Echelon
import ReiChecker.Strategy.Nonlinear.Simplex

/-!
Sums that show a system of constraints to be tight or contradictory: each summand is a square times
a product of the inequalities, and together they are 0 wherever the equations hold.
-/

namespace ReiChecker.Strategy.Nonlinear
open Algebra

structure System where
  /-- Each is 0. -/
  equations : Array Poly
  /-- Each is at least 0. -/
  inequalities : Array Poly
  /-- Which of the inequalities are above 0. -/
  strict : Array Bool

/-- `weight * base ^ 2`, times the inequalities at `factors`. -/
structure Summand where
  weight : Rat
  base : Poly
  factors : List Nat
  deriving Inhabited

structure Product where
  factors : List Nat := []
  poly : Poly := 1
  degree : Nat := 0
  deriving BEq, Inhabited

/-- A system, and the part of its consequences that has at most a given degree. -/
structure Cone extends System where
  degree : Nat
  variables : List Nat
  /-- Then a sum can be sought among polynomials of that very degree. -/
  homogeneous : Bool
  /-- Multiples of the equations. A label is `monomial * equations.size + index`. -/
  ideal : Echelon

structure Cancellation where
  summands : Array Summand
  /-- The summands add up to the equations times these. -/
  multipliers : Array Poly

namespace Cone

def monomials (cone : Cone) (degree : Nat) : List Monomial :=
  if cone.homogeneous then Monomial.ofDegree cone.variables degree
  else (List.range (degree + 1)).flatMap (Monomial.ofDegree cone.variables)

/-- The monomials whose squares fit beside a product. -/
def bases (cone : Cone) (product : Product) : List Monomial :=
  let room := cone.degree - product.degree
  if cone.homogeneous && room % 2 == 1 then [] else cone.monomials (room / 2)

def multiples (cone : Cone) (degree : Nat) : WorkM Echelon := do
  let mut span : Echelon := {}
  for equation in cone.equations, i in 0...cone.equations.size do
    if equation.degree ≤ degree then
      for m in cone.monomials (degree - equation.degree) do
        tick
        span := span.insert (m * cone.equations.size + i) (equation.scale 1 m)
  return span

private def mostMonomials : Nat := 4000

def ofSystem (system : System) (degree : Nat) : WorkM Cone := do
  let used := (system.equations ++ system.inequalities).filter (·.degree ≤ degree)
  let variables := variablesIn used
  guard (degree ≤ Poly.mostDegree && Monomial.count variables.length degree ≤ mostMonomials)
  let cone : Cone :=
    { system with degree, variables, homogeneous := used.all (·.isHomogeneous), ideal := {} }
  return { cone with ideal := ← cone.multiples degree }

/-- Products of ever more inequalities, while there are at most `most` of them. -/
def products (cone : Cone) (repeats : Bool) (most : Nat) : WorkM (Array Product) := do
  let degrees := cone.inequalities.map (·.degree)
  let mut all : Array Product := #[{}]
  let mut layer := all
  for count in 0...cone.degree do
    let next := layer.flatMap fun product =>
      let first := product.factors.head?.elim 0 (· + if repeats then 0 else 1)
      (first...degrees.size).toArray.filterMap fun i =>
        if product.degree + degrees[i]! ≤ cone.degree then some (product, i) else none
    if 0 < count && most < all.size + next.size then break
    layer ← next.mapM fun (product, i) => do
      tick
      return ⟨i :: product.factors, product.poly * cone.inequalities[i]!, product.degree + degrees[i]!⟩
    all := all ++ layer
  return all

def cancellation (cone : Cone) (summands : Array Summand) : Cancellation :=
  let total : Poly := summands.foldl (init := 0) fun sum { weight, base, factors } =>
    sum + (factors.foldl (· * cone.inequalities[·]!) (base * base)).scale weight
  let count := cone.equations.size
  let weights := if count == 0 then [] else (cone.ideal.express total).terms
  let multiplier (i : Nat) : Poly :=
    ⟨weights.filterMap fun (label, c) => if label % count == i then some (label / count, c) else none⟩
  ⟨summands, (Array.range count).map multiplier⟩

end Cone

/-- An entry of a symmetric matrix of weights that is to be semidefinite, and what it multiplies. -/
structure Cell where
  row : Nat
  column : Nat
  poly : Poly
  deriving Inhabited

/-- Drops the rows that must be 0 because nothing could cancel a term of their diagonal cell. -/
partial def prune (cells : Array Cell) : WorkM (Array Cell) := do
  tick
  let signs : Std.HashMap Monomial Nat := cells.foldl (init := {}) fun signs cell =>
    cell.poly.terms.foldl (init := signs) fun signs (m, c) =>
      let bits := if cell.row != cell.column then 3 else if c.num > 0 then 1 else 2
      signs.alter m fun old => some (old.getD 0 ||| bits)
  let dead : Std.HashMap Nat Unit := cells.foldl (init := {}) fun dead { row, column, poly } =>
    if row == column && (poly.isZero || poly.terms.any (signs[·.1]! != 3)) then dead.insert row () else dead
  if dead.isEmpty then return cells
  prune (cells.filter fun cell => !dead.contains cell.row && !dead.contains cell.column)

private def byLinearProgram (cone : Cone) (columns : Array (Product × Monomial)) : WorkM Cancellation := do
  let cells : Array Cell ← columns.mapIdxM fun i (product, base) => do
    tick
    return ⟨i, i, cone.ideal.remainder (product.poly.scale 1 (2 * base))⟩
  let strict (cell : Cell) : Bool :=
    let (product, base) := columns[cell.row]!
    base == 0 && product.factors.all (cone.strict[·]!)
  -- Pruning drops what the equations make 0, but if that is positive it is all that we need.
  let alone := cells.find? fun cell => cell.poly.isZero && strict cell
  let cells ← alone.elim (prune cells) (pure #[·])
  let weights ← Simplex.cancel (cells.map (·.poly)) (cells.map strict)
  return cone.cancellation <| weights.map fun (j, weight) =>
    let (product, base) := columns[cells[j]!.row]!
    ⟨weight, .term 1 base, product.factors⟩

/-- Takes each monomial for a variable, which is not negative if it is a square. -/
def byLinearCombination (system : System) : WorkM Cancellation := do
  let ideal := system.equations.zipIdx.foldl (fun span (equation, i) => span.insert i equation) {}
  let monomials := (system.equations ++ system.inequalities).toList.flatMap (·.terms.map (·.1))
  let squares := (0 :: monomials.filter (·.parity == 0)).eraseDups.toArray.map fun m => (({} : Product), m / 2)
  byLinearProgram { system with degree := 0, variables := [], homogeneous := false, ideal }
    (squares ++ system.inequalities.mapIdx fun i poly => (({ factors := [i], poly } : Product), 0))

/-- Uses products of the inequalities, and squares of monomials only. -/
def byProducts (cone : Cone) : WorkM Cancellation := do
  let products ← cone.products (repeats := true) (most := 500)
  byLinearProgram cone <| products.flatMap fun product => (cone.bases product).toArray.map (product, ·)

end ReiChecker.Strategy.Nonlinear
