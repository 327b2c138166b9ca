import ReiChecker.Algebra.Eval.Compile
import ReiChecker.Algebra.Eval.Quote
import ReiChecker.Algebra.Eval.Search
import ReiChecker.Strategy.FirstOrder
import ReiChecker.Strategy.Ground

/-! Counterexamples and witnesses: the evaluator finds values, and the kernel checks that instance. -/

namespace ReiChecker.Strategy.Instances
open Lean Meta Algebra Eval

private structure Hunt where
  fuel : Nat
  /-- Strategies for what an instance leaves to prove, if the quick methods fail. -/
  provers : List Strategy := []
  /-- The types that stand for type variables, in turn. -/
  carriers : List Expr := []

/-- The values chosen so far, by the variables' names. -/
private abbrev Choices := Array (Name × Expr)

private abbrev HuntM := ReaderT Hunt (StateT Choices AttemptM)

private def evaluate {α} (fuel : Nat) (action : EvalM α) : AttemptM α :=
  .mk (metered fuel action)

private def hasQuantifier (e : Expr) : MetaM Bool := do
  let env ← getEnv
  return e.find? (fun e => e.isForall || e.isConstOf ``Exists || e.isConst &&
    (plainName e.constName! == `ExistsUnique || !env.isImportedConst e.constName!)) |>.isSome

private def truthOf (assertion : Assertion) : HuntM Truth := do
  let (code, { program, .. }) ← (compileAssertion compile assertion).run [] |>.run {}
  let fuel := (← read).fuel / 4
  (evaluate fuel (withMoreEffort (truth program code [])) <|> pure Truth.unknown : AttemptM Truth)

/-- A proposition that leaves nothing to choose. -/
private def settle (assertion : Assertion) : HuntM Expr := do
  let goal := assertion.statement
  let provers := (← read).provers
  let general (goal : MVarId) := finish goal 500 <|> within "instances" 800 (byHerbrand goal)
  let delegated := delegate goal provers (min ·.steps 5000)
  (attempt (proveGround goal) <|> proveWith goal general <|> delegated : AttemptM Expr)

mutual

/-- A proof of a closed assertion, by values for what it lets one choose. -/
private partial def establish (assertion : Assertion) : HuntM Expr := do
  match ← assertion.shape with
  | .same inner intro => intro <$> establish inner
  | .both left right intro => return intro (← establish left) (← establish right)
  | .either ways =>
    unless ← hasQuantifier assertion.proposition do return ← settle assertion
    let rated ← ways.mapM fun way => return (← truthOf way.1, way)
    let hopeful := (rated.filter (·.1 != .no)).mergeSort (·.1 ≥ ·.1)
    hopeful.firstM fun (_, way, intro) => intro <$> establish way
  | .witness name type body intro =>
    if type.isSort && !type.isProp then
      let carrier :: others := (← read).carriers | failure
      modify (·.push (name, carrier))
      withReader ({ · with carriers := others ++ [carrier] }) (intro carrier <$> establish (body carrier))
    else if let some known ← (do if (← isClass? type).isSome then synthInstance? type else pure none) then
      intro known <$> establish (body known)
    else choose assertion
  | .universal =>
    guard ((← truthOf assertion) ≥ .unknown)
    settle assertion
  | .atom =>
    guard ((← truthOf assertion) != .no)
    settle assertion

/-- Searches for values of the outermost variables, and tries a second solution if one fails. -/
private partial def choose (assertion : Assertion) : HuntM Expr := do
  let compiled := gather [assertion] fun variables conditions =>
    if variables.isEmpty then pure none else some <$> compileBlock compile variables conditions
  let (index?, { program, .. }) ← compiled.run [] |>.run {}
  let some index := index? | (build assertion).run' []
  let rec next (tries : Nat) (rejected : Array (Array Value)) : HuntM Expr := do
    let search := solve program program.blocks[index]! assertion.proposition.hash rejected
    let some values ← evaluate ((← read).fuel / (1 + 3 * rejected.size)) search | failure
    (build assertion).run' values.toList <|> do
      guard (tries > 1)
      withReader ({ · with provers := [] }) (next (tries - 1) (rejected.push values))
  next 2 #[]

/-- Follows `gather`, with the variables' values as the state. -/
private partial def build (assertion : Assertion) : StateT (List Value) HuntM Expr := do
  match ← assertion.shape with
  | .same inner intro => intro <$> build inner
  | .both left right intro => return intro (← build left) (← build right)
  | .witness name type body intro =>
    let x ← if ← isProp type then build ⟨type, true⟩
      else if ← isErased type then applying (synthInstance type)
      else
        let value :: rest ← get | failure
        set rest
        let x ← applying (quote type value)
        modifyThe Choices (·.push (name, x))
        pure x
    intro x <$> build (body x)
  | _ =>
    -- Choices for inner quantifiers would only obscure those for outer ones.
    let outer ← getThe Choices
    establish assertion <* unless outer.isEmpty do modifyThe Choices fun _ => outer

end

private def describe (choices : Choices) : MetaM (Option String) := do
  -- A name that two quantifiers share would not say which is meant.
  let named := choices.filter fun (name, _) => !name.hasMacroScopes && choices.countP (·.1 == name) == 1
  let parts ← named.mapM fun (name, value) =>
    return s!"{name} = {(← ppExpr value).pretty 10000}"
  return if parts.isEmpty then none else ", ".intercalate parts.toList

/-- Whether a proof can start by choosing a value. -/
partial def offersChoice (assertion : Assertion) : MetaM Bool := do
  match ← assertion.shape with
  | .same inner _ => offersChoice inner
  | .both left right _ => offersChoice left <||> offersChoice right
  | .either ways => ways.anyM (offersChoice ·.1)
  | .witness _ type body _ =>
    if ← isProp type then offersChoice ⟨type, true⟩ <||> withLocalDeclD `h type (offersChoice <| body ·)
    else return true
  | _ => return false

/-- `Type u` and `Sort u` both become `Type`. -/
private def lowestLevels (claim : Expr) (names : List Name) : List Level :=
  names.map fun name => if (claim.find? (· == .sort (.param name))).isSome then 1 else 0

def aimOf (assertion : Assertion) : SearchM Judge.Aim := do
  let { proposition, levelParams, .. } := (← read).statement
  return if assertion.holds then .claim else .negation (lowestLevels proposition levelParams)

/-- The negation of the claim, in the universes that `aimOf` gives. -/
def denial : SearchM Assertion := do
  let { proposition, levelParams, .. } := (← read).statement
  return ⟨proposition.instantiateLevelParams levelParams (lowestLevels proposition levelParams), false⟩

private def submitChoices (assertion : Assertion) (hunt : Hunt) (prove : HuntM Expr) :
    AttemptM Found := attempt do
  let (proof, choices) ← prove.run hunt #[]
  return { ← submit (← aimOf assertion) proof with detail := ← describe choices }

/-- Proves the claim or its denial by these values for its outermost variables. -/
def submitInstance (assertion : Assertion) (values : List Value) : AttemptM Found :=
  submitChoices assertion { fuel := 50000 } ((build assertion).run' values)

def bindsType (e : Expr) : Bool := e.isBinding && e.bindingDomain!.isSort && !e.bindingDomain!.isProp

private def models : List (List Expr) :=
  let finite (size : Nat) := mkApp (mkConst ``Fin) (mkNatLit size)
  [[finite 1], [finite 2], [mkConst ``Empty], [finite 1, finite 2], [finite 2, finite 1],
   [finite 3], [mkConst ``Nat], [finite 4]]

def hunt (fuel : Nat) (provers : List Strategy) (claim : Expr) : AttemptM Found := do
  let models := if (claim.find? bindsType).isSome then models else [[]]
  [← denial, ⟨claim, true⟩].firstM fun assertion => do
    guard (← offersChoice assertion)
    models.firstM fun carriers =>
      submitChoices assertion { fuel := fuel / models.length, provers, carriers } (establish assertion)

end Instances

/-- A few milliseconds of search, which is enough for most false claims. -/
def smallInstances : Strategy where
  name := "small instances"
  steps := 6000
  run := Instances.hunt 50000 []

def instances (provers : List Strategy) : Strategy where
  name := "instances"
  steps := 60000
  run := Instances.hunt 5000000 provers

/-- For claims about arbitrary types, predicates or functions. -/
def firstOrder : Strategy where
  name := "first-order logic"
  steps := 7000
  run claim := do
    let bindsFunction (e : Lean.Expr) := e.isBinding &&
      (e.bindingDomain!.isArrow || e.bindingDomain!.isProp) && e.bindingBody!.hasLooseBVar 0
    guard (claim.find? fun e => Instances.bindsType e || bindsFunction e).isSome
    let assertion ← if claim.isAppOf ``Exists then Instances.denial else pure ⟨claim, true⟩
    submit (← Instances.aimOf assertion) (← proveWith assertion.statement byHerbrand)

end ReiChecker.Strategy
