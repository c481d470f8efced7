"""The curves that a run of off-curve points stands for in fontTools' pens, exactly."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from geom import kernel
from geom.drawn.arguments import FAR_FROM_OVERFLOW, XY, Coordinate, as_pair, storable
from geom.formulas import lerp


def pen_point(point: Any) -> XY:
    x, y = point if type(point) is tuple and len(point) == 2 else as_pair(point, "a point")
    if type(x) is int and type(y) is int and abs(x) + abs(y) < FAR_FROM_OVERFLOW:
        return x, y
    return storable(x, "x"), storable(y, "y")


def _between(a: Coordinate, b: Coordinate, share: Fraction) -> Coordinate:
    return storable(lerp(Fraction(a), Fraction(b), share), "an implied point")


def _halfway(a: Coordinate, b: Coordinate) -> Coordinate:
    if type(a) is not Fraction and type(b) is not Fraction:
        total = a + b
        half = total / 2
        if total - a == b and total - b == a and half * 2 == total:  # nothing was rounded
            return half
    return _between(a, b, Fraction(1, 2))


def midpoint(a: XY, b: XY) -> XY:
    return _halfway(a[0], b[0]), _halfway(a[1], b[1])


def draw_quadratics(sketch: kernel.Sketch, points: Sequence[XY]) -> None:
    """Off-curve points, with an implied point between each two, and then an end point."""
    if len(points) == 1:
        sketch.line(*points[0])
        return
    if len(points) > 2:
        _draw_implied(sketch, points, [midpoint(a, b) for a, b in pairwise(points[:-1])])
    sketch.quad(*points[-2], *points[-1])


def draw_off_curve_loop(sketch: kernel.Sketch, controls: Sequence[XY]) -> None:
    """A contour without on-curve points. It starts and ends just before its first control."""
    ends = [midpoint(a, b) for a, b in pairwise([*controls, controls[0]])]
    sketch.move(*ends[-1])
    sketch.flag(kernel.IMPLIED)
    _draw_implied(sketch, controls, ends)


def _draw_implied(sketch: kernel.Sketch, controls: Sequence[XY], ends: Sequence[XY]) -> None:
    for (x1, y1), (x, y) in zip(controls, ends, strict=False):
        sketch.quad(x1, y1, x, y)
        sketch.flag(kernel.IMPLIED)


def draw_cubics(sketch: kernel.Sketch, points: Sequence[XY]) -> None:
    """Off-curve points and then an end point. More than two make a uniform B-spline."""
    if len(points) < 3:
        draw_quadratics(sketch, points)
    elif len(points) == 3:
        sketch.cubic(*points[0], *points[1], *points[2])
    else:
        handles = _spline_handles(points[:-1])
        ends = [*map(midpoint, handles[1::2], handles[2::2]), points[-1]]
        for first, second, end in zip(handles[::2], handles[1::2], ends, strict=True):
            sketch.cubic(*first, *second, *end)


def _spline_handles(controls: Sequence[XY]) -> list[XY]:
    """Two for each cubic: they halve the outer legs of the controls, and trisect the inner."""
    handles = [controls[0]]
    for leg, (a, b) in enumerate(pairwise(controls)):
        parts = 2 if leg in (0, len(controls) - 2) else 3
        for share in (Fraction(part, parts) for part in range(1, parts)):
            handles.append((_between(a[0], b[0], share), _between(a[1], b[1], share)))
    return [*handles, controls[-1]]
