import Lean.Data.Json
import Lean.Declaration

/-!
Declarations as data from another process. The input is a JSON array of rows; a row is a tag and
its fields, and refers to earlier names, levels and terms by their number within their kind.
-/

namespace ReiChecker.Judge
open Lean

private structure Tables where
  names : Array Name := #[.anonymous]
  levels : Array Level := #[.zero]
  terms : Array Expr := #[]
  declarations : Array Declaration := #[]

private def lookUp {α} (table : Array α) (index : Json) : Except String α := do
  let some found := table[← index.getNat?]? | throw s!"row {index} is not defined yet"
  return found

private def each {α} (read : Json → Except String α) (array : Json) : Except String (List α) := do
  (← array.getArr?).toList.mapM read

private def binderInfo : Json → BinderInfo
  | .str "implicit" => .implicit
  | .str "instance" => .instImplicit
  | _ => .default

private def hints : Json → ReducibilityHints
  | .str "abbrev" => .abbrev
  | height => (height.getNat?.toOption.map (.regular ·.toUInt32)).getD .opaque

private def term? (tables : Tables) (row : List Json) : Except String (Option Expr) := do
  let (name, level, term) := (lookUp tables.names, lookUp tables.levels, lookUp tables.terms)
  match row with
  | [.str "app", f, a] => return Expr.app (← term f) (← term a)
  | [.str "var", index] =>
    -- Lean aborts on an index that does not fit a term's header.
    unless (← index.getNat?) < 2 ^ 19 do throw "a bound variable is out of range"
    return Expr.bvar (← index.getNat?)
  | [.str "sort", u] => return Expr.sort (← level u)
  | [.str "const", n, us] => return Expr.const (← name n) (← each level us)
  | [.str "fun", n, t, b, info] => return Expr.lam (← name n) (← term t) (← term b) (binderInfo info)
  | [.str "all", n, t, b, info] =>
    return Expr.forallE (← name n) (← term t) (← term b) (binderInfo info)
  | [.str "let", n, t, v, b] => return Expr.letE (← name n) (← term t) (← term v) (← term b) false
  | [.str "nat", .str digits] => digits.toNat?.elim (throw "not a numeral") (pure <| mkRawNatLit ·)
  | [.str "string", .str text] => return mkStrLit text
  | [.str "proj", n, index, e] => return Expr.proj (← name n) (← index.getNat?) (← term e)
  | _ => return none

/-- Nothing decodes as unsafe or partial: the kernel checks it all as safe. -/
private def declaration (tables : Tables) (row : List Json) : Except String Declaration := do
  let (name, term) := (lookUp tables.names, lookUp tables.terms)
  let header n us t : Except String ConstantVal :=
    return { name := ← name n, levelParams := ← each name us, type := ← term t }
  let typed (entry : Json) := return (← name (← entry.getArrVal? 0), ← term (← entry.getArrVal? 1))
  match row with
  | [.str "theorem", n, us, t, v] => return .thmDecl { ← header n us t with value := ← term v }
  | [.str "def", n, us, t, v, h] =>
    return .defnDecl { ← header n us t with value := ← term v, hints := hints h, safety := .safe }
  | [.str "opaque", n, us, t, v] =>
    return .opaqueDecl { ← header n us t with value := ← term v, isUnsafe := false }
  | [.str "axiom", n, us, t] => return .axiomDecl { ← header n us t with isUnsafe := false }
  | [.str "inductive", us, parameters, types] =>
    let types ← types |> each fun entry => do
      let (name, type) ← typed entry
      let constructors ← each typed (← entry.getArrVal? 2)
      return { name, type, ctors := constructors.map fun (name, type) => { name, type } }
    return .inductDecl (← each name us) (← parameters.getNat?) types false
  | _ => throw s!"unknown row {row.head?.getD .null}"

private def addRow (tables : Tables) (row : Json) : Except String Tables := do
  let row := (← row.getArr?).toList
  let (name, level) := (lookUp tables.names, lookUp tables.levels)
  let addName (new : Name) := { tables with names := tables.names.push new }
  let addLevel (new : Level) := { tables with levels := tables.levels.push new }
  match row with
  | [.str "name", parent, .str part] => return addName (.str (← name parent) part)
  | [.str "name", parent, part] => return addName (.num (← name parent) (← part.getNat?))
  | [.str "succ", u] => return addLevel (.succ (← level u))
  | [.str "max", u, v] => return addLevel (.max (← level u) (← level v))
  | [.str "imax", u, v] => return addLevel (.imax (← level u) (← level v))
  | [.str "param", n] => return addLevel (.param (← name n))
  | _ =>
    if let some term ← term? tables row then return { tables with terms := tables.terms.push term }
    let declaration ← declaration tables row
    return { tables with declarations := tables.declarations.push declaration }

def decode (rows : Json) : Except String (Array Declaration) := do
  return (← (← rows.getArr?).foldlM addRow {}).declarations

end ReiChecker.Judge
