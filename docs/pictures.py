"""Draw the manual's pictures of fill rules, into the current folder."""

from pathlib import Path

import geom
from geom.picture import faces_picture, region_picture
from geom.picture.style import FONT, INK

COLUMNS = 3
CELL, CAPTION = 640, 70  # a cell holds the largest picture that geom draws
SCALE = 0.45

STAR = "M50 0L79 90L2 35L98 35L21 90Z"
OUTER = "M0 5A5 5 0 0 1 10 5A5 5 0 0 1 0 5Z"
INNER = "M2.5 5A2.5 2.5 0 0 {0} 7.5 5A2.5 2.5 0 0 {0} 2.5 5Z"
SQUARES = "M0 0h4v4h-4z M2 2h4v4h-4z M5 5v4h4v-4z"


def panels(data: str, *rules: str) -> list[tuple[str, str]]:
    """Captions and pictures: the path's windings, and what each rule fills."""
    path = geom.Path.from_svg(data)
    fills = [(rule, region_picture(path.fill(rule))) for rule in rules]
    return [("windings", faces_picture(geom.Arrangement(path))), *fills]


def write(name: str, cells: list[tuple[str, str]]) -> None:
    width, height = COLUMNS * CELL, -(-len(cells) // COLUMNS) * (CAPTION + CELL + 20)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * SCALE:g}" '
        f'height="{height * SCALE:g}" viewBox="0 0 {width} {height}" font-family="{FONT}">\n'
        f'<rect width="{width}" height="{height}" fill="white"/>'
    ]
    for i, (caption, picture) in enumerate(cells):
        x, y = i % COLUMNS * CELL + 20, i // COLUMNS * (CAPTION + CELL + 20) + CAPTION
        text = f'<text x="300" y="-14" font-size="38" text-anchor="middle" fill="{INK}">'
        parts.append(f'<g transform="translate({x} {y})">{text}{caption}</text>\n{picture}</g>')
    Path(name).write_text("\n".join([*parts, "</svg>\n"]), "utf-8")


both = "nonzero", "evenodd"
write("star.svg", panels(STAR, *both))
write("rings.svg", panels(OUTER + INNER.format(1), *both) + panels(OUTER + INNER.format(0), *both))
write("signs.svg", panels(SQUARES, *both))
