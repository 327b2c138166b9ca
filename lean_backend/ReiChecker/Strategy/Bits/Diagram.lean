import ReiChecker.Strategy.Goal

/-! Reduced ordered binary decision diagrams, in which every operation comes with its proof. -/

namespace ReiChecker.Strategy.Bits
open Lean Algebra

def lemma (cited : Lemma `Bits) : Expr := mkConst cited.name

def trivial (value : Expr) : Expr := mkApp2 (mkConst ``Eq.refl [1]) (mkConst ``Bool) value

/-- A Boolean term that is not analysed. Inputs of a higher rank are tested first. -/
structure Input where
  term : Expr
  rank : Nat
  deriving Inhabited

structure Node where
  term : Expr
  input : Input := ⟨term, 0⟩
  high : Nat := 0
  low : Nat := 0
  deriving Inhabited

/-- A proof that some term equals a node. Nodes 0 and 1 are `false` and `true`. -/
structure Equal where
  node : Nat
  proof : Expr
  deriving Inhabited

structure Diagram where
  nodes : Array Node := #[{ term := toExpr false }, { term := toExpr true }]
  unique : Std.HashMap (Nat × Nat × Nat) Nat := {}
  applied : Std.HashMap (Nat × Nat × Nat) Equal := {}

abbrev DiagramM := StateRefT Diagram MetaM

def nodeAt (index : Nat) : DiagramM Node := return (← get).nodes[index]!

def termAt (index : Nat) : DiagramM Expr := return (← nodeAt index).term

def branch (input : Input) (high low : Nat) : DiagramM Nat := do
  let key := (input.rank, high, low)
  if let some known := (← get).unique[key]? then return known
  let term := mkApp3 (lemma `node) input.term (← termAt high) (← termAt low)
  let index := (← get).nodes.size
  modify fun ⟨nodes, unique, applied⟩ =>
    ⟨nodes.push { term, input, high, low }, unique.insert key index, applied⟩
  return index

/-- A commutative operation on Booleans. -/
structure Gate where
  term : Expr
  /-- Its values where 0, 1 and 2 of the operands are true, as bits. -/
  table : Nat

def Gate.value (gate : Gate) (a b : Nat) : Nat := (gate.table >>> (a + b)) % 2

/-- The result where it is a constant or one of the operands. -/
private def shortcut? (gate : Gate) (f g : Nat) : DiagramM (Option Equal) := do
  let (left, right) := (← termAt f, ← termAt g)
  let (operand, low, high, a, b) :=
    if f < 2 then (g, gate.value f 0, gate.value f 1, left, Expr.bvar 0)
    else if g < 2 then (f, gate.value 0 g, gate.value 1 g, .bvar 0, right)
    else (f, gate.value 0 0, gate.value 1 1, .bvar 0, .bvar 0)
  if f < 2 && g < 2 then return some ⟨gate.value f g, trivial (← termAt (gate.value f g))⟩
  if f ≥ 2 && g ≥ 2 && f != g || low > high then return none
  let function := Expr.lam `b (mkConst ``Bool) (mkApp2 gate.term a b) .default
  let (argument, value) := (← termAt operand, ← termAt low)
  let start := if low == high then mkApp3 (lemma `constant) argument function value
    else mkApp2 (lemma `identity) argument function
  let proof := mkApp2 start (trivial (← termAt low)) (trivial (← termAt high))
  return some ⟨if low == high then low else operand, proof⟩

/-- A proof of this many steps takes about two seconds to check. -/
private def mostSteps : Nat := 40000

/-- The node that equals `gate f g`. -/
partial def combine (gate : Gate) (f g : Nat) : DiagramM Equal := do
  let key := (gate.table, f, g)
  if let some known := (← get).applied[key]? then return known
  if (← get).applied.size > mostSteps then decline "the diagram is too large"
  let result ← (← shortcut? gate f g).getDM do
    let (left, right) := (← nodeAt f, ← nodeAt g)
    let input := if left.input.rank ≥ right.input.rank then left.input else right.input
    let (rule, operands, high, low) ←
      if left.input.rank == right.input.rank then
        pure (lemma `node_both, #[left.high, left.low, right.high, right.low],
          ← combine gate left.high right.high, ← combine gate left.low right.low)
      else if left.input.rank == input.rank then
        pure (lemma `node_left, #[left.high, left.low, g],
          ← combine gate left.high g, ← combine gate left.low g)
      else
        pure (lemma `node_right, #[f, right.high, right.low],
          ← combine gate f right.high, ← combine gate f right.low)
    let terms ← (operands ++ #[high.node, low.node]).mapM termAt
    let proof := mkApp2 (mkAppN (mkApp2 rule gate.term input.term) terms) high.proof low.proof
    if high.node != low.node then return ⟨← branch input high.node low.node, proof⟩
    let applied := mkApp2 gate.term left.term right.term
    return ⟨high.node, mkApp4 (lemma `node_same) input.term applied (← termAt high.node) proof⟩
  modify fun diagram => { diagram with applied := diagram.applied.insert key result }
  return result

/-- The inputs that are true on a path to `true`, taking `false` wherever it can. -/
partial def solution (index : Nat) : DiagramM (List Expr) := do
  if index < 2 then return []
  let { input, high, low, .. } ← nodeAt index
  if low != 0 then solution low else (input.term :: ·) <$> solution high

end ReiChecker.Strategy.Bits
