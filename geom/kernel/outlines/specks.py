"""Loops that cuts have left thinner than rounding can resolve, and that an outline leaves out."""

from typing import Final

from geom.kernel.filters.piece import Piece, unit
from geom.kernel.graph import OUTSIDE, Graph
from geom.kernel.numbers.vector import Vec, cross, minus, norm
from geom.kernel.outlines.places import Places
from geom.kernel.paths.sketch import LINE
from geom.kernel.regions.loops import Loop
from geom.kernel.storage import NONE, Ints
from geom.native import greater, native, pure

MOST_SPECK_EDGES: Final = 8


@pure
def are_twins(p: Piece, q: Piece, precision: float) -> bool:
    """Whether two Béziers with the same ends run back along one another."""
    gap = greater(norm(minus(p.b, q.c)), norm(minus(p.c, q.b))) + p.err + q.err
    return p.verb == q.verb and p.w1 == 1 and q.w1 == 1 and gap <= precision


@native
def is_near_line(places: Places, halves: Ints, loop: Loop, origin: Vec, along: Vec) -> bool:
    """Whether all of a loop is within rounding of a line, whose direction has length 1 or 0."""
    for i in range(loop.start, loop.stop):
        spot = places.spot(halves.at(i))
        if not abs(cross(along, minus(spot.at, origin))) + spot.err <= places.precision:
            return False
    for i in range(loop.start, loop.stop):
        half = halves.at(i)
        tip = places.tip_point(half)
        if places.g.segment_of(half).verb == LINE or (
            tip != NONE and tip == places.tip_point(half ^ 1)
        ):
            continue
        p = places.piece_of(half, half)
        bulge = greater(
            abs(cross(along, minus(p.b, origin))), abs(cross(along, minus(p.c, origin)))
        )
        if norm(along) < 0.5:
            bulge = greater(norm(minus(p.b, origin)), norm(minus(p.c, origin)))
        if not bulge + p.err <= places.precision:
            return False
    return True


@native
def is_speck(places: Places, halves: Ints, loop: Loop) -> bool:
    g, count = places.g, loop.stop - loop.start
    if loop.contour != NONE or count > MOST_SPECK_EDGES:
        return False
    first = halves.at(loop.start)
    origin, longest = places.spot(first).at, Vec(0, 0)
    is_cut: bool = False
    for i in range(loop.start, loop.stop):
        if g.segment_of(halves.at(i)).wild:
            return False
        is_cut |= g.point_of(g.halves.at(halves.at(i)).vertex) == NONE
        arm = minus(places.spot(halves.at(i)).at, origin)
        longest = arm if norm(arm) > norm(longest) else longest
    if not is_cut:
        return False
    size = norm(longest)
    along = unit(Vec(longest.x / size, longest.y / size)) if size > 0 else longest
    if is_near_line(places, halves, loop, origin, along):
        return True
    second = halves.at(loop.stop - 1)
    if count != 2 or g.segment_of(first).verb == LINE or g.segment_of(second).verb == LINE:
        return False
    return are_twins(
        places.piece_of(first, first), places.piece_of(second, second), places.precision
    )


@pure
def bounds_one_face(g: Graph, halves: Ints, loop: Loop) -> bool:
    """Then nothing is inside a loop, and the boundary is still a valid one without it."""
    for side in range(2):
        face = g.face_of(halves.at(loop.start) ^ side)
        is_whole: bool = face != OUTSIDE and g.cycles.at(g.faces.at(face).cycle).next == NONE
        for i in range(loop.start, loop.stop):
            half, after = halves.at(i), halves.at(i + 1 if i + 1 < loop.stop else loop.start)
            is_whole &= (
                g.halves.at(after ^ 1).next == half ^ 1 if side else g.halves.at(half).next == after
            )
        if is_whole:
            return True
    return False
