import ReiChecker.Algebra.Eval.Value
import ReiChecker.Algebra.Factor
import ReiChecker.Algebra.Roots
import ReiChecker.Algebra.Term

/-! The functions that the evaluator computes natively. All others it unfolds. -/

namespace ReiChecker.Algebra.Eval
open Lean

private def mostBits : Nat := 2 ^ 16

/-- The result of an operation, paid for by its size. -/
private def whole (n : Int) : EvalM Value := do
  let bits := bitsOf n
  if bits > mostBits then throw .stuck
  spend (if bits < 31 then 1 else 4 + bits / 128 + (bits / 2048) ^ 2)
  return .int n

private def fraction (q : Rat) : EvalM Value := do
  let bits := bitsOf q.num + q.den.log2
  if bits > mostBits then throw .stuck
  spend (if bits < 24 then 6 else 24 + bits / 16 + (bits / 512) ^ 2)
  return .ofRat q

abbrev Binary := Value → Value → EvalM Value

@[inline] private def arithmetic (onInt : Int → Int → Int) (onRat : Rat → Rat → Rat) : Binary
  | .int a, .int b => whole (onInt a b)
  | a, b => fraction (onRat a.toRat b.toRat)

@[inline] private def integral (f : Int → Int → Int) : Binary := fun a b => whole (f a.toInt b.toInt)

@[inline] private def natural (f : Nat → Nat → Nat) : Binary := integral fun a b => f a.toNat b.toNat

def add : Binary := arithmetic (· + ·) (· + ·)
def subtract : Binary := arithmetic (· - ·) (· - ·)
def multiply : Binary := arithmetic (· * ·) (· * ·)
def monus : Binary := integral fun a b => max (a - b) 0
def quotient : Binary := integral (· / ·)
def remainder : Binary := integral (· % ·)
def divide : Binary := fun a b => fraction (a.toRat / b.toRat)
def negate (a : Value) : EvalM Value := subtract (.int 0) a

def power : Binary := fun base exponent => do
  let .int exponent := exponent | throw .stuck
  let q := base.toRat
  let bits := bitsOf q.num + q.den.log2
  if bits * exponent.natAbs > mostBits then throw .stuck
  let exponent := if bits == 0 then exponent.sign * (2 - exponent % 2) else exponent
  if q.den == 1 && exponent ≥ 0 then whole (q.num ^ exponent.toNat) else fraction (q ^ exponent)

def atMost : Binary
  | .int a, .int b => return .holds (a ≤ b)
  | a, b => do spend 4; return .holds (a.toRat ≤ b.toRat)

def less : Binary
  | .int a, .int b => return .holds (a < b)
  | a, b => do spend 4; return .holds (a.toRat < b.toRat)

def equal : Binary := fun a b => .truth <$> a.equals b

def divides : Binary := fun a b => return .holds (b.toInt % a.toInt == 0)

/-- The fuel for a power modulo `n`, for each bit of the exponent. -/
private def squaringCost (n : Nat) : Nat := if n.log2 < 31 then 1 else 8 + (n.log2 / 128) ^ 2

/-- `base ^ exponent % modulus`, without the power itself. -/
def powerRemainder (arguments : Array Value) : EvalM Value := do
  let #[.int base, .int exponent, .int modulus] := arguments | throw .stuck
  if modulus == 0 then return ← power (.int base) (.int exponent)
  afford ((bitsOf exponent + 1) * squaringCost modulus.natAbs)
  return .int (powMod (base % modulus).toNat exponent.toNat modulus.natAbs)

private def probablyPrime (n : Nat) : EvalM Bool := do
  spend 3
  if let some p := [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31].find? (n % · == 0) then return n == p
  if n < 37 * 37 then return n > 1
  afford (n.log2 * squaringCost n)
  unless powMod 2 (n - 1) n == 1 do return false
  afford (4 * n.log2 * squaringCost n)
  return Algebra.probablyPrime n

/-- In increasing order. Zero has none. -/
def divisors (n : Nat) : EvalM (List Nat) := do
  if n < 2 ^ 20 then
    afford (n.sqrt / 8 + 4)
    let low := (List.range' 1 n.sqrt).filter (n % · == 0)
    return low ++ (low.reverse.filter (fun d => d * d != n)).map (n / ·)
  let allowed := (← fuelLeft) / 3
  let (primes, left) := ((primeFactors n).run allowed).run
  spend (100 + 2 * (allowed - left))
  let all ← primes.foldlM (init := [1]) fun known p => do
    let powers := (List.range (multiplicity p n + 1)).map (p ^ ·)
    afford (4 * known.length * powers.length)
    return known.flatMap fun d => powers.map (d * ·)
  if all.contains n then return all.mergeSort else throw .stuck

private def naturals (items : List Nat) : Value := .ofList (items.map fun (n : Nat) => .int n)

private def choose : Binary := fun n k => do
  let (n, k) := (n.toInt, k.toInt)
  if k > n then return .int 0
  let k := (min k (n - k)).toNat
  afford k
  k.foldM (init := .int 1) fun i _ c => whole (c.toInt * (n - i) / (i + 1))

private def onText (f : String → Value) (a : Value) : EvalM Value := do
  let .text a := a | throw .stuck
  spend (2 + a.utf8ByteSize)
  return f a

private def onTexts (f : String → String → Value) : Binary
  | .text a, b => onText (f a) b <* spend a.utf8ByteSize
  | _, _ => throw .stuck

private def character (a : Value) : Char := .ofNat a.toInt.toNat

/-- A native function of a constant's last arguments, after `skipped` that it ignores. -/
inductive Primitive
  | unary (f : Value → EvalM Value) (skipped : Nat := 0)
  | binary (f : Binary) (skipped : Nat := 0)

def primitive? : Name → Option Primitive
  | ``Nat.add | ``Int.add | ``Rat.add => some (.binary add)
  | ``Nat.mul | ``Int.mul | ``Rat.mul => some (.binary multiply)
  | ``Int.sub | ``Rat.sub | ``Int.subNatNat => some (.binary subtract)
  | ``Nat.sub => some (.binary monus)
  | ``Nat.div | ``Int.ediv => some (.binary quotient)
  | ``Nat.mod | ``Int.emod => some (.binary remainder)
  | ``Int.tdiv => some (.binary (integral Int.tdiv))
  | ``Int.tmod => some (.binary (integral Int.tmod))
  | ``Rat.div | ``mkRat | ``Rat.divInt => some (.binary divide)
  | ``Rat.inv => some (.unary (divide (.int 1)))
  | ``Nat.pow | ``Int.pow | ``Rat.pow | ``Rat.zpow => some (.binary power)
  | ``Int.neg | ``Rat.neg => some (.unary negate)
  | ``Nat.succ => some (.unary (add (.int 1)))
  | ``Int.negSucc => some (.unary (subtract (.int (-1))))
  | ``Int.ofNat | ``Rat.ofInt => some (.unary pure)
  | ``Rat.num => some (.unary fun q => return .int q.toRat.num)
  | ``Rat.den => some (.unary fun q => return .int q.toRat.den)
  | ``Nat.le | ``Int.le => some (.binary atMost)
  | ``Nat.lt | ``Int.lt => some (.binary less)
  | ``Rat.blt => some (.binary fun a b => return .ofBool (a.toRat < b.toRat))
  | ``Nat.ble => some (.binary fun a b => return .ofBool (a.toInt ≤ b.toInt))
  | ``Nat.beq => some (.binary fun a b => return .ofBool (a.toInt == b.toInt))
  | ``Nat.gcd => some (.binary fun a b =>
    spend ((bitsOf a.toInt + bitsOf b.toInt) / 16) *> natural Nat.gcd a b)
  | ``Nat.land => some (.binary (natural Nat.land))
  | ``Nat.lor => some (.binary (natural Nat.lor))
  | ``Nat.xor => some (.binary (natural Nat.xor))
  | ``Nat.shiftRight => some (.binary (natural fun a b => a >>> min b (a.log2 + 1)))
  | ``Nat.shiftLeft => some (.binary fun a b => do multiply a (← power (.int 2) b))
  | ``Nat.log2 => some (.unary fun n => whole (bitsOf n.toInt))
  | ``Nat.sqrt => some (.unary fun n => afford (4 + bitsOf n.toInt) *> whole n.toInt.toNat.sqrt)
  | ``List.range => some (.unary fun n => do
    afford (2 * n.toInt.toNat)
    return naturals (List.range n.toInt.toNat))
  | ``List.Mem => some (.binary (skipped := 1) fun a list => do
    .truth <$> list.items.foldlM (init := .no) fun found b => spend 1 *> max found <$> a.equals b)
  | ``String.append => some (.binary (onTexts fun a b => .text (a ++ b)))
  | ``String.isPrefixOf => some (.binary (onTexts fun a b => .ofBool (a.isPrefixOf b)))
  | ``String.length => some (.unary (onText (.int ·.length)))
  | ``String.utf8ByteSize => some (.unary (onText (.int ·.utf8ByteSize)))
  | ``String.toUpper => some (.unary (onText (.text ·.toUpper)))
  | ``String.toLower => some (.unary (onText (.text ·.toLower)))
  | ``String.toList => some (.unary (onText fun a => naturals (a.toList.map Char.toNat)))
  | ``String.ofList => some (.unary fun a => return .text (.ofList (a.items.toList.map character)))
  | ``String.push => some (.binary fun a c => onText (.text <| ·.push (character c)) a)
  | ``Nat.repr => some (.unary fun n => afford (4 + bitsOf n.toInt) *> pure (.text n.toInt.repr))
  | ``String.singleton => some (.unary fun c => return .text (.singleton (character c)))
  | ``String.startsWith => some (.binary (onTexts fun a b => .ofBool (a.startsWith b)) 1)
  | ``String.endsWith => some (.binary (onTexts fun a b => .ofBool (a.endsWith b)) 1)
  | ``List.Lex => some (.binary (skipped := 2) fun a b => do
    spend a.items.size
    return .holds (a.items.toList.map (·.toInt) < b.items.toList.map (·.toInt)))
  | ``String.isEmpty => some (.unary (onText (.ofBool ·.isEmpty)))
  | ``List.Perm => some (.binary (skipped := 1) fun a b => do
    afford (a.items.size * b.items.size)
    return .holds (a.items.toList.isPerm b.items.toList))
  | ``List.Sublist => some (.binary (skipped := 1) fun a b => do
    spend b.items.size
    return .holds (a.items.toList.isSublist b.items.toList))
  | `Nat.Prime => some (.unary fun n => .holds <$> probablyPrime n.toInt.toNat)
  | `Nat.choose => some (.binary choose)
  | `Nat.divisors => some (.unary fun n => naturals <$> divisors n.toInt.toNat)
  | `Nat.properDivisors =>
    some (.unary fun n => (naturals ·.dropLast) <$> divisors n.toInt.toNat)
  | `Nat.totient => some (.unary fun n => do
    let n := n.toInt.toNat
    let primes ← (← divisors n).filterM probablyPrime
    whole (primes.foldl (fun count p => count / p * (p - 1)) n : Nat))
  | `Discrete.run => some (.binary (skipped := 2) fun start count => do
    afford (2 * count.toInt.toNat)
    return .ofList ((List.range count.toInt.toNat).map fun (k : Nat) => .int (start.toInt + k)))
  | _ => none

/-- Notation and predicates that are overloaded, at a type of numbers. A real variable has rational values only. -/
def operator? (name : Name) (e : Expr) : Option Primitive := do
  let type ← guard e.isApp *> NumberType.of? (e.getArg! 0)
  let parity (rest : Int) := do
    guard (!type.isField && e.getAppNumArgs > 2)
    return .unary (fun n => return .holds (n.toInt % 2 == rest)) (e.getAppNumArgs - 1)
  match operation e, name with
  | .add .., _ => some (.binary add 4)
  | .mul .., _ => some (.binary multiply 4)
  | .sub .., _ => some (.binary subtract 4)
  | .monus .., _ => some (.binary monus 4)
  | .div .., _ => some (.binary divide 4)
  | .quotient .., _ => some (.binary quotient 4)
  | .pow .., _ | .zpow .., _ | .rpow .., _ => some (.binary power 4)
  | .neg _, _ => some (.unary negate 2)
  | .inv _, _ => some (.unary (divide (.int 1)) 2)
  | .cast .., _ => some (.unary pure 2)
  | _, ``LE.le => some (.binary atMost 2)
  | _, ``LT.lt => some (.binary less 2)
  | _, ``GE.ge => some (.binary (flip atMost) 2)
  | _, ``GT.gt => some (.binary (flip less) 2)
  | _, ``Dvd.dvd => guard !type.isField; some (.binary divides 2)
  | _, `Even => parity 0
  | _, `Odd => parity 1
  | _, _ => none

end ReiChecker.Algebra.Eval
