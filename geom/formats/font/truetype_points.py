"""A simple TrueType glyph's points to a path and back: as the point pens would, but in bulk.

Coordinates are 16-bit integers, so every midpoint is exact in doubles.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from geom import kernel
from geom.drawn.segments import LEADING_SHIFT
from geom.drawn.splines import draw_off_curve_loop
from geom.errors import InputError
from geom.formats.font.truetype_bytes import ON_CURVE, simple_glyph
from geom.path import Path

OFF, ON, IMPLIED = 0, 1, 2
XY = tuple[float, float]
Point = tuple[float, float, int]

_KIND_OF_FLAGS = bytes(flags & ON_CURVE for flags in range(256))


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
    points: list[XY] = []
    flags, ends = bytearray(), []
    for contour, kinds in _contours(path._sketch):
        points += contour
        flags += kinds
        ends.append(len(points) - 1)
    numbers = np.fromiter(chain.from_iterable(points), np.float64, 2 * len(points))
    return simple_glyph(ends, numbers, bytes(flags))


def _contours(sketch: kernel.Sketch) -> Iterator[tuple[list[XY], bytearray]]:
    points: list[XY] = []
    kinds, leading = bytearray(), 0
    for verb, flags, drawn, _, _ in kernel.stroke_rows(sketch, False):
        if verb == kernel.QUAD:
            kinds.append(OFF)
        elif verb == kernel.MOVE:
            points, kinds, leading = [], bytearray(), flags >> LEADING_SHIFT
        elif verb == kernel.CLOSE:
            _omit_unstored(points, kinds)
            first = -leading % len(points)
            yield points[first:] + points[:first], kinds[first:] + kinds[:first]
            continue
        points += drawn
        kinds.append(IMPLIED if flags & kernel.IMPLIED else ON)


def _omit_unstored(points: list[XY], kinds: bytearray) -> None:
    """A repeated start, and the implied points that still lie halfway."""
    if len(points) > 1 and points[-1] == points[0]:
        points.pop()
        kinds[0] = max(kinds.pop(), kinds[0])
    while (index := kinds.rfind(IMPLIED)) >= 0:
        after = (index + 1) % len(points)
        (x0, y0), (x, y), (x1, y1) = points[index - 1], points[index], points[after]
        if kinds[index - 1] == kinds[after] == OFF and x0 + x1 == 2 * x and y0 + y1 == 2 * y:
            del points[index], kinds[index]
        else:
            kinds[index] = ON
