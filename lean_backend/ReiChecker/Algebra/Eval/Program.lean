import ReiChecker.Algebra.Eval.Domain

/-! A term as compiled for the evaluator. -/

namespace ReiChecker.Algebra.Eval

inductive Code
  | constant (value : Value)
  /-- By its position in the environment. -/
  | local (index : Nat)
  | unary (f : Value → EvalM Value) (a : Code)
  | binary (f : Binary) (a b : Code)
  | native (f : Array Value → EvalM Value) (arguments : Array Code)
  | closure (function : Nat)
  /-- A function that needs no environment, with exactly its arguments. -/
  | call (function : Nat) (arguments : Array Code)
  | apply (function : Code) (arguments : Array Code)
  | bind (value body : Code)
  /-- The alternative for the constructor runs with the fields added to the environment. -/
  | cases (major : Code) (alternatives : Array Code)
  | and (a b : Code)
  | not (a : Code)
  /-- Whether one of `Program.blocks` has a solution. -/
  | exists (block : Nat)
  | stuck
  deriving Inhabited

structure Function where
  arity : Nat
  body : Code
  /-- Whether results at numbers are kept, which makes naive recursion linear. -/
  remembers : Bool := false
  deriving Inhabited

/-- What a solution must make of a polynomial. -/
inductive Demand
  | zero
  | nonpositive
  | negative
  | multipleOf (modulus : Int)
  /-- The variable divides it. It is constant. -/
  | dividend
  /-- Nothing, but the answer may change where the polynomial changes sign. -/
  | boundary
  deriving BEq, Inhabited

/-- A polynomial in one variable, with coefficients that the earlier variables determine. -/
structure Hint where
  demand : Demand
  coefficients : Array Code
  deriving Inhabited

structure Variable where
  domain : Domain
  /-- A list that must hold the value. -/
  among : Option Code
  hints : Array Hint
  /-- The conditions that can be tested once this variable has a value. -/
  conditions : Array Code
  deriving Inhabited

/-- Adjacent existential quantifiers, and the conditions on them. -/
structure Block where
  variables : Array Variable
  /-- Numbers that the conditions suggest. -/
  suggestions : Array Rat
  deriving Inhabited

structure Program where
  functions : Array Function := #[]
  blocks : Array Block := #[]
  /-- The constructors of each `Domain.data`. -/
  types : Array DataType := #[]
  deriving Inhabited

end ReiChecker.Algebra.Eval
