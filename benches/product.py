"""The product's own measures, each through the real binary."""

import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import workloads
from client import Json, Server, mebibytes
from peers import WARM_UP
from timing import Timing, each, milliseconds
from workloads import Claim

SLOW = {"expression": "slow 60 = 1", "timeout_ms": 1500}
SLOW["context"] = "def slow (n : Nat) : Nat := (List.range (2^n)).foldl (fun a b => (a + b) % 7) 0"


def verify(server: Server, expression: str, context: str = "") -> None:
    arguments = {"expression": expression, "context": context, "timeout_ms": 50_000}
    result = server.call("verify", arguments)
    assert result["verdict"] == "VALID", (expression[:200], result)


def check_proof(server: Server, claim: Claim) -> None:
    result = server.call("verify_formal", {"statement": claim.statement, "proof": claim.tactic})
    assert result["proof_status"] == "VERIFIED_PROOF", (claim, result)


def decide(server: Server, claim: Claim) -> None:
    verify(server, claim.expression)


class Product:
    def __init__(self, binary: Path, scratch: Path) -> None:
        self.binary, self.ledger = binary, scratch / "ledger.jsonl"

    def warm_server(self, *flags: str) -> Server:
        server = Server(self.binary, self.ledger, *flags)
        verify(server, "0 = 0")
        # The spare workers start behind the first.
        time.sleep(8 if flags else 1)
        return server

    def warm(self, claims: list[Claim], ask: Callable[[Server, Claim], None], *flags: str) -> Timing:
        with self.warm_server(*flags) as server:
            latencies = each(claims, partial(ask, server))
            peak = max(mebibytes(pid, "VmHWM") for pid in server.workers())
            return Timing(latencies[WARM_UP:], peak)

    def cold(self, claims: list[Claim]) -> Timing:
        def run(claim: Claim) -> None:
            command = [str(self.binary), "verify", "--ledger", str(self.ledger), claim.expression]
            assert b'"VALID"' in subprocess.check_output(command)

        return Timing(each(claims, run))

    def handshake(self) -> Timing:
        latencies = []
        for _ in range(20):
            with Server(self.binary, self.ledger) as server:
                latencies.append(server.handshake_ms)
        return Timing(latencies)

    def after_a_kill(self) -> Timing:
        """The oldest worker is the one in use, so the call goes to a standby that has had none."""
        latencies = []
        with self.warm_server() as server:
            for claim in workloads.distinct(workloads.calculator_step, 10):
                server.kill_worker(min(server.workers()))
                time.sleep(0.05)
                latencies.append(milliseconds(partial(decide, server, claim)))
                time.sleep(1)
        return Timing(latencies)

    def behind_a_slow_claim(self) -> Timing:
        with self.warm_server() as server:
            slow = server.send("verify", SLOW)
            quick = workloads.distinct(workloads.calculator_step, 100)
            latencies = each(quick, partial(decide, server))
            assert server.receive()[0] == slow
        return Timing(latencies[WARM_UP:])

    def calls_per_second(self, claims: list[Claim], in_flight: int) -> float:
        with self.warm_server() as server:
            start = time.perf_counter()
            for turn in range(len(claims) + in_flight):
                if turn >= in_flight:
                    assert server.receive()[1]["verdict"] == "VALID"
                if turn < len(claims):
                    server.send("verify", {"expression": claims[turn].expression})
            return len(claims) / (time.perf_counter() - start)

    def worker_memory(self, calls: int) -> list[float]:
        """The largest worker's own memory in MiB, sampled 20 times."""
        claims = workloads.distinct(workloads.calculator_step, calls)
        claims[::100] = workloads.distinct(workloads.linear, len(claims[::100]))
        samples = []
        with self.warm_server() as server:
            for count, claim in enumerate(claims, 1):
                decide(server, claim)
                if count % (calls // 20) == calls // 40:
                    samples.append(max(mebibytes(pid, "RssAnon") for pid in server.workers()))
        return samples

    def stats(self, rows: int) -> tuple[float, float]:
        """Milliseconds for a server's first count of a ledger, and for one after a new row."""
        real = self.ledger.read_bytes().splitlines(keepends=True)[:1000]
        large = self.ledger.with_name("large.jsonl")
        with large.open("wb") as file:
            file.writelines(real[index % len(real)] for index in range(rows))
        with Server(self.binary, large) as server:
            verify(server, "0 = 0")
            time.sleep(1)
            count: Callable[[], Json] = partial(server.call, "stats", {})
            first = milliseconds(count)
            verify(server, "1 = 1")
            return first, milliseconds(count)

    def growth(self, make: Callable[[int, int], tuple[str, str]], size: int) -> list[float]:
        """Median milliseconds for a job of this size, and of ten times it."""
        with self.warm_server() as server:
            jobs = ([make(n, variant) for variant in range(7)] for n in (size, 10 * size))
            return [statistics.median(each(js, lambda job: verify(server, *job))) for js in jobs]
