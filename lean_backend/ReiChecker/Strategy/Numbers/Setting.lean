import ReiChecker.Strategy.Numbers.Facts

/-! What the parts of a translation share. `Translate.lean` says what a translation is. -/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

structure Rules where
  (meanings decides sizes quick remainders splits intRemainders spans residues capped : Array Rule)

def Rules.load : CoreM Rules := do
  return {
    meanings := ← meaningRules
    decides := ← rulesIn `Decides [`not, `and, `imp, `or, `iff, `isTrue, `eqNat, `leNat, `ltNat, `dvdNat,
      `prime, `eqInt, `leInt, `ltInt, `dvdInt]
    sizes := ← rulesIn `Decides [`atMost, `atLeast, `less, `equal]
    quick := (← rulesIn `Quick [`add, `sub, `mul, `div, `mod, `pow, `gcd, `factorial, `fib, `choose, `digits,
      `ite, `decide, `beq, `bne, `and, `or, `natAbs, `addFin, `mulFin, `subFin, `sqrt]) ++
      (← rulesIn `Quick [`sumNat, `sumInt, `sumRat, `prodNat, `mappedSum, `foldedSum, `listSum, `length, `card, `totient,
      `all, `any, `filter, `divisors, `properDivisors])
    remainders := (← rulesIn `Residue [`modNat, `gcdLeft, `gcdRight, `gcdNat, `gcdInt]) ++
      (← rulesIn `Quick [`powMod])
    splits := ← rulesIn `Splits [`numeral, `cast, `neg, `add, `sub, `scale, `mul, `absolute, `pow, `mod, `whole]
    intRemainders := ← rulesIn `Residue [`modInt]
    spans := ← rulesIn `Spans [`listRange, `listRun, `range, `ico, `icc, `listFilter, `filter]
    residues := ← rulesIn `Residue [`add, `mul, `neg, `sub, `div, `pow, `periodic, `addNat, `mulNat, `divNat,
      `powNat, `truncated, `factorial, `exact]
    capped := ← rulesIn `Capped [`add, `sub, `mul, `pow, `exact] }

/-- What a translation has met so far. -/
structure Tally where
  /-- An estimate of how often the innermost loop runs. -/
  cases : Nat := 1
  failed : ExprSet := {}
  /-- What there is to say of the closed propositions that a certificate settled. -/
  details : ExprMap String := {}
  /-- What was too large, if the translation failed for that. -/
  tooLarge : Option String := none

structure Setting where
  rules : Rules
  tally : IO.Ref Tally
  mostCases : Nat
  /-- An estimate of how often the part in hand will run. -/
  repeats : Nat := 1
  /-- Free variables are unknowns, of which only remainders and small values can be tested. -/
  unknowns : Bool := false
  /-- The next loop seeks a witness within another loop, and will probably end early. -/
  seeking : Bool := false
  /-- A composite number is worth a search for a factor, to show the user. -/
  explains : Bool := false

def Setting.new (mostCases : Nat) : MetaM Setting :=
  return { rules := ← Rules.load, tally := ← IO.mkRef {}, mostCases }

/-- The setting inside a loop of `turns` turns. -/
def Setting.inLoop (setting : Setting) (turns : Nat) : RuleM Setting := do
  let repeats := setting.repeats * max 1 (if setting.seeking then min turns (turns.sqrt + 4) else turns)
  guard (repeats ≤ setting.mostCases)
  setting.tally.modify fun tally => { tally with cases := max tally.cases repeats }
  return { setting with repeats, seeking := false }

/-- Solves any goal of a translation. -/
abbrev Translator := Setting → Solver

def decides (p : Expr) : Expr := cite `Decides #[p]

def quickNat (e : Expr) : Expr := mkApp2 (mkConst ``Eq [1]) natType e

/-- Whether there is a power whose exponent is not known to be small, a large factorial, or worse. -/
def hasSteepPower (e : Expr) : Bool :=
  (e.find? fun part => Closed.isHuge part || part.isAppOfArity ``HPow.hPow 6 &&
    (Closed.value part.appArg!).toOption.all (· > 4096) ||
    applies .factorial part &&
      (Closed.value part.appArg!).toOption.any (· > 20000)).isSome

/-- The numeral that a closed integer term equals. -/
def evaluateInt (solve : Solver) (e : Expr) : RuleM Solved := do
  guard !e.hasFVar
  if let .ok value := Closed.value e then
    unless hasSteepPower e do return ⟨toExpr value.num, mkApp2 (mkConst ``Eq.refl [1]) intType e⟩
  let parts ← solve (cite `Splits #[e])
  let (a, b) := (parts.output.appFn!.appArg!, parts.output.appArg!)
  let numeral := toExpr ((← OptionT.mk (reduceNat? a)) - (← OptionT.mk (reduceNat? b)) : Int)
  return ⟨numeral, cite `Splits.value #[e, a, b, numeral, parts.proof, evaluates]⟩

/-- The raw literal that a closed natural term equals. -/
def evaluateNat (solve : Solver) (e : Expr) : RuleM (Nat × Expr) := do
  guard !e.hasFVar
  let quick ← solve (quickNat e)
  let value ← OptionT.mk (reduceNat? quick.output)
  let same := mkApp3 (mkConst ``Nat.eq_of_beq_eq_true) quick.output (mkRawNatLit value) evaluates
  return (value, mkApp6 (mkConst ``Eq.trans [1]) natType e quick.output (mkRawNatLit value) quick.proof same)

/-- Turns a test of `p` at `x` into a function of `x`, and its proof into one of `x` and `assumed`. -/
def abstractTest (x : Expr) (assumed : Array Expr) (p : Expr) (test : Solved) : RuleM Solved := do
  guard !(test.output.hasAnyFVar (assumed.contains <| .fvar ·))
  let test := if test.output.isAppOf ``Bool.rec then
    ⟨mkApp2 (mkConst ``id [1]) (mkConst ``Bool) test.output, cite `Decides.sealed #[p, test.output, test.proof]⟩
    else test
  return ⟨← mkLambdaFVars #[x] test.output, ← mkLambdaFVars (#[x] ++ assumed) test.proof⟩

end ReiChecker.Strategy.Numbers
