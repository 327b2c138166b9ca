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
