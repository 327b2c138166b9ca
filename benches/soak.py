#!/usr/bin/env python3
"""Sends mixed calls to one MCP server while its workers are killed at random. Linux only.

Fails on a hang, a wrong or unexplained answer, a lost row, an orphan, or growth of the server.
"""

import argparse
import faulthandler
import json
import random
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from client import Json, Server, mebibytes, status

IN_FLIGHT = 16
HANG_SECONDS = 120
MAX_GROWTH_MIB = 8
INTERRUPTED = ("the worker ended (signal: 9", "Broken pipe")


def mixed_call(rng: random.Random) -> tuple[str, Json, str | None]:
    """A tool, its arguments and the answer that is due. Most are cheap, to keep a run short."""
    a, b = rng.randrange(1000), rng.randrange(1000)
    true, false = (f"({a} : Nat) + {b} = {a + b + error}" for error in (0, 1))
    defined = {"expression": f"k = {a}", "context": f"def k : Nat := {a}"}
    endless = {"statement": true, "proof": "by repeat skip", "timeout_ms": 20}
    weighted: list[tuple[int, str, Json, str | None]] = [
        (120, "verify", {"expression": true}, "VALID"),
        (80, "verify", {"expression": false}, "INVALID"),
        (10, "verify", defined, "VALID"),
        (450, "verify", {"expression": f"{a} +"}, "UNDECIDED"),
        (2, "verify", {"expression": "1" * 70_000}, "UNDECIDED"),
        (30, "verify_formal", {"statement": true, "proof": "Eq.refl _"}, "VERIFIED_PROOF"),
        (15, "verify_formal", {"statement": false, "proof": "Eq.refl _"}, "REFUTED"),
        (200, "verify_formal", {"statement": false, "proof": "sorry"}, "REJECTED"),
        (1, "verify_formal", endless, "UNDETERMINED"),
        (60, "verify", {"expression": true, "timeout_ms": 0}, "UNDECIDED"),
        (32, "stats", {}, None),
    ]
    _, tool, arguments, due = rng.choices(weighted, [call[0] for call in weighted])[0]
    return tool, arguments if tool == "stats" else {"timeout_ms": 50_000, **arguments}, due


@dataclass
class Observed:
    counts: Counter[str] = field(default_factory=Counter)
    workers: set[int] = field(default_factory=set)
    server_heaps: list[float] = field(default_factory=list)
    worker_heaps: list[float] = field(default_factory=list)


def heap_mib(pid: int) -> float:
    return round(mebibytes(pid, "RssAnon"), 1)


def exercise(server: Server, calls: int, kill_every: int, rng: random.Random) -> Observed:
    seen = Observed()
    pending: dict[int, str | None] = {}
    for answered in range(calls):
        while len(pending) < min(IN_FLIGHT, calls - answered):
            tool, arguments, due = mixed_call(rng)
            pending[server.send(tool, arguments)] = due
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        call, result = server.receive()
        due = pending.pop(call)
        seen.counts["rows_due"] += due is not None
        if (result.get("verdict") or result.get("proof_status")) != due:
            was_killed = any(cause in result.get("detail", "") for cause in INTERRUPTED)
            seen.counts["interrupted" if was_killed else "unexpected"] += 1
            if not was_killed:
                print(f"expected {due}: {result}", file=sys.stderr)
        if kill_every and rng.randrange(kill_every) == 0 and (workers := server.workers()):
            seen.workers.update(workers)
            seen.counts["kills"] += server.kill_worker(rng.choice(workers))
        if (answered + 1) % max(calls // 10, 1) == 0:
            seen.workers.update(workers := server.workers())
            seen.server_heaps.append(heap_mib(server.process.pid))
            seen.worker_heaps.append(max(map(heap_mib, workers), default=0))
    return seen


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, nargs="?", default="target/release/rei-checker")
    parser.add_argument("--calls", type=int, default=100_000)
    parser.add_argument("--kill-every", type=int, default=1000, help="mean calls a kill; 0: never")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        ledger, start = Path(scratch, "ledger.jsonl"), time.monotonic()
        with Server(options.binary, ledger, "--tools", "proof") as server:
            seen = exercise(server, options.calls, options.kill_every, random.Random(options.seed))
        with ledger.open() as lines:
            rows = sum("verdict" in json.loads(line) for line in lines)
    seconds = round(time.monotonic() - start)
    time.sleep(2)
    states = (status(pid).get("State", "Z") for pid in seen.workers)
    faults = {
        "unexpected": seen.counts["unexpected"],
        "lost_rows": seen.counts["rows_due"] - rows,
        "orphans": sum(not state.startswith("Z") for state in states),
        "server_grew": seen.server_heaps[-1] - seen.server_heaps[0] > MAX_GROWTH_MIB,
        "exit_code": server.process.returncode,
    }
    figures: Json = {"calls": options.calls, "seconds": seconds, "rows": rows}
    figures |= {name: seen.counts[name] for name in ("kills", "interrupted")}
    figures |= {"server_heap_mib": seen.server_heaps, "largest_worker_heap_mib": seen.worker_heaps}
    print(json.dumps(figures | faults))
    return any(faults.values())


if __name__ == "__main__":
    sys.exit(main())
