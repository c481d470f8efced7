"""The metrics that follow from glyphs' bounding boxes."""

from typing import Any

Box = tuple[int, int, int, int]


def move_bearings(font: Any, name: str, old: Box, new: Box) -> None:
    """Bearings are measured to the box, so they move with it, and the glyph stays where it was."""
    for tag, shift in (("hmtx", new[0] - old[0]), ("vmtx", old[3] - new[3])):
        if tag in font:
            advance, bearing = font[tag][name]
            font[tag][name] = advance, bearing + shift


def update_extremes(font: Any) -> None:
    for tag in ("hhea", "vhea"):
        if tag in font:
            font[tag].recalc(font)
