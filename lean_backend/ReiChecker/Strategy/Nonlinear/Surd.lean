import ReiChecker.Strategy.Nonlinear.Poly

/-! Exact arithmetic on sums of rational multiples of square roots. -/

namespace ReiChecker.Strategy.Nonlinear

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

end ReiChecker.Strategy.Nonlinear
