import ReiChecker.Strategy.Nonlinear.Selection

/-! The steps of a refutation: cases, and the contradiction in a sum that cancels. -/

namespace ReiChecker.Strategy.Nonlinear
open Lean Algebra

inductive Outcome
  | refuted (proof : Expr)
  | satisfied (point : Array Surd)
  deriving Inhabited

structure Position where
  variables : Array Variable
  /-- Without it, no sum of squares is tried, and a case that stays open does not end the search. -/
  thorough : Bool
  /-- How many splits of our own lead here. -/
  depth : Nat := 0
  /-- Whether the variables have been put in order. -/
  ordered : Bool := false

abbrev RefuteM := ReaderT Position WorkM

def share {α} (parts : Nat) (action : RefuteM α) : RefuteM α :=
  fun position => withShare parts (action position)

def atMost {α} (heartbeats : Nat) (action : RefuteM α) : RefuteM α :=
  fun position => withAtMost heartbeats (action position)

/-- The second case is skipped if the first is refuted without its hypothesis. -/
def byCases (choice : Choice) (left right : RefuteM Outcome) : RefuteM Outcome := do
  match ← optional left with
  | some (.refuted proof) =>
    let some first := choice.left.discharge? proof | return .refuted proof
    let outcome ← right
    let .refuted proof := outcome | return outcome
    return .refuted ((choice.right.discharge? proof).elim proof (choice.eliminate first))
  | some solved => return solved
  | none =>
    guard !(← read).thorough
    let outcome@(.satisfied _) ← right | failure
    return outcome

private def mostDepth : Nat := 24

/-- Cases on two facts, of which `proof` shows one to hold. Their own proofs are ignored. -/
private def split (proof : Expr) (left right : Fact) (onLeft onRight : Fact → RefuteM Outcome) :
    RefuteM Outcome := do
  let depth := (← read).depth
  guard (depth < mostDepth)
  let hypothesis := Expr.fvar ⟨.num `split depth⟩
  withReader ({ · with depth := depth + 1 }) <|
    byCases ⟨proof, ⟨left.statement, hypothesis, {}⟩, ⟨right.statement, hypothesis, {}⟩⟩
      (do onLeft { left with proof := hypothesis }) (do onRight { right with proof := hypothesis })

def zeroOrNot (poly : Poly) : (zero nonzero : Fact → RefuteM Outcome) → RefuteM Outcome :=
  let fact := Fact.any poly
  split (byLemma `Holds.zero_or_not #[fact.term]) { fact with sign := .zero } { fact with sign := .nonzero }

def positiveOrNot (poly : Poly) : (pos nonpos : Fact → RefuteM Outcome) → RefuteM Outcome :=
  let fact := Fact.any poly
  split (byLemma `Holds.pos_or_not #[fact.term]) { fact with sign := .pos }
    { fact with sign := .nonneg, poly := -poly, term := node `neg #[fact.term] }

def belowOrAbove (v : Nat) (k : Int) (next : Fact → RefuteM Outcome) : RefuteM Outcome := do
  let some lemma := (← read).variables[v]!.split | failure
  let (x, bound) := (node `var #[mkRawNatLit v], fun k => node `num #[intLiteral k])
  split (.app lemma (intLiteral k)) ⟨.nonneg, .term k - .var v, node `sub #[bound k, x], lemma⟩
    ⟨.nonneg, .var v - .term (k + 1), node `sub #[x, bound (k + 1)], lemma⟩ next next

def proceed (step : AssumeM Branch) (next : Branch → RefuteM Outcome) : RefuteM Outcome := do
  match ← step.run with
  | .ok branch => next branch
  | .error proof => return .refuted proof

/--
A sum that cancels is a contradiction if one summand is positive. So take the summand with the least
doubt about that. Each factor in doubt is either positive, or 0, which `again` goes on from.
-/
def conclude (branch : Branch) (selection : Selection) (again : Branch → RefuteM Outcome)
    (sum : Cancellation) : RefuteM Outcome := do
  let doubt (p : Poly) := if branch.excludesZero p then 0 else 20 * p.degree ^ 2 + p.size
  let doubts := sum.summands.map fun { base, factors, .. } =>
    doubt base + (factors.eraseDups.map fun (i : Nat) => doubt selection.inequalities[i]!.poly).sum
  let index := doubts.idxOf (doubts.foldl min doubts[0]!)
  let { base, factors, .. } := sum.summands[index]!
  let unlessZero (p : Poly) := zeroOrNot p fun zero => proceed (branch.assume zero) again
  let rec sharpen (positive : Fact) : List (List Nat) → RefuteM Outcome
    | [] => (selection.total sum index positive).absurdity?.elim failure (pure ∘ .refuted)
    | copies :: rest =>
      let factor := selection.inequalities[copies.head!]!
      let onward (factor : Fact) := sharpen (copies.length.repeat (· * factor) positive) rest
      if factor.sign == .pos then onward factor else unlessZero factor.poly (onward ∘ factor.sharpen)
  let groups := factors.splitBy (· == ·)
  if base == 1 then sharpen (.positive 1) groups else unlessZero base (sharpen ·.square groups)

/-- Goes on with `next`, unless linear reasoning closes the branch. -/
def linearly (next : Branch → RefuteM Outcome) (branch : Branch) : RefuteM Outcome := do
  match ← optional (byLinearCombination branch.everything.system : WorkM _) with
  | some sum => conclude branch branch.everything next sum
  | none => next branch

end ReiChecker.Strategy.Nonlinear
