import Lean.Util.Recognizers

/-!
Patterns, and matching them against statements. A match is by shape: nothing is unfolded, and
instances and universes play no part. So it takes microseconds, and needs no budget.
-/

namespace ReiChecker.Search
open Lean

inductive Pattern
  | anything
  /-- Stands for the same term wherever it occurs. -/
  | named (name : Name)
  /-- A bound variable, a literal or a constant. -/
  | leaf (term : Expr)
  | sort
  | app (head : Pattern) (arguments : Array Pattern)
  | binder (isForall : Bool) (type body : Pattern)
  deriving Inhabited

/-- What one part of a query asks of a statement. -/
inductive Shape
  | anywhere (pattern : Pattern)
  /-- Each hypothesis is one of the statement's, in any order. -/
  | implication (hypotheses : List Pattern) (conclusion : Pattern)

/-- Notations that are one relation. -/
def canonicalConstants : Name → List Name
  | ``GT.gt => [``LT.lt]
  | ``GE.ge => [``LE.le]
  | ``Ne => [``Not, ``Eq]
  | name => [name]

/-- Rewrites the head of a term as `canonicalConstants` says. -/
def canonical (term : Expr) : Expr :=
  match term.cleanupAnnotations with
  | mkApp4 (.const ``GT.gt levels) type inst a b => mkApp4 (.const ``LT.lt levels) type inst b a
  | mkApp4 (.const ``GE.ge levels) type inst a b => mkApp4 (.const ``LE.le levels) type inst b a
  | mkApp3 (.const ``Ne levels) type a b => mkNot (mkApp3 (.const ``Eq levels) type a b)
  | other => other

partial def Pattern.constants : Pattern → List Name
  | .leaf (.const name _) => [name]
  | .app head arguments => head.constants ++ arguments.toList.flatMap constants
  | .binder _ type body => type.constants ++ body.constants
  | _ => []

def Shape.constants : Shape → List Name
  | .anywhere pattern => pattern.constants
  | .implication hypotheses conclusion => (conclusion :: hypotheses).flatMap (·.constants)

/-- A part of a statement, and the number of binders above it. -/
private structure Place where
  term : Expr
  depth : Nat

private def Place.same (a b : Place) : Bool :=
  a.term.liftLooseBVars 0 (b.depth - a.depth) == b.term.liftLooseBVars 0 (a.depth - b.depth)

private abbrev Bindings := List (Name × Place)

private partial def Pattern.bind? (pattern : Pattern) (place : Place) (bound : Bindings) : Option Bindings := do
  let term := canonical place.term
  match pattern, term with
  | .anything, _ | .sort, .sort _ => bound
  | .named name, _ => match bound.lookup name with
    | some earlier => if earlier.same { place with term } then bound else none
    | none => (name, { place with term }) :: bound
  | .leaf (.const name _), _ => if term.isConstOf name then bound else none
  | .leaf wanted, _ => if wanted == term then bound else none
  | .app head arguments, .app .. =>
    guard (arguments.size ≤ term.getAppNumArgs)
    let bound ← head.bind? { place with term := term.getBoundedAppFn arguments.size } bound
    (arguments.zip (term.getBoundedAppArgs arguments.size)).foldlM (init := bound) fun bound (pattern, term) =>
      pattern.bind? { place with term } bound
  | .binder true type body, .forallE _ itsType itsBody _ | .binder false type body, .lam _ itsType itsBody _ =>
    body.bind? ⟨itsBody, place.depth + 1⟩ (← type.bind? { place with term := itsType } bound)
  | _, _ => none

private partial def conjuncts (place : Place) : List Place :=
  match place.term.cleanupAnnotations.and? with
  | some (left, right) => place :: [left, right].flatMap fun term => conjuncts { place with term }
  | none => [place]

private def premisesAndConclusion (depth : Nat) : Expr → List Place × Place
  | .forallE _ type body _ =>
    let (premises, conclusion) := premisesAndConclusion (depth + 1) body
    (conjuncts ⟨type, depth⟩ ++ premises, conclusion)
  | conclusion => ([], ⟨conclusion, depth⟩)

private def assign (premises : List Place) (bound : Bindings) : List Pattern → Bool
  | [] => true
  | pattern :: rest => premises.zipIdx.any fun (premise, index) =>
    (pattern.bind? premise bound).any (assign (premises.eraseIdx index) · rest)

def Shape.fits (shape : Shape) (statement : Expr) : Bool :=
  match shape with
  | .anywhere pattern => (statement.find? fun term => (pattern.bind? ⟨term, 0⟩ []).isSome).isSome
  | .implication hypotheses conclusion =>
    let (premises, itsConclusion) := premisesAndConclusion 0 statement
    (conclusion.bind? itsConclusion []).any (assign premises · hypotheses)

end ReiChecker.Search
