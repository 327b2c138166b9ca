import ReiChecker.Algebra.Roots

/-! Exact arithmetic on sums of rational multiples of square roots. -/

namespace ReiChecker.Algebra

/-- The multiples, by radicand. The rational part has the radicand 1. -/
structure Surd where
  parts : Poly
  deriving BEq, Inhabited

namespace Surd

def ofRat (q : Rat) : Surd := ⟨.term q 1⟩

instance (n : Nat) : OfNat Surd n := ⟨ofRat n⟩
instance : Add Surd := ⟨fun x y => ⟨x.parts + y.parts⟩⟩
instance : Neg Surd := ⟨fun x => ⟨-x.parts⟩⟩

def mul (x y : Surd) : Surd :=
  .mk <| x.parts.terms.foldl (init := 0) fun sum (r, c) =>
    y.parts.terms.foldl (init := sum) fun sum (s, d) =>
      let common := Nat.gcd r s
      sum + .term (if common == 1 then c * d else c * d * common) (r / common * (s / common))

instance : Mul Surd := ⟨mul⟩

def rational? (x : Surd) : Option Rat :=
  match x.parts.terms with
  | [] => some 0
  | [(1, q)] => some q
  | _ => none

def isInteger (x : Surd) : Bool := x.rational?.any (·.isInt)

/-- Each root is taken to 128 binary places. -/
def approximate (x : Surd) : Rat :=
  x.parts.terms.foldl (init := 0) fun sum (r, c) =>
    sum + if r == 1 then c else c * mkRat (Nat.sqrt (r <<< 256)) (1 <<< 128)

/-- Only for at most two parts. -/
def inverse? (x : Surd) : Option Surd := do
  let first :: rest := x.parts.terms | none
  let conjugate : Surd := ⟨⟨[first]⟩ - ⟨rest⟩⟩
  let norm ← (x * conjugate).rational?.filter (· != 0)
  return conjugate * ofRat norm⁻¹

/-- Only small square factors leave the radicand, unless it is a square itself. -/
def sqrt? (q : Rat) : Option Surd := do
  guard (0 ≤ q)
  let mut inside := q.num.natAbs * q.den
  if inside.sqrt ^ 2 == inside then return ofRat (mkRat inside.sqrt q.den)
  let mut outside := 1
  for p in 2...min 200 (inside.sqrt + 1) do
    while inside % (p * p) == 0 do
      (inside, outside) := (inside / (p * p), outside * p)
  return ⟨.term (mkRat outside q.den) inside⟩

protected def toString (x : Surd) : String :=
  let part (r : Nat) (c : Rat) :=
    if r == 1 then toString c else
    (if c.num == 1 then "" else s!"{c.num} * ") ++ s!"√{r}" ++ if c.den == 1 then "" else s!" / {c.den}"
  match x.parts.terms.reverse with
  | [] => "0"
  | (r, c) :: rest => rest.foldl (init := (if c < 0 then "-" else "") ++ part r c.abs)
    fun text (r, c) => text ++ (if c < 0 then " - " else " + ") ++ part r c.abs

end Surd

def Poly.eval (p : Poly) (point : Nat → Surd) : Surd :=
  p.terms.foldl (init := 0) fun sum (m, c) =>
    sum + m.powers.foldl (fun product (v, k) => k.repeat (· * point v) product) (.ofRat c)

/-- The coefficients from the constant one up. The last is not 0. -/
abbrev Univariate := Array Surd

/-- `p` as a polynomial in `v`, with the other variables at `point`. -/
def Poly.along (p : Poly) (v : Nat) (point : Nat → Surd) : Univariate :=
  ((p.coefficients v).map (·.eval point)).popWhile (· == 0)

namespace Univariate

def eval (p : Univariate) (x : Surd) : Surd := p.foldr (fun c sum => sum * x + c) 0

/-- Integer coefficients with the same roots, or nearly. -/
private def integers (p : Univariate) : Array Int :=
  wholeCoefficients (p.map fun c => c.rational?.getD (mkRat (c.approximate * 2 ^ 48).floor (2 ^ 48)))

def intervals (p : Univariate) : Array (Rat × Rat) := withinReach (rootIntervals · p.integers (2 ^ 40))

private def quadraticRoots (c b a : Surd) : List Surd := Option.getD (dflt := []) do
  let scale ← (2 * a).inverse?
  let root ← Surd.sqrt? (← (b * b + -(4 * a * c)).rational?)
  return [(-b + root) * scale, (-b + -root) * scale]

/-- The roots that are rational or solve a quadratic. -/
def roots (p : Univariate) : List Surd := List.eraseDups <|
  match p with
  | #[b, a] => (a.inverse?.map (-b * ·)).toList
  | #[c, b, a] => quadraticRoots c b a
  | _ =>
    let (exact, others) := p.intervals.toList.partition fun (low, high) => low == high
    let simple? (q : Rat) := (Option.guard (·.den ≤ 2000) (simplestBetween (q - 1e-9) (q + 1e-9))).map Surd.ofRat
    let conjugate := others.flatMap fun (x, _) => (others.filter (x < ·.1)).flatMap fun (y, _) =>
      Option.getD (dflt := []) do return quadraticRoots (← simple? (x * y)) (← simple? (-(x + y))) 1
    (exact.map (Surd.ofRat ·.1) ++ others.filterMap (simple? ·.1) ++ conjugate).filter (p.eval · == 0)

end Univariate
end ReiChecker.Algebra
