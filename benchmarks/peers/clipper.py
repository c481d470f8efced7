"""Clipper2: a peer for polygons, and the judge of areas, for which curves are flattened."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pyclipr

from benchmarks.commands import Commands, Ring, flatten

GRID_STEPS_PER_UNIT = 10**6
CHORDS_PER_CURVE = 256
OPERATIONS = {"union": pyclipr.Union, "difference": pyclipr.Difference}


def loaded(subjects: list[Ring], clips: list[Ring]) -> pyclipr.Clipper:
    clipper = pyclipr.Clipper()
    clipper.scaleFactor = GRID_STEPS_PER_UNIT
    clipper.addPaths(subjects, pyclipr.Subject)
    if clips:
        clipper.addPaths(clips, pyclipr.Clip)
    return clipper


def operation(name: str, subjects: list[Ring], clips: list[Ring]) -> Callable[[], list[Ring]]:
    """The job alone, with the rings already loaded."""
    return partial(loaded(subjects, clips).execute, OPERATIONS[name], pyclipr.FillRule.NonZero)


def nonzero_union(rings: list[Ring]) -> Callable[[], list[Ring]]:
    return operation("union", rings, [])


def signed_area(rings: list[Ring]) -> float:
    """Holes count against their shells, since Clipper2 winds them the other way."""
    return (
        float(sum(x @ np.roll(y, -1) - y @ np.roll(x, -1) for x, y in map(np.transpose, rings))) / 2
    )


def flattened_fill(commands: Commands, chords_per_curve: int = CHORDS_PER_CURVE) -> list[Ring]:
    return nonzero_union(flatten(commands, chords_per_curve))()
