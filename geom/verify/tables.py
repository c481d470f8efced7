"""The tables fit together: contours close, indices point at something, and nothing is unused."""

from collections.abc import Iterator

from geom.verify.claims import OUTSIDE, Claims, Edge
from geom.verify.reals import ONE, ZERO


def table_faults(claims: Claims) -> Iterator[str]:
    yield from _contour_faults(claims)
    for index, edge in enumerate(claims.edges):
        yield from (f"edge {index} {fault}" for fault in _edge_faults(claims, edge))
    for index, curve in enumerate(claims.curves):
        if not curve.is_proper:
            yield f"curve {index} is a point, or is straight but not given by two points"
    for index, face in enumerate(claims.faces):
        if len(face.windings) != len(claims.paths):
            yield f"face {index} does not have one winding for each path"
    tables = (
        ("curve", len(claims.curves), {e.curve for e in claims.edges}),
        ("vertex", len(claims.vertices), {v for e in claims.edges for v in (e.start, e.end)}),
        (
            "face",
            len(claims.faces),
            {f for e in claims.edges for f in (e.left, e.right)} - {OUTSIDE},
        ),
    )
    for noun, size, used in tables:
        for index in sorted(used.difference(range(size))):
            yield f"an edge names {noun} {index}, which does not exist"
        yield from (f"{noun} {i} belongs to no edge" for i in range(size) if i not in used)


def _contour_faults(claims: Claims) -> Iterator[str]:
    for index, path in enumerate(claims.paths):
        for number, contour in enumerate(path):
            for i, segment in enumerate(contour):
                if segment.points[0] != contour[i - 1].points[-1]:
                    yield f"path {index}, contour {number} has a gap before segment {i}"


def _edge_faults(claims: Claims, edge: Edge) -> Iterator[str]:
    if not ZERO <= edge.low < edge.high <= ONE:
        yield "has a range that does not rise within 0 to 1"
    if len(edge.multiplicities) != len(claims.paths):
        yield "does not have one multiplicity for each path"
    elif not any(edge.multiplicities):
        yield "has multiplicity 0 for every path"
