import Lean.Environment
import Lean.Util.InstantiateLevelParams

/-! What the judge is given, and what it may answer. All of it is plain data. -/

namespace ReiChecker.Judge
open Lean

/-- A claim as read. Trusted: it says what a verdict is about. -/
structure Statement where
  /-- What the proposition names beyond the base, each after its dependencies. -/
  definitions : Array Declaration
  levelParams : List Name
  proposition : Expr
  deriving Inhabited

/-- What a proof sets out to show. -/
inductive Aim
  /-- The claim, in every universe. -/
  | claim
  /-- Its negation. One choice of universes is enough to refute a claim about all. -/
  | negation (levels : List Level)
  deriving Inhabited

/-- Untrusted. -/
structure Proof where
  aim : Aim
  /-- Fresh declarations that `term` needs, each after its dependencies. -/
  lemmas : Array Declaration
  term : Expr
  deriving Inhabited

inductive Rejection
  | forbiddenAxiom (name : Name)
  /-- An unsafe or partial declaration, for which the kernel does not check termination. -/
  | unchecked (name : Name)
  /-- An inductive type that this version of the kernel is known to mishandle. -/
  | obscure (name : Name)
  | wrongUniverseCount
  | kernel (declaration : Name) (error : Kernel.Exception)
  /-- A theorem of the statement's for which no proof came. -/
  | unproved (name : Name)
  /-- The submission gives a name of the statement's another definition. -/
  | redefined (name : Name)

/-- Whether the kernel gave up, which says nothing against the proof. -/
def Rejection.ranOut : Rejection → Bool
  | .kernel _ .deterministicTimeout | .kernel _ .deepRecursion | .kernel _ .excessiveMemory => true
  | _ => false

def nameOf (declaration : Declaration) : Name := declaration.getTopLevelNames.headD .anonymous

/-- The proposition that a proof with this aim must have as its type. -/
def Statement.goal (statement : Statement) : Aim → Expr
  | .claim => statement.proposition
  | .negation levels =>
    mkNot (statement.proposition.instantiateLevelParams statement.levelParams levels)

end ReiChecker.Judge
