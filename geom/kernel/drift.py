"""How far a drawn stroke is from the part of the true boundary that it stands for."""

from math import inf
from typing import Final

from geom.kernel.ball import ROUNDOFF, UPWARD
from geom.kernel.draft import Draft, Part
from geom.kernel.graph import Graph, Segment
from geom.kernel.measure import Spot, squared_weight
from geom.kernel.number import Point, same_point
from geom.kernel.pen import Change
from geom.kernel.piece import Piece, whole_piece
from geom.kernel.sketch import LINE
from geom.kernel.storage import NONE
from geom.kernel.vector import Vec
from geom.native import Byte, Record, Table, greater, native, pure

MOST_BLUR: Final = 2.0**-30


class Drift(Record):
    reach: float  # bounds the distance between control points, along each axis
    blur: float  # the same for a conic's squared weight, relative to it
    head: int  # the draft's node, or NONE where the stroke starts on the true vertex
    tail: int
    head_stub: Byte  # whether the true part's handle has no length
    tail_stub: Byte


class Drifts(Table[Drift]):
    pass


@pure
def no_drift(drift: Drift) -> None:
    drift.head = drift.tail = NONE
    drift.head_stub = drift.tail_stub = True


@pure
def distance_to(drawn: Point, true: Spot) -> float:
    if not abs(true.at.x) + abs(true.at.y) + true.err < inf:
        return inf
    gap = greater(abs(drawn.x - true.at.x), abs(drawn.y - true.at.y))
    return (gap + drawn.err + true.err) * UPWARD


@pure
def has_stub(g: Graph, half: int) -> bool:
    s = g.segment_of(half)
    end, handle = (s.p3, s.p2) if half & 1 else (s.p0, s.p1)
    return g.cut_of(half) < 0 and same_point(g.at(end), g.at(handle))


@native
def measure_curve(draft: Draft, part: Part, out: Graph, s: Segment, drift: Drift) -> None:
    p = draft.piece_of(part)
    ends = greater(
        distance_to(out.at(s.p0), Spot(p.a, p.err)), distance_to(out.at(s.p3), Spot(p.d, p.err))
    )
    drift.reach = greater(
        ends,
        distance_to(out.at(s.p1), Spot(p.b, p.err)),
        distance_to(out.at(s.p2), Spot(p.c, p.err)),
    )
    drift.head_stub, drift.tail_stub = (
        has_stub(draft.g, part.first),
        has_stub(draft.g, part.last ^ 1),
    )
    if s.weight != NONE:
        k = squared_weight(out, s)
        ratio = p.w1 / p.w0 * p.w1 / p.w2 / k.mid
        drift.blur = 2 * (abs(ratio - 1) + k.rad / k.mid + 4 * p.blur + 4 * ROUNDOFF)
        if not drift.blur < MOST_BLUR:
            drift.reach = inf


@native
def measure_drift(draft: Draft, change: Change, out: Graph, s: Segment, drift: Drift) -> None:
    """`s` is the stroke, in `out`. The reach is infinite if it is not of the part's kind."""
    part = draft.parts.at(change.part)
    no_drift(drift)
    drift.head, drift.tail = change.head, change.tail
    if s.verb != part.verb or (s.verb != LINE and not draft.is_tame_curve(part)):
        drift.reach = inf
    elif s.verb == LINE:
        first, last = draft.spot(part.first), draft.spot(part.last ^ 1)
        drift.reach = greater(distance_to(out.at(s.p0), first), distance_to(out.at(s.p3), last))
    else:
        measure_curve(draft, part, out, s, drift)
    drift.reach = (drift.reach + draft.precision) * UPWARD  # a spot may be at a segment's tip


@pure
def blurred_point(g: Graph, index: int, drift: Drift) -> Point:
    p = g.at(index)
    return Point(p.x, p.y, p.err + drift.reach, p.xtag, p.ytag)


@pure
def blurred_piece(g: Graph, s: Segment, drift: Drift, origin: Vec) -> Piece:
    p = whole_piece(g, s, origin)
    return Piece(
        *(p.a, p.b, p.c, p.d, (p.err + drift.reach) * UPWARD, p.w0, p.w1, p.w2),
        *(p.blur + drift.blur, p.t0, p.t1, p.verb, p.head, p.tail),
        *(p.head_stub & (drift.head_stub != 0), p.tail_stub & (drift.tail_stub != 0)),
    )
