import ReiChecker.Trusted.Base
import ReiChecker.Trusted.Export.Encode
import ReiChecker.Trusted.Export.Recheck
import ReiChecker.Trusted.Export.Standalone

/-! The files with which a stock Lean toolchain, or another kernel, checks a verdict again. -/

namespace ReiChecker.Export
open Lean

/-- The judge's own sources as one script, so that a certificate needs nothing of ours installed. -/
private def script : String :=
  let sources := [
    include_str "../Limits.lean", include_str "../Judge/Statement.lean",
    include_str "../Judge/Axioms.lean", include_str "../Judge/Declarations.lean",
    include_str "../Judge/Decode.lean", include_str "../Judge/Inductives.lean",
    include_str "../Judge/Judge.lean", include_str "Display.lean", include_str "Recheck.lean"]
  let lines := (sources.flatMap (·.splitOn "\n")).filter (!·.startsWith "import ")
  "\n".intercalate ("import Lean" :: lines ++ ["def main := ReiChecker.Export.recheck", ""])

private def readable (declarations : Array Declaration) (theorems : Array Name) : MetaM String := do
  let mut text := "-- As read. Check.lean prints the statement from the certificate itself.\n"
  for declaration in declarations do
    let .thmDecl { name, type, .. } := declaration | continue
    if theorems.contains name then
      let shown ← withOptions (·.setBool `pp.numericTypes true) (showTerm type)
      text := text ++ s!"theorem {showName (privateToUserName name)} : {shown}\n"
  return text

/-- The judge has checked them. They are added again only for the recursors, which the kernel derives. -/
private def standalone (base : Base) (declarations : Array Declaration) : CoreM String := do
  let env ← ofExceptKernelException (declarations.foldlM (·.addDeclWithoutChecking ·) base.judge.env)
  ofExcept (Standalone.write env (declarations.map Judge.nameOf))

/-- `declarations` are those that the judge accepted. What they need of our prelude is added. -/
def certificate (base : Base) (declarations : Array Declaration) (theorems : Array Name) :
    CoreM Json := do
  let isOurs (name : Name) := (base.moduleOf name).getRoot == `ReiChecker
  let borrowed := Judge.inDependencyOrder (roots := declarations.flatMap Judge.constantsOf) fun name =>
    if isOurs name then Judge.declarationOf? base.judge.env name else none
  let all := borrowed ++ declarations
  let data := json% {
    format: 1,
    lean_version: $Lean.versionString,
    imports: $(stockModules.filter (base.env.getModuleIdx? · |>.isSome) ++ base.library),
    theorems: $(theorems.filterMap fun name => all.findIdx? (Judge.nameOf · == name)),
    declarations: $(← ofExcept (encode all)) }
  return .mkObj [
    ("Check.lean", script), ("certificate.json", data.compress),
    ("export.ndjson", ← standalone base declarations),
    ("statement.txt", ← withCurrHeartbeats (readable declarations theorems).run')]

end ReiChecker.Export
