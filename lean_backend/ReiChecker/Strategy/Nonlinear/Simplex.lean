import Std.Data.HashMap
import ReiChecker.Algebra.Poly
import ReiChecker.Strategy.Nonlinear.Work

/-! Exact linear programming: weights, none negative and not all 0, that make polynomials cancel. -/

namespace ReiChecker.Strategy.Nonlinear.Simplex
open Algebra

/-- Integer rows, each known only up to a positive factor. The last column is the right side. -/
private structure Tableau where
  rows : Array (Array Int)
  /-- The basic column of each row. The rows after these are objectives. -/
  basic : Array Nat

private def eliminate (row pivot : Array Int) (column : Nat) : Array Int :=
  let common : Int := Int.gcd row[column]! pivot[column]!
  let (keep, take) := (pivot[column]! / common, row[column]! / common)
  let row := row.zipWith (fun a b => if b == 0 then a * keep else a * keep - b * take) pivot
  let content := row.foldl (fun g a => if g == 1 || a == 0 then g else quickGcd g a.natAbs) 0
  if content ≤ 1 then row else row.map (· / Int.ofNat content)

/-- The entry at `index` and `column` must be positive. -/
private def pivot (rows : Array (Array Int)) (index column : Nat) : WorkM (Array (Array Int)) := do
  let pivot := rows[index]!
  tick (rows.countP (·[column]! != 0) * pivot.size / 2)
  return rows.mapIdx fun i row =>
    if i == index || row[column]! == 0 then row else eliminate row pivot column

private def equations (columns : Array Poly) : Array (Array Int) := Id.run do
  let mut rows : Std.HashMap Monomial (Array Int) := {}
  for column in columns, j in 0...columns.size do
    for (m, c) in column.terms do
      rows := rows.alter m fun row => (row.getD (.replicate (columns.size + 1) 0)).set! j c.num
  return rows.valuesArray

/--
Any basis is feasible, since every right side is 0. Whether the objective is bounded does not depend
on the right side, so we then put scattered positive numbers there, and no pivot is degenerate.
-/
private def start (rows objectives : Array (Array Int)) : WorkM Tableau := do
  let count := rows.size
  let mut rows := rows ++ objectives
  let mut basic := #[]
  for i in 0...count do
    let row := rows[i]!
    let some column := row.findIdx? (·.natAbs == 1) <|> row.findIdx? (· != 0) | continue
    rows ← pivot (if row[column]! < 0 then rows.set! i (row.map (-·)) else rows) i column
    basic := basic.push (i, column)
  let kept := basic.map fun (i, column) =>
    rows[i]!.pop.push (rows[i]![column]! * (1 + scatter i 97 : Nat))
  return ⟨kept ++ rows.extract count, basic.map (·.2)⟩

/-- A ray along which the first objective grows, or else the next one. -/
private partial def ray (tableau : Tableau) : WorkM (Array (Nat × Rat)) := do
  let { rows, basic } := tableau
  let some objective := rows[basic.size]? | failure
  let last := objective.size - 1
  let column : Nat := last.fold (fun j _ (best : Nat) => if objective[j]! < objective[best]! then j else best) 0
  if 0 ≤ objective[column]! then return ← ray ⟨rows.eraseIdx! basic.size, basic⟩
  let blocking := (Array.range basic.size).filter fun (i : Nat) => (0 : Int) < rows[i]![column]!
  let sooner (i k : Nat) : Bool :=
    rows[i]![last]! * rows[k]![column]! < rows[k]![last]! * rows[i]![column]!
  if blocking.isEmpty then
    let moved := (basic.zip rows).filter (·.2[column]! != 0)
    return (moved.map fun (j, row) => (j, Rat.divInt (-row[column]!) row[j]!)).push (column, 1)
  let index := blocking.foldl (fun best i => if sooner i best then i else best) blocking[0]!
  ray ⟨← pivot rows index column, basic.set! index column⟩

/-- The positive weights, by column. If it can be done, a `preferred` column has one. -/
def cancel (columns : Array Poly) (preferred : Array Bool) : WorkM (Array (Nat × Rat)) := do
  guard !columns.isEmpty
  let objective (wanted : Bool → Bool) := (preferred.map (if wanted · then -1 else 0)).push 0
  let tableau ← start (equations (columns.map (·.primitive))) #[objective id, objective fun _ => true]
  return (← ray tableau).map fun (j, weight) => (j, weight / columns[j]!.content)

end ReiChecker.Strategy.Nonlinear.Simplex
