"""One line of the benchmark: our cost beside a peer's, the targets, and the answer's check."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal

SCALES = {
    "seconds": [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")],
    "bytes": [(1e9, "GB"), (1e6, "MB")],
}
USUAL_GOAL = 2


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
    """`floor` and `goal` are least values of `ratio`. A job that no peer does has no ratio."""

    workload: str
    peer: str
    peer_cost: float | None
    our_cost: float
    check: Check | None = None
    floor: float | None = None
    goal: float | None = None
    unit: Literal["seconds", "bytes"] = "seconds"
    other_peers: str = ""
    worst_shape: str = ""
    exact_share: float | None = None  # of the shapes, those that left compiled code

    @classmethod
    def beside_fastest(
        cls,
        workload: str,
        our_cost: float,
        peer_costs: Mapping[str, float],
        check: Check,
        goal: float = USUAL_GOAL,
    ) -> "Result":
        fastest, *slower = sorted(peer_costs, key=peer_costs.__getitem__)
        others = costs_text({peer: peer_costs[peer] for peer in slower})
        cost = peer_costs[fastest]
        return cls(workload, fastest, cost, our_cost, check, goal=goal, other_peers=others)

    @classmethod
    def without_peer(cls, workload: str, our_cost: float, check: Check) -> "Result":
        return cls(workload, "none does this", None, our_cost, check)

    @property
    def ratio(self) -> float | None:
        return None if self.peer_cost is None else self.peer_cost / self.our_cost

    @property
    def is_wrong(self) -> bool:
        return self.check is not None and not self.check.passed

    def meets(self, target: float | None) -> bool | None:
        """A wrong answer meets no target, however fast it came."""
        if target is None or self.ratio is None:
            return None
        return self.ratio >= target and not self.is_wrong

    def as_json(self) -> dict[str, Any]:
        verdicts = {"floor_met": self.meets(self.floor), "goal_met": self.meets(self.goal)}
        return asdict(self) | {"ratio": self.ratio} | verdicts


def three_digits(number: float) -> str:
    return f"{float(f'{number:.3g}'):g}"


def cost_text(cost: float, unit: str = "seconds") -> str:
    scale, symbol = next((step for step in SCALES[unit] if cost >= step[0]), SCALES[unit][-1])
    return f"{three_digits(cost / scale)} {symbol}"


def costs_text(seconds_by_peer: Mapping[str, float]) -> str:
    return "; ".join(f"{peer} {cost_text(seconds)}" for peer, seconds in seconds_by_peer.items())
