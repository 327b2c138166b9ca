import ReiChecker.Strategy.Contest.Rules
import ReiChecker.Strategy.Nonlinear.Echelon

/-!
The values of functions that hypotheses describe. Each call of interest asks for the instances that mention it, and
an instance with one unknown call gives that call its value. Nothing here is proved.
-/

namespace ReiChecker.Strategy.Contest
open Lean Meta Algebra Eval

/-- A variable is a call with no arguments. -/
structure Call where
  function : Expr
  arguments : List Rat
  deriving BEq, Hashable, Inhabited

def Call.height (call : Call) : Nat := (call.arguments.map fun q => q.num.natAbs + q.den).sum

structure Instance where
  rule : Nat
  point : Array Rat
  deriving BEq, Hashable, Inhabited

structure Entry where
  value : Rat
  source : Instance
  /-- The other calls of the source. -/
  premises : List Call

structure Table where
  entries : Std.HashMap Call Entry := {}
  /-- The instances to look at again once a call has a value. Every call of interest is a key. -/
  waiting : Std.HashMap Call (List Instance) := {}
  /-- The calls whose instances are yet to be made, by height. -/
  agenda : Std.TreeMap Nat (List Call) := {}
  made : Std.HashSet Instance := {}
  /-- The instances that had several unknown calls, oldest first. -/
  unsolved : Array Instance := #[]
  pending : List Instance := []

structure Theory where
  program : Program
  rules : Array Rule

abbrev TableM := ReaderT Theory (StateRefT Table EvalM)

def demand (call : Call) (askers : List Instance := []) : TableM Unit := modify fun table =>
  let agenda := if table.waiting.contains call then table.agenda else table.agenda.alter call.height fun same => call :: same.getD []
  { table with agenda, waiting := table.waiting.alter call fun known => askers ++ known.getD [] }

/-- An unknown call has the value that `guess` gives it. -/
private def valueAt (it : Instance) (calls : Array Call) (guess : Call → Rat) (code : Code) : TableM Rat := do
  let entries := (← get).entries
  let values := calls.map fun call => (entries[call]?).elim (guess call) (·.value)
  let padding := Array.replicate ((← read).rules[it.rule]!.slots.size - calls.size) 0
  (·.toRat) <$> Eval.run (← read).program code ((it.point ++ values ++ padding).map Value.ofRat).toListRev

/-- The calls of an instance, as far as their arguments are known. -/
def callsOf (it : Instance) : TableM (Array Call) := do
  let mut calls := #[]
  for slot in (← read).rules[it.rule]!.slots do
    let entries := (← get).entries
    unless slot.needs.all (entries.contains calls[·]!) do break
    calls := calls.push ⟨slot.function, ← slot.arguments.mapM (valueAt it calls fun _ => 0)⟩
  return calls

def unknownAmong (calls : Array Call) : TableM (List Call) := do
  let entries := (← get).entries
  return (calls.toList.filter (!entries.contains ·)).eraseDups

/-- The constant and the slopes of an equation in its unknown calls, if it seems to be linear. -/
def linearForm (it : Instance) (calls : Array Call) (unknown : List Call) : TableM (Option (Rat × List Rat)) := do
  let rule := (← read).rules[it.rule]!
  let some (a, b) := rule.sides?.filter fun _ => rule.plain && calls.size == rule.slots.size | return none
  let gap (guess : Call → Rat) := return (← valueAt it calls guess a) - (← valueAt it calls guess b)
  let constant ← gap fun _ => 0
  let slopes ← unknown.mapM fun call => (· - constant) <$> gap (if · == call then 1 else 0)
  let probe (call : Call) : Rat := (7 + 4 * unknown.idxOf call ^ 2 : Nat)
  return if (← gap probe) == constant + (slopes.zipWith (· * probe ·) unknown).sum then some (constant, slopes) else none

private def examine (it : Instance) : TableM Unit := do
  let rule := (← read).rules[it.rule]!
  let calls ← callsOf it
  let unknown ← unknownAmong calls
  let solved? : Option Rat ← match unknown, rule.sides? with
    | [call], some (a, b) =>
      if calls.size < rule.slots.size then pure none
      else if rule.defined?.any (calls[·]! == call) && calls.count call == 1 then
        -- With 0 for the call, the sum of the sides is the other side.
        pure (some ((← valueAt it calls (fun _ => 0) a) + (← valueAt it calls (fun _ => 0) b)))
      else pure ((← linearForm it calls unknown).bind fun (c, slopes) => guard (slopes != [0]) *> some (-c / slopes.head!))
    | _, _ => pure none
  let some value := solved?.filter (rule.slots[calls.idxOf unknown.head!]!.type.admits ·) | unknown.forM (demand · [it])
  let call := unknown.head!
  demand call
  modify fun table => { table with
    entries := table.entries.insert call ⟨value, it, calls.toList.filter (· != call)⟩
    pending := table.waiting.getD call [] ++ table.pending }

def consider (it : Instance) : TableM Unit := do
  spend 20
  let { program, rules } ← read
  let rule := rules[it.rule]!
  if (← get).made.contains it || (rule.types.zip it.point).any fun (type, q) => !type.admits q then return
  modify fun table => { table with made := table.made.insert it }
  let scope := (rule.slots.map fun _ => Value.int 0).toList ++ (it.point.map Value.ofRat).toListRev
  unless ← rule.conditions.allM fun condition => return (← limited 2000 (truth program condition scope)) == some .yes do return
  modify fun table => { table with pending := [it], unsolved := table.unsolved.push it }
  repeat
    let next :: rest := (← get).pending | break
    modify ({ · with pending := rest })
    try examine next catch | .stuck => pure () | stop => throw stop

/-- The points at which linear `equations` hold. A variable that they leave open takes the values of `pool`. -/
private partial def matching (pool : List Rat) (equations : List Poly) (unset : List Nat) (point : Array Rat) : List (Array Rat) :=
  let value (p : Poly) : Rat := (p.terms.map fun (m, c) => m.powers.foldl (fun c (v, k) => c * point[v]! ^ k) c).sum
  let onward (v : Nat) (q : Rat) := matching pool equations (unset.erase v) (point.set! v q)
  if unset.isEmpty then if equations.all (value · == 0) then [point] else [] else
  let determined := equations.findSome? fun p => do
    let [v] := p.variables.filter unset.contains | none
    let slope := value (p.coefficient v 1)
    guard (slope != 0)
    return (v, -value (p.coefficient v 0) / slope)
  determined.elim (unset.flatMap fun v => pool.flatMap (onward v)) onward.uncurry

/-- How many calls get instances of the rules with more variables than a call determines. -/
private def mostOpenCalls : Nat := 80

/--
Makes instances, for the lowest call of interest first, until the calls of `wanted` have values.
If `directed`, a call gets only the instances that have it for a whole side.
-/
def extend (wanted : TableM Bool) (pool : List Rat) (directed : Bool) (most : Nat) : TableM Unit := do
  for turn in [0:most] do
    checkCancelled
    let some (height, call :: rest) := (← get).agenda.minEntry? | break
    if (← get).made.size > 3 * most || (← wanted) then break
    modify fun table => { table with agenda := if rest.isEmpty then table.agenda.erase height else table.agenda.insert height rest }
    if directed && (← get).entries.contains call then continue
    let primes := call.arguments.flatMap fun q => (List.range' 2 30).filter fun p =>
      (q.num.natAbs * q.den) % p == 0 && q != 0 && (List.range' 2 (p - 2)).all (p % · != 0)
    let pool := if turn < mostOpenCalls then (pool ++ primes.map fun (p : Nat) => (p : Rat)).eraseDups else []
    for (rule, index) in (← read).rules.zipIdx do
      for (slot, i) in rule.slots.zipIdx do
        let some pattern := slot.pattern? | continue
        if slot.function != call.function || rule.types.isEmpty || directed && rule.defined? != some i then continue
        let equations := pattern.zipWith (fun p q => p.numerator - p.denominator.scale q) call.arguments
        for point in matching pool equations (List.range rule.types.size) (rule.types.map fun _ => 0) do
          consider ⟨index, point⟩

private def mostRows : Nat := 900

/-- The instances that eliminate the other unknown calls from between those of `named`. -/
def linking (named : List Call) : TableM (List Instance) := do
  let mut labels : Std.HashMap Call Nat := .ofList (named.zipIdx 1)
  let mut span : Nonlinear.Echelon := {}
  let rows := (← get).unsolved.take mostRows
  for (it, i) in rows.zipIdx do
    let calls ← callsOf it
    let unknown ← unknownAmong calls
    let some (constant, slopes) ← linearForm it calls unknown | continue
    labels := unknown.foldl (fun labels call => labels.insertIfNew call (labels.size + 1)) labels
    let row := (slopes.zip unknown).foldl (fun row (c, call) => row + .term c labels[call]!) (Poly.term constant)
    spend (50 + i)
    span := span.insert i row
  let origins := span.rows.toList.flatMap fun (label, row) => if label ≤ named.length then row.origin.get.terms.map (·.1) else []
  return origins.eraseDups.mergeSort.map (rows[·]!)

end ReiChecker.Strategy.Contest
