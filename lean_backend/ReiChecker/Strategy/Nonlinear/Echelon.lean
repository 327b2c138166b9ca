import Std.Data.HashMap
import ReiChecker.Algebra.Poly

/-! Exact linear algebra: the span of some polynomials, each of which has a label. -/

namespace ReiChecker.Strategy.Nonlinear
open Algebra

structure Echelon.Row where
  /-- All but the leading term, whose coefficient is 1. -/
  tail : Poly
  /-- The row as a combination of labels. -/
  origin : Thunk Poly

/-- The rows, by their leading monomials. -/
structure Echelon where
  rows : Std.HashMap Monomial Echelon.Row := {}

namespace Echelon

private partial def reduce (span : Echelon) (p : Poly) (kept : List (Monomial × Rat) := [])
    (used : List (Rat × Row) := []) : Poly × List (Rat × Row) :=
  match p.terms with
  | [] => (⟨kept.reverse⟩, used)
  | (m, c) :: rest =>
    match span.rows[m]? with
    | some row => reduce span (⟨rest⟩ + row.tail.scale (-c)) kept ((c, row) :: used)
    | none => reduce span ⟨rest⟩ ((m, c) :: kept) used

private def originOf (used : List (Rat × Row)) : Poly :=
  used.foldl (fun sum (c, row) => sum + row.origin.get.scale c) 0

/-- The same for any two polynomials whose difference is in the span. -/
def remainder (span : Echelon) (p : Poly) : Poly := if span.rows.isEmpty then p else (span.reduce p).1

/-- The weight of each label in a member of the span. -/
def express (span : Echelon) (p : Poly) : Poly := originOf (span.reduce p).2

def insert (span : Echelon) (label : Nat) (p : Poly) : Echelon :=
  match span.reduce p with
  | (⟨[]⟩, _) => span
  | (⟨(m, c) :: rest⟩, used) =>
    let origin := Thunk.mk fun _ => (Poly.term 1 label - originOf used).scale c⁻¹
    ⟨span.rows.insert m ⟨Poly.scale ⟨rest⟩ c⁻¹, origin⟩⟩

end Echelon
end ReiChecker.Strategy.Nonlinear
