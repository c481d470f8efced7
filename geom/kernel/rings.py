"""A valid polygonal outline in doubles, as OGC's shells and holes."""

from fractions import Fraction
from typing import Any

from geom.kernel.ball import UNKNOWN
from geom.kernel.faces import face_halves
from geom.kernel.graph import Graph
from geom.kernel.number import Point
from geom.kernel.storage import NONE, Ints, fill_ints
from geom.kernel.vector import turn
from geom.native import native, pure


@pure
def corner(g: Graph, vertices: Ints, index: int) -> Point:
    return g.at(g.point_of(vertices.at(index)))


@native
def is_shell(g: Graph, ring: Ints, start: int) -> bool:
    """A simple ring turns its own way at its least vertex."""
    least, count = start, ring.size - start
    for i in range(start, ring.size):
        p, q = corner(g, ring, i), corner(g, ring, least)
        least = i if p.x < q.x or (p.x == q.x and p.y < q.y) else least
    a = corner(g, ring, start + (least - start + count - 1) % count)
    b, c = corner(g, ring, least), corner(g, ring, start + (least - start + 1) % count)
    side = turn(b, c, b, a)
    if side != UNKNOWN:
        return side > 0
    x, y = Fraction(b.x), Fraction(b.y)
    left = (Fraction(c.x) - x) * (Fraction(a.y) - y)
    return bool(left > (Fraction(c.y) - y) * (Fraction(a.x) - x))


@native
def face_rings(g: Graph, face: int, places: Ints, rings: list[Any]) -> None:
    """A face's boundary, cut into simple rings where it passes a vertex twice; shell first."""
    halves, stack = Ints(), Ints()
    face_halves(g, face, halves)
    for i in range(halves.size):
        if stack.size == 0:
            places.put(
                g.halves.at(halves.at(i)).vertex, stack.push(g.halves.at(halves.at(i)).vertex)
            )
        vertex = g.halves.at(halves.at(i) ^ 1).vertex
        start = places.at(vertex)
        if not (0 <= start < stack.size and stack.at(start) == vertex):
            places.put(vertex, stack.push(vertex))
            continue
        coordinates = []
        for j in range(start, stack.size + 1):
            along = j if g.faces.at(face).winding > 0 else start + stack.size - j
            p = corner(g, stack, along if along < stack.size else start)
            coordinates.append(p.x)
            coordinates.append(p.y)
        rings.insert(0 if is_shell(g, stack, start) else len(rings), coordinates)
        stack.resize(start + 1 if start else 0)


def polygon_rings(g: Graph) -> list[list[list[float]]]:
    """For each face that is wound once, its closed rings as flat lists of coordinates."""
    polygons, places = [], Ints()
    fill_ints(places, g.vertices.size, NONE)
    for face in range(g.faces.size):
        if g.faces.at(face).winding:
            rings: list[Any] = []
            face_rings(g, face, places, rings)
            polygons.append(rings)
    return polygons
