import ReiChecker.Strategy.Ground

/-! Claims about all primes, divisors or moduli that follow from the first facts about them. -/

namespace ReiChecker.Strategy
open Lean Meta Algebra Numbers

private def isPrimality (e : Expr) : Bool := e.isAppOfArity (preludeName `Nat.Prime) 1

private def mostPrimeFacts : Nat := 60

/-- The facts about each pair of a prime and a term. Terms that these bring up get a second turn. -/
private def factsBeside (statements : Array Expr) : MetaM (Array Expr) := do
  let rules ← rulesIn `PrimeFact [`itself, `divisor, `remainder, `product, `power,
    `factorial, `binomial, `gcd, `coprime, `fermat, `fermatUnit, `totient, `remainderInt, `productInt, `powerInt]
  let primes := (subterms statements isPrimality).map (·.appArg!)
  let turn (statements : Array Expr) : MetaM (Array Expr) :=
    (subterms statements fun e => e.hasFVar || primes.contains e).flatMapM fun term => do
      let type ← inferType term
      unless isIntegral type || type.isProp do return #[]
      primes.flatMapM fun p => instancesFor rules ⟨cite `Beside #[type, p, term], mkConst ``True.intro⟩
  let first ← turn statements
  return (← turn (statements ++ (← first.mapM inferType))).take mostPrimeFacts

/-- Primes above and inside the terms that a hypothesis compares with all primes. -/
private def factsSought (statements : Array Expr) : MetaM (Array Expr) := do
  let universal := statements.filter fun statement => hasQuantifier statement && (statement.find? isPrimality).isSome
  let rules ← rulesIn `PrimeFact [`larger, `composite, `factor, `smallFactor]
  let isSide (term : Expr) := universal.any fun statement => statement.find? (fun e =>
    ((compared? e).isSome || e.isAppOfArity ``Dvd.dvd 4) && (e.appArg! == term || e.appFn!.appArg! == term)) |>.isSome
  let terms ← (subterms universal isSide).filterM (isNatural <$> inferType ·)
  (terms.take 3).flatMapM fun term => instancesFor rules ⟨cite `Sought #[term], mkConst ``True.intro⟩

/-- Euclid's lemma and the laws of congruences, where the divisor or modulus is not a numeral. -/
private def divisorFacts (statements : Array Expr) : MetaM (Array Expr) := do
  let rules ← rulesIn `DivisorFact [`euclid, `product, `gcd, `gcdMul, `gcdPow, `lcm,
    `add, `mul, `pow, `addInt, `subInt, `mulInt, `powInt, `congruent]
  let turn (statements : Array Expr) : MetaM (Array Expr) :=
    (subterms statements (·.hasFVar)).flatMapM fun term => do
      instancesFor rules ⟨cite `Occurs #[← inferType term, term], mkConst ``True.intro⟩
  return (← turn (statements ++ (← (← turn statements).mapM inferType))).take mostPrimeFacts

private def callsForFacts (e : Expr) : Bool :=
  isPrimality e || [``Nat.gcd, ``Nat.lcm, ``Nat.Coprime].any e.isConstOf ||
    e.isAppOfArity ``HMod.hMod 6 && e.appArg!.hasLooseBVars ||
    (preludeNames [`Nat.ModEq, `Int.ModEq]).any fun name =>
      e.isAppOfArity name 3 && (e.getArg! 0).hasLooseBVars

def primeFacts : Strategy where
  name := "prime facts"
  steps := 6000
  run claim := do
    guard ((← hasLemmas) && speaksOfIntegers claim && (claim.find? callsForFacts).isSome)
    provingEither fun goal => byContradiction goal fun facts => do
      let statements := facts.map (·.statement)
      let known := (← factsBeside statements) ++ (← factsSought statements) ++ (← divisorFacts statements)
      guard !known.isEmpty
      let closed ← (subterms statements fun e => isPrimality e && !e.hasFVar).filterMapM fun p =>
        optional ((·.2) <$> settleGround p)
      proveWith (mkConst ``False) fun goal => do finish (← addFacts goal (known ++ closed)) 1500

end ReiChecker.Strategy
