import ReiChecker.Strategy.Deduction.Naturals

/-! Induction on lists, on the context's types and predicates, and along its functions' own calls. -/

namespace ReiChecker.Strategy.Deduction
open Lean Meta Algebra Elab

/-- Whether the goal is about more than numbers. -/
def concernsData (goal : MVarId) : SearchM Bool := do
  let known ← definitions
  let families := #[``List, ``Array, ``String, ``Option, ``Bool, ``Prod, ``ForIn]
  let own := known.types ++ known.predicates ++ known.byConditions
  return (← constantsIn goal).toArray.any fun name => own.contains name || families.contains name.getRoot

/-- Lean's simplifier with the context's equations, on the hypotheses and the target. -/
def simplifyData (goal : MVarId) : AttemptM (Option MVarId) := do
  let known ← definitions
  let names := known.plain ++ known.byPatterns ++ #[``List.range_succ, ``List.range'_concat]
  let rules ← names.mapM fun name => `(Parser.Tactic.simpLemma| $(mkCIdent name):term)
  let simplify ← `(tactic| simp_all -failIfUnchanged [$rules,*])
  return (← spending "simp" 1000 (runTactic goal simplify)).head?

/-- The variables of an inductive type, and first the hypotheses of an inductive predicate. -/
def structuralSubjects (goal : MVarId) : SearchM (Array Expr) := do
  let known ← definitions
  let statements ← statementsOf goal
  let derivations := (← hypothesesOf goal).filter (known.predicates.any ·.2.isAppOf)
  let values := (← variablesOf goal).filter fun (x, type) =>
    (known.types.push ``List).any type.isAppOf && statements.any x.occurs
  return (derivations ++ values).map (·.1)

private def tacticOn (goal : MVarId) (subject : Expr) (varying : Array FVarId)
    (tactic : Term → AttemptM (TSyntax `tactic)) : AttemptM (List MVarId) := do
  let (_, goal) ← goal.revert varying
  goal.withContext do runTactic goal (← tactic (← Term.exprToSyntax subject))

/-- The cases of an induction, or of a case analysis where no induction applies. -/
def structuralCases (goal : MVarId) (subject : Expr) : AttemptM (List MVarId) := do
  attempt (tacticOn goal subject (← freeParameters goal subject) fun x => `(tactic| induction $x:term))
    <|> tacticOn goal subject #[] fun x => `(tactic| cases $x:term)

/-- The calls of the context's recursive functions whose own recursion may guide an induction. -/
def guidingCalls (goal : MVarId) : SearchM (Array Expr) := goal.withContext do
  let recursive := (← definitions).recursive
  (subterms (← statementsOf goal) fun e => recursive.any e.isAppOf && e.getAppArgs.any (·.isFVar)).filterM
    fun call => return !(← typeOf call).isForall

def functionalCases (goal : MVarId) (call : Expr) : AttemptM (List MVarId) := do
  let varying := (← freeParameters goal call).filter (!call.containsFVar ·)
  tacticOn goal call varying fun call => `(tactic| fun_induction $call)

/--
Makes variables of the calls that a stuck case shares with its induction hypothesis. What is left is
the lemma that the case needs: `sorted (sort l) → sorted (insert x (sort l))` becomes one on `insert`.
-/
def generalizeCalls (goal : MVarId) : AttemptM MVarId := goal.withContext do
  let recursive := (← definitions).recursive
  let statements ← statementsOf goal
  let isCall (e : Expr) := e.isApp && e.hasFVar && e.getAppArgs.all (fun a => a.isFVar || !a.hasFVar)
    && (recursive.any e.isAppOf || e.getAppFn.constName.getPrefix == ``List)
  let calls ← (subterms statements.pop isCall).filterM fun call => do
    let type ← typeOf call
    return call.occurs statements.back! && !type.isProp && !type.isConstOf ``Bool
      && !(← isConstructorApp call)
  guard !calls.isEmpty
  return (← applying do goal.generalizeHyp (calls.map ({ expr := · })) (← getPropHyps)).2.2

/-- From `f x 0 = t`, the conjecture `∀ a, f x a = t + a`, and so for 1 and `[]`. -/
def accumulatorLemmas (goal : MVarId) : SearchM (Array Expr) := goal.withContext do
  let some (type, a, b) := (← targetOf goal).eq? | return #[]
  let recursive := (← definitions).recursive.push ``List.foldl
  let mut lemmas := #[]
  for (call, value) in [(a, b), (b, a)] do
    unless recursive.any call.isAppOf do continue
    for (start, i) in call.getAppArgs.zipIdx do
      unless (← typeOf start) == type do continue
      lemmas := lemmas ++ (← withLocalDeclD `accumulator type fun x => do
        let append (a b : Expr) := mkAppM ``HAppend.hAppend #[a, b]
        let results ← if start.nat? == some 0 then pure #[← mkAdd value x]
          else if start.nat? == some 1 then pure #[← mkMul value x]
          else if start.isAppOf ``List.nil then pure #[← append value x, ← append x value]
          else pure #[]
        results.mapM fun result => do
          mkForallFVars #[x] (← mkEq (mkAppN call.getAppFn (call.getAppArgs.set! i x)) result))
  return lemmas

private def longestDerivation : Nat := 300

/-- Derives a target of an inductive predicate from its rules. `prove` closes their side conditions. -/
partial def byRules (goal : MVarId) (prove : MVarId → AttemptM Unit) (depth : Nat := 0) :
    AttemptM Unit := goal.withContext do
  let target ← targetOf goal
  let some predicate := (← definitions).predicates.find? target.isAppOf
    | if depth == 0 then failure else prove goal
  guard (depth < longestDerivation)
  Core.checkMaxHeartbeats "rules"
  applying goal.assumption <|> (← getConstInfoInduct predicate).ctors.firstM fun rule => attempt do
    for premise in ← applying (goal.applyConst rule) do
      unless ← premise.isAssigned do byRules premise prove (depth + 1)

end ReiChecker.Strategy.Deduction
