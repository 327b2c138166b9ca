import ReiChecker.Algebra.Factor
import ReiChecker.Strategy.Numbers.Polynomials
import ReiChecker.Strategy.Numbers.Setting

/-! The goals that follow a term by its remainder and by its size up to a cap, without its value. -/

namespace ReiChecker.Strategy.Numbers
open Lean Meta Algebra

/-- Stand-ins for an unknown's cap and modulus, which are chosen when all its uses have been seen. -/
def capOf (unknown : Expr) : Expr := .app (mkConst `cap) unknown
def modulusOf (unknown : Expr) : Expr := .app (mkConst `modulus) unknown

private def representative (x : Expr) : Expr := cite `representative #[capOf x, modulusOf x, x]

def naturalValue (e : Expr) : RuleM Nat := .mk (pure ((Closed.integer? e).map (·.toNat)))

private def residue (solve : Solver) (setting : Setting) (goal m e : Expr) : RuleM Solved := do
  if !e.hasFVar && !hasSteepPower e then
    let ⟨numeral, proof⟩ ← evaluateInt solve e
    let r := mkRawNatLit ((← OptionT.mk (pure numeral.int?)) % (← naturalValue m)).toNat
    return ⟨r, cite `Residue.closed #[m, e, numeral, r, proof, evaluates]⟩
  backward setting.rules.residues solve goal <|> do
    guard (setting.unknowns && e.hasFVar)
    if e.isAppOfArity ``Nat.cast 3 then
      let x := e.appArg!
      return ⟨representative x, cite `Residue.natAtom #[m, capOf x, modulusOf x, x, evaluates]⟩
    return ⟨cite `remainder #[modulusOf e, e], cite `Residue.intAtom #[m, modulusOf e, e, evaluates]⟩

private def capped (solve : Solver) (setting : Setting) (goal cap e : Expr) : RuleM Solved := do
  if !e.hasFVar && !hasSteepPower e then
    let quick ← solve (quickNat e)
    return ⟨quick.output, cite `Capped.exact #[cap, e, quick.output, quick.proof]⟩
  backward setting.rules.capped solve goal <|> do
    guard (setting.unknowns && e.hasFVar)
    return ⟨representative e, cite `Capped.atom #[cap, capOf e, modulusOf e, e, evaluates]⟩

/-- The kernel checks a cycle of every base one base at a time. -/
private def mostBases : Nat := 3000

private def cycles (m base : Expr) : RuleM Solved := do
  let modulus ← naturalValue m
  let known ← reduceNat? base
  guard (known.isSome || modulus ≤ mostBases)
  let (start, period) := known.elim (powerCycle modulus) (baseCycle modulus)
  let (start, period) := (mkRawNatLit start, mkRawNatLit period)
  return ⟨mkApp4 (mkConst ``Prod.mk [0, 0]) natType natType start period,
    cite (if known.isSome then `Cycles.one else `Cycles.every) #[m, base, start, period, evaluates]⟩

/-- Beyond this many bits an exponent is first reduced by the period. -/
private def plainExponentBits : Nat := 4096

def solveRemainder (solve : Solver) (setting : Setting) (judgment : Name) (goal : Expr) : RuleM Solved := do
  let e := goal.appArg!
  match judgment with
  | `Residue => residue solve setting goal goal.appFn!.appArg! e
  | `Capped => capped solve setting goal goal.appFn!.appArg! e
  | `Cycles => cycles goal.appFn!.appArg! e
  | `CommonFactor => guard setting.unknowns; commonFactor goal.appFn!.appArg! e
  | `Vanishes =>
    let m ← naturalValue e
    let (start, _) := (List.range' 1 mostBases).foldl (init := (0, 1)) fun (start, product) i =>
      if product % m == 0 then (start, 0) else (i, product * i % m)
    guard (start < mostBases)
    return ⟨mkRawNatLit start, cite `Vanishes.of #[e, mkRawNatLit start, evaluates]⟩
  | `Modulus =>
    let ⟨numeral, proof⟩ ← evaluateInt solve e
    let some value := numeral.nat?.filter (0 < ·) | failure
    return ⟨mkRawNatLit value, cite `Modulus.of #[e, mkRawNatLit value, proof, evaluates]⟩
  | `Modest =>
    let (value, proof) ← evaluateNat solve e
    guard (value ≤ if setting.unknowns then 64 else 2000)
    return ⟨mkRawNatLit value, proof⟩
  | `Residue.Plain =>
    if e.hasFVar then return ← solve (quickNat e)
    let (value, proof) ← evaluateNat solve e
    guard (value.log2 < plainExponentBits)
    return ⟨mkRawNatLit value, proof⟩
  | _ => failure

end ReiChecker.Strategy.Numbers
