"""A boundary's loops as parts, with their nodes and controls rounded for a destination.

A part is what survives of one segment, or of collinear lines. Neighbours share their rounded node.
A HARD part needs more than rounding, and geom.outline draws it.
"""

from typing import Final

from geom.kernel.ask import exact_branch
from geom.kernel.ball import ROUNDOFF, Ball
from geom.kernel.extents import bounds_of
from geom.kernel.graph import X_DOWN, X_UP, Y_DOWN, Y_UP, Graph, Segment
from geom.kernel.groups import collinear
from geom.kernel.loops import Loop, Loops, continues_segment, drawn_together
from geom.kernel.measure import (
    Spot,
    distance_to,
    parameter,
    piece_between,
    spot_at,
    spot_of,
    vertex_spot,
)
from geom.kernel.number import (
    DERIVED,
    Floats,
    Number,
    Points,
    coordinate,
    make_point,
    same_point,
)
from geom.kernel.piece import Piece
from geom.kernel.sketch import CUBIC, LINE, QUAD
from geom.kernel.storage import LOOKAHEAD, NONE, Ints, fill_ints
from geom.kernel.target import Target
from geom.kernel.vector import box_size, minus, norm, vec_of
from geom.kernel.wide import ball_of_wide
from geom.kernel.wide_graph import parameter_within, sharper_in_doubles
from geom.native import Record, Table, greater, long_range, native, pure

# A part's state.
KEPT: Final = 0  # exactly what it was
MOVED: Final = 1
HARD: Final = 2

FREE_PRECISION: Final = 2.0**-43  # without a grid, of the largest coordinate
SHORTEST_TIP: Final = 2.0**-16  # in parameter; a longer tip is not worth measuring
FEW_EDGES: Final = 4096  # which stay in the cache
SAMPLES: Final = 256  # of vertices, to find a large coordinate
GRID_PRECISION: Final = 2.0**-5  # of a step


class Part(Record):
    first: int  # half-edges
    last: int
    start: int  # in `Draft.nodes`
    end: int
    controls: int  # in `Draft.controls`: b and c, or an arc's radii
    verb: int
    state: int  # apart from its nodes
    is_whole: bool
    turns_left: bool  # for an arc
    in_arc: bool  # it ends inside an SVG arc that is kept whole
    arc_parts: int  # if it begins an SVG arc that is kept whole, how many parts that has


class Spots(Table[Spot]):
    pass


class Parts(Table[Part]):
    pass


class Draft:
    g: Graph
    target: Target
    loops: Loops  # their ranges are of `parts`, once those are made
    parts: Parts
    nodes: Points
    node_of: Ints  # by vertex
    node_states: Ints
    node_errors: Floats  # how far each double is from its vertex
    spots: Spots
    spot_index: Ints  # by vertex
    anchors: Ints  # by vertex and axis: a point of a level or upright line through it, or NONE
    controls: Points
    orientation: int
    has_lost_specks: bool  # any that may have had other loops inside
    has_hard_parts: bool
    largest: float  # at most the largest coordinate
    precision: float  # doubles that are this near the truth can be rounded

    def __init__(self, g: Graph, target: Target) -> None:
        self.g, self.target, self.loops, self.parts = g, target, Loops(g), Parts()
        self.nodes, self.node_of, self.node_states = Points(), Ints(), Ints()
        self.spots, self.spot_index, self.node_errors = Spots(), Ints(), Floats()
        self.anchors, self.controls = Ints(), Points()
        self.orientation, self.largest, self.precision = 1, 0, 0
        self.has_lost_specks = self.has_hard_parts = False

    @native
    def measure(self) -> None:
        halves = self.loops.halves
        for sample in range(min(halves.size, SAMPLES)):
            i = sample * halves.size // min(halves.size, SAMPLES)
            s, cut = self.g.segment_of(halves.at(i)), self.g.cut_of(halves.at(i))
            if cut < 0:
                p = self.g.at(s.p3 if halves.at(i) & 1 else s.p0)
                self.largest = greater(self.largest, abs(p.x), abs(p.y))
            elif self.largest == 0 or sample & 7 == 0:
                spot = vertex_spot(self.g, self.g.halves.at(halves.at(i)).vertex)
                self.largest = greater(
                    self.largest, greater(abs(spot.at.x), abs(spot.at.y)) - spot.err
                )
        if self.target.grid is None and self.largest == 0 and halves.size:
            self.largest = max(map(abs, bounds_of(self.g, halves)))
        self.precision = self.largest * FREE_PRECISION
        if self.target.grid is not None:
            self.precision = self.target.step.value * GRID_PRECISION

    @native
    def find_anchors(self) -> None:
        fill_ints(self.anchors, 2 * self.g.vertices.size, NONE)
        for edge in long_range(self.g.edges.size):
            s = self.g.segment_of(2 * edge)
            if not (s.trend & (X_UP | X_DOWN) and s.trend & (Y_UP | Y_DOWN)):
                axis = 1 if s.trend & (X_UP | X_DOWN) else 0
                self.anchors.put(2 * self.g.halves.at(2 * edge).vertex + axis, s.p0)
                self.anchors.put(2 * self.g.halves.at(2 * edge + 1).vertex + axis, s.p0)

    @native
    def given_coordinate(self, vertex: int, axis: int) -> Number:
        """A vertex's coordinate if it is a drawn number; else one tagged DERIVED."""
        point = self.g.point_of(vertex)
        if point == NONE or coordinate(self.g.at(point), axis).tag >= DERIVED:
            if self.anchors.size == 0:
                self.find_anchors()
            point = self.anchors.at(2 * vertex + axis)
        return Number(0, DERIVED) if point == NONE else coordinate(self.g.at(point), axis)

    @native
    def rounded_coordinate(self, vertex: int, axis: int, given: Number, spot: Spot) -> Number:
        if given.tag < DERIVED:
            return self.target.from_input(given)
        if spot.err <= self.precision:
            return self.target.from_double(spot.at.y if axis else spot.at.x, spot.err)
        curve, root, _ = exact_branch(self.g, self.g.vertices.at(vertex).half)
        return self.target.from_exact(curve.value(axis, root).rounded_for(self.target.grid))

    @pure
    def tip_point(self, half: int) -> int:
        """The end of its segment that a half-edge starts at, or within rounding of; or NONE."""
        segment, cut = self.g.edges.at(half >> 1).segment, self.g.cut_of(half)
        if cut < 0:
            return self.g.node_at(segment, cut)
        s, low, high = (
            self.g.segments.at(segment),
            self.g.cuts.at(cut).low,
            self.g.cuts.at(cut).high,
        )
        t = min(high, 1 - low)
        if t > SHORTEST_TIP or s.weight != NONE or s.wild:
            return NONE
        end, handle = (s.p0, s.p1) if high < 0.5 else (s.p3, s.p2)
        leg = (
            box_size(s.box)
            if s.verb == LINE
            else norm(minus(vec_of(self.g.at(handle)), vec_of(self.g.at(end))))
        )
        length = 3 * t * (leg + 2 * t * box_size(s.box)) + self.g.at(end).err
        return end if length <= self.precision else NONE

    @native
    def sharp_parameter(self, half: int) -> Ball:
        """Where a half-edge starts, by the cheapest means that is precise enough to round from."""
        cut, s = self.g.cut_of(half), self.g.segment_of(half)
        size = box_size(s.box) * (6 if s.verb == CUBIC else 2)  # what a ball makes of its speed
        t = parameter(self.g, cut)
        if t.rad * size > self.precision:
            t = sharper_in_doubles(self.g, cut)
        if t.rad * size <= self.precision:
            return t
        return ball_of_wide(parameter_within(self.g, cut, 8 * ROUNDOFF))

    @native
    def spot(self, half: int) -> Spot:
        """Where a half-edge starts: one position for each vertex, whichever asks."""
        vertex = self.g.halves.at(half).vertex
        point = self.g.point_of(vertex)
        if point != NONE and self.g.at(point).err <= self.precision:
            return spot_of(self.g.at(point))
        if self.spot_index.at(vertex) == NONE:
            self.spot_index.put(vertex, self.spots.push(self.precise_spot(half, point)))
        return self.spots.at(self.spot_index.at(vertex))

    @native
    def precise_spot(self, half: int, point: int) -> Spot:
        tip = self.tip_point(half) if self.g.cut_of(half) >= 0 else NONE
        if tip != NONE and point == NONE:
            return Spot(vec_of(self.g.at(tip)), 0)
        return spot_at(self.g, self.g.segment_of(half), self.sharp_parameter(half))

    @native
    def add_node(self, half: int, vertex: int) -> int:
        point = self.g.point_of(vertex)
        if point != NONE and self.target.keeps(self.g.at(point)):
            self.node_states.push(KEPT)
            self.node_errors.push(0)
            return self.nodes.push(self.g.at(point))
        x, y = self.given_coordinate(vertex, 0), self.given_coordinate(vertex, 1)
        spot = spot_of(make_point(x, y)) if max(x.tag, y.tag) < DERIVED else self.spot(half)
        new_x = self.rounded_coordinate(vertex, 0, x, spot)
        p = make_point(new_x, self.rounded_coordinate(vertex, 1, y, spot))
        self.node_states.push(KEPT if same_point(p, make_point(x, y)) else MOVED)
        self.node_errors.push(distance_to(p, spot))
        return self.nodes.push(p)

    @native
    def node(self, half: int) -> int:
        """The rounded start of a half-edge."""
        vertex = self.g.halves.at(half).vertex
        if self.node_of.at(vertex) == NONE:
            self.node_of.put(vertex, self.add_node(half, vertex))
        return self.node_of.at(vertex)

    @pure
    def drawn_verb(self, s: Segment) -> int:
        return LINE if s.stroke == NONE else self.g.sketch.strokes.at(s.stroke).verb

    @pure
    def is_one_part(self, arriving: int, leaving: int, is_cut: bool) -> bool:
        """In a contour that is cut anyway, a straight run of TrueType quadratics is one line."""
        if continues_segment(self.g, arriving, leaving):
            return True
        a, b = self.g.segment_of(arriving), self.g.segment_of(leaving)
        if a.verb != LINE or b.verb != LINE:
            return False
        if drawn_together(self.g, arriving, leaving) and not (
            is_cut
            and self.g.has_flat_curves
            and (self.drawn_verb(a) == QUAD or self.drawn_verb(b) == QUAD)
        ):
            return False
        return collinear(self.g, a, b)

    @pure
    def half_in(self, loop: Loop, place: int, backward: bool) -> int:
        """`place` is at most one round from the loop's start."""
        count, place = loop.stop - loop.start, -place if backward else place
        place += count if place < 0 else -count if place >= count else 0
        return self.loops.halves.at(loop.start + place) ^ backward

    @native
    def prefetch(self, index: int, step: int) -> None:
        """Crossings lead a boundary all over the tables. Each step finds where the next must go."""
        g, halves = self.g, self.loops.halves
        if g.edges.size > FEW_EDGES and 0 <= index + 4 * step < halves.size and index < halves.size:
            g.edges.prefetch(halves.at(index + 4 * step) >> 1)
            g.halves.prefetch(halves.at(index + 4 * step))
            half = halves.at(index + 3 * step)
            vertex = g.halves.at(half).vertex
            g.cuts.prefetch(g.cut_of(half))
            g.segments.prefetch(g.edges.at(half >> 1).segment)
            g.vertices.prefetch(vertex)
            self.node_of.prefetch(vertex)
            self.spot_index.prefetch(vertex)
            g.points.prefetch(g.segment_of(halves.at(index + 2 * step)).p0)
            g.points.prefetch(g.segment_of(halves.at(index + 2 * step)).p3)

    @native
    def add_part(self, first: int, last: int) -> None:
        start, end, part = self.node(first), self.node(last ^ 1), self.parts.add()
        part.first, part.last, part.start, part.end = first, last, start, end
        part.verb = self.g.segment_of(first).verb
        one_segment: bool = (
            self.g.edges.at(first >> 1).segment == self.g.edges.at(last >> 1).segment
        )
        part.is_whole = one_segment and self.g.cut_of(first) < 0 and self.g.cut_of(last ^ 1) < 0
        if part.verb != LINE and not part.is_whole:
            head, tail = self.tip_point(first), self.tip_point(last ^ 1)
            if head != NONE and tail != NONE and head != tail:
                part.is_whole, part.state = True, MOVED

    @native
    def divide_loop(self, loop: Loop, backward: bool) -> None:
        """Start where the loop's earliest edge was drawn from, or as soon before as a part does."""
        count, first_part = loop.stop - loop.start, self.parts.size
        is_cut: bool = loop.contour == NONE
        start: int = self.half_in(loop, 0, backward) & 1
        while self.is_one_part(
            self.half_in(loop, start - 1, backward), self.half_in(loop, start, backward), is_cut
        ):
            start -= 1
        first = last = self.half_in(loop, start, backward)
        self.prefetch(loop.start, 6)
        for place in long_range(start + 1, start + count):
            half = self.half_in(loop, place, backward)
            if backward and count > 8 * LOOKAHEAD:
                self.prefetch(loop.stop - 1 - max(place, 0), -6)
            else:
                self.prefetch(loop.start + max(place, 0), 6)
            if not self.is_one_part(last, half, is_cut):
                self.add_part(first, last)
                first = half
            last = half
        self.add_part(first, last)
        loop.start, loop.stop = first_part, self.parts.size

    @pure
    def is_cut_at_tip(self, half: int) -> bool:
        return self.g.cut_of(half) >= 0 and self.tip_point(half) != NONE

    @native
    def drawn_parameter(self, half: int) -> Ball:
        if self.is_cut_at_tip(half):
            return Ball(self.g.cuts.at(self.g.cut_of(half)).high >= 0.5, 0)
        return self.sharp_parameter(half)

    @native
    def piece_of(self, first: int, last: int) -> Piece:
        """A run of half-edges on a curve, with the tips that are too short to cut off."""
        t0, t1 = self.drawn_parameter(first), self.drawn_parameter(last ^ 1)
        a, d = self.spot(first), self.spot(last ^ 1)
        return piece_between(self.g, self.g.segment_of(first), t0, t1, a, d)
