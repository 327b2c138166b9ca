import ReiChecker.Trusted.Judge.Axioms
import ReiChecker.Trusted.Judge.Inductives
import ReiChecker.Trusted.Limits

/-! The only source of verdicts: audit, then replay in the kernel on top of the pinned base. -/

namespace ReiChecker.Judge
open Lean

/--
Evidence that the kernel checked `proof` against `statement`, on top of `base`. Only this file can make
one, and its type keeps it from standing for any other statement or base.
-/
structure Accepted (base : Base) (statement : Statement) where
  private mk ::
  proof : Proof
  axioms : List Name

def verdictName : Name := `ReiChecker.verdict

/--
Everything that the kernel must check, in order. The last declaration is the theorem; its type is
taken from the statement, never from the proof. The statement's definitions come first and the
kernel refuses a name twice, so a proof cannot replace one.
-/
def declarations (statement : Statement) (proof : Proof) (name := verdictName) : Array Declaration :=
  (statement.definitions ++ proof.lemmas).push <| .thmDecl {
    name
    levelParams := statement.levelParams
    type := statement.goal proof.aim
    value := proof.term }

/-- Audits and replays declarations. Returns the axioms that they rest on. -/
def check (declarations : Array Declaration) (steps : Nat) (cancel : Option IO.CancelToken := none) :
    JudgeM (List Name) := do
  let axioms ← audit declarations
  let env := (← read).env
  -- The kernel counts steps per thread, and only a new task starts the count again.
  let replay := Task.spawn fun _ => declarations.foldlM (init := env) fun env declaration => do
    let env ← env.addDeclCore (steps * 1000).toUSize Limits.kernelDepth.toUSize declaration cancel
      |>.mapError (Rejection.kernel (nameOf declaration))
    requireSafeForKernel env declaration
    return env
  if let .error rejection ← IO.wait replay then throw rejection
  return axioms

def judge (base : Base) (statement : Statement) (proof : Proof) (steps : Nat := Limits.kernelSteps)
    (cancel : Option IO.CancelToken := none) : EIO Rejection (Accepted base statement) := do
  if let .negation levels := proof.aim then
    unless levels.length == statement.levelParams.length do throw .wrongUniverseCount
  return ⟨proof, ← check (declarations statement proof) steps cancel base⟩

end ReiChecker.Judge
