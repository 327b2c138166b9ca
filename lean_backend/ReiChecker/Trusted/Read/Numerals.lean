import ReiChecker.Trusted.Outcome
import ReiChecker.Trusted.Read.Comparison
import ReiChecker.Trusted.Read.Elaborators
import ReiChecker.Trusted.Read.Marks
import ReiChecker.Trusted.Read.Tree

/-!
Finds the arithmetic on numerals in a claim and elaborates it exactly. `markNumerals` wraps each
such term in a node that records its role; `addNumeralElaborators` gives those nodes their meaning.
-/

namespace ReiChecker.Read
open Lean Meta Elab Term

/-- Where arithmetic on numerals stands in the claim. -/
inductive Role
  /-- Beside something typed. Where that type would round it, it has two readings. -/
  | operand
  /-- Under an ascription: Lean's meaning holds. -/
  | ascribed
  /-- An argument, index or element: it must keep its exact value. -/
  | argument
  | exponent
  /-- Before a dot, as in `(2^10).log2`. It gets the first type in which it is exact. -/
  | receiver
  deriving BEq

private def Role.kind : Role → SyntaxNodeKind
  | .operand => `ReiChecker.operand
  | .ascribed => `ReiChecker.ascribed
  | .argument => `ReiChecker.argument
  | .exponent => `ReiChecker.exponent
  | .receiver => `ReiChecker.receiver

private def comparisonKind : SyntaxNodeKind := `ReiChecker.comparison
private def shiftKind : SyntaxNodeKind := `ReiChecker.shift

/-- Marked arithmetic. -/
structure Marked where
  source : Syntax
  term : Arithmetic

def Marked.of? (stx : Syntax) : Option Marked := do
  guard ([Role.operand, .ascribed, .argument].any (stx.isOfKind ·.kind))
  return { source := stx[0], term := ← Arithmetic.ofSyntax? stx[0] }

private def mark (role : Role) (stx : Syntax) : Syntax := mkNode role.kind #[stx]

private def comparisons : List SyntaxNodeKind := comparisonKinds ++ [``«term_==_», ``«term_!=_», ``«term_∣_»]

private def bitOperators : List SyntaxNodeKind := [``«term_&&&_», ``«term_|||_», ``«term_^^^_»]

/-- A single numeral needs no mark, unless it is an exponent. -/
private def markWhole (role : Role) (stx : Syntax) : Syntax :=
  if (stx.isOfKind `num || stx.isOfKind `scientific) && role != .exponent then stx else mark role stx

/-- Lean asks each operator for its place, and would otherwise walk down a long sum to find it. -/
private def withOwnPlace (stx : Syntax) : Syntax :=
  match stx, stx.getRange? with
  | .node _ kind parts, some ⟨start, stop⟩ => .node (.synthetic start stop) kind parts
  | _, _ => stx

mutual

partial def markNumerals (stx : Syntax) (role : Role := .argument) : Syntax :=
  (markInside? stx role).getD (markWhole role stx)

/-- `none` if all of `stx` is arithmetic on numerals: its parent may be too, and is marked as one. -/
private partial def markInside? (stx : Syntax) (role : Role) : Option Syntax := do
  let kind := stx.getKind
  let within (role : Role) := stx.modifyArgs (·.map (markNumerals · role))
  let unlessClosed (parts : List (Nat × Role)) : Option Syntax := do
    let marked := parts.map fun (index, role) => (index, role, markInside? stx[index] role)
    guard (marked.any (·.2.2.isSome))
    return withOwnPlace <| marked.foldl (init := stx) fun done (index, role, part?) =>
      done.setArg index (part?.getD (markWhole role stx[index]))
  if kind == ``«term_^_» then unlessClosed [(0, .operand), (2, .exponent)]
  else if (Operator.ofKind? kind).isSome then unlessClosed [(0, .operand), (2, .operand)]
  else if comparisons.contains kind then
    return (unlessClosed [(0, .operand), (2, .operand)]).getD (mkNode comparisonKind #[stx])
  else if bitOperators.contains kind then within .operand
  else match kind with
  | ``«term-_» => unlessClosed [(1, .operand)]
  | ``Parser.Term.paren | ``Spelling.plus => unlessClosed [(1, role)]
  | `num | `scientific | ``Spelling.fraction | Arithmetic.countKind => none
  | ``«term_⁻¹» => within .operand
  | ``«term_<<<_» | ``«term_>>>_» =>
    if stx[2].isOfKind `num then (mkNode shiftKind #[within .argument]).raw else within .argument
  | ``Parser.Term.proj => stx.modifyArg 0 (markNumerals · .receiver)
  | ``Parser.Term.typeAscription =>
    let marked := (stx.modifyArg 1 (markNumerals · .ascribed)).modifyArg 3 markNumerals
    -- Elsewhere it may be a binder, as in `fun (x : ℕ) => …`.
    if role == .operand || (Operator.ofKind? (withoutParentheses stx[1]).getKind).isSome
    then Mark.ascribed.onSyntax marked else marked
  -- Patterns and tactics are Lean's own.
  | ``Parser.Term.matchAlt => stx.modifyArg 3 markNumerals
  | ``Parser.Term.byTactic | ``Parser.Term.byTactic' => stx
  | _ => within .argument

end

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
  let relation := match stx.getKind with
    | ``«term_=_» | ``«term_==_» => mkApp (mkConst ``Eq [1]) carrier.type
    | ``«term_≠_» | ``«term_!=_» => mkApp (mkConst ``Ne [1]) carrier.type
    | ``«term_<_» => relate ``LT.lt carrier.less
    | ``«term_>_» => relate ``GT.gt carrier.less
    | ``«term_≤_» | ``«term_<=_» => relate ``LE.le carrier.atMost
    | ``«term_≥_» | ``«term_>=_» => relate ``GE.ge carrier.atMost
    | _ => relate ``Dvd.dvd (carrier.pick ``Nat.instDvd ``Int.instDvd .anonymous)
  return mkAppN relation sides.toArray

private def elabComparison : TermElab := fun stx _ => do
  let some proposition ← closedComparison? stx[0] | throwUnsupportedSyntax
  let isBoolean := stx[0].isOfKind ``«term_==_» || stx[0].isOfKind ``«term_!=_»
  Mark.settled.on <$> if isBoolean then mkDecide proposition else pure proposition

private def elabExponent : TermElab := fun stx _ => do
  let exponent ← orRefuse stx[0] "" (← arithmeticOf stx[0]).toExponent
  return if stx[0].isOfKind `num then exponent else Mark.settled.on exponent

private def elabReceiver : TermElab := fun stx _ => do
  let (_, terms) ← orRefuse stx[0] "ℚ" (Arithmetic.exactIn [← arithmeticOf stx[0]] .nat)
  return Mark.settled.on (terms.headD default)

/-- Lean's meaning, for the operators of some type. Exponents and arguments stay exact. -/
private partial def inLeanSpelling (stx : Syntax) : Syntax :=
  if stx.isOfKind Arithmetic.countKind then
    (stx.setKind ``Parser.Term.app).modifyArg 1 (·.modifyArgs (·.map (mark .argument)))
  else match stx.getKind with
  | ``Spelling.fraction => Syntax.mkScientificLit s!"0.{stx[1][0].getAtomVal}"
  | ``Spelling.plus => inLeanSpelling stx[1]
  | ``«term_^_» => stx.modifyArg 0 inLeanSpelling |>.modifyArg 2 (mark .exponent)
  | _ => stx.modifyArgs (·.map inLeanSpelling)

/-- `ZMod` has `a⁻¹`, and no other negative power. -/
private def withInverses (stx : Syntax) : Syntax := stx.rewriteBottomUp fun tree =>
  let exponent := withoutParentheses tree[2]
  let isInverse := tree.isOfKind ``«term_^_» && exponent.isOfKind ``«term-_» && exponent[1].isNatLit? == some 1
  if isInverse then mkNode ``«term_⁻¹» #[tree[0], mkAtom "⁻¹"] else tree

private def elabMarked (role : Role) : TermElab := fun stx expected? => do
  let expected ← tryPostponeIfHasMVars? expected?
  let type? ← expected.mapM (whnfR ·)
  let source := stx[0]
  let term ← arithmeticOf source
  let isOneOf (names : List Name) := type?.any fun type => names.any fun name =>
    type.isConstOf name || type.isConstOf (`ReiChecker.Prelude ++ name)
  let mut isSettled := role == .ascribed
  if let some carrier := (← expected.mapM (whnf ·)).bind Carrier.ofType? then
    let exact := term.toExpr carrier
    if role == .argument || exact.isOk then return Mark.settled.on (← orRefuse source carrier.symbol exact)
    -- A field's name asks for no convention.
    isSettled := isSettled && carrier != .rat
  else if isOneOf [`Real, `Complex] || isOneOf [`NNReal] && !term.uses .sub then
    -- What is exact in ℚ is exact in these.
    let exact := term.toExpr .rat
    if role == .argument then discard (orRefuse source "ℝ" exact)
    isSettled := exact.isOk
  else if role == .argument && (term.uses .div || term.uses .mod || isOneOf [`NNReal, `PNat] && term.uses .sub) then
    unless expected.any (·.isConstOf ``Float) do orRefuse source "its type" (throw .inexact)
  let source := if type?.any (·.isAppOf `ReiChecker.Prelude.ZMod) then withInverses source else source
  (if isSettled then Mark.settled.on else id) <$> elabTerm (inLeanSpelling source) expected?

/-- A machine word shifts by a word, and the rest by a natural. `(x >>> 1).toNat` cannot wait to know. -/
private def elabShift : TermElab := fun stx expected? => do
  let shifted ← elabTerm stx[0][0] none
  let byNatural := [``BitVec, ``Nat, ``Int].any (← whnfR (← inferType shifted)).isAppOf
  let shift := stx[0].setArg 0 (← exprToSyntax shifted)
  elabTerm (if byNatural then shift.modifyArg 2 (mark .exponent) else shift) expected?

/-- Adds the elaborators for marked syntax to the current environment. -/
def addNumeralElaborators : CoreM Unit := do
  let elaborators : List (SyntaxNodeKind × TermElab) := [
    (comparisonKind, elabComparison), (shiftKind, elabShift),
    (Role.exponent.kind, elabExponent), (Role.receiver.kind, elabReceiver)]
    ++ [Role.operand, .ascribed, .argument].map (fun role => (role.kind, elabMarked role))
    ++ [Mark.ascribed, .everyday, .unbracketed].map fun mark => (mark.kind, mark.elaborator)
  elaborators.forM allowTerm.uncurry

end ReiChecker.Read
