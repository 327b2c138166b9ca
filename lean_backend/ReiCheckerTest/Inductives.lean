import Lean
import Std.Tactic.BVDecide
import ReiChecker.Prelude
import ReiChecker.Trusted.Export.Recheck

/-! Which types are kept from a kernel before 4.33.1, and the memory limit of `Check.lean`. -/

open Lean ReiChecker

def isObscure (name : Name) : CoreM Bool := do
  let env := (← getEnv).toKernelEnv
  let some declaration := Judge.declarationOf? env name | throwError "there is no {name}"
  return Judge.isObscure env declaration

def expectObscure (wanted : Bool) (names : List Name) : CoreM Unit := names.forM fun name => do
  unless (← isObscure name) == wanted do throwError "{name}: expected {wanted}"

set_option genSizeOf false
set_option genInjectivity false

def Predicate (α : Type) := α → Prop
def Lazily (α : Type) := let index := Nat; index → α
def transported (α : Type) (h : 0 = 0) : Type := h.rec (motive := fun _ _ => Type) α

inductive Aliased : Predicate Nat | zero : Aliased 0
inductive Stream' | cons (rest : Lazily Stream')
inductive Rose | node (children : Array (Nat × Rose))
structure Tagged where
  tag : Bool
  value : match tag with | true => Nat | false => String

#eval expectObscure false [``Aliased, ``Stream', ``Rose, ``Tagged]

inductive ComputedSort : transported Prop rfl | intro
inductive ProjectedSort : (Prop, 0).1 | intro
mutual
inductive First | mk (second : Second)
inductive Second | stop | mk (h : 0 = 0) (child : Nat → transported First h)
end
structure Carrier (α : Type) where
  value : transported α rfl
inductive Nested | mk (inner : Carrier Nested)

#eval expectObscure true [``ComputedSort, ``ProjectedSort, ``First, ``Nested]
#eval expectObscure false [``Carrier]

-- The base is not replayed, so its own types must be free of the fault.
#eval show CoreM Unit from do
  let types := (← getEnv).constants.map₁.fold (init := []) fun found name info =>
    if info.isInductive then name :: found else found
  unless types.length > 1000 do throwError "only {types.length} types"
  expectObscure false types

#eval show IO Unit from do
  let .ok 7 ← (Export.withinMemory (1024 ^ 3) (pure 7)).toBaseIO | throw (.userError "no result")
  let .error refusal ← (Export.withinMemory 1024 (pure 7)).toBaseIO | throw (.userError "no refusal")
  unless (toString refusal).contains "more than 1 MiB" do throw refusal
