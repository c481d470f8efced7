"""Checks of point queries on the operands and their arrangement."""

import numpy as np

import geom
from stress.trial import NotApplicable, Trial, assert_equal

ARRAY_POINTS = 8
REPEATS = 8  # the index grows where it is asked, so later answers come from other code


def ray_cast(trial: Trial) -> None:
    for point, windings, on_paths in trial.probes:
        first, last = trial.paths[0], trial.paths[-1]
        assert_equal(first.winding(*point), windings[0], "winding", *point)
        assert_equal(last.contains(*point), on_paths[-1] or windings[-1] != 0, "contains", *point)
        found = trial.arrangement.locate(*point)
        if isinstance(found, geom.Face):
            assert_equal(found.windings, windings, "locate", *point)
        else:
            assert any(on_paths), f"locate{point} is {found}, but no path is there"


def overlaps_are_seen(trial: Trial) -> None:
    """A path that winds twice anywhere has overlaps. Outlines test the opposite answer."""
    for operand, path in enumerate(trial.paths):
        if any(abs(windings[operand]) > 1 for windings, _ in trial.faces):
            assert path.has_overlaps(), f"operand {operand} winds twice, but has no overlaps"
            return
    raise NotApplicable


def arrays_and_crossings(trial: Trial) -> None:
    points = [trial.point_at_a_tie() for _ in range(ARRAY_POINTS)]
    if trial.is_judged_exactly:
        points = [(float(x), float(y)) for x, y in points]
    xs, ys = np.array(points * REPEATS).T
    windings = [trial.probe(*point).windings for point in points] * REPEATS
    for path, expected in zip(trial.paths, zip(*windings, strict=True), strict=True):
        assert tuple(path.winding(xs, ys)) == expected, "an array's windings differ"
        signs = [crossing.sign for crossing in path.crossings(*points[0])]
        assert_equal(sum(signs), expected[0], "the sum of crossings", *points[0])
    found = trial.region.contains(xs, ys, boundary="half_open").tolist()
    assert found == [trial.is_filled(*each) for each in windings], "an array's containment differs"
