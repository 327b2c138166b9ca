"""`identify_sequence`, as the official client sees it."""

import math
import os

import anyio
import pytest

pytestmark = pytest.mark.anyio


async def test_every_kind_of_result_satisfies_the_schema(binary, serve, tmp_path):
    environment = {**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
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
    async with serve("--tools", "numeric", environment=environment) as server:

        def ask(terms):
            return server.ask("identify_sequence", terms=terms)

        assert not (await ask(terms[:5]))["available"]
        await anyio.run_process([binary, "data", "add", "oeis", stripped], env=environment)
        for kind, query in queries.items():
            assert [match["kind"] for match in (await ask(query))["matches"]] == [kind]
        refusal = await server.client.call_tool("identify_sequence", {"terms": terms[20:25]})
        assert refusal.is_error
        assert "send it as a string" in refusal.content[0].text
