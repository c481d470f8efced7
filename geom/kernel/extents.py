"""Vertices and bounds as their nearest doubles."""

from math import inf
from typing import Any

from geom.kernel.ask import exact_branch
from geom.kernel.ball import Ball, ball_high, ball_low
from geom.kernel.graph import X_DOWN, X_UP, Graph
from geom.kernel.measure import Spot, parameter, piece_between, vertex_spot
from geom.kernel.number import DERIVED, coordinate
from geom.kernel.piece import hull
from geom.kernel.sketch import LINE
from geom.kernel.storage import NONE, Ints
from geom.native import native, pure


@pure
def outward(spot: Spot, axis: int, sign: int) -> Ball:
    return Ball(sign * (spot.at.y if axis else spot.at.x), spot.err)


def vertex_coordinate(g: Graph, vertex: int, axis: int) -> float:
    point = g.point_of(vertex)
    if point != NONE and coordinate(g.at(point), axis).tag < DERIVED:
        return coordinate(g.at(point), axis).value
    x = outward(vertex_spot(g, vertex), axis, 1)
    if x.rad == 0:
        return x.mid
    curve, root, _ = exact_branch(g, g.vertices.at(vertex).half)
    return float(curve.value(axis, root))


@pure
def may_bulge_past(g: Graph, half: int, axis: int, sign: int, limit: float) -> bool:
    s = g.segment_of(half)
    if s.verb == LINE or s.trend >> 2 * axis & (X_UP | X_DOWN) != X_UP | X_DOWN:
        return False
    if s.wild:
        return True
    a, d = vertex_spot(g, g.halves.at(half).vertex), vertex_spot(g, g.halves.at(half ^ 1).vertex)
    p = piece_between(g, s, parameter(g, g.cut_of(half)), parameter(g, g.cut_of(half ^ 1)), a, d)
    box = hull(p)
    reach = (box.y1 if axis else box.x1) if sign > 0 else -(box.y0 if axis else box.x0)
    return not ball_high(Ball(reach, p.err)) < limit


@native
def extreme(g: Graph, halves: Ints, axis: int, sign: int) -> float:
    """The greatest (sign 1) or least (-1) coordinate on closed cycles of half-edges."""
    least = -inf  # the answer, times the sign, is at least this
    for i in range(halves.size):
        x = outward(vertex_spot(g, g.halves.at(halves.at(i)).vertex), axis, sign)
        least = max(least, ball_low(x))
    best = -inf
    for i in range(halves.size):
        half = halves.at(i)
        vertex = g.halves.at(half).vertex
        if not ball_high(outward(vertex_spot(g, vertex), axis, sign)) < least:
            found: float = vertex_coordinate(g, vertex, axis)
            best = max(best, sign * found)
        if may_bulge_past(g, half, axis, sign, least):
            curve, start, stop = exact_branch(g, half & ~1)
            for t in curve.turning_points(axis, start, stop):
                found = float(curve.value(axis, t))
                best = max(best, sign * found)
    return sign * best + 0.0


@native
def bounds_of(g: Graph, halves: Ints) -> Any:
    x_min, y_min = extreme(g, halves, 0, -1), extreme(g, halves, 1, -1)
    return (x_min, y_min, extreme(g, halves, 0, 1), extreme(g, halves, 1, 1))
