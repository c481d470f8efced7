"""Stage 8: trace cycles, propagate windings across edges, and nest the components into faces."""

from typing import Any

from geom.kernel.graph import OUTSIDE, Graph
from geom.kernel.level import LevelScan
from geom.kernel.storage import NONE, Ints, Keyed, sort_keys
from geom.native import native, poll, pure


@pure
def signed_weight(g: Graph, half: int) -> int:
    """The winding on a half-edge's left minus that on its right."""
    return -g.edges.at(half >> 1).weight if half & 1 else g.edges.at(half >> 1).weight


@native
def trace_cycle(g: Graph, first: int, winding: int) -> None:
    cycle = g.cycles.add()
    cycle.half, cycle.component, cycle.winding, cycle.face = first, g.components, winding, NONE
    half = first
    while g.halves.at(half).cycle == NONE:
        g.halves.at(half).cycle = g.cycles.size - 1
        half = g.halves.at(half).next


@native
def trace_component(g: Graph, first: int) -> float:
    """Trace the cycles connected to a half-edge, crossing edge after edge. Returns their height."""
    index = g.cycles.size
    bottom, top = g.segment_of(first).box.y0, g.segment_of(first).box.y1
    trace_cycle(g, first, 0)
    while index < g.cycles.size:
        start, winding = g.cycles.at(index).half, g.cycles.at(index).winding
        half = start
        while True:
            if g.halves.at(half ^ 1).cycle == NONE:
                trace_cycle(g, half ^ 1, winding - signed_weight(g, half))
            if g.components:
                box = g.segment_of(half).box
                bottom, top = min(bottom, box.y0), max(top, box.y1)
            half = g.halves.at(half).next
            if half == start:
                break
        index += 1
    g.components += 1
    return top - bottom


@native
def settle_component(g: Graph, outer: int, around: int, firsts: Ints) -> None:
    """A component's outer cycle belongs to the face around it; each other one bounds a new face."""
    component = g.cycles.at(outer).component
    shift = g.faces.at(around).winding - g.cycles.at(outer).winding
    for i in range(firsts.at(component), firsts.at(component + 1)):
        cycle = g.cycles.at(i)
        if i == outer:
            cycle.face, cycle.next = around, g.faces.at(around).cycle
        else:
            cycle.face, cycle.next = g.faces.size, NONE
            g.faces.add().winding = cycle.winding + shift
        g.faces.at(cycle.face).cycle = i


@native
def nest_component(g: Graph, scan: LevelScan, cycle: int, firsts: Ints) -> None:
    """Walk in from the far left along a line. It settles every component that it meets."""
    half, attempt = g.cycles.at(cycle).half, 0
    while g.cycles.at(cycle).face == NONE:
        half = scan.aim(half, attempt)
        attempt += 1
        if scan.scan_tree(0) and scan.sort_hits():
            face: int = OUTSIDE
            for place in range(scan.order.size):
                if g.face_of(scan.half(place)) == NONE:
                    settle_component(g, g.halves.at(scan.half(place)).cycle, face, firsts)
                assert g.face_of(scan.half(place)) == face, "the faces along a line disagree"
                face = g.face_of(scan.half(place) ^ 1)
        poll()


@native
def build_faces(g: Graph) -> None:
    firsts = Ints()  # each component's first cycle
    g.keys.resize(0)
    for half in range(g.halves.size):
        if g.halves.at(half).cycle == NONE:
            first = g.cycles.size
            firsts.push(first)
            height = trace_component(g, half)
            g.keys.push(Keyed(height if first else 1e308, first))
    firsts.push(g.cycles.size)
    g.faces.add().cycle = NONE
    # The lowest go first: a line through them settles the taller ones around them too.
    sort_keys(g.keys, 0, g.keys.size)
    scan = LevelScan(g)
    for i in range(g.keys.size):
        nest_component(g, scan, g.keys.at(i).item, firsts)


@native
def face_halves(g: Graph, face: int, halves: Ints) -> None:
    cycle = g.faces.at(face).cycle
    while cycle != NONE:
        first = half = g.cycles.at(cycle).half
        while True:
            halves.push(half)
            half = g.halves.at(half).next
            if half == first:
                break
        cycle = g.cycles.at(cycle).next


@native
def scan_segments(scan: LevelScan, segments: list[int]) -> bool:
    for segment in segments:
        if not scan.scan_segment(segment):
            return False
    return True


def face_point(g: Graph, face: int) -> Any:
    """Two fractions: a point strictly inside a bounded face."""
    halves, scan = Ints(), LevelScan(g)
    face_halves(g, face, halves)
    segments = set()
    for i in range(halves.size):
        segments.add(g.edges.at(halves.at(i) >> 1).segment)
    half, attempt = halves.at(halves.size - 1), 0
    while True:
        half = scan.aim(half, attempt)
        attempt += 1
        if scan_segments(scan, sorted(segments)) and scan.sort_hits():
            for place in range(1, scan.order.size):
                if g.face_of(scan.half(place)) == face:
                    return scan.point_before(place)
