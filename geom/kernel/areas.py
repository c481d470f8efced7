"""Areas by Green's theorem, in doubles with a proved error bound, or else by the exact tier."""

from math import inf
from typing import Any, Final

from geom.formulas import cubic_bulge, wedge
from geom.kernel.ask import exact_branch
from geom.kernel.ball import (
    ROUNDOFF,
    SMALLEST_EXACT,
    Ball,
    ball_add,
    ball_div,
    ball_mul,
    ball_sub,
    sum_error,
)
from geom.kernel.graph import Graph, Segment
from geom.kernel.measure import Spot, Weighted, blossom, parameter, placed, spot_at, vertex_spot
from geom.kernel.sketch import CUBIC, LINE
from geom.kernel.storage import NONE, Ints
from geom.kernel.switch import exact_tier
from geom.kernel.vector import minus, norm
from geom.native import fma, native, pure, value

AREA_ERROR: Final = 2.0**-41  # relative; under half of the 1e-12 that is promised
SERIES_RADIUS: Final = 0.25
SERIES_TERMS: Final = 26
MOST_HALVINGS: Final = 12


@value
class Total:
    """A sum, and what its roundings have left out."""

    head: float
    tail: Ball


@pure
def plus_product(total: Total, a: float, b: float) -> Total:
    product = a * b
    lost = ball_add(
        Ball(fma(a, b, -product), SMALLEST_EXACT), Ball(sum_error(total.head, product), 0)
    )
    return Total(total.head + product, ball_add(total.tail, lost))


@pure
def conic_share(z: Ball) -> Ball:
    """How much of its control triangle a conic fills, where z = 1 / w² - 1 is small."""
    share = 0.0
    for n in range(SERIES_TERMS, -1, -1):
        share = 2.0 / ((2 * n + 1) * (2 * n + 3)) - z.mid * share
    return Ball(share, 0.25 * z.rad + 4 * ROUNDOFF)


@pure
def twice_triangle(a: Weighted, b: Weighted, c: Weighted) -> Ball:
    return wedge(ball_sub(b.x, a.x), ball_sub(b.y, a.y), ball_sub(c.x, a.x), ball_sub(c.y, a.y))


@pure
def twice_bulge(
    g: Graph, s: Segment, t0: Ball, t1: Ball, a: Weighted, d: Weighted, depth: int
) -> Ball:
    """Twice the signed area between a curve and its chord, from a at t0 to d at t1."""
    b = blossom(g, s, t0, t0, t1)
    if s.verb == CUBIC:
        c = blossom(g, s, t0, t1, t1)
        bulge = cubic_bulge(
            *(ball_sub(b.x, a.x), ball_sub(b.y, a.y), ball_sub(c.x, a.x), ball_sub(c.y, a.y)),
            *(ball_sub(d.x, a.x), ball_sub(d.y, a.y)),
        )
        return ball_add(bulge, bulge)
    if s.weight == NONE:
        return ball_div(twice_triangle(a, b, d), Ball(1.5, 0))
    z = ball_sub(ball_div(ball_mul(a.w, d.w), ball_mul(b.w, b.w)), Ball(1, 0))
    if abs(z.mid) + z.rad <= SERIES_RADIUS:
        return ball_mul(twice_triangle(a, b, d), conic_share(z))
    if depth == MOST_HALVINGS:
        return Ball(0, inf)
    t = Ball(0.5 * (t0.mid + t1.mid), 0)
    m = blossom(g, s, t, t, t)
    left = twice_bulge(g, s, t0, t, a, m, depth + 1)
    right = twice_bulge(g, s, t, t1, m, d, depth + 1) if left.rad < inf else left
    return ball_add(ball_add(left, right), twice_triangle(a, m, d))


@pure
def end_error(g: Graph, s: Segment, cut: int, used: Spot, vertex: Spot, length: float) -> float:
    """Twice the area at stake where an edge ends at `used`, and the polygon at `vertex`.

    Moving the end to the vertex sweeps a thin triangle. The curves themselves run on to meet
    nearby, which encloses only the square of that distance.
    """
    moved = norm(minus(used.at, vertex.at)) + 2 * used.err
    nearby = (
        moved + 2 * vertex.err + (2 * spot_at(g, s, parameter(g, cut)).err if cut >= 0 else 0.0)
    )
    return 2 * moved * length + 32 * nearby * nearby


@pure
def plus_half(g: Graph, total: Total, half: int) -> Total:
    s, start, stop = g.segment_of(half), g.cut_of(half), g.cut_of(half ^ 1)
    p, q = vertex_spot(g, g.halves.at(half).vertex), vertex_spot(g, g.halves.at(half ^ 1).vertex)
    total = plus_product(plus_product(total, p.at.x, q.at.y), -p.at.y, q.at.x)
    length = norm(minus(q.at, p.at))
    if s.verb == LINE and start < 0 and stop < 0 and p.err + q.err == 0:
        return total
    t0, t1 = Ball(parameter(g, start).mid, 0), Ball(parameter(g, stop).mid, 0)
    a, d = blossom(g, s, t0, t0, t0), blossom(g, s, t1, t1, t1)
    err = end_error(g, s, start, placed(g.at(s.p0), a), p, length)
    err += end_error(g, s, stop, placed(g.at(s.p0), d), q, length)
    rest = Ball(0, 0) if s.verb == LINE else twice_bulge(g, s, t0, t1, a, d, 0)
    return plus_product(
        Total(total.head, ball_add(total.tail, Ball(0, err + rest.rad))), rest.mid, 1
    )


@native
def exact_sides(g: Graph, halves: Ints) -> list[Any]:
    sides = []
    for i in range(halves.size):
        half = halves.at(i)
        ends = g.halves.at(half & ~1).vertex, g.halves.at(half | 1).vertex
        sides.append(exact_tier().Side(*exact_branch(g, half & ~1), -1 if half & 1 else 1, ends))
    return sides


@native
def area_within(g: Graph, halves: Ints) -> float:
    """The area on the left of half-edges that form closed cycles."""
    if halves.size == 0:
        return 0
    total = Total(0, Ball(0, 0))
    for i in range(halves.size):
        total = plus_half(g, total, halves.at(i))
    twice = ball_add(Ball(total.head, 0), total.tail)
    if g.filtered and twice.rad < twice.mid * AREA_ERROR < inf:
        return twice.mid / 2
    area: float = exact_tier().enclosed_area(exact_sides(g, halves))
    return area
