"""A sketch drawn onto fontTools' pens, with TrueType's implied points left out again."""

from dataclasses import dataclass
from typing import Any

from geom import kernel
from geom.drawn.rows import FLAGS, POINTS, VERB, Row, command_rows
from geom.drawn.segments import LEADING_SHIFT
from geom.drawn.splines import midpoint
from geom.errors import InputError

PenPoint = tuple[float, float]

SEGMENT_TYPES = {kernel.LINE: "line", kernel.QUAD: "qcurve", kernel.CUBIC: "curve"}
PEN_METHODS = {"line": "lineTo", "qcurve": "qCurveTo", "curve": "curveTo"}


@dataclass(slots=True)
class Contour:
    start: PenPoint | None  # None if it has no on-curve point; its one segment then has no end
    leading: int  # how many off-curve points a point pen gets before `start`
    segments: list[tuple[str, list[PenPoint]]]
    closed: bool = False


class _ContourReader:
    def __init__(self, sketch: kernel.Sketch) -> None:
        self.sketch = sketch
        self.rows = command_rows(sketch, False)
        self.exact_rows: list[Row] = []

    def contours(self) -> list[Contour]:
        contours: list[Contour] = []
        move = 0
        for index, (verb, flags, doubles, weight, _) in enumerate(self.rows):
            points = [
                (int(x) if x % 1 == 0 else x, int(y) if y % 1 == 0 else y) for x, y in doubles
            ]
            if verb == kernel.MOVE:
                move = index
                contours.append(Contour(points[0], flags >> LEADING_SHIFT, []))
            elif verb == kernel.CLOSE:
                self.close(contours[-1], move, index - 1)
            elif verb == kernel.ARC or (verb == kernel.CONIC and weight != 1):
                raise InputError(f"command {index}: a pen has no conics or elliptical arcs")
            elif self.rows[index - 1][FLAGS] & kernel.IMPLIED and self.is_midpoint(
                index - 1, index
            ):
                contours[-1].segments[-1][1][-1:] = points
            else:
                contours[-1].segments.append((SEGMENT_TYPES.get(verb, "qcurve"), points))
        return contours

    def close(self, contour: Contour, move: int, last: int) -> None:
        """A contour that starts on an implied point starts on its first real one instead."""
        contour.closed = True
        if not (self.rows[move][FLAGS] | self.rows[last][FLAGS]) & kernel.IMPLIED:
            return
        if self.rows[last][POINTS][-1] != self.rows[move][POINTS][0]:
            return
        if self.is_midpoint(last, move + 1):
            contour.start = None
            contour.segments[-1][1].pop()
            if len(contour.segments) > 1:
                _, points = contour.segments.pop(0)
                contour.segments[-1][1].extend(points)
                contour.start, contour.leading = points[-1], len(points) - 1

    def is_midpoint(self, before: int, after: int) -> bool:
        """Whether two quadratics meet halfway between their controls, as drawn out or exactly."""
        if self.rows[before][VERB] != kernel.QUAD or self.rows[after][VERB] != kernel.QUAD:
            return False
        if _meet_halfway(self.rows[before], self.rows[after]):
            return True
        self.exact_rows = self.exact_rows or command_rows(self.sketch, True)
        return _meet_halfway(self.exact_rows[before], self.exact_rows[after])


def _meet_halfway(before: Row, after: Row) -> bool:
    control, joint = before[POINTS]
    return bool(midpoint(control, after[POINTS][0]) == joint)


def draw_on_pen(sketch: kernel.Sketch, pen: Any) -> None:
    for contour in _ContourReader(sketch).contours():
        if contour.start is None:
            pen.qCurveTo(*contour.segments[0][1], None)
        else:
            pen.moveTo(contour.start)
            for kind, points in contour.segments:
                getattr(pen, PEN_METHODS[kind])(*points)
        if contour.closed:
            pen.closePath()
        else:
            pen.endPath()


def draw_on_point_pen(sketch: kernel.Sketch, pen: Any) -> None:
    for contour in _ContourReader(sketch).contours():
        pen.beginPath()
        for point, kind in _typed_points(contour):
            pen.addPoint(point, segmentType=kind)
        pen.endPath()


def _typed_points(contour: Contour) -> list[tuple[PenPoint, str | None]]:
    if contour.start is None:
        return [(point, None) for point in contour.segments[0][1]]
    typed: list[tuple[PenPoint, str | None]] = []
    for kind, points in contour.segments:
        typed += [(point, None) for point in points[:-1]]
        typed.append((points[-1], kind))
    if not contour.closed:
        return [(contour.start, "move"), *typed]
    if not typed or typed[-1][0] != contour.start:
        return [(contour.start, "line"), *typed]
    # A reversed contour may have fewer off-curve points before its start than were noted.
    count = 1 + min(contour.leading, len(contour.segments[-1][1]) - 1)
    return typed[-count:] + typed[:-count]
