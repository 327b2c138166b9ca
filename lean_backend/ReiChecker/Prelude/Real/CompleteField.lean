/-! What makes a type the real numbers. Any two types with these laws are isomorphic. -/

namespace ReiChecker.Prelude.Real

/-- An ordered field around ℚ in which every bounded nonempty set has a least upper bound. -/
structure CompleteField where
  Carrier : Type
  ofRat : Rat → Carrier
  add : Carrier → Carrier → Carrier
  mul : Carrier → Carrier → Carrier
  neg : Carrier → Carrier
  inv : Carrier → Carrier
  pow : Carrier → Nat → Carrier
  le : Carrier → Carrier → Prop
  lt : Carrier → Carrier → Prop
  ofRat_add p q : ofRat (p + q) = add (ofRat p) (ofRat q)
  ofRat_mul p q : ofRat (p * q) = mul (ofRat p) (ofRat q)
  ofRat_le p q : le (ofRat p) (ofRat q) ↔ p ≤ q
  add_comm x y : add x y = add y x
  add_assoc x y z : add (add x y) z = add x (add y z)
  add_zero x : add x (ofRat 0) = x
  neg_add_cancel x : add (neg x) x = ofRat 0
  mul_comm x y : mul x y = mul y x
  mul_assoc x y z : mul (mul x y) z = mul x (mul y z)
  mul_one x : mul x (ofRat 1) = x
  mul_add x y z : mul x (add y z) = add (mul x y) (mul x z)
  mul_inv_cancel x : x ≠ ofRat 0 → mul x (inv x) = ofRat 1
  inv_zero : inv (ofRat 0) = ofRat 0
  pow_zero x : pow x 0 = ofRat 1
  pow_succ x n : pow x (n + 1) = mul (pow x n) x
  le_trans x y z : le x y → le y z → le x z
  le_antisymm x y : le x y → le y x → x = y
  le_total x y : le x y ∨ le y x
  lt_iff x y : lt x y ↔ ¬ le y x
  add_le_add x y z : le x y → le (add x z) (add y z)
  mul_pos x y : lt (ofRat 0) x → lt (ofRat 0) y → lt (ofRat 0) (mul x y)
  complete (p : Carrier → Prop) : (∃ x, p x) → (∃ bound, ∀ x, p x → le x bound) →
    ∃ least, ∀ bound, le least bound ↔ ∀ x, p x → le x bound

end ReiChecker.Prelude.Real
