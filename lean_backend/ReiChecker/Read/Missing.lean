import Lean.Data.Name

/-! Well-known parts of Mathlib that the base lacks, to tell them from typing mistakes and prose. -/

namespace ReiChecker.Read
open Lean

private def libraryRoots : List String := [
  "ℂ", "Real", "Complex", "NNReal", "ENNReal", "EReal", "PNat", "ZMod", "Set", "Finset",
  "Multiset", "Fintype", "Finite", "Infinite", "Countable", "Cardinal", "Ordinal", "Matrix",
  "Polynomial", "MvPolynomial", "Filter", "MeasureTheory", "TopologicalSpace", "MetricSpace",
  "Continuous", "ContinuousOn", "ContinuousAt", "Differentiable", "HasDerivAt", "deriv", "Summable",
  "Monoid", "CommMonoid", "Group", "CommGroup", "AddCommGroup", "Subgroup", "Semiring", "Ring",
  "CommRing", "Field", "Ideal", "Module", "LinearOrder", "PartialOrder", "Preorder", "Lattice",
  "SimpleGraph", "Equiv", "Monotone", "StrictMono", "Antitone", "Irreducible",
  "Prime", "IsCoprime", "IsSquare", "Squarefree", "IsLeast", "IsGreatest"]

private def libraryNames : List Name := [
  `Nat.ofDigits, `Nat.primeFactors, `Nat.primeFactorsList, `Nat.factorization, `Nat.minFac,
  `Nat.log, `Nat.clog, `Nat.card, `Nat.nth, `Nat.Perfect,
  `Nat.descFactorial, `Nat.centralBinom, `Nat.primeCounting, `Int.fract,
  `Int.sqrt, `Function.Bijective, `List.Sorted, `catalan, `padicValNat, `multiplicity]

private def librarySymbols : List String :=
  ["∑'", "∫", "‖", "⋃", "⋂", "⨆", "⨅", "∞", "≃", "⟪", "𝓝", "Type*"]

/-- Whether an unknown name is Mathlib's. -/
def isLibraryName (name : Name) : Bool :=
  libraryRoots.contains (name.getRoot.toString (escape := false))
    || libraryNames.any (·.isPrefixOf name)

/-- The Mathlib notation that a text which does not parse uses, if any. -/
def librarySymbol? (known : String → Bool) (text : String) : Option String :=
  librarySymbols.find? fun symbol => !known symbol && text.contains symbol

end ReiChecker.Read
