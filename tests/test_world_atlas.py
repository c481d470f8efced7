import json
from pathlib import Path

import numpy as np
import pytest
import shapely

from benchmarks.data import DATA
from benchmarks.real_shapes import countries_geojson
from tests.support.maps import geometries_in, run_fixture, write_map  # noqa: F401
from tests.support.outside_data import require

SOUTH = -90


def land_of_ring(positions):
    """By GEOS, from the ring unwrapped; not by geom's detours."""
    ring = np.array(positions)
    turns = np.cumsum(np.round(-np.diff(ring[:, 0], prepend=ring[0, 0]) / 360))
    ring = ring + np.outer(turns, [360, 0])
    if turns[-1]:
        ring = np.vstack([ring, [ring[-1, 0], SOUTH], [ring[0, 0], SOUTH]])
    padded = shapely.Polygon(np.vstack([ring, ring[[0, 0, 0]]]))
    if padded.is_valid:
        return padded
    return shapely.make_valid(padded, method="structure", keep_collapsed=False)


def is_land(polygons, x, y):
    xs, land = np.add.outer([-360, 0, 360], x), np.zeros(len(x), bool)
    for rings in polygons:
        shell, *holes = (shapely.contains_xy(ring, xs, y).any(axis=0) for ring in rings)
        is_band = len(rings) == 2 and all(ring.bounds[1] == SOUTH for ring in rings)
        land |= shell ^ holes[0] if is_band else shell & ~np.any(holes, axis=0)
    return land


def area_of(polygons):
    return sum(abs(shell.area - sum(hole.area for hole in holes)) for shell, *holes in polygons)


@pytest.mark.parametrize("resolution", ["10m", "50m"])
def test_countries_come_out_valid_and_gain_no_land(run, resolution):
    require(DATA / "world-atlas", "run `python -m benchmarks.data`")
    given = countries_geojson(resolution)["features"]
    assert run("fill", write_map(*given), "-o", "out.geojson")[0] == 0
    text = Path("out.geojson").read_text()
    results = geometries_in(text)
    assert len(results) == len(given) and shapely.is_valid(results).all()
    random = np.random.default_rng(1)
    changed = [i for i, item in enumerate(json.loads(text)["features"]) if item != given[i]]
    assert changed
    for index in changed:
        result = results[index]
        polygons = [
            list(map(land_of_ring, rings)) for rings in given[index]["geometry"]["coordinates"]
        ]
        assert result.area == pytest.approx(area_of(polygons), rel=1e-9, abs=1e-12)
        if not result.is_empty:
            x, y = random.uniform(result.bounds[:2], result.bounds[2:], (500, 2)).T
            assert (shapely.contains_xy(result, x, y) == is_land(polygons, x, y)).all()
