import ReiChecker.Trusted.Judge.Statement

/-!
Keeps the known proofs of `False` from a kernel before 4.33.1. Each needs an inductive type whose
sort, or whose recursive field, shows only after a recursor is reduced. Whether that succeeds can
change between two looks at the type, and the kernel counts on the same answer.
-/

namespace ReiChecker.Judge
open Lean

/-- The fixes are in 4.33.1, and in the next series from its second candidate on. -/
def kernelIsFixed : Bool :=
  [4, 33, 1] ≤ [version.major, version.minor, version.patch] && versionString != "4.34.0-rc1"

/--
Whether the kernel finds the end of a function type by unfolding and substituting alone, which
always go the same way. A part for which `matters` fails is not looked into.
-/
private def endsPlainly (env : Kernel.Environment) (matters : Expr → Bool) (type : Expr)
    (fuel : Nat := 4096) : Bool :=
  match fuel with
  | 0 => false
  | fuel + 1 =>
    let next (head : Expr) := endsPlainly env matters (head.betaRev type.getAppRevArgs) fuel
    !matters type || match type.getAppFn with
      | .forallE _ _ body _ | .mdata _ body => next body
      | .letE _ _ value body _ => next (body.instantiate1 value)
      | head@(.lam ..) => next head
      | .const name levels => match env.find? name with
        | some (.defnInfo info) => next (info.value.instantiateLevelParams info.levelParams levels)
        | some (.inductInfo _) | some (.opaqueInfo _) => true
        | some (.quotInfo info) => (info.kind matches .type)
        | _ => false
      | .sort _ | .bvar _ => true
      | _ => false

private def domains : Expr → List Expr
  | .forallE _ domain body _ => domain :: domains body
  | _ => []

/--
Whether a declaration that `env` holds is one that such a kernel might get wrong. The fields are
read from the recursor's premises, which also have those of the types that it is nested in.
-/
def isObscure (env : Kernel.Environment) : Declaration → Bool
  | .inductDecl _ _ types _ =>
    let isRecursive (e : Expr) := (e.find? fun part => types.any (part.isConstOf ·.name)).isSome
    !types.all fun { name, type, .. } =>
      let hasPlainFields := (env.find? (name.str "rec")).any fun
        | .recInfo recursor =>
          let premises := ((domains recursor.type).drop recursor.getFirstMinorIdx).take recursor.numMinors
          (premises.flatMap domains).all (endsPlainly env isRecursive ·)
        | _ => false
      hasPlainFields && endsPlainly env (fun _ => true) type
  | _ => false

def requireSafeForKernel (env : Kernel.Environment) (declaration : Declaration) : Except Rejection Unit :=
  if !kernelIsFixed && isObscure env declaration then throw (.obscure (nameOf declaration)) else pure ()

def whyObscure (shownName : String) : String :=
  s!"the sort or a recursive field of the type {shownName} is computed by a match or a projection, \
    which the kernel of Lean {versionString} can get wrong; write it out, or use Lean 4.33.1 \
    (`rei-checker setup --force`)"

end ReiChecker.Judge
