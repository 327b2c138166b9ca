import Lean.Data.Name

/-!
What Mathlib, Batteries and Aesop have and the base may lack, to tell it from typing mistakes and
prose. Nothing here can verify a proof or decide a claim: it only chooses how a failure is reported.
-/

namespace ReiChecker.Read
open Lean

private def words (text : String) : List String := text.splitOn " "

private def libraryRoots : List String := words "\
  ℂ Real Complex NNReal ENNReal EReal PNat ZMod Set Finset Multiset Fintype Finite Infinite \
  Countable Cardinal Ordinal Matrix Polynomial MvPolynomial Filter MeasureTheory TopologicalSpace \
  MetricSpace Continuous ContinuousOn ContinuousAt Differentiable HasDerivAt deriv Summable Monoid \
  CommMonoid Group CommGroup AddCommGroup Subgroup Semiring Ring CommRing Field Ideal Module \
  LinearOrder PartialOrder Preorder Lattice SimpleGraph Equiv Monotone StrictMono Antitone \
  Irreducible Prime IsCoprime IsSquare Squarefree IsLeast IsGreatest BigOperators Topology Pointwise \
  ComplexConjugate ArithmeticFunction ProbabilityTheory EuclideanGeometry EuclideanSpace Asymptotics \
  CategoryTheory ENat NNRat Finsupp Submodule Subring Algebra Metric Nontrivial Fact Pairwise \
  Relation Sym2 Aesop Batteries Mathlib"

private def libraryNames : List Name := [
  `Nat.ofDigits, `Nat.primeFactors, `Nat.primeFactorsList, `Nat.factorization, `Nat.minFac,
  `Nat.log, `Nat.clog, `Nat.card, `Nat.nth, `Nat.Perfect,
  `Nat.descFactorial, `Nat.centralBinom, `Nat.primeCounting, `Int.fract,
  `Int.sqrt, `Function.Bijective, `List.Sorted, `catalan, `padicValNat, `multiplicity]

/-- Whether an unknown name is one of Mathlib's well-known notions. -/
def isLibraryName (name : Name) : Bool :=
  libraryRoots.contains (name.getRoot.toString (escape := false))
    || libraryNames.any (·.isPrefixOf name)

/-- Mathlib names a lemma by what it says, mostly in these words. -/
private def vocabulary : List String := words "\
  of iff eq ne le lt ge gt not and or imp forall exists true false ite dite if add sub mul div neg \
  inv pow zpow rpow sq smul nsmul zsmul mod emod ediv dvd gcd lcm abs max min sup inf succ pred zero \
  one two three four half pos nonneg nonpos self left right comm assoc cancel trans refl rfl symm \
  antisymm irrefl asymm total trichotomy congr inj injective surjective bijective inverse involutive \
  mono monotone anti antitone strict cast nat int rat real coe val mk to from is has on at in by \
  with def ext cases rec induction strong elim intro resolve apply comp id const fun map image \
  preimage range mem subset ssubset union inter compl diff sdiff empty nonempty univ singleton \
  insert erase disjoint card sum prod filter sort sorted nodup perm count length cons nil append \
  reverse take drop get set head tail last fold foldl foldr pair fst snd swap top bot icc ico ioc \
  ioo ici iic ioi iio sqrt exp log sin cos tan pi floor ceil round fract sign norm dist even odd \
  prime coprime factorial choose fib digits divisors factors totient modeq irrational square cube \
  root degree eval coeff deriv integral tendsto continuous differentiable measurable summable tsum \
  lim limit convex concave bdd above below bound bounds upper lower least greatest lub glb open \
  closed compact finite infinite unique unit periodic distrib absurd contra contradiction em dec \
  decidable find spec lift iterate geom arith mean inner linear order ordered group ring field \
  monoid hom equiv lattice tsub csup cinf rel well founded pairwise chain lex bit test shift xor \
  rotate inequality all any some none between same out \
  iso app restrict nhds within closure tensor span measure space basis single dual comap finset \
  ker functor support series conj inl inr affine ideal complex product matrix eventually subtype \
  rank transpose point ball extend integrable connected finrank diagonal det fin locally uniform \
  polynomial quotient seq orthogonal domain bounded algebra fderiv embedding vec trace interior \
  indicator submodule update adj center subsingleton normal dim module topology maximal minimal \
  power monomial roots vector countable function subgroup graph fixed size list cardinal char \
  independent cauchy partial num den nth binary primes complete factor irreducible triangle angle \
  circle sphere segment collinear partition sylow cyclic quaternion tree walk path cycle option \
  array string bool multiset ordinal limsup liminf arctan arcsin arccos sinh cosh tanh gamma zeta"

/-- Lemmas and notions that are named by one word. -/
private def shortNames : List String :=
  words "em sq symm trans refl antisymm irrefl round dist norm tsum cexp rexp sin cos tan exp log"

/-- `abs_le'` has the words `abs` and `le`, and `IsOpen` has `is` and `open`. -/
private def wordsOf (part : String) : List String :=
  let spaced := part.foldl (init := "") fun done c =>
    if c.isUpper then (done.push ' ').push c.toLower else done.push (if c.isLower then c else ' ')
  (words spaced).filter (!·.isEmpty)

/--
Whether an unknown name could be one of Mathlib's. There are too many to list, so this goes by how
they are made: capitalised or of several words, of which two, or half, are in the vocabulary.
-/
def mayBeLibraryName (name : Name) : Bool :=
  let parts := name.components.map (·.toString (escape := false))
  let (spaces, rest) := parts.span (·.front.isUpper)
  let own := (rest.head? <|> spaces.getLast?).getD ""
  let all := wordsOf own
  let isHypothesis := spaces.isEmpty && all.head?.any fun first =>
    (first.startsWith "h" || first == "ih") && !vocabulary.contains first
  let known := all.countP vocabulary.contains
  isLibraryName name || shortNames.contains own ||
    !isHypothesis && (known ≥ 2 || known == 1 && (all.length == 2 || all.length == 1 && !spaces.isEmpty))

/-- Tactics, with those of `conv`, and commands. -/
private def libraryKeywords : List String := words "\
  abel abel_nf absurd ac_change aesop aesop_cat algebra algebraize apply_congr apply_fun apply_rw \
  assumption' beta_reduce borelize bound by_cases! by_contra cancel_denoms cases' cases_type casesm \
  cat_disch cc choose clean clear! clear_ coherence compute_degree congr! congrm constructorm \
  continuity contrapose conv_lhs conv_rhs convert convert_to eapply econstructor enat_to_nat equals \
  eta_expand eta_reduce exacts existsi extract_goal fail_if_no_progress fapply fconstructor field \
  field_simp filter_upwards fin_cases fin_omega finiteness forward fun_prop gcongr generalize' \
  generalize_proofs grewrite group grw hint induction' infer_param inhabit interval_cases introv \
  itauto lift linarith linear_combination match_scalars measurability mod_cases module monicity mono \
  monoidal move_add move_mul nlinarith noncomm_ring nontriviality norm_num nth_grw nth_rewrite \
  nth_rw observe on_goal order peel pick_goal plausible pnat_to_nat polynomial polyrith positivity \
  pull push push_neg qify rcongr recover reduce reduce_mod_char refine' refold_let rel rename' \
  rename_bvar rify ring ring_nf rsuffices rw_search saturate says set simp_intro simp_rw slice_lhs \
  slice_rhs slim_check split_ands split_ifs subsingleton substs swap swap_var tauto tauto_set \
  tfae_finish tfae_have trans transitivity triv unfold_projs unit_interval use whnf wlog zify \
  add_aesop_rules alias assert_not_exists declare_aesop_rule_sets initialize_simps_projections \
  irreducible_def lemma library_note notation proof_wanted recall suppress_compilation variable?"

/-- `nlinarith!`, `aesop?` and `ring1` count as their stems. -/
def isLibraryKeyword (word : String) : Bool :=
  let stem := (word.dropEndWhile fun c => c == '!' || c == '?' || c == '\'' || c.isDigit).copy
  libraryKeywords.contains word || libraryKeywords.contains stem

private def librarySymbols : List String := words "\
  ∑' ∏' ∫ ∮ ⨍ ‖ ⋃ ⋂ ⨆ ⨅ ∞ ≃ ≅ ⟪ 𝓝 Type* Sort* ℕ+ ℝ≥0 ℚ≥0 ⊤ ⊥ ⊔ ⊓ ᶜ ᵀ ⁻¹' ![ !![ →+ →* →ₗ ↪ ⧸ ⊗ ∆ ∠ ∂ \
  ∀ᶠ ∃ᶠ ∀ᵐ =ᶠ =O[ =o[ ×ˢ ⬝ᵥ ⟶ ⥤ ≫ ⋖ ↥ ⟦ ⌊ ⌈ √ ∃! ∑ ∏ ℝ [MOD [ZMOD [PMOD ^[ ''"

/-- The notation of Mathlib's that is in `code` and not `known`, if any. -/
def librarySymbol? (known : String → Bool) (code : String) : Option String :=
  librarySymbols.find? fun symbol =>
    -- `h''` and `xs[i]![j]` are Lean's own.
    let mayEndTerm := symbol.front == '\'' || symbol.front == '!'
    !known symbol && (code.splitOn symbol).dropLast.any fun before =>
      !mayEndTerm || before.back?.all fun c => c == ' ' || c == '('

/-- The cure for whatever only a library has. -/
def needsLibrary : String := "it needs a `--library` that has it"

end ReiChecker.Read
