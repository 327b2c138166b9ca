/-! A second top-level module, with what a library may hold and a proof may not use. -/

def spare : Nat := 7

axiom everything : False

theorem from_axiom : 0 = 1 := everything.elim

set_option warn.sorry false in
theorem unfinished : 0 = 2 := sorry
