"""Whole commands on icons and on a map, beside short scripts that call a peer."""

import csv
import json
import math
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from benchmarks import icons
from benchmarks.processes import time_in_turns
from benchmarks.real_shapes import HEROICONS, SIMPLE_ICONS, Icons, countries_geojson, seeded_sample
from benchmarks.results import Check, Result

SCRIPTS = "benchmarks.peers.scripts"
JUDGED_ICONS = 100


def icon_folder(name: str, collection: Icons, scratch: Path, quick: bool) -> Result:
    folder, ours, peers = scratch / "icons", scratch / "ours", scratch / "peers"
    folder.mkdir()
    files = seeded_sample(collection.files(), 50 if quick else 1000)
    copies = [Path(shutil.copy(file, folder / f"{i}.svg")) for i, file in enumerate(files)]
    peer_cost, our_cost = time_in_turns(
        [f"{SCRIPTS}.fill_icons", folder, peers], ["geom", "fill", folder, "-o", ours], quick
    )
    sound = [
        not icons.faults(file.read_text("utf-8"), (ours / file.name).read_text("utf-8"))
        for file in copies[:JUDGED_ICONS]
    ]
    check = Check.of_each(sound, "icons look the same and have no overlaps")
    workload = f"{len(files):,} of {name}"
    return Result.beside_fastest(workload, our_cost, {"skia-pathops script": peer_cost}, check)


def icon_folders(quick: bool) -> Iterator[Result]:
    for name, collection in [("simple-icons", SIMPLE_ICONS), ("heroicons", HEROICONS)]:
        with tempfile.TemporaryDirectory() as scratch:
            yield icon_folder(name, collection, Path(scratch), quick)


def features(file: Path) -> list[shapely.Geometry]:
    return list(shapely.from_geojson(file.read_bytes()).geoms)


def fill_map(world: Path, ours: Path, quick: bool) -> Result:
    """As a plane, since the peer knows no antimeridian."""
    peers = world.with_stem("peers")
    peer_cost, our_cost = time_in_turns(
        [f"{SCRIPTS}.fill_map", world, peers],
        ["geom", "fill", world, "--planar", "-o", ours],
        quick,
    )
    agrees = [
        new.is_valid and math.isclose(new.area, expected.area, rel_tol=1e-9)
        for new, expected in zip(features(ours), features(peers), strict=True)
    ]
    check = Check.of_each(agrees, "features are valid, with GEOS's area")
    workload = f"geom fill, {world.stem}"
    return Result.beside_fastest(workload, our_cost, {"shapely script": peer_cost}, check)


def verdicts(table: Path, count: int) -> list[list[str]]:
    """Whether each of the last `count` rows is inside, and which feature holds it."""
    return [row[2:4] for row in csv.reader(table.read_text().splitlines()[-count:])]


def contains_points(world: Path, quick: bool) -> Result:
    count = 20_000 if quick else 1_000_000
    points, ours, peers = (world.with_name(f"{name}.csv") for name in ("points", "ours", "peers"))
    places = np.random.default_rng(0).uniform((-180, -90), (180, 90), (count, 2))
    np.savetxt(points, places, "%.6f", ",")
    peer_cost, our_cost = time_in_turns(
        [f"{SCRIPTS}.contains_points", world, points, peers],
        ["geom", "contains", world, "--planar", "--points", points, "-o", ours],
        quick,
    )
    agrees = [
        inside == expected and feature in holders.split(" | ")
        for (inside, holders), (expected, feature) in zip(
            verdicts(ours, count), verdicts(peers, count), strict=True
        )
    ]
    check, workload = Check.of_each(agrees, "points"), f"geom contains, {count:,} points"
    return Result.beside_fastest(workload, our_cost, {"shapely script": peer_cost}, check)


def readable_map(resolution: str) -> dict[str, Any]:
    """Without the few polygons that have a ring too short for shapely to read."""
    collection = countries_geojson(resolution)
    for feature in collection["features"]:
        polygons = feature["geometry"]["coordinates"]
        polygons[:] = [rings for rings in polygons if min(map(len, rings)) >= 4]
    return collection


def world_map(quick: bool) -> Iterator[Result]:
    resolution = "110m" if quick else "10m"
    with tempfile.TemporaryDirectory() as scratch:
        world = Path(scratch, f"countries({resolution}).geojson")
        world.write_text(json.dumps(readable_map(resolution)))
        repaired = world.with_stem("repaired")
        yield fill_map(world, repaired, quick)
        yield contains_points(repaired, quick)
