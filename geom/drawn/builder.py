"""A path's state, and the methods that add to it. A call that raises draws nothing."""

from collections.abc import Callable, Iterable
from typing import Any, Self

from geom import kernel
from geom.drawn.arguments import Number, located
from geom.drawn.canvas_arcs import arc_segments, arc_to_segments, ellipse_segments
from geom.drawn.canvas_rects import rect_segments, round_rect_segments
from geom.drawn.commands import draw_svg_arc
from geom.drawn.segments import Segment, draw_segments
from geom.errors import InputError


class PathBuilder:
    __slots__ = ("_sketch",)

    def __init__(self) -> None:
        self._sketch = kernel.Sketch()

    def _writable(self) -> kernel.Sketch:
        """The sketch, unshared. The hot methods test `frozen` first, which saves them this call."""
        if self._sketch.frozen:
            self._sketch = self._sketch.copy()
        return self._sketch

    def _add(self, method: str, shape: Callable[..., Iterable[Segment]], *arguments: Any) -> Self:
        try:
            draw_segments(self._writable(), shape(*arguments))
        except InputError as error:
            raise located(error, method) from None
        return self

    def move_to(self, x: Number, y: Number) -> Self:
        """Start a new subpath."""
        try:
            (self._writable() if self._sketch.frozen else self._sketch).move(x, y)
        except InputError as error:
            raise located(error, "move_to") from None
        return self

    def line_to(self, x: Number, y: Number) -> Self:
        """Add a line. On an empty path, only move."""
        try:
            (self._writable() if self._sketch.frozen else self._sketch).line(x, y)
        except InputError as error:
            raise located(error, "line_to") from None
        return self

    def quadratic_curve_to(self, x1: Number, y1: Number, x: Number, y: Number) -> Self:
        """Add a quadratic Bézier curve. On an empty path, it starts at its control point."""
        try:
            (self._writable() if self._sketch.frozen else self._sketch).quad(x1, y1, x, y)
        except InputError as error:
            raise located(error, "quadratic_curve_to") from None
        return self

    def bezier_curve_to(
        self, x1: Number, y1: Number, x2: Number, y2: Number, x: Number, y: Number
    ) -> Self:
        """Add a cubic Bézier curve. On an empty path, it starts at its first control point."""
        try:
            (self._writable() if self._sketch.frozen else self._sketch).cubic(x1, y1, x2, y2, x, y)
        except InputError as error:
            raise located(error, "bezier_curve_to") from None
        return self

    def conic_to(self, x1: Number, y1: Number, x: Number, y: Number, weight: Number) -> Self:
        """Add a rational quadratic: an ellipse below weight 1, a hyperbola above."""
        try:
            self._writable().conic(x1, y1, x, y, weight)
        except InputError as error:
            raise located(error, "conic_to") from None
        return self

    def svg_arc_to(
        self,
        rx: Number,
        ry: Number,
        degrees: Number,
        large: bool | int,
        sweep: bool | int,
        x: Number,
        y: Number,
    ) -> Self:
        """Add SVG's arc to (x, y). Radii lose their signs, and grow until the arc fits."""
        try:
            draw_svg_arc(self._writable(), rx, ry, degrees, large, sweep, x, y)
        except InputError as error:
            raise located(error, "svg_arc_to") from None
        return self

    def close_path(self) -> Self:
        """Close the subpath. What is drawn next starts where it did."""
        self._writable().close()
        return self

    def arc(
        self,
        x: Number,
        y: Number,
        radius: Number,
        start_angle: Number,
        end_angle: Number,
        counterclockwise: bool = False,
    ) -> Self:
        """Add a circular arc about (x, y), joined to the current point by a line.

        Angles are radians from +x toward +y. Whole turns make a full circle in either direction.
        """
        angles = start_angle, end_angle, counterclockwise
        return self._add("arc", arc_segments, self._sketch.current_point(), x, y, radius, *angles)

    def ellipse(
        self,
        x: Number,
        y: Number,
        radius_x: Number,
        radius_y: Number,
        rotation: Number,
        start_angle: Number,
        end_angle: Number,
        counterclockwise: bool = False,
    ) -> Self:
        """Like `arc`, on a circle that is then stretched, and rotated by `rotation` radians."""
        shape = x, y, radius_x, radius_y, rotation
        angles = start_angle, end_angle, counterclockwise
        return self._add("ellipse", ellipse_segments, self._sketch.current_point(), *shape, *angles)

    def arc_to(self, x1: Number, y1: Number, x2: Number, y2: Number, radius: Number) -> Self:
        """Head for (x1, y1), and round the corner toward (x2, y2), stopping where the arc ends."""
        current = self._sketch.current_point()
        return self._add("arc_to", arc_to_segments, current, x1, y1, x2, y2, radius)

    def rect(self, x: Number, y: Number, width: Number, height: Number) -> Self:
        """Add a closed rectangle. One negative side reverses it."""
        return self._add("rect", rect_segments, x, y, width, height)

    def round_rect(
        self, x: Number, y: Number, width: Number, height: Number, radii: Any = 0
    ) -> Self:
        """Add a closed rectangle with rounded corners.

        `radii` is one radius, or a list of 1 to 4 that go round from (x, y), as in CSS. Each is a
        number or a mapping with "x" and "y"; in a list it may also be a pair.
        """
        return self._add("round_rect", round_rect_segments, x, y, width, height, radii)
