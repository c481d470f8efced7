"""Simplify every glyph of Inter and Noto Sans JP at `grid=1`, and count what came of it.

The exit status is 1 if a glyph raised or still overlaps, if one without overlaps changed, or if
those with overlaps take more points than skia-pathops gives them. That count leaves out the spare
points of contours that nothing touches: geom promises to keep those, and skia-pathops drops them.
"""

import argparse
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import pathops
from fontTools.misc.roundTools import otRound
from fontTools.pens.recordingPen import DecomposingRecordingPointPen, RecordingPointPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

import geom
from benchmarks.bold_fonts import bold_inter, bold_noto_sans_jp
from benchmarks.markdown import table
from benchmarks.real_shapes import INTER

Ring = list[tuple[tuple[float, float], bool]]  # each point, and whether it is on the curve
NAMES_SHOWN = 12


class Points(NamedTuple):
    peers: int
    ours: int
    spare: int  # of ours: those that add nothing to the shape, in contours that came back as drawn


@dataclass
class Tally:
    glyphs: int = 0
    overlapping: int = 0
    off_grid: int = 0  # without overlaps, but a scaled component puts points between the steps
    reversed: int = 0  # without overlaps, but with outer contours that turn both ways
    faults: list[str] = field(default_factory=list)
    points: dict[str, Points] = field(default_factory=dict)

    def totals(self) -> Points:
        return Points(*map(sum, zip(Points(0, 0, 0), *self.points.values(), strict=True)))

    def passes(self) -> bool:
        total = self.totals()
        return not self.faults and total.ours - total.spare <= total.peers

    def costlier(self) -> list[str]:
        differences = {name: p.ours - p.spare - p.peers for name, p in self.points.items()}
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


def rings_of(recording: RecordingPointPen) -> list[Ring]:
    rings: list[Ring] = []
    for method, given, _ in recording.value:
        if method == "beginPath":
            rings.append([])
        elif method == "addPoint":
            rings[-1].append((given[0], given[1] is not None))
    return rings


def spare_points(ring: Ring) -> int:
    """The points inside a straight run, and the on-curve ones that could be implied."""
    spare = 0
    for index, ((x, y), is_on) in enumerate(ring):
        (x0, y0), was_on = ring[index - 1]
        (x1, y1), next_is_on = ring[index + 1 - len(ring)]
        if is_on and not (was_on or next_is_on):
            spare += (x0 + x1, y0 + y1) == (2 * x, 2 * y)
        elif not is_on or was_on == next_is_on:
            spare += (x - x0) * (y1 - y) == (y - y0) * (x1 - x)
    return spare


def count_points(
    before: RecordingPointPen, after: RecordingPointPen, glyph_set: Any, name: str
) -> Points:
    path, peer_pen = pathops.Path(), TTGlyphPen(None)
    glyph_set[name].draw(path.getPen(glyphSet=glyph_set))
    pathops.simplify(path, clockwise=path.clockwise).draw(peer_pen)
    drawn = list(map(sorted, rings_of(before)))
    spare = sum(spare_points(ring) for ring in rings_of(after) if sorted(ring) in drawn)
    return Points(len(peer_pen.glyph().coordinates), len(points_of(after)), spare)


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
        tally.points[name] = count_points(before, after, glyph_set, name)
    elif any(x % 1 or y % 1 for x, y in points_of(before)):
        tally.off_grid += 1
    elif len({face.winding for face in geom.Arrangement(path).faces} - {0}) > 1:
        tally.reversed += 1
        if sorted(points_of(before)) != sorted(points_of(after)):
            tally.faults.append(f"{name} needed only reversing")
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
    header = ["Font", "Glyphs", "Overlap", "Off the grid", "Reversed", "Faults"]
    header += ["skia-pathops' points", "geom's", "Of those, spare as drawn"]
    rows = [
        [name, t.glyphs, t.overlapping, t.off_grid, t.reversed, len(t.faults), *t.totals()]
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
    return 0 if all(tally.passes() for tally in tallies.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
