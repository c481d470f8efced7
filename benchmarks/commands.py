"""Closed paths as lists of absolute commands: the form that every library's input is built from."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from fontTools.pens.basePen import BasePen
from numpy.typing import NDArray

Point = tuple[float, float]
Commands = list[tuple[Any, ...]]
Ring = NDArray[np.float64]  # Shape (n, 2), closed implicitly.

PEN_METHODS = {"M": "moveTo", "L": "lineTo", "Q": "qCurveTo", "C": "curveTo", "Z": "closePath"}


class CommandPen(BasePen):  # type: ignore[misc]
    """Records M, L, Q, C and Z. Points are dropped, and every contour is drawn to its start."""

    def __init__(self, glyph_set: Mapping[str, Any] | None = None) -> None:
        super().__init__(glyph_set)
        self.commands: Commands = []

    def _moveTo(self, point: Point) -> None:
        self.start = point
        self.commands.append(("M", *map(float, point)))

    def add_segment(self, *points: Point) -> None:
        if any(point != self._getCurrentPoint() for point in points):
            numbers = (float(number) for point in points for number in point)
            self.commands.append(("LQC"[len(points) - 1], *numbers))

    def close_contour(self) -> None:
        self.add_segment(self.start)
        if self.commands[-1][0] == "M":
            self.commands.pop()
        else:
            self.commands.append(("Z",))

    _lineTo = _qCurveToOne = _curveToOne = add_segment
    _closePath = _endPath = close_contour


def record(draw: Callable[[Any], None], glyph_set: Mapping[str, Any] | None = None) -> Commands:
    pen = CommandPen(glyph_set)
    draw(pen)
    return pen.commands


def replay(commands: Commands, pen: Any) -> None:
    for letter, *numbers in commands:
        getattr(pen, PEN_METHODS[letter])(*zip(numbers[::2], numbers[1::2], strict=True))


def contours(commands: Commands) -> Iterator[list[list[float]]]:
    """Each contour's segments, as x0, y0, x1, y1, ... from the segment's own start."""
    segments: list[list[float]] = []
    current: list[float] = []
    for letter, *numbers in commands:
        if letter == "Z":
            yield segments
            segments = []
        elif letter != "M":
            segments.append(current + numbers)
        current = numbers[-2:]


def sample_segment(coordinates: list[float], steps: int) -> Ring:
    """Points at equal steps of the parameter, without the end."""
    points = np.reshape(coordinates, (-1, 1, 2))
    if len(points) == 2:
        return np.asarray(points[0])
    t = np.arange(steps)[:, None] / steps
    while len(points) > 1:
        points = points[:-1] + t * np.diff(points, axis=0)
    return np.asarray(points[0])


def flatten(commands: Commands, steps: int) -> list[Ring]:
    """Rings in which each curve has become `steps` chords."""
    return [
        np.concatenate([sample_segment(segment, steps) for segment in contour])
        for contour in contours(commands)
    ]
