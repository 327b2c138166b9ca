/-! `String.splitOn` is by well-founded recursion, which the kernel cannot run. This version it can. -/

namespace ReiChecker.Certificate
open String

/-- Takes the first `steps` steps of `splitOnAux`, and leaves it the rest. -/
noncomputable def splitSteps (text separator : String) :
    (steps : Nat) → (start here matched : Pos.Raw) → List String → List String
  | 0, start, here, matched, parts => splitOnAux text separator start here matched parts
  | steps + 1, start, here, matched, parts =>
    let next := splitSteps text separator steps
    let (here', matched') := (here.next text, matched.next separator)
    if here.atEnd text then (start.extract text here :: parts).reverse
    else if here.get text == matched.get separator then
      if matched'.atEnd separator then
        next here' here' 0 (start.extract text (here'.unoffsetBy matched') :: parts)
      else next start here' matched' parts
    else next start ((here.unoffsetBy matched).next text) 0 parts

theorem splitOn_steps (text separator : String) : text.splitOn separator =
    if separator == "" then [text] else splitSteps text separator 10000 0 0 0 [] := by
  have same (steps : Nat) : splitSteps text separator steps = splitOnAux text separator := by
    induction steps with
    | zero => rfl
    | succ steps ih => funext _ _ _ _; rw [splitOnAux]; simp only [splitSteps, ih]
  rw [same, splitOn]

end ReiChecker.Certificate
