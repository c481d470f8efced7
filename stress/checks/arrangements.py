"""Checks of the arrangement of all the operands."""

from typing import Any

from networkx.utils import UnionFind

import geom
from geom.kernel import SWITCH
from stress.trial import NotApplicable, Trial, assert_equal, assert_sums_to_zero
from tests.support.green import signed_area

MOST_FACES = 12
# Of the box. A semicircle's centre moves by the square root of the rounding of its rotation.
ROUNDED_ARC_ERROR = 1e-7
CONIC_ERROR = 1e-55


def euler_formula(trial: Trial) -> None:
    arrangement, joined = trial.arrangement, UnionFind()
    for edge in arrangement.edges:
        joined.union(edge.start.index, edge.end.index)
    vertices = range(len(arrangement.vertices))
    components = len({joined[vertex] for vertex in vertices})
    expected = len(arrangement.edges) - len(vertices) + components
    assert_equal(len(arrangement.faces), expected, "the number of faces")


def green_area(trial: Trial) -> None:
    """For each operand, the faces' areas times their windings sum to its signed area."""
    if not trial.has_double_areas:
        raise NotApplicable
    for operand, judge in enumerate(trial.judges):
        error = CONIC_ERROR if judge.is_exact else ROUNDED_ARC_ERROR
        areas = [windings[operand] * area for windings, area in trial.faces]
        areas.append(-float(signed_area(judge.curves)))
        assert_sums_to_zero(areas, "signed area", error * float(trial.box[2] * trial.box[3]))


def face_windings(trial: Trial) -> None:
    """The ray cast agrees at a point inside each face, however thin, of up to MOST_FACES."""
    faces = trial.arrangement.faces
    if not (faces and trial.is_judged_exactly):
        raise NotApplicable
    for face in trial.rng.sample(faces, min(len(faces), MOST_FACES)):
        point = face.point
        assert_equal(face.windings, trial.probe(*point).windings, "windings", *point)
        assert_equal(trial.arrangement.locate(*point), face, "locate", *point)


def _topology(arrangement: geom.Arrangement) -> tuple[Any, ...]:
    vertices = sorted((vertex.x, vertex.y) for vertex in arrangement.vertices)
    return vertices, sorted((face.windings, len(face.edges)) for face in arrangement.faces)


def filters_abstain(trial: Trial) -> None:
    """The exact tier alone finds the same vertices, faces and region."""
    expected = _topology(trial.arrangement), trial.region.bounds
    unfiltered, SWITCH.abstain = Trial(trial.case), True
    try:
        found = _topology(unfiltered.arrangement), unfiltered.region.bounds
    finally:
        SWITCH.abstain = False
    assert found == expected, "the filters changed the result"
