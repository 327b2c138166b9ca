import ReiChecker.Algebra.Eval.Program
import ReiChecker.Algebra.Roots

/-! The values worth trying for a variable, once the earlier variables have theirs. -/

namespace ReiChecker.Algebra.Eval

structure Candidates where
  /-- `none` for infinitely many. Values that are left out cannot be solutions. -/
  count : Option Nat
  nth : Nat → EvalM Value
  /-- Values at or near which the answer may change. -/
  landmarks : EvalM (Array Value) := pure #[]
  /-- Whether `nth` does more than list the domain. -/
  narrowed : Bool := true

def Candidates.only (values : Array Value) : Candidates :=
  { count := values.size, nth := fun i => pure values[i]! }

private abbrev Known := Demand × Array Int

private def integers (constraints : Array Known) (low high : Option Int) : EvalM Candidates := do
  let mut (low, high) := (low, high)
  let mut progression : Progression := {}
  for (demand, p) in constraints do
    let #[b, a] := p | do
      -- Beyond its outermost roots a polynomial has the sign of its leading term.
      if p.size > 2 && (demand == .nonpositive || demand == .negative) then
        let floors ← rootFloors spend p
        if p.back! > 0 then high := some (high.elim id min (floors.back?.getD 0))
        if (p.back! > 0) == (p.size % 2 == 1) then low := some (low.elim id max (floors.getD 0 0))
      continue
    match demand with
    | .nonpositive | .negative =>
      let b := if demand == .negative then b + 1 else b
      if a > 0 then high := some (high.elim (-b / a) (min (-b / a)))
      else low := some (low.elim (-(-b / -a)) (max (-(-b / -a))))
    | .multipleOf modulus =>
      spend (4 + 2 * bitsOf modulus)
      let some narrower := progression.meet a b modulus | return .only #[]
      progression := narrower
    | _ => pure ()
  let { residue, modulus } := progression
  let first := low.map fun low => low + (residue - low) % modulus
  let last := high.map fun high => high - (high - residue) % modulus
  let inside (x : Int) := first.all (· ≤ x) && last.all (x ≤ ·)
  if let some (_, p) := constraints.find? fun (demand, p) => demand == .zero && !p.isEmpty then
    return .only (((← rootFloors spend p).filter fun x => valueAt p x == 0 && inside x).eraseReps.map .int)
  if let some (_, #[n]) := constraints.find? fun (demand, p) => demand == .dividend && !p.isEmpty then
    if let some all ← limited (← fuelLeft) (divisors n.natAbs) then
      return .only (((all.flatMap fun (d : Nat) => [(d : Int), -d]).filter inside).map Value.int).toArray
  -- Outwards from the member nearest to zero, and on one side once the other has ended.
  let centre := last.elim id min (first.elim id max (residue % modulus))
  let room (limit : Option Int) := limit.map fun limit => (limit - centre).natAbs / modulus.natAbs
  let (below, above) := (room first, room last)
  return {
    count := do return (((← last) - (← first)) / modulus + 1).toNat
    narrowed := modulus != 1 || centre != 0 || constraints.any (·.1 != .boundary)
    nth := fun i => return .int <| centre + modulus *
      match below.filter (2 * · < i), above.filter (2 * · < i) with
      | some down, some up => if down ≤ up then i - down else (up - i : Int)
      | some down, none => i - down
      | none, some up => (up - i : Int)
      | none, none => nthInt i
    landmarks := do
      let floors ← constraints.flatMapM fun (demand, p) =>
        if demand matches .multipleOf _ then pure #[] else rootFloors spend p
      let near := floors.flatMap fun k =>
        let k := k - (k - residue) % modulus
        #[k, k + modulus, k - modulus]
      let middle := (do return #[((← first) + (← last) + 1) / 2, ((← first) + (← last)) / 2]).getD #[]
      return ((near ++ last.toArray ++ middle).filter inside).map .int }

private def fractions (constraints : Array Known) : EvalM Candidates := do
  if let some (_, p) := constraints.find? fun (demand, p) => demand == .zero && !p.isEmpty then
    let roots := (← rootIntervals spend p 1).filter fun (low, high) => low == high
    return .only (roots.map (.ofRat ·.1))
  return {
    count := none
    narrowed := false
    nth := fun i => return .ofRat (nthRat i)
    landmarks := do return (← samplePoints spend (← constraints.flatMapM (rootIntervals spend ·.2))).map .ofRat }

/-- `value` evaluates in the environment of the earlier variables. -/
def Variable.candidates (x : Variable) (types : Array DataType) (value : Code → EvalM Value) :
    EvalM Candidates := do
  if let some list := x.among then
    if let some list ← limited (← fuelLeft) (value list) then return .only list.items
  let constraints (hints : Array Hint) : EvalM (Array Known) := hints.filterMapM fun hint => do
    spend 3
    let coefficients ← tryCatch (some <$> hint.coefficients.mapM value) fun
      | .stuck => pure none
      | stop => throw stop
    let isWithinReach (p : Array Int) := p.size ≤ 2 || p.all (bitsOf · ≤ 2000)
    return ((coefficients.map fun p => wholeCoefficients (p.map (·.toRat))).filter isWithinReach).map (hint.demand, ·)
  let solve (constraints : Array Known) : EvalM Candidates :=
    match x.domain with
    | .numbers .nat => integers constraints (some 0) none
    | .numbers .int => integers constraints none none
    | .numbers _ => fractions constraints
    | .fin size => integers constraints (some 0) (some (size - 1))
    | domain => return { count := domain.size types, nth := domain.nth types, narrowed := false }
  -- Most hints are needed only for landmarks, which a long sweep does not ask for.
  let (boundaries, demands) := x.hints.partition (·.demand == .boundary)
  let demands ← constraints demands
  let candidates ← solve demands
  if boundaries.isEmpty then return candidates
  return { candidates with landmarks := do (← solve (demands ++ (← constraints boundaries))).landmarks }

end ReiChecker.Algebra.Eval
