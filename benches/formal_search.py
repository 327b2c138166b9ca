#!/usr/bin/env python3
"""Times `search_formal_math`: the first command, which indexes, then calls through MCP. Linux only.

Flags that it does not know, such as --library, go to rei-checker. It deletes the cached indexes.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from client import Server, mebibytes
from timing import Timing, each, heading, milliseconds, row

ROUNDS = 5
FAMILIES = {
    "name": ["Nat.add_comm", "gcd_comm", '"le_of"', "List.length_append"],
    "constants": ["Nat.gcd, Nat.lcm", "List.map, List.filter", 'Nat.gcd, "self"'],
    "pattern": ["_ * (_ + _)", "?a + ?b = ?b + ?a", "_ ∣ _ → _ ≤ _", "⊢ _ < _ ^ _"],
    "pattern that no statement has": ["_ = 987654321", "?a + ?a + ?a + ?a + ?a = _"],
    "words": ["addition is commutative", "length of a reversed list", "gcd divides"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=lambda path: Path(path).absolute(), required=True)
    options, flags = parser.parse_known_args()
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
    cache = data / "rei-checker/declarations"
    shutil.rmtree(cache, ignore_errors=True)

    command = [options.binary, "search", "formal", "Nat.add_comm", *flags]
    first = milliseconds(lambda: subprocess.check_output(command))
    second = milliseconds(lambda: subprocess.check_output(command))
    count = json.loads(subprocess.check_output(command))["declarations"]
    size = sum(file.stat().st_size for file in cache.rglob("*") if file.is_file())
    print(f"{count} declarations: an index of {size / 2**20:.0f} MiB")
    print(f"first command: {first / 1000:.1f} s; a later one: {second / 1000:.1f} s")

    with (
        tempfile.TemporaryDirectory() as folder,
        Server(options.binary, Path(folder, "ledger.jsonl"), "--tools", "search", *flags) as server,
    ):

        def search(query: str) -> None:
            found = server.call("search_formal_math", {"query": query})
            assert "note" not in found, found

        search("id")
        heading("Query", "Calls", "Median ms", "Slowest ms")
        for family, queries in FAMILIES.items():
            row(family, *Timing(each(queries * ROUNDS, search)).cells()[:3])
        heap = mebibytes(server.process.pid, "RssAnon")
        print(f"\nserver, besides the mapped index: {heap:.0f} MiB")


if __name__ == "__main__":
    main()
