"""The `oracle` set, as the official client sees it."""

import json
import subprocess
from pathlib import Path

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

pytestmark = pytest.mark.anyio

SAMPLE = Path(__file__).parent.parent / "oracle"
FLAGS = ["--tools", "oracle", "--project", str(SAMPLE / "project")]


def greatest(bound):
    lines = ["de t a", "resumen max(a.v)", f"umbral <= {bound} segun tanteo", 'alcance "none"']
    return {"texto": "\n".join(["medida x.m:", *lines]), "formato": "oracle"}


def calls():
    for line in (SAMPLE / "calls.jsonl").read_text().splitlines():
        call = json.loads(line)
        if "result" in call:
            yield call["tool"], call["arguments"]
    for value, bound in [("a", '"b"'), (True, "true"), (0.5, "1")]:
        yield "oracle_evaluate", {"medida": greatest(bound), "evidencia": {"t": [{"v": value}]}}
    case = {"id": "no relation", "espera": "sin_evidencia", "evidencia": {}}
    yield "oracle_challenge", {"medida": greatest(1), "casos": [case]}
    yield "oracle_judge", {"evidencia": {"test": [{}]}}
    yield "oracle_tasks", {"accion": "hechos"}


async def test_every_kind_of_result_satisfies_its_schema(serve):
    async with serve(*FLAGS) as server:
        assert set(server.tools) == {"verify", "stats"} | {name for name, _ in calls()}
        for name, arguments in calls():
            assert server.tools[name].annotations.read_only_hint
            await server.ask(name, **arguments)
        faulty = {"medida": {"texto": "no format"}}
        refusal = await server.client.call_tool("oracle_challenge", faulty)
        assert refusal.is_error
        assert refusal.content[0].text.startswith("ARGUMENTOS_INVALIDOS")


@pytest.fixture
def url(binary, ledger):
    command = [binary, "mcp", *FLAGS, "--http", "0", "--ledger", ledger]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        yield next(line.split()[-1] for line in server.stderr if "listening on" in line)
        server.terminate()


async def test_large_integers_are_exact_over_http(url):
    call = {"medida": greatest(10**30), "evidencia": {"t": [{"v": 10**30 + 1}]}}
    async with (
        httpx2.AsyncClient(timeout=100, trust_env=False) as http,
        Client(streamable_http_client(url, http_client=http)) as client,
    ):
        answer = json.loads((await client.call_tool("oracle_evaluate", call)).content[0].text)
    assert (answer["estado"], answer["valor"]) == ("rojo", 10**30 + 1)
