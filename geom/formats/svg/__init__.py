"""SVG documents. Nothing outside the file is ever loaded."""

from geom.formats.svg.reader import read_drawing

__all__ = ["read_drawing"]
