"""`funsearch`, as the official client sees it, with this venv's Python and its NumPy."""

import json
import os
import sys

import pytest
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters

pytestmark = pytest.mark.anyio

WITH_NUMPY = {
    "cap_set": "import numpy as np\ndef solve(n): return np.linalg.inv(np.eye(n))",
    "online_bin_packing": "import numpy as np\ndef priority(item, bins): return item - np.array(bins)",
}


@pytest.mark.parametrize("problem", WITH_NUMPY)
async def test_a_search_with_numpy_satisfies_the_schemas(binary, ledger, tmp_path, problem):
    environment = {**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    environment["REI_CHECKER_PYTHON"] = sys.executable
    arguments = ["mcp", "--tools", "funsearch", "--ledger", str(ledger)]
    server = StdioServerParameters(command=str(binary), args=arguments, env=environment)
    async with Client(server, read_timeout_seconds=100) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert set(tools) == {"verify", "stats", "funsearch"}
        tool = tools["funsearch"]

        async def ask(action, **rest):
            call = {"action": action, "problem_id": problem, "timeout_s": 50, **rest}
            Draft202012Validator(tool.input_schema).validate(call)
            result = await client.call_tool(tool.name, call)
            Draft202012Validator(tool.output_schema).validate(result.structured_content)
            assert json.loads(result.content[0].text) == result.structured_content
            assert set(result.structured_content) <= set(tool.output_schema["properties"])
            return result.structured_content

        starter = await ask("evaluate", program_src=(await ask("status"))["starter_program"])
        program = WITH_NUMPY[problem]
        scored = await ask("evaluate", program_src=program)
        assert scored["score"] == (4 if problem == "cap_set" else starter["score"]), scored
        assert not (await ask("register", program_src="1 / 0", score=99999))["accepted"]
        kept = await ask("register", program_src=program, score=1, behavior=scored["behavior"])
        assert kept["new_global_best"]
        status = await ask("status", top_k=1)
        assert (status["best_program"], status["best_score"]) == (program, scored["score"])
