"""Checks of pixel coverage. Pixels divide the control points' box, so their sides meet vertices."""

from fractions import Fraction
from typing import Any

import geom
from stress.trial import Trial, native

PIXEL_ERROR = 1e-12


def _fitting(trial: Trial, side: int) -> tuple[Any, ...]:
    left, low, width, height = trial.box
    matrix = side / width, 0, 0, side / height, -side * left / width, -side * low / height
    return tuple(Fraction(int(n.numerator), int(n.denominator)) for n in matrix)


def sums_to_area(trial: Trial) -> None:
    side = trial.rng.choice([1, 2, 4, 4, 8])
    matrix = _fitting(trial, side)
    image = trial.region.coverage(side, side, transform=matrix)
    assert image.min() >= 0 and image.max() <= 1, "a pixel is outside [0, 1]"
    pixel_area = trial.box[2] * trial.box[3] / side**2
    if trial.has_double_areas and pixel_area * 10**280 > 1:
        expected = trial.region.area / native(pixel_area)
    else:
        expected = trial.region.transform(*matrix).area
    error = abs(image.sum() - expected)
    assert error <= PIXEL_ERROR * (image.size + expected), f"the pixels' sum is off by {error}"


def pixel_by_boolean(trial: Trial) -> None:
    """In a window that may cut the region, a pixel has the area of its square's intersection."""
    side, rng = trial.rng.choice([3, 4, 12, 40]), trial.rng
    matrix = _fitting(trial, side)
    image = trial.region.coverage(rng.randint(1, side), rng.randint(1, side), transform=matrix)
    rows, columns = ((image > 0) & (image < 1)).nonzero()
    y, x = rng.choice([*zip(rows.tolist(), columns.tolist(), strict=True), (0, 0)])
    expected = (trial.region.transform(*matrix) & geom.Path().rect(x, y, 1, 1).fill()).area
    error = abs(image[y, x] - expected)
    assert error <= 2 * PIXEL_ERROR, f"pixel ({x}, {y}) of {side} is off by {error}"
