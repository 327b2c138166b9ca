import ReiChecker.Trusted.Base
import ReiChecker.Trusted.Outcome
import ReiChecker.Trusted.Read.Arithmetic
import ReiChecker.Trusted.Read.Marks
import ReiChecker.Trusted.Read.Usual

/-! What each everyday spelling means, as Lean's own syntax. -/

namespace ReiChecker.Read
open Lean

/-- Everyday names, for where neither the claim nor its context has a meaning for them. -/
private def everydayNames : List (List Name × Name) := [
  ([`gcd], `Nat.gcd), ([`lcm], `Nat.lcm), ([`factorial], `Nat.factorial), ([`fib], `Nat.fib),
  ([`choose, `binomial, `binom, `comb], `Nat.choose), ([`prime, `isPrime, `is_prime], `Nat.Prime),
  ([`sqrt], `Real.sqrt), ([`exp], `Real.exp), ([`ln], `Real.log)]

/-- Everyday names too, but only in a claim that is evidently Lean. -/
private def angleNames : List Name := circularNames ++ inverseCircularNames

/-- The functions that a claim may be calling by an everyday name or sign. -/
def everydayCalls (claim : Syntax) : List Name := List.eraseDups <| (subtrees claim).toList.filterMap fun tree =>
  if tree.isOfKind ``Spelling.factorial then `Nat.factorial
  else guard tree.isIdent *> (everydayNames.find? (·.1.contains tree.getId)).map (·.2)

private def links : List (String × SyntaxNodeKind) := [
  ("<", ``«term_<_»), ("≤", ``«term_≤_»), ("<=", ``«term_≤_»), (">", ``«term_>_»),
  ("≥", ``«term_≥_»), (">=", ``«term_≥_»), ("=", ``«term_=_»), ("==", ``«term_==_»)]

private def chainKind : SyntaxNodeKind := `ReiChecker.chain

private def binary (kind : SyntaxNodeKind) (left : Syntax) (symbol : String) (right : Syntax) : Syntax :=
  mkNode kind #[left, mkAtom symbol, right]

/-- Parentheses that span the text of `source`, so that messages can quote it. -/
private def parenthesized (source inner : Syntax) : Syntax :=
  let opening := mkNode ``Parser.Term.hygienicLParen
    #[.atom source.getHeadInfo "(", mkNode hygieneInfoKind #[mkIdent .anonymous]]
  mkNode ``Parser.Term.paren #[opening, inner, .atom source.getTailInfo ")"]

private def negated (stx : Syntax) : Syntax := mkNode ``«term-_» #[mkAtom "-", stx]

private def applied (function : Syntax) (arguments : Array Syntax) : Syntax :=
  mkNode ``Parser.Term.app #[function, mkNullNode arguments]

/-- A function of the base, whatever the context declares. On numerals it stays exact arithmetic. -/
private def known (base : Base) (source : Syntax) (name : Name) (arguments : Array Syntax) :
    CoreM Syntax := do
  let some constant := [preludeNamespace ++ name, name].find? base.env.contains
    | refuse .missingLibrary m!"{quoted source} needs `{name}`, which the library does not have"
  let exact := mkNode Arithmetic.countKind #[mkCIdent constant, mkNullNode arguments]
  let arguments := if name.getRoot == `Real then arguments.map Mark.everyday.onSyntax else arguments
  return parenthesized source <|
    if (Arithmetic.ofSyntax? exact).isSome then exact else applied (mkCIdent constant) arguments

private def superscriptValue (stx : Syntax) : Syntax :=
  let digit (mark : Syntax) := "⁰¹²³⁴⁵⁶⁷⁸⁹".toList.idxOf (keyword mark).front
  let first := if keyword stx[1] == "⁻¹" then 1 else 0
  let value := Syntax.mkNatLit (stx[2].getArgs.foldl (10 * · + digit ·) first)
  if stx[1].getArgs.isEmpty then value else negated value

/-- `a < b < c` is `a < b ∧ b < c`. -/
private def extendChain (stx : Syntax) : CoreM Syntax := do
  let (earlier, symbol) := (stx[0], keyword stx[1])
  let last := if earlier.isOfKind chainKind then earlier[0][2] else earlier
  let (some _, some kind) := (links.lookup last[1].getAtomVal, links.lookup symbol)
    | refuse .parseFailure m!"{quoted stx} is ambiguous: only `<`, `≤`, `>`, `≥` and `=` chain"
  return mkNode chainKind #[binary ``«term_∧_» earlier "∧" (binary kind last[2] symbol stx[2])]

private def isCall (stx : Syntax) : Bool :=
  stx.isOfKind ``Spelling.call || stx.isOfKind ``Parser.Term.app

/-- The names that the claim may bind: it has them somewhere else than before arguments. -/
private def perhapsBound (claim : Syntax) : NameSet :=
  (subtrees claim).foldl (init := {}) fun names tree =>
    (tree.getArgs.extract (if isCall tree then 1 else 0)).foldl (init := names) fun names child =>
      if child.isIdent then names.insert child.getId else names

/-- In `∑ k ∈ Finset.Icc 1 9, (1 : ℚ) / k`, Lean would make `k` a rational, which has no interval. -/
private def withNaturalRange (stx : Syntax) : CoreM Syntax := do
  let range := stx[1][3]
  let isInterval := range.isOfKind ``Parser.Term.app && range[1][0].isOfKind `num &&
    range[1][1].isOfKind `num && (range[0].getId.getPrefix == `Finset || intervalNames.contains range[0].getId)
  let meetsField := stx[3].find? fun leaf =>
    ["ℚ", "ℝ", "ℂ", "√"].contains leaf.getAtomVal ||
      ([``Rat, `Real, `Complex, `π, `I, `log, `logb, `sqrt] ++ angleNames).contains (leaf.getId.replacePrefix preludeNamespace .anonymous).getRoot
  unless isInterval && stx[1][1].isNone && meetsField.isSome do return stx
  let start ← `(($(⟨range[1][0]⟩) : $(mkCIdent ``Nat)))
  return stx.modifyArg 1 (·.setArg 3 (range.modifyArg 1 (·.setArg 0 start)))

private def isRadical (stx : Syntax) : Bool := stx.getNumArgs == 2 && stx[0].getAtomVal == "√"

/-- `√x^2` is the square of the root to Lean, and may be the root of the square to its author. -/
private def withDoubtfulRadical (power : Syntax) : Syntax :=
  if isRadical power[0] && power[0][1].isOfKind Mark.everyday.kind && power[0][1][0].isIdent
  then power.modifyArg 0 (·.modifyArg 1 (·.setKind Mark.unbracketed.kind)) else power

/-- `sin x` and the like, unless the claim or its context has its own function of that name. -/
private def angleCall? (base : Base) (claim call : Syntax) (arguments : Array Syntax) (asks : Name → Bool) :
    CoreM (Option Syntax) := do
  let name := call[0].getId
  let meanings ← resolveGlobalName name
  unless meanings.all (base.env.contains ·.1) && (asks name || isEvidentlyLean claim) do return none
  checkAngle claim call (arguments.getD 0 .missing) (asks name)
  let isLeans := asks name && call.isOfKind ``Parser.Term.app || meanings.any fun meaning =>
    (meaning.1.replacePrefix preludeNamespace .anonymous).getRoot == `Complex
  if isLeans then return none else known base call (`Real ++ name) arguments

private def translateNode (base : Base) (claim : Syntax) (bound : NameSet) (asks : Name → Bool) (stx : Syntax) :
    CoreM Syntax := do
  let isUnknown (name : Name) := return (← resolveGlobalName name).isEmpty
  let power (exponent : Syntax) := withDoubtfulRadical (binary ``«term_^_» stx[0] "^" exponent)
  let call (arguments : Array Syntax) : CoreM (Option Syntax) := do
    let name := stx[0].getId
    if angleNames.contains name && !bound.contains name then return ← angleCall? base claim stx arguments asks
    let some (_, meaning) := everydayNames.find? (·.1.contains name) | return none
    -- `sqrt(2)` is not Lean's syntax, so `open Nat` does not make it `Nat.sqrt 2`.
    let isTaken := (← resolveGlobalName name).any fun (constant, _) =>
      !stx.isOfKind ``Spelling.call || !base.env.contains constant || constant == preludeNamespace ++ `Complex.exp
    if bound.contains name || isTaken then return none
    known base stx meaning arguments
  if isRadical stx && !(withoutParentheses stx[1]).isOfKind ``Parser.Term.typeAscription then
    return stx.modifyArg 1 Mark.everyday.onSyntax
  match stx.getKind with
  | ``«term_^_» => return withDoubtfulRadical stx
  | ``Spelling.negativePower => return power (negated stx[3])
  | ``Obelus.division => return binary ``«term_/_» stx[0] "/" stx[2]
  | ``Spelling.starPower => return power stx[2]
  | ``Spelling.superscript => return parenthesized stx (power (superscriptValue stx))
  | ``«term_⁻¹» =>
    unless (Arithmetic.ofSyntax? stx[0]).isSome do return stx
    return parenthesized stx (power (negated (Syntax.mkNatLit 1)))
  | ``Spelling.nthPower => return parenthesized stx (power (mkIdent `n))
  | ``Spelling.factorial => known base stx `Nat.factorial #[stx[0]]
  | ``Spelling.chain => extendChain stx
  | `ReiChecker.Prelude.bigSum | `ReiChecker.Prelude.bigProduct => withNaturalRange stx
  | ``Spelling.call =>
    let arguments := stx[2].getSepArgs
    return (← call arguments).getD (parenthesized stx (applied stx[0] arguments))
  | ``Parser.Term.app => return (← call stx[1].getArgs).getD stx
  | _ =>
    -- To Lean, `n!` is one name.
    let .str .anonymous word := stx.getId | return stx
    let some stem := (word.dropSuffix? "!").map (Name.mkSimple ·.copy) | return stx
    unless bound.contains stem do return stx
    unless ← isUnknown stx.getId do
      refuse .parseFailure m!"`{word}` is ambiguous: it is the factorial of `{stem}`, and a defined name; rename one"
    known base stx `Nat.factorial #[mkIdent stem]

/-- Where a proposition is wanted, `&&`, `||` and `!` may join propositions that no test decides. -/
private partial def withConnectives (stx : Syntax) : Syntax :=
  let both (stx : Syntax) := (stx.modifyArg 0 withConnectives).modifyArg 2 withConnectives
  let last (stx : Syntax) := stx.modifyArg (stx.getNumArgs - 1) withConnectives
  match stx.getKind with
  | ``«term_&&_» => both (stx.setKind ``«term_∧_»)
  | ``«term_||_» => both (stx.setKind ``«term_∨_»)
  | ``«term!_» => last (stx.setKind ``«term¬_»)
  | ``«term_∧_» | ``«term_∨_» | ``«term_↔_» | ``«term_<->_» | ``Parser.Term.arrow => both stx
  | ``«term¬_» | ``Parser.Term.forall | ``«term∃_,_» | ``«termExists_,_» | ``«term∀__,_»
  | ``«term∃__,_» => last stx
  | ``Parser.Term.paren => stx.modifyArg 1 withConnectives
  | _ => stx

/-- `asks` says of a name whether a header or an `open` line has asked for Lean's meaning of it. -/
def translate (base : Base) (claim : Syntax) (asks : Name → Bool := fun _ => false) : CoreM Syntax := do
  let translated ← claim.rewriteBottomUpM (translateNode base claim (perhapsBound claim) asks)
  return withConnectives <| translated.rewriteBottomUp fun node =>
    if node.isOfKind chainKind then node[0] else node

end ReiChecker.Read
