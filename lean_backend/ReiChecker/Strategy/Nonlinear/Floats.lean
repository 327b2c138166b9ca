import ReiChecker.Algebra.Roots

/-! Dense matrices of floats, and the way between floats and fractions. Floats only ever guide. -/

namespace ReiChecker.Strategy.Nonlinear
open Algebra

def toFloat (q : Rat) : Float :=
  let excess := max q.num.natAbs.log2 q.den.log2 - 62
  if excess == 0 then q.num.toInt64.toFloat / q.den.toUInt64.toFloat
  else
    let shift (n : Nat) := n.log2 - 62
    let top (n : Nat) := (n >>> shift n).toUInt64.toFloat
    let size := (top q.num.natAbs / top q.den).scaleB (shift q.num.natAbs - shift q.den : Int)
    if q.num < 0 then -size else size

def toRat (x : Float) : Rat :=
  let (mantissa, exponent) := x.frExp
  (mantissa.scaleB 53).toInt64.toInt * (2 : Rat) ^ (exponent - 53)

def simplestNear (x tolerance : Float) : Rat :=
  if x.abs ≤ tolerance then 0
  else if (x - x.round).abs ≤ tolerance && x.abs < 1e18 then x.round.toInt64.toInt
  else simplestBetween (toRat (x - tolerance)) (toRat (x + tolerance))

partial def tabulate (size : Nat) (entry : Nat → Float) : FloatArray := go (.emptyWithCapacity size)
where go (done : FloatArray) := if done.size < size then go (done.push (entry done.size)) else done

partial def zeros (size : Nat) (done : FloatArray := .emptyWithCapacity size) : FloatArray :=
  if done.size < size then zeros size (done.push 0) else done

/-- Over the first `count` entries. -/
partial def dot (x y : FloatArray) (count := x.size) (sum : Float := 0) : Float :=
  if count == 0 then sum else dot x y (count - 1) (sum + x.get! (count - 1) * y.get! (count - 1))

/-- `y + a * x`, over the first `count` entries. -/
partial def addScaled (y : FloatArray) (a : Float) (x : FloatArray) (count := x.size) : FloatArray :=
  if count == 0 then y else
  let i := count - 1
  addScaled (y.set! i (y.get! i + a * x.get! i)) a x i

@[inline] def addAt (y : FloatArray) (i : Nat) (a : Float) : FloatArray := y.set! i (y.get! i + a)

/-- Square, by rows. -/
abbrev Matrix := Array FloatArray

namespace Matrix

@[inline] def entry (a : Matrix) (i j : Nat) : Float := a[i]!.get! j

def zero (size : Nat) : Matrix := .replicate size (zeros size)

def identity (size : Nat) : Matrix := .ofFn (n := size) fun i => (zeros size).set! i 1

/-- `a + c * b`. -/
def plus (a : Matrix) (c : Float) (b : Matrix) : Matrix := a.mapIdx fun i row => addScaled row c b[i]!

def times (a b : Matrix) : Matrix := a.map fun row =>
  b.size.fold (fun k _ sum => addScaled sum (row.get! k) b[k]) (zeros b.size)

def symmetrized (a : Matrix) : Matrix := a.mapIdx fun i row =>
  a.size.fold (fun j _ row => row.set! j ((row.get! j + a.entry j i) / 2)) row

def inner (a b : Matrix) : Float := a.size.fold (fun i _ sum => sum + dot a[i] b[i]!) 0

private partial def forward (lower : Matrix) (b done : FloatArray) : FloatArray :=
  let j := done.size
  if j < lower.size then
    forward lower b (done.push ((b.get! j - dot done lower[j]!) / lower.entry j j))
  else done

/--
The lower triangle `L` with `L Lᵀ = a`, from the lower triangle of `a`. With `lenient`, a row that
depends on earlier ones is left out of later solutions, where otherwise there is no result.
-/
def cholesky? (a : Matrix) (lenient := false) : Option Matrix :=
  a.foldlM (init := #[]) fun lower row =>
    let left := forward lower row (.emptyWithCapacity (lower.size + 1))
    let diagonal := row.get! lower.size
    let rest := diagonal - dot left left
    if rest > diagonal.abs * 1e-15 then some (lower.push (left.push rest.sqrt))
    else if lenient then some (lower.push (left.push 1e100))
    else none

/-- Solves `L Lᵀ x = b`. -/
def solve (lower : Matrix) (b : FloatArray) : FloatArray :=
  lower.size.foldRev (init := forward lower b (.emptyWithCapacity b.size)) fun i _ x =>
    let value := x.get! i / lower.entry i i
    addScaled (x.set! i value) (-value) lower[i] i

def inverse? (a : Matrix) : Option Matrix := return (identity a.size).map (← a.cholesky?).solve

end Matrix
end ReiChecker.Strategy.Nonlinear
