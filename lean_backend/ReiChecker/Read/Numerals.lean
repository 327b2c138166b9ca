import ReiChecker.Outcome
import ReiChecker.Read.Carrier

/-!
Finds the arithmetic on numerals in a claim and elaborates it exactly. `markNumerals` wraps each
such term in a node that records its role; `addNumeralElaborators` gives those nodes their meaning.
-/

namespace ReiChecker.Read
open Lean Meta Elab Term

/-- Where arithmetic on numerals stands in the claim. -/
inductive Role
  /-- Beside something typed, or under an ascription: Lean's meaning holds. -/
  | operand
  /-- An argument, index or element: it must keep its exact value. -/
  | argument
  | exponent
  /-- Before a dot, as in `(2^10).log2`. It gets the first type in which it is exact. -/
  | receiver
  deriving BEq

private def Role.kind : Role → SyntaxNodeKind
  | .operand => `ReiChecker.operand
  | .argument => `ReiChecker.argument
  | .exponent => `ReiChecker.exponent
  | .receiver => `ReiChecker.receiver

private def comparisonKind : SyntaxNodeKind := `ReiChecker.comparison
private def shiftKind : SyntaxNodeKind := `ReiChecker.shift
private def compoundKind : SyntaxNodeKind := `ReiChecker.compoundArgument

/-- Marked arithmetic, and the variable whose range it describes, if any. -/
structure Marked where
  source : Syntax
  term : Arithmetic
  rangeOf : Name

def Marked.of? (stx : Syntax) : Option Marked := do
  guard (stx.isOfKind Role.operand.kind || stx.isOfKind Role.argument.kind)
  return { source := stx[0], term := ← Arithmetic.ofSyntax? stx[0], rangeOf := stx[1].getId }

private def mark (role : Role) (stx : Syntax) (rangeOf : Name := .anonymous) : Syntax :=
  mkNode role.kind #[stx, mkIdent rangeOf]

private def comparisons : List SyntaxNodeKind := [
  ``«term_=_», ``«term_≠_», ``«term_<_», ``«term_>_», ``«term_≤_», ``«term_≥_», ``«term_<=_»,
  ``«term_>=_», ``«term_==_», ``«term_!=_», ``«term_∣_»]

private def bitOperators : List SyntaxNodeKind := [``«term_&&&_», ``«term_|||_», ``«term_^^^_»]

private def isArithmetic (stx : Syntax) : Bool := (Arithmetic.ofSyntax? stx).isSome

/-- `∀ x < 10` and `∀ x ∈ [2, 3]`: notes on the numerals which variable ranges over them. -/
private def markRange? (name : Name) (predicate : Syntax) : Option Syntax := do
  let range := predicate[1]
  match predicate.getKind with
  | ``«binderPred<_» | ``«binderPred≤_» =>
    let bound ← (← Arithmetic.ofSyntax? range).value.toOption
    -- Nobody means the naturals by `∀ x < 1`.
    guard (bound > 1)
    return predicate.setArg 1 (mark .argument range name)
  | ``«binderPred∈_» =>
    guard (range.isOfKind ``«term[_]» && range[1].getSepArgs.all (·.isOfKind `num))
    let elements := range[1].modifyArgs (·.map fun e => if e.isAtom then e else mark .argument e name)
    return predicate.setArg 1 (range.setArg 1 elements)
  | _ => none

partial def markNumerals (stx : Syntax) (role : Role := .argument) : Syntax := Id.run do
  let kind := stx.getKind
  let within (role : Role) := stx.modifyArgs (·.map (markNumerals · role))
  if kind == `num || kind == `scientific then
    return if role == .exponent then mark role stx else stx
  if isArithmetic stx then return mark role stx
  if comparisons.contains kind then
    let closed := isArithmetic stx[0] && isArithmetic stx[2]
    return if closed then mkNode comparisonKind #[stx] else within .operand
  if kind == ``«term_^_» then
    return stx.modifyArg 0 (markNumerals · .operand) |>.modifyArg 2 (markNumerals · .exponent)
  if (Operator.ofKind? kind).isSome || kind == ``«term-_» || bitOperators.contains kind then
    return if role == .operand then within role else mkNode compoundKind #[within .operand]
  match kind with
  | ``Parser.Term.paren => within role
  | ``«term_<<<_» | ``«term_>>>_» =>
    if stx[2].isOfKind `num then (mkNode shiftKind #[within .argument]).raw else within .argument
  | ``Parser.Term.proj => stx.modifyArg 0 (markNumerals · .receiver)
  | ``Parser.Term.typeAscription => (within .argument).setArg 1 (markNumerals stx[1] .operand)
  | ``«term∀__,_» | ``«term∃__,_» =>
    let marked := within .argument
    ((markRange? stx[1][0].getId stx[2]).map (marked.setArg 2)).getD marked
  -- Patterns and tactics are Lean's own.
  | ``Parser.Term.matchAlt => stx.modifyArg 3 (markNumerals ·)
  | ``Parser.Term.byTactic | ``Parser.Term.byTactic' => stx
  | _ => within .argument

/--
In `n / 2 = 7 / 2 = 3.5` each link types the middle term for itself, so it must keep its exact value
in both. `written` is the claim before its chains were taken apart.
-/
def markMiddleTerms (written marked : Syntax) : Syntax :=
  let middles := (subtrees written).filterMap fun tree =>
    if tree.isOfKind ``Spelling.chain then tree[0][2].getRange? else none
  marked.rewriteBottomUp fun tree =>
    let isMiddle := tree.isOfKind Role.operand.kind && tree[0].getRange?.any middles.contains
    if isMiddle then tree.setKind Role.argument.kind else tree

/-- The value, or a refusal that says why `source` has no single one. -/
def orRefuse {α} (source : Syntax) (wanted : String := "") : Except Arithmetic.Problem α → CoreM α
  | .ok value => pure value
  | .error problem =>
    let text := quoted source
    let ambiguous (cause : String) := refuse .parseFailure s!"{text} {cause}"
    match problem with
    | .divisionByZero => ambiguous "divides by zero, and no type says what that means"
    | .badModulus => ambiguous "takes `%` by zero or a negative, where conventions differ"
    | .fractionalRemainder => ambiguous "takes `%` of a fraction, or of a rounded quotient"
    | .fractionalExponent => ambiguous "is or has an exponent that is not an integer; a real power is written `x ^ (1/2 : ℝ)`"
    | .notNatural => ambiguous "applies a function of naturals to something else"
    | .inexact => ambiguous s!"would not keep its exact value in {wanted}"
    | .tooLarge => refuse .depthLimit s!"{text} needs more than {Limits.numberBits} bits"

private def arithmeticOf (stx : Syntax) : CoreM Arithmetic := do
  let some term := Arithmetic.ofSyntax? stx | throwUnsupportedSyntax
  return term

/-- The carrier is chosen by form, so that the kernel does the arithmetic and not the reader. -/
def closedComparison? (stx : Syntax) : CoreM (Option Expr) := do
  unless comparisons.contains stx.getKind do return none
  let (some left, some right) := (Arithmetic.ofSyntax? stx[0], Arithmetic.ofSyntax? stx[2])
    | return none
  let least := max left.carrier right.carrier
  let (carrier, sides) ← orRefuse stx "ℤ" do
    unless stx.isOfKind ``«term_∣_» do return ← Arithmetic.exactIn [left, right] least
    let carrier := if least == .nat then Carrier.nat else .int
    return (carrier, ← [left, right].mapM (·.toExpr carrier))
  let relate relation inst := mkApp2 (mkConst relation [0]) carrier.type inst
  let less := carrier.pick ``instLTNat ``Int.instLTInt ``Rat.instLT
  let atMost := carrier.pick ``instLENat ``Int.instLEInt ``Rat.instLE
  let relation := match stx.getKind with
    | ``«term_=_» | ``«term_==_» => mkApp (mkConst ``Eq [1]) carrier.type
    | ``«term_≠_» | ``«term_!=_» => mkApp (mkConst ``Ne [1]) carrier.type
    | ``«term_<_» => relate ``LT.lt less
    | ``«term_>_» => relate ``GT.gt less
    | ``«term_≤_» | ``«term_<=_» => relate ``LE.le atMost
    | ``«term_≥_» | ``«term_>=_» => relate ``GE.ge atMost
    | _ => relate ``Dvd.dvd (carrier.pick ``Nat.instDvd ``Int.instDvd .anonymous)
  return mkAppN relation sides.toArray

private def elabComparison : TermElab := fun stx _ => do
  let some proposition ← closedComparison? stx[0] | throwUnsupportedSyntax
  let isBoolean := stx[0].isOfKind ``«term_==_» || stx[0].isOfKind ``«term_!=_»
  if isBoolean then mkDecide proposition else return proposition

private def elabExponent : TermElab := fun stx _ => do
  return (← orRefuse stx[0] "" (Arithmetic.toExpr.asExponent (← arithmeticOf stx[0]))).2

private def elabReceiver : TermElab := fun stx _ => do
  let (_, terms) ← orRefuse stx[0] "ℚ" (Arithmetic.exactIn [← arithmeticOf stx[0]] .nat)
  return terms.headD default

/-- Lean's meaning, for the operators of some type. Exponents and arguments stay exact. -/
private partial def inLeanSpelling (stx : Syntax) : Syntax :=
  if stx.isOfKind Arithmetic.countKind then
    (stx.setKind ``Parser.Term.app).modifyArg 1 (·.modifyArgs (·.map (mark .argument)))
  else match stx.getKind with
  | ``Spelling.fraction => Syntax.mkScientificLit s!"0.{stx[1][0].getAtomVal}"
  | ``Spelling.plus => inLeanSpelling stx[1]
  | ``«term_^_» => stx.modifyArg 0 inLeanSpelling |>.modifyArg 2 (mark .exponent)
  | _ => stx.modifyArgs (·.map inLeanSpelling)

private def elabMarked (role : Role) : TermElab := fun stx expected? => do
  let expected ← tryPostponeIfHasMVars? expected?
  let source := stx[0]
  let term ← arithmeticOf source
  if let some carrier := (← expected.mapM (whnf ·)).bind Carrier.ofType? then
    let exact := term.toExpr carrier
    if role == .argument || exact.isOk then return ← orRefuse source carrier.symbol exact
  else if (← expected.mapM (whnf ·)).any fun type => [`ReiChecker.Prelude.Real, `Real].any type.isConstOf then
    -- What is exact in ℚ is exact in ℝ.
    if role == .argument then discard (orRefuse source "ℝ" (term.toExpr .rat))
  else if role == .argument && (term.uses .div || term.uses .mod) then
    unless expected.any (·.isConstOf ``Float) do orRefuse source "its type" (throw .inexact)
  elabTerm (inLeanSpelling source) expected?

/-- An argument such as `max 7 1 / 2` has no type of its own, and no value that we can check. -/
private def elabCompound : TermElab := fun stx expected? => do
  if containsKind stx [``«term_/_», ``«term_-_»] then
    let untyped ← withoutModifyingState do
      let alone ← instantiateMVars (← elabTerm stx[0] none)
      let operands := if alone.getAppNumArgs ≥ 2 then [alone.appFn!.appArg!, alone.appArg!] else []
      return !alone.hasFVar && !operands.isEmpty && (← operands.allM fun e => do isMVarApp (← inferType e))
    if untyped then
      refuse .parseFailure m!"nothing in {quoted stx} says whether it rounds; give it a type"
  elabTerm stx[0] expected?

/-- A machine word shifts by a word, and the rest by a natural. `(x >>> 1).toNat` cannot wait to know. -/
private def elabShift : TermElab := fun stx expected? => do
  let byNatural ← withoutModifyingState do
    let type ← whnfR (← inferType (← elabTerm stx[0][0] none))
    return [``BitVec, ``Nat, ``Int].any type.isAppOf
  elabTerm (if byNatural then stx[0].modifyArg 2 (mark .exponent) else stx[0]) expected?

/-- Adds the elaborators for marked syntax to the current environment. -/
def addNumeralElaborators : CoreM Unit := do
  let elaborators : List (SyntaxNodeKind × TermElab) := [
    (comparisonKind, elabComparison), (compoundKind, elabCompound), (shiftKind, elabShift),
    (Role.exponent.kind, elabExponent), (Role.operand.kind, elabMarked .operand),
    (Role.argument.kind, elabMarked .argument), (Role.receiver.kind, elabReceiver)]
  for (key, value) in elaborators do
    modifyEnv (termElabAttribute.ext.addEntry · { key, declName := key, value, isBuiltin := true })

end ReiChecker.Read
