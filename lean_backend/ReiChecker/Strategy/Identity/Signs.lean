import ReiChecker.Strategy.Nonlinear.Close
import ReiChecker.Strategy.Real.Settle

/-! That a term is positive or not zero: by a hypothesis, by its form, or by a brief search. -/

namespace ReiChecker.Strategy.Identity
open Lean Meta Algebra Real

def law (lemma : Lemma `Identity) (arguments : Array Expr) : Expr := lemma.at arguments

def isPositive (e : Expr) : Expr :=
  mkApp4 (mkConst ``LT.lt [0]) realType (mkConst (preludeName `Real.instLT)) (plainly 0) e

def differs (a b : Expr) : Expr := mkApp3 (mkConst ``Ne [1]) realType a b

private def assumed (relation : Relation) (left right : Expr) : OptionT MetaM Expr := do
  (← getLCtx).getFVars.firstM fun h => do
    let some found := compared? (← typeOf h) | failure
    guard (found.relation == relation && found.left == left && found.right == right)
    return h

def lifted {α} (found : OptionT MetaM α) : AttemptM α := do (← (found.run : MetaM _)).elim failure pure

def searched (p : Expr) : AttemptM Expr :=
  if p.hasFVar then proveWith p (nonlinear · 150) else lifted ((confirm settle p).run thorough)

/-- With `mayLook`, a search follows where the form does not settle it. -/
partial def positive (e : Expr) (mayLook := true) : AttemptM Expr :=
  let both (lemma : Lemma `Identity) (a b : Expr) := return law lemma #[a, b, ← positive a false, ← positive b false]
  let byForm : AttemptM Expr := match operation e with
    | .literal n => do guard (n > 0); return law `numeral_pos #[mkRawNatLit n, evaluates]
    | .add a b => both `add_pos a b
    | .mul a b => both `mul_pos a b
    | .div a b => both `div_pos a b
    | .pow a n _ => return law `pow_pos #[a, n, ← positive a false]
    | .rpow a b => return law `rpow_pos #[a, b, ← positive a mayLook]
    | .apply .sqrt a => return law `sqrt_pos #[a, ← positive a mayLook]
    | .apply .exp a => return .app (mkConst (preludeName `Real.exp_pos)) a
    | _ => failure
  lifted (assumed .lt (plainly 0) e) <|> byForm <|> do guard mayLook; searched (isPositive e)

private def notOne (e : Expr) : AttemptM Expr := do
  if let .literal (n + 2) := operation e then return law `numeral_ne_one #[mkRawNatLit (n + 2), evaluates]
  lifted (assumed .ne e (plainly 1)) <|> searched (differs e (plainly 1))

partial def nonzero (e : Expr) : AttemptM Expr :=
  let both (lemma : Lemma `Identity) (a b : Expr) := return law lemma #[a, b, ← nonzero a, ← nonzero b]
  let ofLog (a : Expr) : AttemptM Expr := return law `log_ne #[a, ← positive a, ← notOne a]
  let byForm : AttemptM Expr := match operation e with
    | .neg a => return law `neg_ne #[a, ← nonzero a]
    | .mul a b => both `mul_ne a b
    | .div a b => both `div_ne a b
    | .pow a n _ => return law `pow_ne #[a, n, ← nonzero a]
    | .apply .log a => ofLog a
    | _ => do
      let some (base, a) := e.app2? (preludeName `Real.logb) | failure
      return law `div_ne #[Function.log.of a, Function.log.of base, ← ofLog a, ← ofLog base]
  lifted (assumed .ne e (plainly 0)) <|> (law `ne_of_pos #[e, ·]) <$> positive e false <|> byForm
    <|> searched (differs e (plainly 0))

end ReiChecker.Strategy.Identity
