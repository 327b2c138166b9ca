"""The tools that search Lean's environment and take theorems apart, under the official client."""

import anyio
import pytest

pytestmark = pytest.mark.anyio

PROSE = "Let n be a positive integer. Set m = n + 1. Then n is odd if and only if m is even."
CALLS = [
    ("search_formal_math", {"query": "Nat.gcd", "k": 3.0}, {}),
    ("search_formal_math", {"query": "banana (bread"}, {"hits": []}),
    ("applicability_checklist", {"candidate_statement": "Nat.mul_eq_zero"}, {"method": "exact"}),
    ("applicability_checklist", {"candidate_statement": PROSE}, {"notation": ["Set m = n + 1"]}),
    ("applicability_checklist", {"candidate_statement": "Let x be real."}, {"conclusion": None}),
    (
        "mapping_scaffold",
        {"problem": "(a : ℕ) (h : a ∣ 6) : a ≤ 6", "candidate_statement": "Nat.le_of_dvd"},
        {"conclusion_unifies": True},
    ),
    (
        "mapping_scaffold",
        {"problem": "Let k be an odd integer.", "candidate_statement": PROSE, "language": "prose"},
        {"method": "heuristic"},
    ),
]


async def test_formal_search_results_satisfy_their_schemas(binary, ledger, serve):
    # A command waits for the index, however slow the machine.
    await anyio.run_process([binary, "search", "formal", "id"])
    async with serve("--tools", "search") as server:
        for name, given, expected in CALLS:
            await server.expect(name, given, expected)
            assert server.tools[name].annotations.read_only_hint
    assert not ledger.exists()
