import Lean.Parser.Extension
import ReiChecker.Trusted.Outcome
import ReiChecker.Trusted.Read.Text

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
