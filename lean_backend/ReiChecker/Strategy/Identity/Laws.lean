import ReiChecker.Strategy.Identity.Quotient

/-!
The laws of `exp` and `log`. A logarithm becomes a sum over the factors of its argument, and an
exponential a product over the terms of its own, so that equal terms come to the same atoms.
-/

namespace ReiChecker.Strategy.Identity
open Lean Meta Algebra Real

private def termOfPoly (p : Poly) : IdentityM Expr := do termOf realType (← get).atoms p

private def raised (base : Expr) (k : Nat) : MetaM Expr := Builder.pow base (mkNatLit k) realType

private partial def divideOut (p factor : Poly) (count := 0) : Poly × Nat :=
  (p.divide? factor).elim (p, count) (divideOut · factor (count + 1))

/-- The factors of a primitive polynomial, up to sign. A new one may split those that are known. -/
private def factorsOf (p : Poly) : IdentityM (List (Poly × Nat)) := do
  let mut (rest, found) := (p, [])
  for factor in p.variables.map Poly.var ++ (← get).factors.toList do
    let (quotient, count) := divideOut rest factor
    if count > 0 then (rest, found) := (quotient, (factor, count) :: found)
  if rest.constant?.isSome then return found
  let new := rest.scale (if rest.leading.2 < 0 then -1 else 1)
  let (split, kept) := (← get).factors.partition (·.divide? new |>.isSome)
  let cofactors := (split.map (divideOut · new |>.1)).filter (·.constant?.isNone)
  modify fun known => { known with factors := kept.push new ++ cofactors, isStale := known.isStale || !split.isEmpty }
  return (new, 1) :: found

/-- The logarithm of a factor, with the proof. It is an atom unless the factor is a power or a root. -/
private def logOfFactor (factor : Expr) : IdentityM (Expr × Expr) := do
  match operation factor with
  | .apply .exp a => return (a, .app (mkConst (preludeName `Real.log_exp)) a)
  | .apply .sqrt a => return (quotientOf (Function.log.of a) (plainly 2), law `log_root #[a, ← later (isPositive a)])
  | .pow a n _ => return (productOf (← castTo realType n) (Function.log.of a), law `log_power #[a, n])
  | _ =>
    discard (atom (Function.log.of factor))
    return (Function.log.of factor, reflexive (Function.log.of factor))

/-- A product of powers, the sum of their logarithms, and the proof that these go together. -/
private def logsOf (powers : List (Expr × Nat)) : IdentityM (Expr × Expr × Expr) :=
  powers.foldrM (init := (plainly 1, plainly 0, law `Logs.one #[])) fun (factor, k) (product, sum, proof) => do
    let (log, own) ← logOfFactor factor
    return (productOf (← raised factor k) product, sumOf (productOf (plainly k) log) sum,
      law `Logs.step #[factor, product, log, sum, mkRawNatLit k, own, proof])

/-- A sum of multiples, the product of their exponentials, and the proof. Each has its own already. -/
private def expsOf (terms : List (Expr × Expr × Expr × Nat)) : MetaM (Expr × Expr × Expr) :=
  terms.foldrM (init := (plainly 0, plainly 1, mkConst (preludeName `Real.exp_zero)))
    fun (term, value, own, k) (sum, product, proof) =>
      return (sumOf (productOf (plainly k) term) sum, productOf (← raised value k) product,
        law `exp_step #[term, sum, value, product, mkRawNatLit k, own, proof])

/-- `c * m` in an exponent, as multiples of terms whose exponentials are atoms or plain. -/
private def sharesOf (m : Monomial) (c : Rat) : IdentityM (List (Expr × Expr × Expr × Int)) := do
  let term ← termOfPoly (.term 1 m)
  let mut (parts, c) := ([], c)
  if let .apply .log base := operation term then
    if c.floor != 0 then parts := [(term, base, law `exp_of_log #[base, ← later (isPositive base)], c.floor)]
    c := c - c.floor
  if c == 0 then return parts
  let known := (← get).shares[m]?
  let share := (known.getD 1).lcm c.den
  modify fun it => { it with shares := it.shares.insert m share, isStale := it.isStale || known.any (· != share) }
  let unit := if share == 1 then term else quotientOf term (plainly share)
  discard (atom (Function.exp.of unit))
  return (unit, Function.exp.of unit, reflexive (Function.exp.of unit), (c * share).num) :: parts

mutual

partial def prove (a b : Expr) : IdentityM Expr := do sameness a b (← quotient a) (← quotient b)

private partial def through (e simpler proof : Expr) : IdentityM Quotient :=
  return (← quotient simpler).through e simpler proof

/-- A function of one real is the same atom at equal arguments. -/
private partial def application (e : Expr) : IdentityM Quotient := do
  let .app function a := e | atom e
  for other in (← get).atoms do
    unless other.isApp && other.appFn! == function && (← typeOf a) == realType do continue
    if other == e then break
    if let some same ← optional (prove a other.appArg!) then
      return (← atom other).through e other (mkApp6 (mkConst ``congrArg [1, 1]) realType realType a other.appArg! function same)
  atom e

private partial def logarithm (e a : Expr) : IdentityM Quotient := do
  let { numerator, denominator } := (← quotient a).value
  guard !numerator.isZero
  let constant := numerator.content / denominator.content
  let side (p : Poly) (sign : Int) : IdentityM _ := do
    let primes := (factors constant).filterMap fun (prime, k) => if k * sign > 0 then some (plainly prime, k.natAbs) else none
    logsOf (primes ++ (← (← factorsOf p.primitive).mapM fun (factor, k) => return (← termOfPoly factor, k)))
  let ((top, x, above), (bottom, y, below)) := (← side numerator 1, ← side denominator (-1))
  let ratio := quotientOf top bottom
  let signed (lemma : Lemma `Identity) (value : Expr) := (lemma, ·) <$> prove a value
  let (lemma, same) ← signed `Logs.ratio ratio <|> signed `Logs.opposite (negativeOf ratio)
  through e (differenceOf x y) (law lemma #[top, bottom, a, x, y, same, ← later (differs a (plainly 0)), above, below])

private partial def exponential (e a : Expr) : IdentityM Quotient := do
  let { numerator, denominator } := (← quotient a).value
  let some exponent := numerator.divide? denominator | application e
  let parts ← exponent.terms.flatMapM sharesOf.uncurry
  let side (sign : Int) := expsOf <| parts.filterMap fun (term, value, proof, k) =>
    if k * sign > 0 then some (term, value, proof, k.natAbs) else none
  let ((added, x, above), (subtracted, y, below)) := (← side 1, ← side (-1))
  through e (quotientOf x y) (law `exp_ratio #[added, subtracted, a, x, y, ← prove a (differenceOf added subtracted), above, below])

/-- A constant factor comes out of a root. -/
private partial def root (e a : Expr) : IdentityM Quotient := do
  let { numerator, denominator } := (← quotient a).value
  if denominator != 1 || numerator.constant?.isSome || numerator.content == 1 then return ← application e
  let (constant, rest) := (plainly numerator.content, ← termOfPoly numerator.primitive)
  through e (productOf (Function.sqrt.of constant) (Function.sqrt.of rest))
    (law `sqrt_split #[constant, rest, a, ← prove a (productOf constant rest), ← later (isPositive constant)])

private partial def ofFunction (e : Expr) : IdentityM Quotient := do
  if let some (base, a) := e.app2? (preludeName `Real.logb) then
    return ← through e (quotientOf (Function.log.of a) (Function.log.of base)) (reflexive e)
  match operation e with
  | .inv a => through e (quotientOf (plainly 1) a) (law `inv_eq #[a])
  | .apply .log a => logarithm e a
  | .apply .exp a => exponential e a
  | .apply .sqrt a => root e a
  | .rpow base a =>
    -- Such a root is also defined at 0.
    if base.hasFVar && !a.hasFVar && (← (positive base false).run).isNone then return ← atom e
    through e (Function.exp.of (productOf (Function.log.of base) a)) (cite `Real.Fact.rpow #[base, a, ← later (isPositive base)])
  | .decimal .. =>
    let .rational q ← lifted ((formOf settle e).run thorough) | failure
    through e (plainly q) (← searched (← mkEq e (plainly q)))
  | _ => application e

partial def quotient (e : Expr) : IdentityM Quotient := withIncRecDepth do
  if let some known := (← get).results[e]? then return known
  Core.checkSystem "identities"
  let result ← if (← get).settled.contains e then atom e else (← ofArithmetic quotient e).getDM (ofFunction e)
  modify fun known => { known with results := known.results.insert e result }
  return result

end

end ReiChecker.Strategy.Identity
