"""Simple glyphs that stay as bytes: parsing one in fontTools takes longer than all of our work."""

import struct
from functools import cached_property
from typing import Any

from fontTools.ttLib.tables import _g_l_y_f

HEADER = struct.Struct(">5h")


def is_simple(record: bytes) -> bool:
    return int.from_bytes(record[:2], signed=True) > 0


class PackedGlyph(_g_l_y_f.Glyph):  # type: ignore[misc]
    """Gives fontTools its box and counts as they are stored, and is parsed only for its points."""

    def __init__(self, record: bytes) -> None:
        self.record = record
        header = HEADER.unpack_from(record) if record else (0,) * 5
        self.numberOfContours, self.xMin, self.yMin, self.xMax, self.yMax = header

    def getMaxpValues(self) -> tuple[int, int]:
        end = HEADER.size + 2 * self.numberOfContours
        return int.from_bytes(self.record[end - 2 : end]) + 1, self.numberOfContours

    @cached_property
    def _parsed(self) -> Any:
        glyph = _g_l_y_f.Glyph(self.record)
        glyph.expand(None)
        return glyph

    coordinates = property(lambda self: self._parsed.coordinates)
    endPtsOfContours = property(lambda self: self._parsed.endPtsOfContours)
    flags = property(lambda self: self._parsed.flags)
