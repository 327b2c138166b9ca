"""What written mathematics costs: beside its Lean spelling, and beside latex2sympy with SymPy."""

import json
import random
import statistics
import subprocess
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from client import Json
from product import Product, verify
from timing import heading, milliseconds, row

Decider = Callable[[str], bool | None]

# Each has the numbers a and b, their product p, and q = a * (b + 1).
SPELLINGS = [
    ("A product in LaTeX", r"${a} \cdot {b} = \boxed{{{p}}}$", "{a} * {b} = {p}"),
    ("A fraction in LaTeX", r"\[\frac{{{p}}}{{{b}}} = {a}\]", "{p} / {b} = {a}"),
    ("A product with no sign", "{a}({b} + 1) = {q}", "{a} * ({b} + 1) = {q}"),
    ("Thousands separators", "{a} * {b} = {p:,}", "{a} * {b} = {p}"),
]


def spellings(product: Product) -> None:
    heading("Arithmetic", "Written, ms", "As Lean, ms", "Ratio")
    rng = random.Random(1)
    with product.warm_server() as server:
        for name, *forms in SPELLINGS:
            pairs = []
            for _ in range(500):
                a, b = rng.randrange(100, 2000), rng.randrange(10, 200)
                texts = [form.format(a=a, b=b, p=a * b, q=a * (b + 1)) for form in forms]
                pairs.append([milliseconds(partial(verify, server, text)) for text in texts])
            written, lean = (statistics.median(times) for times in zip(*pairs, strict=True))
            row(name, f"{written:.2f}", f"{lean:.2f}", f"{written / lean:.2f}")


def score(deciders: dict[str, Decider], cases: list[Json]) -> None:
    """The checkers take each claim in turn, so that a busy moment costs them alike."""
    tallies = {name: Counter[str]() for name in deciders}
    latencies: dict[str, list[float]] = {name: [] for name in deciders}

    def ask(name: str, case: Json) -> None:
        answer = deciders[name](case["expression"])
        tallies[name]["right" if answer == case["truth"] else "missed" if answer is None else "wrong"] += 1

    for decide in deciders.values():
        decide("$1 + 1 = 2$")
    for case in cases:
        for name in deciders:
            latencies[name].append(milliseconds(partial(ask, name, case)))
    heading("Checker", "Right", "Missed", "Wrong", "Median, ms", "Total, s")
    for name, times in latencies.items():
        counts = (tallies[name][outcome] for outcome in ("right", "missed", "wrong"))
        row(name, *counts, f"{statistics.median(times):.1f}", f"{sum(times) / 1000:.1f}")


def against_sympy(product: Product, file: Path, python: Path) -> None:
    cases = [json.loads(line) for line in file.read_text("utf-8-sig").splitlines() if line.strip()]
    command, pipe = [python, Path(__file__).with_name("sympy_peer.py")], subprocess.PIPE
    with product.warm_server() as server, subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as peer:

        def ours(claim: str) -> bool | None:
            return {"VALID": True, "INVALID": False}.get(server.call("verify", {"expression": claim})["verdict"])

        def theirs(claim: str) -> bool | None:
            assert peer.stdin and peer.stdout
            print(json.dumps(claim), file=peer.stdin, flush=True)
            answer: bool | None = json.loads(peer.stdout.readline())
            return answer

        score({"rei-checker": ours, "latex2sympy with SymPy": theirs}, cases)
