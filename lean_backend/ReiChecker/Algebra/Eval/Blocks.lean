import ReiChecker.Algebra.Eval.Constraints
import ReiChecker.Algebra.Roots

/-! Compiles adjacent quantifiers, with what their conditions say about each variable. -/

namespace ReiChecker.Algebra.Eval
open Lean Meta

/-- Finds the variables that a proof of the assertions must choose, and the conditions on them. -/
partial def gather {α} (pending : List Assertion) (k : Array Expr → Array Assertion → CompileM α)
    (chosen : Array Expr := #[]) (conditions : Array Assertion := #[]) : CompileM α := do
  let assertion :: rest := pending | k chosen conditions
  match ← assertion.shape with
  | .same inner _ => gather (inner :: rest) k chosen conditions
  | .both left right _ => gather (left :: right :: rest) k chosen conditions
  | .witness name type body _ =>
    withLocalDeclD name type fun x => do
      if ← isProp type then gather (⟨type, true⟩ :: body x :: rest) k chosen conditions
      else gather (body x :: rest) k (if ← isErased type then chosen else chosen.push x) conditions
  | _ => gather rest k chosen (conditions.push ⟨assertion.proposition.headBeta, assertion.holds⟩)

/-- How many of `variables` must have values before `e` has one. -/
private def needs (variables : Array Expr) (e : Expr) : Nat :=
  (variables.reverse.findIdx? (e.containsFVar ·.fvarId!)).elim 0 (variables.size - ·)

private structure Atoms where
  needs : Array Nat
  isNatural : Array Bool
  isWhole : Array Bool

private def Atoms.neededFor (atoms : Atoms) (monomial : Monomial) : Nat :=
  monomial.powers.foldl (max · atoms.needs[·.1]!) 0

/-- A linear equation for a variable tells the earlier ones what the other constraints will ask. -/
private def eliminate (atoms : Atoms) (domains : Array Domain) (constraints : Array Constraint) :
    Array Constraint := Id.run do
  let mut all := constraints
  for x in (List.range domains.size).tail.reverse do
    let ready := all.filter (·.polynomial.terms.all (atoms.neededFor ·.1 ≤ x + 1))
    let solved := ready.findSome? fun ⟨demand, p⟩ => do
      let #[rest, factor] := p.coefficients x | none
      guard (demand == .zero && rest.terms.all (atoms.neededFor ·.1 ≤ x))
      return rest.scale (-(← factor.constant?)⁻¹)
    let some value := solved | continue
    if (domains.extract 0 (x + 1)).all (!· matches .numbers .rat | .numbers .real) && value.denominator != 1 then
      all := all.push ⟨.multipleOf 1, value⟩
    if atoms.isNatural[x]! then all := all.push ⟨.nonpositive, -value⟩
    for ⟨demand, p⟩ in ready do
      let some q := (p.coefficients x).foldrM (fun c rest => (c + ·) <$> rest.times? value 200) 0 | continue
      if q != p && q.constant?.isNone && all.size < 60 then all := all.push ⟨demand, q⟩
  return all

/-- What a constraint says of variable `x`. Terms in later ones go if they cannot be negative. -/
private def restrict (atoms : Atoms) (x : Nat) (constraint : Constraint) : Array Constraint :=
  let known (m : Monomial) := m.powers.all fun (a, _) => a == x || atoms.needs[a]! ≤ x
  let relaxed (demand : Demand) (p : Poly) : Option Constraint := do
    let (kept, dropped) := p.terms.partition (known ·.1)
    guard <| dropped.all fun (m, c) => c > 0 && m.powers.all fun (a, k) => atoms.isNatural[a]! || k % 2 == 0
    return ⟨demand, ⟨kept⟩⟩
  let ⟨demand, p⟩ := constraint
  let restricted := if p.terms.all (known ·.1) then #[constraint] else match demand with
    | .zero => #[p, -p].filterMap (relaxed .nonpositive)
    | .negative | .nonpositive => (relaxed demand p).toArray
    | _ => #[]
  -- Among integers, `x` divides the terms of an equation that lack it.
  let rest := p.whole.coefficient x 0
  let divides := demand == .zero && !p.terms.all (known ·.1) && rest.terms.all (known ·.1)
    && p.variables.all (atoms.isWhole[·]!) && p.degreeIn x > 0
  let all := restricted.filter (·.polynomial.degreeIn x > 0)
  if divides then all.push ⟨.dividend, rest⟩ else all

/-- `a * x² - b * y² + c` is small only where `x / y` is close to a square root. -/
private def pellSuggestions (p : Poly) : Array Rat :=
  match (p.whole.terms.filter (·.1 != 0)).map (Prod.map Monomial.powers id) with
  | [([(_, 2)], b), ([(_, 2)], a)] =>
    if a * b < 0 then (convergents a.num.natAbs b.num.natAbs 70).map Nat.cast else #[]
  | _ => #[]

private def numeralsIn (e : Expr) : Array Nat := (subterms #[e] (·.isRawNatLit)).filterMap (·.rawNatLit?)

private def suggest (conditions : Array Assertion) (constraints : Array Constraint) : Array Rat :=
  let constants := constraints.filterMap (·.polynomial.terms.lookup 0 |>.map Rat.abs)
  let numerals := conditions.flatMap fun condition => (numeralsIn condition.proposition).map Nat.cast
  let large := ((numerals ++ constants).filter (· > (2 : Rat))).toList.eraseDups.take 12
  (large.flatMap fun c => [c, c + 1, c - 1, -c]).toArray
    ++ constraints.flatMap (pellSuggestions ·.polynomial)

variable (compile : Expr → CompileM Code)

def compileAssertion (assertion : Assertion) : CompileM Code :=
  (if assertion.holds then id else .not) <$> compile assertion.proposition

private def compilePolynomial (atoms : Array Expr) (p : Poly) : CompileM Code := do
  let terms ← p.terms.mapM fun (monomial, c) => do
    let factors ← monomial.powers.flatMapM fun (a, k) => List.replicate k <$> compile atoms[a]!
    let factors := if c == 1 && !factors.isEmpty then factors else .constant (.ofRat c) :: factors
    return factors.tail.foldl (.binary multiply) factors.head!
  return terms.tail.foldl (.binary add) (terms.headD (.constant (.int 0)))

/-- A list of the only values that a condition leaves to `x`. -/
private def among? (x : Expr) (known : Expr → Bool) (condition : Assertion) : CompileM (Option Code) := do
  unless condition.holds do return none
  match_expr condition.proposition with
  | Membership.mem _ type _ collection a =>
    unless a == x && known collection do return none
    unless [``List, ``Array, `Finset].contains (plainName type.getAppFn.constName) do return none
    compile collection
  | Dvd.dvd type _ a b =>
    unless a == x && known b && type.isConstOf ``Nat do return none
    let all (n : Value) : EvalM Value := do
      if n.toInt == 0 then throw .stuck
      return .ofList ((← divisors n.toInt.toNat).map (.int <| .ofNat ·))
    return some (.unary all (← compile b))
  | Eq _ a b =>
    let some value := if a == x && known b then some b else if b == x && known a then a else none
      | return none
    return some (.unary (fun a => pure (.ofList [a])) (← compile value))
  | _ => return none

/-- The index of the compiled block. There is at least one variable. -/
def compileBlock (variables : Array Expr) (conditions : Array Assertion) : CompileM Nat := do
  let mut conditions := conditions
  let mut domains := #[]
  for x in variables do
    let type ← whnfR (← inferType x)
    -- A size that depends on other variables becomes a condition.
    if let some size := (sizeTerm? type).filter (·.hasFVar) then
      let value ← mkAppM (if type.isAppOf ``Fin then ``Fin.val else ``BitVec.toNat) #[x]
      conditions := #[⟨← mkLt value size, true⟩] ++ conditions
      domains := domains.push (.numbers .nat)
    else domains := domains.push (← domainOf type)
  let closed (e : Expr) : CompileM (Option Rat) := do
    let .constant value ← compile e | return none
    return value.toRat
  let (constraints, terms) ← (conditions.flatMapM constraintsOf |>.run closed).run variables
  let kinds ← terms.mapM fun e => NumberType.of? <$> inferType e
  let atoms : Atoms := {
    needs := terms.map (needs variables)
    isNatural := kinds.map (· == some .nat)
    isWhole := kinds.map (!·.any (·.isField)) }
  let constraints := eliminate atoms domains constraints
  let compiled ← variables.mapIdxM fun i x => withReader ((variables.extract 0 i).toListRev ++ ·) do
    let hints ← (constraints.flatMap (restrict atoms i)).mapM fun ⟨demand, p⟩ => do
      let scale := p.denominator
      let demand := if let .multipleOf m := demand then .multipleOf (m * scale) else demand
      return ⟨demand, ← ((p.scale scale).coefficients i).mapM (compilePolynomial compile terms)⟩
    let among ← conditions.findSomeM? (among? compile x (needs variables · ≤ i))
    let ready := conditions.filter fun condition => needs variables condition.proposition - 1 == i
    let conditions ← withReader (x :: ·) (ready.mapM (compileAssertion compile))
    return { domain := domains[i]!, among, hints, conditions : Variable }
  let block := { variables := compiled, suggestions := suggest conditions constraints }
  modifyGet fun s => (s.program.blocks.size, { s with program.blocks := s.program.blocks.push block })

end ReiChecker.Algebra.Eval
