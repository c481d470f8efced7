"""A decimal grid that is fine enough for the input."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import floor, log10
from typing import Any

from geom import kernel
from geom.drawing import Drawing
from geom.drawn.rows import command_rows
from geom.outline import options_for
from geom.path import Path

# Significant digits, at the size of the drawing. The most is well within a double's.
LEAST_DIGITS, MOST_DIGITS = 7, 13


def _numbers(paths: Iterable[Path]) -> Iterator[tuple[Fraction, Fraction]]:
    for path in paths:
        for _, _, points, weight, arc in command_rows(path._sketch, True):
            yield from points if weight is None and not arc else points[-1:]
            if arc:
                yield arc[0], arc[1]


def fine_grid(paths: Iterable[Path], page: Sequence[Fraction] = ()) -> Fraction:
    """The power of ten on which the input's decimals stay, within the limits above.

    The size is that of the paths, or the longer side of the `page` if that is less.
    """
    pairs = list(_numbers(paths))
    size = max((max(values) - min(values) for values in zip(*pairs, strict=True)), default=0) or 1
    size = Fraction(min(size, max(page, default=size)))
    magnitude = floor(log10(size.numerator) - log10(size.denominator)) + 1
    places, most = max(LEAST_DIGITS - magnitude, 0), max(MOST_DIGITS - magnitude, 0)
    for denominator in {number.denominator for pair in pairs for number in pair}:
        if 10**most % denominator == 0:
            while 10**places % denominator:
                places += 1
    return Fraction(1, 10**places)


def step_for(drawing: Drawing, grid: Any) -> Fraction:
    """The caller's grid, checked, or else one that is fine enough."""
    step = options_for(kernel.DECIMALS, grid, "keep", "keep", None).grid
    return step or fine_grid((shape.path for shape in drawing), (drawing.view_box or ())[2:])


def own_grid(path: Path) -> Fraction | None:
    """None if it has more digits than a grid takes: then they stay, and new points are doubles."""
    grid = fine_grid([path])
    return None if any(number % grid for pair in _numbers([path]) for number in pair) else grid
