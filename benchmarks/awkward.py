"""Families of paths whose boxes overlap far more often than their segments meet."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import geom
from benchmarks.synthetic import on_circle

SQUARE = np.array([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)])


def _circles(rows: list[tuple[int, int, int]]) -> geom.Path:
    path = geom.Path()
    for x, y, radius in rows:
        path.move_to(x + radius, y).arc(x, y, radius, 0, math.tau).close_path()
    return path


def disjoint_rings(n: int) -> geom.Path:
    across = math.isqrt(n)
    return _circles([(3 * (i % across), 3 * (i // across), 1) for i in range(n)])


def concentric_circles(n: int) -> geom.Path:
    return _circles([(0, 0, i + 1) for i in range(n)])


def concentric_cubics(n: int) -> geom.Path:
    """Scaled copies of a blob whose cubics, if extended, run on through their neighbours."""
    blob = geom.Path.from_svg("M4 1C4 6-2 2-3 3C-7-1-4-4-1-4C2-5 4-2 4 1Z").commands()
    return geom.Path.from_commands(
        (letter, *(k * number for number in numbers))
        for k in range(1, n + 1)
        for letter, *numbers in blob
    )


def concentric_squares(n: int) -> geom.Path:
    return geom.Path.from_polygons([SQUARE * (i + 1) for i in range(n)])


def contour_rings(n: int) -> geom.Path:
    """The level lines of a lumpy hill, of 40 corners each."""
    angles = np.linspace(0, math.tau, 40, endpoint=False)
    ring = on_circle(angles) * (1 + np.sin(3 * angles) / 4 + np.cos(7 * angles) / 10)[:, None]
    return geom.Path.from_polygons([ring * (n + i) for i in range(n)])


def hatching(n: int) -> geom.Path:
    """Thin diagonal strips, each as long as all are wide."""
    strip = np.array([(0.0, 0.0), (1.0, 0.0), (2.0 * n + 1, 2.0 * n), (2.0 * n, 2.0 * n)])
    return geom.Path.from_polygons([strip + np.array([2 * i, 0]) for i in range(n)])


def staggered(n: int) -> geom.Path:
    """Long segments on one slanted line, each a step past the last, in one closed path."""
    along = [(3 * step, step) for i in range(n) for step in (i, i + n)]
    return geom.Path.from_polygons([np.array([*along, (0, n)], float)])


def copies(n: int) -> geom.Path:
    return geom.Path.from_svg("M0 0C30 70 60 90 100 0Z" * (n + 1))


def through_one_point(n: int) -> geom.Path:
    """Parabolas that cross at the origin and nowhere else, joined into lenses at their ends."""
    path = geom.Path()
    for i in range(0, n, 2):
        path.move_to(-n, n - i).quadratic_curve_to(0, -n, n, n + i).line_to(n, n + i + 1)
        path.quadratic_curve_to(0, -n, -n, n - i - 1).close_path()
    return path


def nearly_coincident(n: int) -> geom.Path:
    """Arches with common ends, whose control points differ by a few last places of a double."""
    path = geom.Path()
    for i in range(n):
        lift = i * 2.0**-44
        path.move_to(0, 0).bezier_curve_to(30, 70 + lift, 60, 90 + lift, 100, 0).close_path()
    return path


class Family(NamedTuple):
    build: Callable[[int], geom.Path]
    size: int  # the smaller n that is measured
    faces: Callable[[int], int]


FAMILIES = {
    "disjoint rings": Family(disjoint_rings, 2000, lambda n: n),
    "concentric circles": Family(concentric_circles, 1000, lambda n: n),
    "concentric cubics": Family(concentric_cubics, 300, lambda n: n),
    "concentric squares": Family(concentric_squares, 2000, lambda n: n),
    "contour rings": Family(contour_rings, 300, lambda n: n),
    "hatching": Family(hatching, 2000, lambda n: n),
    "staggered collinear": Family(staggered, 10_000, lambda n: 1),
    "copies of a curve": Family(copies, 10_000, lambda n: 1),
    "through one point": Family(through_one_point, 10, lambda n: n),
    "nearly coincident": Family(nearly_coincident, 10, lambda n: n),
}
