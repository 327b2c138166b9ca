import ReiChecker.Algebra.Closed
import ReiChecker.Algebra.Reduce
import ReiChecker.Strategy.Goal

/-!
Reads lemmas as a logic program. A judgment is a relation whose last argument is its output, and a
goal is a judgment without that argument. Matching is by syntax alone, so nothing is ever evaluated
by accident. A premise that is a comparison is a check on numerals.
-/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

abbrev RuleM := OptionT MetaM

def attemptRules {α} (action : RuleM α) : AttemptM α := .mk (liftM action.run)

structure Solved where
  output : Expr
  proof : Expr
  deriving Inhabited

abbrev Solver := Expr → RuleM Solved

structure Rule where
  name : Name
  /-- Each binder's type, and whether it is a premise. -/
  binders : Array (Expr × Bool) := #[]
  conclusion : Expr

private def Rule.opened (rule : Rule) : Expr → Rule
  | .forallE _ type body _ => opened { rule with binders := rule.binders.push (type, !body.hasLooseBVar 0) } body
  | conclusion => { rule with conclusion }

/-- Under another library there are none. -/
def rulesOf (names : List Name) : CoreM (Array Rule) := do
  let env ← getEnv
  return names.toArray.filterMap fun name => (env.find? name).map fun lemma =>
    Rule.opened { name, conclusion := lemma.type } lemma.type

def rulesIn (space : Name) (lemmas : List (Lemma space)) : CoreM (Array Rule) := rulesOf (lemmaNames space lemmas)

private abbrev Assignment := Array (Option Expr)

/-- Matches a pattern that lies under the first `scope` binders of a rule, and those `bound` in it. -/
private partial def matchPattern (scope : Nat) (bound : List Expr) (pattern e : Expr)
    (known : Assignment) : RuleM Assignment := do
  if !pattern.hasLooseBVars && pattern == e then return known
  let depth := bound.length
  let same := matchPattern scope bound
  let assign (index : Nat) (value : Expr) : RuleM Assignment := do
    let slot := scope - 1 - (index - depth)
    guard (!value.hasLooseBVars && known[slot]!.all (· == value))
    return known.set! slot value
  let under (type body type' body' : Expr) : RuleM Assignment := do
    matchPattern scope (type' :: bound) body body' (← same type type' known)
  if let (.app (.bvar index) (.bvar 0), type :: _) := (pattern, bound) then
    if depth ≤ index then return ← assign index (.lam `x type e .default)
  match pattern, e with
  | .bvar index, _ => if index < depth then guard (e == pattern); return known else assign index e
  | .mdata _ pattern, _ | _, .mdata _ e => same pattern e known
  | .app f a, .app g b => same a b (← same f g known)
  | .const name levels, .const name' levels' =>
    guard (name == name' && levels.isEqv levels' Level.isEquiv); return known
  | .lam _ type body _, .lam _ type' body' _ => under type body type' body'
  | .forallE _ type body _, .forallE _ type' body' _ =>
    guard !type'.hasLooseBVars
    let sort ← whnf (← inferType type')
    guard (if body.hasLooseBVar 0 then sort.isType0 else sort.isProp)
    under type body type' body'
  | _, _ => guard (pattern == e); return known

private def instantiateIn (scope : Nat) (pattern : Expr) (known : Assignment) : Expr :=
  pattern.instantiateBetaRevRange 0 scope (known.map (·.getD default))

/-- A proof of `a ≤ b` or `a < b` on numerals of ℕ or ℤ, for the kernel to check. -/
def compared (comparison : Expr) : Expr :=
  let decision := (comparison.getArg! 0).constName ++ if comparison.isAppOf ``LE.le then `decLe else `decLt
  mkApp3 (mkConst ``of_decide_eq_true) comparison
    (mkApp2 (mkConst decision) (comparison.getArg! 2) comparison.appArg!) evaluates

private def checked (comparison : Expr) : RuleM Expr := do
  guard !comparison.hasFVar
  let proof := compared comparison
  match Closed.holds comparison with
  | .ok holds => guard holds
  | .error .tooLarge => failure
  | .error .notArithmetic =>
    let test := mkApp2 (mkConst ``Decidable.decide) comparison (proof.getArg! 1)
    guard ((← reduceBool? test 20) == some true)
  return proof

private def provePremise (solve : Solver) (scope : Nat) (premise : Expr) (known : Assignment) :
    RuleM (Expr × Assignment) := do
  let judge (judgment : Expr) : RuleM (Solved × Assignment) := do
    let solved ← solve (instantiateIn scope judgment.appFn! known)
    return (solved, ← matchPattern scope [] judgment.appArg! solved.output known)
  if premise.isAppOf ``LE.le || premise.isAppOf ``LT.lt then
    return (← checked (instantiateIn scope premise known), known)
  if let .forallE name assumption judgment _ := premise then
    return ← withLocalDeclD name (instantiateIn scope assumption known) fun assumed => do
      let (solved, known) ← judge (judgment.lowerLooseBVars 1 1)
      guard !(solved.output.containsFVar assumed.fvarId!)
      return (← mkLambdaFVars #[assumed] solved.proof, known)
  let (solved, known) ← judge premise
  return (solved.proof, known)

private def Rule.complete (rule : Rule) (solve : Solver) (known : Assignment) : RuleM Fact := do
  let mut known := known
  for (type, isPremise) in rule.binders, slot in [0:rule.binders.size] do
    if isPremise && known[slot]!.isNone then
      let (proof, more) ← provePremise solve slot type known
      known := more.set! slot proof
  let some arguments := known.mapM id | failure
  return ⟨instantiateIn known.size rule.conclusion known, mkAppN (mkConst rule.name) arguments⟩

/-- Solves `goal` by the first rule that applies. -/
def backward (rules : Array Rule) (solve : Solver) (goal : Expr) : RuleM Solved := do
  Core.checkSystem "rules"
  rules.firstM fun rule => do
    let size := rule.binders.size
    let fact ← rule.complete solve (← matchPattern size [] rule.conclusion.appFn! goal (.replicate size none))
    return ⟨fact.statement.appArg!, fact.proof⟩

private def Rule.trigger (rule : Rule) (fact : Fact) : RuleM (Nat × Assignment) := do
  let some slot := rule.binders.findIdx? (·.2) | failure
  let known ← matchPattern slot [] rule.binders[slot]!.1 fact.statement (.replicate rule.binders.size none)
  return (slot, known.set! slot fact.proof)

/-- A rule whose first premise is a given fact. It can be tried again when `solve` knows more. -/
abbrev Primed := Solver → RuleM Fact

def primed (rules : Array Rule) (fact : Fact) : MetaM (Array Primed) :=
  rules.filterMapM fun rule => OptionT.run do
    let (_, known) ← rule.trigger fact
    return (rule.complete · known)

partial def conjuncts (fact : Fact) : Array Fact :=
  match fact.statement.and? with
  | some (p, q) => conjuncts ⟨p, mkApp3 (mkConst ``And.left) p q fact.proof⟩ ++
      conjuncts ⟨q, mkApp3 (mkConst ``And.right) p q fact.proof⟩
  | none => #[fact]

/-- The instances of the rules whose first premise matches `fact`, with any other premises left open. -/
def instancesFor (rules : Array Rule) (fact : Fact) : MetaM (Array Expr) :=
  rules.filterMapM fun rule => OptionT.run do
    let (slot, known) ← rule.trigger fact
    let some arguments := (known.take (slot + 1)).mapM id | failure
    return mkAppN (mkConst rule.name) arguments

/-- What follows from `fact` by one of the rules. -/
def forward (rules : Array Rule) (fact : Fact) : MetaM (Array Fact) := do
  return (← (← primed rules fact).filterMapM fun rule => (rule fun _ => failure).run).flatMap conjuncts

end ReiChecker.Strategy.Numbers
