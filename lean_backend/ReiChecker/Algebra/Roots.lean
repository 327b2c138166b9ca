import ReiChecker.Algebra.Fuel
import ReiChecker.Algebra.Poly

/-! Where a polynomial in one variable changes sign. Coefficients start with the constant. -/

namespace ReiChecker.Algebra

def bitsOf (n : Int) : Nat := n.natAbs.log2

def valueAt (p : Array Int) (x : Int) : Int := p.foldr (fun c rest => c + x * rest) 0

/-- Integer coefficients with the same signs and roots, and no leading zero. -/
def wholeCoefficients (p : Array Rat) : Array Int :=
  let common := p.foldl (Nat.lcm · ·.den) 1
  (p.map fun (c : Rat) => c.num * (common / c.den : Nat)).popWhile (· == 0)

private def derivative (p : Array Int) : Array Int := (p.mapIdx fun (i : Nat) (c : Int) => i * c).extract 1

-- `spend` is told of the work, and may end it.
variable {m : Type → Type} [Monad m] (spend : Nat → m Unit)

/-- Increasing integers, among them the floor of each real root. -/
@[specialize] partial def rootFloors (p : Array Int) : m (Array Int) := do
  let bits := p.foldl (max · <| bitsOf ·) 0
  let step := p.size * (if bits < 20 then 1 else 3 + bits / 64)
  spend (2 * step)
  match p with
  | #[] | #[_] => return #[]
  | #[b, a] => return #[(-b).fdiv a]
  | #[c, b, a] =>
    let (c, b, a) := (c * a.sign, b * a.sign, a * a.sign)
    let discriminant := b * b - 4 * a * c
    if discriminant < 0 then return #[]
    spend (step + bits)
    let root : Int := discriminant.toNat.sqrt
    let ceiling := if root * root == discriminant then root else root + 1
    return #[(-b - ceiling) / (2 * a), (-b + root) / (2 * a)]
  | _ =>
    let degree := p.size - 1
    let turns ← rootFloors (derivative p)
    let reach := (Array.range degree).foldl (init := 0) fun most i =>
      max most ((bitsOf p[i]! + 1 - bitsOf p.back!) / (degree - i))
    let bound : Int := 2 ^ (reach + 2)
    let mut floors := #[]
    let mut start := -bound
    -- Between turning points there is at most one root.
    for stop in turns.push bound do
      let sign := (valueAt p start).sign
      if start ≤ stop && sign != (valueAt p stop).sign then
        let mut (low, high) := (start, stop)
        while high - low > 1 do
          spend step
          let middle := (low + high) / 2
          if (valueAt p middle).sign == sign then low := middle else high := middle
        floors := floors.push (if sign != 0 && valueAt p high == 0 then high else low)
      else if start ≤ stop && sign == 0 then floors := floors.push start
      floors := floors.push stop
      start := stop + 1
    return floors.pop

/-- Narrow intervals that hold the real roots and the turning points. That of a rational root is a point. -/
def rootIntervals (p : Array Int) (precision : Nat := 2 ^ 20) : m (Array (Rat × Rat)) := do
  spend 20
  if let #[b, a] := p then return #[(Rat.divInt (-b) a, Rat.divInt (-b) a)]
  let some leading := p.back? | return #[]
  -- The denominator of a rational root divides the leading coefficient.
  let scale := leading.natAbs * precision
  spend ((p.size * scale.log2 / 256) ^ 2)
  let scaled := p.mapIdx fun i (c : Int) => c * scale ^ (p.size - 1 - i)
  let crosses (q : Array Int) (k : Int) := (valueAt q k).sign * (valueAt q (k + 1)).sign ≤ 0
  let slope := derivative scaled
  let floors := (← rootFloors spend scaled).filter fun k => p.size ≤ 3 || crosses scaled k || crosses slope k
  return floors.map fun k => (mkRat k scale, mkRat (if valueAt scaled k == 0 then k else k + 1) scale)

/-- The fraction with the least denominator strictly between `low` and `high`. -/
partial def simplestBetween (low high : Rat) : Rat :=
  if high ≤ low then low
  else if low < 0 && 0 < high then 0
  else if high ≤ 0 then -simplestBetween (-high) (-low)
  else
    let whole : Rat := low.floor
    if whole + 1 < high then whole + 1
    else if whole == low then whole + 1 / ((1 / (high - whole)).floor + 1 : Int)
    else whole + 1 / simplestBetween (1 / (high - whole)) (1 / (low - whole))

/-- The rational roots, and a point of each interval that the roots leave. -/
def samplePoints (roots : Array (Rat × Rat)) : m (Array Rat) := do
  let roots := roots.qsort (·.1 < ·.1)
  let some (first, _) := roots[0]? | return #[]
  let mut points : Array Rat := #[(first.ceil - 1 : Int)]
  let mut passed := first
  for (low, high) in roots do
    spend (40 + 8 * low.den.log2)
    if passed < low then points := points.push (simplestBetween passed low)
    if low == high && points.back? != some low then points := points.push low
    passed := max passed high
  return points.push (passed.floor + 1 : Int)

/-- For a search with no meter of its own. Past a fixed amount of work, it gives nothing. -/
def withinReach {α} (find : (Nat → FuelM Unit) → FuelM (Array α)) : Array α :=
  ((find FuelM.spend).run' 2000000).getD #[]

def rationalRoots (p : Array Int) : Array Rat :=
  ((withinReach (rootIntervals · p 1)).filter fun (low, high) => low == high).map (·.1) |>.eraseReps

/-- The linear factors of a polynomial in the variable `x`, each as often as it divides, and the rest. -/
def linearFactors (p : Poly) (x : Nat) : List Poly × Poly := Id.run do
  let mut (factors, rest) := ([], p)
  for root in rationalRoots (p.integersIn x) do
    let factor := (Poly.var x - .term root).whole
    repeat
      let some quotient := rest.divide? factor | break
      (factors, rest) := (factor :: factors, quotient)
  return (factors, rest)

end ReiChecker.Algebra
