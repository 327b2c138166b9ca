import ReiChecker.Read.DefaultedNumerals

/-!
Lean gives `7 / 2` in ℕ, the root of -4 and `1 / 0` values by convention. Those are for an author who
chose a type or Lean's own name; where only an everyday spelling chose, the claim is refused.
-/

namespace ReiChecker.Read
open Lean

/-- The base's functions that everyday spellings became, as opposed to ones that the author named. -/
private def translated (stx : Syntax) : Array Name :=
  (subtrees stx).filterMap fun tree => do
    guard (tree.isOfKind ``Parser.Term.app && tree[0].getId.hasMacroScopes)
    return tree[0].getId.eraseMacroScopes

private def namesIntegers (stx : Syntax) : Bool := (stx.find? fun leaf =>
  ["ℕ", "ℤ"].contains leaf.getAtomVal || [``Nat, ``Int].contains leaf.getId).isSome

private def checkTruncation (functions : Array Name) (claim : Expr) : CoreM Unit := do
  let isInexact (e : Expr) := e.isAppOf ``HDiv.hDiv &&
    (e.appFn!.appArg!.nat?.any fun a => e.appArg!.nat?.any (a % · != 0))
  if (claim.find? fun e => truncates e && (isInexact e || e.getUsedConstants.any functions.contains)).isSome then
    refuse .parseFailure "`/` or `-` would round here, and no type is written; give one, as in `(… : ℚ)`"

private def realFunction? : Name → Option String
  | .str (.str _ "Real") name => some name
  | _ => none

/-- Roughly the value of a closed real term. It decides only whether to abstain. -/
private partial def approximate (e : Expr) : Option Float := do
  let unary (f : Float → Float) := f <$> approximate e.appArg!
  let binary (f : Float → Float → Float) := f <$> approximate e.appFn!.appArg! <*> approximate e.appArg!
  if let some n := e.nat? <|> e.rawNatLit? then return n.toFloat
  match realFunction? e.getAppFn.constName, e.getAppFn.constName, e.getAppNumArgs with
  | some "pi", _, 0 => Float.acos (-1)
  | some "sqrt", _, 1 => unary .sqrt
  | some "exp", _, 1 => unary .exp
  | some "log", _, 1 => unary .log
  | _, ``OfScientific.ofScientific, 5 =>
    let natural (index : Nat) := (e.getArg! index).rawNatLit? <|> (e.getArg! index).nat?
    return .ofScientific (← natural 2) ((e.getArg! 3).isConstOf ``true) (← natural 4)
  | _, .str _ "π", 0 => Float.acos (-1)
  | _, ``Nat.cast, 3 | _, ``Int.cast, 3 | _, .str (.str _ "Rat") "cast", _ => unary id
  | _, .str _ "factorial", 1 =>
    unary fun n => (min n 200).toUInt8.toNat.fold (fun i _ product => product * (i + 1).toFloat) 1
  | _, .str _ "abs", _ + 1 => unary .abs
  | _, ``Max.max, 4 => binary max
  | _, ``Min.min, 4 => binary min
  | _, ``Neg.neg, 3 => unary .neg
  | _, ``HAdd.hAdd, 6 => binary .add
  | _, ``HSub.hSub, 6 => binary .sub
  | _, ``HMul.hMul, 6 => binary .mul
  | _, ``HDiv.hDiv, 6 => binary .div
  | _, ``HPow.hPow, 6 => binary .pow
  | _, _, _ => none

private def checkDomains (claim : Expr) : CoreM Unit := do
  let nearZero := 1e-12
  let refuseAny (applies : Expr → Bool) (isOutside : Float → Bool) (what : String) : CoreM Unit := do
    -- A term with a variable has a type, and so its conventions.
    let isDoubtful (e : Expr) := !e.hasLooseBVars && (approximate e).all isOutside
    if (claim.find? fun e => e.isApp && applies e && isDoubtful e.appArg!).isSome then
      refuse .parseFailure m!"the claim may {what}, which has no everyday meaning; \
        with `Real.sqrt` and `Real.log`, Lean's conventions hold"
  let isCall (name : String) (e : Expr) := realFunction? e.getAppFn.constName == some name
  refuseAny (isCall "sqrt") (· < 0) "take the root of a negative"
  refuseAny (isCall "log") (· < nearZero) "take the logarithm of zero or a negative"
  refuseAny (·.isAppOfArity ``HDiv.hDiv 6) (·.abs < nearZero) "divide by zero"

/-- `stx` is the claim after translation. A context's signatures count as written types. -/
def checkConventions (stx : Syntax) (claim : Expr) (hasContext : Bool) : CoreM Unit := do
  let functions := translated stx
  unless hasContext || namesIntegers stx do checkTruncation functions claim
  let namesReals := stx.find? fun leaf => leaf.getAtomVal == "ℝ" || leaf.getId.getRoot == `Real
  let onlyPiTypes := namesReals.isNone && (identifiers stx).any (·.getId == `π)
  if onlyPiTypes || functions.any (realFunction? · |>.isSome) then checkDomains claim

end ReiChecker.Read
