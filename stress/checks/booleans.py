"""Checks of the region that the case's boolean operations make."""

import geom
from stress.trial import NotApplicable, Trial, assert_equal, assert_sums_to_zero


def ray_cast(trial: Trial) -> None:
    """Half-open containment follows the winding's own convention, so it is judged on edges too."""
    for point, windings, on_paths in trial.probes:
        expected = trial.is_filled(*windings)
        found = trial.region.contains(*point, boundary="half_open")
        assert_equal(found, expected, "contains", *point)
        place = trial.region.classify(*point)
        if place != geom.Location.BOUNDARY or not any(on_paths):
            assert_equal(place, 1 if expected else -1, "classify", *point)


def area_of_faces(trial: Trial) -> None:
    """The region, which is made from its operands' boundaries, has the area of the right faces."""
    areas = [area for windings, area in trial.faces if trial.is_filled(*windings)]
    assert_equal(trial.region.is_empty, not areas, "is_empty")
    if trial.has_double_areas:
        assert_sums_to_zero([*areas, -trial.region.area], "the region's area")


def identities(trial: Trial) -> None:
    """Exact laws, which feed results, with their irrational corners, back in as operands."""
    if trial.region.is_empty:
        raise NotApplicable
    a, b = trial.fills[:2]
    either, both = a | b, a & b
    assert trial.region == trial.arrangement.select(trial.is_filled), "select differs"
    assert either - both == a ^ b, "(a | b) - (a & b) is not a ^ b"
    assert (a - b) | both == a, "(a - b) | (a & b) is not a"
    assert geom.union_all(trial.region.parts) == trial.region, "the parts are not the whole"
    assert a.intersects(b) or both.is_empty, "they overlap, but do not intersect"
    if trial.has_double_areas:
        assert_sums_to_zero([a.area, b.area, -either.area, -both.area], "inclusion and exclusion")
