import ReiChecker.Trusted.Read.Ordinary.Terms

/-! The signs that a term's form and the hypotheses make plain, so that `x / 2` needs no second proof. -/

namespace ReiChecker.Read.Ordinary
open Lean

/-- What is known of a number. -/
structure Sign where
  nonnegative : Bool := false
  nonzero : Bool := false
  deriving Inhabited

def Sign.positive (sign : Sign) : Bool := sign.nonnegative && sign.nonzero

private def Sign.either (a b : Sign) : Sign := ⟨a.nonnegative || b.nonnegative, a.nonzero || b.nonzero⟩

private def ofNumeral (e : Expr) : Sign :=
  let mantissa? := guard (e.isAppOfArity ``OfScientific.ofScientific 5) *> (e.getArg! 2).rawNatLit?
  (e.nat? <|> mantissa?).elim {} fun n => ⟨true, n != 0⟩

/-- What a hypothesis that compares `e` with a numeral says of it. -/
private partial def fromFact (e fact : Expr) : Sign := Id.run do
  let above (bound x : Expr) (strict : Bool) : Sign :=
    if x == e && (ofNumeral bound).nonnegative then ⟨true, strict || (ofNumeral bound).nonzero⟩ else {}
  match_expr (meta := false) fact with
  | And p q => (fromFact e p).either (fromFact e q)
  | LT.lt _ _ a b => above a b true
  | GT.gt _ _ a b => above b a true
  | LE.le _ _ a b => above a b false
  | GE.ge _ _ a b => above b a false
  | Ne _ a b => return { nonzero := a == e && b.nat? == some 0 }
  | _ => return {}

/-- The sign of the value that Lean gives a term of ℕ, ℤ, ℚ or ℝ, where `facts` hold. -/
partial def signOf (env : Environment) (facts : List Expr) (e : Expr) : Sign :=
  facts.foldl (·.either <| fromFact e ·) (byForm e.consumeMData)
where
  byForm (e : Expr) : Sign := Id.run do
    let sign := signOf env facts
    let some { operation, type, operands } := applied? env e
      | match baseName env e, e.getAppNumArgs with
        | `Real.pi, 0 | `π, 0 | `Real.exp, 1 | `Nat.factorial, 1 => ⟨true, true⟩
        | `Real.sqrt, 1 => ⟨true, (sign e.appArg!).positive⟩
        | _, _ => ofNumeral e
    let operand (position : Nat) : Sign :=
      let source := if operation == .cast && baseName env e == ``Nat.cast then Nat.mkType else type
      (sign operands[position]!).either { nonnegative := source.isConstOf ``Nat }
    match operation with
    | .cast | .inv => operand 0
    | .neg => return { nonzero := (operand 0).nonzero }
    | .abs => ⟨true, (operand 0).nonzero⟩
    | .add =>
      let (a, b) := (operand 0, operand 1)
      if a.nonnegative && b.nonnegative then a.either b else return {}
    | .mul =>
      let (a, b) := (operand 0, operand 1)
      ⟨a.nonnegative && b.nonnegative, a.nonzero && b.nonzero⟩
    | .div => return { nonnegative := (operand 0).nonnegative && (operand 1).nonnegative }
    | .pow =>
      let base := operand 0
      if (e.getArg! 1).isConstOf ``Nat then
        base.either { nonnegative := operands[1]!.nat?.any (· % 2 == 0) }
      else if base.positive then base else return {}
    | _ => return {}

end ReiChecker.Read.Ordinary
