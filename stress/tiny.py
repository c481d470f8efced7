"""Inputs of a few segments, on small integers. Each function gives two or three command lists."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any

from tests.support import degenerate
from tests.support.segments import Segment, to_commands

Commands = list[tuple[Any, ...]]
Contour = list[Segment]

GRIDS = range(3), range(5), range(5), range(-2, 5), range(9)
# A cusp, a node, a node at an end, a doubled handle, and two that run back along a line.
ODD_CUBICS = [
    [(0, 0), (4, 4), (0, 4), (4, 0)],
    [(0, 0), (6, 3), (-2, 3), (4, 0)],
    [(0, 0), (4, 4), (-4, 4), (0, 0)],
    [(0, 0), (0, 0), (4, 4), (4, 0)],
    [(0, 0), (4, 4), (-1, -1), (3, 3)],
    [(0, 2), (6, 2), (-2, 2), (2, 2)],
]
# The points with integer coordinates on the circle of radius 5.
ON_CIRCLE = [(x, y) for x in range(-5, 6) for y in range(-5, 6) if x * x + y * y == 25]


def copy_of(rng: Random, contour: Contour) -> Contour:
    for copy in rng.choices(degenerate.COPIES, k=rng.randint(1, 2)):
        contour = copy(rng, contour)
    return contour


def borrowing(rng: Random, fresh: Callable[[], Contour], share: float) -> list[Commands]:
    """Two operands. Each later contour is, by this share, an earlier one in other words."""
    drawn = [fresh()]
    for _ in range(rng.choice([1, 1, 1, 2])):
        drawn.append(copy_of(rng, rng.choice(drawn)) if rng.random() < share else fresh())
    return [to_commands(drawn[:-1]), to_commands(drawn[-1:])]


def polygon(corners: list[Any]) -> Commands:
    return [("M", *corners[0]), *(("L", *corner) for corner in corners[1:]), ("Z",)]


def box(left: Any, low: Any, right: Any, high: Any) -> Commands:
    return polygon([(left, low), (right, low), (right, high), (left, high)])


def polygons(rng: Random) -> list[Commands]:
    grid = rng.choice(GRIDS)

    def ring() -> Commands:
        return polygon([rng.choices(grid, k=2) for _ in range(rng.randint(3, 5))])

    return [ring() for _ in range(rng.choice([2, 2, 2, 2, 3]))]


def boxes(rng: Random) -> list[Commands]:
    grid = rng.choice(GRIDS)
    drawn = [box(*rng.sample(grid, 2), *rng.sample(grid, 2)) for _ in range(rng.randint(2, 4))]
    return [drawn[0] + (drawn[3] if drawn[3:] else []), *drawn[1:3]]


def retraced_polygons(rng: Random) -> list[Commands]:
    grid = rng.choice(GRIDS)
    return borrowing(rng, lambda: degenerate.fresh_contour(rng, grid, "L", 4), 0.8)


def curve_and_polygon(rng: Random) -> list[Commands]:
    grid = rng.choice(GRIDS)
    curved = degenerate.fresh_contour(rng, grid, rng.choice(["Q", "LQ", "C", "LC", "K", "LK"]), 2)
    return [to_commands([curved]), polygon([rng.choices(grid, k=2) for _ in range(3)])]


def curves(rng: Random) -> list[Commands]:
    grid, letters = rng.choice(GRIDS), rng.choice(["Q", "LQ", "C", "LC", "K", "LK", "LQCK"])
    return borrowing(rng, lambda: degenerate.fresh_contour(rng, grid, letters, 2), 0.4)


def one_curve(rng: Random) -> Segment:
    if rng.random() < 0.3:
        return Segment(tuple((Fraction(x), Fraction(y)) for x, y in rng.choice(ODD_CUBICS)))
    letter = rng.choice("QCK")
    points = tuple(degenerate.grid_point(rng, range(5)) for _ in range(4 if letter == "C" else 3))
    return Segment(points, rng.choice(degenerate.WEIGHTS) if letter == "K" else None)


def tangents(rng: Random) -> list[Commands]:
    """A curve, often with a cusp or node, and a line or parabola that touches it inside."""
    curve = one_curve(rng)
    before, after = curve.split(rng.choice(degenerate.CUTS))
    (x, y), (ahead_x, ahead_y) = after.points[:2]
    dx, dy = ahead_x - before.points[-2][0], ahead_y - before.points[-2][1]
    bx, by = degenerate.grid_point(rng, range(-1, 2))
    apex = degenerate.grid_point(rng, range(5))
    other = rng.choice(
        [
            [Segment(((x - dx, y - dy), (x + dx, y + dy))), Segment(((x + dx, y + dy), apex))],
            [Segment(((x, y), (x + dx, y + dy), apex))],
            [Segment(((x - dx + bx, y - dy + by), (x - bx, y - by), (x + dx + bx, y + dy + by)))],
        ]
    )
    return [to_commands([[curve]]), to_commands([other])]


def exact_arcs(rng: Random) -> list[Commands]:
    """Circles and ellipses with rational centres that coincide, touch or share points."""
    stretch = rng.choice([1, 1, 1, 2])

    def contour() -> Commands:
        cx, cy = rng.choice([(0, 0), (0, 0), (10, 0), (5, 0), (6, 8), (3, 4), (0, 6), (1, 1)])
        size = rng.choice([1, 1, 2])
        ends = [(stretch * (cx + size * x), cy + size * y) for x, y in rng.sample(ON_CIRCLE, 3)]
        if rng.random() < 0.3:
            return polygon(ends)
        radii = rng.choice([(5 * size * stretch, 5 * size, 0), (5 * size, 5 * size * stretch, 90)])
        large, sweep = rng.randint(0, 1), rng.randint(0, 1)
        arcs = [("A", *radii, large, sweep, *ends[1]), ("A", *radii, 1 - large, sweep, *ends[0])]
        return [("M", *ends[0]), *arcs[: rng.randint(1, 2)], ("Z",)]

    return [contour(), contour()]


def free_arcs(rng: Random) -> list[Commands]:
    """Arcs as icons have them: irrational centres, rotations, and radii that are too small."""

    def contour() -> Commands:
        radius = rng.randint(1, 4)
        radii = radius, rng.choice([radius, radius, rng.randint(0, 4)]), rng.choice([0, 0, 30, 90])
        start, end = rng.choices(range(4), k=2), rng.choices(range(4), k=2)
        return [("M", *start), ("A", *radii, rng.randint(0, 1), rng.randint(0, 1), *end), ("Z",)]

    first = contour()
    return [first, rng.choice([contour(), contour(), first, box(0, 0, 2, 3)])]


def tangles(rng: Random) -> list[Commands]:
    """Up to thirty segments of every kind, on a grid of a few points."""
    return degenerate.degenerate_operands(rng.getrandbits(64), rng.randint(2, 3))
