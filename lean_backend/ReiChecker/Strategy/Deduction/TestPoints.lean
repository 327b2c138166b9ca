import ReiChecker.Strategy.Deduction.Expand

/-!
Terms that might be witnesses. A linear formula changes its truth only at the roots of its
comparisons, once the inner variables are eliminated pairwise; so the points at, beside and between
those roots are all that there is to try. Templates serve the formulas that are not linear.
-/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

/-- The term inside its casts and its `toNat`. -/
private partial def bare (e : Expr) : Expr := if applies .toNat (uncast e) then bare (uncast e).appArg! else uncast e

/-- As if nothing in the term were truncated or rounded. -/
private def idealized (e : Expr) : Operation := operationBy (fun type => NumberType.of? type *> some .rat) (bare e)

/-- The comparison with each `min`, `max` and `if` replaced by either of its values. -/
private partial def branches (a b : Expr) (depth : Nat := 4) : Array (Expr × Expr) :=
  let isChoice (e : Expr) := [``Min.min, ``Max.max].any (e.isAppOfArity · 4) || e.isAppOfArity ``ite 5
  match depth, a.find? isChoice <|> b.find? isChoice with
  | depth + 1, some choice =>
    let (first, second) := (choice.appFn!.appArg!, choice.appArg!)
    let taking (value : Expr) :=
      let put := Expr.replace fun e => if e == choice then value else none
      branches (put a) (put b) depth
    taking first ++ taking second ++ branches first second depth
  | _, _ => #[(a, b)]

/-- The comparisons in a formula. Bound variables become the free ones in the state. -/
private partial def comparisonsIn (e : Expr) : StateT (Array Expr) MetaM (Array (Expr × Expr)) := do
  match e with
  | .mdata _ e => comparisonsIn e
  | .forallE _ type body _ | .lam _ type body _ =>
    let x := Expr.fvar (← mkFreshFVarId)
    modify (·.push x)
    return (← comparisonsIn type) ++ (← comparisonsIn (body.instantiate1 x))
  | _ =>
    let some ⟨_, type, a, b⟩ := compared? e | e.getAppArgs.flatMapM comparisonsIn
    return if isNumberType type && isSmallPolynomial a && isSmallPolynomial b then branches a b else #[]

/-- `p` as `slope * x ^ degree + rest`, if it is of that form. -/
private def inVariable (p : Poly) (x degree : Nat) : Option (Poly × Poly) := do
  guard (p.degreeIn x == degree && p.terms.all (·.1.exponent x % degree == 0))
  return (p.coefficient x degree, p.coefficient x 0)

private def mostForms : Nat := 24

private def distinctForms (forms : Array Poly) : Array Poly :=
  let primitive (p : Poly) := (if p.leading.2 < 0 then -p else p).primitive
  ((forms.filter fun p => 0 < p.degree && p.degree < Poly.mostDegree).map primitive).toList.eraseDups.toArray.take mostForms

/-- Where the roots in `x` of two forms meet. -/
private def project (forms : Array Poly) (x : Nat) : Array Poly :=
  let linear := forms.filterMap (inVariable · x 1)
  distinctForms <| forms.filter (·.degreeIn x == 0) ++
    linear.flatMap fun (a, b) => linear.map fun (c, d) => a * d - c * b

/-- `numerator / denominator` in `type`, rounded if that is ℕ or ℤ. -/
private def quotientIn (type : Expr) (atoms : Array Expr) (numerator denominator : Poly) :
    MetaM Expr := do
  let (numerator, denominator) := if denominator.leading.2 < 0 then (-numerator, -denominator) else (numerator, denominator)
  let used (i : Nat) := numerator.degreeIn i + denominator.degreeIn i > 0
  let types ← (atoms.zipIdx.filter (used ·.2)).mapM (typeOf ·.1)
  let work := if isField type then type else if types.any isField then ratType
    else if types.all isNatural && isNatural type then type else intType
  guard (!isIntegral type || types.all fun t => isIntegral t || t.isConstOf ``Rat)
  let atoms ← atoms.mapIdxM fun i atom => if used i then castTo work atom else pure atom
  let term := signedTerm work atoms
  let mut e ← term numerator
  if denominator != 1 then e ← mkAppM ``HDiv.hDiv #[e, ← term denominator]
  if work != type && isField work then e := Function.ratFloor.of e
  return if work != type && isNatural type then Function.toNat.of e else e

private def moduliIn (formula : Expr) : List Nat :=
  let isModulus (k e : Expr) := match operation e with
    | .remainder _ modulus => modulus == k
    | _ => e.isAppOfArity ``Dvd.dvd 4 && e.appFn!.appArg! == k
  ((subterms #[formula] fun k => k.nat?.isSome && (formula.find? (isModulus k)).isSome).filterMap (·.nat?)).toList

structure Points where
  /-- The roots, then the points beside and between them. -/
  solved : Array Expr
  templates : Array Expr

private def near (type : Expr) (roots : Array Builder) (period : Nat) : Array Builder :=
  let beside := roots.map (· + 1) ++ roots.map (· - 1)
  if isField type then beside ++ roots.zipIdx.flatMap fun (a, i) => (roots.take i).map fun b => (a + b) / 2 else
  let residues := (if 1 < period && period ≤ 60 then Array.range period else #[]).map Builder.natural
  beside ++ roots.map (· + 2) ++ (roots.take 2).flatMap fun root =>
    residues.map (.natural period * (root / .natural period + 1) + ·) ++ residues.map (root + ·)

private def templatesFor (type : Expr) (variables roots : Array Expr) : Array Builder :=
  let singles := (variables ++ roots.take 2).flatMap fun (term : Expr) =>
    let v : Builder := term
    #[v, v + 1, 2 * v, v / 2, v * v, v * v + 1, 2 * v + 1] ++ if isNatural type then #[Builder.pow 2 term]
      else #[-v, max v (-v) + 1] ++ if isField type then #[min 1 (v / 10), min 1 (v / 100)] else #[]
  singles ++ variables.zipIdx.flatMap fun (a, i) =>
    (variables.take i).flatMap fun b => (#[pure a + pure b, pure a * pure b] : Array Builder)

/-- Points for `x` in `formula`, in terms of `variables` and not of the `later` unknowns. -/
def testPoints (x formula : Expr) (later variables : Array Expr) : MetaM Points := do
  let type ← typeOf x
  let (comparisons, inner) ← (comparisonsIn formula).run later
  let naturals ← later.filterM fun v => isNatural <$> typeOf v
  let comparisons := naturals.map (·, mkNatLit 0) ++ comparisons
  let leaf (e : Expr) : StateM (Array Expr) Poly := modifyGet fun known =>
    (.var (known.idxOf (bare e)), if known.contains (bare e) then known else known.push (bare e))
  let gap (a b : Expr) : StateM (Array Expr) (Option Poly) :=
    return ((← expand idealized leaf 10000 a).add? 10000 (← expand idealized leaf 10000 b).neg).map (·.numerator)
  let (gaps, atoms) := ((comparisons.filterMapM gap.uncurry).run #[x]).run
  let hidden := (Array.range atoms.size).filter fun i => i > 0 && (inner.push x).any (·.occurs atoms[i]!)
  let forms := hidden.reverse.foldl project (distinctForms gaps)
  let rootsOf (degree : Nat) := (forms.filterMap (inVariable · 0 degree)).take 8 |>.filterMapM
    fun (slope, rest) => observing? (quotientIn type atoms (-rest) slope)
  let roots ← rootsOf 1
  let squares ← rootsOf 2
  let radicals := if type == realType then squares.map Function.sqrt.of else #[]
  let own ← variables.filterM fun v => return (← typeOf v) == type
  return {
    solved := roots ++ radicals ++ (← (near type (roots.map pure) ((moduliIn formula).foldl Nat.lcm 1)).mapM (ReaderT.run · type))
    templates := ← (templatesFor type (own.take 4) (roots ++ squares)).mapM (ReaderT.run · type) }

end ReiChecker.Strategy.Deduction
