"""A simple TrueType glyph's points to a path and back: as the point pens would, but in bulk.

Coordinates are 16-bit integers, so every midpoint is exact in doubles.
"""

from collections.abc import Iterator
from typing import Any

from fontTools.ttLib.tables import _g_l_y_f, ttProgram

from geom import kernel
from geom.drawn.segments import LEADING_SHIFT
from geom.drawn.splines import draw_off_curve_loop
from geom.errors import InputError
from geom.path import Path

OFF, ON, IMPLIED = 0, 1, 2
Point = tuple[float, float, int]

_KIND_OF_FLAGS = bytes(flags & _g_l_y_f.flagOnCurve for flags in range(256))


def path_of(glyph: Any) -> Path:
    sketch = kernel.Sketch()
    numbers, kinds = glyph.coordinates.array, bytes(glyph.flags).translate(_KIND_OF_FLAGS)
    points = list(zip(numbers[::2], numbers[1::2], kinds, strict=True))
    start = 0
    for last in glyph.endPtsOfContours:
        if not start <= last < len(points):
            raise InputError("its contours' end points are out of order")
        contour, first = points[start : last + 1], kinds.find(ON, start, last + 1)
        if first < 0:
            draw_off_curve_loop(sketch, [(x, y) for x, y, _ in contour])
        else:
            _draw_contour(sketch, contour, first - start)
        sketch.close()
        start = last + 1
    return Path._from_sketch(sketch)


def _draw_contour(sketch: kernel.Sketch, points: list[Point], first: int) -> None:
    control_x, control_y, previous = points[first]
    sketch.move(control_x, control_y)
    sketch.flag(first << LEADING_SHIFT)
    # Closing draws the last line, unless it has no length: then a doubled point would be lost.
    ends_by_closing = len(points) == 1 or (points[first - 1][2] and points[-1] != points[first])
    line, quad = sketch.line, sketch.quad
    for x, y, kind in points[first + 1 :] + points[: 0 if ends_by_closing else first + 1]:
        if previous:
            if kind:
                line(x, y)
        elif kind:
            quad(control_x, control_y, x, y)
        else:
            quad(control_x, control_y, (control_x + x) / 2, (control_y + y) / 2)
            sketch.flag(kernel.IMPLIED)
        control_x, control_y, previous = x, y, kind


def glyph_of(path: Path) -> Any:
    """An unhinted glyph, from closed contours of lines and quadratics on the grid."""
    glyph = _g_l_y_f.Glyph()
    points: list[Point] = []
    glyph.endPtsOfContours = []
    for contour in _contours(path._sketch):
        points += contour
        glyph.endPtsOfContours.append(len(points) - 1)
    glyph.numberOfContours = len(glyph.endPtsOfContours)
    glyph.coordinates = _g_l_y_f.GlyphCoordinates()
    glyph.coordinates.array.fromlist([value for x, y, _ in points for value in (x, y)])
    glyph.flags = bytearray([kind != OFF for _, _, kind in points])
    glyph.program = ttProgram.Program()
    glyph.program.fromBytecode(b"")
    return glyph


def _contours(sketch: kernel.Sketch) -> Iterator[list[Point]]:
    contour: list[Point] = []
    leading = 0
    for verb, flags, points, _, _ in kernel.stroke_rows(sketch, False):
        if verb == kernel.QUAD:
            contour.append((*points[0], OFF))
        elif verb == kernel.MOVE:
            contour, leading = [], flags >> LEADING_SHIFT
        elif verb == kernel.CLOSE:
            yield _as_stored(contour, leading)
            continue
        contour.append((*points[-1], IMPLIED if flags & kernel.IMPLIED else ON))


def _as_stored(drawn: list[Point], leading: int) -> list[Point]:
    """Without implied points or a repeated start, and with its leading off-curve points first."""
    if len(drawn) > 1 and drawn[-1][:2] == drawn[0][:2]:
        x, y, kind = drawn.pop()
        drawn[0] = x, y, max(kind, drawn[0][2])
    points = [
        point
        for index, point in enumerate(drawn)
        if point[2] != IMPLIED
        or not _is_implied(drawn[index - 1], point, drawn[(index + 1) % len(drawn)])
    ]
    leading %= len(points)
    return points[-leading:] + points[:-leading]


def _is_implied(before: Point, point: Point, after: Point) -> bool:
    is_halfway = before[0] + after[0] == 2 * point[0] and before[1] + after[1] == 2 * point[1]
    return is_halfway and before[2] == after[2] == OFF
