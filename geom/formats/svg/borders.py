"""Outlines of regions that do not overlap, with each shared border rounded once.

Rounding proposes, in doubles; whether the text is valid is then decided exactly. Where it is not,
each sliver goes to one neighbour, and the new crossings are rounded in their turn.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import dist

from geom import kernel
from geom.arrangement import Arrangement
from geom.drawn.arguments import Pair
from geom.drawn.commands import Command
from geom.drawn.conic_arc import conic_arc
from geom.errors import GeomError
from geom.path import Path
from geom.region import Region

MOST_ROUNDS = 60
DEGREE_PLACES = 12  # enough to turn the far end of an arc by less than the finest grid


class Borders:
    """The regions' one planar map, in which a face's winding is its region's number, from 1."""

    def __init__(self, regions: Sequence[Region], grid: Fraction) -> None:
        self.regions, self.grid = regions, grid
        chains = [region._term.chain() for region in regions]
        self.graph = kernel.arrange_chains(chains, list(range(1, len(chains) + 1)))
        self._edges: dict[int, tuple[Pair, Command]] = {}

    def outlines(self) -> list[str]:
        faces: list[list[int]] = [[] for _ in range(len(self.regions) + 1)]
        for face in range(kernel.table_sizes(self.graph)[2]):
            faces[kernel.face_winding(self.graph, face)].append(face)
        return list(map(self._outline, self.regions, faces[1:]))

    def _outline(self, region: Region, faces: list[int]) -> str:
        graph = self.graph
        halves = [half for face in faces for half in kernel.face_boundary(graph, face)]
        beyond = (kernel.half_ends(graph, half ^ 1)[1] for half in halves)
        if not any(kernel.face_winding(graph, face) for face in beyond):
            return region.to_svg(grid=self.grid, orientation="positive")  # it has no neighbour
        contours: list[list[Command]] = []
        reached = None
        for half in halves:
            start, command = self._half(half)
            if (place := kernel.half_ends(graph, half)) != reached:
                contours.append([("M", *start)])
            reached = kernel.half_ends(graph, half ^ 1)[0], place[1]
            if command[-2:] != start or command[0] == "C":
                contours[-1].append(command)
        closed = (_closed(contour) for contour in contours if len(contour) > 1)
        return Path.from_commands([c for contour in closed for c in contour]).to_svg(exact=True)

    def _half(self, half: int) -> tuple[Pair, Command]:
        if half >> 1 not in self._edges:
            self._edges[half >> 1] = self._edge(half & ~1)
        start, command = self._edges[half >> 1]
        return _reversed(start, command) if half & 1 else (start, command)

    def _rounded(self, value: float | Fraction) -> Fraction:
        return round(Fraction(value) / self.grid) * self.grid

    def _vertex(self, half: int) -> Pair:
        vertex = kernel.half_ends(self.graph, half)[0]
        x, y = (kernel.vertex_coordinate(self.graph, vertex, axis) for axis in (0, 1))
        return self._rounded(x), self._rounded(y)

    def _edge(self, half: int) -> tuple[Pair, Command]:
        start, end = self._vertex(half), self._vertex(half ^ 1)
        points, k = kernel.half_shape(self.graph, half)
        if _is_straight(points, float(self.grid)):
            return start, ("L", *end)
        if k == 1:
            controls = (self._rounded(value) for point in points[1:-1] for value in point)
            return start, ("C" if len(points) == 4 else "Q", *controls, *end)
        first, control, last = ((Fraction(x), Fraction(y)) for x, y in points)
        arc = conic_arc(first, control, last, Fraction(k))
        if arc is None:
            return start, ("L", *end)
        rx, ry = self._rounded(arc.rx), self._rounded(arc.ry)
        degrees = 0 if rx == ry else round(arc.degrees, DEGREE_PLACES)
        return start, ("A", rx, ry, degrees, 0, arc.sweep, *end)


def _is_straight(points: list[tuple[float, float]], step: float) -> bool:
    """Whether the control points are within half a step of the chord."""
    (x0, y0), (x1, y1) = points[0], points[-1]
    dx, dy = x1 - x0, y1 - y0
    for x, y in points[1:-1]:
        t = min(max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy or 1), 0), 1)
        if dist((x, y), (x0 + t * dx, y0 + t * dy)) > step / 2:
            return False
    return True


def _reversed(start: Pair, command: Command) -> tuple[Pair, Command]:
    letter, *numbers, x, y = command
    if letter == "A":
        numbers[4] = 1 - numbers[4]
    elif letter == "C":
        numbers = numbers[2:] + numbers[:2]
    return (x, y), (letter, *numbers, *start)


def _closed(contour: list[Command]) -> list[Command]:
    return [*(contour[:-1] if contour[-1][0] == "L" else contour), ("Z",)]


def _shared_out(arrangement: Arrangement, count: int) -> list[Region]:
    """Each face goes to the last path that winds positively around it."""
    faces: list[list[int]] = [[] for _ in range(count)]
    for face, weights in enumerate(arrangement._weights):
        if owners := [operand for operand, winding in weights if winding > 0]:
            faces[owners[-1]].append(face)
    return [Region._selected(kernel.select_faces(arrangement._graph, each)) for each in faces]


def tiled_outlines(regions: Sequence[Region], grid: Fraction) -> list[str]:
    """Path data for each region: none overlaps itself or another, and no gap opens between them."""
    for _ in range(MOST_ROUNDS):
        outlines = Borders(regions, grid).outlines()
        paths = list(map(Path.from_svg, outlines))
        arrangement = Arrangement(*paths)
        windings = ([winding for _, winding in face] for face in arrangement._weights)
        if all(w in ([], [1]) for w in windings) and not any(map(Path.has_overlaps, paths)):
            return outlines
        regions = _shared_out(arrangement, len(regions))
    raise GeomError("no outlines without overlaps were found on this grid: try a finer one")
