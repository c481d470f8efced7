"""A set of an arrangement's faces, and its boundary."""

from collections.abc import Callable
from typing import Any

from geom.kernel.areas import area_within, exact_sides
from geom.kernel.extents import bounds_of
from geom.kernel.faces import face_halves
from geom.kernel.graph import AT_POINT, AT_ROOT, Graph
from geom.kernel.load import Chain
from geom.kernel.locator import Locator
from geom.kernel.sketch import LINE
from geom.kernel.sketch_edit import Copier, transformed_sketch
from geom.kernel.storage import NONE, Ints, Keyed, Keys, fill_ints, find, sort_keys, unite
from geom.native import native


class ChainWriter:
    """Copies only what defines some edges, so a region keeps nothing else of its operands."""

    g: Graph
    chain: Chain
    copier: Copier
    strokes: Ints  # the copy of each segment

    def __init__(self, g: Graph) -> None:
        self.g, self.chain, self.strokes = g, Chain(), Ints()
        self.copier = Copier(g.sketch, self.chain.sketch)
        fill_ints(self.strokes, g.segments.size, NONE)

    @native
    def stroke(self, segment: int) -> int:
        if self.strokes.at(segment) == NONE:
            s, sketch = self.g.segments.at(segment), self.chain.sketch
            self.strokes.put(segment, sketch.strokes.size)
            if s.stroke != NONE and self.g.sketch.strokes.at(s.stroke).verb >= LINE:
                self.copier.stroke(self.g.sketch.strokes.at(s.stroke))
            else:
                sketch.current = self.copier.point(s.p0)
                end = self.copier.point(s.p3)
                sketch.append(LINE, sketch.current, end, end)
        return self.strokes.at(segment)

    @native
    def plain_cut(self, index: int) -> int:
        copy = self.chain.cuts.push(self.g.cuts.at(index))
        self.chain.cuts.at(copy).segment = self.stroke(self.g.cuts.at(index).segment)
        return copy

    @native
    def cut(self, index: int) -> int:
        if index < 0:
            return index
        old, copy = self.g.cuts.at(index), self.plain_cut(index)
        if old.kind == AT_POINT:
            ref = self.copier.point(old.ref)
        elif old.kind == AT_ROOT:
            ref = len(self.chain.roots)
            self.chain.roots.append(self.g.roots[old.ref])
        else:
            ref = self.plain_cut(old.ref)
            self.chain.cuts.at(ref).ref = copy
        self.chain.cuts.at(copy).ref = ref
        return copy

    @native
    def span(self, first: int, last: int) -> None:
        """Add half-edges that follow one another on a segment."""
        a, b = self.g.edges.at(first >> 1), self.g.edges.at(last >> 1)
        segment, start, stop = self.stroke(a.segment), self.cut(a.start), self.cut(b.stop)
        span = self.chain.spans.add()
        span.segment, span.start, span.stop = segment, start, stop
        span.weight = -1 if first & 1 else 1


class Selection:
    g: Graph
    faces: Ints  # in ascending order
    boundary: Ints  # the half-edges with the inside on their left and only there, ascending

    def __init__(self, g: Graph) -> None:
        self.g, self.faces, self.boundary = g, Ints(), Ints()

    @native
    def mark_faces(self, inside: Ints) -> None:
        inside.resize(self.g.faces.size)
        for i in range(self.faces.size):
            inside.put(self.faces.at(i), 1)

    @native
    def trace_all(self) -> None:
        inside = Ints()
        self.mark_faces(inside)
        for edge in range(self.g.edges.size):
            left, right = (
                inside.at(self.g.face_of(2 * edge)),
                inside.at(self.g.face_of(2 * edge + 1)),
            )
            if left != right:
                self.boundary.push(2 * edge + right)

    @native
    def trace_few(self, chosen: set[int]) -> None:
        """In time proportional to these faces, not to the arrangement."""
        halves, keys = Ints(), Keys()
        for i in range(self.faces.size):
            face_halves(self.g, self.faces.at(i), halves)
        for i in range(halves.size):
            if self.g.face_of(halves.at(i) ^ 1) not in chosen:
                keys.push(Keyed(halves.at(i), halves.at(i)))
        sort_keys(keys, 0, keys.size)
        for i in range(keys.size):
            self.boundary.push(keys.at(i).item)

    def is_empty(self) -> bool:
        return self.faces.size == 0

    def area(self) -> float:
        return area_within(self.g, self.boundary)

    def sides(self) -> list[Any]:
        return exact_sides(self.g, self.boundary)

    def bounds(self) -> Any:
        return bounds_of(self.g, self.boundary)

    def locator(self) -> Locator:
        locator = Locator(self.g)
        for i in range(self.boundary.size):
            locator.add_edge(self.boundary.at(i) >> 1, -1 if self.boundary.at(i) & 1 else 1)
        locator.plant()
        return locator

    def chain(self) -> Chain:
        writer = ChainWriter(self.g)
        start: int = 0
        for i in range(self.boundary.size):
            half = self.boundary.at(i)
            if i + 1 < self.boundary.size and self.boundary.at(i + 1) == half + 2:
                edge, following = self.g.edges.at(half >> 1), self.g.edges.at((half >> 1) + 1)
                if edge.stop >= 0 and edge.stop == following.start:
                    continue
            writer.span(self.boundary.at(start), half)
            start = i + 1
        return writer.chain

    def parts(self) -> list["Selection"]:
        """The faces, grouped by the edges that they share."""
        inside, groups = Ints(), Ints()
        self.mark_faces(inside)
        for face in range(self.g.faces.size):
            groups.push(face)
        for edge in range(self.g.edges.size):
            left, right = self.g.face_of(2 * edge), self.g.face_of(2 * edge + 1)
            if inside.at(left) and inside.at(right):
                unite(groups, left, right)
        members: dict[int, list[int]] = {}
        for i in range(self.faces.size):
            members.setdefault(find(groups, self.faces.at(i)), []).append(self.faces.at(i))
        return [select_faces(self.g, faces) for faces in members.values()]


def select_faces(g: Graph, faces: list[int]) -> Selection:
    """The given bounded faces, in ascending order."""
    selection = Selection(g)
    for face in faces:
        selection.faces.push(face)
    selection.trace_few(set(faces))
    return selection


def select_windings(g: Graph, test: Callable[[int], Any]) -> Selection:
    """The bounded faces whose winding passes a test, which is asked once for each winding."""
    selection, verdicts = Selection(g), {}
    for face in range(1, g.faces.size):
        winding: Any = g.faces.at(face).winding
        if winding not in verdicts:
            verdicts[winding] = bool(test(winding))
        if verdicts[winding]:
            selection.faces.push(face)
    selection.trace_all()
    return selection


def transformed_chain(chain: Chain, matrix: Any, mirrors: bool) -> Chain:
    """The image under an invertible map, which leaves every parameter as it is."""
    image = Chain()
    image.sketch, image.roots = transformed_sketch(chain.sketch, matrix), chain.roots
    image.spans.extend(chain.spans)
    image.cuts.extend(chain.cuts)
    for i in range(image.spans.size if mirrors else 0):
        image.spans.at(i).weight *= -1
    for i in range(image.cuts.size if mirrors else 0):
        image.cuts.at(i).sign *= -1
    return image
