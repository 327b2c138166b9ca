import ReiChecker.Prelude.Matrix.Vector

/-! Matrices whose rows and columns are numbered by `Fin`, with Mathlib's values everywhere. -/

namespace ReiChecker.Prelude

def Matrix (rows columns α : Type) : Type := rows → columns → α

namespace Matrix
variable {α β : Type} {l m n : ℕ}

local notation "Mat" m:max n:max => Matrix (Fin m) (Fin n) α

def of (entry : Fin m → Fin n → α) : Mat m n := entry

def transpose (A : Mat m n) : Mat n m := of fun i j => A j i

def diagonal [OfNat α 0] (d : Fin n → α) : Mat n n := of fun i j => if i = j then d i else 0

instance instOfNat (k : ℕ) [OfNat α 0] [OfNat α k] : OfNat (Mat n n) k := ⟨diagonal fun _ => OfNat.ofNat k⟩
instance instZero [OfNat α 0] : OfNat (Mat m n) 0 := ⟨of fun _ _ => 0⟩
instance instAdd [Add α] : Add (Mat m n) := ⟨fun A B => of fun i j => A i j + B i j⟩
instance instSub [Sub α] : Sub (Mat m n) := ⟨fun A B => of fun i j => A i j - B i j⟩
instance instNeg [Neg α] : Neg (Mat m n) := ⟨fun A => of fun i j => -A i j⟩
instance instSMul [Scales β α] [Mul α] : SMul β (Mat m n) := ⟨fun c A => of fun i j => Scales.cast c * A i j⟩

/-- Only over a field are the inverse and the rank those of the textbook. No context can add a case. -/
class inductive OverField : Type → Prop
  | rational : OverField ℚ
  | real : OverField ℝ
  | complex : OverField ℂ

attribute [instance] OverField.rational OverField.real OverField.complex

/-- The number of pivots in Gaussian elimination. A pivot's row clears its column, and itself becomes zero. -/
def rank [OverField α] [DecidableEq α] [Mul α] [Sub α] [OfNat α 0] : {n : ℕ} → Mat m n → ℕ
  | 0, _ => 0
  | _ + 1, A => (List.finRange m).foldr (init := rank (of fun i j => A i j.succ)) fun p otherwise =>
    if A p 0 = 0 then otherwise else rank (of fun i j => A p 0 * A i j.succ - A i 0 * A p j.succ) + 1

variable [Mul α] [Add α] [OfNat α 0]

def trace (A : Mat n n) : α := total fun i => A i i

def mulVec (A : Mat m n) (v : Fin n → α) : Fin m → α := fun i => total fun j => A i j * v j

instance instHMul : HMul (Mat l m) (Mat m n) (Mat l n) := ⟨fun A B => of fun i j => total fun k => A i k * B k j⟩
instance instMul : Mul (Mat n n) := ⟨fun A B => A * B⟩

variable [OfNat α 1]

@[irreducible] protected def pow (A : Mat n n) (k : ℕ) : Mat n n := k.repeat (· * A) 1

instance instPowNat : Pow (Mat n n) ℕ := ⟨Matrix.pow⟩

variable [Neg α]

/-- Without one row and one column. -/
def minor (A : Mat (n + 1) (n + 1)) (row column : Fin (n + 1)) : Mat n n :=
  let skipping (gap : Fin (n + 1)) (i : Fin n) := if i.val < gap.val then i.castSucc else i.succ
  of fun i j => A (skipping row i) (skipping column j)

def signed (k : ℕ) (x : α) : α := if k % 2 = 0 then x else -x

/-- By expansion along the first row. -/
def det : {n : ℕ} → Mat n n → α
  | 0, _ => 1
  | _ + 1, A => total fun j => A 0 j * signed j.val (det (minor A 0 j))

def adjugate : {n : ℕ} → Mat n n → Mat n n
  | 0, A => A
  | _ + 1, A => of fun i j => signed (i.val + j.val) (det (minor A j i))

/-- A singular matrix gets 0. -/
instance instInv [OverField α] [Inv α] : Inv (Mat n n) := ⟨fun A => (det A)⁻¹ • adjugate A⟩

instance instPowInt [OverField α] [Inv α] : Pow (Mat n n) ℤ :=
  ⟨fun A => fun | .ofNat k => A ^ k | .negSucc k => (A ^ (k + 1))⁻¹⟩

end Matrix

postfix:max "ᵀ" => Matrix.transpose
infixr:73 " *ᵥ " => Matrix.mulVec

syntax (name := matrix) "!![" sepBy1(term,+, ";", "; ", allowTrailingSep) "]" : term

macro_rules
  | `(!![$[$[$rows],*];*]) => do
    let (m, n) := (Lean.quote rows.size, Lean.quote (rows.getD 0 #[]).size)
    `(@Matrix.of _ $m $n ![$[![$[$rows],*]],*])

@[app_unexpander Matrix.of] def unexpandMatrix : Lean.PrettyPrinter.Unexpander
  | `($_ ![$[![$[$rows],*]],*]) => `(!![$[$[$rows],*];*])
  | _ => throw ()

end ReiChecker.Prelude
