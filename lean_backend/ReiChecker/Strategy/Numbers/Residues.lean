import ReiChecker.Strategy.Finish
import ReiChecker.Strategy.Numbers.Translate

/-!
Claims about all integers that come down to finitely many remainders: divisibility, congruences,
and equations that are impossible modulo some number.
-/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

/-- For all the moduli that are tried on one goal. -/
private def mostRemainders : Nat := 60000

/-- A term of which only the remainder and the size up to a cap are tested. -/
private structure Unknown where
  term : Expr
  natural : Bool
  cap : Nat := 0
  modulus : Nat := 1

/-- What the proof of a test needs to know of each unknown. -/
private def unknownsIn (proof : Expr) : MetaM (Array Unknown) := do
  let found ← IO.mkRef (#[] : Array Unknown)
  let use (e : Expr) (lemma : Lemma .anonymous) (arity : Nat) := e.isAppOfArity lemma.name arity
  proof.forEachWhere (fun e => use e `Residue.natAtom 5 || use e `Residue.intAtom 4 || use e `Capped.atom 5) fun e => do
    let (term, need) := (e.appFn!.appArg!, (Closed.integer? (e.getArg! 0)).elim 1 (·.toNat))
    let (same, others) := (← found.get).partition (·.term == term)
    let known := same[0]?.getD { term, natural := !use e `Residue.intAtom 4 }
    found.set <| others.push <| if use e `Capped.atom 5 then { known with cap := max known.cap need }
      else { known with modulus := known.modulus.lcm need }
  found.get

private def withChoices (unknowns : Array Unknown) : Expr → Expr := Expr.replace fun e =>
  if !e.isApp || !e.appFn!.isConst then none else
  unknowns.findSome? fun { term, cap, modulus, .. } =>
    if e == capOf term then mkRawNatLit cap else if e == modulusOf term then mkRawNatLit modulus else none

/-- A loop that checks `test` on all remainders, and how the test on the unknowns' own follows. -/
private def overRemainders (test : Expr) : List Unknown → MetaM (Expr × (Expr → Expr))
  | [] => return (test, id)
  | { term, natural, cap, modulus } :: others => do
    let (inner, conclude) ← overRemainders test others
    let arguments := (if natural then #[mkRawNatLit cap] else #[]) ++ #[mkRawNatLit modulus, term]
    let own := cite (if natural then `representative else `remainder) arguments
    let less := cite (if natural then `representative_lt else `remainder_lt) (arguments.push evaluates)
    let f ← withLocalDeclD `r natType fun r => mkLambdaFVars #[r] (inner.replace fun e => if e == own then r else none)
    let bound := mkRawNatLit (cap + modulus)
    return (cite `allBetween #[f, mkNatLit 0, bound], fun all => conclude (cite `instance_of_all #[f, bound, own, less, all]))

private structure Trials where
  setting : Setting
  allows : Array Rule
  /-- The remainders that may still be tried. -/
  left : IO.Ref Nat

private partial def allowed (trials : Trials) (modulus : Option Nat) : Solver := fun goal => do
  if goal.isAppOf (lemmaName `Allows) then backward trials.allows (allowed trials modulus) goal
  else if goal.isConstOf (lemmaName `Trial) then
    return ⟨mkRawNatLit (← OptionT.mk (pure modulus)), mkConst ``True.intro⟩
  else translate trials.setting goal

/-- The test that all of `facts` pass, and its unknowns. -/
private def testOf (trials : Trials) (modulus : Option Nat) (fact : Fact) : RuleM (Solved × Array Unknown) := do
  let { output, proof } ← allowed trials modulus (cite `Allows #[fact.statement])
  let unknowns ← unknownsIn proof
  return (⟨withChoices unknowns output, withChoices unknowns proof⟩, unknowns)

private def refuteModulo (trials : Trials) (fact : Fact) (test : Solved) (unknowns : Array Unknown) : RuleM Expr := do
  let cases := unknowns.foldl (fun product unknown => product * (unknown.cap + unknown.modulus)) 1
  -- Where only sizes matter, a loop within bounds is the better way through many cases.
  guard (unknowns.any (·.modulus > 1) || cases ≤ 1000)
  guard (cases ≤ (← trials.left.get))
  let (loop, conclude) ← overRemainders (.app (mkConst ``Bool.not) test.output) unknowns.toList
  -- Most trials meet a remainder that passes at once, and cost next to nothing.
  let early ← reduceBool? loop 15
  if early.isNone then trials.left.modify (· - max cases 10000)
  guard ((← early.elim (reduceBool? loop 1200) (pure <| some ·)) == some true)
  return cite `Allows.absurd #[fact.statement, test.output, test.proof, fact.proof, conclude evaluates]

private def conjunction (facts : Array Fact) : Fact :=
  facts.foldr (init := ⟨mkConst ``True, mkConst ``True.intro⟩) fun a b =>
    ⟨mkAnd a.statement b.statement, mkApp4 (mkConst ``And.intro) a.statement b.statement a.proof b.proof⟩

/-- Moduli with few powers of each small degree, and then the claim's own numerals. -/
private def usualModuli (e : Expr) : List Nat :=
  let own := (subterms #[e] (·.isRawNatLit)).toList.filterMap (·.rawNatLit?)
  [2, 3, 4, 5, 7, 8, 9, 11, 13, 16, 6, 19, 24] ++ (own.filter fun n => 5 < n && n ≤ 200).take 4

private def refuteBy (trials : Trials) (moduli : List Nat) (facts : Array Fact) : RuleM Expr := do
  let fact := conjunction facts
  let (test, unknowns) ← testOf trials none fact
  refuteModulo trials fact test unknowns <|> do
    let own := unknowns.foldl (·.lcm ·.modulus) 1
    (own :: moduli).eraseDups.filter (· > 1) |>.firstM fun (modulus : Nat) => do
      let (stronger, unknowns) ← testOf trials modulus fact
      guard (stronger.output != test.output)
      refuteModulo trials fact stronger unknowns

/-- Takes a divisor one prime power at a time, since each has far fewer remainders. -/
private partial def refuteInParts (trials : Trials) (moduli : List Nat) (facts : Array Fact) : RuleM Expr := do
  let rules ← rulesIn `Indivisible [`nat, `int, `natMod, `intMod]
  for fact in facts, i in [0:facts.size] do
    for { statement, proof } in ← forward rules fact do
      let (m, x) := (statement.appArg!.appFn!.appArg!.rawNatLit?.getD 0, statement.appArg!.appArg!.appArg!)
      let some p := smallPrimes.find? (m % · == 0) | continue
      let (a, b) := (p ^ multiplicity p m, m / p ^ multiplicity p m)
      if m < 12 || b == 1 then continue
      let branch (d : Nat) : RuleM (Expr × Expr) := do
        let case := mkNot (mkIntDvd (toExpr (d : Int)) x)
        withLocalDeclD `h case fun h => do
          return (case, ← mkLambdaFVars #[h] (← refuteInParts trials moduli (facts.set! i ⟨case, h⟩)))
      let ((p, left), (q, right)) := (← branch a, ← branch b)
      return mkApp6 (mkConst ``Or.elim) p q (mkConst ``False)
        (cite `not_dvd_parts #[mkRawNatLit a, mkRawNatLit b, x, evaluates, proof]) left right
  refuteBy trials moduli facts

private def Trials.new : MetaM Trials := do
  let setting ← Setting.new 1
  let further ← rulesIn `Means [`memCons, `memNil, `powerRat, `squareRat]
  return {
    setting := { setting with unknowns := true, rules.meanings := setting.rules.meanings ++ further }
    allows := ← rulesIn `Allows
      [`decided, `and, `or, `restated, `eqInt, `eqNat, `prime, `anything]
    left := ← IO.mkRef mostRemainders }

/-- A homogeneous equation whose solutions are all multiples of some prime has only the solution zero. -/
private def byDescent (trials : Trials) (equation : Fact) : AttemptM Expr := do
  guard equation.statement.isEq
  let (gap, fact) ← attemptRules (againstZero equation)
  let atoms := atomsOf gap
  let terms := (polyOf atoms gap).terms
  let [degree] := (terms.map (·.1.degree)).eraseDups | failure
  guard (degree ≥ 2 && (atoms.size == 2 || atoms.size == 3))
  let primes := (smallPrimes.take 6).filter fun (p : Nat) => p ≤ 3 || terms.any (·.2.num % p == 0)
  withLocalDeclsDND (atoms.map fun _ => (`x, intType)) fun xs => primes.firstM fun (p : Nat) => do
    let equationAt (values : Array Expr) :=
      mkIntEq (gap.replace fun e => (atoms.idxOf? e).map (values[·]!)) (toExpr (0 : Int))
    let (holds, factor) := (equationAt xs, toExpr (p : Int))
    let divisible ← byContradiction (← mkForallFVars xs (← mkArrow holds (mkAndN (xs.map (mkIntDvd factor)).toList)))
      (attemptRules <| refuteBy trials [p ^ 2, p ^ 3, p ^ 4] ·)
    let scales ← mkForallFVars xs (← mkArrow (equationAt (xs.map (mkIntMul factor))) holds)
    return cite (if atoms.size == 2 then `descent2 else `descent3) <|
      #[← mkLambdaFVars xs holds, factor, compared (mkIntLE (toExpr (2 : Int)) factor), divisible,
        ← withLCtx {} {} (proveWith scales finish)] ++ atoms.push fact.proof

end Numbers
open Lean Numbers Algebra

def speaksOfIntegers (claim : Expr) : Bool :=
  (claim.find? fun e => e.isBinding && isIntegral e.bindingDomain!).isSome

/-- A power of a fraction that equals a constant says something about its numerator. -/
private def takesRationalRoot (claim : Expr) : Bool :=
  (claim.find? fun e => e.eq?.any fun (type, power, value) =>
    type.isConstOf ``Rat && !value.hasLooseBVars && power.hasLooseBVars &&
      [``HPow.hPow, ``HMul.hMul].any power.isAppOf).isSome

def proveByResidues (proposition : Expr) : AttemptM Expr := attempt do
  guard ((← hasLemmas) && !proposition.hasFVar)
  guard (speaksOfIntegers proposition || takesRationalRoot proposition)
  byContradiction proposition fun facts => do
    let facts := facts.filter (!hasQuantifier ·.statement)
    guard (facts.any (·.statement.hasFVar))
    let trials ← Trials.new
    attemptRules (refuteInParts trials (usualModuli proposition) facts) <|> facts.firstM fun equation => do
      let vanishes ← byDescent trials equation
      proveWith (mkConst ``False) fun goal => do finish (← addFacts goal #[vanishes]) 500

def residues : Strategy := { name := "residues", steps := 4000, run := fun _ => provingEither proveByResidues }

end ReiChecker.Strategy
