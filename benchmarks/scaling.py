"""Processor time and peak memory at n and 10n, on shapes that invite quadratic work.

Each figure comes from a process of its own. Memory is above that of the idle interpreter, and
includes the input. The exit status is 1 if an arrangement has the wrong number of faces.
"""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

import geom
import geom.exact  # loaded once, so that no figure pays for it
from benchmarks.awkward import FAMILIES, Family
from benchmarks.child import Died, in_child, peak_bytes
from benchmarks.markdown import table
from benchmarks.timing import time_once

Job = Callable[[], object]


def arrange(path: geom.Path, n: int) -> Job:
    return partial(geom.Arrangement, path)


def simplify(path: geom.Path, n: int) -> Job:
    return partial(geom.simplify, path, "evenodd")


def boolean(path: geom.Path, n: int) -> Job:
    """Take away a triangle, whose long side runs across the shape."""
    region = path.fill("evenodd")
    left, top, right, bottom = region.bounds
    corners = [(left - 1, top - 1), (right + 1, top - 1), (left - 1, (top + 2 * bottom) / 3)]
    triangle = geom.Path.from_polygons([corners]).fill()
    return lambda: (region - triangle).is_empty


def points(path: geom.Path, n: int) -> Job:
    """10n points, spread over the shape's box."""
    region = path.fill("evenodd")
    x, y = np.random.default_rng(1).uniform(region.bounds[:2], region.bounds[2:], (10 * n, 2)).T
    return partial(region.contains, x, y)


JOBS = {"arrangement": arrange, "simplify": simplify, "boolean": boolean, "points": points}


class Cost(NamedTuple):
    seconds: float = 0
    megabytes: float = 0
    failure: str = ""

    def __str__(self) -> str:
        return self.failure or f"{1000 * self.seconds:,.0f} ms, {self.megabytes:.0f} MB"


def cost_here(family: Family, job: str, n: int) -> Cost:
    idle = peak_bytes()
    try:
        seconds, answer = time_once(JOBS[job](family.build(n), n))
    except (geom.LimitError, MemoryError) as error:
        return Cost(failure=type(error).__name__)
    if isinstance(answer, geom.Arrangement) and len(answer.faces) != family.faces(n):
        return Cost(failure=f"WRONG: {len(answer.faces)} faces")
    return Cost(seconds, (peak_bytes() - idle) / 1e6)


def cost(family: Family, job: str, n: int, cap: int) -> Cost:
    try:
        return in_child(partial(cost_here, family, job, n), cap)
    except Died as death:
        return Cost(failure=str(death))


def growth(small: Cost, large: Cost) -> str:
    """The larger job's cost, and its ratio to the smaller one's."""
    time = f"{1000 * large.seconds:,.0f} ms ({large.seconds / (small.seconds or 1):.0f}x)"
    memory = f"{large.megabytes:.0f} MB ({large.megabytes / (small.megabytes or 1):.0f}x)"
    return small.failure or large.failure or f"{time}, {memory}"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scaling", description=__doc__)
    parser.add_argument("--only", default="", metavar="WORD", help="shapes whose name has this")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--times", type=float, default=1, help="multiply each n by this")
    parser.add_argument("--cap", type=int, default=5, metavar="SECONDS", help="for each figure")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    rows = []
    for name in (name for name in FAMILIES if arguments.only in name):
        n = 2 * round(FAMILIES[name].size * arguments.times / 2)
        rows.append([name, f"{10 * n:,}"])
        for job in arguments.jobs:
            small, large = (cost(FAMILIES[name], job, k, arguments.cap) for k in (n, 10 * n))
            print(name, job, f"n = {n:,}", small, large, sep="; ", file=sys.stderr)
            rows[-1].append(growth(small, large))
    print(table(["Shape", "10n", *map(str.capitalize, arguments.jobs)], rows))
    return int(any("WRONG" in cell for row in rows for cell in row))


if __name__ == "__main__":
    sys.exit(main())
