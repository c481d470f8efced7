"""Simplify every glyph of Inter and Noto Sans JP at `grid=1`, and count what came of it.

The exit status is 1 if a glyph raised or still overlaps, if one without overlaps changed, or if
those with overlaps take more points than skia-pathops gives them.
"""

import argparse
import sys
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import pathops
from fontTools.misc.roundTools import otRound
from fontTools.pens.recordingPen import DecomposingRecordingPointPen, RecordingPointPen
from fontTools.pens.ttGlyphPen import TTGlyphPen, TTGlyphPointPen
from fontTools.ttLib import TTFont

import geom
from benchmarks.bold_fonts import bold_inter, bold_noto_sans_jp
from benchmarks.markdown import table
from benchmarks.real_shapes import INTER

NAMES_SHOWN = 12


class Points(NamedTuple):
    """As stored, and without the points that add nothing to the shape.

    geom keeps those where the designer drew them, and skia-pathops does not.
    """

    ours: int
    peers: int
    ours_needed: int
    peers_needed: int


@dataclass
class Tally:
    glyphs: int = 0
    overlapping: int = 0
    off_grid: int = 0  # without overlaps, but a scaled component puts points between the steps
    faults: list[str] = field(default_factory=list)
    points: dict[str, Points] = field(default_factory=dict)

    def totals(self) -> Points:
        return Points(*map(sum, zip(Points(0, 0, 0, 0), *self.points.values(), strict=True)))

    def passes(self) -> bool:
        return not self.faults and self.totals().ours <= self.totals().peers

    def costlier(self) -> list[str]:
        differences = {name: p.ours_needed - p.peers_needed for name, p in self.points.items()}
        excess = {name: more for name, more in differences.items() if more > 0}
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


def needed_points(glyph: Any) -> int:
    """All but the points inside a straight run, and the on-curve ones that could be implied."""
    points, needed = list(zip(glyph.coordinates, glyph.flags, strict=True)), 0
    for before, last in pairwise([-1, *glyph.endPtsOfContours]):
        ring = points[before + 1 : last + 1]
        for index, ((x, y), is_on) in enumerate(ring):
            ((x0, y0), was_on), ((x1, y1), next_is_on) = (
                ring[index - 1],
                ring[index + 1 - len(ring)],
            )
            is_straight = (x - x0) * (y1 - y) == (y - y0) * (x1 - x)
            if is_on and not (was_on or next_is_on):
                needed += (x0 + x1, y0 + y1) != (2 * x, 2 * y)
            elif is_on and was_on != next_is_on:
                needed += 1
            else:
                needed += not is_straight
    return needed


def count_points(outline: RecordingPointPen, glyph_set: Any, name: str) -> Points:
    path, our_pen, peer_pen = pathops.Path(), TTGlyphPointPen(None), TTGlyphPen(None)
    outline.replay(our_pen)
    glyph_set[name].draw(path.getPen(glyphSet=glyph_set))
    pathops.simplify(path, clockwise=path.clockwise).draw(peer_pen)
    glyphs = our_pen.glyph(), peer_pen.glyph()
    return Points(*(len(glyph.coordinates) for glyph in glyphs), *map(needed_points, glyphs))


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
        tally.points[name] = count_points(after, glyph_set, name)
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
    header += ["Needed points", "skia-pathops'"]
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
            sections.append(
                f"More needed points in {len(costlier)} glyphs of {name}, most in {shown}"
            )
    return "\n\n".join(sections)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.font_outlines", description=__doc__)
    parser.add_argument("fonts", nargs="*", type=Path, help="other TrueType fonts to use")
    files = parser.parse_args().fonts or [*INTER.files(), bold_inter(), bold_noto_sans_jp()]
    tallies = {file.name: count_font(file) for file in files}
    print(report(tallies))
    return 0 if all(tally.passes() for tally in tallies.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
