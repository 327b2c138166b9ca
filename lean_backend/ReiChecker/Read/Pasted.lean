import Lean.Parser.Extension
import ReiChecker.Outcome
import ReiChecker.Read.Text

/-! What surrounds a pasted claim, and the symbols that stand for Lean's own. -/

namespace ReiChecker.Read
open Lean

private def inside? (text : String) (opening closing : String) : Option String := do
  let inner ← (← text.trimAscii.dropPrefix? opening).dropSuffix? closing
  guard !(inner.contains opening)
  return inner.copy

private def fenceLanguages : List String := ["lean4", "lean", "text", "latex", "math", "python"]

private def insideFence? (text : String) : Option String := do
  let code ← inside? text "```" "```"
  let firstLine := code.takeWhile (· != '\n')
  return if fenceLanguages.contains firstLine.trimAscii.copy.toLower
    then (code.dropWhile (· != '\n')).copy else code

private def withoutFullStop (text : String) : String :=
  let trimmed := text.trimAsciiEnd
  if trimmed.endsWith "." && !trimmed.endsWith ".." || trimmed.endsWith "。"
  then (trimmed.dropEnd 1).copy else text

/-- The claim without its code fence or backticks, and without a final full stop. -/
def unwrapped (text : String) : String :=
  let text := withoutFullStop text
  ((insideFence? text <|> inside? text "`" "`").map withoutFullStop).getD text

/-- LaTeX's names for symbols that Lean has. The grammar reads those that take arguments. -/
private def latexSymbols : List (List String × String) := [
  (["times", "cdot", "ast"], "*"), (["div"], "÷"), (["bmod"], " % "), (["mid"], "∣"),
  (["le", "leq", "leqslant"], "≤"), (["ge", "geq", "geqslant"], "≥"), (["lt"], "<"), (["gt"], ">"),
  (["ne", "neq"], "≠"), (["land", "wedge"], "∧"), (["lor", "vee"], "∨"), (["pi"], "π"),
  (["frac", "dfrac", "tfrac"], "\\frac"), (["binom", "dbinom", "tbinom"], "\\binom"),
  (["sqrt"], "\\sqrt"), (["gcd"], "gcd"), (["min"], "min"), (["max"], "max"), (["ln"], "ln"),
  (["exp"], "exp"), (["left", "right"], ""), (["displaystyle", "quad", ",", ";", "!", " "], " ")]

/-- The formula between LaTeX's delimiters, with Lean's symbols for LaTeX's. -/
def formula? (text : String) : CoreM (Option String) := do
  let delimiters := [("$$", "$$"), ("$", "$"), ("\\(", "\\)"), ("\\[", "\\]")]
  let some formula := delimiters.findSome? fun (opening, closing) => inside? text opening closing
    | return none
  if formula.contains '"' then refuse .parseFailure "a LaTeX formula cannot hold a string"
  let first :: commands := (withoutFullStop formula).splitOn "\\" | return none
  some <$> commands.foldlM (init := first) fun done piece => do
    let name := (if piece.startsWith Char.isAlpha then piece.takeWhile Char.isAlpha else piece.take 1).copy
    let some (_, symbol) := latexSymbols.find? (·.1.contains name)
      | refuse .unsupportedSyntax m!"LaTeX's `\\{name}` is not read"
    return done ++ symbol ++ (piece.drop name.length).copy

private def lookalikes : List (String × Char) := [
  ("−–", '-'), ("∕", '/'), ("⋅∗✕", '*'), ("≦⩽", '≤'), ("≧⩾", '≥'), ("⇒⟹", '→'), ("⇔⟺", '↔')]

private def plainSymbol? (c : Char) : Option Char :=
  let opensLiteral := "＂＇｀".contains c
  if '！' ≤ c && c ≤ '～' && !opensLiteral then some (.ofNat (c.toNat - '！'.toNat + '!'.toNat))
  else (lookalikes.find? (·.1.contains c)).map (·.2)

/-- Full-width and typographic symbols as plain ones, unless some notation has a use for them. -/
def plainSymbols (text : String) : CoreM String := do
  let foreign := (text.toList.filter fun c => c.toNat > 127 && (plainSymbol? c).isSome).eraseDups
  if foreign.isEmpty then return text
  let tokens := (Parser.getTokenTable (← getEnv)).values
  let free := foreign.filter fun c => !tokens.any (·.contains c)
  return mapCode (fun c => if free.contains c then (plainSymbol? c).getD c else c) text

end ReiChecker.Read
