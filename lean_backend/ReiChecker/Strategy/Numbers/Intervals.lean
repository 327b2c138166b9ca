import ReiChecker.Algebra.Modular
import ReiChecker.Strategy.Numbers.Facts

/-! Numeric bounds on an integer term, found by narrowing an interval for every term of some facts. -/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

private def consequences : CoreM (Array Rule) := rulesIn `Follows
  [`le, `lt, `eq, `ne, `dvd, `both, `apart, `prime, `listed, `listedInt, `natural, `castAdd, `castMul,
   `castPow, `castSub, `castDiv, `castMod, `gcd, `lcm, `sqrt, `fin, `natAbs, `absolute, `factorial, `fib,
   `sub, `mul, `square, `pow]

private def narrowings : CoreM (Array Rule) := return (← rulesIn `Narrows
  [`leHigh, `leLow, `ltHigh, `ltLow, `neLow, `negHigh, `negLow, `negatedHigh, `negatedLow, `addHigh,
   `addLow, `leftHigh, `leftLow, `rightHigh, `rightLow, `modHigh, `modLow, `divisor, `negativeDivisor, `multiple]) ++
  (← rulesIn `Narrows
  [`mulLow, `mulHigh, `mulNegative, `factorHigh, `factorLow, `factorNegative, `factorPositive, `evenPower,
   `powLow, `powHigh, `powSign, `powPositive, `root, `evenRoot, `oddRoot, `exponent])

private def mostFacts : Nat := 600
private def mostSweeps : Nat := 16

structure Bound where
  value : Int
  proof : Expr

/-- Proofs of `AtLeast` and `AtMost`. -/
structure Interval where
  (low high : Bound)

private structure Network where
  seen : ExprSet := {}
  rules : Array Primed := #[]
  /-- By the goal `AtMost term` or `AtLeast term`. -/
  bounds : ExprMap Bound := {}
  changed : Bool := false
  contradiction : Option Expr := none

private abbrev NetworkM := StateRefT Network MetaM

private def widenedHigh (term e proof : Expr) (value : Int) : Bound :=
  ⟨value, cite `Bound.high #[term, e, toExpr value, proof, compared (mkIntLE e (toExpr value))]⟩

private def widenedLow (term e proof : Expr) (value : Int) : Bound :=
  ⟨value, cite `Bound.low #[term, e, toExpr value, proof, compared (mkIntLE (toExpr value) e)]⟩

private def Network.interval? (network : Network) (term : Expr) : Option Interval :=
  return ⟨← network.bounds[cite `AtLeast #[term]]?, ← network.bounds[cite `AtMost #[term]]?⟩

/-- Keeps a bound if it is tighter than the one known. -/
private def record (fact : Fact) : NetworkM Unit := do
  let .app goal@(.app side term) e := fact.statement | return
  let some value := (Closed.integer? e).filter (·.natAbs.log2 < 256) | return
  let upper := side.isConstOf (lemmaName `AtMost)
  if let some known := (← get).bounds[goal]? then
    if (if upper then known.value ≤ value else value ≤ known.value) then return
  let bound := (if upper then widenedHigh else widenedLow) term e fact.proof value
  modify fun network => { network with bounds := network.bounds.insert goal bound, changed := true }
  let some ⟨low, high⟩ := (← get).interval? term | return
  if high.value < low.value then
    let (l, u) := (toExpr low.value, toExpr high.value)
    modify ({ · with
      contradiction := cite `Bound.crossed #[term, l, u, low.proof, high.proof, compared (mkIntLT u l)] })

private def lookUp (bounds : ExprMap Bound) : Solver := fun goal => do
  if let some bound := bounds[goal]? then return ⟨toExpr bound.value, bound.proof⟩
  let .app (.app (.const name _) a) b := goal | failure
  let (some a, some b) := (Closed.integer? a, Closed.integer? b) | failure
  let answer := if name == lemmaName `Root then toExpr (floorRoot a.toNat (max 1 b.toNat) : Int)
    else mkNatLit ((List.range 256).findIdx (b < a ^ ·.succ))
  return ⟨answer, mkConst ``True.intro⟩

/-- The integer terms that a fact relates, or of which a mentioned term is made. -/
private def operands (statement : Expr) : Array Expr :=
  let e := statement.not?.getD statement
  let e := if e.isAppOf (lemmaName `Mentions) then e.appArg! else e
  if e.getAppNumArgs < 3 || e.getArg! 0 != intType then #[] else
  match operation e with
  | .neg a | .pow a .. => #[a]
  | .add a b | .mul a b | .remainder a b => #[a, b]
  | _ => if [``LE.le, ``LT.lt, ``Eq, ``Dvd.dvd].any e.isAppOf then #[e.appFn!.appArg!, e.appArg!] else #[]

/-- Gives a closed integer term its numeral, and a proof that they are equal. -/
abbrev Evaluator := Expr → RuleM Solved

private def mentions (term : Expr) : Fact := ⟨cite `Mentions #[term], mkConst ``True.intro⟩

private partial def absorb (follows narrows : Array Rule) (evaluate : Evaluator) (fact : Fact) :
    NetworkM Unit := do
  if (← get).seen.contains fact.statement || (← get).seen.size > mostFacts then return
  modify fun network => { network with seen := network.seen.insert fact.statement }
  if let some term := (fact.statement.app1? (lemmaName `Mentions)).filter (!·.hasFVar) then
    let some ⟨numeral, proof⟩ ← (evaluate term).run | return
    let both := mkAnd (cite `AtMost #[term, numeral]) (cite `AtLeast #[term, numeral])
    return ← (conjuncts ⟨both, cite `Bound.exact #[term, numeral, proof]⟩).forM record
  let rules ← primed narrows fact
  modify fun network => { network with rules := network.rules ++ rules }
  for next in (← forward follows fact) ++ (operands fact.statement).map mentions do
    absorb follows narrows evaluate next

/-- Sweeps down the terms and up again until nothing changes. -/
private def propagate : NetworkM Unit := do
  for _ in [0:mostSweeps] do
    Core.checkSystem "intervals"
    modify fun network => { network with changed := false, rules := network.rules.reverse }
    for rule in (← get).rules do
      if (← get).contradiction.isSome then return
      if let some fact ← (rule (lookUp (← get).bounds)).run then (conjuncts fact).forM record
    unless (← get).changed do return

private def empty (term falsehood : Expr) : Interval :=
  let bound (side : Lemma .anonymous) (value : Int) : Bound :=
    ⟨value, mkApp2 (mkConst ``False.elim [0]) (cite side #[term, toExpr value]) falsehood⟩
  ⟨bound `AtLeast 1, bound `AtMost 0⟩

/-- The interval that holds in either case. The proofs of `a` and `b` take their case as an argument. -/
private def hull (term : Expr) (either : Fact) (a b : Interval) : Interval :=
  let (p, q) := (either.statement.appFn!.appArg!, either.statement.appArg!)
  let join (side : Lemma .anonymous) (widen : Expr → Expr → Expr → Int → Bound) (a b : Bound) (value : Int) : Bound :=
    let branch (case : Expr) (known : Bound) :=
      Expr.lam `h case (widen term (toExpr known.value) (.app known.proof (.bvar 0)) value).proof .default
    ⟨value, mkApp6 (mkConst ``Or.elim) p q (cite side #[term, toExpr value]) either.proof
      (branch p a) (branch q b)⟩
  ⟨join `AtLeast widenedLow a.low b.low (min a.low.value b.low.value),
    join `AtMost widenedHigh a.high b.high (max a.high.value b.high.value)⟩

/-- The interval in which the facts confine `term`. Disjunctions are split where that is needed. -/
partial def confine (meanings : Array Rule) (evaluate : Evaluator) (facts : Array Fact) (term : Expr) :
    RuleM Interval := do
  let (follows, narrows) := (← consequences, ← narrowings)
  let splits ← IO.mkRef 24
  let rec search (network : Network) (facts pending : Array Fact) : RuleM Interval := do
    let (_, network) ← (do facts.forM (absorb follows narrows evaluate); propagate).run network
    if let some falsehood := network.contradiction then return empty term falsehood
    if let some interval := network.interval? term then return interval
    let pending := facts.filter (·.statement.isAppOfArity ``Or 2) ++ pending
    let some either := pending[0]? | failure
    guard (0 < (← splits.modifyGet fun left => (left, left - 1)))
    let assuming (case : Expr) : RuleM Interval := withLocalDeclD `h case fun assumed => do
      let ⟨low, high⟩ ← search network (← plainFacts meanings ⟨case, assumed⟩) (pending.extract 1)
      let close (bound : Bound) : MetaM Bound :=
        return { bound with proof := ← mkLambdaFVars #[assumed] bound.proof }
      return ⟨← close low, ← close high⟩
    return hull term either (← assuming either.statement.appFn!.appArg!) (← assuming either.statement.appArg!)
  search {} (facts.push (mentions term)) #[]

end ReiChecker.Strategy.Numbers
