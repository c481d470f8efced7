"""`geom fill` beside fontTools' `removeOverlaps`, which uses skia-pathops, as whole commands."""

import math
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from fontTools.ttLib import TTFont

import geom
from benchmarks.bold_fonts import bold_inter, bold_noto_sans_jp, bold_noto_sans_jp_slice
from benchmarks.corpus import glyph_path
from benchmarks.results import Check, Result
from benchmarks.rows.footprint import compile_bytecode

TURNS = 3
AREA_PRECISION = 0.01  # Both sides round their crossings to the font's grid.


def seconds_to_run(*words: str | Path) -> float:
    """The CPU time of a whole Python process."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", *words], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def stored_paths(file: Path) -> Iterator[geom.Path]:
    glyph_set = TTFont(file).getGlyphSet()
    return (glyph_path(glyph_set, name) for name in glyph_set)


def check_outputs(given: Path, ours: Path, peers: Path) -> Check:
    verdicts = [
        not new.has_overlaps()
        and math.isclose(new.fill("evenodd").area, old.fill().area, rel_tol=AREA_PRECISION)
        for old, new in zip(stored_paths(given), stored_paths(ours), strict=True)
    ]
    left = sum(path.has_overlaps() for path in stored_paths(peers))
    what = f"glyphs keep their area and have no overlaps; the peer leaves overlaps in {left}"
    return Check.of_each(verdicts, what)


def bold_instances(quick: bool) -> Iterator[Result]:
    compile_bytecode()
    for make in (bold_inter, bold_noto_sans_jp_slice, *([] if quick else [bold_noto_sans_jp])):
        file = make()
        with tempfile.TemporaryDirectory() as scratch:
            ours, peers = (Path(scratch, side + file.suffix) for side in ("ours", "peers"))
            # In turns, so that a busy spell on the machine falls on both.
            turns = [
                (
                    seconds_to_run("fontTools.ttLib.removeOverlaps", file, peers),
                    seconds_to_run("geom", "fill", file, "-o", ours),
                )
                for _ in range(1 if quick else TURNS)
            ]
            peer_cost, our_cost = map(min, zip(*turns, strict=True))
            check = check_outputs(file, ours, peers)
        yield Result(file.name, "removeOverlaps", peer_cost, our_cost, check, floor=1, goal=2)
