import ReiChecker.Algebra.Term

/-! Builds terms of a number type with the usual operators. No type is inferred, so a part may be out of scope. -/

namespace ReiChecker.Algebra
open Lean Meta

/-- Gives up from where no `failure` is at hand. Any other error that a search throws is a bug. -/
def decline {m α} [MonadExcept Exception m] (why : MessageData) : m α := throw (.error .missing (.tagged `declined why))

def isDeclining (message : MessageData) : Bool := message.hasTag (· == `declined)

structure Fact where
  statement : Expr
  proof : Expr
  deriving Inhabited

/-- A constant at the arguments that are not instances, with its type. Nothing is checked. -/
partial def specialize (name : Name) (arguments : List Expr) : MetaM Fact := do
  let info ← getConstInfo name
  let levels := info.levelParams.map fun _ => Level.zero
  go (info.instantiateTypeLevelParams levels) (mkConst name levels) arguments
where
  go (type proof : Expr) (arguments : List Expr) : MetaM Fact := do
    match type, arguments with
    | .forallE _ wanted rest .instImplicit, _ =>
      let found ← synthInstance wanted
      go (rest.instantiate1 found) (.app proof found) arguments
    | .forallE _ _ rest _, a :: others => go (rest.instantiateBetaRevRange 0 1 #[a]) (.app proof a) others
    | _, _ => return ⟨type, proof⟩

/-- Reads the type. It throws if that lacks an operation. -/
abbrev Builder := ReaderT Expr MetaM Expr

namespace Builder

def operator (name : Name) (types : Nat) (arguments : List Builder) : Builder := do
  return (← specialize name (.replicate types (← read) ++ (← arguments.mapM id))).proof

def natural (n : Nat) : Builder := do mkNumeral (← read) n

instance : Coe Expr Builder := ⟨pure⟩
instance (n : Nat) : OfNat Builder n := ⟨natural n⟩
instance : Add Builder := ⟨fun a b => operator ``HAdd.hAdd 3 [a, b]⟩
instance : Sub Builder := ⟨fun a b => operator ``HSub.hSub 3 [a, b]⟩
instance : Mul Builder := ⟨fun a b => operator ``HMul.hMul 3 [a, b]⟩
instance : Div Builder := ⟨fun a b => operator ``HDiv.hDiv 3 [a, b]⟩
instance : Neg Builder := ⟨fun a => operator ``Neg.neg 1 [a]⟩
instance : Min Builder := ⟨fun a b => operator ``Min.min 1 [a, b]⟩
instance : Max Builder := ⟨fun a b => operator ``Max.max 1 [a, b]⟩

def pow (a : Builder) (n : Expr) : Builder := do
  return (← specialize ``HPow.hPow [← read, natType, ← read, ← a, n]).proof

def abs (a : Builder) : Builder := operator (preludeName `Abs.abs) 1 [a]

def sqrt (a : Builder) : Builder := do
  guard ((← read) == realType)
  Function.sqrt.of <$> a

def fraction (q : Rat) : Builder :=
  let top := if q < 0 then -natural q.num.natAbs else natural q.num.natAbs
  if q.isInt then top else top / natural q.den

def sum (terms : List Builder) : Builder := terms.tail.foldl (· + ·) (terms.headD 0)

/-- The terms of highest degree come first, and the constant last. -/
def ofPoly (atom : Nat → Builder) (p : Poly) : Builder := sum <| p.graded.map fun (m, c) =>
  match m.powers.map fun (v, k) => if k == 1 then atom v else pow (atom v) (mkNatLit k) with
  | [] => fraction c
  | first :: rest => if c == 1 then rest.foldl (· * ·) first else fraction c * rest.foldl (· * ·) first

/-- The roots of a polynomial of degree 1 or 2, by its coefficients from the constant one on. -/
def roots : List Builder → List Builder
  | [b, a] => [-b / a]
  | [c, b, a] => let spread := sqrt (b * b - 4 * a * c); [(spread - b) / (2 * a), (-spread - b) / (2 * a)]
  | _ => []

end Builder

def numeral (type : Expr) (value : Rat) : MetaM Expr := Builder.fraction value type

def mkPower (base exponent : Expr) : MetaM Expr := mkAppM ``HPow.hPow #[base, exponent]

def termOf (type : Expr) (atoms : Array Expr) (p : Poly) : MetaM Expr := Builder.ofPoly (atoms[·]!) p type

def Poly.positivePart (p : Poly) : Poly := p.filter fun _ c => c > 0

/-- The positive terms less the negative ones: a form that ℕ can also take. -/
def signedTerm (type : Expr) (atoms : Array Expr) (p : Poly) : MetaM Expr := do
  let added ← termOf type atoms p.positivePart
  if (-p).positivePart.isZero then return added else mkSub added (← termOf type atoms (-p).positivePart)

def typeOf (e : Expr) : MetaM Expr := return (← instantiateMVars (← inferType e)).cleanupAnnotations

/-- The map from one number type into a wider one. -/
def embedding (wider type : Expr) : MetaM Expr := do
  if type == wider then return .lam `x type (.bvar 0) .default
  if type == ratType then return mkConst (preludeName `Rat.cast)
  return (← specialize (if isNatural type then ``Nat.cast else ``Int.cast) [wider]).proof

def castTo (type e : Expr) : MetaM Expr := return (← embedding type (← typeOf e)).beta #[e]

def castToInt (e : Expr) : Expr := mkApp3 (mkConst ``Nat.cast [0]) intType (mkConst ``instNatCastInt) e

def mkNatBelow (a b : Expr) : Expr := mkApp4 (mkConst ``LT.lt [0]) natType (mkConst ``instLTNat) a b

end ReiChecker.Algebra
