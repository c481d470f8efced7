"""Stage 4: cut every pair of segments where they meet, by a filter or else exactly."""

from typing import Any, Final

from geom.errors import LimitError
from geom.kernel.ask import cut_at_root, exact_contacts
from geom.kernel.curves import CurveFilter, meet_self
from geom.kernel.graph import CROSSING, X_DOWN, X_UP, Graph, Segment
from geom.kernel.lines import meet_lines
from geom.kernel.number import same_point
from geom.kernel.sketch import CUBIC, LINE
from geom.kernel.storage import NONE, unite
from geom.kernel.switch import SWITCH
from geom.kernel.vector import box_size, boxes_meet
from geom.native import native, poll, pure

LEAVES_PER_POLL: Final = 255


@pure
def is_monotone(trend: int) -> bool:
    """Whether legs with these signs all move one way in x, or in y, and some do move."""
    in_x, in_y = trend & (X_UP | X_DOWN), trend >> 2
    return in_x == X_UP or in_x == X_DOWN or in_y == X_UP or in_y == X_DOWN


@pure
def only_follows(g: Graph, a: Segment, b: Segment) -> bool:
    """Join b to a if it starts where a ends, and the two never turn back."""
    if not (is_monotone(a.trend | b.trend) and same_point(g.at(a.p3), g.at(b.p0))):
        return False
    unite(g.nodes, a.p3, b.p0)
    return True


class PairFinder:
    g: Graph
    curves: CurveFilter
    overlaps: list[Any]  # pairs of segments on one curve
    stop_early: bool  # at the first crossing
    stopped: bool
    visits: int
    divide: int  # if not NONE, only segments before this index meet those from it on

    def __init__(self, g: Graph, stop_early: bool) -> None:
        self.g, self.curves, self.overlaps = g, CurveFilter(g), []
        self.stop_early, self.stopped, self.visits = stop_early, False, 0
        self.divide = NONE

    @native
    def meet_exactly(self, i: int, j: int) -> None:
        found, shared = exact_contacts(self.g, i, j)
        for s, t in found:
            on_i = self.g.node_at(i, cut_at_root(self.g, i, s))
            on_j = self.g.node_at(j, cut_at_root(self.g, j, t))
            unite(self.g.nodes, on_i, on_j)
        if shared:
            self.overlaps.append((max(i, j), min(i, j)))
        poll()

    @native
    def meet_by_filter(self, i: int, j: int) -> bool:
        a, b = self.g.segments.at(i), self.g.segments.at(j)
        if only_follows(self.g, a, b) or only_follows(self.g, b, a):
            return True
        if a.verb == LINE and b.verb == LINE:
            return meet_lines(self.g, i, j)
        if a.wild or b.wild:
            return False
        if a.verb == LINE or b.verb == LINE:
            return self.curves.meet_line(i, j) if a.verb == LINE else self.curves.meet_line(j, i)
        return self.curves.meet_curve(i, j)

    @native
    def meet_leaves(self, one: int, other: int) -> None:
        a, b = self.g.tree.at(one), self.g.tree.at(other)
        filtered, first_cut = self.g.filtered, self.g.cuts.size
        for i in range(a.start, a.stop):
            box = self.g.segments.at(i).box
            if not self.g.segments.at(i).live or (filtered and not boxes_meet(box, b.box)):
                continue
            for j in range(i + 1 if one == other else b.start, b.stop):
                t = self.g.segments.at(j)
                if not t.live & (boxes_meet(box, t.box) | (not filtered)):
                    continue
                if self.divide != NONE and (i < self.divide) == (j < self.divide):
                    continue
                if not (filtered and self.meet_by_filter(i, j)):
                    self.meet_exactly(i, j)
        if self.stop_early:
            for i in range(first_cut, self.g.cuts.size):
                self.stopped = self.stopped or self.g.cuts.at(i).kind == CROSSING
        if self.g.cuts.size > 2 * SWITCH.most_crossings:
            raise LimitError(
                f"the paths cross more than {SWITCH.most_crossings:,} times; "
                "geom.set_limits(crossings=…) allows more"
            )
        self.visits += 1
        if not self.visits & LEAVES_PER_POLL:
            poll()

    @native
    def between(self, one: int, other: int) -> None:
        a, b = self.g.tree.at(one), self.g.tree.at(other)
        if self.stopped or (self.g.filtered and not boxes_meet(a.box, b.box)):
            return
        if a.left == NONE and b.left == NONE:
            self.meet_leaves(one, other)
        elif b.left == NONE or (a.left != NONE and box_size(a.box) > box_size(b.box)):
            self.between(a.left, other)
            self.between(a.left + 1, other)
        else:
            self.between(one, b.left)
            self.between(one, b.left + 1)

    @native
    def within(self, index: int) -> None:
        node = self.g.tree.at(index)
        if node.left != NONE:
            self.within(node.left)
            self.within(node.left + 1)
            self.between(node.left, node.left + 1)
        elif not self.stopped:
            self.meet_leaves(index, index)
            for i in range(node.start, node.stop if self.divide == NONE else node.start):
                s = self.g.segments.at(i)
                if s.verb != CUBIC or not s.live or (self.g.filtered and is_monotone(s.trend)):
                    continue
                if not (self.g.filtered and not s.wild and meet_self(self.g, i)):
                    self.meet_exactly(i, i)
