#!/usr/bin/env python3
"""Times this server and oracle-mcp on 100,000 rows, from sending a call to reading its answer.

Fails if the answers differ, or if a workload is not ten times as fast as on the peer.
"""

import argparse
import json
import random
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import median

from client import Json, mebibytes, processor_ms
from oracle_client import Oracle, both, write
from oracle_compare import comparable
from timing import heading, milliseconds, row

TARGET = 10
TESTS, MODULES = 100_000, 10
PIPELINES = {
    "filter": "de test t; donde t.passed == false y t.quarantined == false; resumen contar(1)",
    "arithmetic": "de test t; resumen promedio(t.ms * 2 - 1)",
    "group": "de test t; agrupar:;     clave module = t.module;     agregado spent = suma(t.ms); "
    "donde spent > 1000; resumen contar(1)",
    "join": "de module m; unir test t; donde t.module == m.name; resumen suma(t.ms)",
    "exclusion": "de module m; sin test t donde t.module == m.name; resumen contar(1)",
}


def measure(name: str) -> str:
    lines = [*PIPELINES[name].split("; "), "umbral <= 0 segun tanteo", 'alcance "made up"']
    return f"medida bench.{name}:\n" + "".join(f"    {line}\n" for line in lines)


def evidence(rng: random.Random) -> Json:
    tests = [
        {
            "n": number,
            "name": f"test_{rng.randrange(10**9)}",
            "module": f"module_{rng.randrange(MODULES - 1)}",
            "passed": rng.random() < 0.99,
            "quarantined": rng.random() < 0.1,
            "ms": rng.randrange(1000),
        }
        for number in range(TESTS)
    ]
    return {"test": tests, "module": [{"name": f"module_{number}"} for number in range(MODULES)]}


def ragged(rng: random.Random) -> Json:
    """The same with what is slower to read: floats, signs, escapes and a field that comes and goes."""
    rows = evidence(rng)
    for test in rows["test"]:
        test.update(n=-test["n"], name=f'{test["name"]} año "x"', ms=test["ms"] / 8 - 3)
        if rng.random() < 0.3:
            test["note"] = "retried"
    return rows


def timed(server: Oracle, call: bytes) -> tuple[float, float]:
    """The wall time and the processor time."""
    before = processor_ms(server.process.pid)
    wall = milliseconds(lambda: server.exchange(call))
    return wall, processor_ms(server.process.pid) - before


def medians(servers: Iterable[Oracle], call: bytes, repeats: int) -> list[list[float]]:
    """For each kind of time, each server's. They take turns, since a shared machine's speed drifts."""
    rounds = [[timed(server, call) for server in servers] for _ in range(repeats)]
    by_server = list(zip(*rounds, strict=True))
    return [[median(times[kind] for times in own) for own in by_server] for kind in range(2)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("peer", type=Path, help="the oracle-mcp program")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--ragged", action="store_true", help="use rows that are slower to read")
    options = parser.parse_args()
    rows = (ragged if options.ragged else evidence)(random.Random(1))
    calls: dict[str, tuple[str, Json]] = {
        name: ("oracle_evaluate", {"medida": {"id": f"bench.{name}"}, "evidencia": rows})
        for name in PIPELINES
    }
    calls["judge, all five"] = ("oracle_judge", {"evidencia": rows})
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), {f"catalogos/{name}.oracle": measure(name) for name in PIPELINES})
        with both(options.binary, options.peer, Path(folder)) as servers:
            heading("Workload", "Wall, ms", "Peer", "Ratio", "Processor, ms", "Peer", "Ratio")
            for name, (tool, arguments) in calls.items():
                one, other = (comparable(server.ask(tool, arguments)) for server in servers)
                if one != other or isinstance(one, str):
                    sys.exit(f"{name}: {json.dumps(one)} against {json.dumps(other)}")
                call, cells = servers[0].encode(tool, arguments), []
                for ours, theirs in medians(servers, call, options.repeats):
                    ratios.append(theirs / ours)
                    cells += [f"{ours:.0f}", f"{theirs:.0f}", f"{ratios[-1]:.1f}"]
                row(name, *cells)
            ours, theirs = (mebibytes(server.process.pid, "VmHWM") for server in servers)
            print(f"\nPeak memory: {ours:.0f} MiB, and the peer's {theirs:.0f} MiB")
    sys.exit(0 if min(ratios) >= TARGET else 1)


if __name__ == "__main__":
    main()
