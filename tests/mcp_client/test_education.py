"""The education tools, as the official client sees them."""

import json
import os

import pytest
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters

pytestmark = pytest.mark.anyio


async def test_education_results_satisfy_their_schemas(binary, ledger):
    arguments = ["mcp", "--tools", "education", "--ledger", str(ledger)]
    server = StdioServerParameters(command=str(binary), args=arguments, env=dict(os.environ))
    mixed = {"steps": ["x + x", "= 2*x", "f = 1", "x < x"], "assumptions": "(x : ℤ)"}
    twin_primes = "∀ n : ℕ, ∃ p, n < p ∧ Nat.Prime p ∧ Nat.Prime (p + 2)"
    calls = [
        ("locate_first_error", mixed, {"status": "ERROR_AFTER_UNDECIDED", "opening_steps": [1]}),
        ("locate_first_error", {"steps": ["1 < 2"]}, {"status": "ALL_VALID"}),
        ("boundary_report", mixed, {"verified_prefix": 2, "reason_breakdown": {"OUT_OF_SCOPE": 1}}),
        ("escalate", {"expression": "2 < 1"}, {"verdict": "INVALID"}),
        ("escalate", {"expression": "1 +"}, {"reason_code": "PARSE_FAILURE"}),
        ("escalate", {"expression": twin_primes}, {"verdict": "UNDECIDED"}),
    ]
    async with Client(server, read_timeout_seconds=100) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert set(tools) == {"stats", "verify", *(name for name, _, _ in calls)}
        for name, given, expected in calls:
            result = await client.call_tool(name, {**given, "timeout_ms": 45_000})
            answer = result.structured_content
            assert {field: answer[field] for field in expected} == expected
            assert [json.loads(block.text) for block in result.content] == [answer]
            Draft202012Validator(tools[name].input_schema).validate(given)
            Draft202012Validator(tools[name].output_schema).validate(answer)
            assert set(answer) <= set(tools[name].output_schema["properties"])
