import ReiChecker.Prelude.NumberTypes
import ReiChecker.Prelude.Defaulted

/-!
The mathematics that a claim may name beyond Lean's own, in Mathlib's spelling.

Every name lives under `ReiChecker.Prelude`, which the reader opens. So a context can declare any
name of its own, and hides ours if they coincide.
-/
