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
scoped syntax:80 (name := negativePower) term:81 (" ^ " <|> " ** ") "-" term:80 : term

scoped syntax:80 (name := starPower) term:81 " ** " term:80 : term

/-- `x²`, `10⁻³`. Lean has the token `⁻¹`, which wins where no digit follows it. -/
scoped syntax:max (name := superscript) term:max (noWs ("⁻¹" <|> "⁻"))?
  (noWs ("⁰" <|> "¹" <|> "²" <|> "³" <|> "⁴" <|> "⁵" <|> "⁶" <|> "⁷" <|> "⁸" <|> "⁹"))+ : term

/-- `2ⁿ`. -/
scoped syntax:max (name := nthPower) term:max noWs "ⁿ" : term

/-- `5!`. After a space, `!` is still Lean's negation or the prelude's factorial. -/
scoped syntax:max (name := factorial) (priority := high) term:max noWs "!" : term

/-- `gcd(12, 18)`. -/
scoped syntax:max (name := call) term:max noWs atomic("(" withoutPosition(term,+) ")") : term

/-- The last link of `1 < 2 < 3`. Lean's own relations win wherever they parse. -/
scoped syntax:50 (name := chain) (priority := low)
  term:50 (" < " <|> " ≤ " <|> " <= " <|> " > " <|> " ≥ " <|> " >= " <|> " = " <|> " == ")
  term:51 : term

end ReiChecker.Spelling

namespace ReiChecker.Obelus

/-- Apart from the rest, because a context or a library may have its own `÷`. -/
scoped syntax:70 (name := division) term:70 " ÷ " term:71 : term

end ReiChecker.Obelus
