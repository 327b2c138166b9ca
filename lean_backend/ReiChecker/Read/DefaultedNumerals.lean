import ReiChecker.Prelude.Defaulted
import ReiChecker.Read.Numerals

/-!
A context keeps Lean's reading, in which `def half := 1/2` is zero. `verify` abstains instead, and
finds such numerals by elaborating with default types that have telltale names.
-/

namespace ReiChecker.Read
open Lean Meta

/-- Whether a default type could change the value of anything in a command. -/
def mayRound (command : Syntax) : Bool :=
  containsKind command [``«term_/_», ``«term_-_», `scientific]

def telltaleDefaults (state : DefaultInstances) : DefaultInstances :=
  let swap (name : Name) := match name with
    | ``instOfNatNat => ``Defaulted.numeral
    | ``Int.instNegInt => ``Defaulted.negation
    | ``instOfScientificFloat => ``Defaulted.decimal
    | other => other
  { state with
    defaultInstances := state.defaultInstances.map fun _ entries => entries.map (Prod.map swap id) }

private def isTelltale (e : Expr) : Bool := (`ReiChecker.Defaulted).isPrefixOf e.constName

private def parts (info : ConstantInfo) : List Expr :=
  info.type :: (info.value? (allowOpaque := true)).toList

def usesDefault (info : ConstantInfo) : Bool := (parts info).any fun e => (e.find? isTelltale).isSome

def checkDefaultedNumerals (info : ConstantInfo) : CoreM Unit := do
  let rounds (e : Expr) := e.isConstOf ``Defaulted.Decimal ||
    ((e.isAppOf ``HDiv.hDiv || e.isAppOf ``HSub.hSub) && e.getAppArgs.any isTelltale)
  let meaningful := if info.isTheorem then [info.type] else parts info
  if meaningful.any fun e => (e.find? rounds).isSome then
    refuse .parseFailure m!"in `{privateToUserName info.name}`, only a default types the numerals \
      under `/`, `-` or a decimal point; give them a type"

/-- Exponents get ℕ without any default for numerals: `x ^ (1/2)` is `x ^ 0`. -/
def checkExponents (command : Syntax) : CoreM Unit := do
  for tree in command.topDown do
    if tree.isOfKind ``«term_^_» then
      if let some exponent := Arithmetic.ofSyntax? tree[2] then
        unless exponent matches .neg _ do discard <| orRefuse tree[2] "ℕ" (exponent.toExpr .nat)

end ReiChecker.Read
