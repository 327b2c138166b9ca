import ReiChecker.Strategy.Nonlinear.Floats
import ReiChecker.Strategy.Nonlinear.Work

/-!
Finds block matrices `X ⪰ 0`, not 0 and of the greatest rank, with `A X = 0` for a linear map `A`.

It minimises `τ ≥ 0` subject to `A X = τ A I` and `tr X = tr I`, by a primal-dual interior-point
method with a predictor and a corrector. `X = I`, `τ = 1` is a central starting point.
-/

namespace ReiChecker.Strategy.Nonlinear.Semidefinite

structure Entry where
  row : Nat
  column : Nat
  value : Float

structure Block where
  size : Nat
  /-- The constraints on this block in ascending order, each with both triangles of its matrix. -/
  constraints : Array (Nat × Array Entry)
  deriving Inhabited

private partial def pairing (entries : Array Entry) (x : Matrix) (i := 0) (sum : Float := 0) : Float :=
  if h : i < entries.size then
    pairing entries x (i + 1) (sum + entries[i].value * x.entry entries[i].row entries[i].column)
  else sum

/-- `into + c * A x`. -/
private def apply (blocks : Array Block) (c : Float) (x : Array Matrix) (into : FloatArray) :=
  blocks.size.fold (init := into) fun b _ into =>
    blocks[b].constraints.foldl (fun into (i, entries) => addAt into i (c * pairing entries x[b]!)) into

private def Block.adjoint (block : Block) (y : FloatArray) : Matrix :=
  block.constraints.foldl (init := .zero block.size) fun sum (i, entries) =>
    entries.foldl (fun sum e => sum.modify e.row (addAt · e.column (e.value * y.get! i))) sum

/-- `x * a * inverse`, for the sparse `a`. -/
private def sandwich (x : Matrix) (a : Array Entry) (inverse : Matrix) : Matrix :=
  let right := a.foldl (init := Array.replicate x.size FloatArray.empty) fun rows e =>
    rows.modify e.row fun row =>
      addScaled (if row.isEmpty then zeros x.size else row) e.value inverse[e.column]!
  x.map fun row => right.size.fold (fun k _ sum => addScaled sum (row.get! k) right[k]) (zeros x.size)

/-- Adds the block's share to the lower triangle of the Schur complement. -/
private def Block.addSchur (block : Block) (x inverse : Matrix) (schur : Matrix) : Matrix :=
  block.constraints.size.fold (init := schur) fun last _ schur =>
    let (i, entries) := block.constraints[last]
    let product := sandwich x entries inverse
    schur.modify i fun row => block.constraints.foldl (stop := last + 1) (init := row)
      fun row (k, others) => addAt row k (pairing others product)

/-- Heartbeats for one iteration, at about ten multiplications each. -/
private def cost (blocks : Array Block) (count : Nat) : Nat :=
  let each := blocks.map fun { size, constraints } => 20 * size ^ 3 + constraints.foldl (init := 0)
    fun sum (_, entries) => sum + min size entries.size * size ^ 2 + entries.size * constraints.size
  (each.sum + count ^ 3 / 6) / 10

private def advance (x : Array Matrix) (step : Float) (direction : Array Matrix) : Array Matrix :=
  x.zipWith (·.plus step ·) direction

private def inner (x z : Array Matrix) : Float := (x.zipWith Matrix.inner z).foldl (· + ·) 0

/-- Nearly the longest step, up to 1, that stays inside the cone. -/
private def stepLength (x direction : Array Matrix) : Float :=
  0.9 * (x.zip direction).foldl (init := 1 / 0.9) fun step (x, direction) => Id.run do
    let mut step := step
    for _ in 0...60 do
      if (x.plus step direction).cholesky?.isSome then return step
      step := step * 0.85
    return 0

/-- The last block is `τ`, and the last constraint is the trace. -/
private structure State where
  x : Array Matrix
  z : Array Matrix
  /-- The dual objective: `τ` cannot go below it. -/
  bound : Float

private def iterate (blocks : Array Block) (count : Nat) (trace : Float) (state : State) :
    Option State := do
  let { x, z, bound } := state
  let inverses ← z.mapM Matrix.inverse?
  let schur := blocks.size.fold (fun b _ => blocks[b].addSchur x[b]! inverses[b]!) (.zero count)
  let factor ← schur.cholesky? (lenient := true)
  let coupled (dx dz : Array Matrix) := dx.mapIdx fun b dx =>
    ((dx.times dz[b]!).times inverses[b]!).symmetrized
  let direction (target : Array Matrix) :=
    let dy := factor.solve (apply blocks (-1) target ((zeros count).set! (count - 1) trace))
    let dz := blocks.map (·.adjoint (addScaled (zeros count) (-1) dy))
    (advance (advance target (-1) x) (-1) (coupled x dz), dz, dy.get! (count - 1))
  let nothing := blocks.map (Matrix.zero ·.size)
  let (dx, dz, _) := direction nothing
  let gap := inner x z
  let progress := inner (advance x (stepLength x dx) dx) (advance z (stepLength z dz) dz) / gap
  let centre := max 0.05 (progress * progress) * gap / (trace + 1)
  let (dx, dz, rise) := direction (advance (advance nothing centre inverses) (-1) (coupled dx dz))
  let (primal, dual) := (stepLength x dx, stepLength z dz)
  guard (primal > 0.01 || dual > 0.01)
  return ⟨advance x primal dx, advance z dual dz, bound + dual * rise * trace⟩

/-- Adds `τ` and the trace to `count` constraints. -/
private def embed (blocks : Array Block) (count : Nat) : Array Block :=
  let atIdentity := apply blocks (-1) (blocks.map (.identity ·.size)) (zeros count)
  let traced := blocks.map fun { size, constraints } =>
    ⟨size, constraints.push (count, (Array.range size).map fun i => ⟨i, i, 1⟩)⟩
  traced.push ⟨1, (Array.range count).map fun i => (i, #[⟨0, 0, atIdentity.get! i⟩])⟩

inductive Solution
  /-- Positive definite with room to spare, so it can be rounded. -/
  | interior (x : Array Matrix)
  /-- Every solution is singular. The constraints hold to about `error`. -/
  | boundary (x : Array Matrix) (error : Float)

/-- The `count` constraints must be independent. -/
def solve (blocks : Array Block) (count : Nat) : WorkM Solution := do
  let trace := Nat.toFloat (blocks.map Block.size).sum
  let blocks := embed blocks count
  let cost := cost blocks count
  guard (10 * cost < (← remaining))
  let identity := blocks.map (Matrix.identity ·.size)
  let slack (state : State) := state.x.back!.entry 0 0
  let mut state : State := ⟨identity, identity, -trace⟩
  for _ in 0...40 do
    tick cost
    let some next := iterate blocks (count + 1) trace state | break
    state := next
    guard (state.bound < 1e-9 + slack state / 100)
    if slack state > 1e-9 && (advance state.x.pop (-3 * slack state) identity).all (·.cholesky?.isSome) then
      return .interior (advance state.x.pop (-slack state) identity)
    if slack state < 1e-12 then break
  guard (slack state < 1e-6)
  return .boundary state.x.pop (slack state)

end ReiChecker.Strategy.Nonlinear.Semidefinite
