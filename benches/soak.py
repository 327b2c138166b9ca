#!/usr/bin/env python3
"""Sends mixed calls to one MCP server while its workers are killed at random. Linux only.

Fails on a hang, a wrong or unexplained answer, a lost row, an orphan, or growth of the server.
"""

import argparse
import collections
import contextlib
import json
import os
import queue
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

IN_FLIGHT = 16
HANG_SECONDS = 120
MAX_GROWTH_KIB = 8192
INTERRUPTED = ("the worker ended (signal: 9", "Broken pipe")


def mixed_call(rng):
    """A tool, its arguments and the answer that is due. Most are cheap, to keep a run short."""
    a, b = rng.randrange(1000), rng.randrange(1000)
    true, false = (f"({a} : Nat) + {b} = {a + b + error}" for error in (0, 1))
    defined = {"expression": f"k = {a}", "context": f"def k : Nat := {a}"}
    endless = {"statement": true, "proof": "by repeat skip", "timeout_ms": 20}
    weighted = [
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


def status(pid):
    """The fields of a process's status; none once it is gone."""
    with contextlib.suppress(OSError):
        lines = Path(f"/proc/{pid}/status").read_text().splitlines()
        return {name: value.strip() for name, value in (line.split(":", 1) for line in lines)}
    return {}


def heap_kib(pid):
    return int(status(pid).get("RssAnon", "0 kB").split()[0])


class Server:
    def __init__(self, binary, ledger):
        command = [binary, "mcp", "--tools", "proof", "--ledger", ledger]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.replies = queue.Queue()
        self.seen_workers = set()
        threading.Thread(target=self._listen, daemon=True).start()
        client = {"name": "soak", "version": "1"}
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
        self.send(id="hello", method="initialize", params=hello)
        self.receive()
        self.send(method="notifications/initialized")

    def _listen(self):
        for line in self.process.stdout:
            self.replies.put(json.loads(line))

    def send(self, **message):
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self.process.stdin.flush()

    def receive(self):
        try:
            return self.replies.get(timeout=HANG_SECONDS)
        except queue.Empty:
            self.process.kill()
            sys.exit(f"hang: no reply for {HANG_SECONDS} s")

    def owns(self, pid):
        return status(pid).get("PPid") == str(self.process.pid)

    def workers(self):
        found = [int(pid) for pid in os.listdir("/proc") if pid.isdigit() and self.owns(pid)]
        self.seen_workers.update(found)
        return found

    def kill_worker(self, pid):
        """Through a handle, so that a reused id can never name another process."""
        with contextlib.suppress(ProcessLookupError), open(os.pidfd_open(pid)) as handle:
            if self.owns(pid):
                signal.pidfd_send_signal(handle.fileno(), signal.SIGKILL)
                return True
        return False


def exercise(server, options):
    rng, pending, counts, heaps = random.Random(options.seed), {}, collections.Counter(), []
    sent = 0
    for answered in range(options.calls):
        while len(pending) < IN_FLIGHT and sent < options.calls:
            tool, arguments, _ = pending[sent] = mixed_call(rng)
            server.send(id=sent, method="tools/call", params={"name": tool, "arguments": arguments})
            sent += 1
        reply = server.receive()
        _, _, due = pending.pop(reply["id"])
        result = reply["result"]["structuredContent"]
        answer = result.get("verdict") or result.get("proof_status")
        counts["rows_due"] += due is not None
        if answer != due:
            was_killed = any(cause in result.get("detail", "") for cause in INTERRUPTED)
            counts["interrupted" if was_killed else "unexpected"] += 1
            if not was_killed:
                print(f"expected {due}: {result}", file=sys.stderr)
        if options.kill_every and rng.randrange(options.kill_every) == 0:
            workers = server.workers()
            counts["kills"] += bool(workers) and server.kill_worker(rng.choice(workers))
        if (answered + 1) % max(options.calls // 10, 1) == 0:
            largest = max(map(heap_kib, server.workers()), default=0)
            heaps.append((heap_kib(server.process.pid), largest))
    return counts, heaps


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", nargs="?", default="target/release/rei-checker")
    parser.add_argument("--calls", type=int, default=100_000)
    parser.add_argument("--kill-every", type=int, default=1000, help="mean calls a kill; 0: never")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        ledger, start = Path(scratch, "ledger.jsonl"), time.monotonic()
        server = Server(options.binary, ledger)
        counts, heaps = exercise(server, options)
        server.process.stdin.close()
        exit_code = server.process.wait(HANG_SECONDS)
        with ledger.open() as lines:
            rows = sum("verdict" in json.loads(line) for line in lines)
    seconds = round(time.monotonic() - start)
    time.sleep(2)
    states = (status(pid).get("State", "Z") for pid in server.seen_workers)
    faults = {
        "unexpected": counts["unexpected"],
        "lost_rows": counts["rows_due"] - rows,
        "orphans": sum(not state.startswith("Z") for state in states),
        "server_grew": heaps[-1][0] - heaps[0][0] > MAX_GROWTH_KIB,
        "exit_code": exit_code,
    }
    figures = {"calls": options.calls, "seconds": seconds, "rows": rows}
    figures |= {name: counts[name] for name in ("kills", "interrupted")}
    figures["server_heap_kib"], figures["largest_worker_heap_kib"] = zip(*heaps, strict=True)
    print(json.dumps(figures | faults))
    return any(faults.values())


if __name__ == "__main__":
    sys.exit(main())
