"""`python -m benchmarks.maps`: repair beside shapely's make_valid, and the commands on a map."""

import json
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import shapely

import geom
from benchmarks.real_shapes import countries_geojson
from benchmarks.timing import time_best
from geom.cli import main as run_command

POLYGONS, POINTS = 100_000, 1_000_000


def report(name: str, job: Callable[[], object]) -> None:
    print(f"| {name} | {time_best(job).seconds:.2f} |", flush=True)


def main() -> None:
    random = np.random.default_rng(0)
    hexagons = shapely.polygons(random.random((POLYGONS, 6, 2)))
    print(f"{POLYGONS} random hexagons, {1 - shapely.is_valid(hexagons).mean():.0%} invalid")
    report("geom.repair", partial(geom.repair, hexagons))
    for method in ("linework", "structure"):
        report(f"make_valid, {method}", partial(shapely.make_valid, hexagons, method=method))
    with tempfile.TemporaryDirectory() as folder:
        world, points, out = (str(Path(folder, n)) for n in ("w.geojson", "p.csv", "out"))
        Path(world).write_text(json.dumps(countries_geojson("10m")))
        np.savetxt(points, random.uniform((-180, -90), (180, 90), (POINTS, 2)), "%.6f", ",")
        report("fill", partial(run_command, ["fill", world, "-o", out]))
        report("contains", partial(run_command, ["contains", world, "--points", points, "-o", out]))


if __name__ == "__main__":
    main()
