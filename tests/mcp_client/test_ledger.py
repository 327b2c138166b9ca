"""`ledger_query`, as the official client sees it."""

import json
import shutil
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

pytestmark = pytest.mark.anyio

FIXTURE = Path(__file__).parent.parent / "fixtures" / "ledger-0.4.0.jsonl"


async def test_pages_satisfy_their_schema_and_hold_every_row(serve, ledger):
    shutil.copy(FIXTURE, ledger)
    query = {"verdict": "UNDECIDED", "limit": 3}
    reasons = []
    async with serve("--tools", "ledger") as server:
        assert sorted(server.tools) == ["ledger_query", "stats", "verify"]
        tool = server.tools["ledger_query"]
        assert tool.annotations.read_only_hint
        assert not Draft202012Validator(tool.input_schema).is_valid({"limit": 0})
        for _ in range(3):
            page = await server.ask("ledger_query", **query)
            reasons += [row["reason_code"] for row in page["rows"]]
            query["cursor"] = page.get("next_cursor")
    assert query["cursor"] is None
    stored = [json.loads(line) for line in FIXTURE.read_text(encoding="utf-8").splitlines()]
    assert reasons == [row["reason_code"] for row in stored if "reason_code" in row]
