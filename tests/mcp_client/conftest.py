"""Runs the binary named by REI_CHECKER under the official MCP client."""

import os
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def binary():
    if "REI_CHECKER" not in os.environ:
        pytest.fail("set REI_CHECKER to the rei-checker binary, or run scripts/test")
    return Path(os.environ["REI_CHECKER"]).absolute()


@pytest.fixture
def ledger(tmp_path):
    return tmp_path / "ledger.jsonl"


@pytest.fixture(params=["legacy", "auto"])
def client(request, binary, ledger):
    """Not yet connected. `legacy` opens with `initialize`, `auto` with `server/discover`."""
    server = StdioServerParameters(
        command=str(binary), args=["mcp", "--ledger", str(ledger)], env=dict(os.environ)
    )
    return Client(server, mode=request.param, read_timeout_seconds=100)
