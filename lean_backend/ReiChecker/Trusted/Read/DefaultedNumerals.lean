import Lean.Util.ForEachExprWhere
import ReiChecker.Prelude.Defaulted
import ReiChecker.Trusted.Read.Numerals
import ReiChecker.Trusted.Read.Ordinary.Partial
import ReiChecker.Trusted.Read.Ordinary.Variables

/-!
A context keeps Lean's reading, in which `def half := 1/2` is zero. `verify` abstains instead, and
finds such numerals by elaborating with default types that have telltale names.
-/

namespace ReiChecker.Read
open Lean Meta

/-- Whether a default type could change the value of anything in a command. -/
def mayRestOnDefault (command : Syntax) : Bool :=
  containsKind command [``«term_/_», ``«term_-_», `scientific, `ReiChecker.Prelude.setBuilder] ||
    !(Ordinary.untypedNames command).isEmpty || (identifiers command).any (·.getId.getPrefix == `Set)

def lacksType (command : Syntax) : Bool :=
  (command.find? fun tree => tree.isOfKind ``Parser.Command.optDeclSig && tree[1].isNone).isSome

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

/-- The terms that say what a constant means. -/
def meaningOf (info : ConstantInfo) : List Expr := if info.isTheorem then [info.type] else parts info

def usesDefault (info : ConstantInfo) : Bool := (parts info).any fun e => (e.find? isTelltale).isSome

/-- In its result, in a parameter, or in the members of either. -/
def hasDefaultType (info : ConstantInfo) : Bool := !info.isTheorem && (info.type.find? isTelltale).isSome

private def operands (e : Expr) : List Expr :=
  if [``HAdd.hAdd, ``HSub.hSub, ``HMul.hMul, ``HDiv.hDiv, ``HMod.hMod, ``HPow.hPow].any (e.isAppOfArity · 6)
  then [e.appFn!.appArg!, e.appArg!] else []

/--
Whether `e` is arithmetic on nothing but numerals and definitions that a default typed. A function such as
`max` or `List.sum`, whose result has the type of its arguments, passes the default on.
-/
partial def isUntyped (env : Environment) (defaulted : NameSet) (e : Expr) : Bool :=
  let head := e.getAppFn.constName
  if (operands e).isEmpty then
    e.nat?.isSome || defaulted.contains head ||
      (env.find? head).any (·.type.getForallBody.isBVar) && e.getUsedConstants.any defaulted.contains
  else (operands e).all (isUntyped env defaulted)

/-- A subtraction that stops at 0, or a division that rounds. -/
structure Truncation where
  operation : Name
  type : Name
  caveat : String

def truncations : List Truncation := [
  ⟨``HSub.hSub, ``Nat, "`-` on ℕ stops at 0"⟩, ⟨``HDiv.hDiv, ``Nat, "`/` on ℕ rounds down"⟩,
  ⟨``HDiv.hDiv, ``Int, "`/` on ℤ rounds"⟩]

def Truncation.heads (truncation : Truncation) (e : Expr) : Bool :=
  e.isAppOfArity truncation.operation 6 && (e.getArg! 0).isConstOf truncation.type

def truncates (e : Expr) : Bool := truncations.any (·.heads e)

/-- Whether a truncating operation is seen to lose nothing, as in `10 - 1` or `10 / 2`. -/
private def isExact (e : Expr) : MetaM Bool := withTransparency .all do
  if e.hasLooseBVars then return false
  let (left, right) := (e.appFn!.appArg!, e.appArg!)
  let undone ← if e.isAppOf ``HSub.hSub then mkAdd e right else mkMul e right
  isDefEq undone left

/-- The parts that have the type of the whole. An exponent has its own. -/
private partial def arithmeticOf (e : Expr) : List Expr :=
  e :: ((operands e).take (if e.isAppOf ``HPow.hPow then 1 else 2)).flatMap arithmeticOf

/--
After `def total := 10`, `total / 4` rounds only because of the default, and so does `total / xs.length`. Where
`term` is the body of a definition whose type is written, that type asks for its outermost arithmetic.
-/
def checkDefaultedUses (defaulted : NameSet) (term : Expr) (isTyped := false) : CoreM Unit := do
  unless term.getUsedConstants.any defaulted.contains do return
  let env ← getEnv
  let term ← (zetaReduce term).run'
  let asked := if isTyped then arithmeticOf term.getLambdaBody else []
  term.forEachWhere (fun e => truncates e && !asked.contains e) fun e => do
    let [left, right] := operands e | return
    let isDoubtful := isUntyped env defaulted left &&
      (isUntyped env defaulted right || !right.hasLooseBVars && left.getUsedConstants.any defaulted.contains)
    let some name := (e.getUsedConstants.find? defaulted.contains).filter fun _ => isDoubtful | return
    unless ← (isExact e).run' do
      refuse .parseFailure m!"only a default types `{privateToUserName name}`, which stands under `/` \
        or `-`; give it a type"

def checkDefaultedNumerals (info : ConstantInfo) : CoreM Unit := do
  let rounds (e : Expr) := e.isConstOf ``Defaulted.Decimal ||
    ((e.isAppOf ``HDiv.hDiv || e.isAppOf ``HSub.hSub) && e.getAppArgs.any isTelltale)
  if (meaningOf info).any fun e => (e.find? rounds).isSome then
    refuse .parseFailure m!"in `{privateToUserName info.name}`, only a default types the numerals \
      under `/`, `-` or a decimal point; give them a type"
  let quantifies (e : Expr) := e.isForall && !e.isArrow && isTelltale e.bindingDomain! ||
    (e.isAppOfArity ``Exists 2 || e.isApp && (Ordinary.isSpan e || Ordinary.preludeName e == `setOf)) && isTelltale (e.getArg! 0)
  if info.value?.any fun e => !info.isTheorem && (e.find? quantifies).isSome then
    refuse .parseFailure m!"in `{privateToUserName info.name}`, only a default types a quantified variable, or the members of a set; give it a type"

/-- Exponents get ℕ without any default for numerals: `x ^ (1/2)` is `x ^ 0`. -/
def checkExponents (command : Syntax) : CoreM Unit := do
  for tree in command.topDown do
    if tree.isOfKind ``«term_^_» then
      if let some exponent := Arithmetic.ofSyntax? tree[2] then
        unless exponent matches .neg _ do discard <| orRefuse tree[2] "ℕ" (exponent.toExpr .nat)

end ReiChecker.Read
