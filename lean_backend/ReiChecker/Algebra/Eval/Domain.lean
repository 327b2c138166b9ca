import ReiChecker.Algebra.Eval.Primitives

/-! The values of a type: in order of size, at random, and smaller than a given one. -/

namespace ReiChecker.Algebra.Eval

inductive Domain
  | numbers (kind : NumberType)
  /-- The naturals below `size`: `Fin`, bit vectors and fixed-width integers. -/
  | fin (size : Nat)
  | character
  | text
  | proposition
  | data (index : Nat)
  /-- `formulas` are those of the list of that name that have this type. -/
  | function (source target : Domain) (formulas : Array Nat)
  deriving Inhabited

structure DataType where
  /-- The fields of each constructor. -/
  constructors : Array (Array Domain) := #[]
  /-- Whether a value is its one field. -/
  unboxed : Bool := false
  /-- `none` for infinitely many values. -/
  size : Option Nat := none
  deriving Inhabited

/-- A function on numbers that no finite table can stand for. `x` and `y` are its arguments. -/
structure Formula where
  arity : Nat := 1
  isRelation : Bool := false
  kinds : List NumberType := [.nat, .int, .rat, .real]
  text : String
  value : Binary

instance : Inhabited Formula := ⟨{ text := "", value := add }⟩

def formulas : Array Formula := #[
  { text := "x", value := fun x _ => pure x },
  { text := "x + 1", value := fun x _ => add x (.int 1) },
  { text := "2 * x", value := fun x _ => add x x },
  { text := "x * x", value := fun x _ => multiply x x },
  { text := "x - 1", kinds := [.nat], value := fun x _ => monus x (.int 1) },
  { text := "-x", kinds := [.int, .rat, .real], value := fun x _ => negate x },
  { text := "0 ≤ x", isRelation := true, kinds := [.int, .rat, .real], value := fun x _ => atMost (.int 0) x },
  { text := "x % 2 = 0", isRelation := true, kinds := [.nat, .int],
    value := fun x _ => divides (.int 2) x },
  { text := "x + y", arity := 2, value := add },
  { text := "x = y", arity := 2, isRelation := true, value := equal },
  { text := "x < y", arity := 2, isRelation := true, value := less },
  { text := "x ≤ y", arity := 2, isRelation := true, value := atMost },
  { text := "y < x", arity := 2, isRelation := true, value := flip less }]

/-- The inverse of a pairing of the naturals that fills ever larger squares. -/
private def unpair (n : Nat) : Nat × Nat :=
  let side := n.sqrt
  let rest := n - side * side
  if rest < side then (side, rest) else (rest - side, side)

/-- 0, 1, -1, 2, -2 and so on. -/
def nthInt (n : Nat) : Int := if n % 2 == 1 then n / 2 + 1 else -(n / 2 : Nat)

/-- Zero, then each fraction of the Calkin-Wilf tree and its negative. -/
def nthRat (n : Nat) : Rat := Id.run do
  if n == 0 then return 0
  let path := (n + 1) / 2
  let mut (a, b) : Nat × Nat := (1, 1)
  for i in [0:path.log2] do
    if path.testBit (path.log2 - 1 - i) then b := a + b else a := a + b
  return mkRat (if n % 2 == 1 then a else -(a : Int)) b

private def alphabet : Array Char := "abA0 zZ9é_\n€".toList.toArray

private partial def nthText (n : Nat) : String :=
  if n == 0 then "" else (nthText ((n - 1) / 3)).push alphabet[(n - 1) % 3]!

namespace Domain
variable (types : Array DataType)

/-- `none` for infinitely many values, or too many to count. -/
def size : Domain → Option Nat
  | fin size => some size
  | proposition => some 2
  | data index => types[index]!.size
  | function source target _ => do
    let arguments ← source.size
    if arguments == 0 then return 1
    guard (arguments ≤ 64)
    return (← target.size) ^ arguments
  | _ => none

def tupleSize (fields : Array Domain) : Option Nat :=
  fields.foldlM (init := 1) fun product field => (product * ·) <$> field.size types

private def build (type : DataType) (constructor : Nat) (fields : Array Value) : Value :=
  if type.unboxed then fields[0]! else .data constructor fields

mutual

/-- The values in order, small ones first. -/
partial def nth (domain : Domain) (n : Nat) : EvalM Value := do
  spend 2
  match domain with
  | numbers .nat | fin _ => return .int n
  | numbers .int => return .int (nthInt n)
  | numbers _ => return .ofRat (nthRat n)
  | character =>
    return .int (if h : n < alphabet.size then alphabet[n].toNat else (n - alphabet.size) % 0xD800 : Nat)
  | text => return .text (nthText n)
  | proposition => return .holds (n == 1)
  | data index =>
    let type := types[index]!
    let mut n := n
    let mut endless := #[]
    for fields in type.constructors, constructor in 0...* do
      match tupleSize types fields with
      | some count =>
        if n < count then return build type constructor (← nthTuple fields n)
        n := n - count
      | none => endless := endless.push constructor
    -- The first value must come from a constructor that does not need one.
    let (recursive, plain) := endless.partition fun constructor =>
      type.constructors[constructor]!.any fun | data other => other == index | _ => false
    let some constructor := (plain ++ recursive)[n % endless.size]? | throw .stuck
    return build type constructor (← nthTuple type.constructors[constructor]! (n / endless.size))
  | function source target known =>
    if let some count := (source.size types).filter (· ≤ 64) then
      return ← tabulate source (← nthTuple (.replicate count target) n)
    if h : n < known.size then return .formula known[n] []
    let n := n - known.size
    let count := n % 3 + 1
    tabulate source (← nthTuple (.replicate count target) (n / 3))

partial def nthTuple (fields : Array Domain) (n : Nat) : EvalM (Array Value) := do
  let mut n := n
  let mut endless := fields.countP fun field => (field.size types).all (· > 16)
  let bounded := (tupleSize types fields).isSome
  let mut values := #[]
  for field in fields do
    let size := field.size types
    let (here, rest) ← match size.filter (bounded || · ≤ 16) with
      | some count => pure (n % count, n / count)
      | none => do
        endless := endless - 1
        pure (if endless == 0 then (n, n) else unpair n)
    values := values.push (← nth field (size.elim here (here % ·)))
    n := rest
  return values

/-- The function with these results at the first arguments, and the last result from there on. -/
partial def tabulate (source : Domain) (results : Array Value) : EvalM Value := do
  let keys ← (Array.range (results.size - 1)).mapM (nth source)
  return .table keys results.pop (results.back?.getD .erased)

end

abbrev RandomM := StateRefT UInt64 EvalM

/-- A number below `bound`, from a linear congruential generator. -/
def draw (bound : Nat) : RandomM Nat := do
  let mut n := 0
  for _ in [0:bound.log2 / 24 + 1] do
    modify (· * 6364136223846793005 + 1442695040888963407)
    n := n * 2 ^ 31 + ((← get) >>> 33).toNat
  return n % bound

def pick {α} [Inhabited α] (items : Array α) : RandomM α := return items[← draw items.size]!

/-- Numbers have up to about `scale` bits, and lists about `scale` members. -/
partial def random (suggestions : Array Rat) (domain : Domain) (scale : Nat) : RandomM Value := do
  spend 6
  let magnitude : RandomM Nat := do draw (2 ^ (1 + (← draw scale)))
  let signed : RandomM Int := return (← magnitude) * (if (← draw 2) == 0 then 1 else -1)
  let suggested ← if !suggestions.isEmpty && (← draw 4) == 0 then some <$> pick suggestions else pure none
  match domain with
  | numbers .nat => return .int (← suggested.elim magnitude (pure ·.floor.natAbs))
  | numbers .int => return .int (← suggested.elim signed (pure ·.floor))
  | numbers _ => .ofRat <$> suggested.elim (return mkRat (← signed) (1 + (← magnitude))) pure
  | fin 0 => throw .stuck
  | fin size =>
    let near ← match ← draw 5 with
      | 0 => signed
      | 1 => pure ((size / 2 : Nat) + nthInt (← draw 3))
      | 2 => pure (2 ^ (← draw (size.log2 + 1)) + nthInt (← draw 3))
      | _ => Int.ofNat <$> draw size
    return .int (suggested.elim near (·.floor) % size)
  | character => nth types domain (← draw (if scale < 8 then alphabet.size else 300))
  | text => return .text (.ofList (← (List.range (← draw (scale + 1))).mapM fun _ => pick alphabet))
  | proposition => return .holds ((← draw 2) == 0)
  | data index =>
    let type := types[index]!
    if type.constructors.isEmpty then throw .stuck
    let inner (fields : Array Domain) := fields.countP (· matches data _)
    let (leaves, branches) :=
      (Array.range type.constructors.size).partition (inner type.constructors[·]! == 0)
    let stops := branches.isEmpty || !leaves.isEmpty && (← draw (scale + 1)) == 0
    let constructor ← pick (if stops then leaves else branches)
    let fields := type.constructors[constructor]!
    build type constructor <$> fields.mapM fun field =>
      random suggestions field <| if field matches data _ then (scale - 1) / inner fields else max scale 2
  | function source target known =>
    if !known.isEmpty && (← draw 4) == 0 then return .formula (← pick known) []
    let count ← match (source.size types).filter (· ≤ 64) with
      | some count => pure count
      | none => (· + 1) <$> draw 3
    tabulate types source (← (Array.range count).mapM fun _ => random suggestions target (min scale 3))

/-- Simpler values to try in place of `value`, boldest first. -/
partial def smaller (domain : Domain) (value : Value) : Array Value :=
  match domain, value with
  | character, _ => #[]
  | _, .int n =>
    let halvings := (Array.range (min (bitsOf n + 1) 80)).map fun i => n - n.tdiv (2 ^ i)
    (((Array.range (min n.natAbs 4)).map Int.ofNat) ++ (if n < 0 then #[-n] else #[])
      ++ halvings).map .int
  | _, .ratio q =>
    (#[1, 2, 3, 4, 5, 10, 100, 1000].filter (· < q.den)).flatMap fun (d : Nat) =>
      #[.ofRat (mkRat (q * d).floor d), .ofRat (mkRat (q * d).ceil d)]
  | _, .text s => (Array.range s.length).map fun i => .text (.ofList (s.toList.eraseIdx i))
  | data index, _ =>
    let type := types[index]!
    if type.unboxed then smaller type.constructors[0]![0]! value else
    match value with
    | .data constructor fields =>
      let typed := (type.constructors[constructor]!.zip fields).zipIdx
      let parts := typed.filterMap fun
        | ((data other, field), _) => if other == index then some field else none
        | _ => none
      parts ++ typed.flatMap fun ((domain, field), i) =>
        (smaller domain field).map (.data constructor <| fields.set! i ·)
    | _ => #[]
  | _, _ => #[]

end Domain

end ReiChecker.Algebra.Eval
