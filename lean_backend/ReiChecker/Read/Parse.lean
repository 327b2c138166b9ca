import Lean.Parser.Extension
import ReiChecker.Limits
import ReiChecker.Outcome
import ReiChecker.Read.Missing
import ReiChecker.Read.Tree

/-! Runs Lean's parser on one field. Fields are never joined, so none can reach into another. -/

namespace ReiChecker.Read
open Lean Parser

/-- Parses from `start` and returns the parser's final state. -/
def runParser (parser : ParserFn) (input : InputContext) (start : String.Pos.Raw := 0) :
    CoreM ParserState := do
  let env ← getEnv
  let context : ParserModuleContext := {
    env, options := ← getOptions, currNamespace := ← getCurrNamespace, openDecls := ← getOpenDecls }
  let state := (mkParserState input.inputString).setPos start
  return (andthenFn whitespace parser).run input context (getTokenTable env) state

/-- The tree that was parsed, or a refusal that gives Lean's message and its place. -/
def treeOf (input : InputContext) (state : ParserState) : CoreM Syntax := do
  if let some (position, _, error) := state.allErrors[0]? then
    let tokens := getTokenTable (← getEnv)
    if let some symbol := librarySymbol? (tokens.find? · |>.isSome) input.inputString then
      refuse .missingLibrary m!"`{symbol}` is Mathlib's notation; it needs a `--library` that has it"
    let ⟨line, column⟩ := input.fileMap.toPosition position
    refuse .parseFailure m!"{input.fileName}:{line}:{column}: error: {toString error}"
  let tree := state.stxStack.back
  if deeperThan Limits.syntaxDepth tree then
    refuse .pastLimit m!"the {input.fileName} nests deeper than {Limits.syntaxDepth} levels"
  return tree

/-- Succeeds only where the field ends. -/
def endOfField : ParserFn := fun context state =>
  if context.atEnd state.pos then state else state.mkError "end of input"

/-- Parses a whole field. -/
def parseField (parser : ParserFn) (input : InputContext) : CoreM Syntax := do
  treeOf input (← runParser (andthenFn parser endOfField) input)

end ReiChecker.Read
