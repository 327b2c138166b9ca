import Lean.PrettyPrinter

/-!
Prints names, terms and messages that someone else chose. None can move a terminal's cursor, begin a
line, reorder one, or pass for the text around it.
-/

namespace ReiChecker.Export
open Lean

private def escapeUnless (keep : Char → Bool) (text : String) : String :=
  text.foldl (init := "") fun done c =>
    if keep c then done.push c else done ++ "\\u{" ++ String.ofList (Nat.toDigits 16 c.toNat) ++ "}"

private def isAmong (ranges : List (Nat × Nat)) (c : Char) : Bool :=
  ranges.any fun (first, last) => first ≤ c.toNat && c.toNat ≤ last

/-- Not a control character, a line separator, a mark of direction or of no width. -/
private def isVisible (c : Char) : Bool := !isAmong (c := c) [
  (0, 0x1f), (0x7f, 0x9f), (0xad, 0xad), (0x61c, 0x61c), (0x180e, 0x180e), (0x200b, 0x200f),
  (0x2028, 0x202e), (0x2060, 0x206f), (0xfeff, 0xfeff), (0xfff9, 0xfffb), (0xe0000, 0xe0fff)]

/-- Lean's letters, kana and ideographs. Lean does not always quote a name, so signs are left out. -/
private def isLetter (c : Char) : Bool := isIdRest c || isAmong [(0x3041, 0x30ff), (0x4e00, 0x9fff)] c

private def escapeName : Name → Name
  | .anonymous => .anonymous
  | .num parent part => .num (escapeName parent) part
  -- `_@` marks where the scopes of a macro's name begin.
  | .str parent part => .str (escapeName parent) (if part == "_@" then part else escapeUnless isLetter part)

def showName (name : Name) : String := toString (escapeName name)

def showOnOneLine (message : String) : String :=
  let words := (message.replace "\n" " ").splitOn " "
  escapeUnless isVisible (" ".intercalate (words.filter (!·.isEmpty)))

private def escapeLeaf : Syntax → Syntax
  | .ident info raw name resolved => .ident info raw (escapeName name) resolved
  | .atom info text => .atom info <|
    if text.startsWith "`" then escapeUnless (fun c => isLetter c || c == '`' || c == '.') text
    else escapeUnless isVisible text
  | other => other

/-- Lines after the first are indented, so that only a declaration begins at the margin. -/
def showTerm (e : Expr) : MetaM String := do
  let printed := PrettyPrinter.ppUsing e fun e =>
    return ⟨(← PrettyPrinter.delab e).raw.rewriteBottomUp escapeLeaf⟩
  tryCatchRuntimeEx (return toString (Format.nest 2 (← printed))) fun _ =>
    return "(a term that Lean cannot print)"

end ReiChecker.Export
