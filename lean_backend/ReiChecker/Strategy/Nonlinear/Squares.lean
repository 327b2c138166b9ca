import ReiChecker.Algebra.Surd
import ReiChecker.Strategy.Nonlinear.Cone
import ReiChecker.Strategy.Nonlinear.Semidefinite

/-!
Sums of squares. Each product of inequalities gets a Gram matrix over a basis of polynomials. The
matrices are found in floats, rounded, and corrected so that the sum cancels exactly.

Where an inequality is tight, every Gram matrix is singular and rounding would make it indefinite.
Then we guess the rational subspace that it lives on, take that as the basis, and solve again.
-/

namespace ReiChecker.Strategy.Nonlinear
open Algebra

namespace Squares

structure Gram where
  product : Product
  /-- The simplest comes last, and will be a square by itself. -/
  basis : Array Poly
  deriving BEq, Inhabited

/-- Reduces a set of bits by others, each with a highest bit that those after it lack. -/
private def reduceBits (span : Array Nat) (bits : Nat) : Nat :=
  span.foldl (fun bits row => min bits (bits ^^^ row)) bits

/-- Monomials that a change of signs tells apart, while it keeps the system, need not mix. -/
private def initial (cone : Cone) : WorkM (Array Gram) := do
  let used := (cone.equations ++ cone.inequalities).filter (·.degree ≤ cone.degree)
  let span := (used.toList.flatMap (·.terms)).foldl (init := #[]) fun span (m, _) =>
    let rest := reduceBits span m.parity
    if rest == 0 then span else span.push rest
  let ideals ← (Array.range (cone.degree / 2 + 1)).mapM cone.multiples
  return (← cone.products (repeats := false) (most := 130)).flatMap fun product =>
    let ideal := ideals[(cone.degree - product.degree) / 2]?.getD {}
    let bases := (cone.bases product).reverse.filter (!ideal.rows.contains ·)
    let kind (m : Monomial) := reduceBits span m.parity
    (bases.map kind).eraseDups.toArray.map fun wanted =>
      ⟨product, (bases.filter (kind · == wanted)).toArray.map (Poly.term 1 ·)⟩

/--
Where the sum is tight, each summand is 0. At an irrational point that cuts a rational basis down
further than floats would show, as the polynomials then vanish at the conjugate points too.
-/
private def Gram.vanishingAt (gram : Gram) (point : Array Surd) : Gram := Id.run do
  if gram.product.poly.eval (point[·]!) == 0 then return gram
  let mut values : Echelon := {}
  let mut basis : List Poly := []
  for (p, i) in gram.basis.zipIdx.reverse do
    let value := (p.eval (point[·]!)).parts
    if (values.remainder value).isZero then
      let corrected := (values.express value).terms.foldl (fun p (j, c) => p - gram.basis[j]!.scale c) p
      basis := corrected.primitive :: basis
    else values := values.insert i value
  return { gram with basis := basis.toArray }

/-- The rows of all matrices are numbered in one run. -/
private structure Program where
  grams : Array Gram
  /-- The matrix of each row, and its place in that matrix. -/
  places : Array (Nat × Nat)
  /-- The lower triangles. A cell off the diagonal stands for its mirror image too. -/
  cells : Array Cell

private def placesOf (grams : Array Gram) : Array (Nat × Nat) :=
  grams.zipIdx.flatMap fun (gram, b) => (Array.range gram.basis.size).map (b, ·)

private def mostCells : Nat := 8000

private def Program.build (cone : Cone) (grams : Array Gram) : WorkM Program := do
  guard ((grams.map (·.basis.size ^ 2)).sum ≤ 2 * mostCells)
  let places := placesOf grams
  let cells ← prune <| ← places.zipIdx.flatMapM fun ((b, i), row) => do
    tick
    let { product, basis } := grams[b]!
    let left := product.poly * basis[i]!
    return (Array.range (i + 1)).map fun j =>
      ⟨row, row - i + j, cone.ideal.remainder (left * basis[j]!.scale (if i == j then 1 else 2))⟩
  let alive := (cells.filter fun cell => cell.row == cell.column).map (·.row)
  guard !alive.isEmpty
  let renamed := alive.zipIdx.foldl (fun names (old, new) => names.set! old new) (places.map fun _ => 0)
  let emptied := grams.map ({ · with basis := #[] })
  let grams := Array.filter (!·.basis.isEmpty) <| alive.foldl (init := emptied) fun kept row =>
    let (b, i) := places[row]!
    kept.modify b fun gram => { gram with basis := gram.basis.push grams[b]!.basis[i]! }
  return ⟨grams, placesOf grams, cells.map fun c => ⟨renamed[c.row]!, renamed[c.column]!, c.poly⟩⟩

/-- One coefficient of one cell in one of the independent constraints. -/
private structure Coefficient where
  constraint : Nat
  row : Nat
  column : Nat
  value : Float

/-- Powers of 2 for the rows and for the constraints, that bring the coefficients close to 1. -/
private def balance (coefficients : Array Coefficient) (rows constraints : Nat) :
    Array Int × Array Int := Id.run do
  let sizes := coefficients.map fun c => { c with value := c.value.abs.log2 }
  let mut byRow := zeros rows
  let mut byConstraint := zeros constraints
  let rowUses := sizes.foldl (fun uses c => addAt (addAt uses c.row 2) c.column 2) (zeros rows)
  let constraintUses := sizes.foldl (addAt · ·.constraint 1) (zeros constraints)
  let correct (old total uses : FloatArray) := tabulate old.size fun i =>
    old.get! i - total.get! i / max 1 (uses.get! i)
  for _ in 0...(if sizes.all (·.value.abs < 4) then 0 else 60) do
    let excess (byRow byConstraint : FloatArray) (c : Coefficient) :=
      c.value + byRow.get! c.row + byRow.get! c.column + byConstraint.get! c.constraint
    byConstraint := correct byConstraint (uses := constraintUses) <| sizes.foldl (init := zeros constraints)
      fun total c => addAt total c.constraint (excess byRow byConstraint c)
    byRow := correct byRow (uses := rowUses) <| sizes.foldl (init := zeros rows) fun total c =>
      addAt (addAt total c.row (excess byRow byConstraint c)) c.column (excess byRow byConstraint c)
  let rounded (logs : FloatArray) := logs.data.map (·.round.toInt64.toInt)
  return (rounded byRow, rounded byConstraint)

/-- The program in floats, and the power of 2 that scales each row. -/
private def Program.numeric (program : Program) (span : Echelon) : Array Semidefinite.Block × Array Int :=
  let index : Std.HashMap Monomial Nat := .ofList span.rows.keys.zipIdx
  let coefficients : Array Coefficient := program.cells.flatMap fun { row, column, poly } =>
    poly.terms.toArray.filterMap fun (m, c) =>
      index[m]?.map (⟨·, row, column, if row == column then toFloat c else toFloat c / 2⟩)
  let (scales, byConstraint) := balance coefficients program.places.size index.size
  let blank := program.grams.map fun _ => Array.replicate index.size (#[] : Array Semidefinite.Entry)
  let entries := coefficients.foldl (init := blank) fun entries { constraint, row, column, value } =>
    let value := value.scaleB (scales[row]! + scales[column]! + byConstraint[constraint]!)
    let ((b, i), (_, j)) := (program.places[row]!, program.places[column]!)
    entries.modify b (·.modify constraint (· ++ if i == j then #[⟨i, i, value⟩] else #[⟨i, j, value⟩, ⟨j, i, value⟩]))
  let blocks := program.grams.zipWith (bs := entries) fun gram entries =>
    ⟨gram.basis.size, (entries.zipIdx.filter (!·.1.isEmpty)).map (·.swap)⟩
  (blocks, scales)

/-- Completes squares in a symmetric matrix. Fails unless it is positive definite. -/
private def completeSquares (gram : Gram) (matrix : Array (Array Rat)) : WorkM (Array Summand) := do
  let mut matrix := matrix
  let mut summands := #[]
  for k in 0...matrix.size do
    tick
    let pivot := matrix[k]!
    guard (0 < pivot[k]!)
    let base : Poly := (pivot.zip gram.basis).foldl (start := k) (fun sum (c, p) => sum + p.scale c) 0
    summands := summands.push ⟨base.content ^ 2 / pivot[k]!, base.primitive, gram.product.factors⟩
    matrix := matrix.mapIdx fun i row =>
      if i ≤ k || pivot[i]! == 0 then row else
      let ratio := pivot[i]! / pivot[k]!
      row.mapIdx fun j entry => if j < i then entry else entry - ratio * pivot[j]!
  return summands

private def Program.round (program : Program) (span : Echelon) (scales : Array Int) (x : Array Matrix)
    (bits : Nat) : WorkM (Array Summand) := do
  let { grams, places, cells } := program
  let rounded : Array Rat := cells.map fun { row, column, .. } =>
    let ((b, i), (_, j)) := (places[row]!, places[column]!)
    ((x[b]!.entry i j).scaleB bits).round.toInt64.toInt * (2 : Rat) ^ (scales[row]! + scales[column]!)
  let error : Poly := (cells.zip rounded).foldl (fun sum (cell, c) => sum + cell.poly.scale c) 0
  let exact := (span.express error).terms.foldl (fun exact (k, c) => exact.modify k (· - c)) rounded
  let blank := grams.map fun gram => gram.basis.map fun _ => gram.basis.map fun _ => (0 : Rat)
  let upper := (cells.zip exact).foldl (init := blank) fun upper ({ row, column, .. }, c) =>
    let ((b, i), (_, j)) := (places[row]!, places[column]!)
    upper.modify b (·.modify j (·.set! i c))
  (grams.zip upper).flatMapM fun (gram, matrix) => completeSquares gram matrix

/-- The range of `x` in reduced echelon form, each row with its pivot, if `noise` counts as 0. -/
private def range (x : Matrix) (noise : Float) : Array (Nat × FloatArray) := Id.run do
  let mut x := x
  let mut pivots := #[]
  for _ in 0...x.size do
    let free := (Array.range x.size).filter (!pivots.contains ·)
    let k := free.foldl (fun k i => if x.entry i i > x.entry k k then i else k) free[0]!
    if x.entry k k < noise then break
    let unit := addScaled (zeros x.size) (1 / x.entry k k) x[k]!
    x := x.mapIdx fun i row => if i == k then unit else addScaled row (-row.get! k) unit
    pivots := pivots.push k
  return pivots.map fun k => (k, x[k]!)

/-- The bases cut down to the ranges of `x`, if those are within `tolerance` of simple fractions. -/
private def Program.face? (program : Program) (scales : Array Int) (x : Array Matrix)
    (noise tolerance : Float) : Option (Array Gram) :=
  program.grams.mapIdxM fun b gram => do
    let first := program.places.findIdx (·.1 == b)
    let basis ← (range x[b]! noise).mapM fun (k, row) =>
      gram.basis.zipIdx.foldlM (init := (0 : Poly)) fun sum (p, j) => do
        let shift := scales[first + j]! - scales[first + k]!
        let c := simplestNear ((row.get! j).scaleB shift) (tolerance.scaleB shift)
        guard (c == 0 || (c.den * c.den).toFloat * tolerance.scaleB shift < 0.3)
        return sum + p.scale c
    let later (p q : Poly) := p.degree > q.degree || p.degree == q.degree && p.size > q.size
    return { gram with basis := (basis.map (·.primitive)).insertionSort later }

/-- What to take for 0 in a Gram matrix, and how far its range may then be off. -/
private def guesses (error : Float) : List (Float × Float) :=
  let error := max error 1e-12
  [(error.sqrt * 30, 1e-6), (error.sqrt * 30, 1e-4), (1e-3, 1e-4), (1e-3, 2e-3), (error * 1e3, 1e-5),
    (error * 1e3, 1e-3), (2e-2, 1e-2)]

private def rank (grams : Array Gram) : Nat := (grams.map (·.basis.size)).sum

private partial def solve (cone : Cone) (grams : Array Gram) : WorkM (Array Summand) := do
  let program ← Program.build cone grams
  let span ← program.cells.zipIdx.foldlM (init := ({} : Echelon)) fun span (cell, k) => do
    tick
    return span.insert k cell.poly
  guard (span.rows.size < program.cells.size)
  let (blocks, scales) := program.numeric span
  match ← Semidefinite.solve blocks span.rows.size with
  | .interior x => [6, 16, 40].firstM (program.round span scales x)
  | .boundary x error =>
    let faces := (guesses error).filterMap fun (noise, tolerance) =>
      (program.face? scales x noise tolerance).filter (rank · < rank program.grams)
    (faces.eraseDups.take 3).firstM (solve cone) <|> program.round span scales x 48

end Squares

def bySquares (tight : List (Array Surd)) (cone : Cone) : WorkM Cancellation := do
  let grams := (← Squares.initial cone).map (tight.foldl Squares.Gram.vanishingAt)
  return cone.cancellation (← Squares.solve cone grams)

end ReiChecker.Strategy.Nonlinear
