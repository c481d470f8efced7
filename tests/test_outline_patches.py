"""Outlines that are checked only around their doubtful lines."""

import math
import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import geom
from geom import kernel
from geom.outline import driver
from tests.support.outlines import assert_outlines


@pytest.fixture
def verdicts(monkeypatch):
    """Has every outline patched, however small, and counts how the patches end."""
    counts = Counter()
    spliced, conflicts = kernel.spliced, kernel.patch_conflicts

    def counted_splice(patch):
        sketch = spliced(patch)
        counts["unchanged" if sketch is patch.pen.out else "spliced"] += 1
        return sketch

    def counted_conflicts(patch, target):
        found = conflicts(patch, target)
        counts["crossed"] += bool(found[1])
        return found

    monkeypatch.setattr(driver, "STROKES_PER_DOUBT", 0.01)
    monkeypatch.setattr(kernel, "spliced", counted_splice)
    monkeypatch.setattr(kernel, "patch_conflicts", counted_conflicts)
    return counts


def turned_lattice_rings(seed):
    """Rings on a small lattice, turned so that its coincidences are a rounding apart."""
    rng = random.Random(seed)
    angle = rng.uniform(0, math.tau)
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    rings = [
        [(rng.randint(0, 6), rng.randint(0, 6)) for _ in range(rng.randint(3, 6))]
        for _ in range(rng.randint(1, 3))
    ]
    return geom.Path.from_polygons([np.array(ring) @ turn for ring in rings])


def test_patched_outlines_are_valid(verdicts, request):
    for seed in range(max(request.config.getoption("--seeds") // 8, 50)):
        region = turned_lattice_rings(seed).fill(("nonzero", "evenodd")[seed % 2])
        for grid in (None, Fraction(1, 100), Fraction(1, 4)):
            if not region.is_empty:
                assert_outlines(region, grid)
    assert min(verdicts[name] for name in ("unchanged", "spliced", "crossed")) > 0, verdicts
