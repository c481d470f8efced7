"""One line of the benchmark: our cost beside a peer's, the targets, and the answer's check."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

from benchmarks.markdown import table

SCALES = {
    "seconds": [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")],
    "bytes": [(1e9, "GB"), (1e6, "MB")],
}


@dataclass(frozen=True)
class Check:
    passed: bool
    detail: str

    @classmethod
    def of_each(cls, agreements: Sequence[bool], what: str) -> "Check":
        """An empty comparison shows nothing, so it fails."""
        agreed, count = int(sum(agreements)), len(agreements)
        return cls(0 < agreed == count, f"{agreed:,} of {count:,} {what}")


@dataclass(frozen=True)
class Result:
    """`floor` and `goal` are least values of `ratio`."""

    workload: str
    peer: str
    peer_cost: float
    our_cost: float
    check: Check | None = None
    floor: float | None = None
    goal: float | None = None
    unit: Literal["seconds", "bytes"] = "seconds"

    @property
    def ratio(self) -> float:
        return self.peer_cost / self.our_cost

    @property
    def is_wrong(self) -> bool:
        return self.check is not None and not self.check.passed

    def meets(self, target: float | None) -> bool | None:
        """A wrong answer meets no target, however fast it came."""
        return None if target is None else self.ratio >= target and not self.is_wrong

    def as_json(self) -> dict[str, Any]:
        verdicts = {"floor_met": self.meets(self.floor), "goal_met": self.meets(self.goal)}
        return asdict(self) | {"ratio": self.ratio} | verdicts


def three_digits(number: float) -> str:
    return f"{float(f'{number:.3g}'):g}"


def cost_text(cost: float, unit: str) -> str:
    scale, symbol = next((step for step in SCALES[unit] if cost >= step[0]), SCALES[unit][-1])
    return f"{three_digits(cost / scale)} {symbol}"


def target_text(result: Result, target: float | None) -> str:
    if target is None:
        return ""
    return f"{three_digits(target)}x {'met' if result.meets(target) else 'NOT met'}"


def cells(result: Result) -> list[str]:
    detail = result.check.detail if result.check else ""
    return [
        result.workload,
        result.peer,
        cost_text(result.peer_cost, result.unit),
        cost_text(result.our_cost, result.unit),
        f"{three_digits(result.ratio)}x",
        target_text(result, result.floor),
        target_text(result, result.goal),
        f"WRONG: {detail}" if result.is_wrong else detail,
    ]


def results_table(results: Sequence[tuple[str, Result]]) -> str:
    header = ["Row", "Input", "Peer", "Peer's cost", "geom's", "Ratio", "Floor", "Goal", "Check"]
    return table(header, ([row, *cells(result)] for row, result in results))
