"""Small maps, and the command run on them."""

import io
import json
import sys
from pathlib import Path

import pytest
import shapely

from geom.cli import main

BOWTIE = [[0, 0], [2, 2], [2, 0], [0, 2], [0, 0]]


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def polygon(*rings):
    return {"type": "Polygon", "coordinates": list(rings)}


def feature(geometry, **members):
    return {"type": "Feature", "properties": {}, "geometry": geometry, **members}


def write_map(*features, name="map.geojson", **members):
    Path(name).write_text(
        json.dumps({"type": "FeatureCollection", **members, "features": features})
    )
    return name


def geometries_in(text):
    return [shapely.geometry.shape(item["geometry"]) for item in json.loads(text)["features"]]


@pytest.fixture(name="run")
def run_fixture(capsysbinary, monkeypatch, tmp_path):
    """Gives the exit status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return main(words), *(s.decode(errors="surrogateescape") for s in capsysbinary.readouterr())

    return run
