"""A large call under caps on the address space must be right or raise, and be right afterwards."""

from collections import Counter
from functools import partial

import geom.exact  # noqa: F401 (under a cap, loading python-flint would raise ImportError)
from benchmarks import synthetic
from benchmarks.child import address_space, in_child, with_address_space
from benchmarks.robustness.faults import WRONG, surprises
from benchmarks.robustness.long_calls import walk_path
from benchmarks.robustness.questions import Question
from benchmarks.robustness.verdict import Verdict

HEADER = "Caps", "MemoryError", "Wrong afterwards"
CAPS = 24


def _outline(steps: int) -> Question:
    region = walk_path(steps).fill("evenodd")
    return lambda: len(region.to_path())


def _boolean(steps: int) -> Question:
    region = walk_path(steps).fill() ^ walk_path(steps // 2).fill()
    return lambda: region.area


def _points(steps: int) -> Question:
    path, (x, y) = walk_path(steps), synthetic.walk(steps)[0].T + 0.25
    return lambda: int(abs(path.winding(x, y)).sum())


def _coverage(steps: int) -> Question:
    region = walk_path(steps).fill()
    return lambda: float(region.coverage(1000, 1000, transform=(2, 0, 0, 2, 500, 500)).sum())


HUNGRY = {"outline": _outline, "boolean": _boolean, "points": _points, "coverage": _coverage}


def under_caps(name: str, steps: int, caps: int) -> Counter[str]:
    """Each cap is met in a new process, whose allocator has no spare memory from earlier calls."""
    make = partial(HUNGRY[name], steps)
    expected = in_child(lambda: make()(), 60)

    def attempt(spare: int) -> Counter[str]:
        question, found = make(), Counter[str]()
        try:
            found[WRONG] += with_address_space(address_space() + spare, question) != expected
        except MemoryError:
            found["MemoryError"] += 1
        found[WRONG] += question() != expected
        return found

    spares = (round(8000 * steps * (i / caps) ** 2) for i in range(caps))
    return sum((in_child(partial(attempt, spare), 60) for spare in spares), Counter[str]())


def measure(name: str) -> Verdict:
    found = under_caps(name, 30_000, CAPS)
    return Verdict([CAPS, found["MemoryError"], found[WRONG]], surprises(found, "MemoryError"))
