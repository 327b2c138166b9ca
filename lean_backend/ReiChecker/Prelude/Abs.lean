/-! Absolute value. -/

namespace ReiChecker.Prelude

/-- Only for the number types: on wrapping types `max a (-a)` is not what `|a|` suggests. -/
class Abs (α : Type) where
  abs : α → α

export Abs (abs)

instance : Abs Int := ⟨fun a => max a (-a)⟩
instance : Abs Rat := ⟨fun a => max a (-a)⟩

macro:max (name := bars) atomic("|" noWs) a:term noWs "|" : term => `(abs $a)

@[app_unexpander Abs.abs] def unexpandAbs : Lean.PrettyPrinter.Unexpander
  | `($_ $a) => `(|$a|)
  | _ => throw ()

end ReiChecker.Prelude
