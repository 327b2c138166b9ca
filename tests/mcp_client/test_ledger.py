"""`ledger_query`, as the official client sees it."""

import json
import os
import shutil
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from mcp import Client, StdioServerParameters

pytestmark = pytest.mark.anyio

FIXTURE = Path(__file__).parent.parent / "fixtures" / "ledger-0.4.0.jsonl"


async def test_pages_satisfy_their_schema_and_hold_every_row(binary: Path, ledger: Path) -> None:
    shutil.copy(FIXTURE, ledger)
    arguments = ["mcp", "--tools", "ledger", "--ledger", str(ledger)]
    server = StdioServerParameters(command=str(binary), args=arguments, env=dict(os.environ))
    query: dict[str, object] = {"verdict": "UNDECIDED", "limit": 3}
    reasons = []
    async with Client(server, read_timeout_seconds=100) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        assert sorted(tools) == ["ledger_query", "stats", "verify"]
        tool = tools["ledger_query"]
        assert tool.annotations.read_only_hint
        assert not Draft202012Validator(tool.input_schema).is_valid({"limit": 0})
        for _ in range(3):
            Draft202012Validator(tool.input_schema).validate(query)
            result = await client.call_tool("ledger_query", query)
            page = result.structured_content
            Draft202012Validator(tool.output_schema).validate(page)
            assert [json.loads(block.text) for block in result.content] == [page]
            reasons += [row["reason_code"] for row in page["rows"]]
            query["cursor"] = page.get("next_cursor")
    assert query["cursor"] is None
    stored = [json.loads(line) for line in FIXTURE.read_text(encoding="utf-8").splitlines()]
    assert reasons == [row["reason_code"] for row in stored if "reason_code" in row]
