"""What the rest of geom may call."""

from geom.kernel.sketch import (
    ARC,
    CLOSE,
    CONIC,
    CONTINUES,
    CUBIC,
    IMPLIED,
    LINE,
    MOVE,
    QUAD,
    Sketch,
)
from geom.kernel.sketch_edit import extend_sketch, reversed_sketch, stroke_rows, transformed_sketch
from geom.kernel.svg_arc import add_svg_arc
from geom.kernel.svg_data import PathDataReader
from geom.kernel.switch import the_switch

__all__ = [
    "ARC",
    "CLOSE",
    "CONIC",
    "CONTINUES",
    "CUBIC",
    "IMPLIED",
    "LINE",
    "MOVE",
    "QUAD",
    "PathDataReader",
    "Sketch",
    "add_svg_arc",
    "extend_sketch",
    "reversed_sketch",
    "stroke_rows",
    "the_switch",
    "transformed_sketch",
]
