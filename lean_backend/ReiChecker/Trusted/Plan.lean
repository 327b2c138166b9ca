import ReiChecker.Trusted.Agreement

/-!
Written mathematics comes as a plan: statements in Lean's own reading, and which of them the judge must
accept or refute for each answer. `crates/written` makes it.
-/

namespace ReiChecker.Plan
open Lean Read

/-- The numbers are those of the plan's statements. Parts are tried in order, and only as far as needed. -/
inductive Need
  | proved (statement : Nat)
  | refuted (statement : Nat)
  | all (parts : List Need)
  | any (parts : List Need)
  /-- Met by what was decided so far, with no further search. -/
  | already (need : Need)
  deriving Inhabited

structure Statement where
  lean : String
  /-- If what the search says of this statement is worth showing, the words that go before it. -/
  caption : Option String
  /-- Its hypotheses are the writer's own, so it is worth saying if they contradict each other. -/
  supposes : Bool
  /-- If they do, there is no verdict. -/
  needs_instance : Bool
  deriving FromJson

structure Rule where
  need : Need
  outcome : Outcome
  /-- Its detail goes on with what the search found, and with the reading. -/
  explains : Bool := true

end Plan

structure Plan where
  statements : Array Plan.Statement
  /-- The first whose need is met gives the answer. -/
  rules : List Plan.Rule
  /-- The claim as read, in the writer's terms. -/
  reading : Option String
  /-- A proposition from which VALID would follow. -/
  goal : Option String
  /-- The context's names that the writer used. -/
  defined : List String
  /-- Why there is no verdict, if no rule gives an answer though no statement stayed open. -/
  otherwise : Option String := none

namespace Plan
open Lean Read

def usesContext (plan : Plan) : Bool := !plan.defined.isEmpty

abbrev Evidence (base : Base) := List (Statement × Support base)

variable (base : Base) (search : Searcher base) (context : Read.Context) (plan : Plan)

/-- The writer did not choose the statement's other names, so none may be the context's, even if the base lacks it. -/
private def checkUnchosen (lean : String) (proposition : Expr) : CoreM Unit := do
  checkOpenedInstances base proposition
  let own := proposition.getUsedConstants.filter (!base.env.contains ·)
  let unchosen := (identifiers (← parseClaim lean).claim).map (·.getId) |>.filter (!plan.defined.contains ·.toString)
  let taken? ← unchosen.findM? fun name => return (← resolveGlobalName name).any (own.contains ·.1)
  if let some remark := (← hiddenNames base proposition).head? <|> taken?.map (s!"`{·}` is the context's") then
    refuse .unsupportedSyntax m!"{remark}, and written mathematics means the standard one; rename it, or write the claim in Lean"

/-- The header asks for Lean's reading: the plan has its own statements for what is undefined. -/
def read (lean : String) : CoreM Judge.Statement := withCurrHeartbeats do
  let text := s!"example : {lean}"
  let { statement, .. } ← readClaim base context text
  if plan.usesContext then checkUnchosen base plan text statement.proposition
  return statement

private structure Progress (base : Base) where
  decided : Std.HashMap Nat (Option (Support base)) := {}
  /-- Why the first statement that stayed open did. -/
  obstacle? : Option (Reason × String) := none

private def decide (index : Nat) (searches : Bool) : StateT (Progress base) CoreM (Option (Support base)) := do
  if let some known := (← get).decided[index]? then return known
  let (true, some { lean, .. }) := (searches, plan.statements[index]?) | return none
  let statement ← read base context plan lean
  let found ← search false statement
  let support? := found.toOption.map ({ statement, decided := · })
  modify fun { decided, obstacle? } =>
    ⟨decided.insert index support?, obstacle? <|> if let .error why := found then some why else none⟩
  return support?

private partial def meet (searches : Bool) : Need → OptionT (StateT (Progress base) CoreM) (Evidence base)
  | .proved index => one index true
  | .refuted index => one index false
  | .all parts => parts.flatMapM (meet searches)
  | .any parts => parts.firstM (meet searches)
  | .already need => meet false need
where
  one (index : Nat) (holds : Bool) : OptionT (StateT (Progress base) CoreM) (Evidence base) := do
    let support ← OptionT.mk (decide base search context plan index searches)
    guard (support.decided.holds == holds)
    return (plan.statements[index]?.map (·, support)).toList

/-- The only way from a plan to a verdict, which always has something that the judge accepted behind it. -/
def settle : CoreM (Rule × Evidence base) := do
  let attempt := plan.rules.firstM fun rule => do
    let evidence ← meet base search context plan true rule.need
    guard (!evidence.isEmpty || rule.outcome matches .undecided ..)
    return (rule, evidence)
  let (settled?, progress) ← attempt.run.run {}
  let obstacle? := progress.obstacle? <|> plan.otherwise.map (.parseFailure, ·)
  let (reason, cause) := obstacle?.getD (.outOfScope, "no strategy proves the claim or its negation")
  return settled?.getD ({ need := .all [], outcome := .undecided reason cause }, [])

end ReiChecker.Plan
