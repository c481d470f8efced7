"""A seeded sample of real glyphs and icons; `python -m benchmarks.corpus` runs them all."""

import random

import pytest

import geom
from benchmarks.corpus import path_builders
from benchmarks.data import DATA
from benchmarks.real_shapes import COLLECTIONS, Font
from tests.support.outside_data import require

SHAPES = 150
FONT_FILES = 3  # Opening a compressed font takes longer than arranging its glyphs.


@pytest.mark.parametrize("name", COLLECTIONS)
def test_sample_is_arranged(name):
    require(DATA / name, "run `python -m benchmarks.data`")
    collection, rng = COLLECTIONS[name], random.Random(1)
    files = collection.files()
    files = rng.sample(
        files, min(len(files), FONT_FILES if isinstance(collection, Font) else SHAPES)
    )
    builders = [builder for file in files for builder in path_builders(collection, file)]

    with_faces = 0
    for shape, build in rng.sample(builders, SHAPES):
        try:
            with_faces += len(geom.Arrangement(build()).faces) > 0
        except Exception as error:
            error.add_note(f"The shape is {shape}")
            raise
    assert with_faces > 0.9 * SHAPES  # All but the spaces.
