#!/usr/bin/env python3
"""Times `search_existing_math` through MCP on made-up statements. Linux only.

Their words follow Zipf's law, so the commonest are in most documents: the hard case for an index.
Fails if a query misses the document that it was drawn from too often, or if BM25 is too slow.
"""

import argparse
import itertools
import json
import os
import random
import resource
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from client import Json, Server, mebibytes
from timing import Timing, heading, milliseconds, row

TARGET_MS = 50
QUERIES = 200
VOCABULARY = 100_000
SYLLABLES = [c + v for c in "bdfgklmnprstvz" for v in "aeiou"]
WORDS = ["".join(parts) + "k" for parts in itertools.product(SYLLABLES, repeat=3)][:VOCABULARY]
CUMULATIVE = list(itertools.accumulate(1 / (rank + 2.7) for rank in range(VOCABULARY)))
FILLERS = ["of a", "is", "$f : X \\to Y$", "and", "$\\mathcal{F}$", "$M \\otimes_R N$", ". Then"]


def content_words(number: int) -> list[str]:
    rng = random.Random(number)
    return rng.choices(WORDS, cum_weights=CUMULATIVE, k=rng.randint(10, 60))


def document(number: int) -> Json:
    words = content_words(number)
    runs = (" ".join(words[start : start + 3]) for start in range(0, len(words), 3))
    fillers = itertools.islice(itertools.cycle(FILLERS), number % len(FILLERS), None)
    statement = " ".join(f"{run} {filler}" for run, filler in zip(runs, fillers, strict=False))
    return {"id": number, "statement": f"Let {statement}", "source": f"volume {number % 10}"}


def queries(count: int) -> Iterator[tuple[str, Json, int | None]]:
    """A family, the arguments, and the document that they should find, if any."""
    rng = random.Random(-1)
    for _ in range(QUERIES):
        number = rng.randrange(count)
        words = content_words(number)
        some = " ".join(words[:8])
        yield "8 words of a document", {"query": some}, number
        yield "A whole document", {"query": document(number)["statement"]}, number
        yield "8 of the 50 commonest words", {"query": " ".join(rng.sample(WORDS[:50], 8))}, None
        source = document(number)["source"]
        yield "8 words, in a tenth of the sources", {"query": some, "source_filter": source}, number


def measure(binary: Path, folder: Path, count: int) -> list[Timing]:
    timings: dict[str, Timing] = {}
    misses = 0
    with Server(binary, folder / "ledger.jsonl", "--tools", "search") as server:
        first = milliseconds(lambda: server.call("search_existing_math", {"query": WORDS[0]}))
        print(f"first call, which checks the files: {first:.0f} ms")
        for family, arguments, due in queries(count):
            start = time.perf_counter()
            candidates = server.call("search_existing_math", arguments)["candidates"]
            elapsed = (time.perf_counter() - start) * 1000
            timings.setdefault(family, Timing([])).latencies.append(elapsed)
            misses += due is not None and str(due) not in [it["id"] for it in candidates]
        own, mapped = (mebibytes(server.process.pid, field) for field in ("RssAnon", "RssFile"))
    print(f"server: {own:.0f} MiB of its own, and {mapped:.0f} MiB of mapped files; {misses} misses")
    heading("Queries", "Count", "Median ms", "p99 ms")
    for family, timing in timings.items():
        row(family, *timing.cells()[:3])
    if misses > QUERIES // 10:
        sys.exit("too many queries missed their document")
    return list(timings.values())


def write_random_vectors(path: Path, count: int, dimensions: int) -> None:
    """The scan costs the same whatever the rows hold, and embedding a million takes half a day."""
    rng = random.Random(0)
    # Uniform bytes have a root mean square of 74, so this scale gives them a length of about 1.
    scale = struct.pack("<f", 1 / (74 * dimensions**0.5))
    with path.open("wb") as file:
        file.writelines(scale + rng.randbytes(dimensions) for _ in range(count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=lambda path: Path(path).absolute(), required=True)
    parser.add_argument("--documents", type=int, default=1_000_000)
    parser.add_argument("--encoder", metavar="MODEL", help="measure again with this encoder")
    options = parser.parse_args()

    def data(*arguments: str | Path) -> Json:
        answer: Json = json.loads(subprocess.check_output([options.binary, "data", *arguments]))
        return answer

    with tempfile.TemporaryDirectory() as name:
        folder, count = Path(name), options.documents
        os.environ["XDG_DATA_HOME"] = name
        source = folder / "made-up.jsonl"
        with source.open("w") as file:
            file.writelines(json.dumps(document(number)) + "\n" for number in range(count))
        start = time.perf_counter()
        content = Path(data("add", "corpus", source)["path"])
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        index = sum(path.stat().st_size for path in content.glob("words-*/*")) / 2**20
        print(f"{count} documents, {source.stat().st_size / 2**20:.0f} MiB: an index of {index:.0f} MiB")
        print(f"data add: {time.perf_counter() - start:.0f} s, of which CPU {usage.ru_utime + usage.ru_stime:.0f} s")
        print(f"peak memory {usage.ru_maxrss / 1024:.0f} MiB\n\nBM25")
        by_words = measure(options.binary, folder, count)

        if options.encoder:
            # A corpus of one document shows what the encoder calls its files.
            aside = content.parent.rename(folder / "aside")
            source.write_text(json.dumps(document(0)))
            sample = Path(data("add", "corpus", source, "--name", "sample")["path"])
            dimensions = data("add", "encoder", options.encoder)["dimensions"]
            vectors = content / next(sample.glob("*.vectors")).name
            data("remove", "corpus", "sample")
            aside.rename(content.parent)
            write_random_vectors(vectors, count, dimensions)
            print(f"\nWith the encoder, and {vectors.stat().st_size / 2**20:.0f} MiB of random vectors")
            measure(options.binary, folder, count)
    if by_words[0].median >= TARGET_MS:
        sys.exit(f"slower than the target of {TARGET_MS} ms")


if __name__ == "__main__":
    main()
