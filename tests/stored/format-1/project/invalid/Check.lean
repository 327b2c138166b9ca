import Lean
/-!
The harness's budgets. Steps are thousands of Lean's heartbeats, so a verdict does not depend on the
machine. A current core does roughly 10,000 steps a second in tactics, and 800 in the kernel.
-/

namespace ReiChecker.Limits

/-- Steps to read a claim, and to elaborate each command of a context. Lean's own default. -/
def readingSteps : Nat := 200000

/-- Steps for the kernel to check one declaration. -/
def kernelSteps : Nat := 8000

/-- The same for a submitted proof. Lean's own default. -/
def proofKernelSteps : Nat := 200000

/-- Recursion depth of the elaborator and of tactics. -/
def elaborationDepth : Nat := 4096

/-- Recursion depth of the kernel. It must fit the worker's stack. -/
def kernelDepth : Nat := 200000

/-- Depth of a syntax tree. A sum of `n` terms is `n` deep. -/
def syntaxDepth : Nat := 20000

/-- Size of an exact value: about five million decimal digits. The kernel stops at this exponent. -/
def numberBits : Nat := 2 ^ 24

/-- Characters of a `detail`. -/
def detailLength : Nat := 2000

/-- Characters of a `kernel_error`. -/
def messageLength : Nat := 20000

end ReiChecker.Limits


/-! What the judge is given, and what it may answer. All of it is plain data. -/

namespace ReiChecker.Judge
open Lean

/-- A claim as read. Trusted: it says what a verdict is about. -/
structure Statement where
  /-- What the proposition names beyond the base, each after its dependencies. -/
  definitions : Array Declaration
  levelParams : List Name
  proposition : Expr
  deriving Inhabited

/-- What a proof sets out to show. -/
inductive Aim
  /-- The claim, in every universe. -/
  | claim
  /-- Its negation. One choice of universes is enough to refute a claim about all. -/
  | negation (levels : List Level)
  deriving Inhabited

/-- Untrusted. -/
structure Proof where
  aim : Aim
  /-- Fresh declarations that `term` needs, each after its dependencies. -/
  lemmas : Array Declaration
  term : Expr
  deriving Inhabited

inductive Rejection
  | forbiddenAxiom (name : Name)
  /-- An unsafe or partial declaration, for which the kernel does not check termination. -/
  | unchecked (name : Name)
  | wrongUniverseCount
  | kernel (declaration : Name) (error : Kernel.Exception)
  /-- A theorem of the statement's for which no proof came. -/
  | unproved (name : Name)
  /-- The submission gives a name of the statement's another definition. -/
  | redefined (name : Name)

/-- Whether the kernel gave up, which says nothing against the proof. -/
def Rejection.ranOut : Rejection → Bool
  | .kernel _ .deterministicTimeout | .kernel _ .deepRecursion | .kernel _ .excessiveMemory => true
  | _ => false

def nameOf (declaration : Declaration) : Name := declaration.getTopLevelNames.headD .anonymous

/-- The proposition that a proof with this aim must have as its type. -/
def Statement.goal (statement : Statement) : Aim → Expr
  | .claim => statement.proposition
  | .negation levels =>
    mkNot (statement.proposition.instantiateLevelParams statement.levelParams levels)

end ReiChecker.Judge


/-!
The axiom audit. It runs before the kernel sees anything, because `Lean.reduceBool` and
`Lean.reduceNat` make the kernel run compiled code; their opaque values name `Lean.trustCompiler`.
-/

namespace ReiChecker.Judge
open Lean

def permittedAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- The pinned environment that every judgement starts from. -/
structure Base where
  env : Kernel.Environment
  /-- The axioms behind each constant of `env` met so far. `env` never changes. -/
  axioms : IO.Ref (NameMap (List Name))

def Base.new (env : Kernel.Environment) : BaseIO Base :=
  return { env, axioms := ← IO.mkRef {} }

abbrev JudgeM := ReaderT Base (EIO Rejection)

private def union (xs ys : List Name) : List Name := ys.foldl (·.insert ·) xs

/-- Every constant in a declaration's types and values, opaque ones too. -/
def constantsOf (declaration : Declaration) : Array Name := Id.run <|
  declaration.foldExprM (fun names e => pure (names ++ e.getUsedConstants)) #[]

/-- A family of inductive types and its constructors count as one node, so there are no cycles. -/
private def dependencies (env : Kernel.Environment) : ConstantInfo → Array Name
  | .inductInfo type =>
    let members := type.all.flatMap fun name =>
      if let some (.inductInfo member) := env.find? name then name :: member.ctors else []
    let types := members.filterMap fun name => (env.find? name).map (·.type)
    (types.toArray.flatMap (·.getUsedConstants)).filter (!members.contains ·)
  | info =>
    let inValue := (info.value? (allowOpaque := true)).map (·.getUsedConstants)
    info.type.getUsedConstants ++ inValue.getD #[]

/-- The axioms behind a constant of the base. Other names are audited where they are declared. -/
private partial def axiomsBehind (name : Name) : JudgeM (List Name) := do
  let base ← read
  if let some known := (← base.axioms.get).find? name then return known
  let some info := base.env.find? name | return []
  if info.isUnsafe || info.isPartial then throw (.unchecked name)
  let mut found := []
  if info matches .axiomInfo _ then
    unless permittedAxioms.contains name do throw (.forbiddenAxiom name)
    found := [name]
  for dependency in dependencies base.env info do
    found := union found (← axiomsBehind dependency)
  base.axioms.modify (·.insert name found)
  return found

private def requireCheckable (declaration : Declaration) : JudgeM Unit :=
  match declaration with
  | .thmDecl _ | .defnDecl { safety := .safe, .. } | .opaqueDecl { isUnsafe := false, .. }
  | .inductDecl (isUnsafe := false) .. => pure ()
  | .axiomDecl value => throw (.forbiddenAxiom value.name)
  | _ => throw (.unchecked (nameOf declaration))

/-- The axioms that new declarations rest on, all of them permitted. -/
def audit (declarations : Array Declaration) : JudgeM (List Name) := do
  let mut found := []
  for declaration in declarations do
    requireCheckable declaration
    for name in constantsOf declaration do
      found := union found (← axiomsBehind name)
  return permittedAxioms.filter found.contains

end ReiChecker.Judge


/-! Turns constants of an elaborated environment back into declarations that a kernel can replay. -/

namespace ReiChecker.Judge
open Lean

/-- The declaration that introduced a constant. Constructors and recursors come with their type. -/
partial def declarationOf? (env : Kernel.Environment) (name : Name) : Option Declaration := do
  match ← env.find? name with
  | .axiomInfo value => return .axiomDecl value
  | .defnInfo value => return .defnDecl value
  | .thmInfo value => return .thmDecl value
  | .opaqueInfo value => return .opaqueDecl value
  | .quotInfo _ => return .quotDecl
  | .ctorInfo value => declarationOf? env value.induct
  | .recInfo value => declarationOf? env (← value.all.head?)
  | .inductInfo value =>
    let types ← value.all.mapM fun name => do
      let .inductInfo type ← env.find? name | none
      let ctors ← type.ctors.mapM fun name => return { name, type := (← env.find? name).type }
      return { name, type := type.type, ctors }
    return .inductDecl value.levelParams value.numParams types value.isUnsafe

/-- The declarations that `roots` need, each after its dependencies. `find?` says what is new. -/
partial def inDependencyOrder (find? : Name → Option Declaration) (roots : Array Name) :
    Array Declaration :=
  (roots.forM visit |>.run ({}, #[])).2.2
where
  visit (name : Name) : StateM (NameSet × Array Declaration) Unit := do
    let some declaration := find? name | return
    if (← get).1.contains (nameOf declaration) then return
    modify fun (seen, ordered) => (seen.insert (nameOf declaration), ordered)
    (constantsOf declaration).forM visit
    modify fun (seen, ordered) => (seen, ordered.push declaration)

/-- The declarations of `env` that `roots` need, but for those that the base or `known` holds. -/
def declarationsBehind (base : Base) (env : Kernel.Environment) (roots : Array Name)
    (known : Array Declaration := #[]) : Array Declaration :=
  let known := NameSet.ofArray (known.map nameOf)
  inDependencyOrder (roots := roots) fun name => do
    guard (base.env.find? name).isNone
    (declarationOf? env name).filter fun declaration => !known.contains (nameOf declaration)

end ReiChecker.Judge


/-!
Declarations as data from another process. The input is a JSON array of rows; a row is a tag and
its fields, and refers to earlier names, levels and terms by their number within their kind.
-/

namespace ReiChecker.Judge
open Lean

private structure Tables where
  names : Array Name := #[.anonymous]
  levels : Array Level := #[.zero]
  terms : Array Expr := #[]
  declarations : Array Declaration := #[]

private def lookUp {α} (table : Array α) (index : Json) : Except String α := do
  let some found := table[← index.getNat?]? | throw s!"row {index} is not defined yet"
  return found

private def each {α} (read : Json → Except String α) (array : Json) : Except String (List α) := do
  (← array.getArr?).toList.mapM read

private def binderInfo : Json → BinderInfo
  | .str "implicit" => .implicit
  | .str "instance" => .instImplicit
  | _ => .default

private def hints : Json → ReducibilityHints
  | .str "abbrev" => .abbrev
  | height => (height.getNat?.toOption.map (.regular ·.toUInt32)).getD .opaque

private def term? (tables : Tables) (row : List Json) : Except String (Option Expr) := do
  let (name, level, term) := (lookUp tables.names, lookUp tables.levels, lookUp tables.terms)
  match row with
  | [.str "app", f, a] => return Expr.app (← term f) (← term a)
  | [.str "var", index] =>
    -- Lean aborts on an index that does not fit a term's header.
    unless (← index.getNat?) < 2 ^ 19 do throw "a bound variable is out of range"
    return Expr.bvar (← index.getNat?)
  | [.str "sort", u] => return Expr.sort (← level u)
  | [.str "const", n, us] => return Expr.const (← name n) (← each level us)
  | [.str "fun", n, t, b, info] => return Expr.lam (← name n) (← term t) (← term b) (binderInfo info)
  | [.str "all", n, t, b, info] =>
    return Expr.forallE (← name n) (← term t) (← term b) (binderInfo info)
  | [.str "let", n, t, v, b] => return Expr.letE (← name n) (← term t) (← term v) (← term b) false
  | [.str "nat", .str digits] => digits.toNat?.elim (throw "not a numeral") (pure <| mkRawNatLit ·)
  | [.str "string", .str text] => return mkStrLit text
  | [.str "proj", n, index, e] => return Expr.proj (← name n) (← index.getNat?) (← term e)
  | _ => return none

/-- Nothing decodes as unsafe or partial: the kernel checks it all as safe. -/
private def declaration (tables : Tables) (row : List Json) : Except String Declaration := do
  let (name, term) := (lookUp tables.names, lookUp tables.terms)
  let header n us t : Except String ConstantVal :=
    return { name := ← name n, levelParams := ← each name us, type := ← term t }
  let typed (entry : Json) := return (← name (← entry.getArrVal? 0), ← term (← entry.getArrVal? 1))
  match row with
  | [.str "theorem", n, us, t, v] => return .thmDecl { ← header n us t with value := ← term v }
  | [.str "def", n, us, t, v, h] =>
    return .defnDecl { ← header n us t with value := ← term v, hints := hints h, safety := .safe }
  | [.str "opaque", n, us, t, v] =>
    return .opaqueDecl { ← header n us t with value := ← term v, isUnsafe := false }
  | [.str "axiom", n, us, t] => return .axiomDecl { ← header n us t with isUnsafe := false }
  | [.str "inductive", us, parameters, types] =>
    let types ← types |> each fun entry => do
      let (name, type) ← typed entry
      let constructors ← each typed (← entry.getArrVal? 2)
      return { name, type, ctors := constructors.map fun (name, type) => { name, type } }
    return .inductDecl (← each name us) (← parameters.getNat?) types false
  | _ => throw s!"unknown row {row.head?.getD .null}"

private def addRow (tables : Tables) (row : Json) : Except String Tables := do
  let row := (← row.getArr?).toList
  let (name, level) := (lookUp tables.names, lookUp tables.levels)
  let addName (new : Name) := { tables with names := tables.names.push new }
  let addLevel (new : Level) := { tables with levels := tables.levels.push new }
  match row with
  | [.str "name", parent, .str part] => return addName (.str (← name parent) part)
  | [.str "name", parent, part] => return addName (.num (← name parent) (← part.getNat?))
  | [.str "succ", u] => return addLevel (.succ (← level u))
  | [.str "max", u, v] => return addLevel (.max (← level u) (← level v))
  | [.str "imax", u, v] => return addLevel (.imax (← level u) (← level v))
  | [.str "param", n] => return addLevel (.param (← name n))
  | _ =>
    if let some term ← term? tables row then return { tables with terms := tables.terms.push term }
    let declaration ← declaration tables row
    return { tables with declarations := tables.declarations.push declaration }

def decode (rows : Json) : Except String (Array Declaration) := do
  return (← (← rows.getArr?).foldlM addRow {}).declarations

end ReiChecker.Judge


/-! The only source of verdicts: audit, then replay in the kernel on top of the pinned base. -/

namespace ReiChecker.Judge
open Lean

/-- Evidence that the kernel checked a proof. Only this file can make one. -/
structure Accepted where
  private mk ::
  aim : Aim
  axioms : List Name

def verdictName : Name := `ReiChecker.verdict

/--
Everything that the kernel must check, in order. The last declaration is the theorem; its type is
taken from the statement, never from the proof. The statement's definitions come first and the
kernel refuses a name twice, so a proof cannot replace one.
-/
def declarations (statement : Statement) (proof : Proof) : Array Declaration :=
  (statement.definitions ++ proof.lemmas).push <| .thmDecl {
    name := verdictName
    levelParams := statement.levelParams
    type := statement.goal proof.aim
    value := proof.term }

/-- Audits and replays declarations. Returns the axioms that they rest on. -/
def check (declarations : Array Declaration) (steps : Nat) (cancel : Option IO.CancelToken := none) :
    JudgeM (List Name) := do
  let axioms ← audit declarations
  let env := (← read).env
  -- The kernel counts steps per thread, and only a new task starts the count again.
  let replay := Task.spawn fun _ => declarations.foldlM (init := env) fun env declaration =>
    env.addDeclCore (steps * 1000).toUSize Limits.kernelDepth.toUSize declaration cancel
      |>.mapError (Rejection.kernel (nameOf declaration))
  if let .error rejection ← IO.wait replay then throw rejection
  return axioms

def judge (statement : Statement) (proof : Proof) (steps : Nat := Limits.kernelSteps)
    (cancel : Option IO.CancelToken := none) : JudgeM Accepted := do
  if let .negation levels := proof.aim then
    unless levels.length == statement.levelParams.length do throw .wrongUniverseCount
  return ⟨proof.aim, ← check (declarations statement proof) steps cancel⟩

end ReiChecker.Judge


/-! Checks a certificate. This file ends the `Check.lean` that is written beside one. -/

namespace ReiChecker.Export
open Lean

/-- Prints each theorem, after the definitions that its statement rests on. -/
private def printStatements (base : Judge.Base) (declarations : Array Declaration)
    (theorems : Array Name) : MetaM Unit := do
  for declaration in declarations do
    setEnv (← ofExceptKernelException ((← getEnv).addDeclCore 0 0 declaration none (doCheck := false)))
  let statements ← theorems.mapM getConstInfo
  let env := (← getEnv).toKernelEnv
  let meaning := Judge.inDependencyOrder (roots := statements.flatMap (·.type.getUsedConstants))
    fun name => do
      guard (base.env.find? name).isNone
      (Judge.declarationOf? env name).filter (!· matches .thmDecl _)
  for declaration in meaning do
    if let .defnDecl { name, type, value, .. } := declaration then
      IO.println s!"def {name} : {← Meta.ppExpr type} :=\n  {← Meta.ppExpr value}"
    else for name in declaration.getNames do
      IO.println s!"{name} : {← Meta.ppExpr (← getConstInfo name).type}"
  for statement in statements do
    IO.println s!"theorem {statement.name} : {← Meta.ppExpr statement.type}"

private def describe : Judge.Rejection → IO String
  | .kernel name error => return s!"{name}: {← (error.toMessageData {}).toString}"
  | .forbiddenAxiom name => return s!"the axiom {name} is not permitted"
  | _ => return "a declaration is not one that the kernel checks in full"

private def checkFile (path : System.FilePath) : IO Unit := do
  let json ← IO.ofExcept (Json.parse (← IO.FS.readFile path))
  let imports ← IO.ofExcept (json.getObjValAs? (Array Name) "imports")
  let declarations : Array Declaration ← IO.ofExcept (json.getObjVal? "declarations" >>= Judge.decode)
  let theorems ← IO.ofExcept (json.getObjValAs? (Array Nat) "theorems")
  let theorems ← theorems.mapM fun (index : Nat) => do
    let some (.thmDecl { name, .. }) := declarations[index]? | throw (.userError "a theorem is missing")
    return name
  if theorems.isEmpty then throw (.userError "there is no theorem")
  unsafe enableInitializersExecution
  let env ← importModules (imports.map ({ module := · })) {} (loadExts := true)
  let base ← Judge.Base.new env.toKernelEnv
  match ← ((Judge.check declarations (steps := 0)).run base).toBaseIO with
  | .error rejection => throw (.userError (← describe rejection))
  | .ok axioms =>
    let options := [`pp.numericTypes, `pp.funBinderTypes, `pp.deepTerms].foldl (·.setBool · true) {}
    let context := { fileName := "", fileMap := default, options, maxHeartbeats := 0 }
    discard <| (printStatements base declarations theorems).toIO context { env }
    IO.println s!"imports: {imports.toList}\naxioms: {axioms}"

def recheck (arguments : List String) : IO UInt32 := do
  try
    checkFile (arguments.headD "certificate.json")
    IO.println "ACCEPTED"
    return 0
  catch error =>
    IO.println s!"REJECTED: {error}"
    return 1

end ReiChecker.Export

def main := ReiChecker.Export.recheck
