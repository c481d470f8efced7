"""What a run has counted and found."""

import traceback
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

SLOW_SECONDS = 1
Row = tuple[str, str]  # a table of the summary, and a line of it


class Failure(NamedTuple):
    seed: int
    check: str
    detail: str


@dataclass
class Tally:
    seeds: int = 0
    counts: Counter[Row] = field(default_factory=Counter)
    costs: Counter[Row] = field(default_factory=Counter)
    failures: list[Failure] = field(default_factory=list)
    slow: list[tuple[float, int, str]] = field(default_factory=list)  # seconds, seed, and where

    def count(self, table: str, line: str, seconds: float = 0, times: int = 1) -> None:
        self.counts[table, line] += times
        self.costs[table, line] += seconds  # type: ignore[assignment]

    def fail(self, seed: int, check: str, error: BaseException) -> None:
        detail = "".join(traceback.format_exception(error, limit=-3))
        self.failures.append(Failure(seed, check, detail))

    def add(self, other: "Tally") -> None:
        self.seeds += other.seeds
        self.counts.update(other.counts)
        self.costs.update(other.costs)
        self.failures += other.failures
        self.slow += other.slow

    def tables(self) -> str:
        lines = []
        for table in sorted({table for table, _ in self.counts}):
            lines.append(f"\n{table:<52}{'inputs':>10}{'ms each':>10}")
            for row in sorted(row for row in self.counts if row[0] == table):
                count, cost = self.counts[row], self.costs[row]
                each = f"{1000 * cost / count:>10.2f}" if cost else ""
                lines.append(f"  {row[1]:<50}{count:>10,}{each}")
        return "\n".join(lines)
