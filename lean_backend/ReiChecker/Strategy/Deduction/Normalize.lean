import ReiChecker.Strategy.Deduction.Definitions
import ReiChecker.Strategy.Deduction.Expand

/-! Brings indices to the form `t + k`, and unfolds sums and recursions down to a common index. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra

/-- An index in normal form as `t + k`. A numeral has 0 for `t`. -/
def splitOffset (index : Expr) : Expr × Nat :=
  match operation index with
  | .literal k => (mkNatLit 0, k)
  | .add t k => k.nat?.elim (index, 0) (t, ·)
  | _ => (index, 0)

def addOffset (t : Expr) (k : Nat) : Expr :=
  if t.nat? == some 0 then mkNatLit k else if k == 0 then t else mkNatAdd t (mkNatLit k)

def preludeSequences : Array Name := (preludeNames [`Nat.factorial, `Nat.fib, `Nat.choose]).toArray

/-- For each function and `t`, the least and greatest `k` of its arguments `t + k`. -/
private abbrev Offsets := Std.HashMap (Expr × Expr) (Nat × Nat)

private def offsetsIn (statements : Array Expr) (functions : Array Name) : Offsets :=
  let calls := subterms statements fun e => e.isApp && functions.any e.isAppOf
  calls.foldl (init := {}) fun offsets call => call.getAppArgs.foldl (init := offsets)
    fun offsets argument =>
      let (t, k) := splitOffset argument
      offsets.alter (call.getAppFn, t) fun known => known.elim (k, k) fun (a, b) => (min a k, max b k)

private def longestUnfolding : Nat := 40

/-- `(n + 5)!` beside `(n + 4)!` takes one step; going on to `n !` would only raise the degree. -/
private def worthUnfolding (offsets : Offsets) (call : Expr) : Bool :=
  call.getAppArgs.all fun argument =>
    let (t, k) := splitOffset argument
    match offsets[(call.getAppFn, t)]? with
    | some (least, greatest) =>
      if t.nat?.isSome then k ≤ longestUnfolding || call.getAppNumArgs > 1 && call.hasFVar
      else least ≤ 2 || k > min least (greatest - 1) || k == 0
    | none => true

def isBigOperator (e : Expr) : Bool :=
  e.isAppOfArity (preludeName `Finset.sum) 7 || e.isAppOfArity (preludeName `Finset.prod) 7

private def bigLemma (e : Expr) (ofSum ofProduct : Lemma `Sequence) : Name :=
  (if e.isAppOf (preludeName `Finset.sum) then ofSum else ofProduct).name

private def overRange (e count term : Expr) : Expr :=
  mkApp2 e.appFn!.appFn! (mkApp (mkConst (preludeName `Finset.range)) count) term

private def intervalAsRange : Simp.Simproc := fun e => do
  unless isBigOperator e && isNatural (e.getArg! 0) do return .continue
  let (set, term) := (e.appFn!.appArg!, e.appArg!)
  let closed := set.isAppOfArity (preludeName `Finset.Icc) 4
  unless closed || set.isAppOfArity (preludeName `Finset.Ico) 4 do return .continue
  let (a, b) := (set.appFn!.appArg!, set.appArg!)
  if b.nat?.any (· > longestUnfolding) then return .continue
  let shifted := .lam `k natType (term.beta #[mkNatAdd (.bvar 0) a]) .default
  let count := mkNatSub (if closed then mkNatAdd b (mkNatLit 1) else b) a
  let lemma := if closed then bigLemma e `sum_Icc_eq_sum_range `prod_Icc_eq_prod_range
    else bigLemma e `sum_Ico_eq_sum_range `prod_Ico_eq_prod_range
  byLemma e (overRange e count shifted) lemma #[term, a, b]

private def takeLastTerm (offsets : Offsets) : Simp.Simproc := fun e => do
  unless isBigOperator e do return .continue
  let (set, term) := (e.appFn!.appArg!, e.appArg!)
  let some count := set.app1? (preludeName `Finset.range) | return .continue
  let isSum := e.isAppOf (preludeName `Finset.sum)
  if count.nat? == some 0 then
    let neutral ← mkNumeral (← typeOf e) (if isSum then 0 else 1)
    return ← byLemma e neutral (bigLemma e `sum_range_zero `prod_range_zero) #[term]
  let (t, k + 1) := splitOffset count | return .continue
  unless worthUnfolding offsets set do return .continue
  let last := addOffset t k
  let result ← (if isSum then mkAdd else mkMul) (overRange e last term) (term.beta #[last])
  byLemma e result (bigLemma e `sum_range_succ `prod_range_succ) #[term, last]

private def unfoldRecursion (offsets : Offsets) (equations : SimpTheorems) : Simp.Simproc := fun e => do
  unless worthUnfolding offsets e do return .continue
  let some result ← Simp.rewrite? e equations.post equations.erased "recursion" false
    | return .continue
  return .visit result

private def tidyingRules : Array Name :=
  #[``Nat.succ_eq_add_one, ``Nat.zero_eq, ``Nat.sub_zero, ``Nat.zero_sub, ``Nat.sub_sub,
    ``Nat.one_pow, ``Int.one_pow, ``Grind.Semiring.one_pow, ``true_imp_iff, ``false_imp_iff,
    ``Nat.div_one, ``true_and, ``and_true, ``false_and, ``and_false, ``eq_self] ++
  (lemmaNames `Sequence [`sum_filter, `card_filter, `choose_zero_right, `choose_one_right, `choose_self]).toArray

private def simplifyWith (goal : MVarId) (last : Simp.Simproc) : MetaM (Option MVarId) := do
  let context ← Simp.mkContext {} #[← rulesFrom tidyingRules] (← getSimpCongrTheorems)
  let usual := Simp.mkDefaultMethodsCore #[← Simp.getSimprocs]
  let methods := { usual with
    pre := expandPolynomial >> usual.pre
    post := cancelSubtraction >> splitPower >> pushCast >> intervalAsRange >> usual.post >> last }
  rewriteAll goal fun e => return (← Simp.main e context (methods := methods)).1

/-- The normal form of polynomials, powers and indices. `none` if that closes the goal. -/
def tidy (goal : MVarId) : MetaM (Option MVarId) := simplifyWith goal fun _ => return .continue

/-- `tidy`, and then the unfolding of recursions. -/
def normalize (goal : MVarId) : SearchM (Option MVarId) := do
  let some goal ← tidy goal | return none
  let used ← constantsIn goal
  let functions := (preludeSequences ++ (← definitions).byPatterns).filter used.contains
  let range := preludeName `Finset.range
  if functions.isEmpty && !used.contains range then return goal
  let equations ← rulesFrom (← (functions ++ (← definitions).byPatterns).flatMapM (equationsOf ·))
  let offsets := offsetsIn (← statementsOf goal) (functions.push range)
  simplifyWith goal (takeLastTerm offsets >> unfoldRecursion offsets equations)

end ReiChecker.Strategy.Deduction
