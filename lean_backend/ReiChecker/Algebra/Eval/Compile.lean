import Lean.Meta.CasesInfo
import ReiChecker.Algebra.Eval.Blocks

/-!
Compiles a term for the evaluator, by unfolding definitions down to `Primitives`. A function is
specialised to its types and instances. What cannot be compiled is stuck only if it is reached.
-/

namespace ReiChecker.Algebra.Eval
open Lean Meta

private def mostFunctions : Nat := 400

private def reserve : CompileM Nat := do
  let index := (← get).program.functions.size
  if index > mostFunctions then decline "too many functions"
  modify fun s => { s with program.functions := s.program.functions.push ⟨0, .stuck, false⟩ }
  return index

private def define (index : Nat) (function : Function) : CompileM Unit :=
  modify fun s => { s with program.functions := s.program.functions.set! index function }

/-- Computes now what needs no variable and little work. -/
private def fold (code : Code) : CompileM Code := do
  let action ← match code with
    | .unary f (.constant a) => pure (f a)
    | .binary f (.constant a) (.constant b) => pure (f a b)
    | _ => return code
  return (← (action.run (← Meter.new 2000 none)).toBaseIO).toOption.elim code .constant

private def hasNoValue (e : Expr) : MetaM Bool := do isErased (← inferType e)

private def withFields {α} (fields : Array Expr) (action : CompileM α) : CompileM α :=
  withReader (fields.toListRev ++ ·) action

/-- A value of a type with a representation of its own, as a constructor with fields. -/
private def view? (type : InductiveVal) : MetaM (Option (Value → EvalM Value)) := do
  let natural (n : Int) : Value := if n == 0 then .data 0 #[] else .data 1 #[.int (n - 1)]
  let integer (n : Int) : Value := if n ≥ 0 then .data 0 #[.int n] else .data 1 #[.int (-n - 1)]
  match type.name with
  | ``Nat => return some (pure <| natural ·.toInt)
  | ``Int => return some (pure <| integer ·.toInt)
  | ``Rat => return some fun q => pure (.data 0 #[.int q.toRat.num, .int q.toRat.den])
  | ``String => return some fun _ => throw .stuck
  | _ =>
    unless ← type.ctors.anyM (isUnboxed =<< getConstInfoCtor ·) do return none
    return some fun value => pure (.data 0 #[value])

private def decision : Value → EvalM Value
  | .truth .yes => return .ofBool true
  | .truth .no => return .ofBool false
  | _ => throw .stuck

private def occurrences (e : Expr) (index : Nat := 0) : Nat :=
  if e.looseBVarRange ≤ index then 0 else match e with
  | .bvar i => if i == index then 1 else 0
  | .app a b => occurrences a index + occurrences b index
  | .lam _ _ body _ => occurrences body (index + 1)
  | .forallE _ a b _ | .letE _ _ a b _ => occurrences a index + occurrences b (index + 1)
  | .mdata _ a | .proj _ _ a => occurrences a index
  | _ => 0

mutual

partial def compile (e : Expr) : CompileM Code := withIncRecDepth do
  checkSystem "compile"
  try
    if let some index := (← read).idxOf? e then return .local index
    if let some n := e.rawNatLit? then return .constant (.int n)
    if ← hasNoValue e then return .constant .erased
    let code ← applied e.getAppFn e.getAppArgs
    if e.hasFVar || code matches .constant _ | .closure _ | .stuck | .call _ #[] then return code
    closedTerm e code
  catch _ => return .stuck

/-- A closed term is computed once. -/
partial def closedTerm (e : Expr) (code : Code) : CompileM Code := do
  if (← read).isEmpty then return code
  if let some index := (← get).functions[Expr.mdata {} e]? then return .call index #[]
  let index ← reserve
  define index { arity := 0, body := code, remembers := true }
  modify fun s => { s with functions := s.functions.insert (.mdata {} e) index }
  return .call index #[]

partial def andThen (function : Code) (arguments : Array Expr) : CompileM Code :=
  if arguments.isEmpty then pure function else .apply function <$> arguments.mapM compile

/-- Substitutes `value` unless that would compute it twice. -/
partial def bind (type value body : Expr) (arguments : Array Expr) : CompileM Code := do
  if value.isFVar || value.isLambda || !value.hasFVar || occurrences body ≤ 1
      || (← isErased type) || (← isClass? type).isSome then
    return ← compile (mkAppN (body.instantiate1 value) arguments)
  withLetDecl `x type value fun x =>
    return .bind (← compile value) (← withFields #[x] (compile (mkAppN (body.instantiate1 x) arguments)))

partial def applied (head : Expr) (arguments : Array Expr) : CompileM Code := do
  match head with
  | .lit (.strVal text) => return .constant (.text text)
  | .mdata _ inner => compile (mkAppN inner arguments)
  | .fvar _ => andThen (((← read).idxOf? head).elim .stuck .local) arguments
  | .letE _ type value body _ => bind type value body arguments
  | .lam _ type body _ =>
    if let some first := arguments[0]? then return ← bind type first body (arguments.extract 1)
    lambdaTelescope head fun parameters body => do
      let index ← reserve
      define index { arity := parameters.size, body := ← withFields parameters (compile body) }
      return .closure index
  | .forallE .. => .not <$> quantifier ⟨head, false⟩
  | .proj name index subject => projection name index subject arguments
  | .const name levels => constant name levels arguments
  | _ => return .stuck

partial def quantifier (assertion : Assertion) : CompileM Code :=
  gather [assertion] fun variables conditions => do
    unless variables.isEmpty do return .exists (← compileBlock compile variables conditions)
    return (← conditions.mapM (compileAssertion compile)).foldr .and (.constant (.holds true))

partial def projection (name : Name) (index : Nat) (subject : Expr) (arguments : Array Expr) :
    CompileM Code := do
  if isClass (← getEnv) name then
    if let some field ← projectCore? (← whnf subject) index then
      return ← compile (mkAppN field arguments)
  let type ← getConstInfoInduct name
  let constructor ← getConstInfoCtor type.ctors.head!
  let subject ← compile subject
  if name != ``String && (← isUnboxed constructor) then return ← andThen subject arguments
  let position := ((← keptFields constructor).extract 0 index).count true
  let field : Value → EvalM Value
    | .data _ fields => pure (fields.getD position .erased)
    | _ => throw .stuck
  andThen (← fold (.unary field ((← view? type).elim subject (.unary · subject)))) arguments

partial def branch (condition : Expr) (no yes : Expr) : CompileM Code :=
  return .cases (.unary decision (← compile condition)) #[← compile no, ← compile yes]

partial def casesOn (info : CasesInfo) (arguments : Array Expr) : CompileM Code := do
  let type ← getConstInfoInduct info.indName
  let major := arguments[info.discrPos]!
  let given := info.altNumParams.zip (arguments.extract info.altsRange.lower)
  let alternatives ← type.ctors.toArray.mapM fun name => do
    let kept ← keptFields (← getConstInfoCtor name)
    let fits : CasesAltInfo → Bool
      | .ctor other _ => other == name
      | _ => true
    let some (shape, alternative) := given.find? (fits ·.1) | return .stuck
    let (.ctor _ count) := shape | do
      let .default hypotheses := shape | return .stuck
      forallBoundedTelescope (← inferType alternative) hypotheses fun proofs _ =>
        withFields (.replicate (kept.count true) (.bvar 0)) <|
          compile (mkAppN (alternative.beta proofs) (arguments.extract info.arity))
    forallBoundedTelescope (← inferType alternative) count fun fields _ =>
      withFields ((fields.zip kept).filterMap fun (field, keep) => if keep then field else none) <|
        compile (mkAppN (alternative.beta fields) (arguments.extract info.arity))
  if ← isProof major then return alternatives.getD 0 .stuck
  if type.name == ``Decidable then return .cases (.unary decision (← compile arguments[0]!)) alternatives
  let major ← compile major
  return .cases ((← view? type).elim major (.unary · major)) alternatives

partial def construct (constructor : ConstructorVal) (arguments : Array Expr) : CompileM Code := do
  if [``Rat, ``String].contains constructor.induct then return .stuck
  let fields ← ((arguments.extract constructor.numParams).zip (← keptFields constructor)).filterMapM
    fun (field, keep) => if keep then some <$> compile field else pure none
  if ← isUnboxed constructor then return fields[0]!
  let values := fields.mapM fun | .constant value => some value | _ => none
  return values.elim (.native (fun fields => spend 1 *> pure (.data constructor.cidx fields)) fields)
    (.constant <| .data constructor.cidx ·)

/-- Connectives, and whatever else must not evaluate all of its arguments. -/
partial def special? (e : Expr) (name : Name) (arguments : Array Expr) : OptionT CompileM Code := do
  let rest (first count : Nat) := mkAppN arguments[first]! (arguments.extract count)
  let atLeast (count : Nat) : OptionT CompileM Unit := guard (arguments.size ≥ count)
  match name, arguments.toList with
  | ``True, [] => return .constant (.holds true)
  | ``False, [] => return .constant (.holds false)
  | ``Nat.zero, [] => return .constant (.int 0)
  | ``Not, [a] => return .not (← compile a)
  | ``And, [a, b] => return .and (← compile a) (← compile b)
  | ``Or, [a, b] => return .not (.and (.not (← compile a)) (.not (← compile b)))
  | ``Iff, [a, b] => return .binary equal (← compile a) (← compile b)
  | ``Exists, [_, _] => quantifier ⟨e, true⟩
  | ``Eq, [type, a, b] =>
    if type.isForall then return .not (← quantifier ⟨e, false⟩)
    fold (.binary equal (← compile a) (← compile b))
  | ``Decidable.decide, [a, _] => fold (.unary decision (← compile a))
  | ``ite, _ => atLeast 5; branch arguments[1]! (rest 4 5) (rest 3 5)
  | ``Eq.rec, _ | ``Eq.ndrec, _ => atLeast 6; compile (rest 3 6)
  | ``Quot.mk, [_, _, a] | ``Quot.lift, [_, _, _, _, _, a] =>
    compile (if name == ``Quot.mk then a else arguments[3]!.app a)
  | ``List.Pairwise, [type, relation, list] =>
    let lemma := mkApp3 (.const ``List.pairwise_iff_getElem e.getAppFn.constLevels!) type relation list
    compile (← inferType lemma).appArg!
  | ``Rat.ofScientific, _ | ``OfScientific.ofScientific, _ =>
    let [.lit (.natVal mantissa), negative, .lit (.natVal exponent)] := arguments.toList.drop 2 | failure
    guard (isField arguments[0]! && exponent < 10000)
    return .constant (.ofRat (.ofScientific mantissa (negative.isConstOf ``true) exponent))
  | ``OfNat.ofNat, [type, n, _] => guard (isNumberType type); compile n
  | ``HMod.hMod, [type, _, _, _, dividend, modulus] =>
    guard (dividend.isAppOfArity ``HPow.hPow 6 && isIntegral type)
    return .native powerRemainder (← #[dividend.getArg! 4, dividend.appArg!, modulus].mapM (compile ·))
  | _, _ => failure

partial def constant (name : Name) (levels : List Level) (arguments : Array Expr) : CompileM Code := do
  let e := mkAppN (.const name levels) arguments
  let env ← getEnv
  let saturated (arity : Nat) (action : CompileM Code) : CompileM Code := do
    if arguments.size ≥ arity then action else compile (← etaExpand e)
  if let some code ← special? e name arguments |>.run then return code
  let native := if env.isImportedConst name then plainName name else .anonymous
  match operator? native e <|> primitive? native with
  | some (.unary f skipped) =>
    saturated (skipped + 1) do fold (.unary f (← compile arguments[skipped]!))
  | some (.binary f skipped) => saturated (skipped + 2) do
    fold (.binary f (← compile arguments[skipped]!) (← compile arguments[skipped + 1]!))
  | none =>
    if let some info ← getCasesInfo? name then return ← saturated info.arity (casesOn info arguments)
    if let some (.ctorInfo info) := env.find? name then
      return ← saturated (info.numParams + info.numFields) (construct info arguments)
    let some (value, recursive) ← definitionOf? name levels
      | if (← whnf (← inferType e)).isForall then compile (← etaExpand e) else return .stuck
    if (← isProjectionFn name) || (← isMatcher name) || Compiler.hasMacroInlineAttribute env name
        || !recursive && ((← isReducible name) || value.sizeWithoutSharing < 40) then
      applied value.getAppFn (value.getAppArgs ++ arguments)
    else specialised e value recursive

partial def specialised (e value : Expr) (recursive : Bool) : CompileM Code := do
  let info ← getFunInfoNArgs e.getAppFn e.getAppNumArgs
  -- In the key, `bvar 0` marks an argument that is passed, and `bvar 1` one that has no value.
  let pattern ← e.getAppArgs.mapIdxM fun i argument => do
    let erased ← hasNoValue argument
    if erased && (argument.hasFVar || !(← isTypeFormer argument)) then return .bvar 1
    let implicit := info.paramInfo[i]?.any (!·.isExplicit)
    return if !argument.hasFVar && (erased || implicit) then argument else .bvar 0
  let passed ← (e.getAppArgs.zip pattern).filterMapM fun (argument, role) =>
    if role == .bvar 0 then some <$> compile argument else pure none
  let key := mkAppN e.getAppFn pattern
  if let some index := (← get).functions[key]? then return .call index passed
  let index ← reserve
  modify fun s => { s with functions := s.functions.insert key index }
  let body ← withReader (fun _ => []) (bodyAt value (← inferType e.getAppFn) pattern.toList #[])
  define index { arity := passed.size, body, remembers := passed.isEmpty || recursive && passed.size ≤ 3 }
  return .call index passed

partial def bodyAt (value type : Expr) (pattern : List Expr) (arguments : Array Expr) :
    CompileM Code := do
  let role :: pattern := pattern | compile (value.beta arguments)
  let .forallE name source body _ ← whnfForall type | return .stuck
  let next (x : Expr) := bodyAt value (body.instantiate1 x) pattern (arguments.push x)
  unless role.isBVar do return ← next role
  withLocalDeclD name source fun x => withFields (if role == .bvar 0 then #[x] else #[]) (next x)

end

/-- Runs the evaluator on `fuel`. There is no result if it gets stuck or runs out. -/
def metered {α} (fuel : Nat) (action : EvalM α) : CoreM (Option α) := do
  let result ← (action.run (← Meter.new fuel (← read).cancelTk?)).toBaseIO
  Core.checkInterrupted
  return result.toOption

end ReiChecker.Algebra.Eval
