import Lean.Compiler.InitAttr

/-!
An imported environment, saved so that a worker can map it instead of importing again. It points
into the compiled modules and the executable that made it: the parent checks that none has changed.
-/

namespace ReiChecker.Snapshot
open Lean
open System (FilePath)

/-- A compiled file by its place on the search path, since the folders may move. -/
private structure Part where
  root : Nat
  file : String

/-- An environment, and earlier stages of its import from which smaller ones can be made. -/
structure Imported where
  env : Environment
  stages : Array ImportState

private def partsFile (snapshot : FilePath) : FilePath := snapshot.addExtension "parts"

private def partOf (searchPath : SearchPath) (region : CompactedRegion) : IO Part := do
  for folder in searchPath, root in 0...* do
    if let some file := region.filePath.toString.dropPrefix? s!"{folder}/" then
      return { root, file := file.copy }
  throw (.userError s!"{region.filePath} is not on the search path")

def save (snapshot : FilePath) (searchPath : SearchPath) (imported : Imported) : IO Unit := do
  let regions := imported.env.header.regions
  let parts ← regions.mapM (partOf searchPath)
  discard <| unsafe CompactedRegion.save (partsFile snapshot) `ReiChecker.parts parts #[] none
  Runtime.forget <| ← unsafe CompactedRegion.save snapshot `ReiChecker.snapshot
    (imported, getRegularInitAttrModIdxs imported.env) regions none (allowClosures := true)

private unsafe def read (snapshot : FilePath) (searchPath : SearchPath) (options : Options) :
    IO Imported := do
  let (parts, _) ← CompactedRegion.read (α := Array Part) (partsFile snapshot) #[]
  let mut regions : Array CompactedRegion := #[]
  let mut earlier : Array CompactedRegion := #[]
  for { root, file } in parts do
    -- A module's later files point into its earlier ones.
    if file.endsWith ".olean" || file.endsWith ".ir.sig" then earlier := #[]
    let (_, region) ← CompactedRegion.read (α := ModuleData) (searchPath.getD root "" / file) earlier
    earlier := earlier.push region
    regions := regions.push region
  let ((imported, initializers), _) ← CompactedRegion.read (α := Imported × Array Nat) snapshot regions
  withImporting (runInitAttrsForModules imported.env initializers options)
  return imported

def load (snapshot : FilePath) (searchPath : SearchPath) (options : Options) : IO Imported :=
  unsafe read snapshot searchPath options

end ReiChecker.Snapshot
