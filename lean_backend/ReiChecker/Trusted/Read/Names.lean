import ReiChecker.Trusted.Base
import ReiChecker.Trusted.Outcome
import ReiChecker.Trusted.Read.Tree

/-! A context may add names, and hide the prelude's. It may not change what Lean's own names mean. -/

namespace ReiChecker.Read
open Lean

/-- Takes `names` out of the opened prelude, in each spelling that `opened` gives them. -/
def hidePreludeNames (names : List Name) (opened : List OpenDecl) : List OpenDecl :=
  let within (space : Name) := (names.filter space.isPrefixOf).map (·.replacePrefix space .anonymous)
  let spellings := names ++ opened.flatMap fun | .simple space _ => within space | _ => []
  opened.map fun
    | .simple space hidden =>
      if preludeNamespace.isPrefixOf space then
        .simple space (within (space.replacePrefix preludeNamespace .anonymous) ++ spellings ++ hidden)
      else .simple space hidden
    | other => other

/-- A remark for each of the prelude's names that `proposition` has in the context's meaning. -/
def hiddenNames (base : Base) (proposition : Expr) : List String :=
  proposition.getUsedConstants.toList.filterMap fun constant => do
    let name := privateToUserName constant
    guard (!base.env.contains constant && base.env.contains (preludeNamespace ++ name))
    return s!"`{name}` is the context's, not the prelude's"

/-- Refuses an identifier that means something else because of the context. -/
def checkNames (base : Base) (stx : Syntax) : CoreM Unit := do
  for identifier in identifiers stx do
    let name := identifier.getId
    let now ← resolveGlobalName name
    if now.all (base.env.contains ·.1) then continue
    if now.length > 1 then
      refuse .unsupportedSyntax m!"`{name}` is ambiguous: {now.map (privateToUserName ·.1)}"
    let resolveInBase := ResolveName.resolveGlobalName base.env {} .anonymous
    -- `Nat.double` resolves to the type `Nat` and a field, which means nothing.
    let isValue (constant : Name) := (base.env.find? constant).any (!·.type.getForallBody.isSort)
    if (resolveInBase [] name).any fun (constant, fields) => fields.isEmpty || isValue constant then
      refuse .unsupportedSyntax m!"the context changes what `{name}` means"

end ReiChecker.Read
