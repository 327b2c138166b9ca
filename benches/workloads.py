"""Distinct true claims, each with what a peer needs to be told: its Lean form and its tactic."""

import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Claim:
    expression: str
    statement: str
    tactic: str

    @property
    def example(self) -> str:
        return f"example : {self.statement} := by {self.tactic}"


def over_rationals(expression: str) -> Claim:
    left, right = re.sub(r"(?<!\d)\.", "0.", expression).split("=")
    spaced = re.sub(r"([*/])-", r"\1 -", left).lstrip("+")
    return Claim(expression, f"({spaced} : Rat) = {right}", "decide +kernel")


def calculator_step(rng: random.Random) -> Claim:
    a, b, c = rng.randrange(2, 2000), rng.randrange(2, 200), rng.randrange(1, 100)
    steps = [
        f"{a}+{b}={a + b}",
        f"{a}+{b}+{c}={a + b + c}",
        f"{a + b}-{b}={a}",
        f"{a}*{b}={a * b}",
        f"{a * b}/{b}={a}",
        f"{a}*.{c:02}={a * c // 100}.{a * c % 100:02}",
    ]
    return over_rationals(rng.choice(steps))


def linear(rng: random.Random) -> Claim:
    a, b, c = (rng.randrange(2, 500) for _ in range(3))
    statement = f"∀ x y : Nat, {a} * x + {b} ≤ y → y < {c} + x → x < {c}"
    return Claim(statement, statement, "omega")


def remainders(rng: random.Random) -> Claim:
    modulus, factor, shift = rng.randrange(2, 30), rng.randrange(2, 30), rng.randrange(500)
    statement = f"∀ n : Nat, ({modulus * factor} * n + {shift}) % {modulus} = {shift % modulus}"
    return Claim(statement, statement, "omega")


def short_proof(rng: random.Random) -> Claim:
    a, b = rng.randrange(2, 500), rng.randrange(2, 500)
    statement, tactic = rng.choice(
        [
            (f"{a} * {b} = {a * b}", "decide"),
            (f"∀ n : Nat, n + {a} = {a} + n", "intro n; exact Nat.add_comm _ _"),
            (f"∀ n : Nat, n < n + {a}", "omega"),
            (f"∀ xs : List Nat, (xs ++ [{a}, {b}]).length = xs.length + 2", "simp"),
            (f"∃ n : Nat, n + {a} = {a + b}", f"exact ⟨{b}, rfl⟩"),
        ]
    )
    return Claim(statement, statement, tactic)


def ring(rng: random.Random) -> Claim:
    a, b = rng.randrange(2, 500), rng.randrange(2, 500)
    square = f"{a * a} * x^2 + {2 * a * b} * x * y + {b * b} * y^2"
    statement = f"∀ x y : Int, ({a} * x + {b} * y)^2 = {square}"
    return Claim(statement, statement, "grind")


def distinct(make: Callable[[random.Random], Claim], count: int, seed: int = 1) -> list[Claim]:
    rng = random.Random(seed)
    claims: dict[Claim, None] = {}
    while len(claims) < count:
        claims[make(rng)] = None
    return list(claims)


def steps_in(path: Path) -> list[Claim]:
    """The true equations of a JSON Lines file with `expression` and `truth`."""
    rows = [json.loads(line) for line in path.read_text("utf-8-sig").splitlines() if line.strip()]
    return list({over_rationals(row["expression"]): None for row in rows if row["truth"]})
