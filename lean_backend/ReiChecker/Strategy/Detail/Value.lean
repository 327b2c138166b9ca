import Lean.Meta.AppBuilder
import ReiChecker.Algebra.Reduce

/-! The value of a closed term, as the kernel computes it and a person would write it. -/

namespace ReiChecker.Explain
open Lean Meta

private def showNat (n : Nat) : String :=
  -- Printing takes quadratic time, so a very long number is only described.
  if n.log2 > 100000 then s!"(a {n.log2 + 1}-bit number ending in {n % 10 ^ 20})" else
  let digits := toString n
  if digits.length ≤ 400 then digits
  else s!"{digits.take 30}…{digits.takeEnd 30} ({digits.length} digits)"

def showInt (i : Int) : String := (if i < 0 then "-" else "") ++ showNat i.natAbs

/-- The decimal form of a fraction, if it ends soon. -/
private def decimal? (value : Rat) : Option String := do
  let places ← (List.range 41).find? (10 ^ · % value.den == 0)
  guard (value.num.natAbs.log2 < 256)
  let digits := (toString (value.num.natAbs * 10 ^ places / value.den)).toList.leftpad (places + 1) '0'
  let (whole, fraction) := digits.splitAt (digits.length - places)
  return (if value < 0 then "-" else "") ++ String.ofList (whole ++ '.' :: fraction)

def showRat (value : Rat) : String :=
  if value.isInt then showInt value.num
  else (decimal? value).getD s!"{showInt value.num}/{showNat value.den}"

abbrev ValueM := OptionT MetaM

def kernelWhnf (e : Expr) : ValueM Expr := .mk (reduce? e 1000)

private partial def natOf (e : Expr) : ValueM Nat := do
  match ← kernelWhnf e with
  | .lit (.natVal n) => return n
  | .const ``Nat.zero _ => return 0
  | .app (.const ``Nat.succ _) previous => return (← natOf previous) + 1
  | _ => failure

private def intOf (e : Expr) : ValueM Int := do
  match ← kernelWhnf e with
  | .app (.const ``Int.ofNat _) n => return ← natOf n
  | .app (.const ``Int.negSucc _) n => return .negSucc (← natOf n)
  | _ => failure

/-- The first elements of a list, and whether there are more. -/
private def elementsOf (list : Expr) (most : Nat) : ValueM (Array Expr × Bool) := do
  let mut elements := #[]
  let mut rest ← kernelWhnf list
  while rest.isAppOfArity ``List.cons 3 && elements.size < most do
    elements := elements.push (rest.getArg! 1)
    rest ← kernelWhnf rest.appArg!
  guard (rest.isAppOf ``List.nil || rest.isAppOf ``List.cons)
  return (elements, rest.isAppOf ``List.cons)

private def charOf (e : Expr) : ValueM Char := return .ofNat (← natOf (.app (mkConst ``Char.toNat) e))

/-- Fails on functions, propositions and whatever the kernel cannot evaluate. -/
partial def showValue (e : Expr) (depth : Nat := 12) : ValueM String := do
  if depth == 0 then return "…"
  let inner (e : Expr) := showValue e (depth - 1)
  let items (list : Expr) : ValueM String := do
    let (elements, more) ← elementsOf list 40
    return ", ".intercalate ((← elements.toList.mapM inner) ++ if more then ["…"] else [])
  let type := (← whnf (← inferType e)).getAppFn.constName
  match type with
  | ``Nat => return showNat (← natOf e)
  | ``Int => return showInt (← intOf e)
  | ``Rat => return showRat (mkRat (← intOf (.proj ``Rat 0 e)) (← natOf (.proj ``Rat 1 e)))
  | ``Fin | ``BitVec | ``UInt8 | ``UInt16 | ``UInt32 | ``UInt64 => inner (← mkAppM (type ++ `toNat) #[e])
  | ``Int8 | ``Int16 | ``Int32 | ``Int64 => inner (← mkAppM (type ++ `toInt) #[e])
  | ``Char => return (← charOf e).quote
  | ``String =>
    if let .lit (.strVal text) := e then return text.quote
    let (chars, more) ← elementsOf (.app (mkConst ``String.toList) e) 200
    return (String.ofList (← chars.toList.mapM charOf)).quote ++ if more then "…" else ""
  | ``List => return s!"[{← items e}]"
  | ``Array => return s!"#[{← items (.proj ``Array 0 e)}]"
  | `ReiChecker.Prelude.Finset => return s!"\{{← items (.proj type 0 e)}}"
  | ``Prod => return s!"({← inner (.proj ``Prod 0 e)}, {← inner (.proj ``Prod 1 e)})"
  | _ =>
    let value ← kernelWhnf e
    let some (.ctorInfo constructor) := (← getEnv).find? value.getAppFn.constName | failure
    let fields ← (value.getAppArgs.extract constructor.numParams).toList.filterM (not <$> isProof ·)
    let fields ← fields.mapM inner
    if isStructure (← getEnv) type then return s!"⟨{", ".intercalate fields}⟩"
    let wrapped := fields.map fun field =>
      if field.contains ' ' || field.startsWith "-" then s!"({field})" else field
    return " ".intercalate (toString (← unresolveNameGlobal constructor.name) :: wrapped)

end ReiChecker.Explain
