/-! A second top-level module, with what a library may hold and a proof may not use. -/

def spare : Nat := 7

axiom everything : False

theorem from_axiom : 0 = 1 := everything.elim

set_option warn.sorry false in
theorem unfinished : 0 = 2 := sorry

/-- A wheel in the boot outnumbers nothing. -/
theorem spare_pos : 0 < spare := by decide

theorem spare_by_axiom : spare = 8 := everything.elim

set_option warn.sorry false in
theorem spare_unfinished : spare = 9 := sorry

theorem spare_native : spare * spare = 49 := by native_decide

private theorem spare_private : spare = 7 := rfl

unsafe def spare_unsafe : Fin spare := unsafeCast 0

theorem «spare at last» : spare ≠ 0 := by decide

@[deprecated spare_pos (since := "1")] theorem spare_old : 0 < spare := spare_pos
