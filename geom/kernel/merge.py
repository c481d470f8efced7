"""Stage 2: copies of one curve, and overlapping lines, move their spans onto one carrier.

A hash proposes the groups, and exact tests confirm them. What this stage misses or cannot prove,
the exact tier finds later, so here only speed is at stake in saying no.
"""

from math import inf
from typing import Final

from geom.formulas import lerp
from geom.kernel.ball import Ball, ball_between, ball_high, ball_low
from geom.kernel.graph import AT_ROOT, CROSSING, END, START, Graph, Segment, Span
from geom.kernel.lines import cut_at_point, line_axis, line_parameter
from geom.kernel.load import add_line
from geom.kernel.number import DERIVED, Point, coordinate, point_places, same_kind, same_point
from geom.kernel.sketch import LINE, SLOTS
from geom.kernel.storage import LOOKAHEAD, NONE, Ints, Keyed, sort_keys
from geom.kernel.vector import difference, turn
from geom.native import Record, Table, float_bits, native, pure

MOST_PROBES: Final = 256
MIXED: Final = -2


class Member(Record):
    """What this stage knows about a segment."""

    next: int  # in its group of collinear lines
    home: int  # the carrier that takes its spans
    flipped: bool  # against that carrier
    has_cuts: bool
    has_roots: bool
    operand: int  # of all spans on it if they are whole, else MIXED
    net: int  # their total weight


class Members(Table[Member]):
    pass


class Slot(Record):
    hash: int  # 0 while it is free
    leader: int


class Slots(Table[Slot]):
    pass


@pure
def stir(state: int, bits: int) -> int:
    return ((state ^ bits ^ bits >> 31) & 0x7FFFFFFF) * 0x61C88647 >> 24


@pure
def leading_bits(number: float) -> int:
    """The first 26 bits or so, rounded at a place that no simple number has."""
    return (float_bits(number + 0.0) >> 2) + 0x5A3C97 >> 24


@pure
def copy_hash(g: Graph, s: Segment) -> int:
    """Equal for copies, whichever way they run."""
    b, c = g.at(s.p1), g.at(s.p2)
    inner = stir(stir(s.verb, float_bits(b.x + c.x)), float_bits(b.y + c.y))
    across = stir(stir(inner, float_bits(s.box.x0)), float_bits(s.box.x1))
    return stir(stir(across, float_bits(s.box.y0)), float_bits(s.box.y1))


@pure
def support_hash(g: Graph, s: Segment) -> int:
    """Nearly always equal for collinear lines."""
    a, d = g.at(s.p0), g.at(s.p3)
    if a.x == d.x:
        return stir(1, float_bits(a.x))
    if a.y == d.y:
        return stir(2, float_bits(a.y))
    if a.x > d.x:
        a, d = d, a
    places = max(point_places(a), point_places(d))
    run = difference(a, d, 0, places).mid
    slope = difference(a, d, 1, places).mid / run if run != 0 else 0.0
    # The line's height over a point that is on no simple line, where the digits would cancel.
    height = (a.y - 0.5671432904) - slope * (a.x + 0.7390851332)
    return stir(stir(3, float_bits(slope)), leading_bits(height))


@pure
def same_tag(g: Graph, a: int, b: int) -> bool:
    if a < DERIVED or b < DERIVED or (a - b) % SLOTS != 0:
        return same_kind(a, b)
    one, other = g.sketch.arcs.at((a - DERIVED) // SLOTS), g.sketch.arcs.at((b - DERIVED) // SLOTS)
    if one.large != other.large or one.degrees.value != other.degrees.value:
        return False
    same_ends = same_point(one.start, other.start) and same_point(one.end, other.end)
    return same_ends and same_point(one.radii, other.radii)


@pure
def same_control(g: Graph, i: int, j: int) -> bool:
    """Proves two points equal, also where they derive from two copies of an arc."""
    p, q = g.at(i), g.at(j)
    return p.x == q.x and p.y == q.y and same_tag(g, p.xtag, q.xtag) and same_tag(g, p.ytag, q.ytag)


@pure
def same_curve(g: Graph, a: Segment, b: Segment, flipped: bool) -> bool:
    if a.verb != b.verb or (a.weight != NONE and not same_control(g, a.weight, b.weight)):
        return False
    if flipped:
        ends: bool = same_control(g, a.p0, b.p3) and same_control(g, a.p3, b.p0)
        return ends and same_control(g, a.p1, b.p2) and same_control(g, a.p2, b.p1)
    ends = same_control(g, a.p0, b.p0) and same_control(g, a.p3, b.p3)
    return ends and same_control(g, a.p1, b.p1) and same_control(g, a.p2, b.p2)


@pure
def collinear(g: Graph, a: Segment, b: Segment) -> bool:
    p, q = g.at(a.p0), g.at(a.p3)
    return turn(p, q, p, g.at(b.p0)) == 0 and turn(p, q, p, g.at(b.p3)) == 0


@pure
def join_group(g: Graph, members: Members, leader: int, index: int, collinears: bool) -> bool:
    a, b, member = g.segments.at(leader), g.segments.at(index), members.at(index)
    if collinears:
        if not collinear(g, a, b):
            return False
        member.next = members.at(leader).next
        members.at(leader).next = index
    elif same_curve(g, a, b, False):
        member.home = leader
    elif not member.has_cuts and same_curve(g, a, b, True):
        member.home, member.flipped = leader, True
    else:
        return False
    return True


@native
def find_groups(g: Graph, members: Members, collinears: bool) -> bool:
    """False if every group has one member."""
    hashes, slots = Ints(), Slots()
    hashes.resize(g.segments.size)
    for i in range(g.segments.size):
        s = g.segments.at(i)
        if s.live and (not collinears or (s.verb == LINE and not members.at(i).has_roots)):
            found_hash = support_hash(g, s) if collinears else copy_hash(g, s)
            hashes.put(i, found_hash & 0x3FFFFFFF | 0x40000000)
    size: int = 16
    while 2 * size < 3 * g.segments.size:
        size *= 2
    slots.resize(size)
    found: bool = False
    for i in range(g.segments.size):
        slots.prefetch(hashes.at(min(i + LOOKAHEAD, hashes.size - 1)) & (size - 1))
        for probe in range(MOST_PROBES if hashes.at(i) else 0):
            slot = slots.at((hashes.at(i) + probe) & (size - 1))
            if slot.hash == 0:
                slot.hash, slot.leader = hashes.at(i), i
                break
            if slot.hash == hashes.at(i) and join_group(g, members, slot.leader, i, collinears):
                found = True
                break
    return found


@pure
def position(g: Graph, point: int, axis: int) -> float:
    return coordinate(g.at(point), axis).value


@pure
def line_end(g: Graph, index: int, axis: int, upper: bool) -> int:
    s = g.segments.at(index)
    return s.p3 if (position(g, s.p0, axis) < position(g, s.p3, axis)) == upper else s.p0


@pure
def is_ordered(p: Point, q: Point, axis: int) -> bool:
    """Whether the doubles of two points on one line give their true order."""
    if max(p.xtag, p.ytag, q.xtag, q.ytag) >= DERIVED:
        return False
    return coordinate(p, axis).value != coordinate(q, axis).value or same_point(p, q)


@native
def carry_run(g: Graph, members: Members, start: int, stop: int, axis: int, high: int) -> None:
    """Give the overlapping lines `g.keys[start:stop]` one carrier: a member, if one covers all."""
    low = line_end(g, g.keys.at(start).item, axis, False)
    carrier: int = NONE
    for k in range(start, stop):
        index = g.keys.at(k).item
        own_low, own_high = line_end(g, index, axis, False), line_end(g, index, axis, True)
        if not is_ordered(g.at(own_low), g.at(low), axis):
            return
        if not is_ordered(g.at(own_high), g.at(high), axis):
            return
        if same_point(g.at(own_low), g.at(low)) and same_point(g.at(own_high), g.at(high)):
            carrier = index if carrier == NONE else min(carrier, index)
    if carrier == NONE:
        add_line(g, low, high, NONE).live = True
        carrier = g.segments.size - 1
        members.add().home = carrier
    rising: bool = line_end(g, carrier, axis, True) == g.segments.at(carrier).p3
    for k in range(start, stop):
        index = g.keys.at(k).item
        members.at(index).home = carrier
        members.at(index).flipped = rising != (
            line_end(g, index, axis, True) == g.segments.at(index).p3
        )


@native
def merge_lines(g: Graph, members: Members, leader: int) -> None:
    axis = line_axis(g, g.segments.at(leader))
    g.keys.resize(0)
    index = leader
    while index != NONE:
        s = g.segments.at(index)
        if position(g, s.p0, axis) != position(g, s.p3, axis):
            g.keys.push(Keyed(position(g, line_end(g, index, axis, False), axis), index))
        index = members.at(index).next
    sort_keys(g.keys, 0, g.keys.size)
    start: int = 0
    while start < g.keys.size:
        high = line_end(g, g.keys.at(start).item, axis, True)
        stop = start + 1
        while stop < g.keys.size and g.keys.at(stop).key < position(g, high, axis):
            other = line_end(g, g.keys.at(stop).item, axis, True)
            high = other if position(g, other, axis) > position(g, high, axis) else high
            stop += 1
        if stop - start > 1:
            carry_run(g, members, start, stop, axis, high)
        start = stop


@pure
def move_cuts(g: Graph, members: Members, collinears: bool) -> None:
    for i in range(g.cuts.size):
        cut = g.cuts.at(i)
        old, member = g.segments.at(cut.segment), members.at(cut.segment)
        if member.home != cut.segment and collinears:
            carrier = g.segments.at(member.home)
            first, last = line_parameter(g, carrier, old.p0), line_parameter(g, carrier, old.p3)
            t: Ball = lerp(first, last, ball_between(cut.low, cut.high))
            cut.low, cut.high = 0, 1
            if t.rad < inf:
                cut.low, cut.high = max(ball_low(t), 0.0), min(ball_high(t), 1.0)
            if member.flipped and cut.kind == CROSSING:
                cut.sign, g.cuts.at(cut.ref).sign = -cut.sign, -g.cuts.at(cut.ref).sign
        cut.segment = member.home


@native
def moved_end(g: Graph, old: int, cut: int, member: Member) -> int:
    if cut >= 0:
        return cut
    carrier, point = g.segments.at(member.home), g.node_at(old, cut)
    if carrier.verb != LINE:
        return START + END - cut if member.flipped else cut
    if same_point(g.at(point), g.at(carrier.p0)):
        return START
    if same_point(g.at(point), g.at(carrier.p3)):
        return END
    return cut_at_point(g, member.home, point)


@native
def move_span(g: Graph, span: Span, member: Member) -> None:
    g.merged = True
    g.segments.at(span.segment).live = False
    start = moved_end(g, span.segment, span.start, member)
    stop = moved_end(g, span.segment, span.stop, member)
    span.segment, span.start, span.stop = member.home, start, stop
    if member.flipped:
        span.start, span.stop, span.weight = stop, start, -span.weight


@pure
def drop_cancelled(g: Graph, members: Members) -> None:
    for i in range(members.size):
        members.at(i).operand = NONE
    for i in range(g.spans.size):
        span = g.spans.at(i)
        member = members.at(span.segment)
        whole: bool = span.start == START and span.stop == END
        alike: bool = member.operand == NONE or member.operand == span.operand
        member.operand = span.operand if whole and alike else MIXED
        member.net += span.weight
    for i in range(members.size):
        if members.at(i).operand != MIXED and members.at(i).net == 0:
            g.segments.at(i).live = False


@native
def merge_groups(g: Graph, collinears: bool) -> None:
    members = Members()
    members.resize(g.segments.size)
    for i in range(members.size):
        members.at(i).next, members.at(i).home = NONE, i
    for i in range(g.cuts.size):
        member = members.at(g.cuts.at(i).segment)
        member.has_cuts = True
        member.has_roots = member.has_roots or g.cuts.at(i).kind == AT_ROOT
    if not find_groups(g, members, collinears):
        return
    for i in range(members.size):
        if members.at(i).next > i:  # only a leader's next comes later
            merge_lines(g, members, i)
    move_cuts(g, members, collinears)
    for i in range(g.spans.size):
        span = g.spans.at(i)
        if members.at(span.segment).home != span.segment:
            move_span(g, span, members.at(span.segment))
    if not collinears:
        drop_cancelled(g, members)


@native
def merge_copies(g: Graph) -> None:
    """Copies that cancel go first, and leave no vertex, whether or not filters may merge lines."""
    merge_groups(g, False)
    if g.filtered:
        merge_groups(g, True)
