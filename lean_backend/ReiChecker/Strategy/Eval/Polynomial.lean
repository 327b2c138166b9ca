import ReiChecker.Strategy.Eval.Types

/-! A block's conditions as polynomial constraints, with whatever is not arithmetic as an atom. -/

namespace ReiChecker.Strategy.Eval
open Lean Meta

/-- Each monomial is the increasing list of its atoms' numbers. No coefficient is zero. -/
structure Polynomial where
  terms : List (List Nat × Rat) := []
  deriving Inhabited, BEq

namespace Polynomial

def constant (c : Rat) : Polynomial := ⟨if c == 0 then [] else [([], c)]⟩

def constant? : Polynomial → Option Rat
  | ⟨[]⟩ => some 0
  | ⟨[([], c)]⟩ => some c
  | _ => none

def collect (terms : List (List Nat × Rat)) : Polynomial :=
  let groups := (terms.mergeSort fun a b => (compare a.1 b.1).isLE).splitBy (·.1 == ·.1)
  ⟨(groups.map fun group => (group.head!.1, (group.map (·.2)).sum)).filter (·.2 != 0)⟩

def plus (p q : Polynomial) : Polynomial := collect (p.terms ++ q.terms)

def scale (p : Polynomial) (c : Rat) : Polynomial := collect (p.terms.map fun (m, a) => (m, a * c))

def times? (p q : Polynomial) : Option Polynomial := do
  guard (p.terms.length * q.terms.length ≤ 200)
  return collect <| p.terms.flatMap fun (m, a) => q.terms.map fun (n, b) => (m.merge n, a * b)

/-- The coefficients of the powers of an atom, from the constant one on. -/
def coefficients (p : Polynomial) (atom : Nat) : Array Polynomial :=
  let degree := p.terms.foldl (max · <| ·.1.count atom) 0
  (Array.range (degree + 1)).map fun k =>
    ⟨(p.terms.filter (·.1.count atom == k)).map fun (m, c) => (m.filter (· != atom), c)⟩

def substitute? (p : Polynomial) (atom : Nat) (value : Polynomial) : Option Polynomial :=
  (p.coefficients atom).foldrM (fun c rest => (c.plus ·) <$> rest.times? value) {}

def denominator (p : Polynomial) : Nat := p.terms.foldl (Nat.lcm · ·.2.den) 1

end Polynomial

structure Constraint where
  demand : Demand
  polynomial : Polynomial
  deriving BEq

/-- Reads how to compute a closed term. The state is the atoms, the block's variables first. -/
abbrev ReadM := ReaderT (Expr → CompileM (Option Rat)) (StateRefT (Array Expr) CompileM)

private def atom (e : Expr) : ReadM Polynomial := do
  unless e.hasFVar do
    if let some c ← (← read) e then return .constant c
  unless (← get).contains e do modify (·.push e)
  return ⟨[([(← get).idxOf e], 1)]⟩

/-- Unless `exact`, subtraction of naturals is read as that of integers. -/
private partial def polynomial (exact : Bool) (e : Expr) : ReadM Polynomial := do
  let part := polynomial exact
  let product? (p : Option Polynomial) := p.elim (atom e) pure
  unless e.hasFVar do return ← atom e
  match_expr e with
  | HAdd.hAdd _ _ _ _ a b => return (← part a).plus (← part b)
  | HSub.hSub type _ _ _ a b =>
    if exact && type.isConstOf ``Nat then atom e else return (← part a).plus ((← part b).scale (-1))
  | Neg.neg _ _ a => return (← part a).scale (-1)
  | HMul.hMul _ _ _ _ a b => product? ((← part a).times? (← part b))
  | HDiv.hDiv type _ _ _ a b =>
    let some c := (← part b).constant? | atom e
    if exact && Numbers.ofType? type != some .field then atom e else return (← part a).scale c⁻¹
  | HPow.hPow _ _ _ _ a k =>
    let some k := k.nat?.filter (· ≤ 12) | atom e
    let base ← part a
    product? (k.foldM (fun _ _ p => p.times? base) (.constant 1))
  | Nat.cast _ _ a => part a
  | Int.cast _ _ a => part a
  | Fin.val _ a => atom (if a.isFVar then a else e)
  | BitVec.toNat _ a => atom (if a.isFVar then a else e)
  | _ => atom e

private def difference (exact : Bool) (a b : Expr) : ReadM Polynomial :=
  return (← polynomial exact a).plus ((← polynomial exact b).scale (-1))

private abbrev Quotient := Polynomial × Polynomial

private def addQuotients (p q : Quotient) (sign : Rat) : Option Quotient :=
  return ((← p.1.times? q.2).plus ((← q.1.times? p.2).scale sign), ← p.2.times? q.2)

/-- A term of a field as a numerator and a denominator, where no divisor is zero. -/
private partial def quotientOf (e : Expr) : OptionT ReadM Quotient := do
  let product (p q : Quotient) : Option Quotient := return (← p.1.times? q.1, ← p.2.times? q.2)
  match_expr e with
  | HAdd.hAdd _ _ _ _ a b => .mk (pure (addQuotients (← quotientOf a) (← quotientOf b) 1))
  | HSub.hSub _ _ _ _ a b => .mk (pure (addQuotients (← quotientOf a) (← quotientOf b) (-1)))
  | HMul.hMul _ _ _ _ a b => .mk (pure (product (← quotientOf a) (← quotientOf b)))
  | HDiv.hDiv _ _ _ _ a b => .mk (pure (product (← quotientOf a) (← quotientOf b).swap))
  | _ => return (← polynomial true e, .constant 1)

/-- A comparison with variable divisors changes where its sides agree after clearing them. -/
private def cleared (type a b : Expr) : OptionT ReadM Polynomial := do
  guard (Numbers.ofType? type == some .field)
  let some (top, bottom) := addQuotients (← quotientOf a) (← quotientOf b) (-1) | failure
  guard bottom.constant?.isNone
  return top

/-- The two sides of a comparison of numbers, and what it demands of their difference. -/
private def comparison? (e : Expr) : Option (Demand × Expr × Expr) := do
  guard (e.getAppNumArgs ≥ 3 && (Numbers.ofType? (e.getArg! 0)).isSome)
  let (a, b) := (e.appFn!.appArg!, e.appArg!)
  match e.getAppFn.constName with
  | ``Eq => (Demand.zero, a, b)
  | ``LE.le => (Demand.nonpositive, a, b)
  | ``LT.lt => (Demand.negative, a, b)
  | ``GE.ge => (Demand.nonpositive, b, a)
  | ``GT.gt => (Demand.negative, b, a)
  | ``Ne => (Demand.boundary, a, b)
  | _ => none

private def congruence (modulus : Expr) (p : Polynomial) : ReadM (Array Constraint) := do
  let some modulus := (← polynomial true modulus).constant?.filter (· != 0) | return #[]
  return #[⟨.multipleOf modulus.num.natAbs, p⟩]

private def remainder? (e : Expr) : Option (Expr × Expr) :=
  if e.isAppOfArity ``HMod.hMod 6 then (e.getArg! 4, e.appArg!) else none

/-- Where the comparisons inside a formula change. -/
private partial def boundaries (e : Expr) : ReadM (Array Constraint) := do
  if let some (_, a, b) := comparison? e then
    return #[⟨.boundary, ← (← (cleared (e.getArg! 0) a b).run).getDM (difference false a b)⟩]
  let parts := if e.isArrow then #[e.bindingDomain!, e.bindingBody!]
    else if [``And, ``Or, ``Not, ``Iff].any e.isAppOf then e.getAppArgs else #[]
  parts.flatMapM boundaries

private def demands (assertion : Assertion) : ReadM (Array Constraint) := do
  let e := assertion.proposition
  if let some (demand, a, b) := comparison? e then
    match demand, assertion.holds with
    | .zero, true =>
      let congruences ← (#[(a, b), (b, a)]).flatMapM fun (a, b) => do
        let some (dividend, modulus) := remainder? a | return #[]
        congruence modulus (← difference true dividend b)
      return congruences.push ⟨.zero, ← difference true a b⟩
    | _, true => return #[⟨demand, ← difference true a b⟩]
    | .nonpositive, false => return #[⟨.negative, ← difference true b a⟩]
    | .negative, false => return #[⟨.nonpositive, ← difference true b a⟩]
    | _, false => return #[]
  unless assertion.holds do return #[]
  match plainName e.getAppFn.constName, e.getAppArgs with
  | ``Dvd.dvd, #[type, _, modulus, a] =>
    if (Numbers.ofType? type).all (· == .field) then return #[]
    congruence modulus (← polynomial true a)
  | `Nat.ModEq, #[modulus, a, b] | `Int.ModEq, #[modulus, a, b] =>
    congruence modulus (← difference true a b)
  | _, _ => return #[]

/-- Arithmetic that wraps around is that of the integers, up to a multiple of the type's size. -/
private def wrapping (assertion : Assertion) : ReadM (Array Constraint) := do
  let some (type, a, b) := if assertion.holds then assertion.proposition.eq? else none | return #[]
  unless (sizeTerm? type).any (!·.hasFVar) || isFixedWidth type.constName do return #[]
  let .fin size ← domainOf type | return #[]
  return #[⟨.multipleOf (max size 1), ← difference true a b⟩]

/-- Consequences of a condition. -/
def constraintsOf (assertion : Assertion) : ReadM (Array Constraint) := do
  let demands := (← demands assertion) ++ (← wrapping assertion)
  let changes := (← boundaries assertion.proposition).filter fun c =>
    !demands.any fun d => d.polynomial == c.polynomial || d.polynomial == c.polynomial.scale (-1)
  return (demands ++ changes).filter (·.polynomial.constant?.isNone)

end ReiChecker.Strategy.Eval
