import Lean.Elab.SyntheticMVars
import ReiChecker.Prelude.Abs
import ReiChecker.Prelude.Finset
import ReiChecker.Trusted.Read.Diagnostic
import ReiChecker.Trusted.Read.Untyped

/-!
Types what the claim leaves untyped, in place of Lean's defaults, which would prove `1/3 = 1/4`.
Variables come first, and get the first of ℕ, ℤ and ℚ that has their operations; `Ordinary/` adds the
other types that they may have. Then numerals get the first in which they are exact.
-/

namespace ReiChecker.Read
open Lean Meta Elab Term

/-- Switches off the default instances that would choose a number type. -/
def dropNumericDefaults : CoreM Unit := modifyEnv fun env =>
  defaultInstanceExtension.modifyState env fun state => { state with
    defaultInstances := [``OfNat, ``OfScientific, ``Neg, ``Pow].foldl (·.erase ·) state.defaultInstances }

/-- The same for matrices and vectors, whose shapes may differ. A scalar types the entries only if it is real or complex. -/
private def unifyEntries (instance_ : Expr) : MetaM Bool := do
  let env ← getEnv
  let types := instance_.getAppArgs
  let entries := types.filterMap (Ordinary.entryType? env)
  let some first := entries[0]? | return false
  let scalars := types.filter fun type => [`Real, `Complex].contains (Ordinary.baseName env type)
  for other in entries ++ scalars do discard (isDefEq first other)
  if instance_.isAppOf ``HSMul then discard (isDefEq (instance_.getArg! 1) (instance_.getArg! 2))
  return instance_.isAppOf ``HMul

/-- Makes the operands and result of each undecided operator one type, as Lean's defaults would. -/
private def unifyOperands : TermElabM Unit := do
  (← pendings).forM fun pending => pending.id.withContext do
    let same (i j : Nat) := discard <| isDefEq (pending.type.getArg! i) (pending.type.getArg! j)
    if ← pure !pending.className.isAnonymous <&&> unifyEntries pending.type then return
    match pending.className with
    | ``HAdd | ``HSub | ``HMul | ``HDiv | ``HMod | ``HAnd | ``HOr | ``HXor | ``HAppend =>
      same 0 1; same 0 2
    | ``HPow | ``HShiftLeft | ``HShiftRight => same 0 2
    | _ => pure ()

private def Uses.sourcesOf (uses : Uses) (classes : List Name) : Array Syntax :=
  uses.classes.filterMap fun (name, source) => if classes.contains name then some source else none

private def Uses.needs (uses : Uses) (classes : List Name) : Bool := !(uses.sourcesOf classes).isEmpty

private def subtraction : List Name := [``HSub, ``Sub]
private def division : List Name := [``HDiv, ``Div, ``Inv]
private def remainder : List Name := [``HMod, ``Mod]

private def unbounded : Name := preludeNamespace ++ `Unbounded

private def askForType {α} (name : Name) : TermElabM α :=
  if name.hasMacroScopes && [`value, `member].contains name.eraseMacroScopes then
    refuse .parseFailure "nothing gives the members of a set a type; write one, as in `({…} : Set ℤ)`"
  else
  let shown := if name.hasMacroScopes then "_" else toString name
  refuse .parseFailure m!"nothing gives `{shown}` a type; write one, as in `({shown} : ℤ)`"

/-- Whether its variables are numbers that a quantifier, a `Finset` or a limit ranges over. -/
private def Uses.isOfNumbers (uses : Uses) (quantified : List Name) : Bool :=
  let isNumeric := uses.mustBeNatural || !uses.terms.isEmpty || !uses.integerPowers.isEmpty || uses.needs
    ([``OfNat, ``OfScientific, ``Neg, ``Prelude.Abs, ``HAdd, ``Add, ``HMul, ``HPow, ``Dvd, ``LT, ``LE]
      ++ subtraction ++ division ++ remainder)
  !uses.variables.isEmpty && (uses.needs [``Prelude.Discrete, ``Prelude.Sortable, unbounded]
    || isNumeric && uses.variables.any (quantified.contains ·.name))

private def carrierForVariables (uses : Uses) : TermElabM Carrier := do
  let least : Carrier := if uses.needs [``OfScientific, ``Inv] || !uses.integerPowers.isEmpty then .rat
    else if uses.needs [``Neg, ``Prelude.Abs] then .int else .nat
  let carrier ← uses.terms.foldlM (init := least) fun carrier marked =>
    (·.1) <$> orRefuse marked.source "ℚ" (Arithmetic.exactIn [marked.term] carrier)
  if uses.needs [``Prelude.Discrete] && carrier == .rat then return .nat
  if uses.mustBeNatural && carrier != .nat then uses.variables.forM (askForType ·.name)
  return carrier

/-- Whether a divisor or base is not zero, and for `%` positive, by its form alone. -/
private partial def isSafeOperand (allowNegative : Bool) (stx : Syntax) : Bool :=
  match Arithmetic.ofSyntax? (((Marked.of? stx).map (·.source)).getD stx) with
  | some term => term.isPositive || term.value.toOption.any fun v => v > 0 || allowNegative && v < 0
  | none => match stx.getKind with
    | ``Parser.Term.paren => isSafeOperand allowNegative stx[1]
    | ``«term_^_» => isSafeOperand allowNegative stx[0]
    | ``«term_*_» => isSafeOperand allowNegative stx[0] && isSafeOperand allowNegative stx[2]
    | ``«term_+_» => isSafeOperand false stx[0] && isSafeOperand false stx[2]
    | _ => false

private def requireSafeOperands (uses : Uses) : TermElabM Unit := do
  -- An operator's source is its expansion, `binop% f left right`.
  let check (sources : Array Syntax) (index : Nat) (allowNegative : Bool) (danger : String) :=
    sources.forM fun source => do
      let expanded := [``Parser.Term.binop, ``Parser.Term.rightact].contains source.getKind
      unless expanded && isSafeOperand allowNegative source[index] do
        refuse .parseFailure m!"an untyped term may {danger}; give it a type"
  check (uses.sourcesOf division) 3 true "divide by zero"
  check uses.integerPowers 2 true "divide by zero"
  check (uses.sourcesOf remainder) 3 false "take `%` by zero or a negative"

/-- Every rational is `Even`: what a predicate says of a fraction depends on the type. -/
private def requireNoPredicate (uses : Uses) (what := "an untyped fraction") : TermElabM Unit := do
  for (_, source) in uses.classes do
    let head := if source.isOfKind ``Parser.Term.app then source[0] else source
    unless head.isIdent do continue
    for (name, _) in ← resolveGlobalName head.getId do
      if (← getConstInfo name).type.getForallBody.isProp then
        refuse .parseFailure m!"`{head.getId}` meets {what}; give it a type"

private def carrierForNumerals (uses : Uses) : TermElabM Carrier := do
  let mut carrier : Carrier :=
    if uses.needs (``OfScientific :: division) || !uses.integerPowers.isEmpty then .rat
    else if uses.needs (``Neg :: ``Prelude.Abs :: subtraction) then .int else .nat
  for marked in uses.terms do
    carrier := (← orRefuse marked.source "ℚ" (Arithmetic.exactIn [marked.term] carrier)).1
  if uses.mustBeNatural && carrier != .nat then
    refuse .parseFailure "an untyped exponent, index or shift may not be a natural; give it a type"
  if uses.needs (``Dvd :: remainder) && carrier == .rat then
    refuse .parseFailure "an untyped fraction meets `%` or `∣`; give it a type"
  if carrier == .rat then requireNoPredicate uses
  requireSafeOperands uses
  return carrier

/-- Lean postpones a `match` until it has the types; by then it is too late to choose them. -/
private def requireNothingHidden : TermElabM Unit := do
  for pending in ← pendings do
    unless pending.kind matches .postponed _ && (Marked.of? pending.source).isNone do continue
    let dependsOnType (tree : Syntax) := tree.isAtom &&
      ["-", "/", "%", "∀", "∃", "⁻¹", "forall", "exists"].contains tree.getAtomVal
    if let some operator := pending.source.find? dependsOnType then
      refuse .parseFailure m!"nothing types the numerals around `{operator.getAtomVal}`; give them a type"

/-- Entries, and a variable that goes to infinity, are real unless they count something. -/
private def assignType (id : MVarId) (uses : Uses) (carrier : Carrier) : TermElabM Unit := id.withContext do
  let isReal := (uses.isEntry || uses.needs [unbounded, preludeNamespace ++ `Norm, preludeNamespace ++ `Matrix.OverField])
    && !uses.mustBeNatural && !uses.needs (``Dvd :: remainder)
  if isReal then requireNoPredicate uses "an untyped term that may be real"
  let carrier := if uses.isEntry && !uses.mustBeNatural then max carrier .int else carrier
  let type := ((Ordinary.Domain.real.type? (← getEnv)).filter fun _ => isReal).getD carrier.type
  forallTelescopeReducing (← id.getType) fun binders _ => do
    unless ← isDefEq (.mvar id) (← mkLambdaFVars binders type) do
      refuse .parseFailure "nothing gives the numerals a type; write one, as in `(2 : ℤ)`"

/--
Gives every untyped variable and numeral a type, and returns those variables. `quantified` has the names
that a quantifier binds without one.
-/
partial def chooseTypes (claim : Expr) (quantified : List Name) (defaulted : Array Name := #[]) :
    TermElabM (Array Name) := do
  synthesizeSyntheticMVarsUsingDefault
  unifyOperands
  synthesizeSyntheticMVars
  throwLoggedError
  let (variables, spans) ← untypedParts claim
  let unknowns ← unknownTypes variables
  if spans.any fun span => !span.isAsked || variables.any (·.unknown? == span.unknown) then
    refuse .parseFailure "nothing says which numbers a set is taken from; write their type, as in `Set.Icc (0 : ℝ) 1`"
  if let some (id, uses) := unknowns.find? (·.2.isOfNumbers quantified) then
    assignType id uses (← carrierForVariables uses)
    return ← chooseTypes claim quantified (defaulted ++ uses.variables.map (·.name))
  if let some item := variables.find? (!·.overData) then askForType item.name
  -- An index or exponent goes first: its instance may be what types the rest.
  let numeric := unknowns.filter fun (_, uses) => uses.needs [``OfNat, ``OfScientific] || !uses.terms.isEmpty
  let some (id, uses) := numeric.find? (·.2.mustBeNatural) <|> numeric[0]? | return defaulted
  unless uses.mustBeNatural do requireNothingHidden
  -- Each round looks at the whole claim, so types that nothing else can settle are chosen together.
  let onlyInstances := (← pendings).all fun pending => !pending.className.isAnonymous || (Marked.of? pending.source).isSome
  let others := numeric.filter fun (other, uses) => other != id && onlyInstances && !uses.isLinked
  for (id, uses) in #[(id, uses)] ++ others do assignType id uses (← carrierForNumerals uses)
  chooseTypes claim quantified defaulted

end ReiChecker.Read
