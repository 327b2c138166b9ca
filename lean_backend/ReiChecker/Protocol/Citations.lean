import ReiChecker.Prelude
import ReiChecker.Protocol.Server

/-! Fails to compile if search code cites a name that the prelude lacks. No program imports this. -/

open Lean ReiChecker

run_meta do
  let env ← getEnv
  let cited ← IO.mkRef 0
  for module in env.header.moduleNames, data in env.header.moduleData do
    unless module.getRoot == `ReiChecker && module != `ReiChecker.Algebra.Cited do continue
    for info in data.constants do
      let some value := info.value? (allowOpaque := true) | continue
      value.forEachWhere (·.isAppOfArity ``Algebra.Cited.mk 2) fun citation => do
        cited.modify (· + 1)
        unless citation.appArg!.name?.any env.contains do
          logError m!"`{privateToUserName info.name}` in {module} cites {citation.appArg!}, which the prelude lacks"
  if (← cited.get) == 0 then throwError "found no citation to check"
