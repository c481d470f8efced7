"""A proof that rounding has left an outline valid, from the strokes that it moved.

Slide each control point in a straight line from its true place to its rounded one. If on the way no
stroke touches itself or another, but at the ends that they share, the plane is only deformed, and
every face keeps its winding. A filter's proof holds for all control points within the error that it
is given, so it covers the whole slide once a stroke's drift is counted as error.
"""

from math import inf
from typing import Final

from geom.kernel.broad import tests_allowed
from geom.kernel.candidates import Candidates
from geom.kernel.curves import CurveFilter, stays_simple
from geom.kernel.drift import Drift, Drifts, blurred_piece, blurred_point, measure_drift, no_drift
from geom.kernel.graph import Graph, Segment
from geom.kernel.lines import on_one_side
from geom.kernel.load import add_curve, add_line, hull_box
from geom.kernel.number import Point, same_point
from geom.kernel.pen import Pen, is_dot
from geom.kernel.sketch import LINE
from geom.kernel.storage import NONE, Ints
from geom.kernel.tree import build_tree, list_leaves_in
from geom.kernel.vector import (
    box_union,
    boxes_meet,
    dot,
    empty_box,
    grown,
    minus,
    rough_cross,
    vec_of,
)
from geom.native import native, poll, pure

STROKES_PER_RUN: Final = 16
MOST_SPLITS: Final = 4


@pure
def never_folds(joint: Point, p: Point, q: Point) -> bool:
    """Whether two lines from one point keep to different directions."""
    area = rough_cross(joint, p, joint, q)
    along = dot(minus(vec_of(p), vec_of(joint)), minus(vec_of(q), vec_of(joint)))
    return (abs(area.mid) > area.rad) | (along < -area.rad)


class Clearance:
    g: Graph  # on the drawn sketch: the moved strokes, and last of all one that has not moved
    drifts: Drifts  # by segment
    curves: CurveFilter
    spare: int  # tests, before it gives up

    def __init__(self, pen: Pen) -> None:
        self.g, self.drifts = Graph(pen.out), Drifts()
        self.curves, self.spare = CurveFilter(self.g), tests_allowed(pen.out.strokes.size)

    @native
    def add_stroke(self, index: int) -> Segment:
        stroke = self.g.sketch.strokes.at(index)
        if stroke.verb <= LINE:
            return add_line(self.g, stroke.p0, stroke.p3, index)
        add_curve(self.g, index)
        return self.g.segments.at(self.g.segments.size - 1)

    @pure
    def lines_are_clear(self, s: Segment, e: Drift, t: Segment, f: Drift, joints: int) -> bool:
        a, b = blurred_point(self.g, s.p0, e), blurred_point(self.g, s.p3, e)
        c, d = blurred_point(self.g, t.p0, f), blurred_point(self.g, t.p3, f)
        if joints:
            at_a: bool = joints & 3 != 0
            return never_folds(a if at_a else b, b if at_a else a, d if joints & 5 else c)
        return on_one_side(rough_cross(a, b, a, c), rough_cross(a, b, a, d)) | on_one_side(
            rough_cross(c, d, c, a), rough_cross(c, d, c, b)
        )

    @pure
    def are_clear(self, i: int, j: int) -> bool:
        s, t = self.g.segments.at(i), self.g.segments.at(j)
        e, f, joints = self.drifts.at(i), self.drifts.at(j), 0
        for ends in range(4):
            p, q = s.p3 if ends & 2 else s.p0, t.p3 if ends & 1 else t.p0
            if same_point(self.g.at(p), self.g.at(q)):
                if (e.tail if ends & 2 else e.head) != (f.tail if ends & 1 else f.head):
                    return False  # rounding has brought them together
                joints |= 1 << ends
        if s.wild or t.wild:
            return False
        if s.verb == LINE and t.verb == LINE:
            return self.lines_are_clear(s, e, t, f, joints)
        origin = vec_of(self.g.at(s.p0))
        a, b = blurred_piece(self.g, s, e, origin), blurred_piece(self.g, t, f, origin)
        return self.curves.stay_apart(a, b, joints != 0)

    @native
    def add_moved(self, pen: Pen) -> bool:
        self.g.segments.reserve(pen.changes.size + 1)
        self.drifts.reserve(pen.changes.size + 1)
        for i in range(pen.changes.size):
            if pen.changes.at(i).stroke == NONE:
                return False
            s, drift = self.add_stroke(pen.changes.at(i).stroke), self.drifts.add()
            measure_drift(pen.draft, pen.changes.at(i), self.g, s, drift)
            if s.wild or not drift.reach < inf:
                return False
            s.box, s.live = grown(s.box, drift.reach), True
            if s.verb != LINE:
                piece = blurred_piece(self.g, s, drift, vec_of(self.g.at(s.p0)))
                if not stays_simple(piece, MOST_SPLITS):
                    return False
        return True

    @native
    def moved_are_clear(self) -> bool:
        candidates = Candidates(self.g)
        while candidates.refill():
            for i in range(candidates.count):
                if not self.are_clear(candidates.batch.at(i).one, candidates.batch.at(i).other):
                    return False
            self.spare -= candidates.count + candidates.visits
            if self.spare < 0:
                return False
            poll()
        return True

    @native
    def stroke_is_clear(self, index: int, leaves: Ints) -> bool:
        """For a stroke that has not moved."""
        still = self.g.segments.size
        box = self.add_stroke(index).box
        for k in range(leaves.size):
            leaf = self.g.tree.at(leaves.at(k))
            for i in range(leaf.start, leaf.stop if boxes_meet(leaf.box, box) else leaf.start):
                if boxes_meet(self.g.segments.at(i).box, box) and not self.are_clear(i, still):
                    return False
        self.g.segments.resize(still)
        self.spare -= leaves.size >> 2
        return self.spare >= 0

    @native
    def run_is_clear(self, start: int, stop: int, leaves: Ints) -> bool:
        """For strokes in a row that have not moved."""
        g, box = self.g, empty_box()
        for i in range(start, stop):
            s = g.sketch.strokes.at(i)
            box = box_union(box, hull_box(g.at(s.p0), g.at(s.p3)))
            if s.verb > LINE:
                box = box_union(box, hull_box(g.at(s.p1), g.at(s.p2)))
        leaves.resize(0)
        list_leaves_in(g, 0, box, leaves)
        for i in range(start, stop if leaves.size else start):
            if not (is_dot(g.sketch, g.sketch.strokes.at(i)) or self.stroke_is_clear(i, leaves)):
                return False
        return True

    @native
    def others_are_clear(self) -> bool:
        moved, leaves = self.g.segments.size, Ints()
        no_drift(self.drifts.add())
        start: int = 0
        for i in range(moved + 1):
            gap_stop = self.g.segments.at(i).stroke if i < moved else self.g.sketch.strokes.size
            while start < gap_stop:
                stop = min(gap_stop, start + STROKES_PER_RUN)
                if not self.run_is_clear(start, stop, leaves):
                    return False
                start = stop
            start += 1
        return True


def is_clear(pen: Pen) -> bool:
    """True proves that what a pen has drawn is valid. False proves nothing."""
    if not pen.draft.g.filtered or pen.draft.has_lost_specks or pen.legs:
        return False
    clearance = Clearance(pen)
    if not clearance.add_moved(pen):
        return False
    build_tree(clearance.g)
    return clearance.moved_are_clear() and clearance.others_are_clear()
