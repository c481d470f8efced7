"""GeoJSON and WKT. Numbers are doubles, and text that needs no change is kept as it is."""

from geom.formats.maps.reader import read_drawing
from geom.formats.maps.writer import write_drawing

__all__ = ["read_drawing", "write_drawing"]
