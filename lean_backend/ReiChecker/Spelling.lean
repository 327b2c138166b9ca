/-!
Everyday spellings. They are scoped, and the reader activates them only to parse a `verify` claim:
contexts and proofs are plain Lean.
-/

namespace ReiChecker.Spelling

/-- A decimal without its leading zero: `.25`. -/
scoped syntax:max (name := fraction) "." noWs (num <|> scientific) : term

/-- An explicit sign: `+3`. -/
scoped syntax:75 (name := plus) "+" term:75 : term

/-- A signed exponent: `10^-3`. -/
scoped syntax:80 (name := negativePower) term:81 " ^ " "-" term:80 : term

end ReiChecker.Spelling
