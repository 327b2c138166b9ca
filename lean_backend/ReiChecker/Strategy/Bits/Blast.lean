import ReiChecker.Strategy.Bits.Diagram

/-! The diagram of a Boolean term about bit vectors, in the form that `bv_normalize` leaves. -/

namespace ReiChecker.Strategy.Bits
open Lean Meta Algebra

/-- Equations for bit `i` of an operation, or for a whole word, by the operation's name. -/
private def rulesFor (operation : Name) : List Name :=
  let own := lemmaNames `Bits
  match operation.replacePrefix `ReiChecker.Certificate.Bits .anonymous with
  | ``HAnd.hAnd => own [`and_bit]
  | ``HOr.hOr => own [`or_bit]
  | ``HXor.hXor => own [`xor_bit]
  | ``Complement.complement => own [`not_bit]
  | ``HAdd.hAdd => own [`add_bit]
  | ``HMul.hMul => own [`mul_word]
  | ``HMod.hMod => own [`remainder_bit]
  | ``HShiftLeft.hShiftLeft => own [`shiftLeft_word, `shiftLeft_bit]
  | ``HShiftRight.hShiftRight => own [`shiftRight_word, `shiftRight_bit]
  | ``HAppend.hAppend => own [`append_bit]
  | ``cond => own [`cond_bit]
  | ``BitVec.sshiftRight => own [`signedShift_bit]
  | ``BitVec.sshiftRight' => own [`signedShift_word]
  | ``BitVec.rotateLeft => own [`rotateLeft_bit]
  | ``BitVec.rotateRight => own [`rotateRight_bit]
  | ``BitVec.reverse => own [`reverse_bit]
  | ``BitVec.extractLsb' => [``BitVec.getLsbD_extractLsb']
  | ``BitVec.mulRec => own [`mulRec_word]
  | ``BitVec.cpop => own [`cpop_word]
  | ``BitVec.clz => own [`clz_word]
  | ``BitVec.clzAuxRec => own [`clzAuxRec_word]
  | `ones => own [`ones_word]
  | `staged => own [`stagedLeft_word, `stagedRight_word, `stagedSigned_word]
  | `carry => own [`carry_bit]
  | `lessBelow => own [`lessBelow_bit]
  | `agreeBelow => own [`agreeBelow_bit]
  | _ => []

private def isBit (e : Expr) : Bool := e.isAppOfArity ``BitVec.getLsbD 3

/-- A proof of `∀ i, … → sequence i = _`. A side condition is an equation that holds by evaluation. -/
private def ruleFor? (sequence : Expr) : MetaM (Option Expr) := do
  let ofWord := sequence.isAppOfArity ``BitVec.getLsbD 2
  let subject := if ofWord then sequence.appArg! else sequence
  (rulesFor subject.getAppFn.constName).findSomeM? fun name => observing? do
    let type := (← getConstInfo name).type
    let indexed := type.getForallBinderNames.idxOf? `i
    let (arguments, _, statement) ← forallMetaBoundedTelescope type (indexed.getD type.getNumHeadForalls)
    let left := statement.getForallBody.appFn!.appArg!
    let left := if indexed.isNone then left else if ofWord then left.getArg! 1 else left.appFn!
    guard (← withReducibleAndInstances (isDefEq left subject))
    let proof ← instantiateMVars (mkAppN (mkConst name) arguments)
    if indexed.isSome then return proof
    return mkApp4 (lemma `same_bit) (sequence.getArg! 0) subject (← inferType proof).appArg! proof

structure Blasting where
  known : Std.HashMap Expr Equal := {}
  /-- For each sequence of bits, its rule and that rule's statement. -/
  rules : Std.HashMap Expr (Option (Expr × Expr)) := {}
  inputs : Nat := 0

/-- Reads the rank of an input, given how many there were before it. -/
abbrev BlastM := ReaderT (Expr → Nat → Nat) (StateRefT Blasting DiagramM)

private def compute (closed : Expr) : MetaM Expr := do
  if closed.isRawNatLit then return closed
  ofExceptKernelException (Kernel.whnf (← getEnv) {} closed)

private def natural (closed : Expr) : MetaM Nat := do
  let value ← compute closed
  let some n := if value.isConstOf ``Nat.zero then some 0 else value.rawNatLit?
    | decline "not a numeral"
  return n

private def gate? (e : Expr) : Option Gate :=
  (Gate.mk e.appFn!.appFn!) <$> match_expr e with
    | Bool.and _ _ => some 0b100
    | Bool.or _ _ => some 0b110
    | Bool.xor _ _ => some 0b010
    | BEq.beq type _ _ _ => if type.isConstOf ``Bool then some 0b101 else none
    | _ => none

private def input (e : Expr) : BlastM Equal := do
  let earlier ← modifyGet fun s => (s.inputs, { s with inputs := s.inputs + 1 })
  return ⟨← branch ⟨e, (← read) e earlier⟩ 1 0, (lemma `node_input).app e⟩

/-- The value of a gate that a constant operand fixes, so that the other need not be analysed. -/
private def absorbed? (gate : Gate) (a b : Expr) : BlastM (Option Equal) := do
  if a.hasFVar && b.hasFVar then return none
  let known := if (← compute (if a.hasFVar then b else a)).isConstOf ``true then 1 else 0
  let value := gate.value known 0
  if value != gate.value known 1 then return none
  let (other, left, right) := if a.hasFVar then (a, Expr.bvar 0, b) else (b, a, Expr.bvar 0)
  let function := Expr.lam `b (mkConst ``Bool) (mkApp2 gate.term left right) .default
  let result ← termAt value
  return some ⟨value, mkApp5 (lemma `constant) other function result (trivial result) (trivial result)⟩

mutual

partial def blast (e : Expr) : BlastM Equal := do
  let e := e.consumeMData
  if let some known := (← get).known[e]? then return known
  checkSystem "bits"
  let result ← analyse e
  modify fun s => { s with known := s.known.insert e result }
  return result

/-- Given a proof that `e` equals `simpler`. -/
private partial def via (e simpler proof : Expr) : BlastM Equal := do
  let rest ← blast simpler
  return ⟨rest.node,
    mkApp6 (mkConst ``Eq.trans [1]) (mkConst ``Bool) e simpler (← termAt rest.node) proof rest.proof⟩

private partial def rewrite (e proof : Expr) : BlastM Equal := do via e (← inferType proof).appArg! proof

private partial def analyse (e : Expr) : BlastM Equal := do
  unless e.hasFVar do
    let value ← compute e
    return ⟨if value.isConstOf ``true then 1 else 0, trivial value⟩
  if e.getAppNumArgs < 1 then return ← input e
  if let some gate := if e.getAppNumArgs ≥ 2 then gate? e else none then
    let (a, b) := (e.appFn!.appArg!, e.appArg!)
    if let some result ← absorbed? gate a b then return result
    let (left, right) := (← blast a, ← blast b)
    let result ← combine gate left.node right.node
    return ⟨result.node, mkAppN (lemma `gate) #[gate.term, a, b, ← termAt left.node, ← termAt right.node,
      ← termAt result.node, left.proof, right.proof, result.proof]⟩
  match_expr e with
  | Bool.not a => rewrite e ((lemma `not_gates).app a)
  | cond _ test a b =>
    match ← blast test with
    | ⟨0, proof⟩ => via e b (mkApp4 (lemma `cond_false) test a b proof)
    | ⟨1, proof⟩ => via e a (mkApp4 (lemma `cond_true) test a b proof)
    | _ => rewrite e (mkApp3 (lemma `cond_gates) test a b)
  | BEq.beq type _ a b =>
    let some width := type.app1? ``BitVec | input e
    rewrite e (mkApp3 (lemma `beq_bits) width a b)
  | BitVec.ult width a b => rewrite e (mkApp3 (lemma `ult_bits) width a b)
  | _ =>
    if isBit e || !(rulesFor e.getAppFn.constName).isEmpty then member e.appFn! e.appArg! else input e

private partial def member (sequence index : Expr) : BlastM Equal := do
  let position ← natural index
  let e := sequence.app (mkRawNatLit position)
  if e.appArg! != index then return ← blast e
  if isBit e then
    let width ← natural (e.getArg! 0)
    if position ≥ width then
      return ⟨0, mkApp4 (lemma `beyond) (e.getArg! 0) (e.getArg! 1) index (trivial (toExpr true))⟩
    if e.getArg! 0 != mkRawNatLit width then
      return ← blast (mkApp3 e.getAppFn (mkRawNatLit width) (e.getArg! 1) index)
  unless (← get).rules.contains sequence do
    let rule ← (← ruleFor? sequence).mapM fun proof => return (proof, ← inferType proof)
    modify fun s => { s with rules := s.rules.insert sequence rule }
  let some (rule, statement) := (← get).rules[sequence]! | input e
  let .forallE _ condition equation _ := statement.bindingBody!.instantiate1 index
    | via e (statement.bindingBody!.appArg!.instantiate1 index) (rule.app index)
  unless !condition.hasFVar && (← compute (condition.getArg! 1)).isConstOf ``true do return ← input e
  via e equation.appArg! (mkApp2 rule index (trivial (toExpr true)))

end

end ReiChecker.Strategy.Bits
