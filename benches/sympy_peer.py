"""Decides LaTeX claims with latex2sympy and SymPy: one JSON string a line in, and one truth value or null out."""

import json
import re
import signal
import sys
from typing import Any, NoReturn

import sympy  # type: ignore[import-not-found]
from latex2sympy2_extended import latex2sympy  # type: ignore[import-not-found]

DEADLINE_SECONDS = 5
DELIMITERS = re.compile(r"^(\$+|\\[\[(])|(\$+|\\[\])])$")


def give_up(*_: object) -> NoReturn:
    raise TimeoutError


def truth_of(relation: Any) -> bool | None:
    """With free variables, an equation is false only if its sides differ by a constant."""
    if isinstance(relation, sympy.Eq):
        gap = sympy.simplify((relation.lhs - relation.rhs).doit())
        return None if gap.free_symbols else bool(gap == 0)
    simplest = sympy.simplify(relation.doit())
    return bool(simplest) if simplest in (sympy.true, sympy.false) else None


def decide(claim: str) -> bool | None:
    parsed = latex2sympy(DELIMITERS.sub("", claim.strip()).strip().rstrip(".,;"))
    truths = [truth_of(link) for link in (parsed.args if isinstance(parsed, sympy.And) else [parsed])]
    return False if False in truths else None if None in truths else True


def main() -> None:
    signal.signal(signal.SIGALRM, give_up)
    for line in sys.stdin:
        signal.alarm(DEADLINE_SECONDS)
        try:
            answer = decide(json.loads(line))
        except Exception:  # noqa: BLE001 - the parser raises plain `Exception`
            answer = None
        signal.alarm(0)
        print(json.dumps(answer), flush=True)


main()
