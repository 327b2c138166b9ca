/-! Sparse polynomials with rational coefficients. They also serve as sparse vectors. -/

namespace ReiChecker.Algebra

/-- Exponents as digits in base 128: a product is a sum, and `<` is the lexicographic order. -/
abbrev Monomial := Nat

namespace Monomial

def power (v : Nat) (exponent : Nat := 1) : Monomial := exponent <<< (7 * v)

def exponent (m : Monomial) (v : Nat) : Nat := (m >>> (7 * v)) % 128

/-- The sum of the digits, since no total degree reaches 127. -/
def degree (m : Monomial) : Nat := m % 127

/-- Each variable that occurs, with its exponent. -/
partial def powers (m : Monomial) (later : List (Nat × Nat) := []) : List (Nat × Nat) :=
  if m == 0 then later else
  let v := m.log2 / 7
  let k := m >>> (7 * v)
  powers (m - power v k) ((v, k) :: later)

def divides (m n : Monomial) : Bool := m ≤ n && m.powers.all fun (v, k) => k ≤ n.exponent v

def lcm (m n : Monomial) : Monomial := m.powers.foldl (fun all (v, k) => all + power v (k - n.exponent v)) n

/-- The variables with an odd exponent, as bits. -/
def parity (m : Monomial) : Nat := m.powers.foldl (fun bits (v, k) => bits ||| (k % 2) <<< v) 0

def ofDegree : (variables : List Nat) → (degree : Nat) → List Monomial
  | _, 0 => [0]
  | [], _ => []
  | v :: rest, degree => (List.range (degree + 1)).flatMap fun k =>
    (ofDegree rest (degree - k)).map (· + power v k)

/-- How many monomials have at most this degree. -/
def count (variables degree : Nat) : Nat :=
  degree.fold (fun k _ count => count * (variables + k + 1) / (k + 1)) 1

end Monomial

/-- Lean's own `gcd` allocates even for small numbers, and its fractions call it at every step. -/
partial def quickGcd (a b : Nat) : Nat :=
  if b == 0 then a else if a < 2 ^ 62 && b < 2 ^ 62 then quickGcd b (a % b) else a.gcd b

@[inline] private def plus (a b : Rat) : Rat := if a.den == 1 && b.den == 1 then .ofInt (a.num + b.num) else a + b
@[inline] private def times (a b : Rat) : Rat := if a.den == 1 && b.den == 1 then .ofInt (a.num * b.num) else a * b

/-- No coefficient is 0, and the monomials descend. -/
structure Poly where
  terms : List (Monomial × Rat)
  deriving BEq, Inhabited

namespace Poly

/-- Half of what a monomial's digits hold, which leaves room for the products that a search forms. -/
def mostDegree : Nat := 64

def term (c : Rat) (m : Monomial := 0) : Poly := ⟨if c == 0 then [] else [(m, c)]⟩
def var (v : Nat) : Poly := term 1 (.power v)
instance (n : Nat) : OfNat Poly n := ⟨term n⟩

/-- `c * m * p`. -/
def scale (p : Poly) (c : Rat) (m : Monomial := 0) : Poly :=
  ⟨if c == 0 then [] else p.terms.map fun (n, d) => (n + m, if c == 1 then d else times c d)⟩

private partial def merge (done : List (Monomial × Rat)) :
    List (Monomial × Rat) → List (Monomial × Rat) → List (Monomial × Rat)
  | [], rest | rest, [] => done.reverseAux rest
  | left@(a :: as), right@(b :: bs) =>
    if a.1 > b.1 then merge (a :: done) as right
    else if a.1 < b.1 then merge (b :: done) left bs
    else
      let sum := plus a.2 b.2
      merge (if sum.num == 0 then done else (a.1, sum) :: done) as bs

instance : Add Poly := ⟨fun p q => ⟨merge [] p.terms q.terms⟩⟩
instance : Neg Poly := ⟨(·.scale (-1))⟩
instance : Sub Poly := ⟨fun p q => p + -q⟩

def mul (p q : Poly) : Poly :=
  let (short, long) := if p.terms.length ≤ q.terms.length then (p, q) else (q, p)
  short.terms.foldr (fun (m, c) sum => sum + long.scale c m) 0

instance : Mul Poly := ⟨mul⟩

instance : Pow Poly Nat := ⟨fun p k => k.repeat (· * p) 1⟩

def isZero (p : Poly) : Bool := p.terms.isEmpty
def size (p : Poly) : Nat := p.terms.length

def constant? (p : Poly) : Option Rat :=
  match p.terms with
  | [] => some 0
  | [(0, c)] => some c
  | _ => none

def degree (p : Poly) : Nat := p.terms.foldl (max · ·.1.degree) 0
def degreeIn (p : Poly) (v : Nat) : Nat := p.terms.foldl (max · <| ·.1.exponent v) 0
def isHomogeneous (p : Poly) : Bool := let top := p.degree; p.terms.all (·.1.degree == top)

/-- The product, unless its degree or the work would be too great. -/
def times? (p q : Poly) (mostWork : Nat) : Option Poly :=
  if p.degree + q.degree ≤ mostDegree && p.size * q.size ≤ mostWork then p * q else none

def variables (p : Poly) : List Nat :=
  (Monomial.powers (p.terms.foldl (· ||| ·.1) 0)).map (·.1)

/-- The polynomial that multiplies `v ^ k`. -/
def coefficient (p : Poly) (v k : Nat) : Poly :=
  let power := Monomial.power v k
  ⟨p.terms.filterMap fun (m, c) => if m.exponent v == k then some (m - power, c) else none⟩

/-- Those of all powers of `v`, from the constant one on. -/
def coefficients (p : Poly) (v : Nat) : Array Poly := (Array.range (p.degreeIn v + 1)).map (p.coefficient v)

def filter (p : Poly) (keep : Monomial → Rat → Bool) : Poly := ⟨p.terms.filter keep.uncurry⟩

def constantTerm (p : Poly) : Rat := (p.terms.lookup 0).getD 0

/-- The terms in the graded reverse lexicographic order, the greatest first. -/
def graded (p : Poly) : List (Monomial × Rat) := p.terms.reverse.mergeSort (·.1.degree ≥ ·.1.degree)

def leading (p : Poly) : Monomial × Rat := p.graded.headD (0, 0)

def denominator (p : Poly) : Nat := p.terms.foldl (fun common (_, c) => if c.den == 1 then common else common.lcm c.den) 1

/-- The least multiple with integer coefficients. -/
def whole (p : Poly) : Poly := p.scale p.denominator

/-- For a polynomial in `v` alone: the coefficients of `whole`, from the constant one on. -/
def integersIn (p : Poly) (v : Nat) : Array Int := (p.whole.coefficients v).map (·.constantTerm.num)

/-- The positive number by which to divide for coprime integer coefficients. -/
def content (p : Poly) : Rat :=
  if p.isZero then 1 else
  mkRat (p.terms.foldl (quickGcd · ·.2.num.natAbs) 0 : Nat) p.denominator

def primitive (p : Poly) : Poly := p.scale p.content⁻¹

/-- The quotient, if the division leaves nothing. -/
partial def divide? (p divisor : Poly) : Option Poly := do
  let (m, c) ← divisor.terms.head?
  let some (n, d) := p.terms.head? | return 0
  guard (m.divides n && (← divisor.terms.getLast?).1.divides (← p.terms.getLast?).1)
  return term (d / c) (n - m) + (← divide? (p + divisor.scale (-d / c) (n - m)) divisor)

end Poly

def variablesIn (polys : Array Poly) : List Nat :=
  (polys.toList.flatMap (·.variables)).eraseDups.mergeSort

end ReiChecker.Algebra
