"""fontTools' two pen protocols, drawing into a sketch. A call that raises draws nothing."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

from geom import kernel
from geom.drawn.arguments import XY, as_items, located
from geom.drawn.segments import LEADING_SHIFT
from geom.drawn.splines import draw_cubics, draw_off_curve_loop, draw_quadratics, pen_point
from geom.errors import InputError, LimitError
from geom.rational import brief

MAX_COMPONENT_DEPTH = 64
IDENTITY = (1, 0, 0, 1, 0, 0)
SEGMENT_TYPES = (None, "move", "line", "curve", "qcurve")

TypedPoint = tuple[XY, str | None]


class _DecomposingPen:
    """It lacks addVarComponent on purpose: that makes a glyph set decompose those itself."""

    glyph_method: ClassVar[str]

    def __init__(
        self, target: Callable[[], kernel.Sketch], glyph_set: Any, parents: tuple[str, ...] = ()
    ) -> None:
        self._target = target  # asked for at each call, as the path may have been frozen meanwhile
        self._glyph_set = glyph_set
        self._parents = parents

    def _add_component(self, name: str, transformation: Any) -> None:
        try:
            matrix = tuple(as_items(transformation, "the transformation", "six numbers"))
            if len(matrix) != len(IDENTITY):
                raise InputError(f"the transformation has {len(matrix)} numbers, but needs six")
            part = self._glyph_sketch(name)
            if matrix != IDENTITY:
                part = kernel.transformed_sketch(part, matrix)
        except InputError as error:
            raise located(error, f"component {brief(name)}") from None
        kernel.extend_sketch(self._target(), part)

    def _glyph_sketch(self, name: str) -> kernel.Sketch:
        if self._glyph_set is None:
            raise InputError("the pen was given no glyph_set to find it in")
        if name in self._parents:
            raise InputError("it contains itself")
        if len(self._parents) >= MAX_COMPONENT_DEPTH:
            raise LimitError(f"components are nested more than {MAX_COMPONENT_DEPTH} deep")
        try:
            glyph = self._glyph_set[name]
        except KeyError:
            raise InputError("it is not in the glyph_set") from None
        sketch = kernel.Sketch()
        pen = type(self)(lambda: sketch, self._glyph_set, (*self._parents, name))
        getattr(glyph, self.glyph_method)(pen)
        return sketch


class SegmentPen(_DecomposingPen):
    """A fontTools pen."""

    glyph_method = "draw"
    _in_contour = False

    def moveTo(self, pt: Any) -> None:
        try:
            self._target().move(*pen_point(pt))
        except InputError as error:
            raise located(error, "moveTo") from None
        self._in_contour = True

    def lineTo(self, pt: Any) -> None:
        try:
            self._open_sketch().line(*pen_point(pt))
        except InputError as error:
            raise located(error, "lineTo") from None

    def curveTo(self, *points: Any) -> None:
        try:
            draw_cubics(self._open_sketch(), _pen_points(points))
        except InputError as error:
            raise located(error, "curveTo") from None

    def qCurveTo(self, *points: Any) -> None:
        try:
            if points and points[-1] is None:
                draw_off_curve_loop(self._target(), _pen_points(points[:-1]))
                self._in_contour = True
            else:
                draw_quadratics(self._open_sketch(), _pen_points(points))
        except InputError as error:
            raise located(error, "qCurveTo") from None

    def closePath(self) -> None:
        if self._in_contour:
            self._target().close()
        self._in_contour = False

    def endPath(self) -> None:
        self._in_contour = False

    def addComponent(self, glyphName: str, transformation: Any) -> None:
        self._add_component(glyphName, transformation)
        self._in_contour = False

    def _open_sketch(self) -> kernel.Sketch:
        if not self._in_contour:
            raise InputError("a contour must start with moveTo")
        return self._target()


def _pen_points(points: tuple[Any, ...]) -> list[XY]:
    if not points:
        raise InputError("it needs at least one point")
    return list(map(pen_point, points))


class PointPen(_DecomposingPen):
    """A fontTools point pen. It keeps no names, identifiers or smoothness."""

    glyph_method = "drawPoints"
    _points: list[TypedPoint] | None = None

    def beginPath(self, identifier: str | None = None, **kwargs: Any) -> None:
        if self._points is not None:
            raise InputError("beginPath: the contour before it has no endPath")
        self._points = []

    def addPoint(self, pt: Any, segmentType: str | None = None, *args: Any, **kwargs: Any) -> None:
        if self._points is None:
            raise InputError("addPoint: a contour must start with beginPath")
        try:
            if segmentType not in SEGMENT_TYPES:
                raise InputError(f"the segmentType {brief(segmentType)} is unknown")
            self._points.append((pen_point(pt), segmentType))
        except InputError as error:
            raise located(error, f"addPoint: point {len(self._points)}") from None

    def endPath(self) -> None:
        points, self._points = self._points, None
        if points is None:
            raise InputError("endPath: a contour must start with beginPath")
        if points:
            try:
                contour = _contour_sketch(points)
            except InputError as error:
                raise located(error, "endPath") from None
            kernel.extend_sketch(self._target(), contour)

    def addComponent(
        self, baseGlyphName: str, transformation: Any, identifier: str | None = None, **kwargs: Any
    ) -> None:
        self._add_component(baseGlyphName, transformation)


def _contour_sketch(points: list[TypedPoint]) -> kernel.Sketch:
    sketch = kernel.Sketch()
    first = next((index for index, (_, kind) in enumerate(points) if kind), None)
    if first is None:
        draw_off_curve_loop(sketch, [point for point, _ in points])
        sketch.close()
        return sketch
    start, kind = points[first]
    sketch.move(*start)
    sketch.flag(first << LEADING_SHIFT)
    if kind == "move" and not first:
        _draw_points(sketch, points, range(1, len(points)))
        return sketch
    order = [*range(first + 1, len(points)), *range(first + 1)]
    # Closing draws the last line, unless it has no length: then a doubled point would be lost.
    before, before_kind = points[first - 1]
    if len(points) == 1 or (kind == "line" and before_kind and before != start):
        order.pop()
    _draw_points(sketch, points, order)
    sketch.close()
    return sketch


def _draw_points(sketch: kernel.Sketch, points: list[TypedPoint], order: Iterable[int]) -> None:
    run: list[XY] = []
    for index in order:
        point, kind = points[index]
        run.append(point)
        if kind is None:
            continue
        if kind == "move":
            raise InputError(f"point {index} is a move, which only a first point may be")
        if kind == "line" and len(run) > 1:
            raise InputError(f"point {index} ends a line, but follows an off-curve point")
        (draw_cubics if kind == "curve" else draw_quadratics)(sketch, run)
        run = []
    if run:
        raise InputError("an open contour must not end with an off-curve point")
