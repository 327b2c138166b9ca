"""`identify_sequence`, as the official client sees it."""

import json
import math
import os

import anyio
import pytest
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters

pytestmark = pytest.mark.anyio


async def test_every_kind_of_result_satisfies_the_schema(binary, ledger, tmp_path):
    environment = {**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    arguments = ["mcp", "--tools", "numeric", "--ledger", str(ledger)]
    server = StdioServerParameters(command=str(binary), args=arguments, env=environment)
    terms = [math.factorial(n) for n in range(40)]
    stripped = tmp_path / "stripped"
    stripped.write_text(f"A000001 ,{','.join(map(str, terms[:30]))},\n")
    queries = {
        "exact": terms[15:21],
        "extended": [str(term) for term in terms],
        "scaled": [3 * term for term in terms[:8]],
        "differenced": [sum(terms[:n]) for n in range(9)],
        "summed": [terms[n + 1] - terms[n] for n in range(8)],
    }
    async with Client(server, read_timeout_seconds=100) as client:
        tool = {tool.name: tool for tool in (await client.list_tools()).tools}["identify_sequence"]

        async def ask(terms):
            Draft202012Validator(tool.input_schema).validate({"terms": terms})
            result = await client.call_tool(tool.name, {"terms": terms})
            Draft202012Validator(tool.output_schema).validate(result.structured_content)
            assert json.loads(result.content[0].text) == result.structured_content
            return result.structured_content

        assert not (await ask(terms[:5]))["available"]
        await anyio.run_process([binary, "data", "add", "oeis", stripped], env=environment)
        for kind, query in queries.items():
            assert [match["kind"] for match in (await ask(query))["matches"]] == [kind]
        refusal = await client.call_tool(tool.name, {"terms": terms[20:25]})
        assert refusal.is_error
        assert "send it as a string" in refusal.content[0].text
