import ReiChecker.Base
import ReiChecker.Outcome
import ReiChecker.Read.Tree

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

/--
Refuses an identifier that means something else because of the context. Returns the prelude's names
that `stx` uses in the context's meaning.
-/
def checkNames (base : Base) (stx : Syntax) : CoreM (Array Name) := do
  let mut hidden := #[]
  for identifier in identifiers stx do
    let name := identifier.getId
    let now ← resolveGlobalName name
    let some (own, _) := now.find? (!base.env.contains ·.1) | continue
    if now.length > 1 then
      refuse .unsupportedSyntax m!"`{name}` is ambiguous: {now.map (privateToUserName ·.1)}"
    let resolveInBase := ResolveName.resolveGlobalName base.env {} .anonymous
    -- `Nat.double` resolves to the type `Nat` and a field, which means nothing.
    let isValue (constant : Name) := (base.env.find? constant).any (!·.type.getForallBody.isSort)
    if (resolveInBase [] name).any fun (constant, fields) => fields.isEmpty || isValue constant then
      refuse .unsupportedSyntax m!"the context changes what `{name}` means"
    let own := privateToUserName own
    if base.env.contains (preludeNamespace ++ own) && !hidden.contains own then
      hidden := hidden.push own
  return hidden

end ReiChecker.Read
