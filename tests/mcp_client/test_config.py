"""Each printed entry, read by a parser that is not ours, starts a working server."""

import asyncio
import json
import os
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

AWKWARD_NAME = 'it\'s "a" \\ $HOME `x` #ℕ 😀\t\n\x1b\x7f.jsonl'


async def verify(server, expression):
    async with Client(server, read_timeout_seconds=100) as client:
        result = await client.call_tool("verify", {"expression": expression})
    return result.structured_content


@pytest.mark.parametrize(
    ("name", "parse", "table"),
    [
        ("claude-desktop", json.loads, "mcpServers"),
        ("claude-code", json.loads, "mcpServers"),
        ("codex", tomllib.loads, "mcp_servers"),
    ],
)
def test_the_entry_works_from_the_root_folder_with_no_path(binary, tmp_path, name, parse, table):
    command = [binary, "config", name, "--ledger", AWKWARD_NAME]
    printed = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    entry = parse(printed)[table]["rei-checker"]
    server = StdioServerParameters(
        command=entry["command"],
        args=entry["args"],
        env={"PATH": os.devnull, **entry.get("env", {})},
        cwd="/",
    )
    assert asyncio.run(verify(server, "1 + 1 = 2"))["verdict"] == "VALID"
    assert json.loads((tmp_path / AWKWARD_NAME).read_text())["verdict"] == "VALID"
