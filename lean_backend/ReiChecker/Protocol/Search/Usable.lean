import Lean.Meta.CompletionName
import ReiChecker.Trusted.Base
import ReiChecker.Trusted.Read.Allowed
import ReiChecker.Trusted.Read.Parse

/-! Which declarations a search may offer, and how a proof has to spell them. -/

namespace ReiChecker.Search
open Lean Parser

def withoutPrelude (name : Name) : Name := name.replacePrefix preludeNamespace .anonymous

/-- The one constant that a name means where statements are read. -/
def resolve? (name : Name) : CoreM (Option Name) := do
  let [(constant, [])] ← resolveGlobalName name (enableLog := false) | return none
  return constant

/-- The shortest full name that means this constant and no other. -/
def spelling? (constant : Name) : CoreM (Option String) := do
  let tokens := getTokenTable (← getEnv)
  let name? ← [withoutPrelude constant, constant, rootNamespace ++ constant].findM? fun name =>
    return (← resolve? name) == constant
  return name?.map (·.toStringWithToken (isToken := (tokens.find? · |>.isSome)))

/-- Lean's compiler and tactics, and our strategies' lemmas, which no release promises to keep. -/
private def isMachinery (module name : Name) : Bool :=
  module.getRoot == `Lean || name.components.contains `Internal
    || (name.getRoot == `ReiChecker && !preludeNamespace.isPrefixOf name)

/-- Notation, macros and the like. -/
private def isMetaprogram (env : Environment) (info : ConstantInfo) : Bool :=
  let result := info.type.getForallBody.getAppFn.constName
  isMarkedMeta env info.name || [``ParserDescr, ``TrailingParserDescr, ``Syntax, ``TSyntax].contains result

/-- Whether someone wrote this declaration for others to use. It is quick, and looks at no proof. -/
def isListed (module : Name) (info : ConstantInfo) : CoreM Bool := do
  let (env, name) := (← getEnv, info.name)
  if info.isUnsafe || info.isPartial || name.isInternalDetail || isMachinery module name then return false
  return Meta.allowCompletion env name && !isMetaprogram env info && !(← isAutoDeclOrPrivate_Internal name)

/-- Whether the judge's audit passes a proof that names this constant. -/
def passesAudit (base : Base) (constant : Name) : BaseIO Bool := do
  let use := Expr.const constant []
  let audit := Judge.audit #[.thmDecl { name := .anonymous, levelParams := [], type := use, value := use }]
  return (← (audit.run base.judge).toBaseIO).toBool

/-- Whether the reader takes this text as one identifier, and allows it. -/
def passesReader (spelling : String) : CoreM Bool := do
  try
    let stx ← Read.parseField termParser.fn (mkInputContext spelling "name")
    Read.checkAllowed stx
    return stx.isIdent
  catch _ => return false

end ReiChecker.Search
