"""Simplify every glyph of Inter and Noto Sans JP at `grid=1`, and count what came of it.

The exit status is 1 if a glyph raised or still overlaps, if one without overlaps changed, or if
those with overlaps take more points than skia-pathops gives them.
"""

import argparse
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pathops
from fontTools.misc.roundTools import otRound
from fontTools.pens.recordingPen import DecomposingRecordingPointPen, RecordingPointPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

import geom
from benchmarks.bold_fonts import bold_inter, bold_noto_sans_jp
from benchmarks.markdown import table
from benchmarks.real_shapes import INTER

NAMES_SHOWN = 12


@dataclass
class Tally:
    glyphs: int = 0
    overlapping: int = 0
    off_grid: int = 0  # without overlaps, but a scaled component puts points between the steps
    faults: list[str] = field(default_factory=list)
    points: dict[str, tuple[int, int]] = field(default_factory=dict)  # ours, and the peer's

    def totals(self) -> tuple[int, int]:
        return sum(a for a, _ in self.points.values()), sum(b for _, b in self.points.values())

    def costlier(self) -> list[str]:
        excess = {name: ours - peers for name, (ours, peers) in self.points.items() if ours > peers}
        return [f"{name} (+{excess[name]})" for name in sorted(excess, key=lambda n: -excess[n])]


def calls_of(recording: RecordingPointPen) -> list[Any]:
    return [(method, *given[:2]) for method, given, _ in recording.value]


def points_of(recording: RecordingPointPen) -> list[tuple[float, float]]:
    return [given[0] for method, given, _ in recording.value if method == "addPoint"]


def stored(recording: RecordingPointPen) -> geom.Path:
    """As a font holds it: in integers."""
    path = geom.Path()
    pen = path.point_pen()
    for method, *given in calls_of(recording):
        if given:
            given[0] = tuple(map(otRound, given[0]))
        getattr(pen, method)(*given)
    return path


def peer_points(glyph_set: Any, name: str) -> int:
    """Counted in the glyph that fontTools makes of the result, so without implied points."""
    path, pen = pathops.Path(), TTGlyphPen(None)
    glyph_set[name].draw(path.getPen(glyphSet=glyph_set))
    pathops.simplify(path, clockwise=path.clockwise).draw(pen)
    return len(pen.glyph().coordinates)


def count_glyph(tally: Tally, glyph_set: Any, name: str) -> None:
    before, after = DecomposingRecordingPointPen(glyph_set), RecordingPointPen()
    glyph_set[name].drawPoints(before)
    path = geom.Path()
    before.replay(path.point_pen())
    geom.simplify(path, grid=1).draw_points(after)
    if stored(after).has_overlaps():
        tally.faults.append(f"{name} still overlaps")
    if path.has_overlaps():
        tally.overlapping += 1
        tally.points[name] = len(points_of(after)), peer_points(glyph_set, name)
    elif any(x % 1 or y % 1 for x, y in points_of(before)):
        tally.off_grid += 1
    elif calls_of(before) != calls_of(after):
        tally.faults.append(f"{name} changed, though it has no overlaps")


def count_font(file: Path) -> Tally:
    tally, glyph_set = Tally(), TTFont(file).getGlyphSet()
    for name in glyph_set:
        tally.glyphs += 1
        try:
            count_glyph(tally, glyph_set, name)
        except geom.GeomError as error:
            tally.faults.append(f"{name} raised: {error}")
    return tally


def report(tallies: dict[str, Tally]) -> str:
    header = ["Font", "Glyphs", "Overlap", "Off the grid", "Faults", "Points", "skia-pathops'"]
    rows = [
        [name, t.glyphs, t.overlapping, t.off_grid, len(t.faults), *t.totals()]
        for name, t in tallies.items()
    ]
    sections = [table(header, rows)]
    for name, tally in tallies.items():
        if tally.faults:
            sections.append("\n- ".join([f"Faults in {name}:", *tally.faults]))
        if costlier := tally.costlier():
            shown = ", ".join(costlier[:NAMES_SHOWN])
            sections.append(f"More points in {len(costlier)} glyphs of {name}, most in {shown}")
    return "\n\n".join(sections)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.font_outlines", description=__doc__)
    parser.add_argument("fonts", nargs="*", type=Path, help="other TrueType fonts to use")
    files = parser.parse_args().fonts or [*INTER.files(), bold_inter(), bold_noto_sans_jp()]
    tallies = {file.name: count_font(file) for file in files}
    print(report(tallies))
    return int(any(t.faults or t.totals()[0] > t.totals()[1] for t in tallies.values()))


if __name__ == "__main__":
    sys.exit(main())
