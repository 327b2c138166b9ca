/-!
Characters that stand for plain ones in pasted text. They are replaced one for one, so that columns
stay true, and never inside a literal or a quoted name.
-/

namespace ReiChecker.Read

/-- Lone carriage returns, tabs, and the spaces that word processors and web pages leave behind. -/
def plainSpace (c : Char) : Char :=
  let spaces := "\t\x0b\x0c\u0085\u00a0\u1680\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
  if c == '\r' then '\n' else
  if spaces.contains c || ('\u2000' ≤ c && c ≤ '\u200b') then ' ' else c

private inductive Place
  | code | string | quotedName | lineComment
  | blockComment (outer : Nat)

private def endsName (c : Char) : Bool := Lean.isIdRest c

/-- Applies `replace` to the characters that Lean reads as code. -/
partial def mapCode (replace : Char → Char) (text : String) : String :=
  go .code text.toList ""
where
  go : Place → List Char → String → String
    | _, [], done => done
    -- Raw and interpolated strings have their own rules: leave all that follows as it is.
    | .code, rest@('r' :: '"' :: _), done | .code, rest@('r' :: '#' :: _), done
    | .code, rest@('!' :: '"' :: _), done => done ++ String.ofList rest
    | .code, '"' :: rest, done => go .string rest (done.push '"')
    | .code, '«' :: rest, done => go .quotedName rest (done.push '«')
    | .code, '-' :: '-' :: rest, done => go .lineComment rest (done ++ "--")
    | .code, '/' :: '-' :: rest, done => go (.blockComment 0) rest (done ++ "/-")
    | .code, '\'' :: '\\' :: c :: rest, done => go .code rest ((done ++ "'\\").push c)
    | .code, '\'' :: c :: rest@('\'' :: after), done =>
      if done.back?.any endsName then go .code (c :: rest) (done.push '\'')
      else go .code after (((done.push '\'').push c).push '\'')
    | .code, c :: rest, done => go .code rest (done.push (replace c))
    | .string, '\\' :: c :: rest, done => go .string rest ((done.push '\\').push c)
    | .string, '"' :: rest, done => go .code rest (done.push '"')
    | .quotedName, '»' :: rest, done => go .code rest (done.push '»')
    | .lineComment, '\n' :: rest, done | .lineComment, '\r' :: rest, done =>
      go .code rest (done.push '\n')
    | .blockComment outer, '/' :: '-' :: rest, done =>
      go (.blockComment (outer + 1)) rest (done ++ "/-")
    | .blockComment 0, '-' :: '/' :: rest, done => go .code rest (done ++ "-/")
    | .blockComment (outer + 1), '-' :: '/' :: rest, done =>
      go (.blockComment outer) rest (done ++ "-/")
    | place, c :: rest, done => go place rest (done.push c)

/-- A field as Lean's parser wants it: no byte-order mark, line feeds, plain spaces. -/
def plainText (text : String) : String :=
  mapCode plainSpace (text.dropPrefix "\ufeff").copy.crlfToLf

end ReiChecker.Read
