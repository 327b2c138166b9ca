import ReiChecker.Strategy.Numbers.Intervals
import ReiChecker.Strategy.Numbers.Reshape
import ReiChecker.Strategy.Numbers.Setting

/-!
Turns `∀ x, p x` into a loop. Only the exceptions matter: if `¬p x` confines `x` to a range or a
list, the loop goes over that.
-/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

/-- For a range or a list whose length depends on outer variables in a way that is not known. -/
private def guessedTurns : Nat := 16

private def sides (statement : Expr) : Expr × Expr := (statement.appFn!.appArg!, statement.appArg!)

private def isRelation (statement : Expr) : Bool :=
  [``Eq, ``LE.le, ``LT.lt, ``Dvd.dvd, ``Membership.mem].any statement.isAppOf

/-- A variable, with the assumption that it is an exception. -/
private structure Exception where
  (x assumed : Expr)

/-- Whether a term can be computed before the loop starts. -/
private def Exception.isOuter (it : Exception) (e : Expr) : Bool :=
  !e.hasAnyFVar fun id => id == it.x.fvarId! || id == it.assumed.fvarId!

/-- The facts that relate `x` alone to an outer term. -/
private def isolated (it : Exception) (facts : Array Fact) : MetaM (Array Fact) := do
  let rules ← rulesIn `Isolates [`left, `right, `scaled, `squared, `square, `leftInt,
    `rightInt, `minuend, `subtrahend, `scaledInt, `pinned, `pinnedInt, `atMost, `atMostInt, `product,
    `factors, `lcm, `remainder, `divisor]
  let turns ← rulesIn `Isolates [`symm, `above, `aboveInt]
  let facts := facts.filter (isRelation ·.statement)
  let mut pending := facts ++ (← facts.flatMapM (forward turns))
  let mut found := #[]
  while !pending.isEmpty do
    found := found ++ pending.filter fun fact =>
      let (a, b) := sides fact.statement
      a == it.x && it.isOuter b || b == it.x && it.isOuter a
    pending ← pending.flatMapM fun fact =>
      let (a, b) := sides fact.statement
      if a.containsFVar it.x.fvarId! && it.isOuter b then forward rules fact else pure #[]
  return found

private partial def isRange (set : Expr) : Bool :=
  [``List.range, ``List.range'].any set.isAppOf || set.isAppOf (preludeName `Finset.filter) ||
    (preludeNames [`Finset.range, `Finset.Ico, `Finset.Icc, `Finset.Ioc, `Finset.Ioo]).any set.isAppOf

private def Exception.isListed (it : Exception) (statement : Expr) : Bool :=
  statement.isAppOfArity ``Membership.mem 5 && statement.appArg! == it.x &&
    [``List, preludeName `Finset].any (statement.getArg! 1).isAppOf &&
    it.isOuter (sides statement).1 && !isRange (sides statement).1

/-- The test of one case. Facts about `x` alone come first, to spare the inner loops. -/
private def testCase (translate : Translator) (setting : Setting) (it : Exception) (body : Expr)
    (facts : Array Fact) : RuleM Solved := do
  let guards := if !hasQuantifier body then #[] else facts.filter fun { statement, .. } =>
    statement.containsFVar it.x.fvarId! && !statement.containsFVar it.assumed.fvarId! && !hasQuantifier statement
  let selective := guards.any fun fact => ![``LE.le, ``LT.lt, ``Membership.mem].any fact.statement.isAppOf
  let setting := if selective then { setting with repeats := setting.repeats / 6 + 1 } else setting
  let guarded := guards.foldr (fun fact rest => .forallE `h fact.statement rest .default) body
  let test ← translate setting (decides guarded)
  let (_, proof) ← guards.foldlM (init := (guarded, test.proof)) fun (stated, proof) fact => do
    let rest := stated.bindingBody!
    -- An exception to the rest is an exception to the body.
    let needed ← withLocalDeclD `h (mkNot rest) fun other => do
      let weaken ← withLocalDeclD `holds body fun holds => do
        mkLambdaFVars #[holds] (.app other (constantIn rest body holds))
      mkLambdaFVars #[other] (fact.proof.replaceFVar it.assumed weaken)
    return (rest, cite `Decides.guarded #[rest, fact.statement, test.output, needed, proof])
  return { test with proof }
where
  constantIn (stated body proof : Expr) : Expr :=
    if stated == body then proof else
    match stated with
    | .forallE name type rest info => .lam name type (constantIn rest body proof) info
    | _ => proof

/-- Primes that grow fast need a certificate each, so their few cases are written out. -/
private def unrolledLoop (solve : Solver) (p list : Expr) : RuleM Solved := do
  let grows (e : Expr) := e.isAppOfArity ``HPow.hPow 6 && e.appArg!.nat?.all (· > 3) ||
    (preludeNames [`Nat.factorial, `Nat.fib]).any e.isAppOf
  guard (p.bindingDomain! == natType && !p.hasFVar)
  guard (p.find? fun e => e.isAppOf (preludeName `Nat.Prime) && (e.find? grows).isSome).isSome
  let length ← OptionT.mk (reduceNat? (mkApp2 (mkConst ``List.length [0]) natType list))
  guard (length ≤ 130)
  let values ← (List.range length).mapM fun i => mkNatLit <$> OptionT.mk
    (reduceNat? (mkApp4 (mkConst ``List.getD [0]) natType list (mkNatLit i) (mkNatLit 0)))
  let (_, test) ← values.foldrM (init := ([], ⟨toExpr true, cite `Decides.forallNil #[p]⟩))
    fun value ((later, rest) : List Expr × Solved) => do
      let case ← solve (decides (p.beta #[value]))
      let proof := cite `Decides.forallCons
        #[p, value, ← mkListLit natType later, case.output, rest.output, case.proof, rest.proof]
      return (value :: later, ⟨(← inferType proof).appArg!, proof⟩)
  return test

private def Exception.among (it : Exception) (p : Expr) (member : Fact) (test : Solved) : MetaM Solved :=
  return ⟨test.output, cite `Decides.among #[p.bindingDomain!, p, ← mkLambdaFVars #[it.x] member.statement,
    test.output, ← mkLambdaFVars #[it.x, it.assumed] member.proof, test.proof]⟩

private def overList (translate : Translator) (setting : Setting) (it : Exception) (p : Expr)
    (member : Fact) (facts : Array Fact) : RuleM Solved := do
  let (type, set) := (p.bindingDomain!, (sides member.statement).1)
  let list ← if (member.statement.getArg! 1).isAppOf ``List then pure set
    else mkAppM (preludeName `Finset.members) #[set]
  if let some test ← optional (unrolledLoop (translate setting) p list) then return ← it.among p member test
  let quick ← translate setting (mkApp2 (mkConst ``Eq [1]) (.app (mkConst ``List [0]) type) list)
  let length ← reduceNat? (mkApp2 (mkConst ``List.length [0]) type quick.output)
  let inner ← setting.inLoop (length.getD guessedTurns)
  let body := p.beta #[it.x]
  let case ← withLocalDeclD `h member.statement fun assumed => do
    abstractTest it.x #[assumed] body (← testCase translate inner it body facts)
  let listed := cite `Decides.forallList #[type, p, case.output, list, quick.output, quick.proof, case.proof]
  it.among p member ⟨(← inferType listed).appArg!, listed⟩

/-- `low ≤ x` and `x < high`. -/
private def numericBounds (x : Expr) (natural : Bool) (interval : Interval) : Array Fact :=
  let (l, u) := (toExpr interval.low.value, toExpr interval.high.value)
  if natural then
    let (low, high) := (mkNatLit interval.low.value.toNat, mkNatLit (interval.high.value + 1).toNat)
    #[⟨mkNatLE low x, cite `Bound.lowNat #[x, l, low, interval.low.proof, compared (mkIntLE (castToInt low) l)]⟩,
      ⟨mkNatBelow x high, cite `Bound.highNat #[x, u, high, interval.high.proof, compared (mkIntLT u (castToInt high))]⟩]
  else
    let high := toExpr (interval.high.value + 1)
    #[⟨mkIntLE l x, interval.low.proof⟩,
      ⟨mkIntLT x high, cite `Bound.highInt #[x, u, high, interval.high.proof, compared (mkIntLT u high)]⟩]

/-- One bound that is as tight as all of `bounds`. -/
private def tightest (lemma : Lemma .anonymous) (x : Expr) (limit : Expr → Expr) (bounds : Array Fact) : RuleM Fact := do
  let some first := bounds[0]? | failure
  (bounds.extract 1).foldlM (init := first) fun a b => do
    let proof := cite lemma #[x, limit a.statement, limit b.statement, a.proof, b.proof]
    return ⟨← inferType proof, proof⟩

private def overRange (translate : Translator) (setting : Setting) (it : Exception) (p : Expr)
    (facts : Array Fact) : RuleM Solved := do
  let (x, type, solve) := (it.x, p.bindingDomain!, translate setting)
  let natural := type == natType
  let outer ← (← getPropHyps).flatMapM fun id => do
    let statement ← id.getType
    -- The assumptions of outer variables are not available inside their loops.
    if (← id.getUserName) == `exception then pure #[]
    else plainFacts setting.rules.meanings ⟨statement, .fvar id⟩
  let term := if natural then castToInt x else x
  let confined (facts : Array Fact) := confine setting.rules.meanings (evaluateInt solve) (facts ++ outer) term
  let interval ← optional <| confined facts <|> do
    let roots ← reshaped term facts
    guard !roots.isEmpty
    confined (roots ++ facts)
  let width := interval.map fun ⟨low, high⟩ => (high.value + 1 - low.value).toNat
  let alone ← isolated it facts
  let pinned := alone.any (·.statement.isEq)
  if !pinned && width.all (· > 64) then
    if let some member := alone.find? (it.isListed ·.statement) then
      return ← overList translate setting it p member facts
  let bounds := (interval.elim #[] (numericBounds x natural)) ++
    alone.filter fun fact => interval.isNone || (sides fact.statement).1.hasFVar && (sides fact.statement).2.hasFVar
  let lows := bounds.filter fun fact => fact.statement.isAppOf ``LE.le && fact.statement.appArg! == x
  let highs := bounds.filter fun fact => fact.statement.isAppOf ``LT.lt && fact.statement.appArg! != x
  guard (interval.isSome || pinned || highs.all (·.statement.appArg!.hasFVar))
  let low ← if natural && lows.isEmpty then pure ⟨mkNatLE (mkNatLit 0) x, .app (mkConst ``Nat.zero_le) x⟩
    else tightest (if natural then `Bound.aboveNat else `Bound.aboveInt) x (sides · |>.1) lows
  let high ← tightest (if natural then `Bound.belowNat else `Bound.belowInt) x (·.appArg!) highs
  let inner ← setting.inLoop <| if pinned then 1
    else width.elim guessedTurns fun width => if bounds.size > 2 then width / 2 else width
  let (start, stop) := ((sides low.statement).1, high.statement.appArg!)
  if natural then
    let proof := cite `mem_between #[start, stop, x, low.proof, high.proof]
    let member : Fact := ⟨← inferType proof, proof⟩
    if let some test ← optional (unrolledLoop solve p (sides member.statement).1) then
      return ← it.among p member test
  let body := p.beta #[x]
  let case ← withLocalDeclD `h low.statement fun above => withLocalDeclD `h high.statement fun below => do
    abstractTest x #[above, below] body (← testCase translate inner it body facts)
  let quick (e : Expr) := solve (mkApp2 (mkConst ``Eq [1]) type e)
  let (start', stop') := (← quick start, ← quick stop)
  let bounded ← mkLambdaFVars #[x, it.assumed] <|
    mkApp4 (mkConst ``And.intro) low.statement high.statement low.proof high.proof
  let proof := cite (if natural then `Decides.forallNat else `Decides.forallInt)
    #[p, case.output, start, stop, start'.output, stop'.output, start'.proof, stop'.proof, bounded, case.proof]
  return ⟨(← inferType proof).appArg!, proof⟩

/-- The test of `∀ x, p x`, where the exceptions lie in a list or, over ℕ and ℤ, in a range. -/
def boundedLoop (translate : Translator) (setting : Setting) (p : Expr) : RuleM Solved :=
  withLocalDeclD p.bindingName! p.bindingDomain! fun x => do
    let negated := mkNot (p.beta #[x])
    withLocalDeclD `exception negated fun assumed => do
      let it : Exception := { x, assumed }
      let facts ← plainFacts setting.rules.meanings ⟨negated, assumed⟩ it.isListed
      if let some member := facts.find? (it.isListed ·.statement) then
        return ← overList translate setting it p member facts
      guard (p.bindingDomain! == natType || p.bindingDomain! == intType)
      overRange translate setting it p facts

end ReiChecker.Strategy.Numbers
