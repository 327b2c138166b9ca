"""Counts the verdicts on a set of claims, at the default deadline. See docs/methods.md."""

import argparse
import json
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from client import Json, Server
from timing import heading, row

VERDICTS = ["VALID", "INVALID", "UNDECIDED"]


def cases(file: Path) -> Iterator[Json]:
    """A file of `tests/claims`, whose rows have the right verdict."""
    return map(json.loads, file.read_text().splitlines())


def minif2f(folder: Path) -> Iterator[Json]:
    """A folder of files with one theorem each. They are not all true, so they have no label."""
    for file in sorted(folder.glob("*.lean")):
        text = file.read_text()
        yield {"expression": text[text.index("\ntheorem ") :].strip()}


def gsm8k(file: Path) -> Iterator[Json]:
    """The distinct calculator steps in the worked answers."""
    answers = "".join(json.loads(line)["answer"] for line in file.read_text().splitlines())
    return ({"expression": step} for step in dict.fromkeys(re.findall("<<(.*?)>>", answers)))


def main() -> None:
    readers = {reader.__name__: reader for reader in (cases, minif2f, gsm8k)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=readers)
    parser.add_argument("path", type=Path)
    parser.add_argument("--binary", type=Path, default=Path("target/release/rei-checker"))
    options = parser.parse_args()

    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch, Server(options.binary, Path(scratch, "ledger.jsonl")) as server:
        for case in readers[options.kind](options.path):
            answer = server.call("verify", {"expression": case["expression"], "context": case.get("context", "")})
            counts[answer["verdict"]] += 1
            # With no label, a refutation is what a reader should look at.
            if answer["verdict"] != case["verdict"] if "verdict" in case else answer["verdict"] == "INVALID":
                print(answer["verdict"], json.dumps(case["expression"], ensure_ascii=False))
    heading("Claims", *VERDICTS)
    row(counts.total(), *(counts[verdict] for verdict in VERDICTS))


main()
