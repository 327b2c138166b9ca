import Lean.Parser.Command

/-! A statement given as a theorem's header, as benchmarks and agents often give it. -/

namespace ReiChecker.Read
open Lean Parser

private def isLemma : Parser := nonReservedSymbol "lemma" (includeIdent := true)

/-- `theorem name`, `lemma name` or `example`. The name plays no part. -/
def headerKeyword : Parser := optional Command.docComment >> optional Term.attributes >>
  (((symbol "theorem" <|> isLemma) >> Command.declId) <|> symbol "example")

/-- What may follow a header in place of a proof: `:=`, `:= by`, and either with `sorry`. -/
def missingProof : Parser := symbol ":=" >> optional (symbol "by") >> optional (symbol "sorry")

/-- Binders, a colon and a proposition, with or without the keyword. The signature is argument 1. -/
def header (proof : Parser := missingProof) : Parser :=
  node `ReiChecker.header (optional headerKeyword >> Command.declSig >> optional proof)

end ReiChecker.Read
