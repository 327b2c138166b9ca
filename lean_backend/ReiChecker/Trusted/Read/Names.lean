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

/-- `Nat.double` resolves to the type `Nat` and a field, which means nothing. -/
private def hasMeaning (base : Base) (opened : List OpenDecl) (name : Name) : Bool :=
  let isValue (constant : Name) := (base.env.find? constant).any (!·.type.getForallBody.isSort)
  (ResolveName.resolveGlobalName base.env {} .anonymous opened name).any fun (constant, fields) =>
    fields.isEmpty || isValue constant

/--
A remark for each of the prelude's names that `proposition` has in the context's meaning.
`A.abs` hides `abs` only where `A` is open, so this must run within the context.
-/
def hiddenNames (base : Base) (proposition : Expr) : CoreM (List String) :=
  (proposition.getUsedConstants.toList.filter (!base.env.contains ·)).filterMapM fun constant => do
    let name := privateToUserName constant
    let parts := name.components
    let spellings := (List.range parts.length).map fun dropped => (parts.drop dropped).foldl .appendCore .anonymous
    let hidden? ← (spellings.filter (hasMeaning base [.simple preludeNamespace []])).findM? fun spelling =>
      return spelling == name || (← resolveGlobalName spelling) == [(constant, [])]
    return hidden?.map (s!"`{·}` is the context's, not the prelude's")

/-- Refuses an identifier that means something else because of the context. -/
def checkNames (base : Base) (stx : Syntax) : CoreM Unit := do
  for identifier in identifiers stx do
    let name := identifier.getId
    let now ← resolveGlobalName name
    if now.all (base.env.contains ·.1) then continue
    if now.length > 1 then
      refuse .unsupportedSyntax m!"`{name}` is ambiguous: {now.map (privateToUserName ·.1)}"
    if hasMeaning base [] name then
      refuse .unsupportedSyntax m!"the context changes what `{name}` means"

end ReiChecker.Read
