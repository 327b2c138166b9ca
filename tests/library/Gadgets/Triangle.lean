def triangle : Nat → Nat
  | 0 => 0
  | n + 1 => triangle n + (n + 1)

prefix:max "△" => triangle

theorem two_mul_triangle (n : Nat) : 2 * △n = n * (n + 1) := by
  induction n <;> grind [triangle]
