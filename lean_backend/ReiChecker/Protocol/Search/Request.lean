import Lean.Data.Json

/-! What a worker may be asked about its environment. No verdict comes of any of it. -/

namespace ReiChecker.Search
open Lean

inductive Request
  /-- A page of the declarations, from the module with this index on. -/
  | list (start : Nat)
  /-- What a query asks for, so that the parent can choose candidates. -/
  | readQuery (query : String)
  /-- The first `limit` of `names` that a proof may use and that meet the query, if there is one. -/
  | select (names : Array String) (query : Option String) (limit : Nat)
  /-- The binders and the conclusion of a theorem, given by its name or its statement. -/
  | outline (statement : String) (context : Option String)
  /-- The same theorem, instantiated for a problem. -/
  | align (statement problem : String) (context : Option String)
  deriving FromJson

end ReiChecker.Search
