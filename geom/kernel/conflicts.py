"""What geom.outline needs to mend a rounded outline: its parts' shapes, and where it fails."""

from typing import Any

from geom.kernel.ask import exact_branch, exact_root
from geom.kernel.draft import HARD, KEPT, Draft, Part
from geom.kernel.graph import Graph
from geom.kernel.number import Point, coordinate
from geom.kernel.patch import Patch
from geom.kernel.pen import Pen
from geom.kernel.shaping import start_draft
from geom.kernel.sketch import ARC, CUBIC, LINE
from geom.kernel.storage import NONE, Ints
from geom.kernel.target import Target
from geom.native import long_range, native


def hard_parts(draft: Draft) -> list[int]:
    found = []
    for i in range(draft.parts.size):
        if draft.parts.at(i).state == HARD:
            found.append(i)
    return found


def has_wild_parts(draft: Draft) -> bool:
    for i in range(draft.parts.size):
        if draft.g.segment_of(draft.parts.at(i).first).wild:
            return True
    return False


def arc_group(draft: Draft, index: int) -> range:
    """The parts that are drawn together with one: those of its SVG arc, if that is kept whole."""
    while index > 0 and draft.parts.at(index - 1).in_arc:
        index -= 1
    return range(index, index + max(draft.parts.at(index).arc_parts, 1))


@native
def node_value(draft: Draft, node: int) -> Any:
    p: Point = draft.nodes.at(node)
    return draft.target.value(coordinate(p, 0)), draft.target.value(coordinate(p, 1))


def vertex_position(draft: Draft, vertex: int, precision: Any) -> Any:
    """Two doubles or fractions, each within `precision` of the truth."""
    g, spot = draft.g, draft.places.spot(draft.g.vertices.at(vertex).half)
    if spot.err <= precision:
        return spot.at.x, spot.at.y
    curve, root, _ = exact_branch(g, g.vertices.at(vertex).half)
    return curve.value(0, root).within(precision), curve.value(1, root).within(precision)


@native
def true_shape(draft: Draft, part: Part, precision: Any) -> Any:
    g, s = draft.g, draft.g.segment_of(part.first)
    if s.verb == LINE:
        ends = g.halves.at(part.first).vertex, g.halves.at(part.last ^ 1).vertex
        return [
            vertex_position(draft, ends[0], precision),
            vertex_position(draft, ends[1], precision),
        ], None
    p = draft.places.piece_of(part.first, part.last)
    if s.wild or not p.err + p.blur * (abs(p.d.x - p.a.x) + abs(p.d.y - p.a.y)) <= precision:
        curve, start, _ = exact_branch(g, part.first)
        return curve.section(start, exact_root(g, g.cut_of(part.last ^ 1)), precision)
    inner = [(p.b.x, p.b.y), (p.c.x, p.c.y)][: 2 if s.verb == CUBIC else 1]
    k = None if s.weight == NONE else p.w1 / p.w0 * p.w1 / p.w2
    return [(p.a.x, p.a.y), *inner, (p.d.x, p.d.y)], k


def part_shape(draft: Draft, index: int, precision: Any) -> Any:
    """A part's verb, its true control points and squared weight, and its two rounded nodes."""
    part = draft.parts.at(index)
    points, k = true_shape(draft, part, precision)
    verb = draft.g.segment_of(part.first).verb
    return verb, points, k, node_value(draft, part.start), node_value(draft, part.end)


@native
def mark_conflicts(second: Draft, marks: Ints) -> None:
    """Mark the vertices at which a redrawn outline would round something."""
    g, pen = second.g, Pen(second, {}, False)
    marks.resize(g.vertices.size)
    for index in range(second.loops.loops.size):
        loop = second.loops.loops.at(index)
        for i in long_range(loop.start, loop.stop):
            part = second.parts.at(i)
            is_curve: bool = g.segment_of(part.first).verb != LINE
            is_broken_arc: bool = part.verb == ARC and part.is_whole and part.state != KEPT
            if is_broken_arc or (is_curve and g.cut_of(part.first) >= 0):
                marks.put(g.halves.at(part.first).vertex, 1)
            if (
                is_broken_arc
                or (is_curve and g.cut_of(part.last ^ 1) >= 0)
                or pen.is_end_moved(loop, i)
            ):
                marks.put(g.halves.at(part.last ^ 1).vertex, 1)


@native
def passers_at(pen: Pen, g: Graph, marks: Ints) -> dict[int, list[Any]]:
    """Who passes each marked vertex: a part and its leg, which is None if the pen drew it."""
    conflicts: dict[int, list[Any]] = {}
    for i in long_range(g.spans.size):
        span = g.spans.at(i)
        for half in range(2 * span.first_edge, 2 * span.stop_edge):
            vertex, stroke = g.halves.at(half).vertex, g.segments.at(span.origin).stroke
            if marks.at(vertex):
                owner = pen.owners.at(stroke), pen.leg_of.get(stroke)
                conflicts.setdefault(vertex, []).append(owner)
    return conflicts


def find_conflicts(pen: Pen, second: Draft) -> dict[int, list[Any]]:
    """`second` drafts what `pen`'s sketch fills."""
    marks = Ints()
    mark_conflicts(second, marks)
    return passers_at(pen, second.g, marks)


def patch_conflicts(patch: Patch, target: Target) -> tuple[Draft, dict[int, list[Any]]]:
    """A draft that can say where a patch's vertices are, and its crossings."""
    g, marks, second = patch.g, Ints(), Draft(patch.g, target)
    for vertex in range(g.vertices.size):
        marks.push(g.point_of(vertex) == NONE)
    start_draft(second)
    second.places.precision = patch.pen.draft.places.precision
    return second, passers_at(patch.pen, g, marks)
