import Lake
open Lake DSL System

/-- The folder of the toolchain's shared libraries. Lake itself runs from `<sysroot>/bin`. -/
def leanLibraries : String := run_io do
  let some sysroot := (← IO.appDir).parent | throw (IO.userError "lake is not in a toolchain")
  return (sysroot / "lib" / "lean").toString

package rei_checker where
  leanOptions := #[⟨`autoImplicit, false⟩, ⟨`warningAsError, true⟩]
  -- The hot paths are in Lean's own library; `-O3` would only triple the build time.
  moreLeancArgs := #["-O1"]
  testDriver := "ReiCheckerTest"

@[default_target]
lean_lib ReiChecker where
  globs := #[.submodules `ReiChecker]

/-- Linked against the shared runtime: 250 MB smaller than a static link, and as quick to start. -/
@[default_target]
lean_exe lean_checker_repl where
  root := `Main
  moreLinkArgs := #["-L", leanLibraries, "-lleanshared", s!"-Wl,-rpath,{leanLibraries}"]

lean_lib ReiCheckerTest where
  globs := #[.submodules `ReiCheckerTest]
