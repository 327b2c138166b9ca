"""A batch that is killed twice and resumed, against an uninterrupted one. Linux only.

Fails unless the two have the same digest, every row once and with the right verdict, and flat
memory. See docs/runs.md.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from client import Json, children, mebibytes
from workloads import calculator_step, linear, ring

# Growth from the run's first fifth to its peak that still counts as flat.
ALLOWED_GROWTH_MIB = {"rei-checker": 8.0, "largest worker": 64.0}
TENTHS = 10


def cases(count: int) -> Iterator[tuple[Json, str]]:
    """Rows and the verdict that each must get: mostly arithmetic, with some of every other kind."""
    rng = random.Random(1)
    for number in range(count):
        a, b = rng.randrange(2, 10**6), rng.randrange(2, 10**6)
        kind = number % 100
        row: Json
        if kind < 70:
            row, verdict = {"expression": calculator_step(rng).expression}, "VALID"
        elif kind < 90:
            row, verdict = {"expression": f"{a} * {b} = {a * b + 1}"}, "INVALID"
        elif kind < 94:
            row, verdict = {"expression": rng.choice([linear, ring])(rng).expression}, "VALID"
        elif kind < 96:
            context = f"def shift (n : Nat) := n + {b}"
            row, verdict = {"expression": f"shift {a} = {a + b}", "context": context}, "VALID"
        elif kind < 98:
            row, verdict = {"statement": f"{a} < {a + b}", "proof": "by decide"}, "VALID"
        elif kind < 99:
            row, verdict = {"expression": f"{a} + = {b}"}, "UNDECIDED"
        else:
            row, verdict = {"expression": a}, "UNDECIDED"
        yield {"id": number, **row}, verdict


@dataclass
class Batch:
    """One run's folder, and the most anonymous memory seen in each tenth of its rows."""

    command: list[str]
    folder: Path
    rows: int
    seconds: float = 0.0
    peaks: dict[str, list[float]] = field(default_factory=dict)

    def attempt(self, kill_at: int | None = None) -> None:
        """Runs to the end, or sends SIGKILL once that many rows are written."""
        start = time.perf_counter()
        command = [*self.command, "--out", str(self.folder), "--ledger", f"{self.folder}.ledger"]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            for written in self._watch(process):
                self._sample(process.pid, min(written * TENTHS // self.rows, TENTHS - 1))
                if kill_at is not None and written >= kill_at:
                    process.kill()
                    print(f"killed after {written} rows", file=sys.stderr)
                    break
        self.seconds += time.perf_counter() - start
        if process.returncode != (0 if kill_at is None else -9):
            sys.exit(f"FAILED: batch ended with {process.returncode}")

    def _watch(self, process: "subprocess.Popen[bytes]") -> Iterator[int]:
        results, offset, written = self.folder / "results.jsonl", 0, 0
        while process.poll() is None:
            if results.exists():
                with results.open("rb") as file:
                    file.seek(offset)
                    added = file.read()
                offset += added.rfind(b"\n") + 1
                written += added.count(b"\n")
            yield written
            time.sleep(0.1)

    def _sample(self, pid: int, tenth: int) -> None:
        workers = [mebibytes(worker, "RssAnon") for worker in children(pid)]
        sizes = {
            "rei-checker": mebibytes(pid, "RssAnon"),
            "largest worker": max(workers, default=0.0),
            "all workers": sum(workers),
        }
        for name, size in sizes.items():
            peaks = self.peaks.setdefault(name, [0.0] * TENTHS)
            peaks[tenth] = max(peaks[tenth], size)

    def faults(self) -> Iterator[str]:
        with (self.folder / "results.jsonl").open(encoding="utf-8") as results:
            found = [(row["id"], row["verdict"]) for row in map(json.loads, results)]
        if found != [(row["id"], verdict) for row, verdict in cases(self.rows)]:
            yield "a row is lost, doubled, out of order or has another verdict"
        for name, allowed in ALLOWED_GROWTH_MIB.items():
            peaks = self.peaks[name]
            if (growth := max(peaks) - max(peaks[:2])) > allowed:
                yield f"{name} grew by {growth:.1f} MiB"

    def digest(self) -> str:
        return str(json.loads((self.folder / "manifest.json").read_bytes())["digest"])

    def report(self) -> None:
        rate = self.rows / self.seconds
        print(f"\n{self.folder.name}: {self.seconds:.1f} s, {rate:.0f} rows/s, {self.digest()}")
        print("  peak anonymous memory in each tenth of the rows, MiB")
        for name, peaks in self.peaks.items():
            print(f"  {name:15}", *(f"{peak:6.1f}" for peak in peaks))


def main() -> None:
    release = Path(__file__).resolve().parent.parent / "target/release/rei-checker"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=release)
    parser.add_argument("--rows", type=int, default=100_000)
    options = parser.parse_args()
    if options.rows < 1000:
        parser.error("fewer than 1000 rows are over too soon to be killed")

    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "input.jsonl")
        with source.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(row) + "\n" for row, _ in cases(options.rows))
        command = [str(options.binary), "batch", str(source), "--require-sandbox"]
        whole = Batch(command, Path(scratch, "uninterrupted"), options.rows)
        whole.attempt()
        killed = Batch(command, Path(scratch, "killed-twice"), options.rows)
        for kill_at in (options.rows // 3, 2 * options.rows // 3, None):
            killed.attempt(kill_at)

        faults = ["the digests differ"] if whole.digest() != killed.digest() else []
        for batch in (whole, killed):
            batch.report()
            faults += [f"{batch.folder.name}: {fault}" for fault in batch.faults()]
    if faults:
        sys.exit("\nFAILED: " + "; ".join(faults))
    print(f"\npassed: {options.rows} rows, the same digest, flat memory")


if __name__ == "__main__":
    main()
