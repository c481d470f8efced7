"""Clipper2: a peer for polygons, and the judge of areas, for which curves are flattened."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pyclipr

from benchmarks.commands import Commands, Ring, flatten

GRID_STEPS_PER_UNIT = 10**6
CHORDS_PER_CURVE = 256


def nonzero_union(rings: list[Ring]) -> Callable[[], list[Ring]]:
    """The job alone, with the rings already loaded."""
    clipper = pyclipr.Clipper()
    clipper.scaleFactor = GRID_STEPS_PER_UNIT
    clipper.addPaths(rings, pyclipr.Subject)
    return partial(clipper.execute, pyclipr.Union, pyclipr.FillRule.NonZero)


def signed_area(rings: list[Ring]) -> float:
    """Holes count against their shells, since Clipper2 winds them the other way."""
    return (
        float(sum(x @ np.roll(y, -1) - y @ np.roll(x, -1) for x, y in map(np.transpose, rings))) / 2
    )


def flattened_fill(commands: Commands, chords_per_curve: int = CHORDS_PER_CURVE) -> list[Ring]:
    return nonzero_union(flatten(commands, chords_per_curve))()
