import Lean.Meta.Instances
import ReiChecker.Trusted.Base
import ReiChecker.Trusted.Judge.Statement

/-!
Whether what fills an answer hole is an answer, or the question again. No rule settles that for every
question, so this one asks for a closed form, and the ruling shows what was given.
-/

namespace ReiChecker.Check
open Lean

/-- The prelude's names are Mathlib's, so these lists serve both. -/
private def closedForms : List Name := [
  ``OfNat.ofNat, ``OfScientific.ofScientific, ``HAdd.hAdd, ``HSub.hSub, ``HMul.hMul, ``HDiv.hDiv, ``HPow.hPow,
  ``Neg.neg, ``Inv.inv, ``Nat.cast, ``Int.cast, `Rat.cast, `Nat.factorial, `Nat.choose,
  `π, `Real.pi, `Real.sqrt, `Real.exp, `Real.log, `Real.logb, `Real.sin, `Real.cos, `Real.tan, `Real.arcsin,
  `Real.arccos, `Real.arctan, `Complex.I, `Complex.ofReal, `Matrix.vecCons, `Matrix.vecEmpty, `Matrix.of,
  ``Insert.insert, ``Singleton.singleton, ``EmptyCollection.emptyCollection, ``Union.union, ``SDiff.sdiff,
  `Set.univ, `setOf, `Set.Icc, `Set.Ico, `Set.Ioc, `Set.Ioo, `Set.Ici, `Set.Ioi, `Set.Iic, `Set.Iio,
  `Finset.Icc, `Finset.range, ``True, ``False, ``And, ``Or, ``Not, ``Classical.propDecidable]

private def comparisons : List Name := [``Eq, ``Ne, ``LT.lt, ``LE.le, ``GT.gt, ``GE.ge]

/-- Of a variable these describe a set or a function. Of a number they leave the work undone. -/
private def ofVariables : List Name := comparisons ++ [
  ``HMod.hMod, ``Dvd.dvd, ``Membership.mem, ``Exists, ``ite, ``Prod.fst, ``Prod.snd, ``Min.min, ``Max.max,
  ``Nat.gcd, ``Int.natAbs, `abs, `Int.floor, `Int.ceil, `Nat.floor, `Nat.ceil, `Even, `Odd, `Nat.Prime,
  `Nat.ModEq, `Int.ModEq]

/-- Conditions on their last argument. -/
private def ofLast : List Name := [``Membership.mem, ``Dvd.dvd, `Even, `Odd, `Nat.Prime]

/-- With this many arguments, these hold a function or a set and do not apply it. -/
private def holders : List (Name × Nat) := [
  (`setOf, 2), (``Exists, 2), (``And, 2), (``Or, 2), (``Not, 1), (``Insert.insert, 5), (``Singleton.singleton, 4),
  (``Eq, 3), (``ite, 5), (``Union.union, 4), (``SDiff.sdiff, 4)]

/-- A variable, a part or a value of one, or a remainder: what a solved condition has on one side. -/
private def isSolvedFor (side : Expr) : Bool :=
  side.getAppFn.isBVar || [``Prod.fst, ``Prod.snd, ``HMod.hMod].any side.isAppOf && side.hasLooseBVars

/-- Types, their constructors and instances only say what kind of thing an answer is. -/
private def isStructural (env : Environment) (info : ConstantInfo) : Bool :=
  let result := info.type.getForallBody
  Meta.isInstanceCore env info.name || result.isSort && !result.isProp ||
    if let .ctorInfo constructor := info then !isClass env constructor.induct else false

/--
What keeps `term` from being a closed form, if anything. Unless it `describes` a function or a set of the
answer, its variables may only stand for numbers that are put in.
-/
private partial def fault? (base : Base) (env : Environment) (isProof : Name → Bool) (describes : Bool) (term : Expr) :
    Option String :=
  let within := fault? base env isProof describes
  let withinArguments (isHolder : Bool) := term.getAppArgs.findSome? fun argument =>
    fault? base env isProof (describes && (isHolder || (argument.find? (·.isLambda)).isNone)) argument
  let isSolved (count : Nat) := (term.getAppArgs.reverse.take count).any isSolvedFor
  match term with
  | .lit _ | .bvar _ | .sort _ => none
  | .mdata _ inner => within inner
  | .lam _ type body _ => within type <|> within body
  | .forallE _ type body _ => if body.hasLooseBVar 0 then "it has a `∀`" else within type <|> within body
  | _ => match term.getAppFn with
    | .bvar _ => withinArguments false
    | .const constant _ =>
      let name := privateToUserName (constant.replacePrefix preludeNamespace .anonymous)
      let isListed := base.env.contains constant &&
        (closedForms.contains name || ofVariables.contains name && describes && term.hasLooseBVars)
      if isProof constant then none
      else if !isListed && !(env.find? constant).any (isStructural env) then s!"it uses `{name}`"
      else if (`Nat.ModEq :: `Int.ModEq :: comparisons).contains name && !isSolved 2 || ofLast.contains name && !isSolved 1 then
        "it has a condition that is not solved for a variable"
      else withinArguments (holders.contains (name, term.getAppNumArgs) || (env.find? constant).any (·.isCtor))
    | _ => "it is not written out"

private partial def anonymous (term : Expr) : Expr := term.replace fun
  | .bvar _ => some (.bvar 0)
  | .mdata _ inner => some (anonymous inner)
  | _ => none

/-- Whether `statement` equates the hole with a compound term that `answer` has again. -/
private def repeats (hole : Name) (answer statement : Expr) : Bool :=
  let hasHole (side : Expr) := (side.find? (·.isConstOf hole)).isSome
  let isRepeated (side : Expr) := side.isApp && side.getAppFn.isConst && side.int?.isNone && side.occurs answer
  Option.isSome <| statement.find? fun part =>
    ((part.eq?.map (·.2)) <|> part.iff?).any fun (left, right) =>
      hasHole left && isRepeated right || hasHole right && isRepeated left

/-- Why the definition of a hole does not count, if it does not. `env` is the challenge's. -/
def notAnAnswer? (base : Base) (env : Environment) (accepted : Array Declaration) (statements : Array Expr)
    (answer : DefinitionVal) : Option String :=
  let isProof (name : Name) := (base.env.find? name).any (·.isTheorem) ||
    accepted.any fun declaration => declaration matches .thmDecl _ && Judge.nameOf declaration == name
  if statements.any fun statement => repeats answer.name (anonymous answer.value) (anonymous statement) then
    "it restates the question"
  else (fault? base env isProof true answer.value).map (s!"it is not a closed form, since {·}")

end ReiChecker.Check
