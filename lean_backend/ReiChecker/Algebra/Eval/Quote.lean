import ReiChecker.Algebra.Eval.Types

/-! A value as a Lean term, in the form in which one would write it. -/

namespace ReiChecker.Algebra.Eval
open Lean Meta Elab

private def integer (type : Expr) (n : Int) : MetaM Expr := do
  let magnitude ← mkNumeral type n.natAbs
  if n < 0 then mkAppM ``Neg.neg #[magnitude] else return magnitude

private def number (type : Expr) (n : Int) : MetaM Expr := do
  if type.isConstOf ``Char then return toExpr (Char.ofNat n.toNat)
  if let some (_, _, width) := wordTypes.find? (type.isConstOf ·.2.1) then
    return ← integer type (n.bmod (2 ^ width))
  let some size := type.app1? ``Fin | integer type n
  integer type n <|> do
    let value := mkNatLit n.toNat
    return mkApp3 (mkConst ``Fin.mk) size value (← mkDecideProof (← mkLt value size))

private def formula (index : Nat) (type : Expr) : TermElabM Expr := do
  let { arity, text, .. } := formulas[index]!
  let source := s!"fun x {if arity == 2 then "y " else ""}=> {text}"
  let term ← ofExcept (Parser.runParserCategory (← getEnv) `term source)
  instantiateMVars (← Term.withSynthesize (Term.elabTermEnsuringType term type))

/-- `if x = key then result else rest`, as a plain formula where that is one. -/
private def patch (test result rest : Expr) : MetaM Expr := do
  if result == rest then return rest
  if result.isTrue then return if rest.isFalse then test else mkOr test rest
  if result.isFalse then return if rest.isTrue then mkNot test else mkAnd (mkNot test) rest
  if rest.isFalse then return mkAnd test result
  if ← isProp result then return mkOr (mkAnd test result) (mkAnd (mkNot test) rest)
  mkAppM ``ite #[test, result, rest]

mutual

partial def quote (type : Expr) (value : Value) : TermElabM Expr := do
  let type ← if isNumberType type then pure type else whnf type
  if type.isForall then
    if let .formula index _ := value then return ← formula index type
    let rec bind (type : Expr) (arguments : Array Expr) : TermElabM Expr := do
      let .forallE _ source target _ ← whnfR type | do
        mkLambdaFVars arguments (← quoteApplied type value arguments.toList)
      withLocalDeclD (#[`x, `y, `z].getD arguments.size `w) source (bind target <| arguments.push ·)
    return ← bind type #[]
  let .const name levels := type.getAppFn
    | return mkConst (if value.toTruth == .yes then ``True else ``False)
  match value with
  | .text text => return mkStrLit text
  | .ratio q => if isNumberType type then
      return ← mkAppM ``HDiv.hDiv #[← integer type q.num, ← integer type q.den]
  | .int n =>
    if isNumberType type || (sizeTerm? type).isSome || name == ``Char
        || isFixedWidth name then
      return ← number type n
  | _ => pure ()
  if name == ``Array then
    return ← mkArrayLit type.appArg! (← value.items.toList.mapM (quote type.appArg!))
  let constructors := (← getConstInfoInduct name).ctors
  let unboxed ← isUnboxed (← getConstInfoCtor constructors.head!)
  let .data index fields := if unboxed then .data 0 #[value] else value | decline "not data"
  fields.foldlM (init := mkAppN (.const constructors[index]! levels) type.getAppArgs) fun built field =>
    return built.app (← quote (← whnf (← inferType built)).bindingDomain! field)

partial def quoteApplied (result : Expr) (function : Value) : List Expr → TermElabM Expr
  | [] => quote result function
  | x :: rest => do
    let .table keys results otherwise := function | do
      let type ← mkForallFVars (x :: rest).toArray result
      return (← quote type function).beta (x :: rest).toArray
    (keys.zip results).foldrM (init := ← quoteApplied result otherwise rest) fun (key, value) others => do
      let key ← quote (← inferType x) key
      let test ← if key.isFalse then pure (mkNot x) else mkEq x key
      patch test (← quoteApplied result value rest) others

end

end ReiChecker.Algebra.Eval
