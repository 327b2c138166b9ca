import ReiChecker.Algebra.Build
import ReiChecker.Algebra.Eval.Program
import ReiChecker.Algebra.Eval.Shape

/-! The compiler's state, and how Lean's types are represented. -/

namespace ReiChecker.Algebra.Eval
open Lean Meta

structure Compilation where
  program : Program := {}
  /-- Functions by their constant and the arguments for which they are specialised. -/
  functions : Std.HashMap Expr Nat := {}
  types : Std.HashMap Expr Nat := {}

/-- Reads the variables that the environment will hold, innermost first. -/
abbrev CompileM := ReaderT (List Expr) (StateRefT Compilation MetaM)

/-- Whether the members of `type` are proofs, types or decisions, which have no value. -/
def isErased (type : Expr) : MetaM Bool := do
  if isNumberType type then return false
  if ← isProp type then return true
  forallTelescopeReducing type (whnfType := true) fun _ result =>
    return result.isAppOf ``Decidable || result.isSort && !result.isProp

/-- For each field of a constructor, whether values hold it: proofs are left out. -/
def keptFields (constructor : ConstructorVal) : MetaM (Array Bool) :=
  forallTelescope constructor.type fun binders _ =>
    (binders.extract constructor.numParams).mapM fun field => return !(← isProof field)

/-- Whether a value of the constructor's type is just its one field. -/
def isUnboxed (constructor : ConstructorVal) : MetaM Bool := do
  let type ← getConstInfoInduct constructor.induct
  return type.ctors.length == 1 && !type.isRec && (← keptFields constructor).count true == 1

/-- Unsigned and signed words, with their widths. -/
def wordTypes : List (Name × Name × Nat) :=
  [(``UInt8, ``Int8, 8), (``UInt16, ``Int16, 16), (``UInt32, ``Int32, 32), (``UInt64, ``Int64, 64)]

def isFixedWidth (name : Name) : Bool :=
  wordTypes.any fun (unsigned, signed, _) => name == unsigned || name == signed

/-- The number of members of `Fin n` or of a bit vector type. -/
def sizeTerm? (type : Expr) : Option Expr :=
  type.app1? ``Fin <|> (type.app1? ``BitVec).map (mkNatPow (mkNatLit 2))

private def formulasFor (source target : Domain) : Array Nat := Id.run do
  let .numbers kind := source | return #[]
  let (arity, result) := match target with
    | .function (.numbers second) result _ => (if second == kind then 2 else 0, result)
    | result => (1, result)
  return (Array.range formulas.size).filter fun i =>
    formulas[i]!.arity == arity && formulas[i]!.kinds.contains kind && match result with
      | .proposition => formulas[i]!.isRelation
      | .numbers other => other == kind && !formulas[i]!.isRelation
      | _ => false

private def mostTypes : Nat := 40

partial def domainOf (type : Expr) : CompileM Domain := do
  if let some kind := NumberType.of? type then return .numbers kind
  let type ← whnf type
  if let some kind := NumberType.of? type then return .numbers kind
  if type.isProp then return .proposition
  if type.isConstOf ``Char then return .character
  if type.isConstOf ``String then return .text
  if let some (_, _, width) := wordTypes.find? fun (a, b, _) => type.isConstOf a || type.isConstOf b then
    return .fin (2 ^ width)
  if let some size := sizeTerm? type then
    let some size := (← whnf size).rawNatLit? <|> (← whnf size).nat? | decline "no fixed size"
    return .fin size
  if let .forallE _ source target _ := type then
    if target.hasLooseBVars then decline "a dependent function"
    let (source, target) := (← domainOf source, ← domainOf target)
    return .function source target (formulasFor source target)
  if let some index := (← get).types[type]? then return .data index
  let .const name levels := type.getAppFn | decline "not a data type"
  let info ← getConstInfoInduct name
  let index := (← get).program.types.size
  if info.numIndices != 0 || index > mostTypes then decline "not a plain data type"
  modify fun s => { s with types := s.types.insert type index, program.types := s.program.types.push {} }
  let constructors ← info.ctors.toArray.mapM fun constructor => do
    forallTelescope (← inferType (mkAppN (.const constructor levels) type.getAppArgs)) fun fields _ =>
      fields.mapM fun field => do
        if ← isErased (← inferType field) then decline "a field without a value"
        domainOf (← inferType field)
  let unboxed ← info.ctors.anyM fun constructor => do isUnboxed (← getConstInfoCtor constructor)
  let types := (← get).program.types
  let size := constructors.foldlM (fun sum fields => (sum + ·) <$> Domain.tupleSize types fields) 0
  modify fun s => { s with program.types := types.set! index { constructors, unboxed, size } }
  return .data index

end ReiChecker.Algebra.Eval
