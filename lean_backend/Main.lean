import Lean
import ReiChecker.Protocol.Server
import ReiChecker.Trusted.Compiler

open Lean ReiChecker

structure Arguments where
  sysroot : Option System.FilePath := none
  searchPath : SearchPath := []
  library : Array Name := #[]
  /-- As text, and weak, so that one which no module declares is passed over. -/
  options : Options := {}
  index : Bool := false
  snapshot : Option System.FilePath := none
  saveTo : Option System.FilePath := none

def Arguments.parse (parsed : Arguments) : List String → Option Arguments
  | [] => parsed
  | "--sysroot" :: folder :: rest => parse { parsed with sysroot := folder } rest
  | "--prelude" :: folder :: rest | "--library-path" :: folder :: rest =>
    parse { parsed with searchPath := parsed.searchPath ++ [(folder : System.FilePath)] } rest
  | "--import" :: name :: rest => parse { parsed with library := parsed.library.push name.toName } rest
  | "--option" :: setting :: rest => do
    let name :: value := setting.splitOn "=" | none
    parse { parsed with options := parsed.options.set (`weak ++ name.toName) ("=".intercalate value) } rest
  | "--index" :: rest => parse { parsed with index := true } rest
  | "--snapshot" :: file :: rest => parse { parsed with snapshot := file } rest
  | "--save-snapshot" :: file :: rest => parse { parsed with saveTo := file } rest
  | _ => none

def main (arguments : List String) : IO UInt32 := do
  let some { sysroot := some sysroot, searchPath, library, options, index, snapshot, saveTo } :=
    Arguments.parse {} arguments | do
    IO.eprintln "usage: lean_checker_repl --sysroot DIR --prelude DIR \
      [--library-path DIR]... [--import Module]... [--option NAME=VALUE]... \
      [--index] [--snapshot FILE | --save-snapshot FILE]"
    return 64
  -- The toolchain comes first, so that no library can stand in for `Init`.
  let searchPath := (sysroot / "lib" / "lean") :: searchPath
  let bases ← Bases.load searchPath library snapshot
  projectOptions.set (← Language.Lean.reparseOptions options)
  if let some file := saveTo then
    Snapshot.save file searchPath bases.imported
    return 0
  restrictCompiler
  if index then
    (bases.pinned.run (← IO.CancelToken.new) Check.buildIndexes).toIO fun _ => .userError "indexing failed"
  Server.serve bases
  -- Returning would wait for a request that nobody wants any more.
  IO.Process.forceExit 0
