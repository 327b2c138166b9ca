/-! What is known of the sign of a number. The tables repeat those that the kernel will use. -/

namespace ReiChecker.Strategy.Nonlinear

inductive Sign | zero | nonneg | pos | nonzero | any
  deriving BEq, Inhabited

namespace Sign

def add : Sign → Sign → Sign
  | zero, s | s, zero => s
  | nonneg, nonneg => nonneg
  | pos, nonneg | nonneg, pos | pos, pos => pos
  | _, _ => any

def mul : Sign → Sign → Sign
  | zero, _ | _, zero => zero
  | pos, s | s, pos => s
  | nonneg, nonneg => nonneg
  | nonzero, nonzero => nonzero
  | _, _ => any

def isStrict (s : Sign) : Bool := s == pos || s == nonzero
def isInequality (s : Sign) : Bool := s == pos || s == nonneg

def admits : Sign → Rat → Bool
  | zero, x => x == 0
  | nonneg, x => 0 ≤ x
  | pos, x => 0 < x
  | nonzero, x => x != 0
  | any, _ => true

end Sign
end ReiChecker.Strategy.Nonlinear
