"""Finds the pairs that meet by splitting the segments along their own lines and curves.

Segments on different sides of a divider cannot meet. Those that touch or cross it are paired with
all others, by further dividers. Each pair is reached at most once.
"""

from typing import Final

from geom.kernel.divider import Divider
from geom.kernel.effort import spend
from geom.kernel.graph import Graph, Segment
from geom.kernel.pairs import PairFinder
from geom.kernel.sketch import LINE
from geom.kernel.storage import LOOKAHEAD, NONE, Ints
from geom.kernel.vector import boxes_meet, is_strict, turn
from geom.native import native, poll, pure, value

# What a blade makes of its segment.
UPRIGHT: Final = 0  # a line through the middle of its box
LEVEL: Final = 1
CORNER: Final = 2  # the wedge between it and the next, which follows a polygon where no line does
ALONG: Final = 3  # its whole curve

MOST_TRIES: Final = 12
PAIRS_PER_TRY: Final = 3  # for each segment: what a try must stand to save
GOOD_SHARE: Final = 0.25  # of the pairs, parted
LEAST_SHARE: Final = 1 / 64


@value
class Run:
    start: int  # in `Partition.order`
    stop: int


@value
class Cleft:
    """A run, sorted by side."""

    below: Run
    above: Run
    across: Run


@value
class Blade:
    segment: int
    kind: int
    inside: int  # the side of both lines that a wedge is on


@pure
def run_size(run: Run) -> int:
    return run.stop - run.start


@pure
def pairs_parted(a: Cleft, b: Cleft) -> int:
    return run_size(a.below) * run_size(b.above) + run_size(a.above) * run_size(b.below)


class Partition:
    g: Graph
    pairs: PairFinder
    divider: Divider
    order: Ints  # the live segments
    seed: int

    def __init__(self, pairs: PairFinder) -> None:
        self.g, self.pairs, self.divider = pairs.g, pairs, Divider(pairs.g)
        self.order, self.seed = Ints(), 1

    @pure
    def side(self, blade: Blade, s: Segment) -> int:
        by = self.g.segments.at(blade.segment)
        if blade.kind == ALONG:
            return self.divider.side(by, s)
        if blade.kind == CORNER:
            first = self.divider.side(by, s) * blade.inside
            if first < 0:
                return 1
            second = self.divider.side(self.g.segments.at(blade.segment + 1), s) * blade.inside
            return 1 if second < 0 else -(first * second)
        if blade.kind == UPRIGHT:
            middle = 0.5 * by.box.x0 + 0.5 * by.box.x1
            return (s.box.x0 > middle) - (s.box.x1 < middle)
        middle = 0.5 * by.box.y0 + 0.5 * by.box.y1
        return (s.box.y0 > middle) - (s.box.y1 < middle)

    @native
    def cleave(self, run: Run, blade: Blade) -> Cleft:
        above: int = run.start
        across: int = run.start
        for i in range(run.start, run.stop):
            self.g.segments.prefetch(self.order.at(min(i + LOOKAHEAD, run.stop - 1)))
            index = self.order.at(i)
            side = self.side(blade, self.g.segments.at(index))
            if side != 0:
                place = across if side > 0 else above
                self.order.put(i, self.order.at(across))
                self.order.put(across, self.order.at(place))
                self.order.put(place, index)
                above, across = above + (side < 0), across + 1
            if i & 4095 == 4095:
                poll()
        return Cleft(Run(run.start, above), Run(above, across), Run(across, run.stop))

    @pure
    def draw_blade(self, run: Run, kind: int) -> Blade:
        self.seed = self.seed * 48271 % 2147483647
        index = self.order.at(run.start + self.seed % run_size(run))
        first = index - (self.seed >> 20 & 1)
        if kind == CORNER and 0 <= first < self.g.segments.size - 1:
            s, t = self.g.segments.at(first), self.g.segments.at(first + 1)
            if s.verb == LINE and t.verb == LINE:
                inside = turn(self.g.at(s.p0), self.g.at(s.p3), self.g.at(t.p0), self.g.at(t.p3))
                if is_strict(inside):
                    return Blade(first, CORNER, inside)
        return Blade(index, ALONG if kind == CORNER else kind, 0)

    @native
    def meet_all(self, a: Run, b: Run) -> None:
        for i in range(a.start, a.stop):
            one = self.order.at(i)
            s = self.g.segments.at(one)
            for j in range(i + 1 if a.start == b.start else b.start, b.stop):
                other = self.order.at(j)
                t = self.g.segments.at(other)
                if not boxes_meet(s.box, t.box) or self.pairs.stopped:
                    continue
                if s.verb == LINE or t.verb == LINE or self.divider.side(s, t) == 0:
                    self.pairs.meet(min(one, other), max(one, other))
                spend(self.g, 1 if s.verb == LINE or t.verb == LINE else 10)
            spend(self.g, run_size(b) >> 3)

    @native
    def meet_sides(self, a: Cleft, b: Cleft, is_one: bool) -> None:
        self.meet_runs(a.below, b.below)
        self.meet_runs(a.above, b.above)
        self.meet_runs(a.across, b.across)
        self.meet_runs(Run(a.below.start, a.above.stop), b.across)
        if not is_one:
            self.meet_runs(a.across, Run(b.below.start, b.above.stop))

    @native
    def meet_runs(self, a: Run, b: Run) -> None:
        """The runs are one, or have no segment in common."""
        ordered = run_size(a) * run_size(b)
        if ordered == 0 or self.pairs.stopped:
            return
        is_one: bool = a.start == b.start
        tries = min(MOST_TRIES, ordered // (PAIRS_PER_TRY * (run_size(a) + run_size(b))))
        best, most = Blade(NONE, ALONG, 0), 0
        for attempt in range(tries + 1):
            if attempt == tries and most <= LEAST_SHARE * ordered:
                break
            kind = (
                attempt
                if attempt < CORNER and tries > ALONG
                else ALONG
                if attempt % 3 == 1
                else CORNER
            )
            blade = best if attempt == tries else self.draw_blade(b if attempt & 1 else a, kind)
            first = self.cleave(a, blade)
            second = first if is_one else self.cleave(b, blade)
            if pairs_parted(first, second) >= GOOD_SHARE * ordered or attempt == tries:
                self.meet_sides(first, second, is_one)
                return
            if pairs_parted(first, second) > most:
                best, most = blade, pairs_parted(first, second)
        self.meet_all(a, b)


@native
def meet_by_partition(pairs: PairFinder, divide: int) -> None:
    """Unless `divide` is NONE, only the segments before that index meet those from it on."""
    partition = Partition(pairs)
    before: int = 0
    for i in range(pairs.g.segments.size):
        if pairs.g.segments.at(i).live:
            partition.order.push(i)
            before += i < divide
    rest = Run(before, partition.order.size)
    partition.meet_runs(rest if divide == NONE else Run(0, before), rest)
