import ReiChecker.Strategy.Eval.Compile
import ReiChecker.Strategy.Eval.Quote
import ReiChecker.Strategy.Eval.Search
import ReiChecker.Strategy.Finish
import ReiChecker.Strategy.Ground

/-! Counterexamples and witnesses: the evaluator finds values, and the kernel checks that instance. -/

namespace ReiChecker.Strategy.Eval
open Lean Meta Algebra

private structure Hunt where
  fuel : Nat
  /-- Steps for each goal that keeps a quantifier. -/
  steps : Nat
  /-- The sizes of the finite types that stand for type variables, in turn. -/
  sizes : List Nat := []

/-- The state is the choices so far, as text. -/
private abbrev HuntM := ReaderT Hunt (StateT (Array (Name × Expr)) AttemptM)

private def evaluate {α} (fuel : Nat) (action : EvalM α) : AttemptM α := do
  let meter ← Meter.new fuel (← readThe Core.Context).cancelTk?
  let result ← (action.run meter).toBaseIO
  Core.checkInterrupted
  .mk (pure result.toOption)

private def hasQuantifier (e : Expr) : MetaM Bool := do
  let env ← getEnv
  return e.find? (fun e => e.isForall || e.isConstOf ``Exists || e.isConst &&
    (plainName e.constName! == `ExistsUnique || !env.isImportedConst e.constName!)) |>.isSome

private def truthOf (literal : Literal) : HuntM Truth := do
  let (code, { program, .. }) ← (compileLiteral compile literal).run [] |>.run {}
  let fuel := (← read).fuel / 4
  (evaluate fuel (withMoreEffort (truth program code [])) <|> pure Truth.unknown : AttemptM Truth)

/-- A proposition that leaves nothing to choose. -/
private def settle (literal : Literal) : HuntM Expr := do
  let goal := literal.statement
  let steps := (← read).steps
  let direct := attempt do
    guard (caseCount goal ≤ 100000)
    proveGround goal
  (direct <|> proveWith goal (finish · steps) : AttemptM Expr)

mutual

/-- A proof of a closed literal, by values for what it lets one choose. -/
private partial def establish (literal : Literal) : HuntM Expr := do
  match ← literal.shape with
  | .same inner intro => intro <$> establish inner
  | .both left right intro => return intro (← establish left) (← establish right)
  | .either ways =>
    unless ← hasQuantifier literal.proposition do return ← settle literal
    let rated ← ways.mapM fun way => return (← truthOf way.1, way)
    let hopeful := (rated.filter (·.1 != .no)).mergeSort (·.1 ≥ ·.1)
    hopeful.firstM fun (_, way, intro) => intro <$> establish way
  | .witness name type body intro =>
    let size :: sizes := (← read).sizes | choose literal
    if type.isSort && !type.isProp then
      let carrier := if size == 0 then mkConst ``Empty else mkApp (mkConst ``Fin) (mkNatLit size)
      modify (·.push (name, carrier))
      withReader ({ · with sizes := sizes ++ [size] }) (intro carrier <$> establish (body carrier))
    else if let some known ← (do if (← isClass? type).isSome then synthInstance? type else pure none) then
      intro known <$> establish (body known)
    else choose literal
  | .universal =>
    guard ((← truthOf literal) ≥ .unknown)
    settle literal
  | .atom =>
    guard ((← truthOf literal) != .no)
    settle literal

/-- Searches for values of the outermost variables, and tries a second solution if one fails. -/
private partial def choose (literal : Literal) : HuntM Expr := do
  let compiled := gather [literal] fun variables conditions =>
    if variables.isEmpty then pure none else some <$> compileBlock compile variables conditions
  let (index?, { program, .. }) ← compiled.run [] |>.run {}
  let some index := index? | (build literal).run' []
  let rec next (tries : Nat) (rejected : Array (Array Value)) : HuntM Expr := do
    let search := solve program program.blocks[index]! literal.proposition.hash rejected
    let some values ← evaluate ((← read).fuel / (1 + 3 * rejected.size)) search | failure
    (build literal).run' values.toList <|> do
      guard (tries > 1)
      next (tries - 1) (rejected.push values)
  next 2 #[]

/-- Follows `gather`, with the variables' values as the state. -/
private partial def build (literal : Literal) : StateT (List Value) HuntM Expr := do
  match ← literal.shape with
  | .same inner intro => intro <$> build inner
  | .both left right intro => return intro (← build left) (← build right)
  | .witness name type body intro =>
    let x ← if ← isProp type then build ⟨type, true⟩
      else if ← isErased type then synthInstance type
      else
        let value :: rest ← get | failure
        set rest
        let x ← quote type value
        modifyThe (Array (Name × Expr)) (·.push (name, x))
        pure x
    intro x <$> build (body x)
  | _ => establish literal

end

private def describe (choices : Array (Name × Expr)) : MetaM (Option String) := do
  let parts ← (choices.filter (!·.1.hasMacroScopes)).mapM fun (name, value) =>
    return s!"{name} = {(← ppExpr value).pretty 10000}"
  return if parts.isEmpty then none else ", ".intercalate parts.toList

/-- Whether a proof can start by choosing a value. -/
private partial def offersChoice (literal : Literal) : MetaM Bool := do
  match ← literal.shape with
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

private def hunt (fuel steps : Nat) (claim : Expr) : AttemptM Found := do
  let names := (← read).statement.levelParams
  let levels := lowestLevels claim names
  let overTypes := (claim.find? fun e => e.isForall && e.bindingDomain!.isSort && !e.bindingDomain!.isProp
    || e.isLambda && e.bindingDomain!.isSort && !e.bindingDomain!.isProp).isSome
  let models := if overTypes then [[1], [2], [0], [1, 2], [2, 1], [3], [4]] else [[]]
  let toward (aim : Judge.Aim) (literal : Literal) : AttemptM Found := do
    guard (← offersChoice literal)
    models.firstM fun sizes => attempt do
      let (proof, choices) ← (establish literal).run { fuel := fuel / models.length, steps, sizes } #[]
      return { ← submit aim proof with detail := ← describe choices }
  toward (.negation levels) ⟨claim.instantiateLevelParams names levels, false⟩ <|> toward .claim ⟨claim, true⟩

end Eval

def smallInstances : Strategy := { name := "small instances", steps := 6000, run := Eval.hunt 50000 500 }

def instances : Strategy := { name := "instances", steps := 100000, run := Eval.hunt 5000000 1500 }

end ReiChecker.Strategy
