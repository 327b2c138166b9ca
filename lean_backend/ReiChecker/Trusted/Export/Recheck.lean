import Std.Internal.UV.System
import ReiChecker.Trusted.Export.Display
import ReiChecker.Trusted.Judge.Declarations
import ReiChecker.Trusted.Judge.Decode
import ReiChecker.Trusted.Judge.Judge

/-! Checks a certificate. This file ends the `Check.lean` that is written beside one. -/

namespace ReiChecker.Export
open Lean

/-- Prints each theorem, after the definitions that its statement rests on. -/
private def printStatements (base : Judge.Base) (declarations : Array Declaration)
    (theorems : Array Name) : MetaM Unit := do
  for declaration in declarations do
    setEnv (← ofExceptKernelException ((← getEnv).addDeclCore 0 0 declaration none (doCheck := false)))
  let statements ← theorems.mapM getConstInfo
  let env := (← getEnv).toKernelEnv
  let meaning := Judge.inDependencyOrder (roots := statements.flatMap (·.type.getUsedConstants))
    fun name => do
      guard (base.env.find? name).isNone
      (Judge.declarationOf? env name).filter (!· matches .thmDecl _)
  for declaration in meaning do
    if let .defnDecl { name, type, value, .. } := declaration then
      IO.println s!"def {showName name} : {← showTerm type} :=\n  {← showTerm value}"
    else for name in declaration.getNames do
      IO.println s!"{showName name} : {← showTerm (← getConstInfo name).type}"
  for statement in statements do
    IO.println s!"theorem {showName statement.name} : {← showTerm statement.type}"

private def describe : Judge.Rejection → IO String
  | .kernel name error => return s!"{showName name}: {← (error.toMessageData {}).toString}"
  | .forbiddenAxiom name => return s!"the axiom {showName name} is not permitted"
  | .obscure name => return Judge.whyObscure (showName name)
  | _ => return "a declaration is not one that the kernel checks in full"

private def checkFile (path : System.FilePath) : IO Unit := do
  let json ← IO.ofExcept (Json.parse (← IO.FS.readFile path))
  let imports ← IO.ofExcept (json.getObjValAs? (Array Name) "imports")
  let declarations : Array Declaration ← IO.ofExcept (json.getObjVal? "declarations" >>= Judge.decode)
  let theorems ← IO.ofExcept (json.getObjValAs? (Array Nat) "theorems")
  let theorems ← theorems.mapM fun (index : Nat) => do
    let some (.thmDecl { name, .. }) := declarations[index]? | throw (.userError "a theorem is missing")
    return name
  if theorems.isEmpty then throw (.userError "there is no theorem")
  unsafe enableInitializersExecution
  let env ← importModules (imports.map ({ module := · })) {} (loadExts := true)
  let base ← Judge.Base.new env.toKernelEnv
  match ← ((Judge.check declarations (steps := 0)).run base).toBaseIO with
  | .error rejection => throw (.userError (← describe rejection))
  | .ok axioms =>
    let options := [`pp.numericTypes, `pp.funBinderTypes, `pp.deepTerms].foldl (·.setBool · true) {}
    let context := { fileName := "", fileMap := default, options, maxHeartbeats := 0 }
    discard <| (printStatements base declarations theorems).toIO context { env }
    IO.println s!"imports: {imports.toList.map showName}\naxioms: {axioms}"

/--
Lean 4.33 mishandles an object with 2^31 references, which can give a proof of `False`. That many
pointers fill 16 GiB, so the check is given up well before.
-/
private def mostMemoryKiB : UInt64 := 10 * 1024 * 1024

/-- The result of `action`, unless the process grows past the limit first. It then runs on. -/
def withinMemory {α} (limitKiB : UInt64) (action : IO α) : IO α := do
  let task ← IO.asTask action .dedicated
  repeat
    let finished ← IO.hasFinished task
    if (← Std.Internal.UV.System.getrusage).maxRSS > limitKiB then
      throw (.userError s!"the check needs more than {limitKiB / 1024} MiB, \
        and with much more the kernel of Lean 4.33 is not sound")
    if finished then break
    IO.sleep 20
  IO.ofExcept task.get

def recheck (arguments : List String) : IO UInt32 := do
  try
    withinMemory mostMemoryKiB (checkFile (arguments.headD "certificate.json"))
    IO.println "ACCEPTED"
    return 0
  catch error =>
    IO.println s!"REJECTED: {showOnOneLine (toString error)}"
    (← IO.getStdout).flush
    -- Returning would wait for a check that was given up.
    IO.Process.forceExit 1

end ReiChecker.Export
