import ReiChecker.Server

open ReiChecker

def main : List String → IO UInt32
  | ["--sysroot", sysroot, "--prelude", compiledPrelude] => do
    Server.serve (← Base.load [compiledPrelude, System.FilePath.mk sysroot / "lib" / "lean"])
    -- Returning would wait for a request that nobody wants any more.
    IO.Process.forceExit 0
  | _ => do
    IO.eprintln "usage: lean_checker_repl --sysroot DIR --prelude DIR"
    return 64
