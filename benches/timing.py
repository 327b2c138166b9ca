"""Latencies, and their summary as a table row."""

import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

Item = TypeVar("Item")


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def each(items: Iterable[Item], action: Callable[[Item], object]) -> list[float]:
    return [milliseconds(partial(action, item)) for item in items]


@dataclass
class Timing:
    latencies: list[float]
    peak_mib: float | None = None

    @property
    def median(self) -> float:
        return statistics.median(self.latencies)

    def cells(self) -> list[str]:
        count = len(self.latencies)
        p99 = sorted(self.latencies)[min(count * 99 // 100, count - 1)]
        per_second = 1000 * count / sum(self.latencies)
        memory = "" if self.peak_mib is None else f"{self.peak_mib:.0f}"
        return [str(count), f"{self.median:.2f}", f"{p99:.2f}", f"{per_second:.0f}", memory]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")
