import ReiChecker.Algebra.Poly
import ReiChecker.Strategy.Nonlinear.Floats
import ReiChecker.Strategy.Nonlinear.Sign
import ReiChecker.Strategy.Nonlinear.Work

/-! Moves a point of floats towards a solution, by damped least squares on what it violates. -/

namespace ReiChecker.Strategy.Nonlinear.Descent
open Algebra

/-- Each coefficient with its variables, repeated as often as they occur. -/
private abbrev Compiled := Array (Float × List Nat)

private def compile (p : Poly) : Compiled :=
  let largest := p.terms.foldl (max · ·.2.abs) 0
  p.terms.toArray.map fun (m, c) => (toFloat (c / largest), m.powers.flatMap fun (v, k) => .replicate k v)

private def product (x : FloatArray) (c : Float) : List Nat → Float
  | [] => c
  | v :: rest => product x (c * x.get! v) rest

private partial def value (p : Compiled) (x : FloatArray) (i := 0) (sum : Float := 0) : Float :=
  if h : i < p.size then value p x (i + 1) (sum + product x p[i].1 p[i].2) else sum

private def gradient (p : Compiled) (x : FloatArray) : FloatArray :=
  p.foldl (fun sum (c, variables) => go sum c variables) (zeros x.size)
where
  go (sum : FloatArray) (before : Float) : List Nat → FloatArray
    | [] => sum
    | v :: rest => go (addAt sum v (product x before rest)) (before * x.get! v) rest

structure Landscape where
  private mk ::
  /-- With `true` for an equation. -/
  private constraints : Array (Bool × Compiled)

/-- Homogeneous constraints are kept on a sphere, or every point would shrink to 0. -/
def Landscape.of (constraints : Array (Sign × Poly)) : Landscape :=
  let constraints := constraints.filter (·.1 != .nonzero)
  let variables := variablesIn (constraints.map (·.2))
  let sphere : Poly := variables.foldl (fun sum v => sum + Poly.term 1 (.power v 2)) (.term (-variables.length))
  let extra := if constraints.all (·.2.isHomogeneous) then #[(Sign.zero, sphere)] else #[]
  ⟨(constraints ++ extra).map fun (sign, p) => (sign == Sign.zero, compile p)⟩

private def Landscape.violations (landscape : Landscape) (margin : Float) (x : FloatArray) : FloatArray :=
  ⟨landscape.constraints.map fun (equation, p) =>
    if equation then value p x else min 0 (value p x - margin)⟩

private def Landscape.step (landscape : Landscape) (x violations : FloatArray) (damping : Float) :
    Option FloatArray := do
  let mut normal := Matrix.zero x.size
  let mut slope := zeros x.size
  for (equation, p) in landscape.constraints, violation in violations.data do
    if equation || violation != 0 then
      let direction := gradient p x
      normal := normal.mapIdx fun i row => addScaled row (direction.get! i) direction
      slope := addScaled slope violation direction
  let size := normal.inner (.identity x.size) + 1e-30
  let factor ← (normal.plus (damping * size) (.identity x.size)).cholesky?
  return addScaled x (-1) (factor.solve slope)

/-- Aims at inequalities that hold by `margin`. Fails unless they end up holding, or all but. -/
def Landscape.descend (landscape : Landscape) (margin : Float) (start : FloatArray) :
    WorkM FloatArray := do
  let mut x := start
  let mut violations := landscape.violations margin x
  let mut damping := 1e-2
  for _ in 0...70 do
    tick (landscape.constraints.foldl (· + 3 * ·.2.size) 0)
    if dot violations violations < 1e-26 || damping > 1e9 then break
    let some next := landscape.step x violations damping | break
    let after := landscape.violations margin next
    if dot after after < dot violations violations then
      (x, violations, damping) := (next, after, max 1e-12 (damping / 5))
    else damping := damping * 6
  guard ((landscape.violations 0 x).data.all (·.abs < 1e-5 + margin))
  return x

end ReiChecker.Strategy.Nonlinear.Descent
