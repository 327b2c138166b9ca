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

/-- What a verdict rests on: the readers, the judge and the prelude's definitions. -/
@[default_target]
lean_lib Trusted where
  roots := #[]
  globs := #[.submodules `ReiChecker.Trusted, .one `ReiChecker.Spelling] ++
    #[`Complex, `Matrix, `Real, `Sets].map (.submodules <| `ReiChecker.Prelude ++ ·) ++
    #[`Abs, `Defaulted, `Finset, `Logic, `NumberTheory, `NumberTypes].map (.one <| `ReiChecker.Prelude ++ ·)

/-- What the strategies' proofs cite. The kernel checks it, so it needs no trust. -/
@[default_target]
lean_lib Lemmas where
  roots := #[]
  globs := #[.one `ReiChecker.Prelude, .submodules `ReiChecker.Prelude.Lemmas]

@[default_target]
lean_lib Algebra where
  roots := #[]
  globs := #[.submodules `ReiChecker.Algebra]

@[default_target]
lean_lib Strategies where
  roots := #[]
  globs := #[.submodules `ReiChecker.Strategy]
  -- This is most of the C and a fiftieth of the running time. gcc takes half as long over it so.
  moreLeancArgs := #["-Og"]

@[default_target]
lean_lib Protocol where
  roots := #[]
  globs := #[.submodules `ReiChecker.Protocol]

/-- A library may import those before it, and none after it. -/
def layerOrder : List Lean.Name := [`Trusted, `Lemmas, `Algebra, `Strategies, `Protocol]

/-- Lake would let any library of a package import any other. -/
@[default_target]
target layers own : Unit := do
  for library in own.leanLibs.filter (layerOrder.contains ·.name) do
    for importer in ← library.getModuleArray do
      for imported in ← (← importer.imports.fetch).await do
        if layerOrder.idxOf library.name < layerOrder.idxOf imported.lib.name then
          error s!"{importer.name} is in {library.name}, so it may not import {imported.name} of {imported.lib.name}"
  return .nil

/-- Linked against the shared runtime: 250 MB smaller than a static link, and as quick to start. -/
@[default_target]
lean_exe lean_checker_repl where
  root := `Main
  moreLinkArgs := #["-L", leanLibraries, "-lleanshared", s!"-Wl,-rpath,{leanLibraries}"]

lean_lib ReiCheckerTest where
  globs := #[.submodules `ReiCheckerTest]
