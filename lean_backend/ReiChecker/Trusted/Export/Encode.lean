import Lean.Data.Json
import Lean.Declaration

/-! Writes declarations as the rows that `Judge.decode` reads. Shared subterms are written once. -/

namespace ReiChecker.Export
open Lean

private structure Rows where
  rows : Array Json := #[]
  names : Std.HashMap Name Nat := {(.anonymous, 0)}
  levels : Std.HashMap Level Nat := {(.zero, 0)}
  terms : Std.HashMap ExprStructEq Nat := {}

private abbrev EncodeM := EStateM String Rows

private def emit (row : Array Json) : EncodeM Unit :=
  modify fun state => { state with rows := state.rows.push (.arr row) }

private def name (n : Name) : EncodeM Json := do
  if let some index := (← get).names[n]? then return index
  match n with
  | .str parent part => emit #["name", ← name parent, part]
  | .num parent part => emit #["name", ← name parent, part]
  | .anonymous => pure ()
  modifyGet fun state => let index : Nat := state.names.size
    (toJson index, { state with names := state.names.insert n index })

private def level (u : Level) : EncodeM Json := do
  if let some index := (← get).levels[u]? then return index
  match u with
  | .succ v => emit #["succ", ← level v]
  | .max v w => emit #["max", ← level v, ← level w]
  | .imax v w => emit #["imax", ← level v, ← level w]
  | .param n => emit #["param", ← name n]
  | _ => throw "a universe is not filled in"
  modifyGet fun state => let index : Nat := state.levels.size
    (toJson index, { state with levels := state.levels.insert u index })

private def each {α} (write : α → EncodeM Json) (items : List α) : EncodeM Json :=
  return .arr (← items.toArray.mapM write)

private def binderInfo : BinderInfo → Json
  | .default => "explicit"
  | .instImplicit => "instance"
  | _ => "implicit"

private partial def term (e : Expr) : EncodeM Json := do
  if let some index := (← get).terms[ExprStructEq.mk e]? then return index
  match e with
  | .mdata _ inner => return ← term inner
  | .app f a => emit #["app", ← term f, ← term a]
  | .bvar index => emit #["var", index]
  | .sort u => emit #["sort", ← level u]
  | .const n us => emit #["const", ← name n, ← each level us]
  | .lam n t b info => emit #["fun", ← name n, ← term t, ← term b, binderInfo info]
  | .forallE n t b info => emit #["all", ← name n, ← term t, ← term b, binderInfo info]
  | .letE n t v b _ => emit #["let", ← name n, ← term t, ← term v, ← term b]
  | .lit (.natVal n) => emit #["nat", toString n]
  | .lit (.strVal text) => emit #["string", text]
  | .proj n index inner => emit #["proj", ← name n, index, ← term inner]
  | .fvar _ | .mvar _ => throw "a term is not closed"
  modifyGet fun state => let index : Nat := state.terms.size
    (toJson index, { state with terms := state.terms.insert ⟨e⟩ index })

private def hints : ReducibilityHints → Json
  | .abbrev => "abbrev"
  | .opaque => "opaque"
  | .regular height => height.toNat

private def declaration (d : Declaration) : EncodeM Unit := do
  let header (tag : String) (value : ConstantVal) : EncodeM (Array Json) :=
    return #[tag, ← name value.name, ← each name value.levelParams, ← term value.type]
  match d with
  | .thmDecl v => emit ((← header "theorem" v.toConstantVal).push (← term v.value))
  | .defnDecl v => emit ((← header "def" v.toConstantVal) ++ #[← term v.value, hints v.hints])
  | .opaqueDecl v => emit ((← header "opaque" v.toConstantVal).push (← term v.value))
  | .axiomDecl v => emit (← header "axiom" v.toConstantVal)
  | .inductDecl us parameters types _ =>
    let types ← types |> each fun type => do
      let constructors ← type.ctors |> each fun c => return .arr #[← name c.name, ← term c.type]
      return .arr #[← name type.name, ← term type.type, constructors]
    emit #["inductive", ← each name us, parameters, types]
  | _ => throw "a declaration of this kind cannot be exported"

def encode (declarations : Array Declaration) : Except String Json :=
  match (declarations.forM declaration).run {} with
  | .ok _ state => .ok (.arr state.rows)
  | .error message _ => .error message

end ReiChecker.Export
