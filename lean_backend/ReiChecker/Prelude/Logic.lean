/-! Unique existence. -/

namespace ReiChecker.Prelude

def ExistsUnique {α : Sort _} (p : α → Prop) : Prop := ∃ x, p x ∧ ∀ y, p y → y = x

-- One variable only: `∃! x y, p` does not say that the pair is unique.
macro "∃!" x:ident ", " body:term : term => `(ExistsUnique fun $x => $body)

macro "∃!" x:ident " : " type:term ", " body:term : term => `(ExistsUnique fun $x : $type => $body)

macro "∃!" "(" x:ident " : " type:term ")" ", " body:term : term =>
  `(ExistsUnique fun $x : $type => $body)

macro "∃!" x:ident range:binderPred ", " body:term : term =>
  `(ExistsUnique fun $x => satisfies_binder_pred% $x $range ∧ $body)

end ReiChecker.Prelude
