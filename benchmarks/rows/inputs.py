"""The inputs that more than one row uses, each with its name in the table."""

import math
import operator
from collections.abc import Iterator
from functools import reduce

import geom
from benchmarks import real_shapes, synthetic
from benchmarks.commands import Commands, Ring

QUICK_SHAPES = 100


def cubics(quick: bool) -> tuple[str, Commands]:
    count = 20 if quick else 100
    return f"cubics({count})", synthetic.cubics(count)


def circles(quick: bool) -> tuple[str, list[list[float]]]:
    count = 200 if quick else 1000
    return f"circles({count})", synthetic.circles(count)


def circles_path(circles: list[list[float]]) -> geom.Path:
    # One path each, since `arc` would join a circle to the last one by a line.
    paths = (geom.Path().arc(x, y, radius, 0, math.tau) for x, y, radius in circles)
    return reduce(operator.add, paths)


def polygons(quick: bool, *, walk_steps: int) -> Iterator[tuple[str, list[Ring]]]:
    sizes = (200, 1000, 10_000) if quick else (1000, 10_000, walk_steps)
    for make, size in zip((synthetic.scribble, synthetic.grid, synthetic.walk), sizes, strict=True):
        yield f"{make.__name__}({size})", make(size)
    resolution = "110m" if quick else "10m"
    yield f"countries({resolution})", real_shapes.countries(resolution)
