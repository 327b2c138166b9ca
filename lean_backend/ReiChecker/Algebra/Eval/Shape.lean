import Lean.Elab.PreDefinition.Structural.Eqns
import Lean.Elab.PreDefinition.WF.Eqns
import ReiChecker.Algebra.Cited

/-! What a proof of a proposition, or of its negation, is made of. -/

namespace ReiChecker.Algebra.Eval
open Lean Meta

structure Assertion where
  proposition : Expr
  holds : Bool := true
  deriving Inhabited, BEq

def Assertion.statement (assertion : Assertion) : Expr :=
  if assertion.holds then assertion.proposition else mkNot assertion.proposition

def Assertion.not (assertion : Assertion) : Assertion := { assertion with holds := !assertion.holds }

/-- Each `intro` makes the proof from those of the parts. -/
inductive Shape
  /-- A value of `type`, which is a proof if that is a proposition, and the body at that value. -/
  | witness (name : Name) (type : Expr) (body : Expr → Assertion) (intro : Expr → Expr → Expr)
  | both (left right : Assertion) (intro : Expr → Expr → Expr)
  | same (inner : Assertion) (intro : Expr → Expr)
  | either (ways : List (Assertion × (Expr → Expr)))
  | universal
  | atom
  deriving Inhabited

/-- The value of a definition, with recursive calls by name. -/
def definitionOf? (name : Name) (levels : List Level) : CoreM (Option (Expr × Bool)) := do
  let env ← getEnv
  if let some info := Elab.Structural.eqnInfoExt.find? env name then
    return (info.value.instantiateLevelParams info.levelParams levels, true)
  if let some info := Elab.WF.eqnInfoExt.find? env name then
    return (info.value.instantiateLevelParams info.levelParams levels, true)
  let some info@(.defnInfo _) := env.find? name | return none
  return (← instantiateValueLevelParams info levels, false)

private def abbreviations : List Name :=
  [`ExistsUnique, ``Function.Injective, ``Function.Surjective, `Function.Bijective,
   ``Function.LeftInverse, ``Function.RightInverse]

/-- Unfolds a predicate that is the context's own, or only a name for quantifiers. -/
def unfoldPredicate? (e : Expr) : MetaM (Option Expr) := do
  let .const name levels := e.getAppFn | return none
  if (← getEnv).isImportedConst name && !abbreviations.contains (plainName name) then return none
  let some (value, false) ← definitionOf? name levels | return none
  -- The witness of `∃! p, …` keeps its name, which `detail` shows.
  match value.beta e.getAppArgs, e.getAppArgs.back? with
  | .app quantifier (.lam _ type body info), some (.lam name ..) =>
    return some (.app quantifier (.lam name type body info))
  | unfolded, _ => return unfolded

private def substitute (body x : Expr) : Expr := body.instantiateBetaRevRange 0 1 #[x]

/-- `fun h : hypothesis => contradiction h`. -/
private def refuting (hypothesis : Expr) (contradiction : Expr → Expr) : Expr :=
  .lam `h hypothesis (contradiction (.bvar 0)) .default

private def equivalence (e a b : Expr) (holds : Bool) : Shape :=
  let way (left right : Expr) (intro : Expr → Expr → Expr) : Assertion × (Expr → Expr) :=
    (⟨mkAnd left right, true⟩, fun h => intro (.proj ``And 0 h) (.proj ``And 1 h))
  if holds then .either [
    way a b (mkApp4 (mkConst ``iff_of_true) a b),
    way (mkNot a) (mkNot b) (mkApp4 (mkConst ``iff_of_false) a b)]
  else .either [
    way a (mkNot b) fun ha hb => refuting e fun h => hb.app (.app (.proj ``Iff 0 h) ha),
    way (mkNot a) b fun ha hb => refuting e fun h => ha.app (.app (.proj ``Iff 1 h) hb)]

private def quantified (e : Expr) (holds : Bool) : MetaM Shape := do
  let .forallE name type body _ := e | return .atom
  unless holds do
    return .witness name type (fun x => ⟨substitute body x, false⟩)
      fun x proof => refuting e (proof.app <| ·.app x)
  if body.hasLooseBVars || !(← isProp type) then return .universal
  return .either [
    (⟨type, false⟩, fun proof =>
      refuting type (mkApp2 (mkConst ``False.elim [0]) body <| proof.app ·)),
    (⟨body, true⟩, fun proof => refuting type fun _ => proof)]

def Assertion.shape (assertion : Assertion) : MetaM Shape := do
  let e := assertion.proposition.cleanupAnnotations.headBeta
  let holds := assertion.holds
  if let .letE _ _ value body _ := e then return .same ⟨body.instantiate1 value, holds⟩ id
  if e.isForall then return ← quantified e holds
  match_expr e with
  | Not a => return .same ⟨a, !holds⟩ (if holds then id else mkApp2 (mkConst ``not_not_intro) a)
  | Ne _ a b => return .same ⟨mkNot (← mkEq a b), holds⟩ id
  | And a b =>
    if holds then return .both ⟨a, true⟩ ⟨b, true⟩ (mkApp4 (mkConst ``And.intro) a b)
    return .either ([a, b].mapIdx fun i part =>
      (⟨part, false⟩, fun proof => refuting e (proof.app <| .proj ``And i ·)))
  | Or a b =>
    unless holds do return .both ⟨a, false⟩ ⟨b, false⟩ (mkApp4 (mkConst ``not_or_intro) a b)
    return .either [(⟨a, true⟩, mkApp3 (mkConst ``Or.inl) a b),
      (⟨b, true⟩, mkApp3 (mkConst ``Or.inr) a b)]
  | Iff a b => return equivalence e a b holds
  | Exists type predicate =>
    unless holds do return .universal
    return .witness (if predicate.isLambda then predicate.bindingName! else `x) type
      (fun x =>
        ⟨if predicate.isLambda then substitute predicate.bindingBody! x else predicate.app x, true⟩)
      (mkApp4 (mkConst ``Exists.intro e.getAppFn.constLevels!) type predicate)
  | Eq type f g =>
    let .forallE name source _ _ := type | return .atom
    withLocalDeclD name source fun x => do
      let pointwise ← mkForallFVars #[x] (← mkEq (f.beta #[x]) (g.beta #[x]))
      let lemma ← withLocalDeclD `h (if holds then pointwise else e) fun h => do
        mkLambdaFVars #[h] (← mkAppM (if holds then ``funext else ``congrFun) #[h])
      return .same ⟨pointwise, holds⟩ fun proof =>
        if holds then lemma.app proof else refuting e (proof.app <| lemma.app ·)
  | _ => return (← unfoldPredicate? e).elim .atom (.same ⟨·, holds⟩ id)

end ReiChecker.Algebra.Eval
