"""Points in CSV files, as people and spreadsheets save them."""

from geom.formats.points.table import PointTable, read_points

__all__ = ["PointTable", "read_points"]
