import ReiChecker.Strategy.Deduction.Close

/-! A guess at the closed form of a recurrence that is asked for at an index too far to walk to. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

def recurrences (goal : MVarId) : MetaM (Array FVarId) :=
  return ((← hypothesesOf goal).filter (isUniversal ·.2)).map (·.1.fvarId!)

private def knownTerms : Nat := 28

/-- The terms of the sequence that the equations determine, from index 0. -/
private def firstTerms (goal : MVarId) (sequence type : Expr) : AttemptM (Array (Option Rat)) :=
  goal.withContext do
    let calls := (Array.range (knownTerms + 1)).map fun k => mkApp sequence (mkNatLit k)
    let probe ← mkFreshExprSyntheticOpaqueMVar (← mkEq calls.back! (← mkNumeral type 0))
    let some probe ← tidy (← specialize probe.mvarId! 1) | failure
    let { atoms, equations } ← probe.withContext do systemOver type (← statementsOf probe).pop calls
    let some basis := (groebnerBasis (equations.map ({ value := · }))).run' idealFuel | failure
    return calls.map fun call => do
      let { value, trace, .. } ← (Algebra.reduce basis { value := .var (atoms.idxOf call), trace := 1 }).run' idealFuel
      return (← value.constant?) / (← trace.constant?)

/-- The leading differences of values that lie on a polynomial, with one value to spare. -/
def differences (values : List Rat) : (degree : Nat) → Option (List Rat)
  | 0 => if values.length > 1 && values.all (· == values.head!) then some [values.head!] else none
  | degree + 1 => (values.head! :: ·) <$> differences (values.tail.zipWith (· - ·) values) degree

/-- Newton's formula at `steps`, as a numerator and a denominator, so that it also serves ℕ and ℤ. -/
def interpolate (type steps : Expr) (leading : List Rat) : MetaM (Expr × Nat) := do
  let p := leading.zipIdx.foldr (init := (0 : Poly)) fun (difference, k) rest =>
    .term difference + (rest * (.var 0 - .term k)).scale (mkRat 1 (k + 1))
  return (← signedTerm type #[steps] p.whole, p.denominator)

/-- `∀ n ≥ start, u n = …`, with a polynomial for each residue of `n` modulo some period. -/
def guessClosedForm (goal : MVarId) : AttemptM Expr := goal.withContext do
  let isFar (e : Expr) := e.isApp && e.appFn!.isFVar && e.appArg!.nat?.any (· > mostIndices)
  let some call := (subterms (← statementsOf goal) isFar)[0]? | failure
  let (sequence, type) := (call.appFn!, ← typeOf call)
  guard (isNumberType type && isNatural (← typeOf call.appArg!))
  let terms ← firstTerms goal sequence type
  let start := terms.findIdx (·.isSome)
  let values := ((terms.extract start).takeWhile (·.isSome)).reduceOption
  let shapes := (List.range' 1 12).flatMap fun period => (List.range 5).map (period, ·)
  let fitting := shapes.findSome? fun (period, degree) => (List.range period).mapM fun residue =>
    differences ((values.toList.zipIdx.filter (·.2 % period == residue)).map (·.1)) degree
  let some classes := fitting | failure
  withLocalDeclD `n natType fun n => do
    let (distance, period) := (mkNatSub n (mkNatLit start), mkNatLit classes.length)
    let steps ← castTo type (← mkAppM ``HDiv.hDiv #[distance, period])
    let formulas ← classes.mapM fun leading => do
      let (numerator, denominator) ← interpolate type steps leading
      if denominator == 1 then pure numerator
      else mkAppM ``HDiv.hDiv #[numerator, ← mkNumeral type denominator]
    let last :: earlier := formulas.zipIdx.reverse | failure
    let value ← earlier.foldlM (init := last.1) fun rest (formula, residue) => do
      mkAppM ``ite #[← mkEq (← mkAppM ``HMod.hMod #[distance, period]) (mkNatLit residue), formula, rest]
    mkForallFVars #[n] (← mkArrow (mkNatLE (mkNatLit start) n) (← mkEq (.app sequence n) value))

end ReiChecker.Strategy.Deduction
