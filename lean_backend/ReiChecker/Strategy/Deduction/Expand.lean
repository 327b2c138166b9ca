import ReiChecker.Algebra.Expansion
import ReiChecker.Strategy.Goal

/-! Simplification steps that bring polynomials, powers and casts to a normal form. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

/-- Replaces `e` by `result`, if the lemma applies. The kernel unfolds what differs between them. -/
def byLemma (e result : Expr) (lemma : Name) (arguments : Array Expr) : MetaM Simp.Step := do
  let some proof ← instance? lemma arguments | return .continue
  return .visit { expr := result, proof? := mkExpectedPropHint proof (← mkEq e result) }

private partial def simplifyAtoms (e : Expr) : SimpM Simp.Result := do
  match operation e with
  | .add a b | .sub a b | .mul a b =>
    Simp.mkCongr (← Simp.mkCongr { expr := e.appFn!.appFn! } (← simplifyAtoms a)) (← simplifyAtoms b)
  | .neg a => Simp.mkCongr { expr := e.appFn! } (← simplifyAtoms a)
  | .pow a _ (some _) =>
    Simp.mkCongrFun (← Simp.mkCongr { expr := e.appFn!.appFn! } (← simplifyAtoms a)) e.appArg!
  | .literal _ => return { expr := e }
  | _ => Simp.simp e

/--
Multiplies out over ℕ and ℤ, so that linear arithmetic sees equal monomials as equal atoms. In a
field it only computes whole numbers.
-/
def expandPolynomial : Simp.Simproc := fun e => do
  if (operation e).operands?.all (·.isEmpty) then return .continue
  let type := e.getArg! 0
  let whole := (e.find? (operation · matches .div .. | .inv _)).isNone && (atomsOf e).isEmpty
  unless isIntegral type || whole do return .continue
  let inner ← simplifyAtoms e
  unless isSmallPolynomial inner.expr do return .done inner
  let atoms := (atomsOf inner.expr).qsort Expr.lt
  let expanded ← termOf type atoms (polyOf atoms inner.expr)
  if expanded == inner.expr then return .done inner
  .done <$> inner.mkEqTrans { expr := expanded, proof? := ← ringProof type inner.expr expanded }

def truncated? (e : Expr) : Option (Expr × Expr) := if let .monus a b := operation e then (a, b) else none

/-- Takes what is common out of both sides of a truncated subtraction. -/
def cancelSubtraction : Simp.Simproc := fun e => do
  let some (a, b) := truncated? e | return .continue
  unless isSmallPolynomial a && isSmallPolynomial b do return .continue
  let atoms := (atomsOf b (atomsOf a)).qsort Expr.lt
  let (p, q) := (polyOf atoms a, polyOf atoms b)
  let excess (p q : Poly) := (p - q).positivePart
  let common := p - excess p q
  if common.isZero then return .continue
  let term := termOf natType atoms
  let (a', b', c) := (← term (excess p q), ← term (excess q p), ← term common)
  byLemma e (mkNatSub a' b') (algebraLemma `sub_cancel)
    #[a', b', c, ← ringProof natType a (mkNatAdd a' c), ← ringProof natType b (mkNatAdd b' c)]

/-- The type, base and exponent of a power by a natural that is no numeral. -/
def symbolicPower? (e : Expr) : Option (Expr × Expr × Expr) := do
  let .pow a n _ := operation e | none
  guard n.nat?.isNone
  return (e.getArg! 0, a, n)

private def splitExponent (e a n : Expr) : MetaM Simp.Step := do
  let power := mkApp2 e.appFn!.appFn!
  match operation n with
  | .add i j => byLemma e (← mkMul (power a i) (power a j)) ``Grind.Semiring.pow_add #[a, i, j]
  | .mul c m =>
    if c.nat?.isNone then return .continue
    if a.int?.isSome && isIntegral (e.getArg! 0)
    then byLemma e (power (power a c) m) (algebraLemma `pow_mul) #[a, c, m]
    else byLemma e (power (power a m) c) (algebraLemma `pow_mul') #[a, c, m]
  | _ => return .continue

private def splitBase (e a n : Expr) : MetaM Simp.Step := do
  let power := mkApp2 e.appFn!.appFn!
  let each (b c : Expr) := mkApp2 a.appFn!.appFn! (power b n) (power c n)
  match operation a with
  | .mul b c => byLemma e (each b c) ``Grind.CommSemiring.mul_pow #[b, c, n]
  | .div b c => byLemma e (each b c) (algebraLemma `div_pow) #[b, c, n]
  | .pow b _ (some k) => byLemma e (power (power b n) a.appArg!) (algebraLemma `pow_comm) #[b, mkNatLit k, n]
  | _ => return .continue

/-- Leaves only powers of the form `a ^ n`, with `a` no product and `n` no sum. -/
def splitPower : Simp.Simproc := fun e => do
  if let some (_, a, n) := symbolicPower? e then
    let step ← splitExponent e a n
    return ← if step matches .continue _ then splitBase e a n else pure step
  let .zpow a n := operation e | return .continue
  let some k := n.int? | return .continue
  let natural := mkNatLit k.natAbs
  let power ← mkPower a natural
  if k ≥ 0 then byLemma e power ``Grind.Field.zpow_natCast #[a, natural]
  else byLemma e (← mkAppM ``Inv.inv #[power]) (algebraLemma `zpow_negative) #[a, natural]

open Grind.Semiring Grind.Ring in
/-- Moves the cast of a natural or an integer inside sums, products and powers. -/
def pushCast : Simp.Simproc := fun e => do
  let .cast source inner := operation e | return .continue
  if source.isField then return .continue
  let (type, cast) := (e.getArg! 0, fun a : Expr => (pure (.app e.appFn! a) : Builder))
  let step (result : Builder) (ofNat ofInt : Name) (arguments : Array Expr) : MetaM Simp.Step := do
    let lemma := if source == .nat then ofNat else ofInt
    let some proof ← observing? (mkAppOptM lemma (#[some type, none] ++ arguments.map some)) | return .continue
    let result ← result type
    return .visit { expr := result, proof? := mkExpectedPropHint proof (← mkEq e result) }
  match operation inner with
  | .literal n => step (.natural n) ``natCast_eq_ofNat ``intCast_ofNat #[mkRawNatLit n]
  | .add a b => step (cast a + cast b) ``natCast_add ``intCast_add #[a, b]
  | .mul a b => step (cast a * cast b) ``natCast_mul ``intCast_mul #[a, b]
  | .pow a n _ => step (.pow (cast a) n) ``natCast_pow ``intCast_pow #[a, n]
  | .sub a b => step (cast a - cast b) .anonymous ``intCast_sub #[a, b]
  | .neg a => step (-cast a) .anonymous ``intCast_neg #[a]
  | _ => return .continue

end ReiChecker.Strategy.Deduction
