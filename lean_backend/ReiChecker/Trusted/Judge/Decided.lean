import ReiChecker.Trusted.Judge.Judge

/-! All that the trusted side takes from a search. -/

namespace ReiChecker

/-- The judge's word on a statement, and what the strategy that got it has to add. -/
structure Decided (judge : Judge.Base) (statement : Judge.Statement) where
  accepted : Judge.Accepted judge statement
  detail : Option String

def Decided.holds {judge statement} (decided : Decided judge statement) : Bool :=
  decided.accepted.proof.aim matches .claim

end ReiChecker
