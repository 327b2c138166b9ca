import ReiChecker.Strategy.Nonlinear.Floats
import ReiChecker.Strategy.Nonlinear.Surd

/-! The real roots of a polynomial in one variable. -/

namespace ReiChecker.Strategy.Nonlinear

/-- The coefficients from the constant one up. The last is not 0. -/
abbrev Univariate := Array Surd

/-- `p` as a polynomial in `v`, with the other variables at `point`. -/
def Poly.along (p : Poly) (v : Nat) (point : Nat → Surd) : Univariate :=
  ((Array.range (p.degreeIn v + 1)).map fun k => (p.coefficient v k).eval point).popWhile (· == 0)

/-- A number of the form `√q` or `(a + b √d) / c`, with small parts, that `x` seems to be. -/
def Surd.recognise? (x : Float) : Option Surd :=
  let simple (y : Float) (most : Nat) := Option.guard (·.den ≤ most) (simplestNear y 2e-5)
  let root := (simple (x * x) 30 >>= Surd.sqrt?).map fun root => if x < 0 then -root else root
  (simple x 30).map .ofRat <|> root <|> (List.range' 1 6).findSome? fun c =>
    [2, 3, 5, 6, 7, 13].findSome? fun (d : Nat) => [1, -1, 2, -2, 3, -3, 4, -4].findSome? fun (b : Int) =>
      let part := mkRat b c
      (simple (x - toFloat part * d.toUInt64.toFloat.sqrt) c).map (.ofRat · + ⟨.term part d⟩)

namespace Univariate

def eval (p : Univariate) (x : Surd) : Surd := p.foldr (fun c sum => sum * x + c) 0

private partial def horner (p : FloatArray) (x : Float) (count := p.size) (sum : Float := 0) : Float :=
  if count == 0 then sum else horner p x (count - 1) (sum * x + p.get! (count - 1))

private def bisect (p : FloatArray) (rising : Bool) (low high : Float) : Nat → Float
  | 0 => low
  | fuel + 1 =>
    let middle := (low + high) / 2
    if middle == low || middle == high then middle
    else if (horner p middle < 0) == rising then bisect p rising middle high fuel
    else bisect p rising low middle fuel

private def derivative (p : FloatArray) : FloatArray :=
  tabulate (p.size - 1) fun k => p.get! (k + 1) * (k + 1).toUInt64.toFloat

/-- Where the sign changes, in ascending order. Between two turns there is at most one such place. -/
private partial def crossings (p : FloatArray) : List Float :=
  if p.size < 2 then [] else
  let bound := 1 + p.foldl (fun most c => max most (c / p.get! (p.size - 1)).abs) 0
  let ends := -bound :: crossings (derivative p) ++ [bound]
  (ends.zip ends.tail).filterMap fun (low, high) =>
    let rising := horner p low < 0
    if rising == (horner p high < 0) then none else some (bisect p rising low high 160)

private def floats (p : Univariate) : FloatArray := ⟨p.map (toFloat ·.approximate)⟩

def signChanges (p : Univariate) : List Float := crossings p.floats

/-- Every root is near one of these, since it is a change of sign or a turn. -/
def landmarks (p : Univariate) : List Float := p.signChanges ++ crossings (derivative p.floats)

private def quadraticRoots (c b a : Surd) : List Surd := Option.getD (dflt := []) do
  let scale ← (2 * a).inverse?
  let root ← Surd.sqrt? (← (b * b + -(4 * a * c)).rational?)
  return [(-b + root) * scale, (-b + -root) * scale]

/-- The roots that are rational or solve a quadratic, as far as floats reveal them. -/
def roots (p : Univariate) : List Surd := List.eraseDups <|
  match p with
  | #[b, a] => (a.inverse?.map (-b * ·)).toList
  | #[c, b, a] => quadraticRoots c b a
  | _ =>
    let near (tolerance x : Float) := simplestNear x (tolerance * max 1 x.abs)
    let places := p.landmarks
    let rational := places.flatMap fun x => [1e-3, 1e-7, 1e-13].map (Surd.ofRat <| near · x)
    let conjugate := places.flatMap fun x => (places.filter (x < ·)).flatMap fun y =>
      let (sum, product) := (near 1e-10 (x + y), near 1e-10 (x * y))
      if max sum.den product.den > 2000 then [] else quadraticRoots (.ofRat product) (.ofRat (-sum)) 1
    (rational ++ conjugate).eraseDups.filter (p.eval · == 0)

end Univariate
end ReiChecker.Strategy.Nonlinear
