"""The education tools, as the official client sees them."""

import pytest

pytestmark = pytest.mark.anyio


async def test_education_results_satisfy_their_schemas(serve):
    mixed = {"steps": ["x + x", "= 2*x", "f = 1", "x < x"], "assumptions": "(x : ℤ)"}
    twin_primes = "∀ n : ℕ, ∃ p, n < p ∧ Nat.Prime p ∧ Nat.Prime (p + 2)"
    calls = [
        ("locate_first_error", mixed, {"status": "ERROR_AFTER_UNDECIDED", "opening_steps": [1]}),
        ("locate_first_error", {"steps": ["1 < 2"]}, {"status": "ALL_VALID"}),
        ("boundary_report", mixed, {"verified_prefix": 2, "reason_breakdown": {"PARSE_FAILURE": 1}}),
        ("escalate", {"expression": "2 < 1"}, {"verdict": "INVALID"}),
        ("escalate", {"expression": "1 +"}, {"reason_code": "PARSE_FAILURE"}),
        ("escalate", {"expression": twin_primes}, {"verdict": "UNDECIDED"}),
    ]
    async with serve("--tools", "education") as server:
        assert set(server.tools) == {"stats", "verify", *(name for name, _, _ in calls)}
        for name, given, expected in calls:
            await server.expect(name, {**given, "timeout_ms": 45_000}, expected)
