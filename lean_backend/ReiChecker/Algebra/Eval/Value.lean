import Std.Data.HashMap

/-! What the evaluator computes with, and how its work is counted. -/

namespace ReiChecker.Algebra.Eval

/-- A quantifier over an infinite type can only be sampled, so truth comes in degrees. -/
inductive Truth | no | unlikely | unknown | likely | yes
  deriving BEq, Ord, Inhabited

namespace Truth

instance : LE Truth := leOfOrd
instance : Min Truth := minOfLe
instance : Max Truth := maxOfLe

def not : Truth → Truth
  | no => yes | unlikely => likely | unknown => unknown | likely => unlikely | yes => no

def iff (a b : Truth) : Truth := max (min a b) (min a.not b.not)

def plausible (truth : Truth) : Bool := likely ≤ truth

end Truth

/--
Values carry no types. A structure with one field of data is that field, so `Fin`, `BitVec`, `UInt8`
and `Char` are integers and an array is a list.
-/
inductive Value
  | int (value : Int)
  /-- Never a whole number. -/
  | ratio (value : Rat)
  | text (value : String)
  | truth (value : Truth)
  | data (constructor : Nat) (fields : Array Value)
  /-- A compiled function that waits for `missing` more arguments. -/
  | closure (function missing : Nat) (environment : List Value)
  | table (keys results : Array Value) (otherwise : Value)
  /-- One of `formulas`, with the arguments that it has so far. -/
  | formula (index : Nat) (arguments : List Value)
  /-- A proof, a type or a `Decidable` instance. -/
  | erased
  deriving Inhabited, BEq

/-- The innermost variable comes first. -/
abbrev Environment := List Value

inductive Stop
  | outOfFuel
  /-- This instance has no value that the evaluator can compute; others may. -/
  | stuck
  | cancelled
  deriving Inhabited

structure Meter where
  /-- One unit is about one operation on small numbers. -/
  fuel : IO.Ref Nat
  /-- The fuel after which an inner quantifier over an infinite type settles for "likely". -/
  effort : Nat
  /-- Results of closed terms, and of recursive functions at numbers. -/
  memory : IO.Ref (Std.HashMap (Nat × List Int) Value)
  cancel : Option IO.CancelToken
  /-- How many more calls may nest, so that the stack holds them. -/
  depth : Nat := 12000

def Meter.new (fuel : Nat) (cancel : Option IO.CancelToken) : BaseIO Meter :=
  return { fuel := ← IO.mkRef fuel, effort := min 4000 (fuel / 100), memory := ← IO.mkRef {}, cancel }

abbrev EvalM := ReaderT Meter (EIO Stop)

@[inline] def fuelLeft : EvalM Nat := do (← read).fuel.get

def spend (amount : Nat) : EvalM Unit := do
  let left ← fuelLeft
  (← read).fuel.set (left - amount)
  if left < amount then throw .outOfFuel

/-- Gives up, at small cost, on work that the fuel would not cover. -/
def afford (amount : Nat) : EvalM Unit := do
  if amount > (← fuelLeft) then throw .stuck else spend amount

def checkCancelled : EvalM Unit := do
  if let some token := (← read).cancel then
    if ← token.isSet then throw .cancelled

/-- Runs `action` on at most `share` of the fuel. -/
@[inline] def limited {α} (share : Nat) (action : EvalM α) : EvalM (Option α) := do
  let fuel := (← read).fuel
  let reserve := (← fuel.get) - share
  fuel.modify (· - reserve)
  let result ← tryCatch (some <$> action) fun
    | .cancelled => throw .cancelled
    | _ => pure none
  fuel.modify (· + reserve)
  return result

namespace Value

def ofRat (value : Rat) : Value := if value.den == 1 then .int value.num else .ratio value

def ofBool (value : Bool) : Value := if value then .data 1 #[] else .data 0 #[]

def holds (value : Bool) : Value := if value then .truth .yes else .truth .no

def ofList (items : List Value) : Value := items.foldr (fun a rest => .data 1 #[a, rest]) (.data 0 #[])

partial def items (list : Value) (before : Array Value := #[]) : Array Value :=
  match list with
  | .data 1 #[first, rest] => rest.items (before.push first)
  | _ => before

def toRat : Value → Rat
  | .int value => value
  | .ratio value => value
  | _ => 0

def toInt : Value → Int
  | .int value => value
  | _ => 0

def toTruth : Value → Truth
  | .truth value => value
  | _ => .unknown

/-- Equality as Lean means it. Two functions that are written differently may still be equal. -/
partial def equals : Value → Value → EvalM Truth
  | .int a, .int b => return if a == b then .yes else .no
  | .truth a, .truth b => return a.iff b
  | .data c fields, .data d others => do
    if c != d then return .no
    spend 1
    let mut all := Truth.yes
    for a in fields, b in others do
      all := min all (← a.equals b)
      if all == .no then break
    return all
  | .closure .., _ | _, .closure .. => return .unknown
  | a@(.table ..), b | a@(.formula ..), b => return if a == b then .yes else .unlikely
  | a, b => return if a == b then .yes else .no

end Value

end ReiChecker.Algebra.Eval
