import ReiChecker.Strategy.Algebra.Expand

/-!
Terms that might be witnesses. A linear formula changes its truth only at the roots of its
comparisons, once the inner variables are eliminated pairwise; so the points at, beside and between
those roots are all that there is to try. Templates serve the formulas that are not linear.
-/

namespace ReiChecker.Strategy.Algebra
open Lean Meta

/-- The term as if its casts, truncations and roundings were not there. It is only read, never typed. -/
private partial def idealized (e : Expr) : Expr :=
  if [``Nat.cast, ``Int.cast].any (e.isAppOfArity · 3) || e.isAppOfArity ``Int.toNat 1
      || e.isAppOfArity (preludeName `Rat.cast) 1 then idealized e.appArg!
  else if [``HAdd.hAdd, ``HSub.hSub, ``HMul.hMul, ``HDiv.hDiv].any (e.isAppOfArity · 6) then
    let arguments := e.getAppArgs.set! 0 (mkConst ``Rat) |>.modify 4 idealized |>.modify 5 idealized
    mkAppN e.getAppFn arguments
  else match operation e with
    | .neg a | .inv a => .app e.appFn! (idealized a)
    | .pow a _ => mkApp2 e.appFn!.appFn! (idealized a) e.appArg!
    | _ => e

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
  | _, _ => #[(idealized a, idealized b)]

/-- The comparisons in a formula. Bound variables become the free ones in the state. -/
private partial def comparisonsIn (e : Expr) : StateT (Array Expr) MetaM (Array (Expr × Expr)) := do
  match e with
  | .mdata _ e => comparisonsIn e
  | .forallE _ type body _ | .lam _ type body _ =>
    let x := Expr.fvar (← mkFreshFVarId)
    modify (·.push x)
    return (← comparisonsIn type) ++ (← comparisonsIn (body.instantiate1 x))
  | _ =>
    let some (type, a, b) := compared? e | e.getAppArgs.flatMapM comparisonsIn
    return if isNumberType type && isSmallPolynomial a && isSmallPolynomial b then branches a b else #[]

/-- `p` as `slope * x ^ degree + rest`, if it is of that form. -/
private def inVariable (p : Poly) (x degree : Nat) : Option (Poly × Poly) := do
  let (moving, fixed) := (termsOf p).partition (·.2.degreeOf x > 0)
  guard (!moving.isEmpty && moving.all (·.2.degreeOf x == degree))
  let sum (terms : List (Int × Mon)) := terms.foldl (fun (p : Poly) (k, m) => p.insert k m) (.num 0)
  return (sum (moving.map fun (k, m) => (k, m.cancelVar x)), sum fixed)

private def mostForms : Nat := 24

private def distinctForms (forms : Array Poly) : Array Poly :=
  let primitive (p : Poly) := p.divConst (p.gcdCoeffs * p.lc.sign)
  ((forms.filter (·.degree > 0)).map primitive).toList.eraseDups.toArray.take mostForms

/-- Where the roots in `x` of two forms meet. -/
private def project (forms : Array Poly) (x : Nat) : Array Poly :=
  let linear := forms.filterMap (inVariable · x 1)
  distinctForms <| forms.filter (·.maxDegreeOf x == 0) ++
    linear.flatMap fun (a, b) => linear.map fun (c, d) => subtract (a.mul d) (c.mul b)

/-- `numerator / denominator` in `type`, rounded if that is ℕ or ℤ. -/
private def quotientIn (type : Expr) (atoms : Array Expr) (numerator denominator : Poly) :
    MetaM Expr := do
  let sign := if denominator.lc < 0 then -1 else 1
  let (numerator, denominator) := (numerator.mulConst sign, denominator.mulConst sign)
  let used (i : Nat) := numerator.maxDegreeOf i + denominator.maxDegreeOf i > 0
  let types ← (atoms.zipIdx.filter (used ·.2)).mapM (typeOf ·.1)
  let work := if isField type then type else if types.any isField then mkConst ``Rat
    else if types.all isNatural && isNatural type then type else Int.mkType
  guard (!isIntegral type || types.all fun t => isIntegral t || t.isConstOf ``Rat)
  let atoms ← atoms.mapIdxM fun i atom => if used i then castTo work atom else pure atom
  let term := signedTerm work atoms
  let mut e ← term numerator
  if denominator != .num 1 then e ← mkAppM ``HDiv.hDiv #[e, ← term denominator]
  if work != type && isField work then e := .app (mkConst ``Rat.floor) e
  return if work != type && isNatural type then .app (mkConst ``Int.toNat) e else e

private def moduliIn (formula : Expr) : List Nat :=
  let found := (subterms #[formula] fun e => e.nat?.isSome).filter fun k =>
    (formula.find? fun e => e.isAppOfArity ``HMod.hMod 6 && e.appArg! == k ||
      e.isAppOfArity ``Dvd.dvd 4 && e.appFn!.appArg! == k).isSome
  (found.filterMap (·.nat?)).toList

structure Points where
  /-- The roots, then the points beside and between them. -/
  solved : Array Expr
  templates : Array Expr

private def near (type : Expr) (roots : Array Expr) (period : Nat) : MetaM (Array Expr) := do
  let plus (k : Nat) (e : Expr) := do mkAdd e (← mkNumeral type k)
  let beside := (← roots.mapM (plus 1)) ++ (← roots.mapM fun root => do mkSub root (← mkNumeral type 1))
  if isField type then
    let pairs := roots.zipIdx.flatMap fun (a, i) => (roots.take i).map (a, ·)
    return beside ++ (← pairs.mapM fun (a, b) => do mkAppM ``HDiv.hDiv #[← mkAdd a b, ← mkNumeral type 2])
  let residues := if 1 < period && period ≤ 60 then Array.range period else #[]
  let periodic ← (roots.take 2).flatMapM fun root => do
    let multiple ← mkMul (← mkNumeral type period) (← plus 1 (← mkAppM ``HDiv.hDiv #[root, ← mkNumeral type period]))
    return (← residues.mapM (plus · multiple)) ++ (← residues.mapM (plus · root))
  return beside ++ (← roots.mapM (plus 2)) ++ periodic

private def templatesFor (type : Expr) (variables roots : Array Expr) : MetaM (Array Expr) := do
  let n (k : Nat) := mkNumeral type k
  let over (a b : Expr) := mkAppM ``HDiv.hDiv #[a, b]
  let singles ← (variables ++ roots.take 2).flatMapM fun v => do
    let common := #[v, ← mkAdd v (← n 1), ← mkMul (← n 2) v, ← over v (← n 2), ← mkMul v v,
      ← mkAdd (← mkMul v v) (← n 1), ← mkAdd (← mkMul (← n 2) v) (← n 1)]
    if isNatural type then return common.push (← mkPower (← n 2) v)
    let negated ← mkAppM ``Neg.neg #[v]
    let large ← mkAdd (← mkAppM ``Max.max #[v, negated]) (← n 1)
    let small ← (if isField type then #[10, 100] else #[]).mapM fun k => do
      mkAppM ``Min.min #[← n 1, ← over v (← n k)]
    return common ++ #[negated, large] ++ small
  let pairs := variables.zipIdx.flatMap fun (a, i) => (variables.take i).map (a, ·)
  return singles ++ (← pairs.flatMapM fun (a, b) => return #[← mkAdd a b, ← mkMul a b])

/-- Points for `x` in `formula`, in terms of `variables` and not of the `later` unknowns. -/
def testPoints (x formula : Expr) (later variables : Array Expr) : MetaM Points := do
  let type ← typeOf x
  let (comparisons, inner) ← (comparisonsIn formula).run later
  let naturals ← later.filterM fun v => isNatural <$> typeOf v
  let comparisons := naturals.map (·, mkNatLit 0) ++ comparisons
  let atoms := comparisons.foldl (fun known (a, b) => atomsOf b (atomsOf a known)) #[x]
  let hidden := (Array.range atoms.size).filter fun i => i > 0 && (inner.push x).any (·.occurs atoms[i]!)
  let forms := hidden.reverse.foldl project (distinctForms (comparisons.map fun (a, b) => gapOf atoms a b))
  let rootsOf (degree : Nat) := (forms.filterMap (inVariable · 0 degree)).take 8 |>.filterMapM
    fun (slope, rest) => observing? (quotientIn type atoms (rest.mulConst (-1)) slope)
  let roots ← rootsOf 1
  let squares ← rootsOf 2
  let radicals := if type.isConstOf (preludeName `Real)
    then squares.map (mkApp (mkConst (preludeName `Real.sqrt))) else #[]
  let own ← variables.filterM fun v => return (← typeOf v) == type
  return {
    solved := roots ++ radicals ++ (← near type roots ((moduliIn formula).foldl Nat.lcm 1))
    templates := ← templatesFor type (own.take 4) (roots ++ squares) }

end ReiChecker.Strategy.Algebra
