"""The tools that search Lean's environment and take theorems apart, under the official client."""

import json
import os

import anyio
import pytest
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters

pytestmark = pytest.mark.anyio

PROSE = "Let n be a positive integer. Set m = n + 1. Then n is odd if and only if m is even."
CALLS = [
    ("search_formal_math", {"query": "Nat.gcd", "k": 3.0}, {"backends": ["local"]}),
    ("search_formal_math", {"query": "banana (bread"}, {"hits": []}),
    ("applicability_checklist", {"candidate_statement": "Nat.mul_eq_zero"}, {"method": "exact"}),
    ("applicability_checklist", {"candidate_statement": PROSE}, {"notation": ["Set m = n + 1"]}),
    ("applicability_checklist", {"candidate_statement": "Let x be real."}, {"conclusion": None}),
    (
        "mapping_scaffold",
        {"problem": "(a : ℕ) (h : a ∣ 6) : a ≤ 6", "candidate_statement": "Nat.le_of_dvd"},
        {"conclusion_unifies": True},
    ),
    (
        "mapping_scaffold",
        {"problem": "Let k be an odd integer.", "candidate_statement": PROSE, "language": "prose"},
        {"method": "heuristic"},
    ),
]


async def test_formal_search_results_satisfy_their_schemas(binary, ledger):
    # A command waits for the index, however slow the machine.
    await anyio.run_process([binary, "search", "formal", "id"])
    arguments = ["mcp", "--tools", "search", "--ledger", str(ledger)]
    server = StdioServerParameters(command=str(binary), args=arguments, env=dict(os.environ))
    async with Client(server, read_timeout_seconds=100) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        for name, given, expected in CALLS:
            result = await client.call_tool(name, given)
            answer = result.structured_content
            assert {field: answer[field] for field in expected} == expected
            assert [json.loads(block.text) for block in result.content] == [answer]
            Draft202012Validator(tools[name].input_schema).validate(given)
            Draft202012Validator(tools[name].output_schema).validate(answer)
            assert set(answer) <= set(tools[name].output_schema["properties"])
            assert tools[name].annotations.read_only_hint
    assert not ledger.exists()
