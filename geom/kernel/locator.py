"""Point queries: the weighted winding of closed curves around a point, and whether it is on one.

The index is a quadtree that grows where it is asked, so one query costs one pass over the curves.
A cell lists the stretches that may touch it. Every other stretch s adds one number throughout the
cell to the sum of crossings(s) - passes(s), where passes(s) counts its end minus its start if those
are right of the cell and above the ray. On closed curves the passes cancel, so a cell keeps that
number as its `backdrop`, and the sum is the winding.
"""

from fractions import Fraction
from math import inf
from typing import Any, Final

from geom.kernel.ask import exact_curve, exact_root
from geom.kernel.ball import ROUNDOFF, UNDERFLOW, UPWARD, Ball
from geom.kernel.graph import END, START, Graph, Segment
from geom.kernel.load import load_paths, reach_of
from geom.kernel.measure import Spot, parameter, piece_between, spot_at, spot_of, vertex_spot
from geom.kernel.number import BINARY, Number, Point, make_point
from geom.kernel.piece import Piece, whole_piece
from geom.kernel.ray import (
    OFF,
    ON_INSIDE,
    ON_START,
    ON_STOP,
    UNSURE,
    Verdict,
    bulge_of,
    curve_crossing,
    hull_crossing,
    is_blurred,
    line_crossing,
    line_verdict,
    piece_crossing,
)
from geom.kernel.sketch import LINE, Sketch, simple_number
from geom.kernel.storage import NONE, Ints
from geom.kernel.switch import FloatArray, IntArray, exact_tier
from geom.kernel.vector import (
    Box,
    Vec,
    box_of,
    box_union,
    boxes_meet,
    empty_box,
    grown,
    minus,
    norm,
)
from geom.native import Record, Table, native, poll, pure, value
from geom.rational import query_number

INNER: Final = -3  # in place of a cut: an end that subdivision made
WILD: Final = -2  # in place of a piece: only its segment's box is known
VISITS_PER_SPLIT: Final = 6
EAGER_DEPTH: Final = 7  # below this, only crowded cells split
CROWD: Final = 4
DEEPEST: Final = 40
LARGEST_CELL: Final = 8e307


class Stretch(Record):
    a: Vec
    d: Vec
    err: float
    weight: int
    piece: int  # NONE for a line
    segment: int
    start: int
    stop: int
    edge: int
    halves: int  # the first of two stretches that it splits into; 0 until then


class Cell(Record):
    centre: Vec
    children: int  # the first of four, or 0
    start: int  # its stretches, in `entries`
    stop: int
    backdrop: int
    right: float
    visits: int
    depth: int


class Stretches(Table[Stretch]):
    pass


class Pieces(Table[Piece]):
    pass


class Cells(Table[Cell]):
    pass


class Boxes(Table[Box]):
    pass


@value
class Answer:
    winding: int
    touch: int  # NONE, or 3 * edge + where on it


@pure
def passes(s: Stretch, right: float, y: float) -> int:
    return ((s.d.x > right) & (s.d.y > y)) - ((s.a.x > right) & (s.a.y > y))


class Locator:
    """The tables only grow, and no cell is half made while Python runs, so threads can share it."""

    g: Graph
    stretches: Stretches
    pieces: Pieces
    cells: Cells
    boxes: Boxes  # of the cells
    entries: Ints
    bounds: Box
    most_entries: int

    def __init__(self, g: Graph) -> None:
        self.g, self.stretches, self.pieces = g, Stretches(), Pieces()
        self.cells, self.boxes, self.entries = Cells(), Boxes(), Ints()
        self.bounds, self.most_entries = empty_box(), 0

    @native
    def add_stretch(self, segment: int, start: int, stop: int, a: Spot, d: Spot) -> Stretch:
        s, on = self.stretches.add(), self.g.segments.at(segment)
        s.a, s.d, s.err, s.weight = a.at, d.at, max(a.err, d.err), 1
        s.segment, s.start, s.stop = segment, start, stop
        s.piece = NONE if on.verb == LINE else WILD
        if on.verb != LINE and not on.wild:
            s.piece = self.pieces.push(self.piece_of(on, start, stop, a, d))
        self.bounds = box_union(self.bounds, grown(on.box, 2 * s.err))
        return s

    @pure
    def piece_of(self, s: Segment, start: int, stop: int, a: Spot, d: Spot) -> Piece:
        if start == START and stop == END and self.g.edges.size == 0:
            return whole_piece(self.g, s, Vec(0, 0))
        return piece_between(self.g, s, parameter(self.g, start), parameter(self.g, stop), a, d)

    @native
    def add_edge(self, edge: int, weight: int) -> None:
        e = self.g.edges.at(edge)
        a = vertex_spot(self.g, self.g.halves.at(2 * edge).vertex)
        d = vertex_spot(self.g, self.g.halves.at(2 * edge + 1).vertex)
        s = self.add_stretch(e.segment, e.start, e.stop, a, d)
        s.edge, s.weight = edge, weight

    @native
    def plant(self) -> None:
        """Make the root cell, which lists every stretch."""
        self.entries.resize(self.stretches.size)
        for i in range(self.stretches.size):
            self.entries.put(i, i)
        self.most_entries = 48 * self.stretches.size + (1 << 20)
        self.add_cell(self.bounds, 0 if reach_of(self.bounds) < LARGEST_CELL else DEEPEST)
        self.cells.at(0).start, self.cells.at(0).stop = 0, self.entries.size

    @native
    def add_cell(self, box: Box, depth: int) -> None:
        self.boxes.push(box)
        cell = self.cells.add()
        cell.centre = Vec(0.5 * box.x0 + 0.5 * box.x1, 0.5 * box.y0 + 0.5 * box.y1)
        cell.right, cell.depth, cell.start = box.x1, depth, self.entries.size

    @native
    def halve(self, index: int) -> bool:
        """Split a curve's stretch at a parameter strictly inside it, if there is one."""
        s = self.stretches.at(index)
        p, on = self.pieces.at(s.piece), self.g.segments.at(s.segment)
        t0 = Ball(p.t0, 0) if s.start == INNER else parameter(self.g, s.start)
        t1 = Ball(p.t1, 0) if s.stop == INNER else parameter(self.g, s.stop)
        if not p.t1 - p.t0 > 8 * (t0.rad + t1.rad) + 2.0**-40:
            return False
        t = Ball(0.5 * (p.t0 + p.t1), 0)
        a, joint, d = Spot(s.a, s.err), spot_at(self.g, on, t), Spot(s.d, s.err)
        s.halves = self.stretches.size
        s = self.stretches.at(self.stretches.push(s))
        s.piece = self.pieces.push(piece_between(self.g, on, t0, t, a, joint))
        s.d, s.err, s.stop, s.halves = joint.at, max(a.err, joint.err), INNER, 0
        s = self.stretches.at(self.stretches.push(self.stretches.at(index)))
        s.piece = self.pieces.push(piece_between(self.g, on, t, t1, joint, d))
        s.a, s.err, s.start, s.halves = joint.at, max(d.err, joint.err), INNER, 0
        return True

    @pure
    def coarse_crossing(self, s: Stretch, q: Vec, reach: Vec) -> int:
        if s.piece == NONE:
            return line_crossing(s.a, s.d, s.err, q, reach)
        if s.piece != WILD:
            return piece_crossing(self.pieces.at(s.piece), q, reach)
        box = self.g.segments.at(s.segment).box
        margin = (max(reach.x, reach.y) + 2 * (s.err + ROUNDOFF * reach_of(box))) * UPWARD
        return hull_crossing(s.a, s.d, box, inf, q, Vec(margin + UNDERFLOW, margin + UNDERFLOW))

    @pure
    def fine_crossing(self, s: Stretch, q: Vec, reach: Vec) -> int:
        if s.piece >= 0:
            return curve_crossing(self.pieces.at(s.piece), q, reach, 0)
        return self.coarse_crossing(s, q, reach)

    @native
    def distribute(self, index: int, q: Vec, reach: Vec, right: float) -> int:
        """List the parts of a stretch that may touch a new cell. Returns their backdrop."""
        s = self.stretches.at(index)
        crossings = self.coarse_crossing(s, q, reach)
        if crossings != UNSURE:
            return s.weight * crossings
        if s.piece >= 0 and not is_blurred(self.pieces.at(s.piece), 0):
            width = norm(minus(s.d, s.a)) * (min(reach.x, reach.y) + self.pieces.at(s.piece).err)
            wide: bool = bulge_of(self.pieces.at(s.piece)) >= 0.25 * width
            if wide and (
                s.halves or (self.pieces.size < self.most_entries >> 4 and self.halve(index))
            ):
                first = self.stretches.at(index).halves
                return self.distribute(first, q, reach, right) + self.distribute(
                    first + 1, q, reach, right
                )
        self.entries.push(index)
        return self.stretches.at(index).weight * passes(self.stretches.at(index), right, q.y)

    @native
    def split_cell(self, parent: int) -> None:
        whole, centre = self.boxes.at(parent), self.cells.at(parent).centre
        start, stop, first = (
            self.cells.at(parent).start,
            self.cells.at(parent).stop,
            self.cells.size,
        )
        for quadrant in range(4):
            x0, x1 = centre.x if quadrant & 1 else whole.x0, whole.x1 if quadrant & 1 else centre.x
            y0, y1 = centre.y if quadrant & 2 else whole.y0, whole.y1 if quadrant & 2 else centre.y
            self.add_cell(Box(x0, y0, x1, y1), self.cells.at(parent).depth + 1)
            q, backdrop = self.cells.at(first + quadrant).centre, self.cells.at(parent).backdrop
            blur = 2 * ROUNDOFF * reach_of(whole) + UNDERFLOW  # of a query that is not a double
            reach = Vec(max(q.x - x0, x1 - q.x) + blur, max(q.y - y0, y1 - q.y) + blur)
            for i in range(start, stop):
                s = self.stretches.at(self.entries.at(i))
                backdrop -= s.weight * passes(s, whole.x1, q.y)
                backdrop += self.distribute(self.entries.at(i), q, reach, x1)
            cell = self.cells.at(first + quadrant)
            cell.stop, cell.backdrop = self.entries.size, backdrop
        self.cells.at(parent).children = first

    @native
    def leaf_at(self, q: Vec) -> int:
        index: int = 0
        while True:
            cell = self.cells.at(index)
            while cell.children:
                index = cell.children + (q.x >= cell.centre.x) + 2 * (q.y >= cell.centre.y)
                cell = self.cells.at(index)
            if cell.stop - cell.start <= (0 if cell.depth < EAGER_DEPTH else CROWD):
                return index
            if (
                cell.depth >= DEEPEST
                or self.entries.size > self.most_entries
                or not self.g.filtered
            ):
                return index
            cell.visits += 1
            if cell.visits < VISITS_PER_SPLIT:
                return index
            self.split_cell(index)

    @native
    def end_root(self, cut: int, inner: float) -> Any:
        if cut != INNER:
            return exact_root(self.g, cut)
        return exact_tier().Root.at(exact_tier().to_fmpq(inner))

    @native
    def exact_verdict(self, index: int, q: Point, exact: Any) -> Verdict:
        s = self.stretches.at(index)
        segment, start, stop, t0, t1 = s.segment, s.start, s.stop, 0.0, 0.0
        if s.piece >= 0:
            t0, t1 = self.pieces.at(s.piece).t0, self.pieces.at(s.piece).t1
        first, last = self.end_root(start, t0), self.end_root(stop, t1)
        x, y = exact or (Fraction(q.x), Fraction(q.y))
        found = exact_tier().ray_test(exact_curve(self.g, segment), first, last, x, y)
        on: int = ON_INSIDE if found[1] else OFF
        if start != INNER and first in found[1]:
            on = ON_START
        elif stop != INNER and last in found[1]:
            on = ON_STOP
        return Verdict(found[0], on, found[2], found[3])

    @pure
    def end_point(self, s: Stretch, side: int) -> int:
        cut = s.stop if side else s.start
        if cut < 0:
            return self.g.node_at(s.segment, cut)
        return self.g.point_of(self.g.halves.at(2 * s.edge + side).vertex)

    @native
    def careful_crossing(self, index: int, q: Point, exact: Any) -> Answer:
        """The true crossings, plus those of the steps from the true ends to their doubles."""
        s = self.stretches.at(index)
        verdict = Verdict(UNSURE, OFF, False, False)
        if s.piece == NONE and self.g.filtered:
            a, d = self.end_point(s, 0), self.end_point(s, 1)
            if a != NONE and d != NONE:
                verdict = line_verdict(self.g.at(a), self.g.at(d), q)
        if verdict.crossings == UNSURE:
            verdict = self.exact_verdict(index, q, exact)
        s = self.stretches.at(index)
        crossings: int = verdict.crossings
        crossings += (s.d.x > q.x) * ((s.d.y > q.y) - verdict.stop_above)
        crossings -= (s.a.x > q.x) * ((s.a.y > q.y) - verdict.start_above)
        return Answer(crossings, NONE if verdict.on == OFF else 3 * s.edge + verdict.on)

    @native
    def answer(self, point: Point, exact: Any) -> Answer:
        """`exact` is the point as fractions, or None if it is exactly its doubles."""
        q, reach, b = Vec(point.x, point.y), Vec(point.err, point.err), self.bounds
        if not (b.x0 <= q.x <= b.x1 and b.y0 <= q.y <= b.y1) or max(abs(q.x), abs(q.y)) == inf:
            return Answer(0, NONE)
        cell = self.cells.at(self.leaf_at(q))
        winding: int = cell.backdrop
        touch: int = NONE
        right, start, stop = cell.right, cell.start, cell.stop
        for i in range(start, stop):
            s = self.stretches.at(self.entries.at(i))
            weight, crossings = s.weight, self.fine_crossing(s, q, reach)
            winding -= weight * passes(s, right, q.y)
            if crossings == UNSURE or not self.g.filtered:
                careful = self.careful_crossing(self.entries.at(i), point, exact)
                crossings, touch = careful.winding, max(touch, careful.touch)
            winding += weight * crossings
        return Answer(winding, touch)

    @native
    def sure_winding(self, spot: Spot) -> int:
        """A region's winding throughout a spot, or NONE if its boundary may pass through."""
        q, reach, b = spot.at, Vec(spot.err, spot.err), self.bounds
        if not boxes_meet(b, grown(box_of(q, q), spot.err)):
            return 0
        index = self.leaf_at(q)
        cell, box = self.cells.at(index), grown(self.boxes.at(index), -2 * spot.err)
        if not (box.x0 < q.x < box.x1 and box.y0 < q.y < box.y1):
            return NONE
        winding: int = cell.backdrop
        for i in range(cell.start, cell.stop):
            s = self.stretches.at(self.entries.at(i))
            crossings = self.fine_crossing(s, q, reach)
            if crossings == UNSURE:
                return NONE
            winding += s.weight * (crossings - passes(s, cell.right, q.y))
        return winding

    @native
    def answer_any(self, x: Any, y: Any) -> Answer:
        if isinstance(x, float) and isinstance(y, float):
            return self.answer(Point(x, y, 0, BINARY, BINARY), None)
        if type(x) is int and type(y) is int and min(x, y) > -(1 << 30) and max(x, y) < 1 << 30:
            return self.answer(Point(x, y, 0, BINARY, BINARY), None)
        exact = query_number(x, "x"), query_number(y, "y")
        if exact[0] is None or exact[1] is None:
            return Answer(0, NONE)
        first: Number = simple_number(exact[0], "x")
        return self.answer(make_point(first, simple_number(exact[1], "y")), exact)

    def query(self, x: Any, y: Any) -> tuple[int, int]:
        """The winding at a point, and NONE or 3 * edge + where the point is on that edge."""
        found = self.answer_any(x, y)
        return found.winding, found.touch

    def query_all(
        self, xs: FloatArray, ys: FloatArray, windings: IntArray, touches: IntArray
    ) -> None:
        for i in range(xs.shape[0]):
            found = self.answer(Point(xs[i], ys[i], 0, BINARY, BINARY), None)
            windings[i], touches[i] = found.winding, found.touch
            if i & 255 == 255:
                poll()


def path_locator(sketch: Sketch) -> Locator:
    """For a path as it was drawn, spikes and all. Builds no arrangement."""
    g = load_paths([sketch], True)
    locator = Locator(g)
    locator.stretches.reserve(g.segments.size)
    for i in range(g.segments.size):
        s = g.segments.at(i)
        locator.add_stretch(i, START, END, spot_of(g.at(s.p0)), spot_of(g.at(s.p3)))
    locator.plant()
    return locator


def face_locator(g: Graph) -> Locator:
    """Weighs each edge by its faces' indices, so that the winding at a point is its face."""
    locator = Locator(g)
    for i in range(g.edges.size):
        locator.add_edge(i, g.face_of(2 * i) - g.face_of(2 * i + 1))
    locator.plant()
    return locator
